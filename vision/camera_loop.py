"""The camera's thread."""

import logging
import threading
from collections.abc import Callable
from dataclasses import replace

from i18n import tr
from vision.frames import Camera, CameraTrouble
from vision.sightings import Sighting, Watch
from vision.watcher import Watcher

RETRY_S = 1.0
"""After trouble: soon enough for someone who has just pushed the cable back in."""
STOP_WAIT_S = 20.0
"""Longer than opening a camera and reading every mat on a slow Pi. A thread that takes longer hangs in a driver."""
UNEXPECTED = tr("The camera ran into an error and is trying again. Moves can be made on a phone meanwhile.")

log = logging.getLogger(__name__)


class CameraLoop:
    """Captures, watches and reports, one frame at a time, so frames never queue.

    `open_camera` and the callbacks run on the loop's thread. `when_troubled` gets words for the players whenever
    they change, and None once sightings flow again.
    """

    def __init__(
        self,
        open_camera: Callable[[], Camera],
        watcher: Watcher,
        *,
        watch: Callable[[], Watch],
        when_seen: Callable[[Sighting], object],
        when_troubled: Callable[[str | None], object],
        retry_s: float = RETRY_S,
    ) -> None:
        self._open_camera = open_camera
        self._watcher = watcher
        self._watch = watch
        self._when_seen = when_seen
        self._when_troubled = when_troubled
        self._retry_s = retry_s
        self._camera: Camera | None = None
        self._logged = ""
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self.trouble: str | None = None
        """What keeps the camera from working, in words for the players."""

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """End the thread, which closes the camera."""
        self._stopping.set()
        if self._thread.is_alive() and threading.current_thread() is not self._thread:
            self._thread.join(STOP_WAIT_S)
            if self._thread.is_alive():
                log.warning("The camera did not stop within %.0f s", STOP_WAIT_S)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._round()
            except CameraTrouble as trouble:
                self._recover(str(trouble))
            except Exception as error:
                if repr(error) != self._logged:
                    self._logged = repr(error)
                    log.exception("Watching the table failed")
                self._recover(UNEXPECTED)
        if self._camera:
            try:
                self._camera.close()
            except Exception:
                log.exception("Closing the camera failed")

    def _round(self) -> None:
        if self._camera is None:
            self._camera = self._open_camera()
        frame = self._camera.capture()
        sighting = self._watcher.see(frame, self._watch())
        if frame.warnings:
            sighting = replace(sighting, warnings=(*frame.warnings, *sighting.warnings))
        if self.trouble:
            log.info("The camera is back")
            self._report(None)
        self._when_seen(sighting)

    def _recover(self, words: str) -> None:
        """Cameras reopen by themselves at the next capture. The table may have changed unseen, so start afresh."""
        self._watcher.forget()
        if words != self.trouble:
            log.warning("Camera trouble: %s", words)
            self._report(words)
        self._stopping.wait(self._retry_s)

    def _report(self, words: str | None) -> None:
        self.trouble = words
        try:
            self._when_troubled(words)
        except Exception:
            log.exception("Reporting the camera's state failed")
