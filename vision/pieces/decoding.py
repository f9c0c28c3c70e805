"""Turns the network's answers into candidates and areas."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.frames import Picture
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import layout
from vision.pieces.evidence import Candidate
from vision.pieces.layout import CELL_MM, CELL_PX, LEFT_MM, LEVELS, PAINTS, SURFACES, TOP_MM
from vision.pieces.network import Floats
from vision.pieces.shafts import Shafts
from vision.sightings import COLORS, PieceKind

FAINTEST = 0.05
"""The lowest score that is reported."""
APART_MM = 7.5
"""Peaks that rest closer together are one piece: two small pyramids stand 14 mm apart, and lie 8 mm apart."""
ON_MAT_MM, OFF_MAT_MM = 7.0, 12.0
"""How far outside the outline a piece still rests on the paper, and from where it does not; between, it is doubtful."""
PYRAMID_PEAK = (1.4, 0.0, 0.0)
ZOOB_PEAK = (0.8, 5.0, -2.5)
STACK = (1.1, 0.0)
COLOR_GAIN = 1.0
"""Gains and biases from logits to probabilities, as `python -m training.calibrate` fits them on held-out scenes."""
STRAY_MM2 = 90.0
"""Half of a small pyramid."""
STRAY_SCORE = 0.4
"""Too low to be counted, and too high for the mat to be sure."""
OWNER_MM = 55.0
"""A piece's color shows up to this far from where it rests, at the tip of a stack seen at a slant."""
PAPER_WINDOW_CELLS = 19
"""Wider than any piece, so that some paper shows in every such window."""


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))), np.float32)


def softmax(logits: Floats, axis: int = -1) -> Floats:
    powers = np.exp(logits - logits.max(axis=axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis=axis, keepdims=True), np.float32)


def _outside_mm(x: Floats, y: Floats) -> Floats:
    return np.asarray(np.maximum(np.maximum(-x, x - WIDTH_MM), np.maximum(-y, y - HEIGHT_MM)), np.float32)


class Peak(NamedTuple):
    channel: int
    """Among `layout.CENTERS`."""
    row: int
    column: int
    logit: float
    shaft: float
    """How well the colors around bear out a ZOOB piece, from 0 to 1; 0 for other things."""
    rest: Floats
    """Where the piece rests, in the mat's millimeters."""
    told: Floats
    """The mean of all channels around the peak."""


