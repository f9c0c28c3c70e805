"""How two small pictures of one place differ: not at all, by light alone, by a move, or by an arm.

Light multiplies what the camera sees, so on a logarithmic scale it adds a field that is smooth but for the edges of
shadows. A median follows such a field, edges included, and leaves anything as small as a piece standing out.
"""

from typing import TypeAlias

import cv2
import numpy as np

from vision.frames import Picture, strongest

Mask: TypeAlias = cv2.typing.MatLike
"""One channel: 255 where something holds, 0 elsewhere."""

STEPS_PER_LOG = 80
"""The logarithmic scale: a step is 1.25 % of brightness, and the whole range fits a byte."""
BLACK_LEVELS = 12
"""Added before the logarithm, or the noise of dark pixels would pass for large changes."""
LIGHT_WINDOW_PX = 33
"""Twice the length of a lying pyramid, so that no piece can be the median of its surroundings."""
MOVED_STEPS = 5
"""In steady light. The faint facets of a clear pyramid on paper differ by about twice this."""
EDGE_SHARE = 0.35
"""Of an old edge's contrast: what a camera trembling by half a pixel changes."""
RELIT_SHARE = 0.5
"""Of a change of light: how far shadows and highlights of things that stayed may shift with it."""
UNREST_FACTOR = 8.0
"""Times what is left over in a quarter of the pixels. Another lamp shifts every color a little, a move a few a lot."""
ROUNDING_STEPS = 1
ARM_TINT_STEPS = 20
"""Skin and cloth shift the balance of red, green and blue by more. So do some shadows, which only costs a wait."""
ARM_DARK_STEPS = 110
"""A quarter of the brightness: darker than shadows in a room with walls."""
ARM_WIDTH_PX = 7
"""About a child's finger. Anything thinner that crosses a border is an edge that shifted."""
HAND_PX = 500
"""The area of a child's fist, and of four large pyramids."""
ARM_REACH_PX = 40
"""The area that an arm must cover inside a place: a fingertip."""

_LOGARITHM = np.round(STEPS_PER_LOG * np.log1p(np.arange(256) / BLACK_LEVELS)).astype(np.uint8)
_FINGER = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (ARM_WIDTH_PX, ARM_WIDTH_PX))
_LIGHT_SHRINK = 3
_NO_CHANGE = 128


def logarithm(picture: Picture) -> Picture:
    return cv2.LUT(picture, _LOGARITHM)


def above(levels: Picture, limit: float) -> Mask:
    return cv2.threshold(levels, limit, 255, cv2.THRESH_BINARY)[1]


def exposed_like(picture: Picture, model: Picture) -> Picture:
    """The picture with the model's exposure and white balance, judged by most of their pixels."""
    step = max(1, min(picture.shape[:2]) // 12)
    ratios = (model[::step, ::step] + np.float32(1)) / (picture[::step, ::step] + np.float32(1))
    ordered = np.sort(ratios.reshape(-1, 3), axis=0)
    gains = ordered[len(ordered) // 2]
    return picture if np.all(gains == 1) else cv2.transform(picture, np.diag(gains))


def moved(before: Picture, after: Picture) -> Mask:
    """Where something came, went or shifted, whatever the light did meanwhile."""
    old, new = logarithm(before), logarithm(after)
    change = cv2.addWeighted(new, 1, old, -1, _NO_CHANGE)
    light = _light_in(change)
    leftover = strongest(cv2.absdiff(change, light))

    sample = light[::4, ::4].reshape(-1, 3)
    overall = np.median(sample, axis=0)
    relit = RELIT_SHARE * np.abs(overall - _NO_CHANGE).max() + _upper_quartile(np.abs(sample - overall).max(axis=1))
    unrest = UNREST_FACTOR * max(0, _upper_quartile(leftover[::4, ::4]) - ROUNDING_STEPS)
    shadow_edges = _contrast(light, 7)
    old_edges = cv2.min(_contrast(old, 5), _contrast(new, 5))
    allowed = cv2.addWeighted(old_edges, EDGE_SHARE, shadow_edges, 1, MOVED_STEPS + relit + unrest)
    found = cv2.compare(leftover, allowed, cv2.CMP_GT)
    return cv2.morphologyEx(found, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))


def arm_reaches(before: Picture, after: Picture, inside: Mask) -> bool:
    """Whether something new and solid comes from the picture's border into the place, as no piece or shadow does."""
    change = cv2.addWeighted(logarithm(exposed_like(after, before)), 1, logarithm(before), -1, _NO_CHANGE)
    blue, green, red = cv2.split(change)
    high, low = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    tinted = above(cv2.subtract(high, low), ARM_TINT_STEPS)
    dark = cv2.bitwise_not(above(high, _NO_CHANGE - ARM_DARK_STEPS))
    solid = cv2.morphologyEx(cv2.max(cv2.max(tinted, dark), moved(before, after)), cv2.MORPH_CLOSE, _FINGER)
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, _FINGER)
    count, parts = cv2.connectedComponents(solid)
    within = np.bincount(parts[inside > 0], minlength=count)
    beyond = np.bincount(parts[inside == 0], minlength=count)
    at_border = np.bincount(np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]]), minlength=count)
    # Skin on wood hardly shows, so something as large as a hand need only reach the place's outline.
    from_outside = (at_border > 0) | ((beyond > 0) & (within + beyond >= HAND_PX))
    return bool((from_outside & (within >= ARM_REACH_PX))[1:].any())


def _light_in(change: Picture) -> Picture:
    height, width = change.shape[:2]
    coarse = cv2.resize(change, (max(1, width // _LIGHT_SHRINK), max(1, height // _LIGHT_SHRINK)))
    return cv2.resize(cv2.medianBlur(coarse, LIGHT_WINDOW_PX // _LIGHT_SHRINK), (width, height))


def _contrast(picture: Picture, window_px: int) -> Picture:
    return strongest(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((window_px, window_px), np.uint8)))


def _upper_quartile(values: Picture) -> float:
    return float(np.sort(values, axis=None)[values.size * 3 // 4])
