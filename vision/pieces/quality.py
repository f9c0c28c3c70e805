"""How good a view is, measured on what every mat has: markers and bare paper."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.faults import BURNT_LEVEL
from vision.frames import Picture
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
_MARKERS_PX = np.rint((np.array(MARKER_ORIGINS) - 3 - (LEFT_MM, TOP_MM)) * PX_PER_MM).astype(int).tolist()


def rank(values: NDArray[Any], share: float) -> float:
    """The value that this share of them lies below; many times quicker than np.percentile on small arrays."""
    return float(np.sort(values, axis=None)[int(share * values.size)])


def _markers(view: NDArray[Any]) -> list[NDArray[Any]]:
    side = round((MARKER_MM + 6) * PX_PER_MM)
    return [view[y : y + side, x : x + side] for x, y in _MARKERS_PX]


def blur_and_glare(gray: NDArray[np.float32]) -> tuple[float, float]:
    """The blur in millimeters at the sharpest marker, and the share of washed-out markers. Paper is 1 in `gray`."""
    blurs, washed_out = [], 0
    for marker in _markers(gray):
        black, white = rank(marker, 0.1), rank(marker, 0.9)
        if white - black > MIN_CONTRAST:
            # An edge blurred by s is at its steepest 0.4 / s. Movement blurs one direction only.
            slope = min(rank(np.abs(np.diff(marker, axis=axis)), 0.96) for axis in (0, 1))
            blurs.append(0.4 * (white - black) / max(slope, 1e-6) / PX_PER_MM)
        washed_out += bool(black > WASHED_OUT * white and white > 0.9)
    return float(min(blurs, default=MARKER_MM)), washed_out / len(MARKER_ORIGINS)


def midtones(gray: NDArray[np.float32]) -> float:
    """The share of the clearest marker that is neither black nor white."""
    shares = []
    for marker in _markers(gray):
        black, white = rank(marker, 0.15), rank(marker, 0.7)
        if black < WASHED_OUT * white:  # In a faint one, noise would count.
            shares.append(np.mean(np.abs(marker - (black + white) / 2) < (white - black) / 4))
    return float(min(shares, default=0))


def marker_colors(view: Picture) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Blue, green and red of the white and of the black of each marker that shows."""
    pixels = np.array([marker[::2, ::2].reshape(-1, 3) for marker in _markers(view)], np.float32)
    ordered = np.take_along_axis(pixels, np.argsort(pixels[..., 1], axis=1)[..., None], axis=1)
    twentieth = ordered.shape[1] // 20
    whites, blacks = (ordered[:, at * twentieth : (at + 3) * twentieth].mean(axis=1) for at in (16, 1))
    shows = blacks[:, 1] < (1 - MIN_CONTRAST) * whites[:, 1]
    return whites[shows], blacks[shows]


def outline_burnt(view: Picture) -> float:
    """The share of the gray outline that is lost in white. Clear, white and silver pieces go with it."""
    (rows, columns), reach = FIELD, 3
    across = [view[y - reach : y + reach, columns].min(axis=(0, 2)) for y in (rows.start, rows.stop)]
    down = [view[rows, x - reach : x + reach].min(axis=(1, 2)) for x in (columns.start, columns.stop)]
    return float(np.mean(np.concatenate([*across, *down]) >= BURNT_LEVEL))


def noise(gray: NDArray[np.float32]) -> float:
    field = gray[FIELD]
    grain = field - cv2.blur(field, (5, 5))
    return 1.48 * rank(np.abs(grain[::4, ::4]), 0.5)
