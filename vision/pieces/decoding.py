"""Turns the network's answers into candidates and areas."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import framing, layout
from vision.pieces.clues import clues
from vision.pieces.evidence import Candidate, MatEvidence
from vision.pieces.layout import CELL_MM, LEFT_MM, LEVELS, SURFACES, TOP_MM
from vision.pieces.network import Floats
from vision.pieces.odds import Odds
from vision.pieces.peaks import APART_MM, NEAR, PLACES, Peak, find_peaks, sigmoid, softmax
from vision.pieces.view import LitView
from vision.sightings import COLORS, PieceKind

FAINTEST = 0.05
"""The lowest score that is reported."""
ON_MAT_MM, OFF_MAT_MM = 7.0, 12.0
"""How far outside the outline a piece still rests on the paper, and from where it does not; between, it is doubtful."""
DOUBT = 0.02
"""From this probability of any other reading, a peak is worth a close-up."""
MISNAMED = 0.02
"""In choosing close-ups: how likely a piece is to look like a color that is not in play, against one that is."""
MOST_PEAKS = 160
"""Far more than any game has pieces. Weighing them together costs their square, so a mat with as many is a heap."""
MOST_CLOSE_UPS = 24
"""A mat with more doubts than these is not going to be sure."""
STRAY_MM2 = 90.0
"""Half of a small pyramid."""
STRAY_SCORE = 0.4
"""Too low to be counted, and too high for the mat to be sure."""
OWNER_MM = 55.0
"""A piece's color shows up to this far from where it rests, at the tip of a stack seen at a slant."""


def mean_of(looks: Sequence[Floats]) -> Floats:
    return looks[0] if len(looks) == 1 else sum(looks[1:], looks[0]) / np.float32(len(looks))


def outside_mm(x: Floats, y: Floats) -> Floats:
    return np.asarray(np.maximum(np.maximum(-x, x - WIDTH_MM), np.maximum(-y, y - HEIGHT_MM)), np.float32)


_FIELD = outside_mm(*PLACES) < 0


