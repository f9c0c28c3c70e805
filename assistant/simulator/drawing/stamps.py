"""A stamp is a patch of a picture that dims what lies under it and adds light of its own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike

from assistant.simulator.optics import Floats, Lens
from assistant.simulator.things import Thing
from vision.frames import Picture

PixelRect: TypeAlias = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""
Color: TypeAlias = Sequence[float] | Floats
"""Red, green and blue from 0 to 255."""
Lamp: TypeAlias = tuple[float, float, float]

BLACK = (0.0, 0.0, 0.0)
LENS_BLUR_PX = 0.7
FINE = 2
"""A brush paints this many times finer than the picture, which smooths its edges."""
FRACTION_BITS = 4


class Layer(IntEnum):
    """The order in which stamps are drawn, from the bottom up."""

    SHEETS = 0
    SHADOWS = 1
    PIECES = 2
    HIGH_SHADOWS = 3
    HANDS = 4


Order: TypeAlias = tuple[Layer, float]


@dataclass(frozen=True, slots=True, eq=False)
class Stamp:
    """One rendered patch of a thing or its shadow, ready to be composited."""

    order: Order
    box: PixelRect
    through: Picture
    """How much of what lies under it still shows, from 0 to 255: of each color, or in one channel of all."""
    own: Picture | None = None

    def press(self, patch: Picture, box: PixelRect) -> None:
        """Apply it to `patch`, which is the part `box` of a picture."""
        left, top = max(box[0], self.box[0]), max(box[1], self.box[1])
        right, bottom = min(box[2], self.box[2]), min(box[3], self.box[3])
        if left >= right or top >= bottom:
            return
        target = patch[top - box[1] : bottom - box[1], left - box[0] : right - box[0]]
        part = slice(top - self.box[1], bottom - self.box[1]), slice(left - self.box[0], right - self.box[0])
        through = self.through[part] if self.through.ndim == 3 else cv2.cvtColor(self.through[part], cv2.COLOR_GRAY2BGR)
        cv2.multiply(target, through, dst=target, scale=1 / 255)
        if self.own is not None:
            cv2.add(target, self.own[part], dst=target)


def box_around(pixels: Floats, margin: float, lens: Lens) -> PixelRect:
    """The part of the picture that holds these pixels; never empty."""
    (left, top), (right, bottom) = pixels.min(axis=0) - margin, pixels.max(axis=0) + margin
    width, height = lens.size
    left, top = min(max(int(left), 0), width - 1), min(max(int(top), 0), height - 1)
    return left, top, max(min(int(right) + 2, width), left + 1), max(min(int(bottom) + 2, height), top + 1)


def placed(thing: Thing, points: ArrayLike) -> Floats:
    """Points in a thing's own frame, on the table."""
    cos, sin = math.cos(math.radians(thing.angle)), math.sin(math.radians(thing.angle))
    turn = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    return np.asarray(np.asarray(points) @ turn + (thing.x, thing.y, thing.z))


def cast(points: Floats, lamp: Lamp) -> Floats:
    """Where the lamp throws the shadows of points."""
    rays = points - np.array(lamp)
    ground: Floats = points - rays * (points[:, 2:] / rays[:, 2:])
    return ground


def softened(picture: Picture, radius_px: float) -> Picture:
    side = 2 * round(radius_px / 2) + 1
    return cv2.blur(cv2.blur(picture, (side, side)), (side, side))


