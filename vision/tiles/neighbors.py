"""Guessing which tiles lie beside a known one. Its grid says where to look, so much of them may be hidden."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from vision.tiles.appearance import Matrix, Mipmap, carried, patterns, unit, window, within
from vision.tiles.catalog import ROUGH_BLUR_PX, SEARCH_CELL_PX, Catalog, turning
from vision.tiles.fitting import Fit
from vision.tiles.plane import Plane
from vision.tiles.search import Guess

LEAST_MATCH, LEAST_END_MATCH = 0.36, 0.5
"""Of a whole tile, and of one end of a start tile, before they are fitted."""
GAP_CELLS = 0.03

_SPACING = np.diag([1 + GAP_CELLS, 1 + GAP_CELLS, 1])
_NUDGES = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
_PLACES = np.array(
    [
        *((0, x, y) for x, y in [(-2, 0), (2, 0), *((x, y) for x in (-1, 0, 1) for y in (-1, 1))]),
        *((1, x, y) for a, b in ((1.5, 0.5), (0.5, 1.5)) for x in (-a, a) for y in (-b, b)),
    ]
)
"""The sixteen ways in which a domino can touch another: quarter turns, and its middle."""
_HALVES = np.array([[(x + (1 - turn) * side, y + turn * side) for side in (-0.5, 0.5)] for turn, x, y in _PLACES])
_REACH_PX = 3 * SEARCH_CELL_PX
"""From the known tile's middle."""
_OWN = np.dstack(np.meshgrid(np.arange(2 * SEARCH_CELL_PX), np.arange(SEARCH_CELL_PX)))


def _pixels(turn: float, x: float, y: float) -> NDArray[np.intp]:
    """Where a tile's pixels are in the flattened patch around the known one."""
    cells = carried(turning(turn * math.pi / 2, x, y) @ window(-1, -0.5, SEARCH_CELL_PX), _OWN.astype(float))
    return np.asarray(np.floor(cells * SEARCH_CELL_PX + _REACH_PX) @ (1, 2 * _REACH_PX), np.intp)


_PIXELS = np.array([_pixels(turn, x, y) for turn, x, y in _PLACES])
_NUDGED = np.clip(_OWN + _NUDGES[:, None, None], 0, _OWN[-1, -1]) @ (1, 2 * SEARCH_CELL_PX)
"""Where a tile's pixels are in its place, if it lies crooked by each of the nudges."""


def guesses_beside(
    picture: Mipmap, catalog: Catalog, plane: Plane, known: Fit, areas: Sequence[Matrix], taken: Matrix
) -> Iterator[Guess]:
    """For the free places around a tile that have a half inside one of the polygons `areas`."""
    grid = plane.moved(plane.placement(known) @ _SPACING)
    halves = grid.pixels(_HALVES)
    free = np.flatnonzero(within(halves, areas).any(axis=1) & ~within(halves, [taken]).any(axis=1))
    if not len(free):
        return
    corner = -_REACH_PX / SEARCH_CELL_PX
    to_straight = grid.to_straight @ window(corner, corner, SEARCH_CELL_PX)
    around = picture.sample(to_straight, (2 * _REACH_PX, 2 * _REACH_PX), grid.lens).reshape(-1, 3)
    # Each is cut out first, as the references are. The step from a tile to a dark table would drown its outer half.
    cuts = patterns(around.take(_PIXELS[free], axis=0), ROUGH_BLUR_PX)
    seen = cuts.reshape(len(free), -1, 3).take(_NUDGED, axis=1)
    for part, (columns, rivals, wanted) in catalog.rough.items():
        matches = unit(seen[..., columns, :].reshape(len(free) * len(_NUDGES), -1)) @ wanted.T
        for (turn, x, y), table in zip(_PLACES[free], matches.reshape(len(free), -1), strict=True):
            if (match := float(table.max())) >= (LEAST_MATCH if part is None else LEAST_END_MATCH):
                nudge, rival = divmod(int(table.argmax()), len(rivals))
                tile, flipped = divmod(int(rivals[rival]), 2)
                place = turning(turn * math.pi / 2, x, y) @ turning(flipped * math.pi, *_NUDGES[nudge] / SEARCH_CELL_PX)
                pose = grid.pose(place @ np.linalg.inv(_SPACING))
                yield Guess(match, catalog.names[tile], pose, part if part is None else part ^ flipped)
