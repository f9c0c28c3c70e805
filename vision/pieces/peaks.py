"""The places where the network sees the middle of a piece."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import layout
from vision.pieces.layout import CELL_MM, LEFT_MM, TOP_MM
from vision.pieces.network import Floats

FAINTEST_LOGIT = -3.5
"""3 %. A close-up finds a few real pieces even among peaks as faint as this."""
APART_MM = 7.5
"""Peaks that rest closer together are one piece: two small pyramids stand 14 mm apart, and lie 8 mm apart."""
ON_MAT_MM, OFF_MAT_MM = 7.0, 12.0
"""How far outside the outline a piece still rests on the paper, and from where it does not; between, it is doubtful."""

_ROWS, _COLUMNS = np.indices(layout.VIEW_CELLS)
PLACES = np.stack([(_COLUMNS + 0.5) * CELL_MM + LEFT_MM, (_ROWS + 0.5) * CELL_MM + TOP_MM]).astype(np.float32)
"""The x and y of every cell, in the mat's millimeters."""
NEAR = np.ones((3, 3), np.uint8)
_DOWN, _ACROSS = np.indices(NEAR.shape).reshape(2, -1) - 1


class Peak(NamedTuple):
    """One detection: a local maximum in the detector's map of centers."""

    channel: int
    """Among `layout.CENTERS`."""
    row: int
    column: int
    logit: float
    center: tuple[float, float]
    """Where its middle is seen, in the mat's millimeters."""
    rest: tuple[float, float]
    """Where it rests."""
    logits: Floats
    """The mean of `layout.DESCRIBED` around the peak."""


def outside_mm(points: ArrayLike) -> Floats:
    """How far each x and y lies outside the mat's outline."""
    middle = WIDTH_MM / 2, HEIGHT_MM / 2
    return np.asarray((np.abs(np.subtract(points, middle)) - middle).max(axis=-1), np.float32)


def on_mat(peaks: Sequence[Peak]) -> Floats:
    return np.interp(outside_mm([peak.rest for peak in peaks]), (ON_MAT_MM, OFF_MAT_MM), (1, 0)).astype(np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))), np.float32)


def softmax(logits: Floats, axis: int | tuple[int, int] = -1) -> Floats:
    powers = np.exp(logits - logits.max(axis=axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis=axis, keepdims=True), np.float32)


def find_peaks(logits: Floats) -> Iterator[Peak]:
    """Channel by channel, the highest first."""
    for channel, heat in enumerate(logits[layout.CENTERS]):
        if heat.max() >= FAINTEST_LOGIT:
            yield from _peaks(logits, channel, np.ascontiguousarray(heat))


def _peaks(logits: Floats, channel: int, heat: Floats) -> Iterator[Peak]:
    summits = np.argwhere((heat >= FAINTEST_LOGIT) & (heat == cv2.dilate(heat, NEAR)))
    summits = summits[np.argsort(-heat[*summits.T])]
    rows = np.clip(summits[:, :1] + _DOWN, 0, heat.shape[0] - 1)
    columns = np.clip(summits[:, 1:] + _ACROSS, 0, heat.shape[1] - 1)
    weights = sigmoid(heat[rows, columns]) ** 2
    weights /= weights.sum(axis=1, keepdims=True)
    means, centers = ((maps[:, rows, columns] * weights).sum(axis=2).T for maps in (logits[layout.DESCRIBED], PLACES))
    rests = centers + means[:, layout.REST] * layout.REST_UNIT_MM
    taken: list[list[float]] = []
    for (row, column), (x, y), rest, described in zip(
        summits.tolist(), centers.tolist(), rests.tolist(), means, strict=True
    ):
        if all(math.dist(other, rest) >= APART_MM for other in taken):
            taken.append(rest)
            yield Peak(channel, row, column, float(heat[row, column]), (x, y), (rest[0], rest[1]), described)
