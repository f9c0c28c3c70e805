"""Rounded things, shaded from a height map: ZOOB pieces, candy and hands."""

import math
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from assistant.simulator.drawing.solids import OPAQUE
from assistant.simulator.drawing.stamps import Decal, Lamp, Layer, Stamp, cast, placed
from assistant.simulator.optics import Floats, Lens
from assistant.simulator.things import Candy, Hand, Point, Rgb, Thing, ZoobPiece

ZOOB_SHAPES = {
    "red": ("ball", "socket", False),
    "silver": ("ball", "socket", True),
    "green": ("socket", "socket", False),
    "blue": ("socket", "socket", True),
    "yellow": ("ball", "ball", True),
}
"""Both ends, and whether the shaft has a notch."""
ZOOB_EXTENT = (-33.0, -10.0, 33.0, 10.0)
CANDY_EXTENT = (-8.0, -8.0, 8.0, 8.0)
HAND_EXTENT = (-70.0, -12.0, 70.0, 756.0)
HAND_HEIGHT_MM = 55.0
FINGERS = (
    ((-14, 4), (-20, 42), (-22, 84)),
    ((6, 2), (2, 40), (-2, 82)),
    ((23, 16), (22, 48), (16, 86)),
    ((41, 42), (39, 66), (32, 96)),
    ((-38, 44), (-50, 84), (-28, 140)),
)
"""Tip, joint and root, from the forefinger to the little finger, and then the thumb."""
LAMP_STEP = 45
"""Degrees. Shading is kept for this many directions of the lamp, so that turning a thing seldom costs a new one."""


