"""Turns the network's answers into candidates and areas."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import layout
from vision.pieces.evidence import Candidate
from vision.pieces.layout import CELL_MM, LEFT_MM, LEVELS, PAINTS, SURFACES, TOP_MM
from vision.pieces.network import Floats
from vision.pieces.stacks import stack_chances
from vision.pieces.tints import Tints
from vision.sightings import COLORS, PieceKind

FAINTEST = 0.05
"""The lowest score that is reported."""
APART_MM = 7.5
"""Peaks that rest closer together are one piece: two small pyramids stand 14 mm apart, and lie 8 mm apart."""
ON_MAT_MM, OFF_MAT_MM = 7.0, 12.0
"""How far outside the outline a piece still rests on the paper, and from where it does not; between, it is doubtful."""
PYRAMID_PEAK = (1.2, 0.75)
ZOOB_PEAK = (0.72, -0.4)
STACK = (1.1, 0.0)
COLOR_GAIN = 1.0
"""Gains and biases from logits to probabilities, as `python -m training.calibrate` fits them on held-out scenes."""
STRAY_MM2 = 90.0
"""Half of a small pyramid."""
STRAY_SCORE = 0.4
"""Too low to be counted, and too high for the mat to be sure."""
OWNER_MM = 55.0
"""A piece's color shows up to this far from where it rests, at the tip of a stack seen at a slant."""


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))), np.float32)


def softmax(logits: Floats, axis: int = -1) -> Floats:
    powers = np.exp(logits - logits.max(axis=axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis=axis, keepdims=True), np.float32)


def _outside_mm(x: Floats, y: Floats) -> Floats:
    return np.asarray(np.maximum(np.maximum(-x, x - WIDTH_MM), np.maximum(-y, y - HEIGHT_MM)), np.float32)


_ROWS, _COLUMNS = np.indices(layout.VIEW_CELLS)
_PLACES = np.stack([(_COLUMNS + 0.5) * CELL_MM + LEFT_MM, (_ROWS + 0.5) * CELL_MM + TOP_MM]).astype(np.float32)
_FIELD = _outside_mm(*_PLACES) < 0
_NEAR = np.ones((3, 3), np.uint8)
_DOWN, _ACROSS = np.indices(_NEAR.shape).reshape(2, -1) - 1


class Peak(NamedTuple):
    channel: int
    """Among `layout.CENTERS`."""
    row: int
    column: int
    logit: float
    rest: tuple[float, float]
    """Where the piece rests, in the mat's millimeters."""
    told: Floats
    """The mean of all channels around the peak."""


