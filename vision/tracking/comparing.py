"""One frame as trackers get it: with what stirred since the frame before, and whether the camera was bumped."""

from functools import cached_property

import cv2
import numpy as np

from vision.frames import Frame, Picture, strongest
from vision.tracking.difference import Mask, above, logarithm

STIR_LEVELS = 14
"""Of 255, between two frames. A creeping shadow or a flickering lamp stays below it, the edge of a hand does not."""
STIR_NOISE_FACTOR = 7.0
"""Times the typical difference between two frames, which is the sensor's noise."""
NOISE_RISE_LEVELS = 0.1
"""A frame. The estimate of noise rises this slowly, so that a lamp being switched on does not blind the watcher."""
BUMP_STIRRED_SHARE = 0.004
"""Of the frame. Even on a bare table, the markers of a bumped view stir more than this."""
BUMP_SHIFT_PX = 1.0
"""In the small picture, about 2 mm on the table. Less is a trembling stand."""
BUMP_SHIFTED_SHARE = 0.75
"""Of the picture's landmarks. Arms and a moved mat shift fewer."""
LANDMARKS = 60
FEWEST_LANDMARKS = 8


class ComparedFrame:
    """A frame, compared with the one before."""

    def __init__(self, frame: Frame, previous: "ComparedFrame | None" = None) -> None:
        self._source = frame
        self.taken_at = frame.taken_at
        self.small = frame.small
        self.soft: Picture = cv2.GaussianBlur(frame.small, (3, 3), 0)
        """The small picture with less noise. Unlike `small`, it is never the camera's own buffer."""
        self.noise = 255.0
        """The typical difference of a resting pixel between two frames, in levels of 255; all of them until known."""
        self.moving: Mask = np.zeros(self.soft.shape[:2], np.uint8)
        """The pixels that differ from the frame before, by light too."""
        self.bumped = False
        if previous and previous.soft.shape == self.soft.shape:
            self._compare(previous)
        elif previous:
            self.bumped = True

    @cached_property
    def large(self) -> Picture:
        """Fetched at most once, and only to read."""
        return self._source.large()

    @property
    def fetched(self) -> Picture | None:
        """The large picture, if anyone has asked for it."""
        return self.large if "large" in vars(self) else None

    @property
    def scale(self) -> float:
        """Large pixels to a small one. Asking fetches the large picture."""
        return float(self.large.shape[1] / self.small.shape[1])

    def _compare(self, previous: "ComparedFrame") -> None:
        difference = strongest(cv2.absdiff(self.soft, previous.soft))
        sample = np.sort(difference[::12, ::12], axis=None)
        quiet = float(sample[: len(sample) * 3 // 4 + 1].mean())
        self.noise = min(quiet, previous.noise + NOISE_RISE_LEVELS)
        self.moving = above(difference, max(STIR_LEVELS, STIR_NOISE_FACTOR * self.noise))
        if cv2.countNonZero(self.moving) > BUMP_STIRRED_SHARE * self.moving.size:
            self.bumped = _view_shifted(previous, self)

    @cached_property
    def relief(self) -> Picture:
        """The frame's detail at half size, the same in any light."""
        gray = logarithm(cv2.cvtColor(cv2.resize(self.soft, None, fx=0.5, fy=0.5), cv2.COLOR_BGR2GRAY))
        return cv2.addWeighted(gray, 2, cv2.blur(gray, (9, 9)), -2, 128)


def _view_shifted(before: ComparedFrame, after: ComparedFrame) -> bool:
    marks = cv2.goodFeaturesToTrack(before.relief, LANDMARKS, qualityLevel=0.05, minDistance=16)
    if marks is None or len(marks) < FEWEST_LANDMARKS:
        return False
    now, tracked, _ = cv2.calcOpticalFlowPyrLK(
        before.relief, after.relief, marks, marks.copy(), winSize=(11, 11), maxLevel=1
    )
    shifts_px = 2 * np.linalg.norm(now - marks, axis=2).ravel()
    return bool(np.mean((shifts_px > BUMP_SHIFT_PX) | (tracked.ravel() == 0)) >= BUMP_SHIFTED_SHARE)
