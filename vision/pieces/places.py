"""Follows the places on one mat from reading to reading. A place is where a piece, or a stack, stands."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from vision.pieces.accounts import Accounts, Chances, Combined
from vision.pieces.evidence import OTHER, Detection, MatEvidence
from vision.sightings import Content, Watch

SAME_PLACE_MM = 5.0
"""A third of the smallest piece, so two pieces side by side are never taken for each other."""
UNMOVED_MM = 2.5
"""What two readings of a base that has not moved may differ by."""
REACH_MM = 22.0
"""A stack's tip, seen at a slant, shows this far from its base."""
BODY_MM, TURNED_SHARE = 13.0, 0.5
"""A piece put on a stack changes less than this share of the picture this near. Turning the stack changes more."""
NEIGHBOR_MM = 35.0
"""A piece that comes or goes this near changes how a place looks, with its body or its shadow."""
READINGS = 3
"""How many are averaged. Readings of one scene share their errors, so they must not add up to certainty."""
PAST_DOUBT = 0.004
"""Readings of one unchanged place differ freely below this probability."""
NEGLIGIBLE = 1e-5
MISREAD = 1.5e-5
"""The least probability of any color: too little to doubt one piece, but enough when many are off the totals."""

# What players are assumed to do. First the odds that a place which reads as before still holds the same.
ANSWERED_ODDS = 1e12
UNTOUCHED_ODDS = 500.0
TOUCHED_ODDS = 100.0
RECORDED_ODDS = 20.0
"""For each piece, that a mat holds after a restart what was recorded before."""
# Then the odds that a stack has grown, or shrunk, though the detector finds it no taller or shorter.
REBUILT_ODDS = 0.2
"""If a part of it changed while its base stayed, with nothing near to cause that."""
SHIFTED_ODDS = 0.003
"""If it was pushed about, or its surroundings changed."""

_ids = itertools.count(1)


@dataclass(frozen=True)
class Belief:
    """What was last known of a place."""

    chances: Chances
    reading: Chances
    """How it read at the time. The less it still reads so, the less the belief counts."""
    odds: float = UNTOUCHED_ODDS
    answered: bool = False


@dataclass(frozen=True)
class Place:
    """One detection, followed over time."""

    detection: Detection
    readings: tuple[Chances, ...]
    """The last few since it was touched."""
    colors: Sequence[str]
    belief: Belief | None = None
    id: int = field(default_factory=_ids.__next__)

    @cached_property
    def reading(self) -> Chances:
        return _mixed((1.0, reading) for reading in self.readings)

    @cached_property
    def trust(self) -> float:
        """The probability that the belief still holds."""
        if self.belief is None:
            return 0.0
        odds = self.belief.odds * _overlap(self.belief.reading, self.reading) ** 4
        return odds / (1 + odds)

    @cached_property
    def accounts(self) -> Accounts:
        believed = self.belief.chances if self.belief else {}
        return Accounts(_mixed([(self.trust, believed), (1 - self.trust, self.reading)]), (*self.colors, OTHER))

    @property
    def is_known(self) -> bool:
        return bool(self.belief and self.belief.odds >= UNTOUCHED_ODDS and self.trust > 0.9)

    @property
    def is_answered(self) -> bool:
        """Whether the players have said what is here since a hand was last over the mat."""
        return bool(self.belief and self.belief.odds == ANSWERED_ODDS)

    def gap(self, other: Detection) -> float:
        return math.hypot(self.detection.x - other.x, self.detection.y - other.y)


@dataclass(frozen=True)
class _Group:
    """Places whose counts are known together, but not one by one."""

    ids: frozenset[int]
    counts: Mapping[str, int]
    odds: float


