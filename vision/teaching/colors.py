"""Everyday names for printed colors, and the color of a pawn."""

import colorsys
from collections.abc import Sequence

import cv2
import numpy as np

from vision.frames import Picture
from vision.mats import MatPose
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.teaching.outlines import flattened
from vision.tiles.appearance import Matrix

HUES = {"red": 357, "orange": 28, "yellow": 52, "green": 120, "blue": 212, "purple": 280}
"""In degrees."""
PALEST = 0.27
"""The saturation below which a print is gray, even under a warm lamp."""


def nearest_color(bgr: Matrix, names: Sequence[str]) -> str:
    """Of "gray" and the names in HUES."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*(float(value) / 255 for value in bgr[::-1]))
    if saturation < PALEST and "gray" in names:
        return "gray"
    if not HUES.keys() & names:
        return names[0]
    return min(
        (name for name in names if name in HUES), key=lambda name: abs((HUES[name] - 360 * hue + 180) % 360 - 180)
    )


def pawn_tint(picture: Picture, pose: MatPose) -> tuple[float, float, float] | None:
    """The blue, green and red of the one colored thing on a mat, over the paper's. None if there is none."""
    field = flattened(picture, pose.outline(-3), (round(WIDTH_MM), round(HEIGHT_MM))).astype(np.float32)
    tints = field / np.maximum(np.median(field, axis=(0, 1)), 1)
    saturation = (np.ptp(tints, axis=2) / (tints.max(axis=2) + 0.1)).astype(np.float32)
    solid = cv2.erode(saturation, np.ones((5, 5), np.uint8))
    if solid.max() < PALEST:
        return None
    _, things = cv2.connectedComponents((solid > 0.7 * solid.max()).astype(np.uint8))
    blue, green, red = np.median(tints[things == things.flat[solid.argmax()]], axis=0).astype(float).round(3).tolist()
    return blue, green, red
