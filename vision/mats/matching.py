"""Looks for a known marker where a pose expects it. Unlike decoding, this survives a piece on the marker, and glare."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture, strongest
from vision.mats.geometry import MARKER_CELLS, MARKER_MM, MARKER_ORIGINS, marker_cells, marker_corners
from vision.mats.pose import project

CELL_MM = round(MARKER_MM / MARKER_CELLS)
"""Patterns are compared at one pixel a millimeter."""
RIM_MM = 2
"""The white around a marker belongs to its pattern."""


@dataclass(frozen=True, slots=True, eq=False)
class MarkerMatch:
    """Where a marker's pattern fits best, and how well."""

    corners: NDArray[np.float64]
    """In the picture's pixels."""
    likeness: float
    """Correlation with the pattern, or with its code alone if that is less: all markers share the border."""
    shift_mm: float


@cache
def _pattern(marker_id: int) -> Picture:
    white = np.kron(~marker_cells(marker_id), np.full((CELL_MM, CELL_MM), 255)).astype(np.uint8)
    return cv2.GaussianBlur(np.pad(white, RIM_MM, constant_values=255), (3, 3), 0.6)


def _summit(heights: NDArray[np.float32], at: int) -> float:
    """The top of the parabola through a peak and its two neighbors."""
    if not 0 < at < len(heights) - 1:
        return at
    before, peak, after = heights[at - 1 : at + 2]
    return at + float((after - before) / (2 * (2 * peak - before - after) + 1e-9))


def match_marker(picture: Picture, homography: NDArray[np.float64], marker_id: int, reach_mm: int) -> MarkerMatch:
    place, pattern = marker_id % len(MARKER_ORIGINS), _pattern(marker_id)
    left, top = np.array(MARKER_ORIGINS[place]) - RIM_MM - reach_mm + 0.5
    side = len(pattern) + 2 * reach_mm
    to_pixels = homography @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
    patch = cv2.warpPerspective(picture, to_pixels, (side, side), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    if patch.ndim == 3:
        # A translucent piece on the marker is nearly invisible in the channel of its own color.
        patch = strongest(patch)
    scores = np.asarray(cv2.matchTemplate(patch, pattern, cv2.TM_CCOEFF_NORMED), np.float32)
    _, likeness, _, (x, y) = cv2.minMaxLoc(scores)
    code = np.s_[RIM_MM + CELL_MM : len(pattern) - RIM_MM - CELL_MM]
    code_likeness = cv2.matchTemplate(patch[y:, x:][code, code], pattern[code, code], cv2.TM_CCOEFF_NORMED).item()
    shift = np.array([_summit(scores[y], x), _summit(scores[:, x], y)]) - reach_mm
    corners = project(homography, marker_corners(place) + shift)
    return MarkerMatch(corners, min(likeness, code_likeness), float(np.linalg.norm(shift)))
