"""Which ZOOB pieces are snapped together: a ball and a socket that lie in one place."""

import math
from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.mats import MatPose
from vision.pieces.framing import best_heading, headings
from vision.sightings import Piece

END_MM = 23.5
"""From a piece's middle to that of its ball or socket."""
TOGETHER_MM = 7.0
"""Ends that merely touch are twice as far apart."""
NEAREST_MM = 28.0
"""Between the middles of two joined pieces, when the joint is bent a little past a right angle."""
_NO_JOINT = ({"yellow"}, {"green"}, {"blue"}, {"green", "blue"})
"""Pairs that have only balls, or only sockets."""
_HEADINGS = headings(4)
_SHAFT = np.array([(along, aside) for along in (-15, -12, -9, -6, 6, 9, 12, 15) for aside in (-2, 0, 2)])
_BESIDE = np.array([(along, aside) for along in (-12, -8, 8, 12) for aside in (-8, 8)])


def may_be_joined(pieces: Sequence[Piece]) -> list[tuple[Piece, Piece]]:
    """The pairs that are worth a look."""
    return [
        (one, other)
        for one, other in combinations(pieces, 2)
        if NEAREST_MM <= math.dist((one.x, one.y), (other.x, other.y)) <= 2 * END_MM + TOGETHER_MM
        and {one.color, other.color} not in _NO_JOINT
    ]


def count_joints(picture: Picture, pose: MatPose, pieces: Sequence[Piece]) -> int:
    pairs = may_be_joined(pieces)
    ends = {piece: _ends(picture, pose, piece) for piece in {piece for pair in pairs for piece in pair}}
    return sum(bool(np.linalg.norm(ends[a][:, None] - ends[b], axis=2).min() < TOGETHER_MM) for a, b in pairs)


def _ends(picture: Picture, pose: MatPose, piece: Piece) -> NDArray[np.float64]:
    """A piece lies in the direction along which it is dark on both sides of its middle, with paper beside it."""
    middle = np.array([piece.x, piece.y])

    def darkest_channel(offsets: NDArray[np.int_]) -> NDArray[np.float64]:
        points = middle + offsets[:, :1] * _HEADINGS[:, None] + offsets[:, 1:] * (_HEADINGS[:, None, ::-1] * (-1, 1))
        pixels = pose.to_pixels(points).reshape(points.shape).astype(np.float32)
        colors = cv2.remap(picture, pixels[..., 0], pixels[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(colors.min(axis=2).mean(axis=1))

    fit = 0.3 * darkest_channel(_BESIDE) - darkest_channel(_SHAFT)
    heading = _HEADINGS[best_heading(fit)]
    return np.array([middle - END_MM * heading, middle + END_MM * heading])
