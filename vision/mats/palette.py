"""This table's colors, learned from tables whose totals are known.

The network knows colors in general. One set of pieces under one lamp varies far less, so once the totals have told
which piece is which, a piece's tint can decide between colors that the network confuses.
"""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vision.pieces import Candidate, MatEvidence
from vision.pieces.tints import TINT_FLOOR

PRESENT = 0.5
FEWEST_PIECES = 3
"""Of a color, to learn it from."""
LEAST_SPREAD = 0.04
"""In log tint. Pieces of one color differ by this much however alike the first few were."""
TAIL = 4.0
"""Degrees of freedom of the t distribution around each color: a tint far from all colors speaks for none."""
APART = 4.0
"""Spreads between two colors' tints from which they are told apart: one piece in forty lies beyond the middle."""
LEAST_CHANCE = 1e-3
"""The totals never give a piece a color that the network thinks less likely than this."""
CONFUSED = 0.1
"""A second color's probability from which a piece counts as confusable."""
CONFUSED_PIECES = 3
CONFUSED_SHARE = 0.25
"""Of the pieces of two colors. Fewer are single pieces that lie awkwardly."""

Floats = NDArray[np.float64]


class Palette:
    """The tints of this table's pieces, learned whenever all of them are in view."""

    def __init__(self) -> None:
        self._colors: list[str] = []
        self._centers: Floats = np.zeros((0, 3))
        self._whitening: Floats = np.eye(3)
        self._apart: NDArray[np.bool_] = np.zeros((0, 0), bool)

    def learn(self, mats: Sequence[MatEvidence], totals: Mapping[str, int], candidates: Sequence[str]) -> None:
        """Learn from the whole table, if every piece is on it and the tints bear out the totals."""
        pieces = _present(mats)
        colors = [color for color in candidates if totals.get(color)]
        counts = np.array([totals[color] for color in colors])
        if len(colors) < 2 or counts.min() < FEWEST_PIECES or len(pieces) != counts.sum():
            return
        chances = np.array([list(map(piece.among(colors).__getitem__, colors)) for piece in pieces])
        labels = _share_out(chances, counts)
        if labels is None:
            return
        tints = _tints(pieces)
        centers = np.array([tints[labels == index].mean(axis=0) for index in range(len(colors))])
        scatter = tints - centers[labels]
        spread = scatter.T @ scatter / (len(pieces) - len(colors)) + LEAST_SPREAD**2 * np.eye(3)
        whitening = np.linalg.cholesky(np.linalg.inv(spread))
        nearest = _distances(tints, centers, whitening).argmin(axis=1)
        if (nearest != labels)[labels != chances.argmax(axis=1)].any():
            return  # The totals ask for a color that a piece does not have: somebody swapped one for a spare.
        apart = _distances(centers, centers, whitening) >= APART
        apart[labels, nearest] = apart[nearest, labels] = False
        self._colors, self._centers, self._whitening, self._apart = colors, centers, whitening, apart

    def applied(self, evidence: MatEvidence) -> MatEvidence:
        """The evidence with each candidate's colors weighed by its tint."""
        if not self._colors or not evidence.candidates:
            return evidence
        distances = _distances(_tints(evidence.candidates), self._centers, self._whitening)
        fits = (1 + distances**2 / TAIL) ** (-(TAIL + 3) / 2)
        nearest = distances.argmin(axis=1)
        # A tint only counts against colors that are clearly apart from the one it is nearest to.
        weights = np.where(self._apart[nearest], fits / fits.max(axis=1, keepdims=True), 1.0)
        return replace(evidence, candidates=tuple(map(self._weighed, evidence.candidates, weights)))

    def alike(
        self, mats: Sequence[MatEvidence], colors: Sequence[str], totals: Mapping[str, int]
    ) -> tuple[tuple[str, str], ...]:
        """Pairs of colors that many pieces hover between, where the totals or the pieces put both on the table."""
        ranked = [sorted(piece.among(colors).items(), key=lambda item: -item[1])[:2] for piece in _present(mats)]
        seen = Counter(best[0][0] for best in ranked)
        confused = Counter(frozenset(dict(best)) for best in ranked if best[-1][1] >= CONFUSED)
        return tuple(
            (one, other)
            for one, other in itertools.combinations([color for color in colors if totals.get(color) or seen[color]], 2)
            if confused[frozenset((one, other))] >= max(CONFUSED_PIECES, CONFUSED_SHARE * (seen[one] + seen[other]))
        )

    def _weighed(self, candidate: Candidate, weights: Floats) -> Candidate:
        """Moves probability among the learned colors only, so a piece of another color stays as strange as it was."""
        chances = np.array([candidate.colors.get(color, 0.0) for color in self._colors])
        weighed = chances * weights
        if not weighed.sum():
            return candidate
        learned = dict(zip(self._colors, (weighed * chances.sum() / weighed.sum()).tolist(), strict=True))
        return replace(candidate, colors={**candidate.colors, **learned})


def _present(mats: Sequence[MatEvidence]) -> list[Candidate]:
    return [candidate for mat in mats for candidate in mat.candidates if candidate.score >= PRESENT]


def _tints(pieces: Sequence[Candidate]) -> Floats:
    return np.log(np.maximum(np.array([piece.tint for piece in pieces], np.float64), 0) + TINT_FLOOR)


def _distances(tints: Floats, centers: Floats, whitening: Floats) -> Floats:
    """In spreads, from each tint to each center."""
    return np.asarray(np.linalg.norm((tints[:, None] - centers[None]) @ whitening, axis=2))


def _share_out(chances: Floats, counts: NDArray[np.int_]) -> NDArray[np.intp] | None:
    """Each piece's color such that the counts come out, recoloring those that mind least. None if one minds much."""
    labels = chances.argmax(axis=1)
    everyone = np.arange(len(labels))
    while (surplus := np.bincount(labels, minlength=len(counts)) - counts).any():
        odds = chances / chances[everyone, labels][:, None] * np.outer(surplus[labels] > 0, surplus < 0)
        piece, color = np.unravel_index(odds.argmax(), odds.shape)
        if odds[piece, color] < LEAST_CHANCE:
            return None
        labels[piece] = color
    return np.asarray(labels, np.intp)
