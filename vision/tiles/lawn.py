"""Noticing a tile by its grass alone. Plain art with visitors on both halves shows too little else to be named."""

from collections.abc import Collection
from itertools import compress, product

import numpy as np

from vision.frames import Picture
from vision.tiles.appearance import Matrix, carried, sample, window
from vision.tiles.catalog import Catalog
from vision.tiles.fitting import Fit

SAME_GRASS = 0.09
"""On the logarithmic scale, where brightness counts for a third."""
GRASSY = 0.25
"""The share of a cell that still shows grass beside a path and two visitors."""
MOST_GRASSY = 0.3
"""Of the free cells. With more, the table itself has the color of the grass."""
_SIDE_PX = 8
_INNER = 0.38 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (0, 0)])
_WEIGHTS = np.array([1 / 3, 1, 1])


def grassy_cells(picture: Picture, catalog: Catalog, fits: Collection[Fit]) -> list[Matrix]:
    """The middles of the cells beside known tiles that no known tile lies on, and that have their grass."""
    if not fits:
        return []
    cells = (catalog.cells[:, None] + np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])).reshape(-1, 2)
    points = np.concatenate([carried(found.pose, cells[:, None] + _INNER) for found in fits])
    on_tiles = np.array([carried(np.asarray(np.linalg.inv(found.pose), np.float64), points) for found in fits])
    taken = (np.abs(on_tiles) < catalog.corners.max(axis=0)).all(axis=3).any(axis=(0, 2))
    free = list(compress(product(fits, cells), ~taken))
    grass = np.median([_tones(picture, found, cell) for found in fits for cell in catalog.cells], axis=(0, 1, 2))
    grassy = [
        carried(found.pose, cell)
        for found, cell in free
        if (np.linalg.norm((_tones(picture, found, cell) - grass) * _WEIGHTS, axis=2) < SAME_GRASS).mean() > GRASSY
    ]
    return grassy if len(grassy) <= MOST_GRASSY * len(free) else []


def _tones(picture: Picture, found: Fit, cell: Matrix) -> Matrix:
    left, top = cell + _INNER[0]
    to_picture = found.pose @ window(left, top, _SIDE_PX / (2 * _INNER.max()))
    return np.asarray(sample(picture, to_picture, (_SIDE_PX, _SIDE_PX)), np.float64)
