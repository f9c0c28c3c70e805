"""The newest frame of a camera that sends frames whether or not they are wanted: one on USB or on the network."""

import io
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from i18n import tr
from vision.cameras.stream import FRAME_TIMEOUT_S, FRAMES_PER_S, Pace, Timing, shrink
from vision.frames import SMALL_WIDTH_PX, CameraTrouble, Frame, Picture

FIRST_FRAME_TIMEOUT_S = 6.0
"""Webcams take a few seconds to wake."""
DAMAGED_FRAMES = 5
"""A damaged frame now and then is normal. This many in a row are not."""
MAX_PIXELS = 4160 * 3120
"""A phone's 13 megapixels."""
MISSING_LEVEL = 128
"""libjpeg fills in what a frame lacks with exactly this gray."""


class Video(Protocol):
    """The part of `cv2.VideoCapture` that is used here."""

    def grab(self) -> bool: ...
    def retrieve(self) -> tuple[bool, Picture]:
        """The grabbed frame's pixels, or else the bytes of its JPEG."""

    def release(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Troubles:
    """What to tell the players when frames are damaged, when none come, and when the video has ended."""

    damaged: str
    silent: str
    ended: str


class DrainingCamera:
    """A thread takes every frame off the video's queue, so that a capture never gets an old one.

    `delay_s` is how long a frame is on its way before it begins to arrive.
    """

    def __init__(self, video: Video, name: str, troubles: Troubles, timing: Timing, delay_s: float = 0.0) -> None:
        self.description = self._name = name
        self._video, self._troubles, self._delay_s = video, troubles, delay_s
        self._clock = timing.clock
        self._pace = Pace(1 / FRAMES_PER_S, timing)
        self._timeout_s = FIRST_FRAME_TIMEOUT_S
        self._wanted = threading.Event()
        self._frames: queue.SimpleQueue[tuple[float, Picture | None] | None] = queue.SimpleQueue()
        self._closed = False
        self._thread = threading.Thread(target=self._drain, name="camera frames", daemon=True)
        self._thread.start()

    def capture(self) -> Frame:
        self._pace.wait()
        for _ in range(DAMAGED_FRAMES):
            taken_at, data = self._next()
            if data is not None and (frame := self._decode(taken_at - self._delay_s, data)):
                return frame
        raise CameraTrouble(self._troubles.damaged)

    def close(self) -> None:
        self._closed = True
        self._thread.join(FRAME_TIMEOUT_S / 2)

    def _next(self) -> tuple[float, Picture | None]:
        self._wanted.set()
        try:
            delivery = self._frames.get(timeout=self._timeout_s)
        except queue.Empty:
            raise CameraTrouble(self._troubles.silent) from None
        if delivery is None:
            raise CameraTrouble(self._troubles.ended)
        self._timeout_s = FRAME_TIMEOUT_S
        return delivery

    def _drain(self) -> None:
        try:
            previous_at = self._clock()
            while not self._closed and self._video.grab():
                # A frame is exposed and sent while the one before it arrives, so that is the honest time.
                taken_at, previous_at = previous_at, self._clock()
                if self._wanted.is_set():
                    self._wanted.clear()
                    retrieved, data = self._video.retrieve()
                    self._frames.put((taken_at, data if retrieved else None))
        finally:
            self._video.release()
            self._frames.put(None)

    def _decode(self, taken_at: float, data: Picture) -> Frame | None:
        if data.ndim == 3:
            return self._frame(taken_at, data.shape[1::-1], lambda _: data)
        try:
            size = JpegImageFile(io.BytesIO(data.tobytes())).size
            return self._frame(taken_at, size, lambda width: _decode_jpeg(data.tobytes(), width))
        except (OSError, SyntaxError):
            return None

    def _frame(self, taken_at: float, size: tuple[int, ...], at_width: Callable[[int], Picture]) -> Frame | None:
        width, height = size
        if width * height > MAX_PIXELS:
            raise CameraTrouble(
                tr(
                    "Pictures of {width} x {height} are too large. Set the camera to 4K or less.",
                    width=str(width),
                    height=str(height),
                )
            )
        self.description = f"{self._name}, {width} x {height}"
        reduced = at_width(SMALL_WIDTH_PX)
        if np.all(np.asarray(reduced)[-1] == MISSING_LEVEL):
            return None
        return Frame(taken_at, shrink(reduced), cache(lambda: at_width(width)))


def _decode_jpeg(jpeg: bytes, least_width: int) -> Picture:
    """A fraction of the size takes a fraction of the time. OpenCV would log each frame that a Logitech has padded."""
    image = JpegImageFile(io.BytesIO(jpeg))
    image.draft(None, (min(least_width, image.width), 1))
    return cv2.cvtColor(np.asarray(image if image.mode == "RGB" else image.convert("RGB")), cv2.COLOR_RGB2BGR)
