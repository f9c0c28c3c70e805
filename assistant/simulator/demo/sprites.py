"""Each thing as a picture of its own, so that a browser can lay the table out and move things smoothly."""

import hashlib
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistant.simulator.drawing.canvas import stamps_of
from assistant.simulator.optics import CameraPose, Lens
from assistant.simulator.things import Hand, Mat, Sheet, Thing

LAMP = (-900.0, -1100.0, 3500.0)
DISTANCE_MM = 20_000.0
"""So far away that a sprite looks the same wherever it lies."""
FIELD_MM = 1600
PIECE_PX_PER_MM, SHEET_PX_PER_MM, HAND_PX_PER_MM = 5.0, 2.0, 1.0
PIECE_TILT = 32.0
"""Pieces are pictured from the visitor's side, since from above a pyramid is a mere square."""
ANGLE_STEP = 20
EXPOSURE = 1.06
"""Makes paper nearly white, as eyes see it."""


@dataclass(frozen=True)
class Sprite:
    """The picture of one thing, on a clear background."""

    name: str
    png: bytes
    box: tuple[float, float, float, float]
    """Left, top, width and height, in millimeters from the thing's own position."""


class Sprites:
    """A cache of sprites, one for each look that a thing has had."""

    def __init__(self) -> None:
        self._by_look: dict[Thing, Sprite] = {}
        self.by_name: dict[str, Sprite] = {}

    def of(self, thing: Thing) -> tuple[Sprite, float]:
        """A thing's sprite, and the angle by which to turn it."""
        flat = isinstance(thing, Sheet | Hand)
        look = replace(thing, x=0, y=0, z=0, angle=0 if flat else round(thing.angle / ANGLE_STEP) * ANGLE_STEP % 360)
        if look not in self._by_look:
            sprite = self._by_look[look] = _draw(replace(look, has_words=False) if isinstance(look, Mat) else look)
            self.by_name[sprite.name] = sprite
        return self._by_look[look], thing.angle if flat else 0.0


def _draw(thing: Thing) -> Sprite:
    scale, tilt = (PIECE_PX_PER_MM, PIECE_TILT) if thing.footprint else (SHEET_PX_PER_MM, 0.0)
    if isinstance(thing, Hand):
        scale = HAND_PX_PER_MM
    side = round(FIELD_MM * scale)
    field_of_view = math.degrees(2 * math.atan(FIELD_MM / 2 / DISTANCE_MM))
    lens = Lens(CameraPose(DISTANCE_MM, tilt, heading=90), (side, side), field_of_view)
    stamps = sorted(stamps_of(thing, lens, LAMP), key=lambda stamp: stamp.order)
    boxes = np.array([stamp.box for stamp in stamps])
    (left, top), (right, bottom) = boxes[:, :2].min(axis=0).tolist(), boxes[:, 2:].max(axis=0).tolist()
    on_black, on_white = (np.full((bottom - top, right - left, 3), level, np.uint8) for level in (0, 255))
    for stamp in stamps:
        stamp.press(on_black, (left, top, right, bottom))
        stamp.press(on_white, (left, top, right, bottom))
    # A browser cannot tint what lies under a picture. This is the one with opacity that looks the same on white.
    clear = cv2.subtract(on_white, on_black).min(axis=2)
    opacity = cv2.bitwise_not(clear)
    color = cv2.divide(cv2.subtract(on_white, cv2.merge([clear] * 3)), cv2.merge([opacity] * 3), scale=255 * EXPOSURE)
    png = cv2.imencode(".png", np.dstack([color, opacity]))[1].tobytes()
    box = (left - side / 2) / scale, (top - side / 2) / scale, (right - left) / scale, (bottom - top) / scale
    return Sprite(hashlib.sha256(png).hexdigest()[:16], png, box)
