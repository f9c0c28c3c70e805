"""Follows the places on one mat from reading to reading. A place is where a piece, or a stack, stands."""

import itertools
import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from vision.pieces.accounts import Accounts, Combined, Posteriors, counted
from vision.pieces.beliefs import UNTOUCHED_ODDS, Belief, Chances, Histories, Stacking, normalized, overlap, reading_of
from vision.pieces.evidence import OTHER, Detection, MatEvidence
from vision.sightings import Content

SAME_PLACE_MM = 5.0
"""A third of the smallest piece, so two pieces side by side are never taken for each other."""
BODY_MM, REACH_MM = 13.0, 22.0
"""Half of the largest base; and how far from there a stack's tip shows, seen at a slant."""
FAINT_SHARE, PLAIN_SHARE = 0.003, 0.15
"""Of the picture around a place: the least and the most change that counts."""
PUSHED_MM = 6.0
"""From this shift, a base was pushed about, however far."""
MOST_PUSHED = 2
"""If more places are both emptied and filled at once, the mat was laid out anew, and a likeness is no proof."""
READINGS = 3
"""How many are averaged. Readings of one scene share their errors, so they must not add up to certainty."""
ALIKE, KNOWN = 0.5, 0.97
"""The overlap from which two readings may be of one thing; and the probability from which a content is known."""
MISCOUNTED_ODDS, RECORDED_ODDS = 0.001, 0.05
"""Assumed, for each piece: that a count was off though the table added up; and that a record is, after a restart."""

NOTHING: Chances = {(): 1.0}
_ids = itertools.count(1)


@dataclass(frozen=True)
class Place:
    """One detection, followed over time."""

    detection: Detection
    readings: tuple[Chances, ...]
    """The last few since it was touched."""
    colors: Sequence[str]
    belief: Belief | None = None
    answer: Content | None = None
    """What the players said, if it has not been touched since."""
    id: int = field(default_factory=_ids.__next__)

    @cached_property
    def reading(self) -> Chances:
        return normalized(item for reading in self.readings for item in reading.items())

    @cached_property
    def histories(self) -> Histories:
        if self.belief:
            return self.belief.given(self.reading, self.colors)
        return {((), content): chance for content, chance in self.reading.items()}

    @cached_property
    def accounts(self) -> Accounts:
        """They count each color twice: now, and when the table last added up."""
        (before, now), colors = zip(*self.histories, strict=True), (*self.colors, OTHER)
        return Accounts(np.hstack([counted(now, colors), counted(before, colors)]), [*self.histories.values()], now)

    @property
    def is_answered(self) -> bool:
        """Whether the players have said what is here since a hand was last over the mat."""
        return bool(self.belief and not self.belief.odds)

    def chances(self, posteriors: Posteriors | None = None) -> Chances:
        """Of what it holds now, by itself or among these accounts."""
        weights = posteriors[self.accounts] if posteriors else self.accounts.weights
        return normalized(zip(self.accounts.contents, weights.tolist(), strict=True))

    def confirmed(self, chances: Chances) -> "Place":
        histories, odds = {(of, of): p for of, p in chances.items()}, 0 if self.is_answered else UNTOUCHED_ODDS
        return replace(self, belief=Belief(histories, self.reading, odds, is_confirmed=True))

    def gap(self, other: Detection) -> float:
        return math.hypot(self.detection.x - other.x, self.detection.y - other.y)