class Answers:
    """The network's output for one view: channels, rows and columns."""

    def __init__(self, logits: Floats, tints: Tints) -> None:
        self._logits = logits
        self._tints = tints
        self._centers = sigmoid(logits[layout.CENTERS])
        self._surfaces = softmax(logits[layout.SURFACE], axis=0)

    def area_mm2(self, surface: str) -> float:
        """How much of the field shows this one of `SURFACES`."""
        return float(((self._surfaces[SURFACES.index(surface)] > 0.5) & _FIELD).sum() * CELL_MM**2)

    def unexplained_mm2(self) -> float:
        """The largest patch of plastic on the field in which no piece has its center."""
        plastic = 1 - self._surfaces[SURFACES.index("bare")]
        count, patches = cv2.connectedComponents((plastic > 0.3).astype(np.uint8))
        areas = np.bincount(patches[(plastic > 0.7) & _FIELD].astype(int), minlength=count)
        near_center = cv2.dilate((self._centers.max(axis=0) > 0.3).astype(np.uint8), _NEAR)
        areas[patches[near_center > 0].astype(int)] = 0
        # A piece beside the mat may lean over it from outside the view.
        areas[np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1]]).astype(int)] = 0
        return float(areas.max() * CELL_MM**2)

    def candidates(self, kind: PieceKind) -> tuple[Candidate, ...]:
        found = list(self._describe(kind, list(self.peaks())))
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
                    yield Candidate(x=x, y=y, score=STRAY_SCORE, colors=colors, tint=self._tints.at((row, column))[0])

    def peaks(self) -> Iterator[Peak]:
        """Channel by channel, the highest first."""
        for channel, heat in enumerate(self._centers):
            if heat.max() >= FAINTEST:
                yield from self._peaks(channel, heat)

    def _peaks(self, channel: int, heat: Floats) -> Iterator[Peak]:
        summits = np.argwhere((heat >= FAINTEST) & (heat == cv2.dilate(heat, _NEAR)))
        summits = summits[np.argsort(-heat[*summits.T])]
        rows = np.clip(summits[:, :1] + _DOWN, 0, heat.shape[0] - 1)
        columns = np.clip(summits[:, 1:] + _ACROSS, 0, heat.shape[1] - 1)
        weights = heat[rows, columns] ** 2
        weights /= weights.sum(axis=1, keepdims=True)
        tolds, centers = ((maps[:, rows, columns] * weights).sum(axis=2).T for maps in (self._logits, _PLACES))
        rests = centers + tolds[:, layout.REST] * layout.REST_UNIT_MM
        taken: list[list[float]] = []
        for (row, column), rest, told in zip(summits.tolist(), rests.tolist(), tolds, strict=True):
            if all(math.dist(other, rest) >= APART_MM for other in taken):
                taken.append(rest)
                logit = float(self._logits[layout.CENTERS][channel, row, column])
                yield Peak(channel, row, column, logit, (rest[0], rest[1]), told)

    def _describe(self, kind: PieceKind, peaks: list[Peak]) -> Iterator[Candidate]:
        if not peaks:
            return
        told, channels = np.array([peak.told for peak in peaks]), np.array([peak.channel for peak in peaks])
        scores = np.array([_presence(peak) for peak in peaks], np.float32)
        above = np.asarray(STACK[0] * told[:, layout.ABOVE] + STACK[1], np.float32)
        # The levels past the second are no matter of habit, so they keep their odds against it.
        further = np.minimum.accumulate(sigmoid(above), axis=1) / sigmoid(above[:, :1])
        stacked = np.where(channels > 0, sigmoid(above[:, 0]), stack_chances(above[:, 0], scores * (channels == 0)))
        levels = scores[:, None] * np.column_stack([np.ones(len(peaks)), stacked[:, None] * further])
        paints = _paints(kind, told, channels, stacked)
        forms = softmax(told[:, layout.FORM].reshape(len(peaks), LEVELS, -1))
        tints = self._tints.at([(peak.row, peak.column) for peak in peaks])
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


def _presence(peak: Peak) -> float:
    gain, bias = ZOOB_PEAK if peak.channel else PYRAMID_PEAK
    x, y = peak.rest
    outside_mm = max(-x, x - WIDTH_MM, -y, y - HEIGHT_MM)
    on_mat = min(max((OFF_MAT_MM - outside_mm) / (OFF_MAT_MM - ON_MAT_MM), 0), 1)
    return on_mat / (1 + math.exp(-gain * peak.logit - bias))


def _paints(kind: PieceKind, told: Floats, channels: NDArray[np.intp], stacked: Floats) -> Floats:
    """The probability of each of this kind's colors, by peak and level."""
    own = [PAINTS.index(color) for color in COLORS[kind]]
    # A stack that is taller than the network can describe gets a piece of any color, which nobody is sure of.
    logits = np.zeros((len(told), LEVELS + 1, len(own)), np.float32)
    logits[:, :LEVELS] = told[:, layout.PAINT].reshape(len(told), LEVELS, -1)[:, :, own]
    logits[stacked < 0.5, 0] = told[stacked < 0.5, layout.ALONE][:, own]
    paints = softmax(COLOR_GAIN * logits)
    if kind == "zoob":
        # Each ZOOB color has its own peaks, so a doubt between two colors shows as two doubtful candidates.
        named = np.arange(len(own)) == channels[channels > 0, None, None] - 1
        paints[channels > 0] = np.where(named, 0.996, 0.001)
    return paints
