"""What all cameras have in common."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import cv2

from vision.frames import SMALL_WIDTH_PX, Camera, CameraTrouble, Picture

FRAMES_PER_S = 15
"""Enough to notice within a few tenths of a second that a hand has left, and long enough exposures for a dim room."""
FRAME_TIMEOUT_S = 2.0
"""A camera that is silent for thirty frames has hung."""


class CameraStuck(CameraTrouble):
    """The driver has hung. If reopening does not bring the camera back, a new process still may."""


class DescribedCamera(Camera, Protocol):
    """A camera that can say what it is."""

    @property
    def description(self) -> str:
        """Which camera this is, in a few words."""


@dataclass(frozen=True, slots=True)
class Timing:
    """The clock that a camera goes by, which tests replace."""

    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], object] = time.sleep


class Pace:
    """Lets a loop come round no more often than once in `period_s`."""

    def __init__(self, period_s: float, timing: Timing) -> None:
        self._period_s = period_s
        self._timing = timing
        self._due = timing.clock()

    def wait(self) -> float:
        """Sleep until the next round is due, and return the time."""
        if (early_s := self._due - self._timing.clock()) > 0:
            self._timing.sleep(min(early_s, self._period_s))
        now = self._timing.clock()
        self._due = now + self._period_s
        return now


def small_size(width: int, height: int) -> tuple[int, int]:
    """The small picture's size for this large one. The height is even, as the Pi's image processor requires."""
    return SMALL_WIDTH_PX, max(2, round(height * SMALL_WIDTH_PX / width / 2) * 2)


def shrink(picture: Picture) -> Picture:
    return cv2.resize(picture, small_size(picture.shape[1], picture.shape[0]), interpolation=cv2.INTER_AREA)
