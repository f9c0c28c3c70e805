"""Turns the network's answers into candidates and areas."""

import math
from collections.abc import Collection, Iterator, Mapping

import cv2
import numpy as np

from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import framing, layout
from vision.pieces.evidence import Candidate
from vision.pieces.layout import CELL_MM, LEFT_MM, LEVELS, SURFACES, TOP_MM
from vision.pieces.network import Floats
from vision.pieces.odds import Odds
from vision.pieces.peaks import APART_MM, NEAR, PLACES, Peak, find_peaks, sigmoid, softmax
from vision.pieces.stacks import MISNAMED
from vision.pieces.view import LitView
from vision.sightings import COLORS, PieceKind

FAINTEST = 0.05
"""The lowest score that is reported."""
ON_MAT_MM, OFF_MAT_MM = 7.0, 12.0
"""How far outside the outline a piece still rests on the paper, and from where it does not; between, it is doubtful."""
DOUBT = 0.02
"""From this probability of any other reading, a peak is worth a close-up."""
MOST_CLOSE_UPS = 24
"""A mat with more doubts than these is not going to be sure."""
STRAY_MM2 = 90.0
"""Half of a small pyramid."""
STRAY_SCORE = 0.4
"""Too low to be counted, and too high for the mat to be sure."""
OWNER_MM = 55.0
"""A piece's color shows up to this far from where it rests, at the tip of a stack seen at a slant."""


def _outside_mm(x: Floats, y: Floats) -> Floats:
    return np.asarray(np.maximum(np.maximum(-x, x - WIDTH_MM), np.maximum(-y, y - HEIGHT_MM)), np.float32)


_FIELD = _outside_mm(*PLACES) < 0


class Answers:
    """The network's output for one view: channels, rows and columns."""

    def __init__(self, logits: Floats, view: LitView) -> None:
        self.view = view
        self._centers = logits[layout.CENTERS]
        self._surfaces = softmax(logits[layout.SURFACE], axis=0)
        self.peaks = list(find_peaks(logits))

    def up(self, peak: Peak) -> framing.Point:
        """What a close-up of this peak turns to the top."""
        if not peak.channel:
            return framing.lean(peak)
        return framing.shaft(peak, self._surfaces[SURFACES.index(COLORS["zoob"][peak.channel - 1])])

    def area_mm2(self, surface: str) -> float:
        """How much of the field shows this one of `SURFACES`."""
        return float(((self._surfaces[SURFACES.index(surface)] > 0.5) & _FIELD).sum() * CELL_MM**2)

    def reaching_mm2(self) -> float:
        """How much cover there is around the field. An arm or a head has to cross that."""
        return float(((self._surfaces[SURFACES.index("cover")] > 0.5) & ~_FIELD).sum() * CELL_MM**2)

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

    def doubts(self, kind: PieceKind, colors: Collection[str] = ()) -> list[int]:
        """The indexes of the peaks that are worth a close-up, the most doubtful first."""
        if not self.peaks:
            return []
        odds = Odds(self.peaks, {}, kind, colors)
        in_play = [color in colors or not colors for color in COLORS[kind]]
        named = (odds.paints[:, 0] * in_play).max(axis=1) / (odds.paints[:, 0] @ np.where(in_play, 1, MISNAMED))
        doubts = (1 - odds.levels[:, 0] * (1 - odds.raw_stacked) * named) * [on_mat(peak) > 0 for peak in self.peaks]
        return [at for at in np.argsort(-doubts)[:MOST_CLOSE_UPS].tolist() if doubts[at] > DOUBT]

    def candidates(
        self, kind: PieceKind, colors: Collection[str] = (), close_ups: Mapping[int, Floats] | None = None
    ) -> tuple[Candidate, ...]:
        """`close_ups` has the second network's answer for some of the peaks, by their index."""
        found = list(self._describe(kind, Odds(self.peaks, close_ups or {}, kind, colors))) if self.peaks else []
        found += list(self._strays(kind, found))
        return tuple(sorted(found, key=lambda candidate: (candidate.y, candidate.x)))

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
        levels = odds.levels * np.array([[on_mat(peak)] for peak in peaks])
        tints = self.view.tints.at([(peak.row, peak.column) for peak in peaks])
        for at, level in np.argwhere(levels >= FAINTEST).tolist():
            peak, form = peaks[at], forms[at, min(level, LEVELS - 1)]
            of_this_kind = (peak.channel > 0) == (kind == "zoob")
            yield Candidate(
                x=peak.rest[0],
                y=peak.rest[1],
                score=float(levels[at, level]),
                colors=dict(zip(COLORS[kind], paints[at, level].tolist(), strict=True)),
                size=layout.SIZES[int(form[:-1].argmax())] if kind == "pyramid" else None,
                on_top=level > 0,
                stranger=1.0 if not of_this_kind else 0.0 if peak.channel else float(form[-1]),
                tint=tints[at],
            )


def on_mat(peak: Peak) -> float:
    x, y = peak.rest
    outside_mm = max(-x, x - WIDTH_MM, -y, y - HEIGHT_MM)
    return min(max((OFF_MAT_MM - outside_mm) / (OFF_MAT_MM - ON_MAT_MM), 0), 1)
