"""A PDF whose pages come out at the same true size on A4 and Letter paper."""

from io import BytesIO

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from assistant.printing import PAPERS
from assistant.printing.pen import GRAY, Pen

LARGEST_AREA_MM = (198.0, 267.0)
"""Fits both papers inside the 6 mm that printers leave blank."""


class Document:
    """One PDF. A page can be drawn on until the next is begun."""

    def __init__(self, title: str, paper: str) -> None:
        if paper not in PAPERS:
            raise ValueError(f"There is no paper called {paper!r}. Choose from {', '.join(PAPERS)}.")
        self._paper_mm = PAPERS[paper]
        self._begun = False
        self._file = BytesIO()
        self._canvas = Canvas(self._file, invariant=True, pageCompression=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("Umpire")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def page(self, width: float, height: float, *, caption: str = "") -> Pen:
        """Begin a page with an area of this size in its middle, in landscape if the area is wider than high.

        The pen's origin is the area's top left corner.
        """
        if min(width, height) > LARGEST_AREA_MM[0] or max(width, height) > LARGEST_AREA_MM[1]:
            raise ValueError(f"An area of {width} x {height} mm does not fit on both A4 and Letter paper.")
        if self._begun:
            self._canvas.showPage()
        self._begun = True
        paper_width, paper_height = sorted(self._paper_mm, reverse=width > height)
        self._canvas.setPageSize((paper_width * mm, paper_height * mm))
        self._canvas.transform(mm, 0, 0, -mm, (paper_width - width) / 2 * mm, (paper_height + height) / 2 * mm)
        pen = Pen(self._canvas)
        pen.text(width / 2, height + 4.5, caption, 3, GRAY, align="center", fit=width)
        return pen

    def pdf(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()
