"""Decides: a mat is sure when one account's counts dominate. Otherwise it picks the place to ask about."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.pieces.accounts import Accounts, Combined, Posteriors, Weights
from vision.pieces.beliefs import Stacking, overlap
from vision.pieces.evidence import OTHER, MatEvidence
from vision.pieces.places import FollowedMat, Place
from vision.pieces.questions import question, request
from vision.sightings import COLORS, Content, MatSighting, Piece
from vision.trouble import Trouble

SURE = 0.7
"""The least probability of a sure mat's counts, chosen with `python -m tools.training.measure held-out`."""
SURE_IF_TRICKY = 0.9
PALE = {"white", "clear"}
"""With these colors, with a stack, and with ZOOBs, a mat hides a piece more often at the same probability."""
SURE_IF_SILENT = 0.97
"""Against the other accounts that add up. If one of those is true, the totals will never show it."""

# What players are assumed to do while all mats lie still and uncovered.
IN_HAND_ODDS = 0.03
"""That a piece is in somebody's hand, or beside the mats."""
SPARE_ODDS = 0.0005
"""That a piece which is no part of the game lies on a mat."""

COVERED = MatSighting(sure=False, busy=True, why=Trouble.COVERED)


@dataclass(frozen=True, slots=True)
class Decision:
    """What the accounts make of one mat."""

    sighting: MatSighting
    confidence: float
    """The probability of its counts."""
    contents: Mapping[int, Content]
    """By place, in the likeliest account."""


def decide_alone(evidence: MatEvidence, colors: Sequence[str] = ()) -> MatSighting:
    """One mat from one picture. An unsure one still lists the likeliest pieces, unless it is covered."""
    return COVERED if evidence.covered else decision_on(evidence, colors).sighting


def decision_on(evidence: MatEvidence, colors: Sequence[str] = (), stacking: Stacking = None) -> Decision:
    named = colors or next((tuple(seen.colors) for seen in evidence.detections), ())
    return decide({"": FollowedMat(evidence, named, stacking)}, {})[""]


def among_stacks(seen: MatSighting, evidence: MatEvidence, colors: Sequence[str] = ()) -> MatSighting:
    """Where players stack, a mat stays sure only if its counts are likelier than not when trees are expected."""
    wary = decision_on(evidence, colors, "trees")
    return wary.sighting if seen.sure and (wary.confidence < 0.5 or wary.sighting.counts != seen.counts) else seen


def decide(mats: Mapping[str, FollowedMat], totals: Mapping[str, int], *, whole: bool = True) -> dict[str, Decision]:
    """The mats together. Unless they are the `whole` table, any number of the pieces may be elsewhere.

    If the whole table is sure and adds up, the mats remember it.
    """
    posteriors: dict[Accounts, Weights] = {}
    exact: dict[Accounts, Weights] = {}
    if totals and mats:
        colors = (*next(iter(mats.values())).colors, OTHER)
        table = Combined([mat.accounts() for mat in mats.values()], len(colors))
        wanted = [totals.get(color, 0) for color in colors]
        posterior = table.weighed(wanted, IN_HAND_ODDS if whole else 1.0, SPARE_ODDS)
        posteriors.update(table.spread(posterior))
        if whole and (table.counts[posterior.argmax()] == wanted).all():
            exact.update(table.spread(_only_likeliest(posterior)))
    else:
        for accounts in (mat.accounts() for mat in mats.values()):
            posteriors.update(accounts.spread(accounts.weights / accounts.weights.sum()))
    decisions = {name: _decision(mat, posteriors, exact, alone=not totals) for name, mat in mats.items()}
    sightings = [decision.sighting for decision in decisions.values()]
    if totals and whole and adds_up(sightings, totals):
        for mat, sighting in zip(mats.values(), sightings, strict=True):
            mat.confirm(exact or posteriors, sighting.counts)
    elif totals and whole and all(sighting.sure for sighting in sightings):
        decisions |= _misremembered(mats, decisions, totals)
    return decisions


def _only_likeliest(posterior: Weights) -> Weights:
    return np.asarray(np.arange(len(posterior)) == posterior.argmax(), float)


