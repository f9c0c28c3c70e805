"""Pawns to fold: paper pyramids with a face on each side."""

import math

from assistant.games.zoob.printables import doodles
from assistant.games.zoob.printables.pen import INK, Pen, polar
from assistant.games.zoob.printables.pieces import PAINT
from assistant.printing.pen import WHITE

BASE_MM = 20.0
EDGE_MM = 32.0
"""From the tip to a corner. The pawn is 29 mm tall: low enough to hide no other, and easy for small fingers."""
_SIDE_DEGREES = 2 * math.degrees(math.asin(BASE_MM / 2 / EDGE_MM))


def net(pen: Pen, color: str) -> None:
    """Four sides that fan out downward from the tip at the origin, and a tab to glue."""
    angles = [90 + _SIDE_DEGREES * (corner - 2) for corner in range(5)]
    with pen.at(0, 0, turn=angles[-1]):
        pen.shape(f"M0 0 L9 5 L{EDGE_MM - 5} 7 L{EDGE_MM} 0 Z", WHITE, INK, 0.3)
        pen.words(EDGE_MM * 0.56, 4.2, "glue", 3)
    for angle in angles[:-1]:
        corners = [(0, 0), polar(EDGE_MM, angle), polar(EDGE_MM, angle + _SIDE_DEGREES), (0, 0)]
        pen.line(corners, INK, 0.2, PAINT[color])
        with pen.at(0, 0, turn=angle + _SIDE_DEGREES / 2 - 90):
            pen.shape("M-2.6 25.5 Q0 28.3 2.6 25.5", None, INK, 0.5)
            for x in (-2.2, 2.2):
                with pen.at(x, 22, scale=0.42):
                    doodles.eye(pen)
