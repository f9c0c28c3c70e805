"""Pieces are conserved, so the totals can decide between readings that one picture leaves open.

They only choose among what the picture allows. A piece may be in somebody's hand, so a reading that misses the totals
stays possible: it is merely less likely.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from vision.pieces import Candidate, MatEvidence
from vision.sightings import MatSighting

OPEN = 0.03
"""The least probability at which the picture still allows a reading of one candidate."""
RIVAL = 0.003
"""From this probability a reading that is not open may still be the true reason why the totals are off."""
ASTRAY_ODDS = 0.04
"""That a piece is off the mats, or a spare one on them, while all of them lie still and uncovered.

With `SETTLED`, this lets the totals tip a toss-up over whether a piece is there, but never overturn a leaning.
"""
SETTLED = 0.95
"""How probable a mat's counts must be, given the totals, to be promised."""
MOST_DOUBTS = 8
"""On the whole table. With more, the picture is poor, and errors that cancel out become likely."""
MOST_STORIES = 300


@dataclass(frozen=True, slots=True)
class _Story:
    """One way to read every doubtful candidate: a color for each, or None for no piece."""

    chance: float
    picks: tuple[str | None, ...]


def surplus(mats: Sequence[MatSighting], totals: Mapping[str, int]) -> Counter[str]:
    """How many more of each color these mats hold than exist; negative where they hold fewer."""
    counts = Counter(piece.color for mat in mats for piece in mat.pieces)
    counts.subtract(totals)
    return counts


def settle(
    doubtful: Mapping[str, MatEvidence], sure: Sequence[MatSighting], totals: Mapping[str, int], colors: Sequence[str]
) -> dict[str, MatEvidence]:
    """Those doubtful mats that the totals decide, with every doubt removed from their evidence."""
    owners = [name for name, evidence in doubtful.items() for _ in evidence.candidates]
    candidates = [candidate for evidence in doubtful.values() for candidate in evidence.candidates]
    options = [_options(candidate, colors) for candidate in candidates]
    allowed = [[pick for pick, chance in option.items() if chance >= OPEN] for option in options]
    if not doubtful or sum(len(picks) > 1 for picks in allowed) > MOST_DOUBTS:
        return {}
    wanted = Counter({color: -count for color, count in surplus(sure, totals).items()})
    stories = [_Story(story.chance * ASTRAY_ODDS ** _astray(story, wanted), story.picks) for story in _stories(options)]
    best = max(stories, key=lambda story: story.chance)
    if _astray(best, wanted) or any(pick not in picks for pick, picks in zip(best.picks, allowed, strict=True)):
        return {}
    return {
        name: replace(
            evidence,
            unfound=0.0,
            candidates=tuple(
                _decided(candidate, pick)
                for owner, candidate, pick in zip(owners, candidates, best.picks, strict=True)
                if owner == name and pick
            ),
        )
        for name, evidence in doubtful.items()
        if _agreement(stories, best, [owner == name for owner in owners]) >= SETTLED
    }


def suspected(mats: Mapping[str, MatEvidence], extra: Counter[str], colors: Sequence[str]) -> dict[str, MatEvidence]:
    """With too many of one color and too few of another: the mat of the piece most like the missing one, now in doubt.

    `extra` is the whole table's `surplus`. The totals only say where to look, so the piece keeps its color.
    """
    suspects = []
    for name, evidence in mats.items():
        for at, candidate in enumerate(evidence.candidates):
            shares = candidate.among(colors)
            seen = max(shares, key=shares.__getitem__)
            if candidate.score >= 0.5 and extra[seen] > 0:
                suspects += [
                    (share, name, at, seen, of) for of, share in shares.items() if extra[of] < 0 and share >= RIVAL
                ]
    if not suspects:
        return {}
    _, name, at, seen, missing = max(suspects)
    candidates = list(mats[name].candidates)
    candidates[at] = replace(candidates[at], colors={seen: 0.55, missing: 0.45})
    return {name: replace(mats[name], candidates=tuple(candidates))}


def _options(candidate: Candidate, colors: Sequence[str]) -> dict[str | None, float]:
    chances: dict[str | None, float] = {None: 1 - candidate.score}
    chances |= {color: candidate.score * chance for color, chance in candidate.among(colors).items()}
    return {pick: chance for pick, chance in chances.items() if chance >= RIVAL}


def _stories(options: Sequence[Mapping[str | None, float]]) -> list[_Story]:
    stories = [_Story(1.0, ())]
    for option in options:
        longer = (_Story(old.chance * chance, (*old.picks, pick)) for old in stories for pick, chance in option.items())
        stories = heapq.nlargest(MOST_STORIES, longer, key=lambda story: story.chance)
    return stories


def _astray(story: _Story, wanted: Counter[str]) -> int:
    counts = Counter(filter(None, story.picks))
    return sum(abs(counts[color] - wanted[color]) for color in {*counts, *wanted})


def _agreement(stories: Sequence[_Story], best: _Story, on_mat: Sequence[bool]) -> float:
    """The probability that one mat's counts are those of the best story."""

    def counts(story: _Story) -> tuple[str, ...]:
        return tuple(sorted(pick for pick, here in zip(story.picks, on_mat, strict=True) if here and pick))

    chances: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for story in stories:
        chances[counts(story)] += story.chance
    return chances[counts(best)] / math.fsum(chances.values())


def _decided(candidate: Candidate, color: str) -> Candidate:
    return replace(candidate, score=1.0, colors={name: float(name == color) for name in candidate.colors})
