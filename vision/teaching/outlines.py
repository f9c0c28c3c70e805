"""Finding printed rectangles in a photograph that was taken at an angle, and flattening them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.frames import Picture
from vision.tiles.appearance import Floats, Matrix, blurred, tones

SEARCH_PX = 1000
"""The long side at which outlines are searched for. Thirty tiles in one picture are then 50 pixels wide."""
EDGE_PX = 2000
"""The long side at which their edges are placed."""
SHADE_WEIGHT = 0.5
"""Of brightness against hue. Shadows and wood grain change little but brightness."""
FILLED = 0.88
"""How alike the areas of a shape's hull and of its four corners must be."""
CLEAR_EDGE = 0.035
"""On the logarithmic scale: the step that two thirds of every side must show."""
FOCAL_LENGTH = 0.77
"""Of the long side: a phone's main camera, and the table camera."""
MAX_SHAPES = 400
_WEIGHTS = np.array([SHADE_WEIGHT, 1, 1], np.float32)
_UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


@dataclass(frozen=True)
class _Outline:
    corners: Matrix
    edge: float
    """The step along its faintest side."""

    @property
    def area(self) -> float:
        return _area(self.corners)

    @property
    def merit(self) -> float:
        """A frame that is printed inside a card is as clear as the card's edge, so size decides among clear ones."""
        return self.area * math.pow(min(self.edge, 3 * CLEAR_EDGE), 0.25)


def find_board(picture: Picture) -> Matrix | None:
    """The corners of the largest clear rectangle, clockwise from the top left."""
    found = _outlines(picture, (0.05, 0.97), (1.0, 3.0))
    return max(found, key=lambda outline: outline.merit).corners if found else None


def find_parts(picture: Picture, aspects: tuple[float, float]) -> list[Matrix]:
    """The corners of each of many rectangles of one size that lie apart, in reading order."""
    kept: list[_Outline] = []
    found = _outlines(picture, (0.002, 0.8), aspects)
    for outline in sorted(found, key=lambda outline: -outline.merit):
        if all(_shared(outline, other) < 0.2 for other in kept) and not _holds_several(outline, found):
            kept.append(outline)
    if not kept:
        return []
    areas = np.sort([outline.area for outline in kept])
    usual = areas[np.searchsorted(areas.cumsum(), areas.sum() / 2)]
    parts = [outline.corners for outline in kept if 0.35 < outline.area / usual < 2.8]
    return _in_reading_order(parts, math.sqrt(usual) / 2)


def aspect(corners: Matrix, shape: tuple[int, ...]) -> float:
    """The true length of the first side over that of the second, with the perspective taken out."""
    middle = np.array(shape[1::-1]) / 2
    across, down, _ = cv2.getPerspectiveTransform(_UNIT, ((corners - middle) / max(shape[:2])).astype(np.float32)).T
    zooms = np.linspace(-0.7, 1.4, 43)
    lenses = np.ones((len(zooms), 3))
    lenses[:, 2] = FOCAL_LENGTH * np.exp(zooms)
    widths, heights = np.linalg.norm(across * lenses, axis=1), np.linalg.norm(down * lenses, axis=1)
    # The right lens makes the corners square. Seen from straight ahead every lens does, and the usual one is taken.
    skew = (across * down * lenses**2).sum(axis=1) / (widths * heights)
    doubt = 0.01 * max(shape[:2]) / math.sqrt(_area(corners) + 1)  # Small shapes say little about the lens.
    best = np.argmin(np.abs(skew) + doubt * zooms**2)
    return float(widths[best] / heights[best])


def long_side_first(corners: Matrix, shape: tuple[int, ...]) -> Matrix:
    return corners if aspect(corners, shape) >= 1 else np.roll(corners, -1, axis=0)


def flattened(picture: Picture, corners: Matrix, size: tuple[int, int]) -> Picture:
    """What lies between the corners, seen from straight above."""
    stride = math.sqrt(_area(corners) / (size[0] * size[1]))
    fine = min(max(round(stride), 1), 3) * np.array(size)
    to_flat = cv2.getPerspectiveTransform(corners.astype(np.float32) - 0.5, (_UNIT * fine - 0.5).astype(np.float32))
    flat = cv2.warpPerspective(picture, to_flat, fine.tolist(), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(flat, size, interpolation=cv2.INTER_AREA)


def reduced(picture: Picture, long_side_px: int) -> Picture:
    scale = long_side_px / max(picture.shape[:2])
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA) if scale < 1 else picture


def _outlines(picture: Picture, shares: tuple[float, float], aspects: tuple[float, float]) -> list[_Outline]:
    fine = reduced(picture, EDGE_PX)
    small = reduced(fine, SEARCH_PX)
    least, most = (share * small.shape[0] * small.shape[1] for share in shares)
    shapes: list[Matrix] = []
    for mask in _masks(blurred(tones(small), 1.0)):
        for corners in _quadrilaterals(mask, least, most):
            is_new = not shapes or np.abs(np.array(shapes) - corners).max(axis=(1, 2)).min() > 3
            if is_new and len(shapes) < MAX_SHAPES and _fits(aspect(corners, small.shape), aspects, slack=1.15):
                shapes.append(corners)
    found = (_snapped(fine, corners * fine.shape[1] / small.shape[1]) for corners in shapes)
    return [
        _Outline(outline.corners * picture.shape[1] / fine.shape[1], outline.edge)
        for outline in found
        if outline and outline.edge > CLEAR_EDGE and _fits(aspect(outline.corners, fine.shape), aspects)
    ]


