"""Turns the network's answers into candidates and areas."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import layout
from vision.pieces.evidence import Candidate
from vision.pieces.layout import CELL_MM, CELL_PX, LEFT_MM, LEVELS, PAINTS, SURFACES, TOP_MM
from vision.sightings import COLORS, PieceKind

Floats: TypeAlias = NDArray[np.float32]

FAINTEST = 0.05
"""The lowest score that is reported."""
APART_MM = 7.5
"""Peaks that rest closer together are one piece: two small pyramids stand 14 mm apart, and lie 8 mm apart."""
ON_MAT_MM, OFF_MAT_MM = 7.0, 12.0
"""How far outside the outline a piece still rests on the paper, and from where it does not; between, it is doubtful."""
PAPER_WINDOW_CELLS = 19
"""Wider than any piece, so that some paper shows in every such window."""


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))), np.float32)


def softmax(logits: Floats, axis: int = -1) -> Floats:
    powers = np.exp(logits - logits.max(axis=axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis=axis, keepdims=True), np.float32)


def _outside_mm(x: Floats, y: Floats) -> Floats:
    return np.asarray(np.maximum(np.maximum(-x, x - WIDTH_MM), np.maximum(-y, y - HEIGHT_MM)), np.float32)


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
        found = [
            candidate
            for channel in range(len(self._centers))
            for peak in self._peaks(channel)
            for candidate in self._describe(kind, channel, *peak)
            if candidate.score >= FAINTEST
        ]
        return tuple(sorted(found, key=lambda candidate: (candidate.y, candidate.x)))

    def _peaks(self, channel: int) -> Iterator[tuple[int, int, Floats, Floats]]:
        """Row, column, resting place and the mean answer around each peak, the highest first."""
        heat = self._centers[channel]
        rows, columns = np.nonzero((heat >= FAINTEST) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
        taken = np.empty((0, 2))
        for index in np.argsort(-heat[rows, columns]):
            row, column = int(rows[index]), int(columns[index])
            near = np.s_[:, max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
            weights = self._centers[near][channel] ** 2
            weights /= weights.sum()
            told = (self._logits[near] * weights).sum(axis=(1, 2))
            rest = (self._places[near] * weights).sum(axis=(1, 2)) + told[layout.REST] * layout.REST_UNIT_MM
            if (np.linalg.norm(taken - rest, axis=1) >= APART_MM).all():
                taken = np.vstack([taken, rest])
                yield row, column, rest, told

    def _tint(self, row: int, column: int) -> tuple[float, float, float]:
        top, left = max(row * CELL_PX - 2, 0), max(column * CELL_PX - 2, 0)
        body = np.median(self._view[top : top + 8, left : left + 8].reshape(-1, 3).astype(np.float32), axis=0)
        blue, green, red = (body / self._paper[row, column]).tolist()
        return blue, green, red

    def _describe(
        self, kind: PieceKind, channel: int, row: int, column: int, rest: Floats, told: Floats
    ) -> Iterator[Candidate]:
        on_mat = float(np.interp(_outside_mm(*rest), (ON_MAT_MM, OFF_MAT_MM), (1, 0)))
        lowest = Candidate(
            x=float(rest[0]),
            y=float(rest[1]),
            score=float(self._centers[channel, row, column]) * on_mat,
            colors={},
            tint=self._tint(row, column),
        )
        own = [PAINTS.index(color) for color in COLORS[kind]]
        paints = softmax(told[layout.PAINT].reshape(LEVELS, -1)[:, own])
        forms = softmax(told[layout.FORM].reshape(LEVELS, -1))
        stacked = [1.0, *np.minimum.accumulate(sigmoid(told[layout.ABOVE])).tolist()]
        of_this_kind = (channel > 0) == (kind == "zoob")
        if channel > 0 and of_this_kind:
            paints = softmax(np.tile(self._logits[layout.CENTERS, row, column][1:], (LEVELS, 1)))
            paints[:] = 0.01 * paints + 0.99 * (np.arange(len(own)) == channel - 1)
        for level, chance in enumerate(stacked):
            # A stack that is taller than the network can describe gets a piece of any color, which nobody is sure of.
            known = level < LEVELS
            colors = paints[level].tolist() if known else [1 / len(own)] * len(own)
            form = forms[min(level, LEVELS - 1)]
            yield replace(
                lowest,
                score=lowest.score * chance,
                colors=dict(zip(COLORS[kind], colors, strict=True)),
                size=layout.SIZES[int(form[:-1].argmax())] if kind == "pyramid" else None,
                on_top=level > 0,
                stranger=1.0 if not of_this_kind else 0.0 if channel else float(form[-1]),
            )
