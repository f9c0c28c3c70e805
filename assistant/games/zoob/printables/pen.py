"""The pen that draws ZOOB Garden's cartoons."""

import math
from collections.abc import Sequence

from reportlab.lib.colors import HexColor, linearlyInterpolatedColor

from assistant.printing.pen import PlainPen

INK = "#33304a"
OUTLINE_MM = 0.6
Point = tuple[float, float]


def blend(color: str, other: str, share: float) -> str:
    return "#" + linearlyInterpolatedColor(HexColor(color), HexColor(other), 0, 1, share).hexval()[2:]


class Pen(PlainPen):
    ink, outline_mm = INK, OUTLINE_MM

    def line(self, points: Sequence[Point], edge: str | None, width: float, fill: str | None = None) -> None:
        self.shape("M" + " L".join(f"{x:.3f} {y:.3f}" for x, y in points), fill, edge, width)

    def disc(
        self, x: float, y: float, r: float, fill: str | None, edge: str | None = INK, width: float = OUTLINE_MM
    ) -> None:
        self.oval(x, y, r, r, fill, edge, width)

    def card(
        self, box: Sequence[float], corner: float, fill: str | None, edge: str | None, width: float = OUTLINE_MM
    ) -> None:
        """A rounded rectangle; `box` is x, y, width and height."""
        x, y, across, down = box
        self._canvas.roundRect(x, y, across, down, corner, *self._dip(fill, edge, width))

    def star(self, outer: float, inner: float, fill: str, *, points: int = 5, width: float = OUTLINE_MM) -> None:
        corners = [polar((outer, inner)[at % 2], 180 * at / points - 90) for at in range(2 * points + 1)]
        self.line(corners, INK, width, fill)


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))
