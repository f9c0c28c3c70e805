"""Keeps a real camera going through unplugging, other programs and drivers that hang."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from i18n import tr
from vision.cameras.stream import FRAME_TIMEOUT_S, CameraStuck, DescribedCamera, Pace, Timing
from vision.frames import CameraTrouble, Frame

log = logging.getLogger(__name__)
T = TypeVar("T")

RETRY_S = 1.0
"""Between attempts to open: a camera that is plugged back in is at work again before people have sat down."""
OPEN_TIMEOUT_S = 20.0
"""Importing picamera2 from an SD card, trying the sensor's modes and focusing take up to half of this."""
CALL_TIMEOUT_S = 2 * FRAME_TIMEOUT_S
"""Leaves a camera the time to notice by itself that it has hung, and to close."""


class ReopeningCamera:
    """Opens its camera on the first capture, and again after any trouble.

    Drivers are called on threads of their own, because some of their calls have no time limit.
    """

    def __init__(self, opener: Callable[[], DescribedCamera], timing: Timing) -> None:
        self._opener = opener
        self._retries = Pace(RETRY_S, timing)
        self._camera: DescribedCamera | None = None
        self._attempt: Future[Frame] | None = None
        self._driver = threading.Lock()
        self._closed = False

    def capture(self) -> Frame:
        if self._attempt is None or self._attempt.done():
            limit_s = CALL_TIMEOUT_S
            if self._camera is None:
                self._retries.wait()
                limit_s = OPEN_TIMEOUT_S
            self._attempt = _in_background(self._capture)
        else:
            limit_s = RETRY_S
        if not wait([self._attempt], limit_s).done:
            raise CameraStuck(tr("The camera has stopped answering. Check its cable. If that does not help, restart."))
        return self._attempt.result()

    def close(self) -> None:
        def when_free() -> None:
            with self._driver:
                self._let_go()

        self._closed = True
        wait([_in_background(when_free)], CALL_TIMEOUT_S)

    def _capture(self) -> Frame:
        with self._driver:
            if self._closed:
                raise CameraTrouble(tr("The camera is switched off."))
            try:
                if self._camera is not None:
                    return self._camera.capture()
                self._camera = self._opener()
                frame = self._camera.capture()
                log.info("Pictures come from the %s", self._camera.description)
                return frame
            except Exception as error:
                self._let_go()
                if isinstance(error, CameraTrouble):
                    raise
                raise CameraTrouble(
                    tr("The camera failed: {error}", error=str(error) or type(error).__name__)
                ) from error

    def _let_go(self) -> None:
        camera, self._camera = self._camera, None
        try:
            if camera is not None:
                camera.close()
        except Exception:
            log.exception("The camera did not close cleanly")


def _in_background(work: Callable[[], T]) -> Future[T]:
    """Run on a daemon thread. An executor's thread would keep the process from ending while a driver hangs."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:  # noqa: BLE001  (It is raised again by `future.result`.)
            future.set_exception(error)

    threading.Thread(target=run, name="camera driver", daemon=True).start()
    return future
