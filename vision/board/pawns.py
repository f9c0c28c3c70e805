"""Pawns as patches of color that the printed board does not have.

Color is taken as ratios between the channels, which a shadow leaves alone. Glare only pales the print, so anything
between gray and the printed color counts as print.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.board.lighting import Floats
from vision.frames import Picture
from vision.sightings import Shade

HUES: dict[str, tuple[float, float]] = {
    "red": (357, 24),
    "orange": (27, 14),
    "yellow": (52, 25),
    "green": (130, 48),
    "cyan": (188, 20),
    "blue": (222, 32),
    "purple": (280, 36),
}
"""In degrees: the usual hue of plastic and inks of that name, and how far they stray from it."""
USUAL = ("red", "yellow", "green", "blue")
TAUGHT_REACH = 22.0
FOREIGN = 0.22
"""How far a pixel's color has to be from the print's, as the logarithm of a ratio: beyond noise and tinted light."""
INK_SLACK = 0.3
"""Cameras and printers may make a color this much stronger than the fit over the whole board says."""
FAINTEST, PLAIN = 0.22, 0.5
"""Saturations: the shadow of a translucent pyramid is near the first, the pyramid itself above the second."""
SMOKY = (0.07, 0.2)
"""The same two, for the light that passes through something dark."""
LONGEST_MM = 75
"""A large pyramid at a slant. The edge of a player's shadow is longer."""
INKED = 0.4
"""The saturation from which print hides or tints what stands on it."""
DARKER = 0.78
"""On its own color a pawn shows only by its shaded sides, which are at most this bright."""
ON_OWN_COLOR = 0.35
"""The weight of such a pixel, since a shadow looks the same."""
SEEN_THROUGH = 0.6
"""The weight of a pixel whose color is worked out from the print beneath it."""
RIM_MM = 5
"""The table shows in a strip this wide when the sheets are cut or joined askew."""
THINNEST_MM = 5
"""Anything thinner is a gap between the sheets, or a fringe along a printed edge."""
SMALLEST_MM2 = 20
HIDDEN_FOOT_MM = 12.0
"""How much nearer a pawn stands than it seems when another hides its base."""
SLANT_MM = 800.0
"""This far from below the camera, a pawn hides as much as its own height behind it."""

_Where = tuple[NDArray[np.intp], ...]
_LOG = np.log(np.arange(256, dtype=np.float32) + 14)
_STEPS = 40
_LOG_BYTES = np.rint((_LOG - _LOG[0]) * _STEPS).astype(np.uint8)
_RATIOS = np.array([[1, -1, 0, 128], [0, 1, -1, 128], [1, 0, -1, 128]], np.float32)
_NEAR = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_ROUND = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (THINNEST_MM, THINNEST_MM))


@dataclass(frozen=True, eq=False)
class ColorPatch:
    """Connected pixels of a pawn's color that the print does not explain."""

    color: str
    strength: float
    """The square millimeters of plain pawn color that it is worth."""
    points: Floats
    """Its pixels, x and y."""
    core: Floats
    """Those that are too strong to be its tinted shadow."""


def hues(colors: Iterable[str], taught: Iterable[Shade]) -> dict[str, tuple[float, float]]:
    """The hue of each color and how far it may stray. A pawn that nobody plays may be on the board too."""
    known = {color: HUES[color] for color in (*USUAL, *colors) if color in HUES}
    for shade in taught:
        if shade.kind == "pawn" and shade.tints:
            known[shade.name] = float(_hsv(255 * np.mean(shade.tints, axis=0)[None])[0, 0]), TAUGHT_REACH
    return known


def patches(seen: Picture, printed: Picture, colors: Mapping[str, tuple[float, float]]) -> list[ColorPatch]:
    """Every patch of these colors, the strongest first. Both pictures are evened out, at one pixel a millimeter."""
    foreign = _foreign(seen, printed)
    where = _inside_rim(foreign | _shaded(seen, printed))
    if not len(where[0]):
        return []
    found = _patches_by_color(seen.shape[:2], where, _votes(seen[where], printed[where], foreign[where]), colors)
    return [patch for at, patch in enumerate(found) if not any(_shines_through(patch, over) for over in found[:at])]


