"""Models of ZOOB pieces in three dimensions. Lengths are millimeters: x to the right, y up and z toward the viewer."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

Vector: TypeAlias = tuple[float, float, float]

BALL, SOCKET = "ball", "socket"
ENDS = {
    "red": (BALL, SOCKET),
    "yellow": (BALL, BALL),
    "green": (SOCKET, SOCKET),
    "blue": (SOCKET, SOCKET),
    "silver": (BALL, SOCKET),
}
NOTCHED = ("yellow", "blue", "silver")
SPAN_MM = 47.0
"""Between the centers of a piece's two ends."""


@dataclass(frozen=True)
class Part:
    """One instruction: which piece goes where. Pieces are numbered from 1, in the order of building."""

    color: str
    on: int
    """The piece whose tip it snaps to, or with a minus whose tail. 0 for the first piece."""
    heading: float
    """Where its own tip points, in degrees counterclockwise from the right."""
    lean: float = 0
    """Degrees from that heading toward the viewer."""


class Across(Part):
    """A piece whose notch snaps into the notch of piece `on`."""


@dataclass(frozen=True)
class Piece:
    """A piece in its place."""

    color: str
    tail: Vector
    tip: Vector
    ends: tuple[str, str]
    """What its tail and its tip are."""
    step: int = 0

    @property
    def middle(self) -> Vector:
        return _moved(self.tail, _moved(self.tip, self.tail, -1), 0.5)


@dataclass(frozen=True)
class Model:
    """A creation of the builder's deck, as the steps that build it."""

    id: str
    name: str
    steps: tuple[tuple[Part, ...], ...]
    stands: bool = False
    """On its feet. Any other lies flat on the table, and is pictured from above."""
    view: tuple[float, float] = (22, 28)
    """How far a standing model is turned toward the viewer, and how far from above it is seen, in degrees."""

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        """A red or silver piece has its ball at the tip, unless it needs it to snap to a socket."""
        placed: list[Piece] = []
        for step, part in ((step, part) for step, parts in enumerate(self.steps) for part in parts):
            heading, lean = math.radians(part.heading), math.radians(part.lean)
            way = (math.cos(heading) * math.cos(lean), math.sin(heading) * math.cos(lean), math.sin(lean))
            tail, ends = (0.0, 0.0, 0.0), ENDS[part.color][::-1]
            if isinstance(part, Across):
                tail = _moved(placed[part.on - 1].middle, way, -SPAN_MM / 2)
            elif part.on:
                base = placed[abs(part.on) - 1]
                tail = base.tip if part.on > 0 else base.tail
                ends = ENDS[part.color] if base.ends[part.on > 0] == SOCKET else ends
            placed.append(Piece(part.color, tail, _moved(tail, way, SPAN_MM), ends, step))
        return tuple(placed)

    def counts(self, step: int | None = None) -> dict[str, int]:
        """The pieces of each color that one step takes, or all steps."""
        found = Counter(piece.color for piece in self.pieces if step in (None, piece.step))
        return {color: found[color] for color in ENDS if found[color]}

    def as_seen(self, point: Vector) -> Vector:
        """A point, once the model is turned as its card shows it."""
        turn, tilt = map(math.radians, self.view if self.stands else (0, 0))
        x, y, z = point
        x, z = x * math.cos(turn) - z * math.sin(turn), x * math.sin(turn) + z * math.cos(turn)
        return x, y * math.cos(tilt) - z * math.sin(tilt), y * math.sin(tilt) + z * math.cos(tilt)

    @cached_property
    def pictured(self) -> tuple[Piece, ...]:
        """The pieces, turned as the card shows them."""
        return tuple(
            Piece(it.color, self.as_seen(it.tail), self.as_seen(it.tip), it.ends, it.step) for it in self.pieces
        )


def _moved(point: Vector, way: Vector, times: float) -> Vector:
    return point[0] + way[0] * times, point[1] + way[1] * times, point[2] + way[2] * times
