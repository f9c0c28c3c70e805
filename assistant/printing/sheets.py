"""Sheets of paper to draw on in millimeters, x right and y down, as on the mats."""

from collections.abc import Iterable
from io import BytesIO
from itertools import groupby
from typing import Literal

import numpy as np
import segno
from PIL import Image
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from assistant.printing import fonts
from vision.frames import Picture
from vision.mats.geometry import marker_cells

PAPER_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
LARGEST_AREA_MM = (198.0, 267.0)
"""Fits both papers inside the 6 mm that printers leave blank."""
BLACK, GRAY = "#000000", "#777777"
LINE_SPACING = 1.35
QR_QUIET_CELLS = 4


class Page:
    """An area in the middle of one sheet. Colors are "#rrggbb", or None for none."""

    def __init__(self, canvas: Canvas, left_mm: float, top_mm: float) -> None:
        self._canvas = canvas
        self._left_mm = left_mm
        self._top_mm = top_mm
        self.corner = self._at(0, 0)
        """The top left in the canvas's points, for drawing on the canvas itself."""

    def rect(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        *,
        stroke: str | None = BLACK,
        fill: str | None = None,
        width: float = 0.3,
        dashed: bool = False,
    ) -> None:
        self._pen(stroke, fill, width, dashed)
        self._canvas.rect(*self._at(x, y + h), w * mm, h * mm, stroke=bool(stroke), fill=bool(fill))

    def circle(
        self,
        x: float,
        y: float,
        r: float,
        *,
        stroke: str | None = BLACK,
        fill: str | None = None,
        width: float = 0.3,
        dashed: bool = False,
    ) -> None:
        self._pen(stroke, fill, width, dashed)
        self._canvas.circle(*self._at(x, y), r * mm, stroke=bool(stroke), fill=bool(fill))

    def polygon(self, points: Iterable[tuple[float, float]], *, fill: str, stroke: str | None = None) -> None:
        self._pen(stroke, fill, 0.3, dashed=False)
        first, *others = (self._at(x, y) for x, y in points)
        path = self._canvas.beginPath()
        path.moveTo(*first)
        for point in others:
            path.lineTo(*point)
        path.close()
        self._canvas.drawPath(path, stroke=bool(stroke), fill=1)

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        *,
        stroke: str = BLACK,
        width: float = 0.3,
        dashed: bool = False,
    ) -> None:
        self._pen(stroke, None, width, dashed)
        self._canvas.line(*self._at(x1, y1), *self._at(x2, y2))

    def picture(self, picture: Picture, x: float, y: float, w: float, h: float) -> None:
        image = Image.fromarray(np.ascontiguousarray(picture[..., ::-1]))
        self._canvas.drawImage(ImageReader(image), *self._at(x, y + h), w * mm, h * mm)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        size: float = 4,
        align: Literal["left", "center", "right"] = "left",
        bold: bool = False,
        color: str = BLACK,
        fit: float | None = None,
    ) -> None:
        """Write one line with its baseline at `y`, shrunk if need be to the width `fit`. There is no markup."""
        if fit is not None and (full := fonts.width(text, size, bold=bold)) > fit:
            size *= fit / full
        x -= fonts.width(text, size, bold=bold) * {"left": 0, "center": 0.5, "right": 1}[align]
        self._canvas.setFillColor(color)
        line = self._canvas.beginText(*self._at(x, y))
        for font, part in fonts.runs(text, bold=bold):
            line.setFont(font, size * mm)
            line.textOut(part)
        self._canvas.drawText(line)

    def paragraph(self, x: float, y: float, width: float, text: str, *, size: float = 3.5, color: str = BLACK) -> float:
        """Write wrapped lines, the first with its baseline at `y`. Return the baseline of the next line."""
        lines: list[str] = []
        for word in text.split():
            if lines and fonts.width(f"{lines[-1]} {word}", size) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        for line in lines:
            self.text(x, y, line, size=size, color=color, fit=width)
            y += size * LINE_SPACING
        return y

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
        self.line(x, y, x + 100, y, stroke=GRAY)
        for tick in range(0, 101, 10):
            self.line(x + tick, y, x + tick, y - (2.5 if tick % 50 == 0 else 1.5), stroke=GRAY)
        self.text(x + 102, y, "100 mm", size=3, color=GRAY)

    def _cells(self, rows: Iterable[Iterable[object]], x: float, y: float, cell: float) -> None:
        """Fill the true cells as one shape. Separate squares would print with hairlines between them."""
        path = self._canvas.beginPath()
        for down, row in enumerate(rows):
            across = 0
            for black, run in groupby(row, key=bool):
                length = len(list(run))
                if black:
                    path.rect(*self._at(x + across * cell, y + (down + 1) * cell), length * cell * mm, cell * mm)
                across += length
        self._canvas.setFillColor(BLACK)
        self._canvas.drawPath(path, stroke=0, fill=1)

    def _pen(self, stroke: str | None, fill: str | None, width: float, dashed: bool) -> None:
        self._canvas.setStrokeColor(stroke or BLACK)
        self._canvas.setFillColor(fill or BLACK)
        self._canvas.setLineWidth(width * mm)
        self._canvas.setDash([2 * mm, 1.5 * mm] if dashed else [])

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (self._left_mm + x) * mm, (self._top_mm - y) * mm


class Sheets:
    """One PDF. A page can be drawn on until the next is begun."""

    def __init__(self, title: str, paper: str) -> None:
        self._paper_mm = PAPER_MM[paper]
        self._begun = False
        self._file = BytesIO()
        self.canvas = Canvas(self._file, invariant=True, pageCompression=True)
        self.canvas.setTitle(title)
        self.canvas.setAuthor("Umpire")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def page(self, width: float, height: float, *, caption: str = "") -> Page:
        """Begin a sheet with an area of this size in its middle, in landscape if the area is wider than high."""
        if min(width, height) > LARGEST_AREA_MM[0] or max(width, height) > LARGEST_AREA_MM[1]:
            raise ValueError(f"An area of {width} x {height} mm does not fit on both A4 and Letter paper.")
        if self._begun:
            self.canvas.showPage()
        self._begun = True
        paper_width, paper_height = sorted(self._paper_mm, reverse=width > height)
        self.canvas.setPageSize((paper_width * mm, paper_height * mm))
        page = Page(self.canvas, (paper_width - width) / 2, (paper_height + height) / 2)
        page.text(width / 2, height + 4.5, caption, size=3, align="center", color=GRAY, fit=width)
        return page

    def pdf(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()
