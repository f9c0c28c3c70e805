"""Guessing where tiles lie: every place in an area is compared with the middle of every half, at every angle.

Tiles are too small for keypoints to be found on them reliably, and some art has no corners at all.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.tiles.appearance import Floats, Matrix, Mipmap, blurred, carried, energy, pattern, window
from vision.tiles.catalog import (
    ANGLES,
    DIMENSIONS,
    DISC_RADIUS_PX,
    SEARCH_BLUR_PX,
    SEARCH_CELL_PX,
    Catalog,
    discs,
    turning,
)
from vision.tiles.plane import Plane

Places: TypeAlias = NDArray[np.intp]

BARE_CONTRAST = 0.025
"""On the logarithmic scale. A place with less is bare table, even under glare."""
MOST_PLACES = 10_000
"""Those with the rarest tones are compared, fewer as tiles are found. A whole box covers 8,400."""
TONE_BINS, TONE_LOWEST, TONE_STEPS = 80, np.array([3, -0.8, -0.8], np.float32), np.array([10, 50, 50], np.float32)
"""Tones are counted in bins of a tenth in brightness and a fiftieth in hue."""
FAINT_MATCH = 0.43
"""The least correlation of a disc that is followed up. One with a visitor on it still reaches this."""
HINT_MATCH = 0.34
"""What is left of that a pixel away."""
FAINT_PROMISE = 0.38
MARKER_HANDICAP = 0.25
"""A start tile's hidden half is taken to match this much less than the one in view."""
PEAKS_A_TILE = 4
"""For each tile that is sought, so many of the best places are followed up: twice its halves."""
GUESSES_A_TILE = 4
"""Each tile exists once, so a guess that keeps coming back is a tablecloth's pattern."""
PEAK_PX = 7
"""The middles of two halves lie 12 pixels apart."""
GUESSES_A_PEAK = 10
BATCH = 1024
"""Places compared at once, which keeps the table of their scores at a few MB."""
MARGIN_PX = SEARCH_CELL_PX + DISC_RADIUS_PX + 2
"""Around the area, so that the other half of a tile can be looked at."""
LARGEST_PX = 600
"""In each direction: 2.4 m of table."""

_TO_STEPS = np.column_stack([np.diag(TONE_STEPS), -TONE_LOWEST * TONE_STEPS])
_NUDGES = np.array([(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)])


class Guess(NamedTuple):
    """A tile that may lie at a rough pose, still to be fitted."""

    promise: float
    """The mean correlation of the tile's halves."""
    name: str
    pose: Matrix
    part: int | None
    """The half by which a start tile was guessed. The other may be under its marker."""


def guesses(
    picture: Mipmap,
    catalog: Catalog,
    plane: Plane,
    area: Matrix,
    taken: Iterable[Matrix],
    settled: Collection[str],
    effort: float,
) -> list[Guess]:
    """For tiles with a half inside the polygon `area` and outside those `taken`, the most promising first.

    The `settled` tiles are not looked for, which makes the search that much cheaper. With an `effort` under 1, only
    that share of the places is compared, the likeliest.
    """
    sought = np.array([name not in settled for name in catalog.names])
    if not sought.any():
        return []
    ground = plane.cells(area)
    low, high = ground.min(axis=0) - MARGIN_PX / SEARCH_CELL_PX, ground.max(axis=0) + MARGIN_PX / SEARCH_CELL_PX
    width, height = np.minimum(np.ceil((high - low) * SEARCH_CELL_PX), LARGEST_PX).astype(int).tolist()
    to_table = window(low[0], low[1], SEARCH_CELL_PX)
    patch = plane.moved(to_table)
    toned = picture.sample(patch.to_straight, (width, height), plane.lens)
    detail = pattern(toned, SEARCH_BLUR_PX)

    open_ground = np.zeros((height, width), np.uint8)
    cv2.fillPoly(open_ground, [np.rint(patch.cells(area)).astype(np.int32)], (1,))
    for outline in taken:
        corners = [np.rint(patch.cells(outline)).astype(np.int32)]
        cv2.fillPoly(open_ground, corners, (0,))
        cv2.polylines(open_ground, corners, True, (0,), DISC_RADIUS_PX)
    open_ground[-MARGIN_PX + 1 :] = open_ground[:, -MARGIN_PX + 1 :] = 0

    places = _worth_comparing(blurred(toned, SEARCH_BLUR_PX), open_ground, round(effort * MOST_PLACES * sought.mean()))
    rows, columns = _peaks(detail, *places, catalog, catalog.discs[sought], round(effort * PEAKS_A_TILE * sought.sum()))
    found: list[Guess] = []
    times: Counter[str] = Counter()
    for promise, name, middle, angle, part in sorted(_tiles_at(detail, rows, columns, catalog), key=lambda at: -at[0]):
        times[name] += 1
        if promise >= FAINT_PROMISE and times[name] <= GUESSES_A_TILE:
            found.append(Guess(promise, name, plane.pose(turning(angle, *carried(to_table, middle))), part))
    return found