class FollowedMat:
    """The places on one mat, and its counts when the table last added up."""

    def __init__(
        self,
        evidence: MatEvidence,
        colors: Sequence[str],
        stacking: Stacking,
        recorded: Mapping[str, int] | None = None,
    ) -> None:
        self.evidence, self.colors, self._stacking = evidence, colors, stacking
        self.places = [place if recorded is None else place.confirmed(place.reading) for place in self._detected()]
        self._emptied: list[Place] = []
        """Those whose pieces have gone since the table last added up."""
        self._counts, self._miscounted_odds = recorded, RECORDED_ODDS
        self._combined: tuple[object, Combined] | None = None

    def accounts(self) -> Combined:
        """Those are likelier that agree with the earlier counts."""
        parts, colors = [place.accounts for place in self.places + self._emptied], (*self.colors, OTHER)
        if self._combined is None or self._combined[0] != (parts, self._counts, colors):
            both = Combined(parts, 2 * len(colors))
            both.counts, before = np.hsplit(both.counts, 2)
            if self._counts is not None:
                off = abs(before - [self._counts.get(color, 0) for color in colors]).sum(axis=1)
                both.weights = both.weights * self._miscounted_odds**off
            self._combined = (parts, self._counts, colors), Combined([both], len(colors))
        return self._combined[1]

    def update(self, evidence: MatEvidence, *, disturbed: bool) -> None:
        """Takes up a new reading, whose `changes` are those since the last."""
        self.evidence = evidence
        for at, place in enumerate(self.places):
            if disturbed and place.is_answered and place.belief:  # A hand can make a change too faint to see.
                self.places[at] = replace(place, belief=replace(place.belief, odds=UNTOUCHED_ODDS), id=next(_ids))
        stayed, gone, come = _paired(self.places, self._detected(), SAME_PLACE_MM)
        # Where the picture is the same, a detection that comes or goes is one reading against the others.
        stayed += [(old, replace(old, readings=(NOTHING,))) for old in gone if not self._changed(old)]
        for now in (now for now in come if not self._changed(now)):
            empty = replace(now, readings=(NOTHING,))
            stayed.append((empty if self._counts is None else empty.confirmed(NOTHING), now))
        gone, come = [*filter(self._changed, gone)], [*filter(self._changed, come)]
        if min(len(gone), len(come)) <= MOST_PUSHED:
            pushed, gone, come = _paired(gone, come, math.inf)
            stayed += pushed
        else:
            gone += [old for old, _ in stayed if self._changed(old, BODY_MM)]
            come += [now for old, now in stayed if self._changed(old, BODY_MM)]
            stayed = [(old, now) for old, now in stayed if not self._changed(old, BODY_MM)]
        followed = [self._followed(old, now) for old, now in stayed]
        self.places = [place for place in followed if place.reading != NOTHING] + come
        for place in gone + [place for place in followed if place.reading == NOTHING]:
            histories: Histories = normalized(((was, ()), chance) for (was, _), chance in place.histories.items())
            if any(was for was, _ in histories):
                self._emptied.append(replace(place, readings=(NOTHING,), belief=Belief(histories, NOTHING, 0)))

    def answer(self, answers: Mapping[int, Content]) -> list[Content]:
        """Takes the players' word, and returns what is news."""
        news = []
        for at, place in enumerate(self.places):
            said = tuple(sorted(answers.get(place.id, (OTHER,))))
            if set(said) <= set(self.colors) and not (place.is_answered and place.answer == said):
                pairs = place.histories.items()
                histories = normalized(((was, said), p if now == said else p / 1000) for (was, now), p in pairs)
                self.places[at] = replace(place, belief=Belief(histories, place.reading, 0), answer=said)
                news.append(said)
        return news

    def answers(self) -> dict[int, Content]:
        return {place.id: place.answer for place in self.places if place.answer is not None}

    def reinterpret(self, evidence: MatEvidence, colors: Sequence[str], stacking: Stacking) -> None:
        """Takes the last reading again, with other colors in play, or more known about them or the players."""
        self.evidence, self.colors, self._stacking = evidence, colors, stacking
        pairs, _, self.places = _paired(self.places, self._detected(), SAME_PLACE_MM)
        for old, now in pairs:
            in_play = {color for _, content in old.histories for color in content} <= {*self.colors, OTHER}
            if old.belief and in_play and (old.answer is not None or overlap(old.reading, now.reading) >= ALIKE):
                belief = Belief(old.histories, now.reading, min(old.belief.odds, UNTOUCHED_ODDS))
                self.places.append(replace(now, belief=belief, answer=old.answer, id=old.id))
            else:
                self.places.append(replace(now, id=old.id))
                self._counts = None if old.belief else self._counts

    def confirm(self, posteriors: Posteriors, counts: Mapping[str, int]) -> None:
        """The totals bear out these counts. A place that they leave in doubt keeps its own chances."""
        self._counts, self._miscounted_odds, self._emptied = counts, MISCOUNTED_ODDS, []
        for at, place in enumerate(self.places):
            chances, belief = place.chances(posteriors), place.belief
            best = max(chances, key=chances.__getitem__)
            # A belief is formed once, or the same totals would count again and again.
            if not (belief and belief.is_confirmed) or chances[best] >= KNOWN > belief.histories.get((best, best), 0):
                self.places[at] = place.confirmed(chances if chances[best] >= KNOWN else place.chances())

    @property
    def wavers(self) -> bool:
        """Whether the last reading of an untouched place plainly differs from the one before."""
        return any(len(place.readings) > 1 and overlap(*place.readings[-2:]) < ALIKE for place in self.places)

    def _detected(self) -> list[Place]:
        detections, colors = self.evidence.detections, self.colors
        return [Place(seen, (reading_of(seen, colors, self._stacking),), colors) for seen in detections]

    def _followed(self, old: Place, now: Place) -> Place:
        """The more a place's picture differs, and the less its base has moved, the likelier it was restacked."""
        if not self._changed(old):
            if now.reading != NOTHING and min(overlap(reading, now.reading) for reading in old.readings) > 0.9999:
                return old  # With all that has been worked out from it.
            return replace(old, detection=now.detection, readings=(*old.readings, *now.readings)[-READINGS:])
        if old.belief is None:
            return now
        # What changes most places at once is the light, the camera or a knock.
        usual = statistics.median([0, 0, *(self._changed(other, BODY_MM) for other in self.places if other is not old)])
        stands_out = (min(self._changed(old, BODY_MM), PLAIN_SHARE) + FAINT_SHARE) / (usual + FAINT_SHARE)
        odds = stands_out * math.exp(-min(old.gap(now.detection), PUSHED_MM)) if self._stacking else 0
        return replace(now, belief=Belief(old.histories, old.reading, max(odds, UNTOUCHED_ODDS)))

    def _changed(self, place: Place, reach_mm: float = REACH_MM) -> float:
        changes = self.evidence.changes
        return changes.near(place.detection.x, place.detection.y, reach_mm) if changes else 1.0


def _paired(
    before: Sequence[Place], after: Sequence[Place], reach_mm: float
) -> tuple[list[tuple[Place, Place]], list[Place], list[Place]]:
    """Pairs of an old and a new place, the nearest and most alike first; and what is left of each.

    Beyond the same place, only those of the same size that read alike are paired.
    """
    costs = []
    for (i, old), (j, now) in itertools.product(enumerate(before), enumerate(after)):
        gap, same_size = old.gap(now.detection), old.detection.sizes[:1] == now.detection.sizes[:1]
        if gap <= SAME_PLACE_MM or (gap <= reach_mm and same_size and overlap(old.reading, now.reading) >= ALIKE):
            costs.append((min(gap, 10) + 20 * (1 - overlap(old.reading, now.reading)), i, j))
    olds, news = dict(enumerate(before)), dict(enumerate(after))
    pairs = [(olds.pop(i), news.pop(j)) for _, i, j in sorted(costs) if i in olds and j in news]
    return pairs, list(olds.values()), list(news.values())
