"""Proposing a board's spaces, the links between them, and which of them look alike."""

import math
from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.teaching import shapes
from vision.teaching.outlines import reduced
from vision.tiles.appearance import Floats, Matrix, blurred, tones

WORK_PX = 900
RADII = (0.015, 0.09)
"""Of the board's long side: from a track of 30 spaces a side to one of five."""
SOLID = 0.9
ROUND = 0.74
"""A circle has 1 and a square 0.79: four pi times the area, over the square of the way around."""
FAINT_RIM = 0.25
"""The slope, on the logarithmic scale and over eight pixels, from which an edge counts nearly in full."""
RIMMED = 0.62
"""Of the usual space's rim."""
TOUCHING = 0.4
"""Of the radius: spaces with no more than this between them need no path."""
LINKED = 0.7
"""The share of the way between two spaces that must have the paths' colors."""
RINGS, RAYS = 5, 32
_BINS = 24

Numbers = NDArray[np.intp]
Point = tuple[float, float]
"""In shares of the board's width and height."""


def find_spaces(board: Picture) -> tuple[list[Point], float]:
    """The middles of the many compact shapes of one size, and their radius as a share of the width."""
    small = reduced(board, WORK_PX)
    size = np.array(small.shape[1::-1])
    toned = blurred(tones(small), 0.8)
    discs = _discs(toned)
    if not len(discs):
        return [], 0.04
    sizes = np.geomspace(*RADII, 40) * max(size)
    chosen = [_apart(discs[np.abs(np.log(discs[:, 2] / radius)) < 0.13]) for radius in sizes]
    # Icons repeat as often as the spaces that they are on, so the area decides. A few large pictures are no track.
    best = max(chosen, key=lambda found: (found[:, 2] ** 2).sum() * min(len(found), 12))
    radius = float(np.median(best[:, 2]))
    odd = discs[(discs[:, 2] > 0.75 * radius) & (discs[:, 2] < 1.9 * radius)]
    found = _apart(np.vstack([best, _rimmed_like(toned, best, radius), _apart(odd)]), in_order=True)
    found = found[np.lexsort((found[:, 0], np.rint(found[:, 1] / (2.5 * radius))))]
    return [(float(x), float(y)) for x, y in (found[:, :2] + 0.5) / size], radius / float(size[0])


def _discs(toned: Floats) -> Matrix:
    """Middle and radius of each compact shape, and at how many levels it stands out."""
    least, most = (math.pi * (share * max(toned.shape)) ** 2 for share in RADII)
    found = []
    for contour in shapes.contours(toned, least, most):
        hull = cv2.convexHull(contour)
        area = cv2.contourArea(hull)
        # A path of the space's own color joins it from outside, but the space still shows from within.
        if cv2.contourArea(contour) > SOLID * area and 4 * math.pi * area > ROUND * cv2.arcLength(hull, True) ** 2:
            found.append((*shapes.middle(hull), math.sqrt(area / math.pi)))
    discs = np.array(found[:3000]).reshape(-1, 3)
    same = np.linalg.norm(discs[:, None] - discs[None], axis=2) < 0.2 * discs[:, 2]
    return np.asarray(np.column_stack([discs, same.sum(axis=1)])[same.sum(axis=1) > 1])


def _rimmed_like(toned: Floats, plain: Matrix, radius: float) -> Matrix:
    """The places with as much of a rim as the plain spaces have. A shadow or an icon can hide a shape, but no rim."""
    across, down = (cv2.Sobel(toned, cv2.CV_32F, *way) for way in ((1, 0), (0, 1)))
    products = [each.sum(axis=2) for each in (across * across, across * down, down * down)]
    strength = products[0] + products[2] + FAINT_RIM**2
    side = np.linspace(-1.3, 1.3, 2 * round(1.3 * radius) + 1)
    x, y = np.meshgrid(side, side)
    ring, twice = np.exp(-(((np.hypot(x, y) - 1) / 0.12) ** 2)), 2 * np.arctan2(y, x)
    rims = cv2.filter2D((products[0] - products[2]) / strength, -1, ring * np.cos(twice))
    rims += cv2.filter2D(2 * products[1] / strength, -1, ring * np.sin(twice))
    usual = np.median(rims[plain[:, 1].astype(int), plain[:, 0].astype(int)])
    peaks = (rims == cv2.dilate(rims, np.ones((9, 9), np.uint8))) & (rims > RIMMED * abs(usual))
    rows, columns = np.nonzero(peaks)
    return _apart(np.column_stack([columns, rows, np.full(len(rows), radius), rims[peaks]]))


def _apart(discs: Matrix, in_order: bool = False) -> Matrix:
    """The plainest that do not overlap."""
    left = discs if in_order else discs[np.argsort(-discs[:, 3], kind="stable")]
    kept = []
    while len(left):
        kept.append(left[0])
        left = left[np.linalg.norm(left[:, :2] - left[0, :2], axis=1) > 0.8 * (left[:, 2] + left[0, 2])]
    return np.array(kept).reshape(-1, 4)