def _worth_comparing(toned: Floats, open_ground: Picture, most: int) -> tuple[Places, Places]:
    """The rows and columns of the open places that are not just table."""
    side = 2 * DISC_RADIUS_PX - 1
    mean = np.asarray(cv2.blur(toned, (side, side)), np.float32)
    variance = np.asarray(cv2.blur(energy(toned), (side, side))) - energy(mean)
    rows, columns = np.nonzero((variance > BARE_CONTRAST**2) & (open_ground > 0))
    if len(rows) <= most:
        return rows, columns
    # A patterned cloth has contrast everywhere, but few tones.
    steps = np.clip(cv2.transform(toned, _TO_STEPS), 0, TONE_BINS - 1).astype(np.int32)
    bins = (steps[..., 0] * TONE_BINS + steps[..., 1]) * TONE_BINS + steps[..., 2]
    common = cv2.blur(np.sqrt(np.bincount(bins.ravel()).take(bins), dtype=np.float32), (side, side))
    rarest = np.sort(np.argpartition(common[rows, columns], most)[:most])
    return rows[rarest], columns[rarest]


def _peaks(
    detail: Floats, rows: Places, columns: Places, catalog: Catalog, sought: Floats, most: int
) -> tuple[Places, Places]:
    """Those of these places that look more like one of the `sought` discs than any around them."""
    best = np.zeros(detail.shape[:2], np.float32)
    halves = np.ascontiguousarray(sought.reshape(-1, DIMENSIONS).T)

    def compare(rows: Places, columns: Places) -> None:
        for first in range(0, len(rows), BATCH):
            here = rows[first : first + BATCH], columns[first : first + BATCH]
            best[here] = (catalog.describe(discs(detail, *here)) @ halves).max(axis=1)

    # Every other row and column first, and then the places next to those that show anything.
    sparse = (rows % 2 == 0) & (columns % 2 == 0)
    compare(rows[sparse], columns[sparse])
    hopeful = cv2.dilate(best, np.ones((3, 3), np.uint8))[rows, columns] > HINT_MATCH
    compare(rows[hopeful & ~sparse], columns[hopeful & ~sparse])
    rows, columns = np.nonzero(
        (best >= FAINT_MATCH) & (best >= cv2.dilate(best, np.ones((PEAK_PX, PEAK_PX), np.uint8)))
    )
    strongest = np.argsort(best[rows, columns])[::-1][:most]
    return rows[strongest], columns[strongest]


def _tiles_at(
    detail: Floats, rows: Places, columns: Places, catalog: Catalog
) -> Iterator[tuple[float, str, Matrix, float, int | None]]:
    """For each place, the likeliest tile that has a half there, judged by its other half too."""
    matches = catalog.describe(discs(detail, rows, columns)) @ catalog.discs.reshape(-1, DIMENSIONS).T
    likely = np.argpartition(matches, -GUESSES_A_PEAK)[:, -GUESSES_A_PEAK:]
    tiles, cells, steps = np.unravel_index(likely, catalog.discs.shape[:3])
    own, angles = np.take_along_axis(matches, likely, axis=1), math.tau * steps / ANGLES
    here = np.column_stack([columns, rows])[:, None]
    to_middle = -SEARCH_CELL_PX * catalog.cells[cells, :1] * np.stack([np.cos(angles), np.sin(angles)], axis=2)
    around = np.rint(here + 2 * to_middle).astype(np.intp)[:, :, None] + _NUDGES
    # The guesses of one peak mostly point the same few ways, so each place is described once.
    width = detail.shape[1]
    places, which = np.unique((around[..., 1] * width + around[..., 0]).ravel(), return_inverse=True)
    others = catalog.describe(discs(detail, *np.divmod(places, width))).take(which.reshape(around.shape[:3]), axis=0)
    wanted = catalog.discs[tiles, catalog.length - 1 - cells, steps]
    other = np.einsum("pgnd,pgd->pgn", others, wanted).max(axis=2)
    is_start = np.array([name in catalog.starts for name in catalog.names])[tiles]
    promise = (own + np.where(is_start, np.maximum(other, own - MARKER_HANDICAP), other)) / 2
    middles = here + to_middle
    for at in enumerate(promise.argmax(axis=1).tolist()):
        part = int(cells[at]) if is_start[at] else None
        yield float(promise[at]), catalog.names[tiles[at]], middles[at], float(angles[at]), part
