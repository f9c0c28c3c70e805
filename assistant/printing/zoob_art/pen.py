"""Cartoon shapes on a PDF canvas, in millimeters with y down."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reportlab.lib.colors import HexColor, linearlyInterpolatedColor
from reportlab.pdfgen.canvas import Canvas

INK = "#33304a"
WHITE = "#ffffff"
FONT = "Helvetica-Bold"
Point = tuple[float, float]


def blend(color: str, other: str, share: float) -> str:
    return "#" + linearlyInterpolatedColor(HexColor(color), HexColor(other), 0, 1, share).hexval()[2:]


class Pen:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        canvas.setLineCap(1)
        canvas.setLineJoin(1)

    @contextmanager
    def at(self, x: float, y: float, *, turn: float = 0, scale: float = 1, mirror: bool = False) -> Iterator[None]:
        """Draw around another origin. `turn` is in degrees, clockwise."""
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(-scale if mirror else scale, scale)
        yield
        self._canvas.restoreState()

    def clip(self, x: float, y: float, width: float, height: float) -> None:
        """Keep to a rectangle until the enclosing `at` ends."""
        path = self._canvas.beginPath()
        path.rect(x, y, width, height)
        self._canvas.clipPath(path, stroke=0)

    def shape(self, outline: str, fill: str | None, stroke: str | None = INK, width: float = 0.6) -> None:
        """An outline as in SVG, with the absolute commands M, L, Q, C and Z."""
        path, here = self._canvas.beginPath(), (0.0, 0.0)
        for command, text in re.findall(r"([MLQCZ])([^MLQCZ]*)", outline):
            numbers = [float(number) for number in text.split()]
            count = {"M": 2, "L": 2, "Q": 4, "C": 6, "Z": 1}[command]
            for part in (numbers[at : at + count] for at in range(0, len(numbers), count)):
                if command == "Q":
                    ends = (*here, *part[2:])
                    part = [*((end + 2 * part[at % 2]) / 3 for at, end in enumerate(ends)), *part[2:]]
                {"M": path.moveTo, "L": path.lineTo}.get(command, path.curveTo)(*part)
                here = (part[-2], part[-1])
            if command == "Z":
                path.close()
        self._canvas.drawPath(path, *self._inks(fill, stroke, width))

    def line(self, points: Sequence[Point], stroke: str | None, width: float, fill: str | None = None) -> None:
        self.shape("M" + " L".join(f"{x:.3f} {y:.3f}" for x, y in points), fill, stroke, width)

    def oval(
        self, x: float, y: float, rx: float, ry: float, fill: str | None, stroke: str | None = INK, width: float = 0.6
    ) -> None:
        self._canvas.ellipse(x - rx, y - ry, x + rx, y + ry, *self._inks(fill, stroke, width))

    def disc(
        self, x: float, y: float, r: float, fill: str | None, stroke: str | None = INK, width: float = 0.6
    ) -> None:
        self.oval(x, y, r, r, fill, stroke, width)

    def card(
        self, box: Sequence[float], corner: float, fill: str | None, stroke: str | None, width: float = 0.6
    ) -> None:
        """A rounded rectangle; `box` is x, y, width and height."""
        x, y, across, down = box
        self._canvas.roundRect(x, y, across, down, corner, *self._inks(fill, stroke, width))

    def star(
        self, outer: float, inner: float, fill: str, *, points: int = 5, stroke: str = INK, width: float = 0.6
    ) -> None:
        corners = [polar((outer, inner)[at % 2], 180 * at / points - 90) for at in range(2 * points + 1)]
        self.line(corners, stroke, width, fill)

    def words(self, x: float, y: float, text: str, size: float, color: str = INK, *, halo: str | None = None) -> None:
        """Bold words, centered on x, with their baseline at y."""
        canvas = self._canvas
        with self.at(x, y):
            canvas.scale(1, -1)
            canvas.setFont(FONT, size)
            if halo:
                with self.at(0, 0):
                    self._inks(halo, halo, size / 4)
                    canvas.drawCentredString(0, 0, text, mode=2)
            canvas.setFillColor(color)
            canvas.drawCentredString(0, 0, text)

    def _inks(self, fill: str | None, stroke: str | None, width: float) -> tuple[int, int]:
        self._canvas.setFillColor(fill or INK)
        self._canvas.setStrokeColor(stroke or INK)
        self._canvas.setLineWidth(width)
        return int(bool(stroke)), int(bool(fill))


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))
