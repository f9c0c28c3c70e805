"""A mat as if seen from straight above, with its paper as the white reference."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.mats.pose import project
from vision.pieces import quality
from vision.pieces.layout import FIELD, LEFT_MM, PX_PER_MM, TOP_MM, VIEW_HEIGHT_PX, VIEW_WIDTH_PX
from vision.pieces.tints import Tints

VIEW_TO_MM = np.array(
    [[1 / PX_PER_MM, 0, LEFT_MM + 0.5 / PX_PER_MM], [0, 1 / PX_PER_MM, TOP_MM + 0.5 / PX_PER_MM], [0, 0, 1]]
)
VIEW_CORNERS = np.array([(x, y) for x in (-1, VIEW_WIDTH_PX) for y in (-1, VIEW_HEIGHT_PX)])
SPARE_PX = 0.6
"""A linear sample takes in two pixels each way, so a step may be this much longer than the blur and skip none."""


def rectify(picture: Picture, homography: NDArray[np.float64], px_per_mm: float) -> Picture:
    """The view of the mat that `homography` takes from millimeters to pixels.

    A much finer picture is first averaged over the size of a view's pixel, which keeps thin edges and lowers noise.
    """
    to_picture, width = homography @ VIEW_TO_MM, math.ceil(px_per_mm / PX_PER_MM - SPARE_PX)
    if width > 1:
        corners = project(to_picture, VIEW_CORNERS)
        box = np.clip([corners.min(axis=0) - width, corners.max(axis=0) + width], 0, np.array(picture.shape[1::-1]) - 1)
        (left, top), (right, bottom) = box.astype(int)
        picture = cv2.blur(picture[top : bottom + 1, left : right + 1], (width, width))
        shift = (1 - width % 2) / 2  # An even window has no middle pixel.
        to_picture = np.array([[1, 0, shift - left], [0, 1, shift - top], [0, 0, 1]]) @ to_picture
    return cv2.warpPerspective(
        picture,
        to_picture,
        (VIEW_WIDTH_PX, VIEW_HEIGHT_PX),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def paper_color(view: Picture) -> NDArray[np.float32]:
    """The mean of the field's brighter pixels, leaving out the brightest, which may be glints."""
    pixels = view[FIELD][::6, ::6].reshape(-1, 3).astype(np.float32)
    order = np.argsort(pixels @ np.ones(3, np.float32))
    bright = pixels[order[int(0.65 * len(order)) : int(0.93 * len(order))]]
    return np.asarray(np.maximum(bright.mean(axis=0), 1), np.float32)


def balance(view: Picture, paper: NDArray[np.float32]) -> NDArray[np.float32]:
    """What the network takes: paper is 0 and black is -2 in every channel."""
    levels = np.minimum(np.arange(256, dtype=np.float32)[:, None] / paper, 1.6) * 2 - 2
    return np.asarray(cv2.LUT(view, levels[None].astype(np.float32)), np.float32)


class LitView:
    """A view with what is known of its light."""

    def __init__(self, picture: Picture) -> None:
        self.picture, self.paper, self.tints = picture, paper_color(picture), Tints(picture)
        self.balanced = balance(picture, self.paper)
        self.gray = np.asarray(cv2.transform(self.balanced, np.array([[0.1, 0.25, 0.15, 1]])), np.float32)
        """The paper is 1, and black is 0."""
        self.noise, (self.blur_mm, self.glare) = quality.noise(self.gray), quality.blur_and_glare(self.gray)