class FollowedMat:
    """The places on one mat."""

    def __init__(self, evidence: MatEvidence, watch: Watch, recorded: Mapping[str, int] | None = None) -> None:
        self.evidence, self._watch, self.colors = evidence, watch, watch.candidates
        self.places = self._detected()
        ids = frozenset(place.id for place in self.places)
        self._group = None if recorded is None else _Group(ids, recorded, RECORDED_ODDS)
        self._combined: tuple[object, Combined] | None = None

    def accounts(self) -> Combined:
        key = [place.accounts for place in self.places], self._group, self.colors
        if self._combined is None or self._combined[0] != key:
            colors, group = (*self.colors, OTHER), self._group
            parts = {place.id: place.accounts for place in self.places}
            if group and group.ids <= parts.keys():
                tied = parts[0] = Combined([parts.pop(id_) for id_ in sorted(group.ids)], colors)
                tied.weights = tied.weighed([group.counts.get(of, 0) for of in colors], 1 / group.odds, 1 / group.odds)
            self._combined = key, Combined(list(parts.values()), colors)
        return self._combined[1]

    def update(self, evidence: MatEvidence, *, disturbed: bool) -> None:
        """Takes up a new reading, whose `changes` are those since the last."""
        self.evidence = evidence
        for at, place in enumerate(self.places):
            if disturbed and place.is_answered and place.belief:  # A hand can make a change too faint to see.
                self.places[at] = replace(place, belief=replace(place.belief, odds=UNTOUCHED_ODDS), id=next(_ids))
        known = all(place.is_known for place in self.places)
        stayed, gone, come = _paired(self.places, self._detected(), SAME_PLACE_MM)
        kept = [_reread(old, now) for old, now in stayed if not self._touched(old)]
        # Where the picture is the same, a detection that comes or goes is one reading against the others.
        for old in gone:
            if not self._touched(old) and any(reading.get((), 0) < 1 for reading in old.readings[1 - READINGS :]):
                kept.append(_reread(old, replace(old, readings=({(): 1.0},))))
        for now in come:
            if not self._touched(now):
                nothing: Chances = {(): 1.0}
                belief = Belief(nothing, nothing) if known else None
                kept.append(replace(now, readings=(nothing, *now.readings), belief=belief))
        gone, come = ([place for place in side if self._touched(place)] for side in (gone, come))
        changed = [(old, now) for old, now in stayed if self._touched(old)]
        unmoved = [(old, now) for old, now in changed if old.gap(now.detection) < UNMOVED_MM]
        moved = [*gone, *come, *(now for old, now in changed if old.gap(now.detection) >= UNMOVED_MM)]
        causes = [place for place in moved if place.detection.score > 0.5]
        alone = [old for old, _ in unmoved if all(old.gap(cause.detection) > NEIGHBOR_MM for cause in causes)]
        rebuilt = {old.id for old in alone if 0 < self._changed(old, BODY_MM) < TURNED_SHARE}
        pushed, _, come = _paired(gone, come, math.inf)
        # Where several seem rebuilt at once, it was likelier the light or the camera.
        odds = dict.fromkeys(rebuilt, max(REBUILT_ODDS / max(len(rebuilt), 1) ** 2, SHIFTED_ODDS))
        followed = [_followed(old, now, odds.get(old.id, SHIFTED_ODDS)) for old, now in changed + pushed]
        self.places = kept + followed + come

    def answer(self, answers: Mapping[int, Content]) -> list[Content]:
        """Takes the players' word, and returns what is news."""
        news = []
        for at, place in enumerate(self.places):
            if place.id in answers and set(answers[place.id]) <= set(self.colors):
                belief = Belief({tuple(sorted(answers[place.id])): 1.0}, place.reading, ANSWERED_ODDS, True)
                if not (place.is_answered and place.belief and place.belief.chances == belief.chances):
                    self.places[at], self._group = replace(place, belief=belief), None
                    news.append(answers[place.id])
        return news

    def answers(self) -> dict[int, Content]:
        return {of.id: next(iter(of.belief.chances)) for of in self.places if of.belief and of.belief.answered}

    def reinterpret(self, evidence: MatEvidence, watch: Watch) -> None:
        """Takes the last reading again, with other colors in play or more known about them."""
        self.evidence, self._watch, self.colors = evidence, watch, watch.candidates
        pairs, _, self.places = _paired(self.places, self._detected(), SAME_PLACE_MM)
        for old, now in pairs:
            holds = old.is_known and old.belief and {*itertools.chain(*old.belief.chances)} <= {*self.colors, OTHER}
            belief = replace(old.belief, reading=now.reading) if old.belief and holds else None
            self.places.append(replace(now, belief=belief, id=old.id))

    def confirm(self, chances: Mapping[int, Chances], contents: Mapping[int, Content]) -> None:
        """The totals bear out these contents. Each belief is formed once, or the totals would count again and again."""
        doubtful = frozenset(id_ for id_, content in contents.items() if chances[id_].get(content, 0) < 0.9)
        self._group = _Group(doubtful, Counter(color for id_ in doubtful for color in contents[id_]), UNTOUCHED_ODDS)
        for at, place in enumerate(self.places):
            believed = place.is_known and place.belief and place.belief.chances.get(contents[place.id], 0) > 0.5
            if not believed and place.id not in doubtful:
                # The one doubt that the totals leave is whether a part of it is in somebody's hand.
                whole = Counter(contents[place.id])
                parts = {content: chance for content, chance in chances[place.id].items() if Counter(content) <= whole}
                self.places[at] = replace(place, belief=Belief(_mixed([(1.0, parts)]), place.reading))

    @property
    def wavers(self) -> bool:
        """Whether the last reading of an untouched place plainly differs from the one before."""
        return any(len(place.readings) > 1 and _overlap(*place.readings[-2:]) < 0.5 for place in self.places)

    def _detected(self) -> list[Place]:
        # Only totals can tell a tree from a bright rim, or expose a color that is always misread.
        checked, places = bool(self._watch.totals), []
        for seen in self.evidence.detections:
            chances = seen.chances(self.colors, trees=checked)
            for color in self.colors if checked else ():
                chances[color,] = max(chances.get((color,), 0), MISREAD * seen.score)
            places.append(Place(seen, (chances,), self.colors))
        return places

    def _touched(self, place: Place) -> bool:
        return self._changed(place, REACH_MM) > 0

    def _changed(self, place: Place, reach_mm: float) -> float:
        changes = self.evidence.changes
        return changes.near(place.detection.x, place.detection.y, reach_mm) if changes else 1.0


