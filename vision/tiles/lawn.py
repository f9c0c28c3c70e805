"""Noticing a tile by its grass alone. Plain art with visitors on both halves shows too little else to be named."""

from collections.abc import Collection, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.tiles.appearance import Matrix, carried, sample, window, within
from vision.tiles.catalog import Catalog
from vision.tiles.fitting import Fit

SAME_GRASS = 0.09
"""On the logarithmic scale, where brightness counts for a third."""
GRASSY = 0.25
"""The share of a cell that still shows grass beside a path and two visitors."""
MOST_GRASSY = 0.3
"""Of the free cells. With more, the table itself has the color of the grass."""
_SIDE_PX = 10
_SAMPLED_CELLS = 0.92
"""Of a cell's side. Most of the grass is near its edges."""
_MOST_SAMPLES = 300
_INNER = 0.38 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (0, 0)])
_WEIGHTS = np.array([1 / 3, 1, 1])


def grassy_cells(picture: Picture, catalog: Catalog, fits: Collection[Fit], areas: Sequence[Matrix]) -> list[Matrix]:
    """The middles of the free cells in these areas that lie beside known tiles, and have their grass."""
    # A start tile is mostly its marker, which may well have the color of a wooden table.
    lawns = [found for found in fits if found.name not in catalog.starts]
    if not (lawns and areas):
        return []
    cells = (catalog.cells[:, None] + np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])).reshape(-1, 2)
    points = np.concatenate([carried(found.pose, cells[:, None] + _INNER) for found in fits])
    on_tiles = np.array([carried(np.asarray(np.linalg.inv(found.pose), np.float64), points) for found in fits])
    free = ~(np.abs(on_tiles) < catalog.corners.max(axis=0)).all(axis=3).any(axis=(0, 2))
    places, middles = list(product(fits, cells)), points[:, -1]
    grass = _commonest(np.concatenate([_tones(picture, found, cell) for found in lawns for cell in catalog.cells]))

    def grassy(among: NDArray[np.bool_]) -> list[Matrix]:
        shares = {at: _alike(_tones(picture, *places[at]), grass).mean() for at in np.flatnonzero(among)}
        return [middles[at] for at, share in shares.items() if share > GRASSY]

    asked = within(middles, areas)
    found = grassy(free & asked)
    return found if found and len(found) + len(grassy(free & ~asked)) <= MOST_GRASSY * free.sum() else []


def _commonest(tones: Matrix) -> Matrix:
    """The tone that most others are like. Where animals and paths take up half a tile, the median is no tone of it."""
    some = tones[:: 1 + len(tones) // _MOST_SAMPLES]
    alike = _alike(some[:, None], some)
    return np.asarray(some[alike[alike.sum(axis=1).argmax()]].mean(axis=0))


def _alike(tones: Matrix, other: Matrix) -> NDArray[np.bool_]:
    return np.asarray((tones - other) ** 2 @ _WEIGHTS**2 < SAME_GRASS**2)


def _tones(picture: Picture, found: Fit, cell: Matrix) -> Matrix:
    left, top = cell - _SAMPLED_CELLS / 2
    to_picture = found.pose @ window(left, top, _SIDE_PX / _SAMPLED_CELLS)
    return np.asarray(sample(picture, to_picture, (_SIDE_PX, _SIDE_PX)), np.float64).reshape(-1, 3)
