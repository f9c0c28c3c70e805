"""Proposing what is printed on a set of tiles: where paths leave them, and each half's color and stars.

The tiles are read together, because only the whole set says what its grass, its paths and its stars look like.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.frames import Picture
from vision.teaching import shapes
from vision.teaching.colors import nearest_color
from vision.tiles.appearance import Floats, Matrix, blurred, pattern, tones, unit

HALF_PX = 96
"""Paths and colors are read at half a millimeter a pixel. Stars need the whole picture."""
PLAIN_EXIT = 0.12
"""On the logarithmic scale: the least by which a path differs from the grass on both sides of it."""
STAR_RADII = (0.035, 0.2)
"""Of a half's side, for a disc of the star's area."""
POINTED = 0.14
"""How much a star's radius swings five times around, over its mean. A regular star has 0.3, a daisy 0.1."""
SHARPENING = 4
"""Of the unsharp mask that gives small stars back their points, which a camera high above the table rounds off."""
LIKE_A_STAR = 0.85
"""The correlation with a star that was found, above which a patch is one too. At 0.8 parts of animals pass."""
STAR_COLOR_APART = 30
"""In levels of 255: such a patch also has the color of a star that was found."""
_SHADE = np.array([0.6, 1, 1])


@dataclass(frozen=True)
class Face:
    """What seems to be printed on one tile."""

    paths: tuple[tuple[int, ...], ...]
    """The exits of each separate path. They are numbered clockwise from the top of the left half."""
    colors: tuple[str, ...]
    stars: tuple[int, ...]
    """For each half; 0 where none was found."""


@dataclass(frozen=True)
class _Star:
    x: float
    y: float
    radius: float
    """In sides of a half."""
    color: Matrix


def read_faces(
    tiles: Sequence[Picture], colors: Sequence[str], progress: Callable[[float], None] = lambda share: None
) -> list[Face]:
    """For flat pictures of tiles, all of one height, that are one or two squares long."""
    small = [cv2.resize(tile, (_halves(tile) * HALF_PX, HALF_PX), interpolation=cv2.INTER_AREA) for tile in tiles]
    toned = [tones(tile) for tile in small]
    contrasts = np.array([_exit_contrasts(tile) for tile in toned])
    path = _path_contrast(contrasts)
    found: list[list[_Star]] = []
    for tile in tiles:
        progress(len(found) / len(tiles))
        found.append(_stars(tile))
    stars = _with_look_alikes(tiles, _of_one_size(found))
    tinted = _stars_are_tinted([star for tile in stars for star in tile], colors)
    faces = []
    for picture, tile, contrast, own in zip(small, toned, contrasts, stars, strict=True):
        exits = [at for at, sides in enumerate(contrast) if all(_is_like(side, path) for side in sides)]
        halves = [[star for star in own if int(star.x) == half] for half in range(_halves(picture))]
        named = [
            nearest_color(np.median([star.color for star in on_it], axis=0), colors)
            if tinted and on_it
            else _main_color(picture, tile, exits, half, colors)
            for half, on_it in enumerate(halves)
        ]
        faces.append(Face(_paths(tile, exits), tuple(named), tuple(map(len, halves))))
    return faces


def likeness(some: Sequence[Picture], others: Sequence[Picture]) -> Matrix:
    """For each of some flat pictures and each of the others, up to 1 when they show one part, whichever way around."""

    def patterns(pictures: Sequence[Picture], turns: int) -> Floats:
        lying = (np.rot90(each, turns + (each.shape[0] > each.shape[1])) for each in pictures)
        small = (cv2.resize(each, (48, 24), interpolation=cv2.INTER_AREA) for each in lying)
        return unit(np.array([pattern(tones(each), 0.9)[1:-1, 1:-1].ravel() for each in small]))

    own = patterns(some, 0)
    return np.asarray(np.maximum(own @ patterns(others, 0).T, own @ patterns(others, 2).T), np.float64)


def new_among(pictures: Sequence[Picture], known: Sequence[Picture], same: float) -> list[int]:
    """The indexes of the pictures that are not the `same` as a known one. A deck may hold one card twice."""
    alike, new = likeness(pictures, known) if known else np.zeros((len(pictures), 1)), []
    for at, row in enumerate(alike):
        if row.max() > same:
            alike[:, row.argmax()] = 0
        else:
            new.append(at)
    return new