def _mixed(parts: Iterable[tuple[float, Chances]]) -> Chances:
    sums: defaultdict[Content, float] = defaultdict(float)
    for weight, chances in parts:
        for content, chance in chances.items():
            sums[content] += weight * chance
    total = sum(sums.values())
    return {content: chance / total for content, chance in sums.items() if chance > NEGLIGIBLE * total}


def _overlap(one: Chances, other: Chances) -> float:
    """The Bhattacharyya coefficient: 1 for equal readings, 0 for those with nothing in common."""
    return sum(math.sqrt(chance * other.get(content, 0)) for content, chance in one.items())


def _paired(
    before: Sequence[Place], after: Sequence[Place], reach_mm: float
) -> tuple[list[tuple[Place, Place]], list[Place], list[Place]]:
    """Pairs of an old and a new place, the nearest and most alike first; and what is left of each.

    Beyond the same place, only those of the same size and colors are paired.
    """
    costs = []
    for (i, old), (j, now) in itertools.product(enumerate(before), enumerate(after)):
        gap, same_size = old.gap(now.detection), old.detection.sizes[:1] == now.detection.sizes[:1]
        if gap <= SAME_PLACE_MM or (gap <= reach_mm and same_size and _same_colors(old, now)):
            costs.append((gap + 20 * (1 - _overlap(old.reading, now.reading)), i, j))
    olds, news = dict(enumerate(before)), dict(enumerate(after))
    pairs = [(olds.pop(i), news.pop(j)) for _, i, j in sorted(costs) if i in olds and j in news]
    return pairs, list(olds.values()), list(news.values())


def _reread(old: Place, now: Place) -> Place:
    if min(_overlap(reading, now.reading) for reading in old.readings) > 0.9999 and now.reading.get((), 0) < 1:
        return old  # With all that has been worked out from it.
    return replace(old, detection=now.detection, readings=(*old.readings, *now.readings)[-READINGS:])


def _followed(old: Place, now: Place, restacked_odds: float) -> Place:
    """A place that was touched: it holds the same as before, or is that stack with pieces added or taken off.

    The detector misjudges a stack's height in much the same way before and after, so what counts is how its odds moved.
    """
    if old.belief is None or old.trust < 0.5:
        return now
    was = max(old.belief.chances, key=old.belief.chances.__getitem__)
    if not was or not _same_colors(old, now):
        return now
    grown = {
        tuple(sorted(was + more)) for n in (1, 2) for more in itertools.combinations_with_replacement(now.colors, n)
    }
    shrunk = {fewer for n in range(1, len(was)) for fewer in itertools.combinations(was, n)}
    parts = [(1.0, old.belief.chances)]
    for contents, way in ((grown, 1), (shrunk, -1)) if now.detection.sizes else ():
        before, after = (
            sum(p for of, p in place.reading.items() if (len(of) - len(was)) * way > 0) for place in (old, now)
        )
        # What the detector does not see at all is likelier one piece than two, and in a color that the stack has.
        unseen = {of: 0.1 ** abs(len(of) - len(was)) * (1 if set(of) <= set(was) else 0.2) for of in sorted(contents)}
        shares = _mixed([(0.1, unseen), (1.0, {of: now.reading.get(of, 0) for of in unseen})])
        parts.append((restacked_odds * _odds(after) / _odds(before), shares))
    return replace(now, belief=Belief(_mixed(parts), now.reading, TOUCHED_ODDS))


def _same_colors(*pair: Place) -> bool:
    shares = (_mixed((p / len(of), {(color,): 1.0}) for of, p in at.reading.items() for color in of) for at in pair)
    return _overlap(*shares) >= 0.5


def _odds(probability: float) -> float:
    return (probability + PAST_DOUBT) / (1 - probability + PAST_DOUBT)