class Brush:
    """Paints one stamp, in table millimeters."""

    def __init__(self, lens: Lens, extent: Floats, margin_mm: float = 1.0) -> None:
        self._lens = lens
        self._box = left, top, right, bottom = box_around(lens.project(extent), margin_mm * lens.px_per_mm + 2, lens)
        shape = (bottom - top) * FINE, (right - left) * FINE, 3
        self._through = np.full(shape, 255, np.uint8)
        self._own = np.zeros(shape, np.uint8)

    def fill(self, points: ArrayLike, color: Color, through: Color = BLACK) -> None:
        """Fill the convex hull of the points."""
        hull = cv2.convexHull(self._fixed(points))
        cv2.fillConvexPoly(self._own, hull, _bgr(color), shift=FRACTION_BITS)
        cv2.fillConvexPoly(self._through, hull, _bgr(through), shift=FRACTION_BITS)

    def line(self, points: ArrayLike, width_mm: float, color: Color, through: Color = BLACK) -> None:
        width = round(width_mm * self._lens.px_per_mm * FINE)
        if width:
            path = [self._fixed(points)]
            cv2.polylines(self._own, path, False, _bgr(color), width, cv2.LINE_AA, FRACTION_BITS)
            cv2.polylines(self._through, path, False, _bgr(through), width, cv2.LINE_AA, FRACTION_BITS)

    def stamp(self, order: Order, blur_mm: float = 0.0) -> Stamp:
        left, top, right, bottom = self._box

        def finish(layer: Picture) -> Picture:
            layer = cv2.resize(layer, (right - left, bottom - top), interpolation=cv2.INTER_AREA)
            if blur_mm:
                return softened(layer, blur_mm * self._lens.px_per_mm)
            return cv2.GaussianBlur(layer, (3, 3), LENS_BLUR_PX * min(1.0, self._lens.px_per_mm))

        return Stamp(order, self._box, finish(self._through), finish(self._own) if self._own.any() else None)

    def _fixed(self, points: ArrayLike) -> Picture:
        fine = (self._lens.project(points) - self._box[:2] + 0.5) * FINE - 0.5
        return np.asarray(fine * 2**FRACTION_BITS, np.int32)


def _bgr(color: Color) -> tuple[float, float, float]:
    return float(color[2]), float(color[1]), float(color[0])


class Decal:
    """A flat picture with an outline, which can be laid anywhere in space."""

    def __init__(self, picture: Picture, cover: Picture) -> None:
        own = cv2.multiply(picture, cv2.merge([cover] * 3), scale=1 / 255)
        self._levels = [cv2.merge([*cv2.split(own), cover])]

    def stamp(self, lens: Lens, corners: Floats, order: Order) -> Stamp:
        """`corners` run clockwise from the picture's top left."""
        box, warped = self._warp(lens, corners, 2)
        if lens.px_per_mm > 1:
            cv2.GaussianBlur(warped, (3, 3), LENS_BLUR_PX * 0.8, dst=warped)
        through = cv2.bitwise_not(cv2.extractChannel(warped, 3))
        return Stamp(order, box, through, cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR))

    def shadow(self, lens: Lens, corners: Floats, order: Order, depth: float, blur_mm: float) -> Stamp:
        blur = blur_mm * lens.px_per_mm
        box, warped = self._warp(lens, corners, blur + 2)
        dimmed = cv2.convertScaleAbs(softened(cv2.extractChannel(warped, 3), blur), alpha=-depth, beta=255)
        return Stamp(order, box, dimmed)

    def _warp(self, lens: Lens, corners: Floats, margin_px: float) -> tuple[PixelRect, Picture]:
        pixels = lens.project(corners)
        box = box_around(pixels, margin_px, lens)
        level = self._level(math.dist(pixels[0], pixels[1]))
        height, width = level.shape[:2]
        source = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - np.float32(0.5)
        matrix = cv2.getPerspectiveTransform(source, (pixels - box[:2]).astype(np.float32))
        return box, cv2.warpPerspective(level, matrix, (box[2] - box[0], box[3] - box[1]))

    def _level(self, width_px: float) -> Picture:
        """The picture at a size from which warping skips no pixels."""
        steps = max(0, math.ceil(math.log2(self._levels[0].shape[1] / max(width_px, 8) / 1.6)))
        while len(self._levels) <= steps:
            self._levels.append(cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[steps]
