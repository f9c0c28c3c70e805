"""The detector's output for one view: its peaks, and what it sees in each cell."""

from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from vision.pieces import framing, layout
from vision.pieces.features import features
from vision.pieces.layout import CELL_MM, SURFACES
from vision.pieces.network import Floats
from vision.pieces.peaks import NEAR, PLACES, find_peaks, outside_mm, sigmoid, softmax
from vision.pieces.view import LitView
from vision.sightings import COLORS

MOST_PEAKS = 160
"""Far more than any game has pieces. Weighing them together costs their square, so a mat with as many is a heap."""
FIELD = outside_mm(PLACES.transpose(1, 2, 0)) < 0


class Scan:
    """The detector's logits for one view, decoded."""

    def __init__(self, logits: Floats, view: LitView, *, again: bool) -> None:
        """`logits` has channels, rows and columns. `again` says that they are the mean of several looks."""
        self.view, self.again = view, again
        self._centers = logits[layout.CENTERS]
        self.surfaces = softmax(logits[layout.SURFACE], axis=0)
        self.peaks = list(islice(find_peaks(logits), MOST_PEAKS))

    @cached_property
    def tints(self) -> list[tuple[float, float, float]]:
        return self.view.tints.at([(peak.row, peak.column) for peak in self.peaks])

    @cached_property
    def ups(self) -> list[framing.Point]:
        """What a close-up of each peak turns to the top."""
        shown = [self.surfaces[SURFACES.index(color)] for color in COLORS["zoob"]]
        return [
            framing.shaft(peak, shown[peak.channel - 1]) if peak.channel else framing.lean(peak) for peak in self.peaks
        ]

    def features(self) -> Floats:
        return features(self.view, self.surfaces, self.peaks, self.ups, self.tints, again=self.again)

    def area_mm2(self, surface: str, *, around: bool = False) -> float:
        """How much of the field, or of the view `around` it, shows this one of `SURFACES`."""
        return float(((self.surfaces[SURFACES.index(surface)] > 0.5) & (FIELD ^ around)).sum() * CELL_MM**2)

    def unexplained_mm2(self) -> float:
        """The largest patch of plastic on the field in which no piece has its center."""
        plastic = 1 - self.surfaces[SURFACES.index("bare")]
        count, patches = cv2.connectedComponents((plastic > 0.3).astype(np.uint8))
        areas = np.bincount(patches[(plastic > 0.7) & FIELD].astype(int), minlength=count)
        near_center = cv2.dilate((sigmoid(self._centers.max(axis=0)) > 0.3).astype(np.uint8), NEAR)
        areas[patches[near_center > 0].astype(int)] = 0
        # A piece beside the mat may lean over it from outside the view.
        areas[np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1]]).astype(int)] = 0
        return float(areas.max() * CELL_MM**2)
