"""The five ZOOB pieces, at about their true size."""

from assistant.games.zoob.printables.pen import INK, Pen, blend, polar
from assistant.printing.pen import WHITE

PAINT = {"red": "#e5352f", "yellow": "#ffcf1f", "green": "#22a34a", "blue": "#2268e0", "silver": "#b4bac4"}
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


def piece(pen: Pen, color: str, *, only: str | None = None) -> None:
    """A piece along the x axis, centered on the origin. Balls can be drawn apart from the rest, to lie in sockets."""
    paint = PAINT[color]
    if only != BALL:
        pen.shape("M-16 -2.6 Q0 -7.4 16 -2.6 L16 2.6 Q0 7.4 -16 2.6 Z", paint, INK, 1.1)
        if color in NOTCHED:
            pen.card((-3.2, -4.6, 6.4, 5.6), 1, blend(paint, INK, 0.45), INK, 0.8)
        else:
            pen.shape("M-8 -1.8 Q0 -3.2 8 -1.8", None, blend(paint, WHITE, 0.55), 1.2)
    for end, turn in zip(ENDS[color], (180, 0), strict=True):
        if only in (None, end):
            with pen.at(0, 0, turn=turn), pen.at(SPAN_MM / 2, 0):
                (_ball if end == BALL else _socket)(pen, paint)


def _ball(pen: Pen, paint: str) -> None:
    pen.shape("M-12 -3.5 L-5 -2.4 L-5 2.4 L-12 3.5", paint, INK, 1.1)
    pen.disc(0, 0, 6.6, paint, INK, 1.1)
    for x, y in ((0, 0), *(polar(3.7, 60 * step) for step in range(6))):
        pen.disc(x, y, 0.9, blend(paint, WHITE, 0.5), None)


def _socket(pen: Pen, paint: str) -> None:
    claw = [polar(8, degrees) for degrees in range(55, 306, 10)]
    pen.line(claw, INK, 5.6)
    pen.line(claw, paint, 3.4)
    pen.line([(-12, 0), (-8.5, 0)], paint, 4)
