"""Finds the discard sheet, and reads the card on top of it."""

from itertools import permutations
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from i18n import tr
from vision.cards import geometry
from vision.frames import Picture
from vision.mats.finding import decode_markers
from vision.mats.pose import project
from vision.sightings import PileSighting

Homography: TypeAlias = NDArray[np.float64]
"""From the sheet's millimeters to pixels."""
Decoded: TypeAlias = list[tuple[int, NDArray[np.float64]]]

PX_PER_MM = 2.0
MARGIN_MM = 15.0
"""Read around the sheet too: it may have been nudged."""
MISFIT_MM = 3.0
"""Markers farther than this from their printed places are not on one sheet or card."""

HIDDEN = PileSighting(sure=False, why=tr("the top card's two squares are covered or in glare"))
SPREAD = PileSighting(sure=False, why=tr("more than one card shows; please square up the pile"))
_NUMBERS = {pair: number for number, pair in geometry.CARD_MARKERS.items()}
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)


class PileReading(NamedTuple):
    """Where the discard sheet lies, and what lies on it."""

    sheet: Homography
    sighting: PileSighting

    @property
    def corners(self) -> NDArray[np.float64]:
        return project(self.sheet, _SQUARE * geometry.SHEET_MM)


def find_sheet(picture: Picture) -> Homography | None:
    return _fit(decode_markers(picture))


def _fit(decoded: Decoded) -> Homography | None:
    corners = {marker: seen for marker, seen in decoded if marker in geometry.SHEET_ORIGINS}
    if len(corners) < 2:
        return None
    printed = np.concatenate([_SQUARE * geometry.MARKER_MM + geometry.SHEET_ORIGINS[marker] for marker in corners])
    seen = np.concatenate(list(corners.values()))
    found, _ = cv2.findHomography(printed, seen)
    if found is None or np.linalg.det(found) <= 0:
        return None
    sheet = np.asarray(found, np.float64)
    misfit = np.linalg.norm(project(np.linalg.inv(sheet).astype(np.float64), seen) - printed, axis=1).max()
    return sheet if misfit < MISFIT_MM else None


def read_pile(picture: Picture, sheet: Homography) -> PileReading | None:
    """The sheet's place now and what lies on it; None if it is no longer near that place."""
    to_mm = np.array([(1 / PX_PER_MM, 0, -MARGIN_MM), (0, 1 / PX_PER_MM, -MARGIN_MM), (0, 0, 1)])
    side = round((geometry.SHEET_MM + 2 * MARGIN_MM) * PX_PER_MM)
    view = cv2.warpPerspective(picture, sheet @ to_mm, (side, side), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    decoded = [(marker, project(to_mm, corners)) for marker, corners in decode_markers(view)]
    shift = _fit(decoded)
    if shift is None:
        return None
    numbers = _cards(decoded)
    empty = any(marker == geometry.EMPTY_MARKER for marker, _ in decoded)
    if len(numbers) + empty > 1:
        return PileReading(sheet @ shift, SPREAD)
    return PileReading(sheet @ shift, PileSighting(top=numbers[0] if numbers else 0) if numbers or empty else HIDDEN)


def _cards(decoded: Decoded) -> list[int]:
    """The cards whose two markers both show, side by side as they are printed."""
    stride = (geometry.CARD_ORIGINS[1][0] - geometry.CARD_ORIGINS[0][0]) / geometry.MARKER_MM
    numbers = []
    for (left, first), (right, second) in permutations(decoded, 2):
        across = (first[1] - first[0] + first[2] - first[3]) / 2
        if (left, right) in _NUMBERS and np.linalg.norm(first + stride * across - second, axis=1).max() < MISFIT_MM:
            numbers.append(_NUMBERS[left, right])
    return numbers
