"""What a patch of a picture looks like, in a form that a lamp or a printer hardly changes.

Lengths on the table are counted in cells. A cell is one square half of a tile.
"""

import math
from collections.abc import Iterable
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.lens import LensDistortion

Floats: TypeAlias = NDArray[np.float32]
Matrix: TypeAlias = NDArray[np.float64]

BLACK_LEVELS = 30
"""Of 255, added before the logarithm. It tames the noise of dark pixels, and the difference that glare makes there."""
COLOR_WEIGHT = 0.9
"""Of hue against brightness."""
SURROUND_FACTOR = 3.0
"""Times the blur: the reach of the mean and contrast that are taken out. With more, a red visitor passes for an owl."""
FLAT_CONTRAST = 0.04
"""On the logarithmic scale. Less than this is noise, and is not amplified."""
MOST_SUPERSAMPLING = 5

_LEVELS = np.arange(256, dtype=np.float32)
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -0.7, 0.7], [-0.6, 0.3, 0.3]]) * [[1], [COLOR_WEIGHT], [COLOR_WEIGHT]]
_CHANNEL_SUM = np.ones((1, 3))
_STRAIGHT = LensDistortion()


def tones(picture: Picture, black_levels: float = BLACK_LEVELS) -> Floats:
    """Brightness, red against green and yellow against blue, all logarithmic, so that light only adds to them."""
    return np.asarray(cv2.transform(cv2.LUT(picture, np.log(_LEVELS + black_levels)), _OPPONENTS), np.float32)


def blurred(values: Floats, sigma_px: float) -> Floats:
    side = 2 * math.ceil(2 * sigma_px) + 1
    return np.asarray(cv2.GaussianBlur(values, (side, side), sigma_px), np.float32)


def energy(values: Floats) -> Floats:
    """The sum of the three channels' squares."""
    return np.asarray(cv2.transform(values * values, _CHANNEL_SUM), np.float32)


def pattern(toned: Floats, sigma_px: float) -> Floats:
    """Detail at even contrast everywhere, so that nothing that stands on a tile counts for more than its area."""
    soft = blurred(toned, sigma_px)
    detail = soft - blurred(soft, SURROUND_FACTOR * sigma_px)
    contrast = np.sqrt(blurred(energy(detail), SURROUND_FACTOR * sigma_px) + FLAT_CONTRAST**2)
    return np.asarray(detail / contrast[..., None], np.float32)


def window(left: float, top: float, px_per_cell: float) -> Matrix:
    """From the pixels of a patch with this top-left corner to cells."""
    step = 1 / px_per_cell
    return np.array([[step, 0, left + step / 2], [0, step, top + step / 2], [0, 0, 1]])


def carried(transform: Matrix, points: Matrix) -> Matrix:
    """Points through a 3 x 3 transform."""
    moved = points @ transform[:, :2].T + transform[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def within(points: Matrix, polygons: Iterable[Matrix]) -> NDArray[np.bool_]:
    """For each point, whether it lies in any of these convex polygons, or stacks of them."""
    inside = np.zeros(points.shape[:-1], np.bool_)
    for polygon in polygons:
        corners = polygon.reshape(-1, *polygon.shape[-2:])
        edges = corners[:, np.arange(corners.shape[1]) - 1] - corners
        offsets = points[..., None, None, :] - corners
        sides = edges[..., 0] * offsets[..., 1] - edges[..., 1] * offsets[..., 0]
        inside |= ((sides >= 0).all(axis=-1) | (sides <= 0).all(axis=-1)).any(axis=-1)
    return inside


def sample(picture: Picture, to_picture: Matrix, size: tuple[int, int], lens: LensDistortion = _STRAIGHT) -> Floats:
    """The tones of a patch, each pixel the mean of what it covers."""
    middle = np.array(size) / 2
    here, right, below = carried(to_picture, middle + np.array([(0, 0), (1, 0), (0, 1)]))
    stride_px = max(math.dist(here, right), math.dist(here, below))
    factor = min(MOST_SUPERSAMPLING, 1 + int(stride_px / 2.35))
    fine = lens.warp(picture, to_picture @ window(-0.5, -0.5, factor), (size[0] * factor, size[1] * factor))
    return tones(cv2.resize(fine, size, interpolation=cv2.INTER_AREA))


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None] + 1e-6), np.float32)
