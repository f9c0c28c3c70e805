"""How a close-up is cut from a view. Every piece is turned the same way, so the network has far less to learn."""

import math
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.pieces.layout import CELL_MM, CLOSE_UP_PX, LEFT_MM, PX_PER_MM, TOP_MM
from vision.pieces.network import Floats
from vision.pieces.peaks import Peak
from vision.pieces.view import VIEW_TO_MM, LitView, balance


def headings(step_degrees: float) -> NDArray[np.float64]:
    """Unit vectors over half a turn, one to a row."""
    angles = np.radians(np.arange(0, 180, step_degrees))
    return np.column_stack([np.cos(angles), np.sin(angles)])


def best_heading(fits: NDArray[np.floating]) -> int:
    """The row of `headings` that fits best together with its two neighbors. The last lies next to the first."""
    return int((np.roll(fits, -1) + fits + np.roll(fits, 1)).argmax())


Frame: TypeAlias = NDArray[np.float64]
"""An affine map from the mat's millimeters to a close-up's pixels."""
Point: TypeAlias = tuple[float, float]

MIDDLE_HEIGHT_MM = 9.0
"""Of a medium pyramid. How far its middle is seen from where it rests tells the slant of the view."""
LEAST_SQUEEZE = 0.6
HEADROOM_PX = 5
"""A pyramid's middle is this far below the close-up's, which leaves room for a stack."""
ZOOB_SCALE = 0.72
MARK_PX = 4

_HEADINGS = headings(7.5)
_SHAFTS = (np.linspace(-27, 27, 14)[None, :, None] * _HEADINGS[:, None] / CELL_MM).astype(np.float32)


def lean(peak: Peak) -> Point:
    """From where a pyramid rests to where its middle is seen: away from the camera, if it stands."""
    return peak.center[0] - peak.rest[0], peak.center[1] - peak.rest[1]


def shaft(peak: Peak, shown: Floats) -> Point:
    """The direction of the line through a ZOOB's middle along which most cells show its color."""
    x, y = (peak.center[0] - LEFT_MM) / CELL_MM - 0.5, (peak.center[1] - TOP_MM) / CELL_MM - 0.5
    fit = cv2.remap(shown, _SHAFTS[..., 0] + x, _SHAFTS[..., 1] + y, cv2.INTER_LINEAR).sum(axis=1)
    across, down = _HEADINGS[best_heading(fit)].tolist()
    return across, down


def frame(center: Point, up: Point, *, zoob: bool, mirrored: bool = False) -> Frame:
    """Turns `up`, a `lean` or a `shaft`, to the top. A pyramid is also squeezed back to how the camera saw it."""
    angle = math.atan2(up[1], up[0])
    squeeze = 1 if zoob else max(MIDDLE_HEIGHT_MM / math.hypot(MIDDLE_HEIGHT_MM, *up), LEAST_SQUEEZE)
    scale = PX_PER_MM * (ZOOB_SCALE if zoob else 1)
    wide, high = -scale if mirrored else scale, scale * squeeze
    rows = (-math.sin(angle) * wide, math.cos(angle) * wide), (-math.cos(angle) * high, -math.sin(angle) * high)
    middle = (CLOSE_UP_PX[0] - 1) / 2, (CLOSE_UP_PX[1] - 1) / 2 + (0 if zoob else HEADROOM_PX)
    return np.array([(a, b, at - a * center[0] - b * center[1]) for (a, b), at in zip(rows, middle, strict=True)])


def cut(view: Picture, framed: Frame, interpolation: int = cv2.INTER_CUBIC) -> Picture:
    return cv2.warpAffine(view, framed @ VIEW_TO_MM, CLOSE_UP_PX, flags=interpolation, borderMode=cv2.BORDER_REPLICATE)


def marked(pixels: Floats, framed: Frame, stronger: Iterable[Point], weaker: Iterable[Point]) -> Floats:
    """With a fourth channel that marks the other detections. A piece belongs to the strongest detection near it."""
    marks = np.zeros(pixels.shape[:2], np.float32)
    (a, b, c), (d, e, f) = framed.tolist()
    for level, centers in ((-2.0, weaker), (2.0, stronger)):
        for x, y in centers:
            across, down = a * x + b * y + c, d * x + e * y + f
            if -MARK_PX < across < CLOSE_UP_PX[0] + MARK_PX and -MARK_PX < down < CLOSE_UP_PX[1] + MARK_PX:
                cv2.circle(marks, (round(across), round(down)), MARK_PX, (level,), -1)
    return np.asarray(cv2.merge([pixels, marks]), np.float32)


def close_up(view: LitView, peaks: Sequence[Peak], at: int, up: Point, *, mirrored: bool) -> Floats:
    """What the close-up network takes for one of the peaks, which are in the order of `find_peaks`."""
    channel = peaks[at].channel
    framed = frame(peaks[at].center, up, zoob=channel > 0, mirrored=mirrored)
    stronger, weaker = ([of.center for of in side if of.channel == channel] for side in (peaks[:at], peaks[at + 1 :]))
    return marked(balance(cut(view.picture, framed), view.paper), framed, stronger, weaker)
