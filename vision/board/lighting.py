"""Taking the room's light out of a view of the board, and putting the printer's inks into its reference picture."""

from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture

Floats: TypeAlias = NDArray[np.float32]

COARSE_MM = 4
LIGHT_REACH = 15
"""In coarse cells: 60 mm, so that no pawn can pass for a patch of colored light."""
SOFTNESS = 0.85
"""The contrast that a lens leaves of fine print with no glare at all."""
FAINTEST_CONTRAST = 0.5
"""Stretching further would turn noise into color."""
_STEPS_PER_E = 32
"""How finely a ratio of brightness is stored in a byte."""
_RIDGE = 0.02
"""Holds colors that the board has little of near their reference values."""


def even_out(view: Picture, flat: Picture) -> tuple[Picture, Picture]:
    """The view as it would be in even white light, and the reference picture as this copy was printed."""
    seen, wanted = _coarse(view), _coarse(flat)
    inks = _inks(wanted, seen / _light(seen, wanted))
    light = _light(seen, np.asarray(cv2.transform(wanted, inks), np.float32).clip(1))
    # Glare and pale ink wash the print out. Stretching away from the usual color brings it back.
    level, stretch = np.median(wanted, axis=(0, 1)), 1 / _contrast(seen / light, wanted)[..., None]
    gain, lift = stretch / light, level * (1 - stretch)
    size = view.shape[1::-1]
    even = cv2.add(
        cv2.multiply(view, cv2.resize(gain, size), dtype=cv2.CV_32F), cv2.resize(lift, size), dtype=cv2.CV_8U
    )
    return even, cv2.transform(flat, _inks(wanted, np.asarray(seen * gain + lift, np.float32)))


def _contrast(seen: Floats, wanted: Floats) -> Floats:
    """How much of the reference's contrast is left around each cell."""
    has, should = (picture - cv2.blur(picture, (5, 5)) for picture in (seen, wanted))
    channels, reach = np.ones((1, 3)), (LIGHT_REACH + 6, LIGHT_REACH + 6)
    shared, own = (cv2.blur(cv2.transform(other * should, channels), reach) + 1 for other in (has, should))
    return np.asarray(np.clip(shared / own / SOFTNESS, FAINTEST_CONTRAST, 1), np.float32)


def _coarse(picture: Picture) -> Floats:
    return np.asarray(cv2.blur(picture, (COARSE_MM, COARSE_MM))[2::COARSE_MM, 2::COARSE_MM], np.float32) + 1


def _light(seen: Floats, wanted: Floats) -> Floats:
    ratios = np.clip(np.log(seen / wanted) * _STEPS_PER_E + 160.5, 0, 255).astype(np.uint8)
    margin = LIGHT_REACH // 2
    mirrored = cv2.copyMakeBorder(ratios, margin, margin, margin, margin, cv2.BORDER_REFLECT)
    typical = cv2.medianBlur(mirrored, LIGHT_REACH)[margin:-margin, margin:-margin].astype(np.float32)
    return np.asarray(np.exp((cv2.blur(typical, (5, 5)) - 160) / _STEPS_PER_E), np.float32)


def _inks(wanted: Floats, seen: Floats) -> Floats:
    """The affine map from reference colors to printed ones, fitted to the cells that nothing stands on."""
    known = np.column_stack([wanted.reshape(-1, 3), np.full(wanted.size // 3, 255)]).astype(np.float64) / 255
    change = seen.reshape(-1, 3) / 255 - known[:, :3]
    weights = np.ones(len(known))
    for _ in range(3):
        weighted = known.T * weights
        fit = np.linalg.solve(weighted @ known + _RIDGE * np.eye(4), weighted @ change)
        weights = 1 / (1 + (np.square(known @ fit - change).sum(axis=1) / 0.1**2) ** 2)
    return np.asarray((fit.T + np.eye(3, 4)) * (1, 1, 1, 255), np.float32)