def _fits(ratio: float, aspects: tuple[float, float], slack: float = 1.0) -> bool:
    return aspects[0] / slack <= max(ratio, 1 / ratio) <= aspects[1] * slack


def _masks(toned: Floats) -> Iterator[Picture]:
    """Many guesses at what is not table. No single one holds for every print on every table."""
    rim = np.concatenate([side.reshape(-1, 3) for side in (toned[:8], toned[-8:], toned[:, :8], toned[:, -8:])])
    apart = toned - np.median(rim, axis=0)
    maps = [np.linalg.norm(apart * weights, axis=2) for weights in (_WEIGHTS * (0, 1, 1), _WEIGHTS)]
    masks = [each > level for each in maps for level in (0.06, 0.1, 0.16, 0.25, 0.4)]
    masks += [sign * apart[..., 0] > level for sign in (1, -1) for level in (0.15, 0.3, 0.6)]
    steps = [np.asarray(cv2.Sobel(toned, cv2.CV_32F, *way), np.float32) * _WEIGHTS for way in ((1, 0), (0, 1))]
    slope = np.linalg.norm(np.concatenate(steps, axis=2), axis=2)
    for mask in masks:
        solid = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        yield solid
        yield cv2.morphologyEx(solid, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11)))
    for level in (0.08, 0.14, 0.25, 0.4):
        yield (slope > level).astype(np.uint8)


def _quadrilaterals(mask: Picture, least: float, most: float) -> Iterator[Matrix]:
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(contour) < 4 or not least < cv2.contourArea(hull := cv2.convexHull(contour)) < most:
            continue
        around = cv2.arcLength(hull, True)
        guesses = (cv2.approxPolyDP(hull, share * around, True) for share in (0.015, 0.03, 0.05))
        corners = next((guess for guess in guesses if len(guess) == 4), None)
        if corners is not None and cv2.contourArea(corners) > FILLED * cv2.contourArea(hull):
            yield _clockwise(corners.reshape(4, 2).astype(np.float64) + 0.5)


def _clockwise(corners: Matrix) -> Matrix:
    offsets = corners - corners.mean(axis=0)
    corners = corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
    sides = np.roll(corners, -1, axis=0) - corners
    return np.roll(corners, -int(np.argmax(sides[:, 0] / np.linalg.norm(sides, axis=1))), axis=0)


def _snapped(picture: Picture, corners: Matrix) -> _Outline | None:
    """The corners where the four strongest edges near these sides meet, which also restores rounded corners."""
    reach = int(np.clip(0.06 * math.sqrt(_area(corners)), 5, 14))
    sides = [_edge(picture, corners[at], corners[(at + 1) % 4], reach) for at in range(4)]
    meets = np.array([np.cross(sides[at - 1][0], sides[at][0]) for at in range(4)])
    if not meets[:, 2].all():
        return None
    snapped = meets[:, :2] / meets[:, 2:]
    is_near = np.abs(snapped - corners).max() < 4 * reach
    return _Outline(snapped, min(step for _, step in sides)) if is_near else None


def _edge(picture: Picture, start: Matrix, end: Matrix, reach: int) -> tuple[Matrix, float]:
    """The line of the strongest straight edge near a side, and its step."""
    along = np.linspace(0.08, 0.92, 32)
    normal = np.array([end[1] - start[1], start[0] - end[0]]) / math.dist(start, end)
    offsets = np.arange(-reach - 2, reach + 3)
    points = (start + along[:, None] * (end - start))[:, None] + offsets[:, None] * normal - 0.5
    strip = tones(cv2.remap(picture, points.astype(np.float32), None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE))  # type: ignore[call-overload]
    change = (strip[:, 4:] + strip[:, 3:-1] - strip[:, 1:-3] - strip[:, :-4]) / 2
    steps = np.linalg.norm(change * _WEIGHTS, axis=2)
    first, last = (grid.ravel() for grid in np.indices((2 * reach + 1,) * 2))
    met = steps[np.arange(len(along)), np.rint(first[:, None] + along * (last - first)[:, None]).astype(int)]
    best = np.argmax(np.sqrt(met).sum(axis=1))
    ends = [(*(point + (at[best] - reach) * normal), 1) for point, at in ((start, first), (end, last))]
    return np.cross(np.array(ends[0]), np.array(ends[1])), float(np.quantile(met[best], 1 / 3))


def _area(corners: Matrix) -> float:
    return float(cv2.contourArea(corners.astype(np.float32)))


def _shared(one: _Outline, other: _Outline) -> float:
    """The share of the smaller that lies in the larger."""
    common = cv2.intersectConvexConvex(one.corners.astype(np.float32), other.corners.astype(np.float32))[0]
    return float(common / min(one.area, other.area))


def _holds_several(outline: _Outline, found: list[_Outline]) -> bool:
    """Whether this is a tray or a sheet under the parts, or two parts that lie close."""
    inside: list[_Outline] = []
    for other in found:
        is_part = other.area < 0.55 * outline.area and _shared(outline, other) > 0.9
        if is_part and all(_shared(other, third) < 0.2 for third in inside):
            inside.append(other)
    return sum(other.area for other in inside) > (0.25 if len(inside) > 2 else 0.75) * outline.area


def _in_reading_order(parts: list[Matrix], row_px: float) -> list[Matrix]:
    rows: list[list[Matrix]] = []
    for part in sorted(parts, key=lambda part: part[:, 1].mean()):
        if not rows or part[:, 1].mean() - rows[-1][-1][:, 1].mean() > row_px:
            rows.append([])
        rows[-1].append(part)
    return [part for row in rows for part in sorted(row, key=lambda part: part[:, 0].mean())]
