"""Pictures of single regions, for the record of a game. Nothing of the room around them shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.frames import Picture
from vision.mats.geometry import OUTLINE
from vision.sightings import Piece

SHEET_WIDTH_PX = 900
MOST_COLUMNS = 3
TALLEST_PX = 480
GAP_PX = 4
BLANK = (235, 235, 235)


@dataclass(frozen=True, slots=True)
class Cutout:
    """The part of a picture that shows one region. It is straightened only when somebody asks for it."""

    cutout: Picture
    polygons: Sequence[NDArray[np.float32]]

    @classmethod
    def of(cls, picture: Picture, polygons: Sequence[ArrayLike]) -> Self | None:
        """None if the polygons lie outside the picture."""
        shapes = [np.asarray(polygon, np.float32) for polygon in polygons]
        x, y, width, height = cv2.boundingRect(np.maximum(np.concatenate(shapes), 0))
        cutout = picture[y : y + height, x : x + width].copy()
        return cls(cutout, [shape - np.array([x, y], np.float32) for shape in shapes]) if cutout.size else None

    def straightened(self, most_width_px: int) -> Picture:
        shown = np.zeros(self.cutout.shape[:2], np.uint8)
        for polygon in self.polygons:
            cv2.fillPoly(shown, [polygon.round().astype(np.int32)], (255,))
        blanked = self.cutout.copy()
        blanked[shown == 0] = BLANK
        upright = self._upright()
        points = cv2.perspectiveTransform(np.concatenate(self.polygons)[None], upright)[0]
        (left, top), (width, height) = points.min(axis=0), np.maximum(np.ptp(points, axis=0), 1)
        zoom = min(most_width_px / width, TALLEST_PX / height)
        fitted = np.array([[zoom, 0, -zoom * left], [0, zoom, -zoom * top], [0, 0, 1]]) @ upright
        size = max(1, int(zoom * width)), max(1, int(zoom * height))
        return cv2.warpPerspective(blanked, fitted, size, borderValue=BLANK)

    def _upright(self) -> Picture:
        """One sheet is seen from straight above. Many small parts are only turned, the shortest way to the grid."""
        first = self.polygons[0]
        sides = np.roll(first, -1, axis=0) - first
        if len(self.polygons) == 1 and len(first) == 4:
            width, height = np.linalg.norm(sides, axis=1).reshape(2, 2).mean(axis=0)
            return cv2.getPerspectiveTransform(
                first, np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
            )
        degrees = (math.degrees(math.atan2(sides[0, 1], sides[0, 0])) + 45) % 90 - 45
        return np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), (0, 0, 1)])


def side_by_side(cutouts: Sequence[Cutout]) -> Picture:
    columns = min(len(cutouts), MOST_COLUMNS)
    cell_width = SHEET_WIDTH_PX // columns
    pictures = [cutout.straightened(cell_width - 2 * GAP_PX) for cutout in cutouts]
    cell_height = max(picture.shape[0] for picture in pictures) + 2 * GAP_PX
    sheet = np.full((math.ceil(len(pictures) / columns) * cell_height, SHEET_WIDTH_PX, 3), BLANK, np.uint8)
    for index, picture in enumerate(pictures):
        (row, column), (height, width) = divmod(index, columns), picture.shape[:2]
        x, y = column * cell_width + (cell_width - width) // 2, row * cell_height + (cell_height - height) // 2
        sheet[y : y + height, x : x + width] = picture
    return sheet


@dataclass(frozen=True, slots=True)
class MatPortrait:
    """One mat from straight above, with the pieces that were read on it: for players to check and correct."""

    jpeg: bytes
    pieces: Sequence[tuple[str, float, float]]
    """Each one's color, and where it is as shares of the picture's width and height."""
    places: Sequence[int]
    """Each one's `Piece.place`."""
    extent_mm: Sequence[float]
    """The picture's left, top, width and height in the mat's millimeters."""

    @classmethod
    def of(cls, jpeg: bytes, pieces: Sequence[Piece], margin_mm: float) -> Self:
        """The picture shows the mat's outline and this margin."""
        corner, size = np.min(OUTLINE, axis=0) - margin_mm, np.ptp(OUTLINE, axis=0) + 2 * margin_mm
        shares = ((piece.color, (np.array([piece.x, piece.y]) - corner) / size) for piece in pieces)
        named = [(color, float(x), float(y)) for color, (x, y) in shares]
        return cls(jpeg, named, [piece.place for piece in pieces], [*map(float, (*corner, *size))])
