"""When it is worth searching the whole picture for something that has not been found."""

import math
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.frames import Picture, strongest
from vision.tracking.comparing import ComparedFrame
from vision.tracking.difference import above
from vision.tracking.motion import REFRESH_S, STILL_S

CELL_PX = 8
"""Of the small picture: less than a marker."""
NEWS_LEVELS = 10
"""Of 255, in a cell's mean. Low enough for white paper laid on a white cloth, by its markers."""
NEWS_CELLS = 4
"""One marker, or half a tile."""
RESTING_CELLS = 7
"""News counts only in the middle of a resting square this wide, so not along a moving arm."""
PAUSE_S = 0.5
"""The least time between searches, each of which costs as much as reading a few mats."""


class SearchScheduler:
    """Allows a search once part of the frame has changed and come to rest, while hands may move elsewhere."""

    def __init__(self) -> None:
        self._searched: Picture | None = None
        self._searched_at = self._glanced_at = -math.inf
        self._shape: tuple[int, ...] = ()
        self._stirred_at: NDArray[np.float64] = np.zeros((0, 0))

    def due(self, frame: ComparedFrame, known: Iterable[ArrayLike] = ()) -> bool:
        """Whether to search now. Call it for every frame while something is missing.

        Changes inside the `known` polygons, given in the small picture's pixels, are no news.
        """
        if frame.bumped or frame.moving.shape != self._shape:
            self._shape, self._stirred_at = frame.moving.shape, np.full(_cells(frame.moving).shape, frame.taken_at)
            self._searched, self._searched_at = None, -math.inf
        elif cv2.countNonZero(frame.moving):
            self._stirred_at[_cells(frame.moving) > 0] = frame.taken_at
        waited_s = frame.taken_at - self._searched_at
        if waited_s >= REFRESH_S:
            return bool(self._resting(frame).any())
        if waited_s < PAUSE_S or frame.taken_at - self._glanced_at < PAUSE_S < frame.taken_at - self._stirred_at.max():
            return False
        self._glanced_at = frame.taken_at
        return self._news(frame, known)

    def searched(self, frame: ComparedFrame) -> None:
        """Take what rests in this frame as searched."""
        cells = np.asarray(_cells(frame.soft), np.uint8)
        if self._stirred_at.shape == cells.shape[:2]:
            # What still moves has not been seen properly: make sure that it is news once it rests.
            cells[self._stirred_at > frame.taken_at - STILL_S] ^= 0x80
        self._searched, self._searched_at = cells, frame.taken_at

    def _resting(self, frame: ComparedFrame) -> Picture:
        resting = (self._stirred_at <= frame.taken_at - STILL_S).astype(np.uint8)
        return cv2.erode(resting, np.ones((RESTING_CELLS, RESTING_CELLS), np.uint8))

    def _news(self, frame: ComparedFrame, known: Iterable[ArrayLike]) -> bool:
        if self._searched is None:
            return False
        changed = above(strongest(cv2.absdiff(_cells(frame.soft), self._searched)), NEWS_LEVELS)
        for polygon in known:
            cv2.fillPoly(changed, [(np.asarray(polygon) / CELL_PX).astype(np.int32)], (0,))
        return cv2.countNonZero(cv2.bitwise_and(changed, self._resting(frame))) >= NEWS_CELLS


def _cells(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    for _ in range(int(math.log2(CELL_PX))):  # Halving is several times faster than one reduction by area.
        height, width = max(1, height // 2), max(1, width // 2)
        picture = cv2.resize(picture, (width, height))
    return picture
