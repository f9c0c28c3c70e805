"""How good a view is, measured on what every mat has: markers and bare paper."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.mats.geometry import MARKER_MM, MARKER_ORIGINS
from vision.pieces.layout import FIELD, LEFT_MM, PX_PER_MM, TOP_MM

WASHED_OUT = 0.55
"""A marker's black over its white; toner gives 0.2 to 0.3."""
MIN_CONTRAST = 0.15
"""Less than this, over the paper's brightness, and the marker is hidden."""
POOR_BLUR_MM = 1.1
POOR_NOISE = 0.035
POOR_PAPER = 70
"""Past these three, a doubt is more likely the picture's fault than the pieces'."""


def _rank(values: NDArray[np.floating], share: float) -> float:
    """The value that this share of them lies below; many times quicker than np.percentile on small arrays."""
    return float(np.sort(values, axis=None)[int(share * values.size)])


def _markers(gray: NDArray[np.float32]) -> list[NDArray[np.float32]]:
    side = round((MARKER_MM + 6) * PX_PER_MM)
    origins = np.rint((np.array(MARKER_ORIGINS) - 3 - (LEFT_MM, TOP_MM)) * PX_PER_MM).astype(int)
    return [gray[y : y + side, x : x + side] for x, y in origins]


def blur_and_glare(gray: NDArray[np.float32]) -> tuple[float, float]:
    """The blur in millimeters at the sharpest marker, and the share of washed-out markers. Paper is 1 in `gray`."""
    blurs, washed_out = [], 0
    for marker in _markers(gray):
        black, white = _rank(marker, 0.1), _rank(marker, 0.9)
        if white - black > MIN_CONTRAST:
            # An edge blurred by s is at its steepest 0.4 / s. Movement blurs one direction only.
            slope = min(_rank(np.abs(np.diff(marker, axis=axis)), 0.96) for axis in (0, 1))
            blurs.append(0.4 * (white - black) / max(slope, 1e-6) / PX_PER_MM)
        washed_out += bool(black > WASHED_OUT * white and white > 0.9)
    return float(min(blurs, default=MARKER_MM)), washed_out / len(MARKER_ORIGINS)


def noise(gray: NDArray[np.float32]) -> float:
    field = gray[FIELD]
    grain = field - cv2.blur(field, (5, 5))
    return 1.48 * _rank(np.abs(grain[::4, ::4]), 0.5)