def _halves(tile: Picture | Floats) -> int:
    return round(float(tile.shape[1] / tile.shape[0]))


def _rims(toned: Floats) -> list[Floats]:
    """The band just inside each half-edge, clockwise, as the tones along it."""
    band = slice(round(0.035 * HALF_PX), round(0.075 * HALF_PX))
    sides = (np.rot90(toned, turns)[band].mean(axis=0) for turns in range(4))
    return [rim for side in sides for rim in np.split(side, len(side) // HALF_PX)]


def _exit_contrasts(toned: Floats) -> Matrix:
    """For each half-edge, how its middle differs from the ground to its left and to its right."""
    contrasts = []
    for rim in _rims(toned):
        flanks = np.array([np.median(rim[12:32], axis=0), np.median(rim[-32:-12], axis=0)])
        middles = [(rim[at - 2 : at + 2].mean(axis=0) - flanks) * _SHADE for at in (44, 48, 52)]
        contrasts.append(max(middles, key=lambda middle: np.linalg.norm(middle, axis=1).min()))
    return np.array(contrasts)


def _path_contrast(contrasts: Matrix) -> Matrix:
    """The contrast that most middles share, of those that stand out."""
    flat = contrasts.reshape(-1, 2, 3)
    plain = flat[np.linalg.norm(flat, axis=2).min(axis=1) > PLAIN_EXIT].mean(axis=1)
    if not len(plain):
        return np.zeros(3)
    near = np.linalg.norm(plain[:, None] - plain[None], axis=2) < 0.4 * np.linalg.norm(plain, axis=1)
    return np.asarray(np.median(plain[near[:, near.sum(axis=0).argmax()]], axis=0))


def _is_like(contrast: Matrix, path: Matrix) -> bool:
    along = float(contrast @ path)
    return along > max(0.35 * float(path @ path), 0.6 * float(np.linalg.norm(contrast) * np.linalg.norm(path)))


def _ground(toned: Floats, exits: Sequence[int]) -> tuple[Floats, Floats | None]:
    """The tones of this tile's grass and of its paths."""
    rims = _rims(toned)
    grass = np.median(np.concatenate([rim[part] for rim in rims for part in (np.s_[8:30], np.s_[-30:-8])]), axis=0)
    return grass, np.median(np.concatenate([rims[at][45:51] for at in exits]), axis=0) if exits else None


def _distance(toned: Floats, tone: Floats, shade: float = 0.35) -> Matrix:
    return np.asarray(np.linalg.norm((toned - tone) * (shade, 1, 1), axis=-1))


def _paths(toned: Floats, exits: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    """One path, unless the picture plainly shows several that each lead from one exit to another."""
    grass, path = _ground(toned, exits)
    if path is None:
        return ()
    soft = blurred(toned, 1.0)
    parts = cv2.connectedComponents((_distance(soft, path) < 0.6 * _distance(grass, path)).astype(np.uint8))[1]
    rims = [rim for turns in range(4) for rim in np.rot90(parts, turns)[5].reshape(-1, HALF_PX)]
    groups: dict[int, list[int]] = {}
    for at in exits:
        groups.setdefault(int(rims[at][42:54].max()), []).append(at)
    separate = 0 not in groups and all(len(group) > 1 for group in groups.values())
    return tuple(map(tuple, groups.values())) if separate else (tuple(exits),)


def _stars(tile: Picture) -> list[_Star]:
    side = tile.shape[0]
    least, most = (math.pi * (radius * side) ** 2 for radius in STAR_RADII)
    found: list[_Star] = []
    sharp = cv2.addWeighted(tile, 1 + SHARPENING, cv2.GaussianBlur(tile, (0, 0), side / 120), -SHARPENING, 0)
    for contour in shapes.contours(blurred(tones(sharp), 0.7), least, most):
        area = cv2.contourArea(contour)
        if 0.42 < area / cv2.contourArea(cv2.convexHull(contour)) < 0.85 and _is_pointed(contour):
            found.append(_star_at(tile, *shapes.middle(contour), math.sqrt(area / math.pi)))
    stars: list[_Star] = []
    while found:
        same = [star for star in found if math.dist((star.x, star.y), (found[0].x, found[0].y)) < found[0].radius]
        stars.append(sorted(same, key=lambda star: star.radius)[len(same) // 2])
        found = [star for star in found if all(star is not other for other in same)]
    return stars


def _star_at(tile: Picture, x: float, y: float, radius: float) -> _Star:
    core = cv2.getRectSubPix(tile, (max(round(0.7 * radius), 1),) * 2, (x, y)).reshape(-1, 3)
    return _Star(x / len(tile), y / len(tile), radius / len(tile), np.median(core, axis=0))


def _with_look_alikes(tiles: Sequence[Picture], found: list[list[_Star]]) -> list[list[_Star]]:
    """Once most tiles show stars, those serve as templates for the ones whose outline is blurred into the print."""
    if sum(map(bool, found)) <= len(found) / 2:
        return found
    grays, side = [cv2.cvtColor(tile, cv2.COLOR_BGR2GRAY) for tile in tiles], len(tiles[0])
    seen = [(gray, star) for gray, own in zip(grays, found, strict=True) for star in own]
    radius = side * float(np.median([star.radius for _, star in seen]))
    reach, some = round(1.5 * radius), seen[:: len(seen) // 8 + 1]
    templates = [cv2.getRectSubPix(gray, (2 * reach + 1,) * 2, (star.x * side, star.y * side)) for gray, star in some]
    for tile, gray, own in zip(tiles, grays, found, strict=True):
        fit = np.max([cv2.matchTemplate(gray, template, cv2.TM_CCOEFF_NORMED) for template in templates], axis=0)
        peaks = (fit > LIKE_A_STAR) & (fit == cv2.dilate(fit, np.ones((reach, reach), np.uint8)))
        for y, x in (np.argwhere(peaks) + reach).tolist():
            new = _star_at(tile, x, y, radius)
            is_apart = all(math.dist((x, y), (star.x * side, star.y * side)) > reach for star in own)
            if is_apart and any(math.dist(new.color, star.color) < STAR_COLOR_APART for _, star in seen):
                own.append(new)
    return found


def _is_pointed(contour: shapes.Contour) -> bool:
    offsets = contour.reshape(-1, 2) - np.array(shapes.middle(contour))
    angles = np.linspace(-math.pi, math.pi, 60, endpoint=False)
    radii = np.interp(angles, np.arctan2(offsets[:, 1], offsets[:, 0]), np.hypot(*offsets.T), period=math.tau)
    waves = 2 * np.abs(np.fft.rfft(radii))[:10] / radii.sum()
    return bool(waves[5] > POINTED and waves[5] > 1.5 * np.linalg.norm(np.delete(waves, [0, 5])))


def _of_one_size(found: list[list[_Star]]) -> list[list[_Star]]:
    """Starfish and flowers are left out by their size."""
    radii = np.log([star.radius for tile in found for star in tile])
    if not len(radii):
        return found
    usual = radii[((np.abs(radii[:, None] - radii) < 0.15) @ np.exp(radii)).argmax()]
    return [[star for star in tile if abs(math.log(star.radius) - usual) < 0.35] for tile in found]


def _stars_are_tinted(stars: Sequence[_Star], colors: Sequence[str]) -> bool:
    """Either the stars have the halves' colors, or they all have one color and lie on a colored ground."""
    names = [nearest_color(star.color, colors) for star in stars]
    return bool(names) and max(map(names.count, colors)) < 0.7 * len(names)


def _main_color(picture: Picture, toned: Floats, exits: Sequence[int], half: int, colors: Sequence[str]) -> str:
    """The color of the largest area that is neither grass nor path, nor black or white ink."""
    inner = np.s_[8:-8:2, half * HALF_PX + 8 : (half + 1) * HALF_PX - 8 : 2]
    pixels, tone = picture[inner].reshape(-1, 3), toned[inner].reshape(-1, 3)
    grass, path = _ground(toned, exits)
    flat = cv2.morphologyEx(toned, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))[inner].max(axis=2).ravel() < 0.2
    own = flat & (_distance(tone, grass) > 0.14) & (pixels.max(axis=1) > 0.3 * np.median(picture.max(axis=2)))
    if path is not None:
        own &= _distance(tone, path) > 0.09
    if own.mean() < 0.04:
        own = np.ones(len(pixels), bool)
    pixels, tone = pixels[own], tone[own]
    near = _distance(tone[:, None], tone[None, ::5], shade=0.5) < 0.08
    return nearest_color(np.median(pixels[near[:, near.sum(axis=0).argmax()]], axis=0), colors)
