"""Flat things: the table's top, mats, and other printed sheets."""

from functools import lru_cache

import cv2
import numpy as np

from assistant.simulator.drawing.stamps import Decal, Lamp, Layer, PixelRect, Stamp, cast
from assistant.simulator.optics import Lens
from assistant.simulator.things import MAT_MM, Mat, Print, Sheet
from vision.frames import Picture
from vision.mats.geometry import DICTIONARY, MARKER_MM, MARKER_ORIGINS, marker_ids
from vision.sightings import CENTER, MATS

TOPS = ("oak", "walnut", "felt", "gingham", "laminate")
TOP_MM = (1800, 1200)
PAPER_MM = (297, 210)
PAPER, INK = 238, 34
MAT_PX_PER_MM = 2
PRINT_PX_PER_MM = 2.5
"""A little finer than the camera sees; more would only cost memory."""


class TableTop:
    """The table's surface, drawn anew for each patch, since a copy in the picture's size would cost a Pi 9 MB."""

    def __init__(self, top: str, lens: Lens) -> None:
        self._texture = top_texture(top)
        height, width = self._texture.shape[:2]
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
        corners = lens.project(np.column_stack([(square - 0.5) * TOP_MM, np.zeros(4)]))
        self._matrix = cv2.getPerspectiveTransform(
            square * np.array([width, height], np.float32), corners.astype(np.float32)
        )

    def paint(self, patch: Picture, box: PixelRect) -> None:
        matrix = np.array([[1, 0, -box[0]], [0, 1, -box[1]], [0, 0, 1]]) @ self._matrix
        cv2.warpPerspective(self._texture, matrix, patch.shape[1::-1], patch, borderMode=cv2.BORDER_REFLECT)


@lru_cache(maxsize=1)
def top_texture(top: str) -> Picture:
    """The whole top, at two millimeters a pixel."""
    size = width, height = TOP_MM[0] // 2, TOP_MM[1] // 2
    rng = np.random.default_rng(TOPS.index(top))

    def mottle(across: int, down: int) -> Picture:
        return cv2.resize(rng.standard_normal((down, across), np.float32), size, interpolation=cv2.INTER_CUBIC)

    if top == "gingham":
        mix = (np.arange(width) // 11 % 2 + np.arange(height)[:, None] // 11 % 2) / 2 + 0.03 * mottle(*size)
        ends = (232, 228, 220), (186, 48, 50)
    elif top in ("oak", "walnut"):
        mix = 0.5 + 0.09 * mottle(5, 40) + 0.08 * mottle(14, 300) + 0.05 * mottle(90, height)
        mix[::75] += 0.3
        ends = ((214, 172, 118), (150, 104, 60)) if top == "oak" else ((122, 82, 54), (58, 36, 26))
    else:
        mix = 0.5 + 0.1 * mottle(*size) + 0.06 * mottle(12, 8)
        ends = ((50, 118, 84), (26, 80, 58)) if top == "felt" else ((226, 224, 218), (208, 206, 200))
    ramp = np.linspace(ends[0][::-1], ends[1][::-1], 256).astype(np.uint8)
    return np.asarray(ramp[np.clip(mix * 255, 0, 255).astype(np.uint8)])


def mat(thing: Mat, lens: Lens, lamp: Lamp) -> list[Stamp]:
    margins = (PAPER_MM[0] - MAT_MM[0]) / 2, (PAPER_MM[1] - MAT_MM[1]) / 2
    return _sheet(thing, _mat_decal(thing.name, thing.has_words), margins, 0.1, lens, lamp)


def printed(thing: Print, lens: Lens, lamp: Lamp) -> list[Stamp]:
    decal = _print_decal(thing.picture, thing.width_mm, thing.printer)
    return _sheet(thing, decal, (0, 0), thing.thickness_mm, lens, lamp)


def _sheet(
    thing: Sheet, decal: Decal, margins: tuple[float, float], thickness: float, lens: Lens, lamp: Lamp
) -> list[Stamp]:
    left, top, right, bottom = -margins[0], -margins[1], thing.size[0] + margins[0], thing.size[1] + margins[1]
    z = thing.z + thickness
    corners = np.array(
        [(*thing.point(u, v), z) for u, v in ((left, top), (right, top), (right, bottom), (left, bottom))]
    )
    layer = Layer.HIGH_SHADOWS if thing.z else Layer.SHEETS
    face = decal.stamp(lens, corners, (layer, z))
    if z < 1:
        return [face]
    return [decal.shadow(lens, cast(corners, lamp), (layer, z - 0.05), depth=0.35, blur_mm=1.5 + z / 8), face]


@lru_cache(maxsize=2 * len(MATS))
def _mat_decal(name: str, has_words: bool) -> Decal:
    scale = MAT_PX_PER_MM
    page = np.full((PAPER_MM[1] * scale, PAPER_MM[0] * scale), PAPER, np.uint8)
    left, top = (round((paper - outline) / 2 * scale) for paper, outline in zip(PAPER_MM, MAT_MM, strict=True))
    right, bottom = left + round(MAT_MM[0] * scale), top + round(MAT_MM[1] * scale)
    cv2.rectangle(page, (left, top), (right, bottom), (165,))
    side = round(MARKER_MM * scale)
    for marker_id, (u, v) in zip(marker_ids(name), MARKER_ORIGINS, strict=True):
        marker = DICTIONARY.generateImageMarker(marker_id, side)
        x, y = left + round(u * scale), top + round(v * scale)
        page[y : y + side, x : x + side] = np.where(marker, PAPER, INK)
    words, number = ("Center", "") if name == CENTER else (f"Seat {name}", name)
    label = words if has_words else number
    (width, _), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_DUPLEX, 0.6, 1)
    origin = (left + right - width) // 2, bottom + 10 * scale
    cv2.putText(page, label, origin, cv2.FONT_HERSHEY_DUPLEX, 0.6, (130,), 1, cv2.LINE_AA)
    return Decal(cv2.cvtColor(page, cv2.COLOR_GRAY2BGR), np.full_like(page, 255))


@lru_cache(maxsize=40)
def _print_decal(encoded: bytes, width_mm: float, printer: int) -> Decal:
    picture = cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR)
    shrink = min(1.0, PRINT_PX_PER_MM * width_mm / picture.shape[1])
    picture = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    inks = np.eye(3)
    if printer:
        rng = np.random.default_rng(printer)
        inks = np.diag(rng.uniform(0.78, 0.98, 3)) + rng.uniform(0, 0.07, (3, 3))
    inks *= (PAPER - INK) / 255
    on_paper = cv2.transform(picture, np.column_stack([inks, PAPER - 255 * inks.sum(axis=1)]))
    return Decal(on_paper, np.full(picture.shape[:2], 255, np.uint8))