class Answers:
    """The network's output for one view: channels, rows and columns."""

    def __init__(self, logits: Floats, view: Picture) -> None:
        self._logits = logits
        self._view = view
        rows, columns = np.indices(logits.shape[1:], np.float32)
        self._places = np.stack([(columns + 0.5) * CELL_MM + LEFT_MM, (rows + 0.5) * CELL_MM + TOP_MM])
        self._field = _outside_mm(*self._places) < 0
        self._centers = sigmoid(logits[layout.CENTERS])
        self._surfaces = softmax(logits[layout.SURFACE], axis=0)
        coarse = cv2.resize(view, logits.shape[:0:-1], interpolation=cv2.INTER_AREA)
        window = np.ones((PAPER_WINDOW_CELLS, PAPER_WINDOW_CELLS), np.uint8)
        self._paper = np.maximum(cv2.morphologyEx(cv2.medianBlur(coarse, 5), cv2.MORPH_CLOSE, window), 1)

    def area_mm2(self, surface: str) -> float:
        """How much of the field shows this one of `SURFACES`."""
        return float(((self._surfaces[SURFACES.index(surface)] > 0.5) & self._field).sum() * CELL_MM**2)

    def unexplained_mm2(self) -> float:
        """The largest patch of plastic on the field in which no piece has its center."""
        plastic = 1 - self._surfaces[SURFACES.index("bare")]
        count, patches = cv2.connectedComponents((plastic > 0.3).astype(np.uint8))
        areas = np.bincount(patches[(plastic > 0.7) & self._field].astype(int), minlength=count)
        near_center = cv2.dilate((self._centers.max(axis=0) > 0.3).astype(np.uint8), np.ones((3, 3), np.uint8))
        areas[patches[near_center > 0].astype(int)] = 0
        # A piece beside the mat may lean over it from outside the view.
        areas[np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1]]).astype(int)] = 0
        return float(areas.max() * CELL_MM**2)

    def candidates(self, kind: PieceKind) -> tuple[Candidate, ...]:
        found = [candidate for peak in self.peaks() for candidate in self._describe(kind, peak)]
        found += list(self._strays(kind, found))
        return tuple(sorted(found, key=lambda candidate: (candidate.y, candidate.x)))

    def _strays(self, kind: PieceKind, found: list[Candidate]) -> Iterator[Candidate]:
        """A doubt for each patch of a color that no piece nearby has: it may be a missed piece, or a misnamed one."""
        for color in COLORS[kind]:
            shown = (self._surfaces[SURFACES.index(color)] > 0.6) & self._field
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
                    yield Candidate(x=x, y=y, score=STRAY_SCORE, colors=colors, tint=self._tint(int(row), int(column)))

    def peaks(self) -> Iterator[Peak]:
        """Channel by channel, the highest first."""
        for channel in range(len(self._centers)):
            yield from self._peaks(channel)

    def _peaks(self, channel: int) -> Iterator[Peak]:
        heat = self._centers[channel]
        rows, columns = np.nonzero((heat >= FAINTEST) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
        taken = np.empty((0, 2))
        shafts = Shafts(self._surfaces[SURFACES.index(COLORS["zoob"][channel - 1])]) if channel and len(rows) else None
        for index in np.argsort(-heat[rows, columns]):
            row, column = int(rows[index]), int(columns[index])
            near = np.s_[:, max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
            weights = self._centers[near][channel] ** 2
            weights /= weights.sum()
            told = (self._logits[near] * weights).sum(axis=(1, 2))
            center = (self._places[near] * weights).sum(axis=(1, 2))
            rest = center + told[layout.REST] * layout.REST_UNIT_MM
            if (np.linalg.norm(taken - rest, axis=1) >= APART_MM).all():
                taken = np.vstack([taken, rest])
                logit = float(self._logits[layout.CENTERS][channel, row, column])
                cell = ((center - self._places[:, 0, 0]) / CELL_MM).tolist()
                shaft = shafts.claim(cell[0], cell[1], keep=logit > -1) if shafts else 0.0
                yield Peak(channel, row, column, logit, shaft, rest, told)

    def _tint(self, row: int, column: int) -> tuple[float, float, float]:
        top, left = max(row * CELL_PX - 2, 0), max(column * CELL_PX - 2, 0)
        body = np.sort(self._view[top : top + 8, left : left + 8].reshape(-1, 3), axis=0)
        blue, green, red = (body[len(body) // 2] / self._paper[row, column]).tolist()
        return blue, green, red

    def _describe(self, kind: PieceKind, peak: Peak) -> Iterator[Candidate]:
        channel, row, column, logit, shaft, rest, told = peak
        gain, shaft_gain, bias = ZOOB_PEAK if channel else PYRAMID_PEAK
        x, y = rest.tolist()
        outside_mm = max(-x, x - WIDTH_MM, -y, y - HEIGHT_MM)
        on_mat = min(max((OFF_MAT_MM - outside_mm) / (OFF_MAT_MM - ON_MAT_MM), 0), 1)
        score = on_mat / (1 + math.exp(-gain * logit - shaft_gain * shaft - bias))
        if score < FAINTEST:
            return
        stacked = [1.0, *np.minimum.accumulate(sigmoid(STACK[0] * told[layout.ABOVE] + STACK[1])).tolist()]
        own = [PAINTS.index(color) for color in COLORS[kind]]
        paints = told[layout.PAINT].reshape(LEVELS, -1)[:, own]
        if stacked[1] < 0.5:
            paints[0] = told[layout.ALONE][own]
        paints = softmax(COLOR_GAIN * paints)
        forms = softmax(told[layout.FORM].reshape(LEVELS, -1))
        of_this_kind = (channel > 0) == (kind == "zoob")
        if channel > 0 and of_this_kind:
            # Each ZOOB color has its own peaks, so a doubt between two colors shows as two doubtful candidates.
            paints[:] = np.where(np.arange(len(own)) == channel - 1, 0.996, 0.001)
        tint = self._tint(row, column)
        for level, chance in enumerate(stacked):
            if score * chance < FAINTEST:
                return
            # A stack that is taller than the network can describe gets a piece of any color, which nobody is sure of.
            colors = paints[level].tolist() if level < LEVELS else [1 / len(own)] * len(own)
            form = forms[min(level, LEVELS - 1)]
            yield Candidate(
                x=x,
                y=y,
                score=score * chance,
                colors=dict(zip(COLORS[kind], colors, strict=True)),
                size=layout.SIZES[int(form[:-1].argmax())] if kind == "pyramid" else None,
                on_top=level > 0,
                stranger=1.0 if not of_this_kind else 0.0 if channel else float(form[-1]),
                tint=tint,
            )
