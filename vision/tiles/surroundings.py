"""What lies beside the known tiles: the grass of a tile that cannot be named, or something that may hide one.

Both are told by hue and pattern, which a shadow hardly changes.
"""

import math
from collections.abc import Collection, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.faults import is_burnt
from vision.frames import Picture
from vision.tiles.appearance import Floats, Matrix, carried, tones, within
from vision.tiles.catalog import GRASS_PX, Catalog
from vision.tiles.fitting import Fit

SAME_GRASS, SAME_WARMTH, SAME_PINK = 0.1, 0.05, 0.035
"""On the logarithmic scale, as are all tones. Lamps differ in warmth and hardly in pink, by which skin is not wood."""
SHADOW_WARMTH, SHADOW_PINK = 0.11, 0.02
"""How much further these may stray for each unit of darkness, since a shadow is lit by other lamps."""
SHADOW_FADING = 0.3
"""The share of its pink or green that a color may lose for each unit of darkness."""
DEEPEST_SHADOW, BRIGHTEST_SPOT = 1.5, 0.2
LEAST_COLOR = 0.01
"""The spread of hues within a half."""
GRASSY = 0.25
"""The share of a cell that still shows grass beside a path and two visitors."""
MOST_GRASSY = 0.3
"""Of the free cells. As much green as more of them show is the table's own."""
TABLE_SHARE = 0.45
"""Of the cells around a group. A color that so many of them show is one of the table's."""
MOST_TABLE_CELLS = 20
"""A sample of so many is enough to tell."""
COVERED_SHARE = 0.7
"""Of the pixels of a place for a tile."""
PLAIN_SHARE, PLAIN_SPREAD = 0.8, 0.2
"""A place is plain when so many of its pixels have under this share of the table's spread of tones."""
PATTERNED_SHARE, LEAST_PATTERN = 0.7, 0.08
"""A table has a pattern when so many of its places have this spread."""
SMOOTH_STEP = (0.15, 0.04, 0.025)
"""The most that light changes brightness, warmth and pink from one pixel to the next."""
EDGED_SHARE = 0.65
"""Of a thing's outline."""
_LIGHT_AXES = np.array([[1, 0, 0], [0, 0.5, 0.866], [0, 0.866, -0.5]], np.float32)
"""From tones to brightness, warmth and pink."""
_COVER_PX = 4
_BLACK_LEVELS = 4
_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
_INNER = 0.38 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (0, 0)])


def grassy_cells(picture: Picture, catalog: Catalog, fits: Collection[Fit], areas: Sequence[Matrix]) -> list[Matrix]:
    """The middles of the free cells in these areas that lie beside known tiles, and have their grass."""
    # A start tile is mostly its marker, which may well have the color of a wooden table.
    lawns = [found for found in fits if found.name not in catalog.starts]
    if not (lawns and areas):
        return []
    seen = _looks(picture, _halves(catalog, lawns), GRASS_PX).reshape(len(lawns), -1, 3)
    grass = np.array(
        [np.median(look[catalog.grass[tile.name]], axis=0) for look, tile in zip(seen, lawns, strict=True)]
    )
    cells = _free_beside(_halves(catalog, fits), catalog, fits)
    middles = cells[:, :2, 2]
    nearest = _distances(middles, np.array([found.middle for found in lawns])).argmin(axis=1)
    apart = _looks(picture, cells, GRASS_PX) - grass[nearest, None]
    alike = (np.hypot(apart[..., 1], apart[..., 2]) < SAME_GRASS) & (np.abs(apart[..., 0]) < DEEPEST_SHADOW)
    shares = alike.mean(axis=1)
    on_table = np.quantile(shares, 1 - MOST_GRASSY) if len(shares) else 0
    return list(middles[(shares > on_table + GRASSY) & within(middles, areas)])


def is_colorless(picture: Picture, catalog: Catalog, fits: Collection[Fit]) -> bool:
    """Whether these tiles show one hue all over."""
    return bool(_looks(picture, _halves(catalog, fits), _COVER_PX)[..., 1:].std(axis=1).mean() < LEAST_COLOR)


def is_washed_out(picture: Picture, catalog: Catalog, fits: Collection[Fit]) -> bool:
    """Whether most of some half is burnt out. Its neighbor may be all white."""
    pixels = _pixels(picture, _halves(catalog, fits), _COVER_PX).reshape(-1, _COVER_PX**2, 3)
    return bool((is_burnt(pixels).mean(axis=1) > 0.5).any())


def may_hide_a_tile(picture: Picture, catalog: Catalog, fits: Collection[Fit], group: Collection[Fit]) -> bool:
    """Whether something as large as a tile, such as a hand, lies beside this group.

    It has a color that the table does not have in any light, or it is plain where the table has a pattern.
    """
    near = _free_beside(_halves(catalog, group), catalog, fits)
    cells = _distinct(np.concatenate([near, _free_beside(near, catalog, fits)]))
    steps = _distances(cells[: len(near), :2, 2], cells[:, :2, 2]) / _cell_px(cells)
    places = np.argwhere(np.triu(steps < 1.25, 1))
    if not len(places):
        return False
    looks = _looks(picture, cells, _COVER_PX) @ _LIGHT_AXES
    if _plain(looks[places].reshape(len(places), -1, 3)).any():
        return True

    def covered(pixels: NDArray[np.bool_]) -> bool:
        return bool((pixels[places].mean(axis=(1, 2)) > COVERED_SHARE).any())

    if not covered(unlike := _unlike(looks, looks)):
        return False
    # A shadow may lie all around this group, but hardly around all tiles.
    around_all = _looks(picture, _free_beside(_halves(catalog, fits), catalog, fits), _COVER_PX) @ _LIGHT_AXES
    return covered(_edged(unlike & _unlike(looks, around_all), looks, cells))


