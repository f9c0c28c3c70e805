"""What would settle the doubt about one place: a question, or something that the players can do."""

from collections.abc import Iterable, Sequence

from i18n import tr
from vision.color_names import color_name
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces.evidence import OTHER, MatEvidence
from vision.pieces.places import Place
from vision.pieces.quality import POOR_BLUR_MM, POOR_NOISE, POOR_PAPER
from vision.positions import position_name
from vision.sightings import Content, Question
from vision.trouble import Cause, Trouble

NEIGHBOR_MM = 35.0


def question(place: Place, ranked: Sequence[Content], doubt: float = 0.0) -> Question:
    """The choices are the likeliest few, and then what else a player may well see there."""
    playable = [content for content in ranked if OTHER not in content]
    color = next((content[0] for content in playable if content), place.colors[0])
    x, y = round(place.detection.x, 1), round(place.detection.y, 1)
    if all(len(content) == 1 for content in ranked[:2]):
        singles = [*(content for content in playable if len(content) == 1), *((of,) for of in place.colors)]
        return Question("color", place.id, x, y, tuple(dict.fromkeys(singles)), doubt)
    choices = tuple(dict.fromkeys([*playable[:4], *((color,) * count for count in (1, 2, 3, 0))]))
    return Question("color" if len({*map(len, ranked[:2])}) == 1 else "count", place.id, x, y, choices, doubt)


def request(place: Place, rivals: Sequence[Content], others: Iterable[Place], evidence: MatEvidence) -> str:
    """What the players could do instead of answering. `rivals` are its two likeliest contents."""
    seen = place.detection
    where = position_name(seen.x / WIDTH_MM, seen.y / HEIGHT_MM)
    if len(rivals[0]) > 1:
        return Trouble.PILED
    if not (0 <= seen.x <= WIDTH_MM and 0 <= seen.y <= HEIGHT_MM):
        return Cause(tr("a piece {where} is over the line", where=where), tr("please move it onto the mat or off it"))
    if poor := _poor_picture(evidence):
        return poor
    if len(rivals[-1]) > 1:
        remedy = tr("please spread them out, or nudge it if it stands alone")
        return Cause(tr("one piece may hide another {where}", where=where), remedy)
    if (OTHER,) in rivals and seen.color not in place.colors:
        cause = tr("a piece {where} looks {color}, which is not in play", where=where, color=color_name(seen.color))
        return Cause(cause, tr("please take it off or turn it"))
    if () not in rivals:
        remedy = tr("please turn it or move it a little")
        return Cause(tr("the color of a piece {where} is unclear", where=where), remedy)
    if any(other.gap(seen) < NEIGHBOR_MM for other in others):
        return Cause(tr("pieces {where} are close together", where=where), tr("please spread them out"))
    return Cause(tr("something {where} is hard to make out", where=where), tr("please move it a little"))


def _poor_picture(evidence: MatEvidence) -> str:
    if evidence.flaw:
        return evidence.flaw
    if evidence.blur_mm > POOR_BLUR_MM:
        return Trouble.BLURRED
    if evidence.noise > POOR_NOISE or max(evidence.paper) < POOR_PAPER:
        return Trouble.DARK
    return Trouble.GLARE if evidence.glare else ""