class Relief:
    """A height map over a rectangle given as left, top, right and bottom in millimeters."""

    def __init__(self, extent: tuple[float, float, float, float], px_per_mm: float) -> None:
        left, top, right, bottom = extent
        self._step = step = 1 / px_per_mm
        self.x = np.arange(left + step / 2, right, step, dtype=np.float32)[None, :]
        self.y = np.arange(top + step / 2, bottom, step, dtype=np.float32)[:, None]
        self.height = np.zeros((self.y.size, self.x.size), np.float32)

    def limb(self, start: Point, end: Point, start_radius: float, end_radius: float, flat: float = 1.0) -> None:
        """Add a rod with round ends. From a point to itself, that is a ball."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        x, y = self.x - start[0], self.y - start[1]
        along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0, 1)
        radius = start_radius + along * (end_radius - start_radius)
        self.raise_to(flat * np.sqrt(np.maximum(radius**2 - (x - along * dx) ** 2 - (y - along * dy) ** 2, 0)))

    def raise_to(self, height: ArrayLike) -> None:
        np.maximum(self.height, height, out=self.height)

    def decal(self, color: ArrayLike, lamp_angle: float, gloss: float) -> Decal:
        down, across = np.gradient(cv2.GaussianBlur(self.height, (0, 0), 1.0), self._step)
        length = np.sqrt(1 + across**2 + down**2)
        toward = -(across * math.cos(math.radians(lamp_angle)) + down * math.sin(math.radians(lamp_angle)))
        lit = np.maximum((0.45 * toward + 0.89) / length, 0)
        shine = np.maximum((0.23 * toward + 0.97) / length, 0) ** 60
        rgb = np.asarray(color, np.float32) * (0.55 + 0.5 * lit[..., None]) + gloss * shine[..., None]
        return Decal(np.clip(rgb[..., ::-1], 0, 255).astype(np.uint8), (self.height > 0).astype(np.uint8) * 255)


def zoob(thing: ZoobPiece, lens: Lens, lamp: Lamp) -> list[Stamp]:
    left, top, right, bottom = ZOOB_EXTENT
    extent = (left * thing.shortening, top, right * thing.shortening, bottom)
    return _lying(thing, _zoob_decal(thing.color, _lamp_angle(thing, lamp)), extent, lens, lamp)


def candy(thing: Candy, lens: Lens, lamp: Lamp) -> list[Stamp]:
    return _lying(thing, _candy_decal(thing.rgb, _lamp_angle(thing, lamp)), CANDY_EXTENT, lens, lamp)


def hand(thing: Hand, lens: Lens, lamp: Lamp) -> list[Stamp]:
    decal = _hand_decal(thing.skin, thing.sleeve)
    corners = _corners(thing, HAND_EXTENT, HAND_HEIGHT_MM)
    return [
        decal.shadow(lens, cast(corners, lamp), (Layer.HIGH_SHADOWS, 0), depth=0.25, blur_mm=14),
        decal.stamp(lens, corners, (Layer.HANDS, thing.z)),
    ]


def _lying(thing: Thing, decal: Decal, extent: tuple[float, ...], lens: Lens, lamp: Lamp) -> list[Stamp]:
    corners = _corners(thing, extent, 6.0)
    return [
        decal.shadow(lens, cast(corners, lamp), (Layer.SHADOWS, 0), depth=0.36, blur_mm=3),
        decal.stamp(lens, corners, (Layer.PIECES, -lens.distance_to(thing.x, thing.y, thing.z))),
    ]


def _corners(thing: Thing, extent: tuple[float, ...], z: float) -> Floats:
    left, top, right, bottom = extent
    return placed(thing, [(left, top, z), (right, top, z), (right, bottom, z), (left, bottom, z)])


def _lamp_angle(thing: Thing, lamp: Lamp) -> int:
    angle = math.degrees(math.atan2(lamp[1] - thing.y, lamp[0] - thing.x)) - thing.angle
    return round(angle / LAMP_STEP) * LAMP_STEP % 360


@lru_cache(maxsize=40)
def _zoob_decal(color: str, lamp_angle: int) -> Decal:
    *ends, notched = ZOOB_SHAPES[color]
    relief = Relief(ZOOB_EXTENT, 5)
    x, y = relief.x, relief.y
    for side in (-1, 1):
        relief.limb((0, 0), (side * 16, 0), 4.7, 2.7)
    paint = np.ones_like(relief.height)
    if notched:
        notch = (np.abs(x) < 4) & (y > -1.2)
        relief.height[notch] *= 0.35
        paint[notch] = 0.78
    for side, end in zip((-1, 1), ends, strict=True):
        if end == "ball":
            relief.limb((side * 16, 0), (side * 22, 0), 2.7, 2.7)
            relief.limb((side * 25, 0), (side * 25, 0), 6.4, 6.4)
            studs = 0.22 * np.cos(x * 2.6) * np.cos(y * 2.6)
            relief.height += studs * (np.hypot(x - side * 25, y) < 6)
        else:
            claw = np.sqrt(np.maximum(1.9**2 - (np.hypot(x - side * 24.5, y) - 6.3) ** 2, 0))
            relief.raise_to(1.4 * claw * ((side * x < 25) | (np.abs(y) > 3.9)))
    return relief.decal(paint[..., None] * OPAQUE[color], lamp_angle, gloss=55)


@lru_cache(maxsize=40)
def _candy_decal(color: Rgb, lamp_angle: int) -> Decal:
    relief = Relief(CANDY_EXTENT, 4)
    relief.limb((0, 0), (0, 0), 6.8, 6.8, flat=0.6)
    return relief.decal(color, lamp_angle, gloss=90)


@lru_cache(maxsize=8)
def _hand_decal(skin: Rgb, sleeve: Rgb) -> Decal:
    relief = Relief(HAND_EXTENT, 1.0)
    for tip, joint, root in FINGERS:
        relief.limb(tip, joint, 7.5, 9.3)
        relief.limb(joint, root, 9.3, 11)
        relief.limb(root, (root[0] * 0.35, 165), 11.5, 16, flat=0.85)
    relief.limb((4, 116), (2, 150), 37, 33, flat=0.42)
    relief.limb((2, 165), (0, 300), 27, 35, flat=0.55)
    cuff = 235
    arm = relief.height.copy()
    relief.limb((0, cuff - 20), (0, 700), 39, 52, flat=0.6)
    folds = 1.3 * np.sin(relief.y / 9 + 2 * np.sin(relief.x / 23 + relief.y / 41))
    relief.height = np.where(relief.y < cuff, arm, relief.height + (relief.height > 3) * folds).astype(np.float32)
    paint = np.where((relief.y + 0 * relief.x < cuff)[..., None], skin, sleeve).astype(np.float32)
    for (x, y), *_ in FINGERS:
        paint[np.hypot(relief.x - x, (relief.y - y - 1) * 0.75) < 4.6] = 0.6 * np.array(skin) + (98, 82, 78)
    return relief.decal(paint, lamp_angle=225, gloss=8)
