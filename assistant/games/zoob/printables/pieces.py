"""The five ZOOB pieces, at about their true size, and paper pyramids to fold as pawns."""

import math

from assistant.games.zoob.models.geometry import BALL, ENDS, NOTCHED, SPAN_MM
from assistant.games.zoob.printables import doodles
from assistant.printing.pen import INK, WHITE, Pen, blend, polar
from i18n import tr

PAINT = {"red": "#e5352f", "yellow": "#ffcf1f", "green": "#22a34a", "blue": "#2268e0", "silver": "#b4bac4"}
PAWN_BASE_MM = 20.0
PAWN_EDGE_MM = 32.0
"""From the tip to a corner. The pawn is 29 mm tall: low enough to hide no other, and easy for small fingers."""
_SIDE_DEGREES = 2 * math.degrees(math.asin(PAWN_BASE_MM / 2 / PAWN_EDGE_MM))


def piece(pen: Pen, color: str, *, only: str | None = None) -> None:
    """A piece along the x axis, centered on the origin. Balls can be drawn apart from the rest, to lie in sockets."""
    paint = PAINT[color]
    if only != BALL:
        pen.shape("M-16 -2.6 Q0 -7.4 16 -2.6 L16 2.6 Q0 7.4 -16 2.6 Z", paint, INK, 1.1)
        if color in NOTCHED:
            pen.rect(-3.2, -4.6, 6.4, 5.6, blend(paint, pen.style.ink, 0.45), INK, 0.8, corner=1)
        else:
            pen.line("M-8 -1.8 Q0 -3.2 8 -1.8", blend(paint, WHITE, 0.55), 1.2)
    for end, turn in zip(ENDS[color], (180, 0), strict=True):
        if only in (None, end):
            with pen.at(0, 0, turn=turn), pen.at(SPAN_MM / 2, 0):
                (_ball if end == BALL else _socket)(pen, paint)


def _ball(pen: Pen, paint: str) -> None:
    pen.shape("M-12 -3.5 L-5 -2.4 L-5 2.4 L-12 3.5", paint, INK, 1.1)
    pen.circle(0, 0, 6.6, paint, INK, 1.1)
    for x, y in ((0, 0), *(polar(3.7, 60 * step) for step in range(6))):
        pen.dot(x, y, 0.9, blend(paint, WHITE, 0.5))


def _socket(pen: Pen, paint: str) -> None:
    claw = [polar(8, degrees) for degrees in range(55, 306, 10)]
    pen.line(claw, INK, 5.6)
    pen.line(claw, paint, 3.4)
    pen.line([(-12, 0), (-8.5, 0)], paint, 4)


def pawn_net(pen: Pen, color: str) -> None:
    """Four sides that fan out downward from the tip at the origin, and a tab to glue."""
    angles = [90 + _SIDE_DEGREES * (corner - 2) for corner in range(5)]
    with pen.at(0, 0, turn=angles[-1]):
        pen.shape(f"M0 0 L9 5 L{PAWN_EDGE_MM - 5} 7 L{PAWN_EDGE_MM} 0 Z", WHITE, INK, 0.3)
        pen.label(PAWN_EDGE_MM * 0.56, 4.2, tr("glue"), 3, fit=PAWN_EDGE_MM / 2)
    for angle in angles[:-1]:
        corners = [(0, 0), polar(PAWN_EDGE_MM, angle), polar(PAWN_EDGE_MM, angle + _SIDE_DEGREES)]
        pen.shape(corners, PAINT[color], INK, 0.2)
        with pen.at(0, 0, turn=angle + _SIDE_DEGREES / 2 - 90):
            pen.line("M-2.6 25.5 Q0 28.3 2.6 25.5", INK, 0.5)
            for x in (-2.2, 2.2):
                with pen.at(x, 22, scale=0.42):
                    doodles.eye(pen)