def _plain(looks: Floats) -> NDArray[np.bool_]:
    """For each place, whether it lacks a pattern that most have, in brightness or in hue. Shadows leave a pattern."""
    ranked = np.sort(looks, axis=1)
    most = round(PLAIN_SHARE * ranked.shape[1])
    spreads = (ranked[:, most - 1 :] - ranked[:, : 1 - most]).min(axis=1)
    usual = np.quantile(spreads, 1 - PATTERNED_SHARE, axis=0)
    return np.asarray(((spreads < PLAIN_SPREAD * usual) & (usual > LEAST_PATTERN)).any(axis=1))


def _unlike(looks: Floats, table: Floats) -> NDArray[np.bool_]:
    """For each pixel, whether few of the table's cells have its color, be it in a brighter light."""
    cells = np.ascontiguousarray(table[:: math.ceil(len(table) / MOST_TABLE_CELLS)].transpose(2, 1, 0))[..., None]
    darker, warmer, pinker = cells - np.ascontiguousarray(looks.reshape(-1, 3).T)[:, None, None]
    depth = np.abs(darker)
    warmer /= SAME_WARMTH + SHADOW_WARMTH * depth
    pinker /= SAME_PINK + (SHADOW_PINK + SHADOW_FADING * np.abs(cells[2])) * depth
    alike = (warmer * warmer + pinker * pinker < 1) & (darker > -BRIGHTEST_SPOT) & (darker < DEEPEST_SHADOW)
    return np.asarray(alike.any(axis=0).mean(axis=0) < TABLE_SHARE).reshape(looks.shape[:2])


def _edged(unlike: NDArray[np.bool_], looks: Floats, cells: Matrix) -> NDArray[np.bool_]:
    """The patches of those pixels that have an edge most of the way round. Glare and tinted light fade instead."""
    odd, pixels = unlike.ravel(), looks.reshape(-1, 3)
    places = _points(cells, _grid(_COVER_PX)).reshape(-1, 2)
    ones, others = np.nonzero(_distances(places[odd], places) < 1.5 * _cell_px(cells) / _COVER_PX)
    ones = np.flatnonzero(odd)[ones]
    sharp = np.linalg.norm((pixels[ones] - pixels[others]) / SMOOTH_STEP, axis=1) > 1
    patches, joined = np.arange(len(odd)), odd[others] & ~sharp
    while (border := patches[ones] != patches[others])[joined].any():
        np.minimum.at(patches, ones[joined], patches[others[joined]])
    votes = np.bincount(patches[ones[border]], sharp[border] - EDGED_SHARE, len(odd))
    return np.asarray(votes[patches] > 0).reshape(unlike.shape)


def _halves(catalog: Catalog, fits: Collection[Fit]) -> Matrix:
    """The pose of each of their cells."""
    return _moved(np.array([found.pose for found in fits]), catalog.cells)


def _moved(poses: Matrix, steps: Matrix) -> Matrix:
    shifts = np.array([[[1, 0, x], [0, 1, y], [0, 0, 1]] for x, y in steps])
    return np.asarray(poses[:, None] @ shifts).reshape(-1, 3, 3)


def _free_beside(cells: Matrix, catalog: Catalog, fits: Collection[Fit]) -> Matrix:
    beside = _distinct(_moved(cells, _SIDES))
    outlines = np.array([carried(found.pose, catalog.corners) for found in fits])
    return np.asarray(beside[~within(_points(beside, _INNER), [outlines]).any(axis=1)])


def _distinct(cells: Matrix) -> Matrix:
    """The first of those that lie on the same ground."""
    same = _distances(cells[:, :2, 2], cells[:, :2, 2]) < 0.4 * _cell_px(cells)
    return np.asarray(cells[~np.tril(same, -1).any(axis=1)])


def _cell_px(cells: Matrix) -> Matrix:
    return np.asarray(np.sqrt(np.abs(np.linalg.det(cells[:1]))))


def _distances(some: Matrix, others: Matrix) -> Matrix:
    return np.asarray(np.hypot(some[:, None, 0] - others[:, 0], some[:, None, 1] - others[:, 1]))


def _grid(side: int) -> Matrix:
    steps = 0.96 * ((np.arange(side) + 0.5) / side - 0.5)
    return np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)


def _points(cells: Matrix, points: Matrix) -> Matrix:
    return np.asarray(points @ cells[:, :2, :2].swapaxes(1, 2) + cells[:, None, :2, 2])


def _looks(picture: Picture, cells: Matrix, side: int) -> Floats:
    """The tones of each cell's pixels."""
    if not len(cells):
        return np.empty((0, side * side, 3), np.float32)
    return tones(_pixels(picture, cells, side), _BLACK_LEVELS).reshape(len(cells), -1, 3)


def _pixels(picture: Picture, cells: Matrix, side: int) -> Picture:
    """The cells one below the other. Each pixel is the mean of nine points."""
    points = _points(cells, _grid(3 * side)).astype(np.float32)
    x, y = points.reshape(-1, 3 * side, 2).transpose(2, 0, 1)
    fine = cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(fine, (side, side * len(cells)), interpolation=cv2.INTER_AREA)
