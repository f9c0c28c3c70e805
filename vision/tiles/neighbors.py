"""Guessing which tiles lie beside a known one. Its grid says where to look, so much of them may be hidden."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.frames import Picture
from vision.tiles.appearance import Matrix, pattern, sample, unit, window, within
from vision.tiles.catalog import END_SHARE, ROUGH_BLUR_PX, SEARCH_CELL_PX, Catalog, turning
from vision.tiles.fitting import Fit
from vision.tiles.plane import Plane
from vision.tiles.search import Guess

LEAST_MATCH, LEAST_END_MATCH = 0.36, 0.5
"""Of a whole tile, and of one end of a start tile, before they are fitted."""
GAP_CELLS = 0.03

_PLACES = [
    *((0, x, y) for x, y in [(-2, 0), (2, 0), *((x, y) for x in (-1, 0, 1) for y in (-1, 1))]),
    *((1, x, y) for a, b in ((1.5, 0.5), (0.5, 1.5)) for x in (-a, a) for y in (-b, b)),
]
"""The sixteen ways in which a domino can touch another: quarter turns, and its middle."""
_HALVES = np.array([[(x + (1 - turn) * side, y + turn * side) for side in (-0.5, 0.5)] for turn, x, y in _PLACES])
_REACH_PX = 3 * SEARCH_CELL_PX + 1
"""From the known tile's middle, with a pixel for tiles that lie crooked."""


def guesses_beside(
    picture: Picture, catalog: Catalog, plane: Plane, known: Fit, areas: Sequence[Matrix], taken: Matrix
) -> Iterator[Guess]:
    """For the free places around a tile that have a half inside one of the polygons `areas`."""
    grid = Plane(plane.to_picture @ plane.placement(known) @ np.diag([1 + GAP_CELLS, 1 + GAP_CELLS, 1]))
    halves = grid.pixels(_HALVES)
    free = np.flatnonzero(within(halves, areas).any(axis=1) & ~within(halves, [taken]).any(axis=1))
    if not len(free):
        return
    corner, side = -_REACH_PX / SEARCH_CELL_PX, SEARCH_CELL_PX
    toned = sample(picture, grid.to_picture @ window(corner, corner, side), (2 * _REACH_PX, 2 * _REACH_PX))
    around = pattern(toned, ROUGH_BLUR_PX)
    end, starts = round(END_SHARE * side), np.repeat([name in catalog.starts for name in catalog.names], 2)
    views = [
        (part, columns, least, rivals, unit(catalog.rough[rivals, :, columns].reshape(len(rivals), -1)))
        for part, columns, least, rivals in (
            (None, slice(None), LEAST_MATCH, np.arange(len(starts))),
            (0, slice(end), LEAST_END_MATCH, np.flatnonzero(starts)),
            (1, slice(-end, None), LEAST_END_MATCH, np.flatnonzero(starts)),
        )
        if len(rivals)
    ]
    for turn, x, y in (_PLACES[at] for at in free):
        along, across = (y, -x) if turn else (x, y)
        left, top = round(_REACH_PX + (along - 1) * side), round(_REACH_PX + (across - 0.5) * side)
        place = np.rot90(around, turn)[top - 1 : top + side + 1, left - 1 : left + 2 * side + 1]
        nudged = sliding_window_view(place, (side, 2 * side, 3)).reshape(9, side, 2 * side, 3)
        for part, columns, least, rivals, wanted in views:
            matches = unit(nudged[:, :, columns].reshape(9, -1)) @ wanted.T
            nudge, rival = divmod(int(matches.argmax()), len(rivals))
            if (match := float(matches[nudge, rival])) >= least:
                tile, flipped = divmod(int(rivals[rival]), 2)
                shift = turning(flipped * math.pi, (nudge % 3 - 1) / side, (nudge // 3 - 1) / side)
                pose = grid.pose(turning(turn * math.pi / 2, x, y) @ shift) @ np.diag([1 / (1 + GAP_CELLS)] * 2 + [1])
                yield Guess(match, catalog.names[tile], pose, part if part is None else part ^ flipped)
