"""Checks a ZOOB peak against the colors around it: a real piece shows its color on both sides of its center."""

import cv2
import numpy as np
from numpy.typing import NDArray

ANGLES = np.linspace(0, np.pi, 24, endpoint=False, dtype=np.float32)
REACH_CELLS = 8
"""From a piece's center to the middle of its ball or socket."""
STEPS = np.arange(-REACH_CELLS, REACH_CELLS + 1, dtype=np.float32)
ASIDE_CELLS = (-0.7, 0.0, 0.7)
"""A peak may be a little off its shaft."""


class Shafts:
    """Where one color shows, cell by cell, less what pieces already found account for."""

    def __init__(self, color: NDArray[np.float32]) -> None:
        self._left = color.copy()

    def claim(self, column: float, row: float, *, keep: bool) -> float:
        """How much of its fainter half the best shaft through this place shows, from 0 to 1.

        With `keep`, that shaft no longer supports later peaks.
        """
        cos, sin = np.cos(ANGLES)[:, None], np.sin(ANGLES)[:, None]
        xs = np.concatenate([column + cos * STEPS - sin * aside for aside in ASIDE_CELLS])
        ys = np.concatenate([row + sin * STEPS + cos * aside for aside in ASIDE_CELLS])
        along = cv2.remap(self._left, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        halves = np.stack([along[:, : REACH_CELLS - 1].mean(axis=1), along[:, REACH_CELLS + 2 :].mean(axis=1)])
        best = int((halves.min(axis=0) + along.mean(axis=1)).argmax())
        if keep:
            start, end = ((round(float(xs[best, i])), round(float(ys[best, i]))) for i in (0, -1))
            cv2.line(self._left, start, end, (0,), 2)
        return float(halves[:, best].min())
