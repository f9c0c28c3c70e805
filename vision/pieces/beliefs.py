"""What a place is likely to hold, given what it held before and how it reads now.

The odds were fitted on rendered games: see docs/recognition.md.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias, TypeVar

from vision.pieces.evidence import Detection
from vision.sightings import Content

SECOND_ODDS, THIRD_ODDS = 5.0, {"trees": 50.0, "mixed": 8.0}
"""If a piece is missing: how much likelier than the networks say a stack is, and one of three on a large base."""
OPAQUE, HIDDEN_ODDS = {"black", "white"}, 0.2
"""That a pyramid of these colors hides a smaller one of another."""
FIRST_MIXED_ODDS = 0.1
"""Of a stack of several colors, at a table where none has been seen yet."""
ADDED_ODDS, REMOVED_ODDS, NEW_COLOR_ODDS = 0.1, 0.006, 0.35
"""For each piece that is put on or taken off, and for each color that the stack did not have."""
REPLACED_ODDS = 1e-4
"""That something else altogether stands there."""
UNTOUCHED_ODDS = 0.008
"""What is left of those where the picture has stayed the same."""
READING_WEIGHT = 1.3
"""How much a changed reading counts against these odds."""
PAST_DOUBT = 0.001
"""Readings of one unchanged place differ freely below this probability."""
MISREAD = 3e-6
"""The least probability of any color: too little to doubt one piece, but enough when many are off the totals."""
NEGLIGIBLE = 2e-6
TALLEST = 4

T = TypeVar("T")
Stacking: TypeAlias = Literal["trees", "mixed"] | None
"""What stacks to expect beyond those that the networks see."""
Chances: TypeAlias = Mapping[Content, float]
Histories: TypeAlias = Mapping[tuple[Content, Content], float]
"""The probability of each pair of contents: when the table last added up, and now."""


@dataclass(frozen=True)
class Belief:
    """What was last known of a place, how it read then, and the odds that it has changed since."""

    histories: Histories
    reading: Chances
    odds: float
    is_confirmed: bool = False
    """It dates from a table that added up."""

    def given(self, reading: Chances, colors: Sequence[str]) -> Histories:
        """The networks misjudge a stack in much the same way each time, so what counts is how its reading has moved."""
        alike = overlap(self.reading, reading) ** 2 + NEGLIGIBLE
        most = math.inf if self.odds > UNTOUCHED_ODDS else 1  # With the same picture, no reading argues for a change.

        def outcomes(was: Content, chance: float) -> Iterator[tuple[Content, float]]:
            others = [*reading, *_one_more(was, colors), *_one_fewer(was)] if chance > PAST_DOUBT else []
            for content in dict.fromkeys([was, *others]):
                then, now = self.reading.get(content, 0) + PAST_DOUBT, reading.get(content, 0) + PAST_DOUBT
                changed = self.odds * _change_odds(was, content) * min(now / math.sqrt(then), most) ** READING_WEIGHT
                yield content, chance * (alike * min(now / then, 1) if content == was else changed)

        pairs = self.histories.items()
        return normalized(((first, now), weight) for (first, was), p in pairs for now, weight in outcomes(was, p))


def reading_of(seen: Detection, colors: Sequence[str], stacking: Stacking) -> Chances:
    """A detection's chances, with room for what the networks overlook if any `stacking` is expected."""
    if not stacking:
        return seen.chances(colors)
    mixed_odds = 1 if stacking == "mixed" else FIRST_MIXED_ODDS
    parts: list[tuple[Content, float]] = [((color,), MISREAD * seen.score) for color in colors]
    tall = THIRD_ODDS[stacking] if seen.size_of(0) == "large" else SECOND_ODDS
    has_room = seen.size_of(0) in ("medium", "large")
    for content, chance in seen.chances(colors).items():
        weight = chance * ((1, 1, SECOND_ODDS, tall, tall)[len(content)] if has_room else 1)
        parts.append((content, weight))
        if has_room and OPAQUE & {*content} and chance > PAST_DOUBT:
            hiding = [more for more in _one_more(content, colors) if len({*more}) > 1]
            parts += [(more, weight * mixed_odds * HIDDEN_ODDS / len(colors)) for more in hiding]
    return normalized((of, weight * mixed_odds if len({*of}) > 1 else weight) for of, weight in parts)


def shows_mixing(detections: Iterable[Detection]) -> bool:
    """Whether stacks of several colors are seen: one plainly, or several faintly."""
    mixed = (seen.score * sum(p for stack, p in seen.stacks.items() if len({*stack}) > 1) for seen in detections)
    return math.prod(1 - chance for chance in mixed) < FIRST_MIXED_ODDS


def normalized(weights: Iterable[tuple[T, float]]) -> dict[T, float]:
    """Probabilities, from weights that may name a thing several times."""
    sums: defaultdict[T, float] = defaultdict(float)
    for key, weight in weights:
        sums[key] += weight
    total = sum(sums.values())
    return {key: weight / total for key, weight in sums.items() if weight > NEGLIGIBLE * total}


def overlap(one: Chances, other: Chances) -> float:
    """The Bhattacharyya coefficient: 1 for equal readings, 0 for those with nothing in common."""
    return sum(math.sqrt(chance * other.get(content, 0)) for content, chance in one.items())


def _one_more(content: Content, colors: Sequence[str]) -> list[Content]:
    return [tuple(sorted((*content, color))) for color in colors if 0 < len(content) < TALLEST]


def _one_fewer(content: Content) -> list[Content]:
    return list(itertools.combinations(content, len(content) - 1)) if content[1:] else []


@lru_cache(maxsize=4096)
def _change_odds(was: Content, now: Content) -> float:
    added = (Counter(now) - Counter(was)).total()
    odds = ADDED_ODDS**added * REMOVED_ODDS ** (len(was) + added - len(now)) * NEW_COLOR_ODDS ** len({*now} - {*was})
    return max(odds, REPLACED_ODDS)
