"""The drawing API for print: millimeters, x right, y down and angles in degrees clockwise, as on the mats."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeAlias

import segno
from reportlab.lib.colors import HexColor, linearlyInterpolatedColor
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from assistant.printing import fonts
from vision.mats.geometry import marker_cells

Point: TypeAlias = tuple[float, float]
Outline: TypeAlias = str | Sequence[Point]
"""Corners, or path data as in SVG with the absolute commands M, L, Q, C and Z."""
Drawing: TypeAlias = Callable[["Pen"], None]

BLACK, GRAY, WHITE = "#000000", "#777777", "#ffffff"
INK = "ink"
"""As a color: the ink of the pen's style. Other colors are "#rrggbb", and None draws nothing."""
LINE_SPACING = 1.35
QR_QUIET_CELLS = 4
_COMMAND = re.compile(r"([MLQCZ])([^MLQCZ]*)")
_ARGUMENTS = {"M": 2, "L": 2, "Q": 4, "C": 6, "Z": 1}


@dataclass(frozen=True)
class PenStyle:
    """The color and width of lines that name none, and whether their ends and corners are round."""

    ink: str = BLACK
    width: float = 0.3
    rounded: bool = False


@dataclass(frozen=True)
class Artwork:
    """A drawing that becomes a picture in a box. It fills `size_mm` from the origin."""

    draw: Drawing
    style: PenStyle
    size_mm: tuple[float, float]
    px_per_mm: float


