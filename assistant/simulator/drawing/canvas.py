"""One picture of a scene, redrawn only where something changed."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import cv2
import numpy as np

from assistant.simulator import things
from assistant.simulator.drawing import flats, reliefs, solids
from assistant.simulator.drawing.stamps import Lamp, PixelRect, Stamp
from assistant.simulator.optics import CameraPose, Lens, Light
from assistant.simulator.things import Thing
from vision.frames import Picture

PAINTERS: Mapping[type[Thing], Callable[[Any, Lens, Lamp], list[Stamp]]] = {
    things.Mat: flats.mat,
    things.Print: flats.printed,
    things.Pyramid: solids.pyramid,
    things.Pawn: solids.pawn,
    things.Block: solids.block,
    things.Mug: solids.mug,
    things.LedDie: solids.led_die,
    things.ZoobPiece: reliefs.zoob,
    things.Candy: reliefs.candy,
    things.Hand: reliefs.hand,
}
LIGHT_GRID = (48, 27)
FULL_LIGHT = 200
"""The value in the light map that leaves a color as it is. What is above lets a picture be overexposed."""
VIGNETTE = 0.05
BAND_PX = 162
"""Large areas are drawn in bands of this height, which keeps the scratch memory small."""


def stamps_of(thing: Thing, lens: Lens, lamp: Lamp) -> list[Stamp]:
    return PAINTERS[type(thing)](thing, lens, lamp)


class Canvas:
    """A picture that keeps each thing's stamps, and redraws only the areas that changed."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._picture = np.zeros((size[1], size[0], 3), np.uint8)
        self._setting: tuple[CameraPose, str] | None = None
        self._light: Light | None = None
        self._drawn: dict[int, tuple[Thing, list[Stamp]]] = {}

    def draw(self, shown: Mapping[int, Thing], view: CameraPose, light: Light, top: str) -> Picture:
        """The lit picture without noise. It is the same array every time."""
        whole = False
        if (view, top) != self._setting:
            self._setting, self._lens, whole = (view, top), Lens(view, self._size), True
            self._top = flats.TableTop(top, self._lens)
            self._drawn.clear()
        if light != self._light:
            if self._light and light.lamp != self._light.lamp:
                self._drawn.clear()
            self._light, self._lighting, whole = light, _lighting(light), True
        changed = self._restamp(shown, light.lamp)
        if whole or changed:
            stamps = sorted((stamp for _, own in self._drawn.values() for stamp in own), key=lambda stamp: stamp.order)
            for left, upper, right, lower in [(0, 0, *self._size)] if whole else _merged(changed):
                for band in range(upper, lower, BAND_PX):
                    self._redraw((left, band, right, min(band + BAND_PX, lower)), stamps)
        return self._picture

    def _restamp(self, shown: Mapping[int, Thing], lamp: Lamp) -> list[PixelRect]:
        changed: list[Stamp] = []
        for key in [key for key, (thing, _) in self._drawn.items() if shown.get(key) is not thing]:
            changed += self._drawn.pop(key)[1]
        for key in sorted(shown.keys() - self._drawn.keys()):
            self._drawn[key] = shown[key], stamps_of(shown[key], self._lens, lamp)
            changed += self._drawn[key][1]
        return [stamp.box for stamp in changed]

    def _redraw(self, box: PixelRect, stamps: Iterable[Stamp]) -> None:
        left, top, right, bottom = box
        patch = self._picture[top:bottom, left:right]
        self._top.paint(patch, box)
        for stamp in stamps:
            if _overlap(box, stamp.box):
                stamp.press(patch, box)
        gain, glare = self._lighting
        cv2.multiply(patch, self._enlarged(gain, box), dst=patch, scale=1 / FULL_LIGHT)
        if glare is not None:
            cv2.add(patch, self._enlarged(glare, box), dst=patch)

    def _enlarged(self, grid: Picture, box: PixelRect) -> Picture:
        """The part `box` of a coarse map, as if all of that had been enlarged to the picture's size."""
        cell = self._size[0] // LIGHT_GRID[0]
        left, top = max(box[0] // cell - 1, 0), max(box[1] // cell - 1, 0)
        part = cv2.resize(grid[top : box[3] // cell + 2, left : box[2] // cell + 2], None, fx=cell, fy=cell)
        return part[box[1] - top * cell : box[3] - top * cell, box[0] - left * cell : box[2] - left * cell]


def _lighting(light: Light) -> tuple[Picture, Picture | None]:
    """Coarse maps of what the light multiplies each color by, and of what glare adds."""
    x, y = np.meshgrid(np.linspace(-1, 1, LIGHT_GRID[0]), np.linspace(-1, 1, LIGHT_GRID[1]))

    def spot(center_x: float, center_y: float, strength: float, radius: float) -> Picture:
        return np.asarray(strength * np.exp(-((x - center_x) ** 2 + (0.56 * (y - center_y)) ** 2) / radius**2))

    glare = spot(*light.glare, radius=0.22)
    gain = light.brightness * (1 + light.slope[0] * x + light.slope[1] * y) * (1 - VIGNETTE * (x * x + y * y))
    gain *= (1 - spot(*light.shade, radius=0.35)) * (1 - glare)
    cast = np.array([1 - 0.16 * light.warmth, 1 - 0.03 * abs(light.warmth), 1 + 0.07 * light.warmth])
    gains = np.clip(FULL_LIGHT * gain[..., None] * cast, 0, 255).astype(np.uint8)
    return gains, np.clip(255 * glare[..., None] * cast, 0, 255).astype(np.uint8) if light.glare[2] else None


def _overlap(one: PixelRect, other: PixelRect) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _merged(boxes: Iterable[PixelRect]) -> list[PixelRect]:
    merged: list[PixelRect] = []
    for box in boxes:
        for other in [other for other in merged if _overlap(box, other)]:
            merged.remove(other)
            box = min(box[0], other[0]), min(box[1], other[1]), max(box[2], other[2]), max(box[3], other[3])
        merged.append(box)
    return merged
