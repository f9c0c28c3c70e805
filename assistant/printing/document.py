"""Puts sheets into a PDF, whose pages come out at the same true size on A4 and Letter paper."""

from collections.abc import Iterable
from io import BytesIO

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from assistant.printing import PAPERS, Sheet
from assistant.printing.pen import GRAY, Pen

LARGEST_AREA_MM = (198.0, 267.0)
"""Fits both papers inside the 6 mm that printers leave blank."""


def make_pdf(title: str, sheets: Iterable[Sheet], paper: str, *, two_sided: bool = False) -> bytes:
    """A page for each sheet's front. If `two_sided`, its back follows, blank where it has none, so that none slips."""
    file = BytesIO()
    canvas = Canvas(file, invariant=True, pageCompression=True)
    canvas.setTitle(title)
    canvas.setAuthor("Umpire")
    canvas.setViewerPreference("PrintScaling", "None")
    for sheet in sheets:
        width, height = sheet.size_mm
        if min(width, height) > LARGEST_AREA_MM[0] or max(width, height) > LARGEST_AREA_MM[1]:
            raise ValueError(f"An area of {width} x {height} mm does not fit on both A4 and Letter paper.")
        paper_width, paper_height = sorted(PAPERS[paper], reverse=width > height)
        for drawing, caption in [(sheet.front, sheet.caption), (sheet.back, "")][: 1 + two_sided]:
            canvas.setPageSize((paper_width * mm, paper_height * mm))
            canvas.transform(mm, 0, 0, -mm, (paper_width - width) / 2 * mm, (paper_height + height) / 2 * mm)
            pen = Pen(canvas)
            pen.text(width / 2, height + 4.5, caption, 3, GRAY, align="center", fit=width)
            if drawing:
                drawing(pen)
            canvas.showPage()
    canvas.save()
    return file.getvalue()
