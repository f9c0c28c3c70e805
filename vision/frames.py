"""What every camera delivers, real or virtual."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike

Picture: TypeAlias = cv2.typing.MatLike
"""Eight-bit pixels in OpenCV's order: blue, green, red."""

SMALL_WIDTH_PX = 576
"""A quarter of Camera Module 3's half-size mode: the smallest pyramid still covers some six pixels."""


@dataclass(frozen=True, slots=True)
class Frame:
    """One moment of the table: a small picture for motion, and the same view in full size for reading."""

    taken_at: float
    """Seconds on the clock that the referee uses too."""
    small: Picture
    large: Callable[[], Picture]
    """Costs time, so call it only to read. It holds until the camera's next capture."""
    warnings: tuple[str, ...] = ()
    """What the camera knows to be wrong with its pictures, in words for the players."""
    meter: Callable[[Sequence[ArrayLike]], object] = lambda _: None
    """Takes the outlines of the game's things that were found, in the large picture's pixels, to expose for them."""


def mirrored(frame: Frame, width_px: int) -> Frame:
    """The frame with left and right swapped. The width is the large picture's."""
    return replace(
        frame,
        small=cv2.flip(frame.small, 1),
        large=lambda: cv2.flip(frame.large(), 1),
        meter=lambda outlines: frame.meter([np.asarray(each) * (-1, 1) + (width_px - 1, 0) for each in outlines]),
    )


class CameraTrouble(Exception):
    """The camera is missing, busy, hung or unplugged. The message is for the players."""


class Camera(Protocol):
    """A source of frames."""

    def capture(self) -> Frame:
        """Wait for a frame newer than the last. Frames that were not asked for in time are dropped."""

    def close(self) -> None: ...


def strongest(picture: Picture) -> Picture:
    """The largest of each pixel's three channels."""
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def as_jpeg(picture: Picture, quality: int) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
