"""The table's plane, worked out from the tiles on it: they are all of one size, and their corners are square."""

from collections.abc import Collection
from typing import Self

import numpy as np

from vision.tiles.appearance import Matrix, carried
from vision.tiles.fitting import Fit

TILT_EVIDENCE_CELLS = 1.5
"""Tiles that lie closer together than this say little about perspective, which is then taken to be slight."""
MOST_DEPTH_CHANGE = 0.45
"""From the tiles to the farthest corner of the picture. A camera tilted by 35 degrees stays below it."""


class Plane:
    """Cells on the table, from any origin but turned like the picture, and pixels."""

    def __init__(self, to_picture: Matrix) -> None:
        self.to_picture = to_picture
        self.to_table: Matrix = np.asarray(np.linalg.inv(to_picture), np.float64)

    @classmethod
    def facing(cls, px_per_cell: float) -> Self:
        return cls(np.diag([px_per_cell, px_per_cell, 1.0]))

    @classmethod
    def under(cls, fits: Collection[Fit], shape: tuple[int, ...]) -> Self:
        """A tile's area in the picture goes with the cube of its nearness, and that is linear in its pixel position."""
        weights = np.array([max(min(fit.cells), 0.3) ** 2 for fit in fits])
        shapes = np.array([fit.pose[:2, :2] for fit in fits])
        origin = np.average([fit.middle for fit in fits], axis=0, weights=weights)
        places = np.array([fit.middle for fit in fits]) - origin
        areas = np.abs(np.linalg.det(shapes))
        nearness = np.cbrt(areas) / np.average(np.cbrt(areas), weights=weights)
        caution = TILT_EVIDENCE_CELLS**2 * areas.mean() * np.eye(2)
        slope = np.linalg.solve((places.T * weights) @ places + caution, (places.T * weights) @ (nearness - 1))
        corners = np.array([(0, 0), (shape[1], 0), (0, shape[0]), (shape[1], shape[0])]) - origin
        slope *= min(1.0, MOST_DEPTH_CHANGE / (np.abs(corners @ slope).max() + 1e-9))

        level = np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]) @ np.array(
            [[1, 0, -origin[0]], [0, 1, -origin[1]], [0, 0, 1]]
        )
        leveled = np.array([flattened(level @ fit.pose)[:2, :2] for fit in fits])
        squares, axes = np.linalg.eigh(np.average(leveled @ leveled.transpose(0, 2, 1), axis=0, weights=weights))
        stretch = np.eye(3)
        stretch[:2, :2] = axes @ np.diag(np.sqrt(squares)) @ axes.T
        return cls(np.linalg.inv(level) @ stretch)

    def placement(self, fit: Fit) -> Matrix:
        """From a tile's own cells to the table's."""
        return flattened(self.to_table @ fit.pose)

    def pose(self, placement: Matrix) -> Matrix:
        return flattened(self.to_picture @ placement)

    def cells(self, pixels: Matrix) -> Matrix:
        return carried(self.to_table, pixels)

    def pixels(self, cells: Matrix) -> Matrix:
        return carried(self.to_picture, cells)


def flattened(transform: Matrix) -> Matrix:
    """The affine transform that agrees with a perspective one at the origin."""
    scaled = transform / transform[2, 2]
    flat = np.eye(3)
    flat[:2] = scaled[:2]
    flat[:2, :2] -= np.outer(scaled[:2, 2], scaled[2, :2])
    return flat