def smoky_patches(seen: Picture, printed: Picture, colors: Mapping[str, tuple[float, float]]) -> list[ColorPatch]:
    """Patches that are dark and only tinted, as a translucent pyramid is in many a light.

    So is a shadow under two lamps of different colors. That is why these count only for a pawn that has no plain
    patch, and for less where they are long or cling to something stronger.
    """
    where = _inside_rim(_shaded(seen, printed))
    if not len(where[0]):
        return []
    smooth_seen, smooth_print = (cv2.blur(picture, (3, 3))[where] + 8.0 for picture in (seen, printed))
    hue, saturation, _ = _hsv(255 * smooth_seen / smooth_print)
    weight = np.clip((saturation - SMOKY[0]) / (SMOKY[1] - SMOKY[0]), 0, 1)
    found = _patches_by_color(seen.shape[:2], where, (hue, saturation, weight), colors)
    found = [patch for patch in found if np.ptp(patch.points, axis=0).max() <= LONGEST_MM]
    return [
        replace(patch, strength=ON_OWN_COLOR * patch.strength) if any(_touch(patch, it) for it in found[:at]) else patch
        for at, patch in enumerate(found)
        if not any(_shines_through(patch, over) for over in found[:at])
    ]


def _shaded(seen: Picture, printed: Picture) -> NDArray[np.bool_]:
    darkest = cv2.erode(cv2.cvtColor(printed, cv2.COLOR_BGR2GRAY), _NEAR)
    return np.asarray(cv2.cvtColor(seen, cv2.COLOR_BGR2GRAY) < DARKER * darkest)


def _inside_rim(mask: NDArray[np.bool_]) -> _Where:
    return np.nonzero(np.pad(mask[RIM_MM:-RIM_MM, RIM_MM:-RIM_MM], RIM_MM))


def _patches_by_color(
    shape: tuple[int, ...],
    where: _Where,
    pixel_votes: tuple[Floats, Floats, Floats],
    colors: Mapping[str, tuple[float, float]],
) -> list[ColorPatch]:
    """Give each pixel's weight to the color that is nearest to its hue."""
    hue, saturation, weight = pixel_votes
    apart = np.array([np.abs((hue - usual + 180) % 360 - 180) / reach for usual, reach in colors.values()])
    found: list[ColorPatch] = []
    votes, depths = np.zeros((2, *shape), np.float32)
    depths[where] = saturation
    for index, color in enumerate(colors):
        votes[where] = weight * ((apart[index] <= 1) & (apart.argmin(axis=0) == index))
        found += _connected_patches(votes, depths, color)
    return sorted(found, key=lambda patch: -patch.strength)


def _touch(one: ColorPatch, other: ColorPatch) -> bool:
    near = np.abs(one.points[0] - other.points[0]).max() < 2 * LONGEST_MM
    return bool(near and np.abs(one.points[::3, None] - other.points[::3]).max(axis=2).min() <= 2)


def _shines_through(patch: ColorPatch, over: ColorPatch) -> bool:
    """Whether a patch is print that is seen through a pyramid of another color."""
    if patch.strength > over.strength / 3 or np.abs(patch.core[0] - over.core[0]).max() > LONGEST_MM:
        return False
    hull = cv2.convexHull(over.points)
    return bool(np.mean([cv2.pointPolygonTest(hull, point, True) > -1 for point in patch.points[::4].tolist()]) > 0.8)


