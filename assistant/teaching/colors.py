"""Pieces that are shown on the mats: counting them, and learning their color."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from assistant.rules.pieces import tidy
from assistant.teaching.drafts import typed_name
from i18n import joined, listed, tr, trn
from vision.color_names import color_name
from vision.frames import Picture
from vision.mats import MatPose, find_mats
from vision.pieces import MatEvidence, MatReader, decide_alone
from vision.pieces.shades import distance, once_each, shade_of, shaded
from vision.sightings import COLORS, PieceKind, Shade
from vision.teaching.colors import pawn_tint

FEWEST_SHOWN = 3
"""With fewer, one piece that lies awkwardly would set the color."""
OTHER_COLOR = 5.0
"""Spreads from the middle of the pieces shown, beyond which one is of another color."""
SAME_SHADE = 1.5
"""Spreads between two taught colors below which every fourth piece would be misnamed."""


def count_pieces(picture: Picture, kind: PieceKind, shades: Sequence[Shade]) -> dict[str, int]:
    """Raises ValueError unless every mat in the picture can be counted."""
    mats = {name: decide_alone(shaded(evidence, shades)) for name, evidence in _examined(picture, kind).items()}
    for name, mat in mats.items():
        if not mat.sure:
            raise ValueError(tr("I cannot count {mat}: {why}.", mat=mat.label(name), why=mat.why))
    counts = tidy(sum((mat.counts for mat in mats.values()), Counter()))
    if not counts:
        raise ValueError(tr("I see no pieces on the mats."))
    return counts


def typed_color(kind: str, typed: str) -> str:
    name = typed_name(typed, 16).lower().replace(" ", "-")
    if kind != "pyramid":
        # Cards and spaces call for ZOOBs by their five colors, and a pawn belongs to a START.
        usual = COLORS["zoob" if kind == "zoob" else "pyramid"]
        if name not in usual:
            raise ValueError(
                tr("Say which color these play for: {colors}.", colors=listed(map(color_name, usual), "or"))
            )
    elif not (name[0].isalpha() and name.replace("-", "").isalpha()):
        raise ValueError(tr("A color's name is made of letters."))
    elif name in set(COLORS["zoob"]) - set(COLORS["pyramid"]):
        raise ValueError(tr("That name is kept for ZOOBs. Try gray, or silvery."))
    return name


def learn_pieces(picture: Picture, kind: PieceKind, name: str, known: Sequence[Shade]) -> tuple[Shade, str]:
    mats = _examined(picture, kind)
    for mat, evidence in mats.items():
        if not evidence.is_usable:
            seen = decide_alone(evidence)
            raise ValueError(tr("I cannot read {mat}: {why}.", mat=seen.label(mat), why=seen.why))
    found = (mat.detections for mat in mats.values())
    pieces = [piece for on_mat in found for piece in once_each(on_mat, lambda _: True) if piece.score > 0.5]
    if len(pieces) < FEWEST_SHOWN:
        how_many = trn("I see {count} piece.", "I see {count} pieces.", len(pieces))
        raise ValueError(joined(how_many, tr("Spread {number} or more on a mat.", number=FEWEST_SHOWN)))
    middle = Shade(name, kind, (tuple(np.median([piece.tint for piece in pieces], axis=0).tolist()),))
    alike = [piece for piece in pieces if distance(middle, piece.tint) < OTHER_COLOR]
    if len(alike) < 0.8 * len(pieces):
        raise ValueError(
            tr("I see more than one color. Leave only the {color} ones on the mats.", color=color_name(name))
        )
    shade = shade_of(name, kind, alike)
    for other in known:
        if other.kind == kind and other.name != name and distance(other, middle.tints[0]) < SAME_SHADE:
            raise ValueError(
                tr("In this light I cannot tell these from your {color} ones.", color=color_name(other.name))
            )
    words = trn(
        "I learned {color} from {count} piece.",
        "I learned {color} from {count} pieces.",
        len(alike),
        color=color_name(name),
    )
    taken_for = max(shade.looks_like, key=lambda pair: pair[1])[0]
    if taken_for != name and all((other.kind, other.name) != (kind, taken_for) for other in known):
        advice = tr(
            "I would have called them {color}. If you own {color} ones too, show me those as well.",
            color=color_name(taken_for),
        )
        words = joined(words, advice)
    return shade, words


def learn_pawn(picture: Picture, name: str) -> tuple[Shade, str]:
    tints = [tint for pose in _poses(picture).values() if (tint := pawn_tint(picture, pose))]
    if not tints:
        raise ValueError(tr("I see no colored thing on the mats. I cannot follow a black, gray or white one."))
    if len(tints) > 1:
        raise ValueError(tr("I see more than one colored thing on the mats. Leave only this pawn on the mats."))
    return Shade(name, "pawn", tuple(tints)), tr("This pawn now plays for {color}.", color=color_name(name))


def _poses(picture: Picture) -> dict[str, MatPose]:
    if poses := find_mats(picture):
        return poses
    raise ValueError(tr("I see no mat in that picture. Its corner squares have to show."))


def _examined(picture: Picture, kind: PieceKind) -> dict[str, MatEvidence]:
    reader = MatReader()
    return {name: reader.examine(picture, pose, kind, thorough=True) for name, pose in _poses(picture).items()}
