"""A mat as if seen from straight above, with its paper as the white reference."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.pieces import quality
from vision.pieces.layout import FIELD, LEFT_MM, PX_PER_MM, TOP_MM, VIEW_HEIGHT_PX, VIEW_WIDTH_PX
from vision.pieces.tints import Tints

VIEW_TO_MM = np.array(
    [[1 / PX_PER_MM, 0, LEFT_MM + 0.5 / PX_PER_MM], [0, 1 / PX_PER_MM, TOP_MM + 0.5 / PX_PER_MM], [0, 0, 1]]
)
MAX_OVERSAMPLING = 4
MOST_PX_A_SAMPLE = 1.6
"""A linear sample takes in two pixels each way, so up to this step none of them is skipped."""


def rectify(picture: Picture, homography: NDArray[np.float64], px_per_mm: float) -> Picture:
    """The view of the mat that `homography` takes from millimeters to pixels.

    A much finer picture is sampled finely and averaged down, which keeps thin edges and lowers noise.
    """
    factor = int(np.clip(np.ceil(px_per_mm / PX_PER_MM / MOST_PX_A_SAMPLE), 1, MAX_OVERSAMPLING))
    shift = 0.5 / factor - 0.5
    fine_to_view = np.array([[1 / factor, 0, shift], [0, 1 / factor, shift], [0, 0, 1]])
    fine = cv2.warpPerspective(
        picture,
        homography @ VIEW_TO_MM @ fine_to_view,
        (VIEW_WIDTH_PX * factor, VIEW_HEIGHT_PX * factor),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(fine, (VIEW_WIDTH_PX, VIEW_HEIGHT_PX), interpolation=cv2.INTER_AREA)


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
        self.noise = quality.noise(self.gray)
