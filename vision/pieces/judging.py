"""Decides whether the evidence on a mat can be promised, and what would help if not."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces.briefing import OUT_OF_PLAY
from vision.pieces.evidence import Candidate, MatEvidence, Trouble
from vision.sightings import MatSighting, Piece

SURE = 0.7
"""The least `confidence` of a sure mat, chosen on held-out scenes with `python -m tools.training.measure held-out`."""
SURE_IF_TRICKY = 0.9
PALE = ("white", "clear")
"""With these colors in play, with a stack, and with ZOOBs, a mat hides a piece more often at the same confidence."""
PLAIN = 0.85
"""From this confidence, another look at a sure mat hardly ever changes anything."""
STRANGER = 0.9
"""Real pieces never look quite like the rendered ones, so only a plain stranger is taken for one."""
CROWDED_MM = 30.0
POOR_BLUR_MM = 1.1
POOR_NOISE = 0.035
POOR_PAPER = 70
"""Past these three, a doubt is more likely the picture's fault than the pieces'."""


@dataclass(frozen=True, slots=True)
class _Verdict:
    candidate: Candidate
    color: str
    presence: float
    color_chance: float

    @property
    def present(self) -> bool:
        return self.presence >= 0.5

    @property
    def presence_chance(self) -> float:
        return max(self.presence, 1 - self.presence)

    @property
    def chance(self) -> float:
        """That this verdict is right."""
        return self.presence_chance * (self.color_chance if self.present else 1)


def _verdict(candidate: Candidate, colors: Collection[str]) -> _Verdict:
    shares = candidate.among(colors)
    color = max(shares, key=lambda name: shares[name])
    in_play = min(sum(candidate.colors.get(name, 0.0) for name in shares), 1.0)
    plausible = in_play + OUT_OF_PLAY * (1 - in_play)
    # A faint find in a color that nobody plays is a shadow or a glint. A plain one stays, whatever its color.
    score = candidate.score
    presence = score if score >= 0.5 else score * plausible / (score * plausible + 1 - score)
    return _Verdict(candidate, color, presence, shares[color] * in_play / plausible)


def confidence(evidence: MatEvidence, colors: Collection[str] = ()) -> float:
    """About the probability that every candidate is judged right, and that no piece is missing from them."""
    return _confidence(evidence, [_verdict(candidate, colors) for candidate in evidence.candidates])


def _confidence(evidence: MatEvidence, verdicts: list[_Verdict]) -> float:
    # Pieces of one plastic in one light are misnamed together, so only the most doubtful of each color counts.
    named: dict[str, float] = {}
    for verdict in verdicts:
        if verdict.present:
            named[verdict.color] = min(named.get(verdict.color, 1), verdict.color_chance)
    return math.prod([1 - evidence.unfound, *(verdict.presence_chance for verdict in verdicts), *named.values()])


def is_plain(evidence: MatEvidence, colors: Collection[str] = ()) -> bool:
    """Whether the mat is so sure that looking again would be a waste."""
    return confidence(evidence, colors) >= PLAIN and judge(evidence, colors).sure


def _place(candidate: Candidate) -> str:
    """In words that hold for somebody who has the mat's label nearest."""
    row = ("top", "", "bottom")[min(max(int(3 * candidate.y / HEIGHT_MM), 0), 2)]
    column = ("left", "", "right")[min(max(int(3 * candidate.x / WIDTH_MM), 0), 2)]
    return f"at the {row} {column}".replace("  ", " ").strip() if row or column else "in the middle"


def _poor_picture(evidence: MatEvidence) -> str:
    if evidence.blur_mm > POOR_BLUR_MM:
        return Trouble.BLURRED
    if evidence.noise > POOR_NOISE or max(evidence.paper) < POOR_PAPER:
        return Trouble.DARK
    return Trouble.GLARE if evidence.glare else ""


def _advice(evidence: MatEvidence, verdicts: list[_Verdict]) -> str:
    if all(verdict.chance > 1 - evidence.unfound for verdict in verdicts):
        return _poor_picture(evidence) or "one piece may hide another; please spread them out"
    worst = min(verdicts, key=lambda verdict: verdict.chance)
    candidate, place = worst.candidate, _place(worst.candidate)
    others = [verdict.candidate for verdict in verdicts if verdict.present and verdict is not worst]
    nearest = min((math.dist((other.x, other.y), (candidate.x, candidate.y)) for other in others), default=math.inf)
    if worst.present and (candidate.on_top or nearest == 0):
        return Trouble.PILED
    if not (0 <= candidate.x <= WIDTH_MM and 0 <= candidate.y <= HEIGHT_MM):
        return f"a piece {place} is over the line; please move it onto the mat or off it"
    if poor := _poor_picture(evidence):
        return poor
    if candidate.on_top:
        return f"a piece {place} may be stacked on another; please spread them out, or nudge it if it stands alone"
    if worst.present and worst.color_chance < worst.presence:
        likeliest = max(candidate.colors, key=lambda name: candidate.colors[name])
        if likeliest != worst.color:
            return f"a piece {place} looks {likeliest}, which is not in play; please take it off or turn it"
        return f"the color of a piece {place} is unclear; please turn it or move it a little"
    if nearest < CROWDED_MM:
        return f"pieces {place} are close together; please spread them out"
    return f"something {place} is hard to make out; please move it a little"


def judge(evidence: MatEvidence, colors: Collection[str] = ()) -> MatSighting:
    """The mat's sighting, given the colors in play. An unsure one still lists the likeliest pieces, unless covered."""
    if evidence.covered:
        return MatSighting(sure=False, busy=True, why=str(Trouble.COVERED))
    verdicts = [_verdict(candidate, colors) for candidate in evidence.candidates]
    present = [(verdict.color, verdict.candidate) for verdict in verdicts if verdict.present]
    pieces = tuple(
        Piece(color, round(candidate.x, 1), round(candidate.y, 1), candidate.size)
        for color, candidate in present
        if candidate.stranger < STRANGER
    )
    why = evidence.trouble
    if not why and len(pieces) < len(present):
        why = Trouble.STRANGER
    pale = any(color in PALE for color in colors or (color for color, _ in present))
    tricky = pale or evidence.kind == "zoob" or any(candidate.on_top for _, candidate in present)
    if not why and _confidence(evidence, verdicts) < (SURE_IF_TRICKY if tricky else SURE):
        why = _advice(evidence, verdicts)
    return MatSighting(sure=not why, why=str(why), pieces=pieces)