@dataclass(frozen=True)
class Pen:
    """Draws shapes, text and codes on a canvas that has been set to millimeters and y down."""

    _canvas: Canvas
    style: PenStyle = PenStyle()

    def styled(self, style: PenStyle) -> "Pen":
        """Another pen on the same page."""
        return Pen(self._canvas, style)

    @contextmanager
    def at(self, x: float, y: float, *, turn: float = 0, scale: float = 1, mirror: bool = False) -> Iterator[None]:
        """Draw around another origin. This holds for every pen on the page."""
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(-scale if mirror else scale, scale)
        yield
        self._canvas.restoreState()

    def grid(self, drawings: Iterable[Drawing], origin: Point, step: Point, across: int, *, turn: float = 0) -> None:
        """Draw each at the next place of a grid, row by row."""
        for index, drawing in enumerate(drawings):
            with self.at(origin[0] + index % across * step[0], origin[1] + index // across * step[1], turn=turn):
                drawing(self)

    def clip(self, x: float, y: float, w: float, h: float) -> None:
        """Keep to a rectangle until the enclosing `at`, or else the page, ends."""
        path = self._canvas.beginPath()
        path.rect(x, y, w, h)
        self._canvas.clipPath(path, stroke=0)

    # Shapes. Each takes where it is, then its fill, its edge's color and its edge's width.

    def shape(self, outline: Outline, fill: str | None, edge: str | None = INK, width: float | None = None) -> None:
        self._canvas.drawPath(self._path(outline, closed=True), *self._paint(fill, edge, width))

    def rect(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        fill: str | None = None,
        edge: str | None = INK,
        width: float | None = None,
        *,
        corner: float = 0,
        dashed: bool = False,
    ) -> None:
        paint = self._paint(fill, edge, width, dashed=dashed)
        if corner:
            self._canvas.roundRect(x, y, w, h, corner, *paint)
        else:
            self._canvas.rect(x, y + h, w, -h, *paint)  # Dashes start at the bottom left corner.

    def oval(self, x: float, y: float, rx: float, ry: float, fill: str | None, edge: str | None = INK) -> None:
        self._canvas.ellipse(x - rx, y - ry, x + rx, y + ry, *self._paint(fill, edge, None))

    def circle(
        self, x: float, y: float, r: float, fill: str | None, edge: str | None = INK, width: float | None = None
    ) -> None:
        self._canvas.circle(x, y, r, *self._paint(fill, edge, width))

    def dot(self, x: float, y: float, r: float, fill: str = INK) -> None:
        self.circle(x, y, r, fill, None)

    def line(self, outline: Outline, color: str = INK, width: float | None = None) -> None:
        self._canvas.drawPath(self._path(outline, closed=False), *self._paint(None, color, width))

    def outlined_line(self, outline: Outline, color: str, width: float) -> None:
        self.line(outline, INK, width + 2 * self.style.width)
        self.line(outline, color, width)

    # Text. A line's baseline is at y, and there is no markup.

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        color: str = INK,
        *,
        align: Literal["left", "center", "right"] = "left",
        bold: bool = False,
        fit: float | None = None,
        halo: str | None = None,
    ) -> None:
        """One line, shrunk if need be to the width `fit`."""
        if fit is not None and (full := fonts.width(text, size, bold=bold)) > fit:
            size *= fit / full
        x -= fonts.width(text, size, bold=bold) * {"left": 0, "center": 0.5, "right": 1}[align]
        for fill, edge in [(halo, halo), (color, None)] if halo else [(color, None)]:
            with self.at(x, y):
                self._canvas.scale(1, -1)
                self._paint(fill, edge, size / 4)
                line = self._canvas.beginText()
                line.setTextRenderMode(2 if edge else 0)
                for font, part in fonts.runs(text, bold=bold):
                    line.setFont(font, size)
                    line.textOut(part)
                self._canvas.drawText(line)

    def label(self, x: float, y: float, text: str, size: float, color: str = INK, *, fit: float | None = None) -> None:
        """Bold text, centered on x."""
        self.text(x, y, text, size, color, align="center", bold=True, fit=fit)

    def text_box(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        text: str,
        size: float,
        color: str = INK,
        *,
        align: Literal["left", "center"] = "left",
    ) -> None:
        """Text that wraps inside a rectangle, and is shrunk if need be to fit it."""
        while len(lines := fonts.wrap(text, size, w)) * size * LINE_SPACING > h:
            size *= 0.96
        for at, line in enumerate(lines):
            baseline = y + size * (1 + at * LINE_SPACING)
            self.text(x + w / 2 * (align == "center"), baseline, line, size, color, align=align, fit=w)

    # What cameras and people measure.

    def marker(self, marker_id: int, x: float, y: float, side: float) -> None:
        """An upright ArUco marker. `side` includes its black border."""
        cells = marker_cells(marker_id)
        self._cells(cells, x, y, side / len(cells))

    def qr(self, text: str, x: float, y: float, side: float) -> None:
        """A QR code. `side` includes the blank border that scanners need."""
        rows = list(segno.make_qr(text, error="m", encoding="utf-8").matrix_iter(border=QR_QUIET_CELLS))
        self._cells(rows, x, y, side / len(rows))

    def ruler(self, x: float, y: float) -> None:
        """A bar of 100 mm, by which to check the printer's scale."""
        self.line([(x, y), (x + 100, y)], GRAY, 0.3)
        for tick in range(0, 101, 10):
            self.line([(x + tick, y), (x + tick, y - (2.5 if tick % 50 == 0 else 1.5))], GRAY, 0.3)
        self.text(x + 102, y, "100 mm", 3, GRAY)

    def _cells(self, rows: Iterable[Iterable[object]], x: float, y: float, cell: float) -> None:
        """Fill the true cells as one shape. Separate squares would print with hairlines between them."""
        path = self._canvas.beginPath()
        for down, row in enumerate(rows):
            across = 0
            for black, run in groupby(row, key=bool):
                length = len(list(run))
                if black:
                    path.rect(x + across * cell, y + down * cell, length * cell, cell)
                across += length
        self._canvas.drawPath(path, *self._paint(BLACK, None, None))

    def _paint(self, fill: str | None, edge: str | None, width: float | None, *, dashed: bool = False) -> list[int]:
        """Set the canvas's colors and line. Returns whether to stroke, and whether to fill."""
        if fill:
            self._canvas.setFillColor(self.style.ink if fill == INK else fill)
        if edge:
            self._canvas.setStrokeColor(self.style.ink if edge == INK else edge)
            self._canvas.setLineWidth(self.style.width if width is None else width)
            self._canvas.setLineCap(1 if self.style.rounded else 0)
            self._canvas.setLineJoin(1 if self.style.rounded else 0)
            self._canvas.setDash([2, 1.5] if dashed else [])
        return [bool(edge), bool(fill)]

    def _path(self, outline: Outline, *, closed: bool) -> PDFPathObject:
        if not isinstance(outline, str):
            outline = "M" + " L".join(f"{x:.3f} {y:.3f}" for x, y in outline) + " Z" * closed
        path, here = self._canvas.beginPath(), (0.0, 0.0)
        for letter, text in _COMMAND.findall(outline):
            numbers, count = [float(number) for number in text.split()], _ARGUMENTS[letter]
            for part in (numbers[at : at + count] for at in range(0, len(numbers), count)):
                if letter == "Q":  # PDF has cubic curves only.
                    ends = (*here, *part[2:])
                    part = [*((end + 2 * part[at % 2]) / 3 for at, end in enumerate(ends)), *part[2:]]
                {"M": path.moveTo, "L": path.lineTo}.get(letter, path.curveTo)(*part)
                here = (part[-2], part[-1])
            if letter == "Z":
                path.close()
        return path


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def rosette(radii: Sequence[float], times: int, turn: float = 0) -> list[Point]:
    """A polygon around the origin that starts at the top and goes through the radii so many times. Two make a star."""
    return [polar(radius, turn - 90 + 360 * at / len(radii) / times) for at, radius in enumerate([*radii] * times)]


def scalloped(radius: float, depth: float, lobes: int) -> list[Point]:
    """A circle around the origin with a wavy edge."""
    return rosette([radius - depth * (1 - abs(math.cos(math.pi * step / 12))) for step in range(12)], lobes)


def blend(color: str, other: str, share: float) -> str:
    return "#" + linearlyInterpolatedColor(HexColor(color), HexColor(other), 0, 1, share).hexval()[2:]
