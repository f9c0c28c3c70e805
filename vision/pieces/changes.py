"""Where a mat's view differs from an earlier one, so that the networks need look nowhere else."""

from typing import TypeAlias

import cv2
import numpy as np

from vision.frames import strongest
from vision.pieces.layout import CELL_MM, CELL_PX, LEFT_MM, TOP_MM, VIEW_CELLS
from vision.pieces.network import Floats

CHANGED = 0.07
"""In a cell's mean, where paper is 2 from black: 3.5 %, under the faintest facet and over sensor noise."""
EDGE_SHARE = 0.2
"""Of the contrast around a cell: what finding the mat a third of a millimeter off changes."""
SPREAD_CELLS = 5
"""A change alters the detector's output this far around it, a little more than the radius of a piece."""
CONTEXT_CELLS = 4
"""The detector must see at least this far beyond any output that is used. It is also its coarsest grid."""

Box: TypeAlias = tuple[slice, slice]
"""Rows and columns of cells."""


def cell_means(pixels: Floats) -> Floats:
    return np.asarray(cv2.resize(pixels, VIEW_CELLS[::-1], interpolation=cv2.INTER_AREA), np.float32)


class Changes:
    """The cells that differ between two `cell_means`."""

    def __init__(self, before: Floats, after: Floats) -> None:
        near = np.ones((3, 3), np.uint8)
        edges = cv2.min(*(strongest(cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, near)) for cells in (before, after)))
        self._changed = (strongest(cv2.absdiff(before, after)) > CHANGED + EDGE_SHARE * edges).astype(np.uint8)

    def near(self, x: float, y: float, reach_mm: float) -> float:
        """The share that differs of the square with this reach around a point."""
        rows, columns = (
            slice(max(int((at - reach_mm) / CELL_MM), 0), max(int((at + reach_mm) / CELL_MM) + 1, 0))
            for at in (y - TOP_MM, x - LEFT_MM)
        )
        return int(self._changed[rows, columns].sum()) / (2 * reach_mm / CELL_MM + 1) ** 2

    def windows(self) -> list[tuple[Box, Box]] | None:
        """Each box to read again, and the window to show the detector for it. None if the whole view is as cheap."""
        spread = cv2.dilate(self._changed, np.ones((2 * SPREAD_CELLS + 1,) * 2, np.uint8))
        found = cv2.connectedComponentsWithStats(spread)[2][1:, :4].tolist()
        boxes = [(slice(y, y + height), slice(x, x + width)) for x, y, width, height in found]
        windows = [(_widened(rows, VIEW_CELLS[0]), _widened(columns, VIEW_CELLS[1])) for rows, columns in boxes]
        cheaper = len(boxes) <= 3 and sum(spread[window].size for window in windows) < 0.7 * spread.size
        return list(zip(boxes, windows, strict=True)) if cheaper else None


def in_pixels(box: Box) -> Box:
    rows, columns = (slice(side.start * CELL_PX, side.stop * CELL_PX) for side in box)
    return rows, columns


def _widened(side: slice, length: int) -> slice:
    start, stop = side.start // CONTEXT_CELLS - 1, -(-side.stop // CONTEXT_CELLS) + 1
    return slice(max(start * CONTEXT_CELLS, 0), min(stop * CONTEXT_CELLS, length))
