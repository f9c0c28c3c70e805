"""Where the pieces lie on a mat once a card's creation is built. A standing model is laid down as its card shows it."""

import math
from collections.abc import Iterator
from itertools import pairwise

from assistant.games.zoob.edition import Card
from assistant.games.zoob.models import MODELS
from assistant.games.zoob.models.geometry import ENDS, SPAN_MM, Piece
from assistant.games.zoob.printables.creations import CREATIONS, counts
from assistant.simulator.things import MAT_MM, Mat, ZoobPiece, turned


def _pictured(card: Card) -> Iterator[Piece]:
    for model in MODELS:
        if (model.name, model.counts()) == (card.name, card.pieces):
            yield from model.pictured
    for made in CREATIONS:
        if (made.name, counts(made.letters)) == (card.name, card.pieces):
            joints = pairwise((x, -y, 0.0) for x, y in made.joints)
            for color, (tail, tip), ends in zip(made.colors, joints, made.ends, strict=True):
                yield Piece(color, tail, tip, ends)


def as_built(card: Card, mat: Mat) -> list[ZoobPiece]:
    """Empty for a wild card or a family's own, whose shape is unknown."""
    if not (pieces := list(_pictured(card))):
        return []

    def bounds(turn: int) -> list[tuple[float, float]]:
        points = [turned(x, -y, turn) for piece in pieces for x, y, _ in (piece.tail, piece.tip)]
        return [(min(values), max(values)) for values in zip(*points, strict=True)]

    def overhang(turn: int) -> float:
        return max(0, *(high - low + 20 - room for (low, high), room in zip(bounds(turn), MAT_MM, strict=True)))

    turn = min((0, 90, 45, -45), key=overhang)
    u, v = (room / 2 - (low + high) / 2 for (low, high), room in zip(bounds(turn), MAT_MM, strict=True))

    def laid(piece: Piece) -> ZoobPiece:
        dx, dy, dz = (tip - tail for tail, tip in zip(piece.tail, piece.tip, strict=True))
        du, dv = turned(piece.middle[0], -piece.middle[1], turn)
        x, y = mat.point(u + du, v + dv)
        angle = mat.angle + turn + math.degrees(math.atan2(-dy, dx)) + 180 * (piece.ends != ENDS[piece.color])
        return ZoobPiece(piece.color, math.degrees(math.asin(dz / SPAN_MM)), x=x, y=y, angle=angle)

    return [laid(piece) for piece in pieces]