class Answers:
    """The first network's output for one view."""

    def __init__(self, looks: Sequence[Floats], view: LitView) -> None:
        """Each look has channels, rows and columns."""
        logits = mean_of(looks)
        self.view, self.again = view, len(looks) > 1
        self._centers = logits[layout.CENTERS]
        self._surfaces = softmax(logits[layout.SURFACE], axis=0)
        self.peaks = list(islice(find_peaks(logits), MOST_PEAKS))
        self._on_mat = np.array([on_mat(peak) for peak in self.peaks])

    @cached_property
    def _tints(self) -> list[tuple[float, float, float]]:
        return self.view.tints.at([(peak.row, peak.column) for peak in self.peaks])

    @cached_property
    def ups(self) -> list[framing.Point]:
        """What a close-up of each peak turns to the top."""
        shown = [self._surfaces[SURFACES.index(color)] for color in COLORS["zoob"]]
        return [
            framing.shaft(peak, shown[peak.channel - 1]) if peak.channel else framing.lean(peak) for peak in self.peaks
        ]

    def clues(self) -> Floats:
        return clues(self.view, self._surfaces, self.peaks, self.ups, self._tints, again=self.again)

    def area_mm2(self, surface: str, *, around: bool = False) -> float:
        """How much of the field, or of the view `around` it, shows this one of `SURFACES`."""
        return float(((self._surfaces[SURFACES.index(surface)] > 0.5) & (_FIELD ^ around)).sum() * CELL_MM**2)

    def unexplained_mm2(self) -> float:
        """The largest patch of plastic on the field in which no piece has its center."""
        plastic = 1 - self._surfaces[SURFACES.index("bare")]
        count, patches = cv2.connectedComponents((plastic > 0.3).astype(np.uint8))
        areas = np.bincount(patches[(plastic > 0.7) & _FIELD].astype(int), minlength=count)
        near_center = cv2.dilate((sigmoid(self._centers.max(axis=0)) > 0.3).astype(np.uint8), NEAR)
        areas[patches[near_center > 0].astype(int)] = 0
        # A piece beside the mat may lean over it from outside the view.
        areas[np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1]]).astype(int)] = 0
        return float(areas.max() * CELL_MM**2)

    def doubts(self, odds: Odds, in_play: Floats) -> list[int]:
        """The indexes of the peaks that are worth a close-up, the most doubtful first."""
        paints, (there, stacked) = odds.paints[:, 0], odds.levels.T[:2]
        named = (paints * in_play).max(axis=1) / (paints @ np.maximum(in_play, MISNAMED))
        doubts = (1 - (there - stacked) * named) * (self._on_mat > 0)
        return [at for at in np.argsort(-doubts)[:MOST_CLOSE_UPS].tolist() if doubts[at] > DOUBT]

    def evidence(self, bare: MatEvidence, odds: Odds | None) -> MatEvidence:
        """The bare evidence with the pieces added. `odds` is None where there is no peak."""
        found = list(self._describe(bare.kind, odds)) if odds else []
        found += list(self._strays(bare.kind, found))
        found.sort(key=lambda candidate: (candidate.y, candidate.x))
        unfound = 1 - float((1 - odds.unfound * (self._on_mat > 0)).prod()) if odds else 0.0
        return replace(bare, candidates=tuple(found), unfound=unfound)

    def _strays(self, kind: PieceKind, found: list[Candidate]) -> Iterator[Candidate]:
        """A doubt for each patch of a color that no piece nearby has: it may be a missed piece, or a misnamed one."""
        for color in COLORS[kind]:
            shown = (self._surfaces[SURFACES.index(color)] > 0.6) & _FIELD
            if shown.sum() * CELL_MM**2 < STRAY_MM2:
                continue
            owners = [(c.x, c.y) for c in found if c.score >= 0.5 and c.colors[color] >= 0.3]
            _, _, boxes, middles = cv2.connectedComponentsWithStats(shown.astype(np.uint8))
            for cells, (column, row) in zip(boxes[1:, cv2.CC_STAT_AREA].tolist(), middles[1:].tolist(), strict=True):
                x, y = (column + 0.5) * CELL_MM + LEFT_MM, (row + 0.5) * CELL_MM + TOP_MM
                well_inside = min(x, y, WIDTH_MM - x, HEIGHT_MM - y) > APART_MM
                owned = any(math.dist((x, y), owner) < OWNER_MM for owner in owners)
                if cells * CELL_MM**2 >= STRAY_MM2 and well_inside and not owned:
                    colors = {name: float(name == color) for name in COLORS[kind]}
                    (tint,) = self.view.tints.at((row, column))
                    yield Candidate(x=x, y=y, score=STRAY_SCORE, colors=colors, tint=tint)

    def _describe(self, kind: PieceKind, odds: Odds) -> Iterator[Candidate]:
        peaks, paints, forms = self.peaks, odds.paints, odds.forms
        levels = odds.levels * self._on_mat[:, None]
        for at, level in np.argwhere(levels >= FAINTEST).tolist():
            peak, form = peaks[at], forms[at, min(level, LEVELS - 1)]
            of_this_kind = (peak.channel > 0) == (kind == "zoob")
            colors = dict(zip(COLORS[kind], paints[at, level].tolist(), strict=True))
            # A black pyramid from straight above may show no facets, and then nothing tells it from a black block.
            strange = float(form[-1]) * (1 - colors.get("black", 0))
            yield Candidate(
                x=peak.rest[0],
                y=peak.rest[1],
                score=float(levels[at, level]),
                colors=colors,
                size=layout.SIZES[int(form[:-1].argmax())] if kind == "pyramid" else None,
                on_top=level > 0,
                stranger=1.0 if not of_this_kind else 0.0 if peak.channel else strange,
                tint=self._tints[at],
            )


def on_mat(peak: Peak) -> float:
    x, y = peak.rest
    beyond_mm = max(-x, x - WIDTH_MM, -y, y - HEIGHT_MM)
    return min(max((OFF_MAT_MM - beyond_mm) / (OFF_MAT_MM - ON_MAT_MM), 0), 1)
