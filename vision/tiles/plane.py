"""The table's plane, worked out from the tiles on it: they are all of one size, and their corners are square."""

from collections.abc import Callable, Collection
from typing import Self

import numpy as np

from vision.lens import LensDistortion
from vision.tiles.appearance import Matrix, carried
from vision.tiles.fitting import Fit

TILT_EVIDENCE_CELLS = 0.6
"""Tiles that lie closer together than this say little about perspective, which is then taken to be slight."""
MOST_DEPTH_CHANGE = 0.45
"""From the tiles to the farthest corner of the picture. A camera tilted by 35 degrees stays below it."""
BARRELS = (0.1, 0.2, 0.3, 0.4, 0.5)
CLEARLY_BETTER = 0.7
"""A lens has to leave under this share of a straight one's misfit."""
PLAIN_MISFIT = 0.015
"""By this much the fits of tiles are out of square under any lens."""

_AXES = np.array([(0, 0), (0.5, 0), (0, 0.5), (-0.5, 0), (0, -0.5)])


class Plane:
    """Cells on the table, from any origin but turned like the picture, and pixels."""

    def __init__(self, to_straight: Matrix, lens: LensDistortion) -> None:
        self.to_straight, self.lens = to_straight, lens
        """From cells to the pixels of a lens without distortion."""
        self._to_table = np.asarray(np.linalg.inv(to_straight), np.float64)

    @classmethod
    def facing(cls, px_per_cell: float) -> Self:
        return cls(np.diag([px_per_cell, px_per_cell, 1.0]), LensDistortion())

    @classmethod
    def under(cls, fits: Collection[Fit], shape: tuple[int, ...]) -> "Plane":
        """With the lens under which the tiles are most alike in size and square."""
        poses, size = np.array([fit.pose for fit in fits]), (shape[1], shape[0])
        weights = np.array([max(min(fit.cells), 0.3) ** 2 for fit in fits])

        def tried(barrel: float) -> tuple[float, Plane]:
            lens = LensDistortion(size, barrel)
            plane = cls(_perspective(_through(lens.straighten, poses), weights, size), lens)
            stretches = np.linalg.svd(_through(plane.cells, poses)[:, :2, :2], compute_uv=False)
            return np.average(np.abs(stretches - 1).mean(axis=1), weights=weights), plane

        misfit, straight = tried(0.0)
        if misfit < PLAIN_MISFIT:
            return straight
        least, bulging = min(map(tried, BARRELS), key=lambda at: at[0])
        return bulging if least < CLEARLY_BETTER * misfit else straight

    def placement(self, fit: Fit) -> Matrix:
        """From a tile's own cells to the table's."""
        return _through(self.cells, fit.pose)

    def pose(self, placement: Matrix) -> Matrix:
        return _through(self.pixels, placement)

    def cells(self, pixels: Matrix) -> Matrix:
        return carried(self._to_table, self.lens.straighten(pixels))

    def pixels(self, cells: Matrix) -> Matrix:
        return self.lens.bend(carried(self.to_straight, cells))

    def moved(self, to_table: Matrix) -> "Plane":
        """The same table, in other coordinates."""
        return Plane(self.to_straight @ to_table, self.lens)


def _perspective(poses: Matrix, weights: Matrix, size: tuple[int, int]) -> Matrix:
    """A tile's area in the picture goes with the cube of its nearness, and that is linear in its pixel position."""
    origin = np.average(poses[:, :2, 2], axis=0, weights=weights)
    places = poses[:, :2, 2] - origin
    areas = np.abs(np.linalg.det(poses))
    nearness = np.cbrt(areas) / np.average(np.cbrt(areas), weights=weights)
    caution = TILT_EVIDENCE_CELLS**2 * areas.mean() * np.eye(2)
    slope = np.linalg.solve((places.T * weights) @ places + caution, (places.T * weights) @ (nearness - 1))
    corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * size - origin
    slope *= min(1.0, MOST_DEPTH_CHANGE / (np.abs(corners @ slope).max() + 1e-9))

    level = np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]) @ np.array(
        [[1, 0, -origin[0]], [0, 1, -origin[1]], [0, 0, 1]]
    )
    leveled = _through(lambda pixels: carried(level, pixels), poses)[:, :2, :2]
    squares, axes = np.linalg.eigh(np.average(leveled @ leveled.transpose(0, 2, 1), axis=0, weights=weights))
    stretch = np.eye(3)
    stretch[:2, :2] = axes @ np.diag(np.sqrt(squares)) @ axes.T
    return np.asarray(np.linalg.inv(level) @ stretch)


def _through(mapping: Callable[[Matrix], Matrix], poses: Matrix) -> Matrix:
    """The affine poses that agree, around their origins, with these poses followed by a mapping of points."""
    points = mapping(_AXES @ poses[..., :2, :2].swapaxes(-1, -2) + poses[..., None, :2, 2])
    flat = poses.copy()
    flat[..., :2, :2] = (points[..., 1:3, :] - points[..., 3:, :]).swapaxes(-1, -2)
    flat[..., :2, 2] = points[..., 0, :]
    return flat