def _misremembered(
    mats: Mapping[str, FollowedMat], decisions: Mapping[str, Decision], totals: Mapping[str, int]
) -> dict[str, Decision]:
    """With too many of a color, asks about the place whose reading alone would best explain that, if any would."""
    seen, wanted = sum((decision.sighting.counts for decision in decisions.values()), Counter[str]()), Counter(totals)

    def fit(counts: Counter[str]) -> float:
        return SPARE_ODDS ** (counts - wanted).total() * IN_HAND_ODDS ** (wanted - counts).total()

    suspects = [
        (chance * fit(seen - Counter(held) + Counter(other)), name, place, [held, other])
        for name, mat in mats.items()
        for place in mat.places
        if (seen - wanted).keys() & (held := decisions[name].contents[place.id]) and not place.is_answered
        for other, chance in place.reading.items()
    ]
    if not suspects or (best := max(suspects, key=lambda suspect: suspect[0]))[0] <= fit(seen):
        return {}
    _, name, place, rivals = best
    why = request(place, rivals, (), mats[name].evidence)
    sighting = replace(decisions[name].sighting, sure=False, why=why, question=question(place, rivals))
    return {name: replace(decisions[name], sighting=sighting)}


def adds_up(mats: Sequence[MatSighting], totals: Mapping[str, int]) -> bool:
    return all(mat.sure for mat in mats) and sum((mat.counts for mat in mats), Counter[str]()) == Counter(totals)


def _decision(mat: FollowedMat, posteriors: Posteriors, exact: Posteriors, *, alone: bool) -> Decision:
    accounts, evidence = mat.accounts(), mat.evidence
    best = int(posteriors[accounts].argmax())
    confidence, held = float(posteriors[accounts][best]), dict(accounts.unpack(best))
    contents = {place.id: held[place.accounts] for place in mat.places}
    places = sorted(mat.places, key=lambda place: (place.detection.y, place.detection.x))
    pieces = tuple(
        Piece(color, round(seen.x, 1), round(seen.y, 1), seen.size_of(level), place.id)
        for place, seen in ((place, place.detection) for place in places)
        for level, color in enumerate(seen.from_the_bottom(contents[place.id]))
    )
    if alone:
        confidence = _with_shared_doubt(confidence, places, contents, posteriors)
    stacked = any(len(content) > 1 for content in contents.values())
    named = mat.colors if len(mat.colors) < len(COLORS["pyramid"]) else [piece.color for piece in pieces]
    tricky = stacked or evidence.kind == "zoob" or not PALE.isdisjoint(named)
    why, asked = evidence.trouble, None
    unplayed = [place for place in places if OTHER in contents[place.id]]
    doubted = confidence < (SURE_IF_TRICKY if tricky else SURE) or (exact and exact[accounts][best] < SURE_IF_SILENT)
    if not why and (unplayed or doubted):
        # The place to ask about is the one that differs most between these counts and their rivals.
        rivals = dict(accounts.spread(posteriors[accounts] * (1 - _only_likeliest(posteriors[accounts])) + 1e-200))
        likeliest = dict(accounts.spread(_only_likeliest(posteriors[accounts])))
        worst = min(unplayed or places, key=lambda place: overlap(place.chances(likeliest), place.chances(rivals)))
        chances = worst.chances(posteriors)
        ranked = sorted(chances, key=chances.__getitem__, reverse=True)
        asked = question(
            worst,
            ranked[:2] + [content for content in ranked[2:] if chances[content] > 0.001],
            round(1 - chances[ranked[0]], 2),
        )
        others = [place for place in places if place is not worst and contents[place.id]]
        why = request(worst, ranked[:2], others, evidence)
    return Decision(MatSighting(sure=not why, why=why, pieces=pieces, question=asked), confidence, contents)


def _with_shared_doubt(
    confidence: float, places: Sequence[Place], contents: Mapping[int, Content], posteriors: Posteriors
) -> float:
    """Pieces of one plastic in one light are misnamed together, so only the most doubtful of each color counts."""
    named = defaultdict(list)
    for place in places:
        if len(content := contents[place.id]) == 1:
            singles = {of[0]: chance for of, chance in place.chances(posteriors).items() if len(of) == 1}
            named[content].append(singles[content[0]] / sum(singles.values()))
    shared = math.prod(chance for chances in named.values() for chance in sorted(chances)[1:])
    # Many doubtful pieces give the same counts in many ways, which makes none of them surer.
    return min(confidence / shared, 1.0, *map(min, named.values()))