def _foreign(seen: Picture, printed: Picture) -> NDArray[np.bool_]:
    has, should = (cv2.transform(cv2.LUT(picture, _LOG_BYTES), _RATIOS) for picture in (seen, printed))
    ratios = np.arange(256) - 128
    lowest = np.clip(128 + np.minimum(ratios, 0) * (1 + INK_SLACK) - FOREIGN * _STEPS, 0, 255).astype(np.uint8)
    highest = np.clip(128 + np.maximum(ratios, 0) * (1 + INK_SLACK) + FOREIGN * _STEPS, 0, 255).astype(np.uint8)
    low, high = cv2.LUT(cv2.erode(should, _NEAR), lowest), cv2.LUT(cv2.dilate(should, _NEAR), highest)
    return np.asarray(cv2.inRange(has, low, high) == 0)


def _hsv(pixels: NDArray[np.generic]) -> Floats:
    return np.asarray(cv2.cvtColor(pixels.astype(np.float32)[None] / 255, cv2.COLOR_BGR2HSV)[0].T, np.float32)


def _votes(seen: Picture, printed: Picture, foreign: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
    """Each pixel's hue and saturation, and the weight of its vote for them."""
    passed = (seen + 8.0) / (printed + 8.0)
    hue, saturation, value = _hsv(seen)
    filter_hue, filter_saturation, _ = _hsv(255 * passed)
    ink = _hsv(printed)[1]
    inked = ink > INKED
    # Print that is nowhere outshone may be seen through a translucent pyramid, whose own color is then the ratio.
    through = foreign & inked & (passed.max(axis=1) < 1.05)
    hue, saturation = np.where(through, filter_hue, hue), np.where(through, filter_saturation, saturation)
    firmness = np.clip((saturation - FAINTEST) / (PLAIN - FAINTEST), 0, 1) * np.clip(value / 0.2, 0, 1)
    own_color = ON_OWN_COLOR * (inked | (saturation > ink + FAINTEST))
    return hue, saturation, firmness * np.where(foreign, np.where(through, SEEN_THROUGH, 1), own_color)


def _connected_patches(votes: Floats, depths: Floats, color: str) -> list[ColorPatch]:
    """Fringes along printed edges are shaved off, and the gaps that print and markings leave in a pawn are closed."""
    mask = cv2.morphologyEx((votes > 0.1).astype(np.uint8), cv2.MORPH_OPEN, _NEAR)
    solid = cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _ROUND), cv2.MORPH_OPEN, _ROUND)
    # The parts of one pawn on either side of a printed shape of its own color belong together.
    outlines, _ = cv2.findContours(cv2.dilate(solid, _ROUND, iterations=2), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    found = []
    for outline in outlines:
        left, top, width, height = cv2.boundingRect(outline)
        box, inside = np.s_[top : top + height, left : left + width], np.zeros((height, width), np.uint8)
        cv2.drawContours(inside, [outline], 0, (1,), cv2.FILLED, offset=(-left, -top))
        down, across = np.nonzero(solid[box] * inside)
        if len(down) >= SMALLEST_MM2:
            weights, depth = votes[box][down, across], depths[box][down, across]
            points = np.column_stack([across + left + 0.5, down + top + 0.5]).astype(np.float32)
            found.append(
                ColorPatch(color, float(weights.sum()), points, points[depth >= 0.75 * np.quantile(depth, 0.8)])
            )
    return found


def foot(patch: ColorPatch, others: Iterable[ColorPatch], below_camera: NDArray[np.float64]) -> NDArray[np.float64]:
    """Where a pawn stands. It seems to lean away from the camera, so its base is the end that is nearest to that."""
    middle = patch.core.mean(axis=0)
    away = (middle - below_camera) / max(float(np.linalg.norm(middle - below_camera)), 1e-6)
    aside = np.array([-away[1], away[0]])
    along, across = (patch.core - middle) @ away, (patch.core - middle) @ aside
    near, width = np.quantile(along, 0.03), np.ptp(np.quantile(across, (0.03, 0.97)))
    if any(np.linalg.norm(other.core - (middle + away * (near - 3)), axis=1).min() < 2 for other in others):
        near -= HIDDEN_FOOT_MM * min(float(np.linalg.norm(middle - below_camera)) / SLANT_MM, 1)
    return np.asarray(middle + away * min(near + width / 2, 0.0))
