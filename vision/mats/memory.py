"""Agreement across frames: what lay untouched through several readings is known better than from one."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.frames import Picture
from vision.mats import MatPose
from vision.pieces import Candidate, MatEvidence
from vision.tracking import difference
from vision.tracking.comparing import ComparedFrame
from vision.tracking.difference import Mask

SAME_PLACE_MM = 5.0
"""A third of the smallest piece, so two pieces side by side are never taken for each other."""
REACH_MM = 20.0
"""From where a piece rests: a change this near may be that piece's."""
RIM_MM = 10.0
"""Around the outline, where the tips of pieces show."""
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
    """The candidates on one mat, for as long as it lies in one place.

    For each reading: `compare` the frame, `preview` as often as wanted, then `keep` the final evidence.
    """

    def __init__(self) -> None:
        self._known: list[_Known] = []
        self._picture: Picture | None = None
        self._touched: Mask | None = None

    def compare(self, frame: ComparedFrame, pose: MatPose) -> None:
        """Work out which parts of the mat are as they were at the last reading that was kept."""
        small = pose.scaled(1 / frame.scale)
        self._homography: list[list[float]] = small.homography.tolist()
        if self._picture is None:
            x, y, width, height = cv2.boundingRect(np.maximum(small.outline(RIM_MM), 0).astype(np.float32))
            self._box = np.s_[y : y + height, x : x + width]
        self._now = frame.soft[self._box].copy()
        if self._picture is not None:
            reach_px = 2 * round(REACH_MM * small.px_per_mm) + 1
            touched = difference.touched(self._picture, self._now)
            self._touched = cv2.dilate(touched, np.ones((reach_px, reach_px), np.uint8))

    def preview(self, evidence: MatEvidence) -> MatEvidence:
        """The evidence, weighed with earlier readings wherever nothing has been touched since.

        A plain difference there is two readings disagreeing: it leaves doubt, and the next reading decides.
        """
        return replace(evidence, candidates=tuple(known.candidate for known in self._joined(evidence)))

    def keep(self, evidence: MatEvidence) -> MatEvidence:
        """As `preview`, and remembered."""
        self._known, self._picture = self._joined(evidence), self._now
        return replace(evidence, candidates=tuple(known.candidate for known in self._known))

    def _joined(self, evidence: MatEvidence) -> list[_Known]:
        pairs = _paired(evidence.candidates, self._known)
        paired = {id(old) for _, old in pairs}
        pairs += [(replace(old.candidate, score=UNSEEN_SCORE), old) for old in self._known if id(old) not in paired]
        joined = [
            _Known(new, 1) if self._is_touched(new) or (old and self._is_touched(old.candidate)) else _blend(old, new)
            for new, old in pairs
        ]
        return [known for known in joined if known.candidate.score >= FORGOTTEN_SCORE]

    def _is_touched(self, candidate: Candidate) -> bool:
        if self._touched is None:
            return True
        across, down, depth = (a * candidate.x + b * candidate.y + c for a, b, c in self._homography)
        x, y = across / depth - self._box[1].start, down / depth - self._box[0].start
        height, width = self._touched.shape
        return not (0 <= x < width and 0 <= y < height) or bool(self._touched[int(y), int(x)])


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


def _blend(old: _Known | None, new: Candidate) -> _Known:
    """The mean of the log odds: readings of one scene share their errors, so they must not add up to certainty."""
    if old is None:
        if 0.5 <= new.score < PLAIN:
            return _Known(new, 1)  # Too strong to vote away, and a doubt as it is.
        old = _Known(replace(new, score=UNSEEN_SCORE), 1)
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
