"""Decides: a mat is sure when one account's counts dominate. Otherwise it says what would settle the doubt."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces.accounts import Accounts, Combined, Weights
from vision.pieces.beliefs import overlap
from vision.pieces.evidence import OTHER, MatEvidence
from vision.pieces.places import FollowedMat, Place
from vision.pieces.quality import POOR_BLUR_MM, POOR_NOISE, POOR_PAPER
from vision.sightings import COLORS, Content, MatSighting, Piece, Question, Watch
from vision.trouble import Trouble

SURE = 0.7
"""The least probability of a sure mat's counts, chosen with `python -m tools.training.measure held-out`."""
SURE_IF_TRICKY = 0.9
PALE = {"white", "clear"}
"""With these colors, with a stack, and with ZOOBs, a mat hides a piece more often at the same probability."""
SURE_IF_SILENT = 0.97
"""Against the other accounts that add up. If one of those is true, the totals will never show it."""
NEIGHBOR_MM = 35.0

# What players are assumed to do while all mats lie still and uncovered.
IN_HAND_ODDS = 0.03
"""That a piece is in somebody's hand, or beside the mats."""
SPARE_ODDS = 0.0004
"""That a piece which is no part of the game lies on a mat."""

COVERED = MatSighting(sure=False, busy=True, why=str(Trouble.COVERED))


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


def decision_on(evidence: MatEvidence, colors: Sequence[str] = ()) -> Decision:
    named = colors or next((tuple(seen.colors) for seen in evidence.detections), ())
    mat = FollowedMat(evidence, Watch(evidence.kind, tuple(named)))
    return decide({"": mat}, {})[""]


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
    return (np.arange(len(posterior)) == posterior.argmax()).astype(float)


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
    why, question = _request(place, rivals, (), mats[name].evidence), _question(place, rivals)
    sighting = replace(decisions[name].sighting, sure=False, why=why, question=question)
    return {name: replace(decisions[name], sighting=sighting)}


def adds_up(mats: Sequence[MatSighting], totals: Mapping[str, int]) -> bool:
    seen = sorted(piece.color for mat in mats for piece in mat.pieces)
    return all(mat.sure for mat in mats) and seen == sorted(of for of, count in totals.items() for _ in range(count))


def _decision(
    mat: FollowedMat, posteriors: Mapping[Accounts, Weights], exact: Mapping[Accounts, Weights], *, alone: bool
) -> Decision:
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
        confidence = min(confidence / _shared_doubt(places, contents, posteriors), 1.0)
    stacked = any(len(content) > 1 for content in contents.values())
    named = mat.colors if len(mat.colors) < len(COLORS["pyramid"]) else [piece.color for piece in pieces]
    tricky = stacked or evidence.kind == "zoob" or not PALE.isdisjoint(named)
    why, question = evidence.trouble, None
    unplayed = [place for place in places if OTHER in contents[place.id]]
    doubted = confidence < (SURE_IF_TRICKY if tricky else SURE) or (exact and exact[accounts][best] < SURE_IF_SILENT)
    if not why and (unplayed or doubted):
        # The place to ask about is the one that differs most between these counts and their rivals.
        rivals = dict(accounts.spread(posteriors[accounts] * (1 - _only_likeliest(posteriors[accounts])) + 1e-200))
        likeliest = dict(accounts.spread(_only_likeliest(posteriors[accounts])))
        worst = min(unplayed or places, key=lambda place: overlap(place.chances(likeliest), place.chances(rivals)))
        chances = worst.chances(posteriors)
        ranked = sorted(chances, key=chances.__getitem__, reverse=True)
        question = _question(worst, ranked[:2] + [content for content in ranked[2:] if chances[content] > 0.001])
        others = [place for place in places if place is not worst and contents[place.id]]
        why = _request(worst, ranked[:2], others, evidence)
    return Decision(MatSighting(sure=not why, why=str(why), pieces=pieces, question=question), confidence, contents)


def _shared_doubt(
    places: Sequence[Place], contents: Mapping[int, Content], posteriors: Mapping[Accounts, Weights]
) -> float:
    """Pieces of one plastic in one light are misnamed together, so only the most doubtful of each color counts."""
    named = defaultdict(list)
    for place in places:
        if len(content := contents[place.id]) == 1:
            singles = {of[0]: chance for of, chance in place.chances(posteriors).items() if len(of) == 1}
            named[content].append(singles[content[0]] / sum(singles.values()))
    return math.prod(chance for chances in named.values() for chance in sorted(chances)[1:])


def _question(place: Place, ranked: Sequence[Content]) -> Question:
    """The choices are the likeliest few, and then what else a player may well see there."""
    playable = [content for content in ranked if OTHER not in content]
    color = next((content[0] for content in playable if content), place.colors[0])
    x, y = round(place.detection.x, 1), round(place.detection.y, 1)
    if all(len(content) == 1 for content in ranked[:2]):
        singles = [*(content for content in playable if len(content) == 1), *((of,) for of in place.colors)]
        return Question("color", place.id, x, y, tuple(dict.fromkeys(singles)))
    choices = tuple(dict.fromkeys([*playable[:4], *((color,) * count for count in (1, 2, 3, 0))]))
    return Question("color" if len({*map(len, ranked[:2])}) == 1 else "count", place.id, x, y, choices)


def _request(place: Place, rivals: Sequence[Content], others: Sequence[Place], evidence: MatEvidence) -> str:
    """What the players could do instead of answering."""
    seen = place.detection
    row = ("top", "", "bottom")[min(max(int(3 * seen.y / HEIGHT_MM), 0), 2)]
    column = ("left", "", "right")[min(max(int(3 * seen.x / WIDTH_MM), 0), 2)]
    where = " ".join(f"at the {row} {column}".split()) if row or column else "in the middle"
    if len(rivals[0]) > 1:
        return Trouble.PILED
    if not (0 <= seen.x <= WIDTH_MM and 0 <= seen.y <= HEIGHT_MM):
        return f"a piece {where} is over the line; please move it onto the mat or off it"
    if poor := _poor_picture(evidence):
        return poor
    if len(rivals[-1]) > 1:
        return f"one piece may hide another {where}; please spread them out, or nudge it if it stands alone"
    if (OTHER,) in rivals and seen.color not in place.colors:
        return f"a piece {where} looks {seen.color}, which is not in play; please take it off or turn it"
    if () not in rivals:
        return f"the color of a piece {where} is unclear; please turn it or move it a little"
    if min((other.gap(seen) for other in others), default=math.inf) < NEIGHBOR_MM:
        return f"pieces {where} are close together; please spread them out"
    return f"something {where} is hard to make out; please move it a little"


def _poor_picture(evidence: MatEvidence) -> str:
    if evidence.flaw:
        return evidence.flaw
    if evidence.blur_mm > POOR_BLUR_MM:
        return Trouble.BLURRED
    if evidence.noise > POOR_NOISE or max(evidence.paper) < POOR_PAPER:
        return Trouble.DARK
    return Trouble.GLARE if evidence.glare else ""