def looks(board: Picture, points: Sequence[Point], radius: float) -> list[tuple[float, ...]]:
    """For each space, numbers that are close for spaces with the same print, however turned or shaded."""
    small = reduced(board, WORK_PX)
    toned = blurred(tones(small), radius * small.shape[1] / 16)
    angles = np.linspace(0, math.tau, RAYS, endpoint=False)
    rings = np.linspace(0.12, 0.95, RINGS)[:, None, None] * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    described = []
    for point in points:
        disc = _sampled(toned, np.array(point) * small.shape[1::-1] + rings * radius * small.shape[1])
        disc[..., 0] = 0.6 * (disc[..., 0] - np.quantile(disc[..., 0], 0.8))
        waves = np.abs(np.fft.rfft(disc[..., 0], axis=1))[:, 1:7] / RAYS
        numbers = np.concatenate([disc.mean(axis=1).ravel(), disc.std(axis=1).ravel(), waves.ravel()])
        described.append(tuple(np.round(numbers.astype(float), 3).tolist()))
    return described


def find_links(board: Picture, points: Sequence[Point], radius: float) -> list[tuple[int, int]]:
    """The neighbors that touch, or that a path joins. A path has the colors that are common between neighbors only."""
    small = reduced(board, WORK_PX)
    middles, radius_px = np.array(points).reshape(-1, 2) * small.shape[1::-1], radius * small.shape[1]
    pairs = _neighbors(middles)
    gaps = {pair: math.dist(*middles[list(pair)]) / radius_px - 2 for pair in pairs}
    touching = [pair for pair in pairs if gaps[pair] < TOUCHING]
    if len(touching) > 0.7 * len(points):
        return touching
    strips = {pair: _between(middles[pair[0]], middles[pair[1]], radius_px) for pair in pairs if pair not in touching}
    if not strips:
        return touching
    colors = _color_numbers(small, radius_px)
    bare = np.ones(colors.shape, np.uint8)
    for middle in np.rint(middles).astype(int).tolist():
        cv2.circle(bare, middle, round(1.15 * radius_px), (0,), -1)
    seen = {pair: _picked(colors, strip) for pair, strip in strips.items()}
    linked = sorted(strips, key=gaps.__getitem__)[: len(points)]
    for _ in range(3):
        on_paths = _shares(np.concatenate([seen[pair][:, 6:-6].ravel() for pair in linked]))
        path_like = on_paths > 1.5 * _shares(colors[bare > 0])
        linked = [pair for pair in strips if _followed(path_like[seen[pair]]) >= LINKED]
        if not linked:
            break
    return sorted(touching + linked)


def _neighbors(middles: Matrix) -> list[tuple[int, int]]:
    """The pairs with no third space near the line between them."""
    if len(middles) < 3:
        return []
    apart = np.linalg.norm(middles[:, None] - middles[None], axis=2)
    farthest = 3 * np.median(np.sort(apart, axis=1)[:, 1])
    return [
        (one, other)
        for one, other in combinations(range(len(middles)), 2)
        if 0 < apart[one, other] < farthest and np.sort(apart[one] + apart[other])[2] > 1.25 * apart[one, other]
    ]


def _between(start: Matrix, end: Matrix, radius_px: float) -> Matrix:
    """Points from rim to rim in 12 steps, and 15 across."""
    length = math.dist(start, end)
    way = (end - start) / length
    along = np.linspace(1.15 * radius_px, length - 1.15 * radius_px, 12)[:, None, None]
    across = np.linspace(-0.7, 0.7, 15)[None, :, None] * radius_px
    return np.asarray(start + along * way + across * way[::-1] * (1, -1))


def _color_numbers(picture: Picture, radius_px: float) -> Numbers:
    """Each pixel's color as one of a few thousand, with shadows taken out."""
    toned = blurred(tones(picture), 0.8)
    coarse = cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    around = cv2.resize(cv2.medianBlur(coarse, 2 * round(0.7 * radius_px) + 1), picture.shape[1::-1])
    toned[..., 0] = 0.5 * (toned[..., 0] - tones(around)[..., 0])
    toned[..., 1:] -= np.median(toned[::4, ::4, 1:], axis=(0, 1))
    bins = np.clip(np.rint(toned / 0.07) + _BINS // 2, 0, _BINS - 1).astype(np.intp)
    return np.asarray(bins @ (_BINS**2, _BINS, 1))


def _shares(numbers: Numbers) -> Matrix:
    counts = np.bincount(numbers, minlength=_BINS**3).reshape((_BINS,) * 3).astype(float)
    for axis in range(3):
        counts = counts + 0.1 * (np.roll(counts, 1, axis) + np.roll(counts, -1, axis))
    return np.asarray(counts.ravel() / max(counts.sum(), 1))


def _followed(path_like: NDArray[np.bool_]) -> float:
    """The largest share of path on any gently bent line that begins and ends near the middle."""
    astray = np.abs(np.arange(path_like.shape[1]) - path_like.shape[1] // 2) > 3
    best = np.where(astray, -np.inf, 0.0)
    for row in path_like:
        padded = np.pad(best, 1, constant_values=-np.inf)
        best = np.maximum(best, np.maximum(padded[2:], padded[:-2]) - 0.1) + row
    return float(best[~astray].max() / len(path_like))


def _sampled(toned: Floats, points: Matrix) -> Floats:
    x, y = (np.ascontiguousarray(points[..., axis] - 0.5, np.float32) for axis in (0, 1))
    return np.asarray(cv2.remap(toned, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.float32)


def _picked(numbers: Numbers, points: Matrix) -> Numbers:
    x, y = (np.clip(points[..., axis].astype(int), 0, numbers.shape[1 - axis] - 1) for axis in (0, 1))
    return np.asarray(numbers[y, x])
