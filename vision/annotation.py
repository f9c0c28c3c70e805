"""Draws on a picture what was seen in it, in the reader's language."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from importlib.resources import files

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from i18n import tr
from i18n.catalogs import translated
from vision.color_names import color_name
from vision.frames import Picture
from vision.mats import MatPose
from vision.sightings import CENTER, MatSighting, Region, Sighting
from vision.tracking.tracker import Label

SURE, UNSURE, DARK, LIGHT = (80, 190, 40), (0, 170, 255), (30, 30, 30), (255, 255, 255)
INKS = {
    "red": (40, 40, 230),
    "orange": (0, 140, 255),
    "yellow": (0, 225, 255),
    "green": (60, 180, 30),
    "cyan": (235, 215, 40),
    "blue": (235, 90, 30),
    "purple": (200, 50, 150),
    "black": DARK,
    "white": LIGHT,
    "clear": (235, 220, 205),
    "silver": (170, 165, 160),
}
RING_MM = 7.0


def _unit(canvas: Picture) -> float:
    """Lines and letters keep their share of the picture, whatever its size."""
    return max(max(canvas.shape[:2]) / 2300, 0.55)


def write(canvas: Picture, words: str, at: ArrayLike, ink: tuple[int, int, int] = LIGHT, size: float = 1.0) -> None:
    """Words on a dark plate, centered on a point and kept inside the picture."""
    words, font = translated(words), _font(round(23 * size * _unit(canvas)))
    ascent, descent = font.getmetrics()
    width, height = min(round(font.getlength(words)) + 4, canvas.shape[1]), min(ascent + descent, canvas.shape[0])
    plate = Image.new("RGB", (width, height), DARK)
    ImageDraw.Draw(plate).text((2, 0), words, ink, font)
    x, y = np.asarray(at, np.float64).tolist()
    left = max(min(round(x - width / 2), canvas.shape[1] - width), 0)
    top = max(min(round(y - height / 2), canvas.shape[0] - height), 0)
    canvas[top : top + height, left : left + width] = np.asarray(plate)


@lru_cache(8)
def _font(size_px: int) -> ImageFont.FreeTypeFont:
    """OpenCV's own has no accents. ReportLab brings one that serves where the system has none with more letters."""
    try:
        return ImageFont.truetype("DejaVuSans-Bold.ttf", size_px)
    except OSError:
        return ImageFont.truetype(str(files("reportlab") / "fonts/VeraBd.ttf"), size_px)


def outline(canvas: Picture, corners: ArrayLike, name: str, region: Region) -> None:
    """A region's border, green when sure and amber when not, with its name and its trouble above."""
    points, ink = np.rint(np.asarray(corners, np.float64)).astype(np.int32), SURE if region.sure else UNSURE
    unit = _unit(canvas)
    cv2.polylines(canvas, [points], True, ink, round(3 * unit), cv2.LINE_AA)
    lines = [name, *filter(None, translated(region.why).split("; "))]
    top = max(points[:, 1].min() - 30 * unit * (len(lines) - 0.4), 15 * unit)
    for number, line in enumerate(lines):
        write(canvas, line, (points[:, 0].mean(), top + 30 * unit * number), ink, 0.8 if number else 1.0)


def ring(canvas: Picture, at: ArrayLike, radius_px: float, color: str, words: str) -> None:
    """Marks one piece or pawn."""
    x, y = np.rint(np.asarray(at, np.float64)).astype(int).tolist()
    for ink, width in ((LIGHT if color == "black" else DARK, 4), (INKS.get(color, LIGHT), 2)):
        cv2.circle(canvas, (x, y), round(radius_px), ink, round(width * _unit(canvas)), cv2.LINE_AA)
    write(canvas, words, (x, y + radius_px + 9 * _unit(canvas)), size=0.5)


def draw_labels(canvas: Picture, labels: Iterable[Label]) -> None:
    for label in labels:
        if len(label.points) == 1:
            ring(canvas, label.points[0], max(canvas.shape) / 100, label.color or "", label.text)
        else:
            outline(canvas, label.points, label.text, Region(sure=label.sure))


def mat_title(name: str) -> str:
    return tr("Center") if name == CENTER else tr("Seat {number}", number=name)


def annotate(picture: Picture, sighting: Sighting, poses: Mapping[str, MatPose]) -> Picture:
    """A copy of the picture with mats and pieces outlined and named."""
    canvas = picture.copy()
    for name, pose in poses.items():
        if (mat := sighting.of(MatSighting).get(name)) is None:
            continue
        stacks: dict[tuple[float, float], list[str]] = {}
        for piece in mat.pieces:
            stacks.setdefault((piece.x, piece.y), []).append(piece.color)
        for place, colors in stacks.items():
            words = "+".join(translated(color_name(color)) for color in colors)
            ring(canvas, pose.to_pixels(place)[0], RING_MM * pose.px_per_mm, colors[-1], words)
        count = str(len(mat.pieces)) if mat.sure else translated(tr("not sure"))
        outline(canvas, pose.corners, f"{translated(mat_title(name))}: {count}", mat)
    return canvas
