"""The color of a place on a mat over that of the paper nearby, which takes the light out of it."""

from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.frames import Picture
from vision.pieces.layout import CELL_PX, FIELD

PAPER_WINDOW_CELLS = 19
"""Wider than any piece, so that some paper shows in every such window."""
TINT_FLOOR = 0.05
"""Added before the logarithm: darker tints are mostly noise. The context network was trained with this value."""
_PATCH = np.arange(-2, CELL_PX + 2)


class Tints:
    """Measures the colors in a view against the paper around them."""

    def __init__(self, view: Picture) -> None:
        self._view = view

    @cached_property
    def _cells(self) -> Picture:
        return cv2.resize(self._view, None, fx=1 / CELL_PX, fy=1 / CELL_PX, interpolation=cv2.INTER_AREA)

    @cached_property
    def _paper(self) -> Picture:
        window = np.ones((PAPER_WINDOW_CELLS, PAPER_WINDOW_CELLS), np.uint8)
        return np.maximum(cv2.morphologyEx(cv2.medianBlur(self._cells, 5), cv2.MORPH_CLOSE, window), 1)

    def of_cells(self, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> NDArray[np.float32]:
        """Of these cells alone, where `at` takes the median of a piece's body around them."""
        return np.asarray(self._cells[rows, columns] / self._paper[rows, columns], np.float32)

    def of_field(self, wanted: NDArray[np.bool_]) -> NDArray[np.float32]:
        """Of the wanted cells inside the outline, one to a row."""
        rows, columns = (slice(side.start // CELL_PX + 1, side.stop // CELL_PX) for side in FIELD)
        tints = np.divide(self._cells[rows, columns], self._paper[rows, columns], dtype=np.float32)
        return tints.reshape(-1, 3).compress(wanted[rows, columns].ravel(), axis=0)

    def at(self, cells: ArrayLike) -> list[tuple[float, float, float]]:
        """Blue, green and red for each row and column."""
        rows, columns = np.asarray(cells, int).reshape(-1, 2).T
        down = np.clip(rows[:, None, None] * CELL_PX + _PATCH[:, None], 0, self._view.shape[0] - 1)
        across = np.clip(columns[:, None, None] * CELL_PX + _PATCH, 0, self._view.shape[1] - 1)
        bodies = np.sort(self._view[down, across].reshape(len(rows), len(_PATCH) ** 2, 3), axis=1)
        tints = bodies[:, bodies.shape[1] // 2] / self._paper[rows, columns]
        return [(blue, green, red) for blue, green, red in tints.tolist()]
