"""What a patch of a picture looks like, in a form that a lamp or a printer hardly changes.

Lengths on the table are counted in cells. A cell is one square half of a tile.
"""

import math
from collections.abc import Iterable
from functools import cache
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
LONGEST_STRIDE_PX = 2.35
"""Between the pixels of a patch. Longer strides skip too much of the picture, and a halved one is taken."""

_LEVELS = np.arange(256, dtype=np.float32)
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -0.7, 0.7], [-0.6, 0.3, 0.3]]) * [[1], [COLOR_WEIGHT], [COLOR_WEIGHT]]
_CHANNEL_SUM = np.ones((1, 3))
_STRAIGHT = LensDistortion()
_STEPS = np.array([(0, 0), (1, 0), (0, 1)])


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
    return np.asarray(detail / cv2.merge([contrast] * 3), np.float32)


def patterns(patches: Floats, sigma_px: float) -> Floats:
    """The `pattern` of each of many small patches by itself. As products of matrices, they take a few calls in all."""
    height, width = patches.shape[1:3]

    def blur(values: Floats, sigma_px: float) -> Floats:
        across = values.reshape(-1, width) @ _blur_matrix(width, sigma_px).T
        return (_blur_matrix(height, sigma_px) @ across.reshape(height, -1)).reshape(values.shape)

    detail = blur(np.ascontiguousarray(patches.transpose(1, 3, 0, 2)), sigma_px)
    detail -= blur(detail, SURROUND_FACTOR * sigma_px)
    squares = np.einsum("ycnx,ycnx->ynx", detail, detail)
    detail /= np.sqrt(blur(squares, SURROUND_FACTOR * sigma_px) + FLAT_CONTRAST**2)[:, None]
    return np.ascontiguousarray(detail.transpose(2, 0, 3, 1))


@cache
def _blur_matrix(length: int, sigma_px: float) -> Floats:
    return np.hstack([blurred(impulse[:, None], sigma_px) for impulse in np.eye(length, dtype=np.float32)])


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
    flat = points.reshape(-1, 2).T
    inside = np.zeros(flat.shape[1], np.bool_)
    for polygon in polygons:
        corners = polygon.reshape(-1, *polygon.shape[-2:])
        normals = (corners[:, np.arange(corners.shape[1]) - 1] - corners)[..., ::-1] * (-1, 1)
        sides = normals.swapaxes(0, 1) @ flat - (normals * corners).sum(axis=2).T[..., None]
        inside |= ((sides.min(axis=0) >= 0) | (sides.max(axis=0) <= 0)).any(axis=0)
        if inside.all():
            break
    return inside.reshape(points.shape[:-1])


class Mipmap:
    """A picture and its halvings, made when first needed, so that a coarse patch costs only its own pixels."""

    def __init__(self, picture: Picture) -> None:
        self._levels = [picture]

    def sample(self, to_picture: Matrix, size: tuple[int, int], lens: LensDistortion = _STRAIGHT) -> Floats:
        """The tones of a patch, each pixel about the mean of what it covers."""
        here, right, below = carried(to_picture, np.array(size) / 2 + _STEPS).tolist()
        stride_px, level = max(math.dist(here, right), math.dist(here, below)), 0
        while stride_px > LONGEST_STRIDE_PX * 2**level and min(self._levels[level].shape[:2]) > 1:
            level += 1
            if level == len(self._levels):
                self._levels.append(cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return tones(lens.warp(self._levels[level], to_picture, size, shrunk=2**level))


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors * (1 / (np.sqrt(np.einsum("...i,...i", vectors, vectors)) + 1e-6))[..., None], np.float32)
