"""Agreement across frames: what lay untouched through several readings is known better than from one."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.frames import Picture
from vision.mats import MatPose
from vision.pieces import Candidate, MatEvidence
from vision.watching import difference
from vision.watching.scene import Scene

SAME_PLACE_MM = 5.0
"""A third of the smallest piece, so two pieces side by side are never taken for each other."""
REACH_MM = 20.0
"""From where a piece rests: a change this near may be that piece's."""
EARLIER_WEIGHT = 3
"""The most readings that the past counts for, so that a few new ones can always outvote it."""
PLAIN = 0.9
"""A probability from which one picture needs no second opinion."""
ODDS_LIMIT = 0.005
"""No single reading counts as surer than this is from 0 or 1."""
UNSEEN_SCORE = 0.02
"""Stands in for a candidate that a reading did not list at all."""
FORGOTTEN_SCORE = 0.05


@dataclass(frozen=True, slots=True)
class _Known:
    candidate: Candidate
    readings: int


class Memory:
    """The candidates on one mat, for as long as it lies in one place."""

    def __init__(self) -> None:
        self._known: list[_Known] = []
        self._picture: Picture | None = None

    def join(self, evidence: MatEvidence, scene: Scene, pose: MatPose) -> MatEvidence:
        """The new evidence, weighed with earlier readings wherever nothing has moved since.

        On a mat where something moved, whatever the new picture shows plainly stands. Where only the light changed,
        a plain difference is two readings disagreeing: it leaves doubt, and the next reading decides.
        """
        small = pose.scaled(1 / scene.scale)
        x, y, width, height = cv2.boundingRect(small.outline(REACH_MM).astype(np.float32))
        if self._picture is None:
            self._box = np.s_[max(0, y) : y + height, max(0, x) : x + width]
        before, self._picture = self._picture, scene.soft[self._box].copy()
        if before is None:
            self._known = [_Known(candidate, 1) for candidate in evidence.candidates]
        elif cv2.countNonZero(moved := difference.moved(before, self._picture)):
            earlier = self._untouched(moved, small)
            self._known = [
                _Known(new, 1) if old is None or _plain(new) else _blend(old, new)
                for new, old in _paired(evidence.candidates, earlier)
            ]
        else:
            self._known = self._reconciled(evidence.candidates)
        return replace(evidence, candidates=tuple(known.candidate for known in self._known))

    def _untouched(self, moved: difference.Mask, small: MatPose) -> list[_Known]:
        rows, columns = np.nonzero(moved)
        if not self._known:
            return self._known
        changed = np.column_stack([columns + self._box[1].start, rows + self._box[0].start])
        places = small.to_pixels(np.array([(known.candidate.x, known.candidate.y) for known in self._known]))
        return [
            known
            for known, place in zip(self._known, places, strict=True)
            if np.abs(changed - place).max(axis=1).min() > REACH_MM * small.px_per_mm
        ]

    def _reconciled(self, candidates: tuple[Candidate, ...]) -> list[_Known]:
        pairs = _paired(candidates, self._known)
        joined = [_blend(old or _Known(replace(new, score=UNSEEN_SCORE), 1), new) for new, old in pairs]
        gone = [known for known in self._known if not any(known is old for _, old in pairs)]
        joined += [_blend(known, replace(known.candidate, score=UNSEEN_SCORE)) for known in gone]
        return [known for known in joined if known.candidate.score >= FORGOTTEN_SCORE]


def _plain(candidate: Candidate) -> bool:
    return candidate.score >= PLAIN and max(candidate.colors.values()) >= PLAIN


def _contradicts(new: Candidate, old: Candidate) -> bool:
    """Whether the new reading plainly shows what the old one all but ruled out."""
    if new.score <= 1 - PLAIN:
        return old.score >= PLAIN
    color = max(new.colors, key=new.colors.__getitem__)
    return new.score >= PLAIN and (old.score <= 1 - PLAIN or new.colors[color] - old.colors[color] >= 2 * PLAIN - 1)


def _paired(candidates: tuple[Candidate, ...], earlier: list[_Known]) -> list[tuple[Candidate, _Known | None]]:
    """Each candidate with the earlier one in its place. The closest and most alike are paired first."""
    near = sorted(
        (gap + SAME_PLACE_MM * abs(new.score - old.candidate.score), i, j)
        for i, new in enumerate(candidates)
        for j, old in enumerate(earlier)
        if (gap := math.hypot(new.x - old.candidate.x, new.y - old.candidate.y)) <= SAME_PLACE_MM
    )
    partners: dict[int, int] = {}
    for _, i, j in near:
        if i not in partners and j not in partners.values():
            partners[i] = j
    return [(new, earlier[partners[i]] if i in partners else None) for i, new in enumerate(candidates)]


def _blend(old: _Known, new: Candidate) -> _Known:
    """The mean of the log odds: readings of one scene share their errors, so they must not add up to certainty."""
    if old.readings and _contradicts(new, old.candidate):
        colors = {name: (old.candidate.colors[name] + chance) / 2 for name, chance in new.colors.items()}
        return _Known(replace(new, score=(old.candidate.score + new.score) / 2, colors=colors), 0)
    share = old.readings / (old.readings + 1)

    def mean(earlier: float, later: float) -> float:
        return float(max(earlier, ODDS_LIMIT) ** share * max(later, ODDS_LIMIT) ** (1 - share))

    there, absent = mean(old.candidate.score, new.score), mean(1 - old.candidate.score, 1 - new.score)
    colors = {name: old.candidate.colors[name] ** share * chance ** (1 - share) for name, chance in new.colors.items()}
    total = sum(colors.values())
    colors = {name: chance / total for name, chance in colors.items()} if total else dict(new.colors)
    return _Known(replace(new, score=there / (there + absent), colors=colors), min(old.readings + 1, EARLIER_WEIGHT))
