"""What the pens of our editions share: outlined shapes on a canvas that has been set to millimeters and y down."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

WHITE = "#ffffff"
FONT = "Helvetica-Bold"
OWN_INK = "own ink"
"""As a color: that of the pen's outlines."""
_STEP = re.compile(r"([MLQCZ])([^MLQCZ]*)")
_NUMBERS_A_STEP = {"M": 2, "L": 2, "Q": 4, "C": 6, "Z": 1}


class PlainPen:
    """A color of None draws nothing. Outlines are as in SVG, with the absolute steps M, L, Q, C and Z."""

    ink: ClassVar[str]
    outline_mm: ClassVar[float]

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        canvas.setDash([])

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

    def shape(self, outline: str, fill: str | None, edge: str | None = OWN_INK, width: float | None = None) -> None:
        self._canvas.drawPath(self._path(outline), *self._dip(fill, edge, width))

    def oval(
        self,
        x: float,
        y: float,
        rx: float,
        ry: float,
        fill: str | None,
        edge: str | None = OWN_INK,
        width: float | None = None,
    ) -> None:
        self._canvas.ellipse(x - rx, y - ry, x + rx, y + ry, *self._dip(fill, edge, width))

    def words(
        self, x: float, y: float, text: str, size: float, color: str = OWN_INK, *, halo: str | None = None
    ) -> None:
        """Bold words, centered on x, with their baseline at y."""
        with self.at(x, y):
            self._canvas.scale(1, -1)
            self._canvas.setFont(FONT, size)
            if halo:
                with self.at(0, 0):
                    self._dip(halo, halo, size / 4)
                    self._canvas.drawCentredString(0, 0, text, mode=2)
            self._dip(color, None, None)
            self._canvas.drawCentredString(0, 0, text)

    def _dip(self, fill: str | None, edge: str | None, width: float | None) -> tuple[int, int]:
        """Returns whether to stroke, and whether to fill."""
        self._canvas.setFillColor(fill if fill and fill != OWN_INK else self.ink)
        self._canvas.setStrokeColor(edge if edge and edge != OWN_INK else self.ink)
        self._canvas.setLineWidth(self.outline_mm if width is None else width)
        return int(bool(edge)), int(bool(fill))

    def _path(self, outline: str) -> PDFPathObject:
        path, here = self._canvas.beginPath(), (0.0, 0.0)
        for letter, text in _STEP.findall(outline):
            numbers, count = [float(number) for number in text.split()], _NUMBERS_A_STEP[letter]
            for part in (numbers[at : at + count] for at in range(0, len(numbers), count)):
                if letter == "Q":
                    ends = (*here, *part[2:])
                    part = [*((end + 2 * part[at % 2]) / 3 for at, end in enumerate(ends)), *part[2:]]
                {"M": path.moveTo, "L": path.lineTo}.get(letter, path.curveTo)(*part)
                here = (part[-2], part[-1])
            if letter == "Z":
                path.close()
        return path
