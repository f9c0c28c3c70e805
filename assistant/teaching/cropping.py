"""Cutting printed parts out of photos."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np

from assistant.teaching.drafts import WHOLE, Corners, Crop, Pictures
from assistant.teaching.worker import Progress
from i18n import tr
from vision.frames import Picture, as_jpeg
from vision.mats import find_mats
from vision.pictures import decode_picture
from vision.sightings import Shade
from vision.teaching import outlines
from vision.tiles.appearance import Matrix, carried

PHOTO_PX = 3200
"""The long side that is kept of a photo: 4 pixels a millimeter when thirty tiles lie in it."""
LEAST_SIDE_PX = 24
LAY_APART = tr("Lay them on a plain table, a finger's width apart, with some table around them.")


@dataclass(frozen=True)
class Cropper:
    """What a game works on a photo with: the draft's pictures, the progress bar and the family's colors."""

    pictures: Pictures
    progress: Progress
    shades: Sequence[Shade]

    def load(self, name: str) -> Picture:
        return decode_picture(self.pictures.read(name))

    def store(self, picture: Picture) -> str:
        """As a JPEG of our own making, so that a photo's place and time stay out of the box."""
        return self.pictures.keep(as_jpeg(picture, 90))

    def crop(self, photo: Picture, name: str, corners: Corners, long_px: int, aspect: float = 0) -> Crop:
        """`name` is the stored photo's. With an `aspect`, the part is known to have it and is laid on its long side."""
        pixels = _pixels(corners, photo)
        if aspect:
            pixels = outlines.long_side_first(pixels, photo.shape)
        aspect = aspect or float(np.clip(outlines.aspect(pixels, photo.shape), 0.2, 5))
        size = round(long_px * min(aspect, 1)), round(long_px / max(aspect, 1))
        return Crop(self.store(outlines.flattened(photo, pixels, size)), name, _shares(pixels, photo))

    def recrop(self, old: Crop, corners: Corners, long_px: int, aspect: float = 0) -> Crop:
        return self.crop(self.load(old.photo), old.photo, corners, long_px, aspect)


def find_one(photo: Picture) -> Corners | None:
    found = outlines.find_board(photo)
    return None if found is None else _shares(found, photo)


def find_all(photo: Picture, aspects: tuple[float, float]) -> list[Corners]:
    return [_shares(corners, photo) for corners in outlines.find_parts(photo, aspects)]


def left_out(count: int) -> str:
    """The news of parts in a photo that the draft has already. Empty if there are none."""
    # Translators: {number} counts tiles or cards.
    return tr("I left out {number} that you had entered already.", number=count) if count else ""


def long_side_mm(photo: Picture, corners: Corners) -> int | None:
    """A part's length, if a mat lies in the photo to measure it by."""
    if (pose := next(iter(find_mats(photo).values()), None)) is None:
        return None
    on_table = carried(np.asarray(np.linalg.inv(pose.homography), np.float64), _pixels(corners, photo))
    sides = np.linalg.norm(on_table - np.roll(on_table, 1, axis=0), axis=1)
    return round(float(max(sides[:2] + sides[2:])) / 2)


def to_photo(corners: Corners) -> Matrix:
    """The transform from shares of a crop to shares of its photo."""
    return np.asarray(
        cv2.getPerspectiveTransform(np.array(WHOLE, np.float32), np.array(corners, np.float32)), np.float64
    )


def _shares(corners: Matrix, photo: Picture) -> Corners:
    return cast(Corners, tuple(map(tuple, (corners / photo.shape[1::-1]).clip(0, 1).round(5).tolist())))


def _pixels(corners: Corners, photo: Picture) -> Matrix:
    pixels = np.array(corners, np.float64) * photo.shape[1::-1]
    sides = np.roll(pixels, -1, axis=0) - pixels
    turns = sides[:, 0] * np.roll(sides[:, 1], -1) - sides[:, 1] * np.roll(sides[:, 0], -1)
    if turns.min() < LEAST_SIDE_PX**2:
        raise ValueError(tr("Those corners are crossed or too close together, or the picture is too small."))
    return np.asarray(pixels)
