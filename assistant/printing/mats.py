"""The seven mats."""

from collections.abc import Iterable

from assistant.printing.sheets import GRAY, Sheets
from vision.mats.geometry import HEIGHT_MM, MARKER_MM, MARKER_ORIGINS, OUTLINE_MM, WIDTH_MM, marker_ids
from vision.sightings import MATS


def draw(sheets: Sheets, names: Iterable[str] = MATS) -> None:
    for mat in names:
        page = sheets.page(WIDTH_MM, HEIGHT_MM)
        page.rect(0, 0, WIDTH_MM, HEIGHT_MM, stroke=GRAY, width=OUTLINE_MM)
        for marker_id, (x, y) in zip(marker_ids(mat), MARKER_ORIGINS, strict=True):
            page.marker(marker_id, x, y, MARKER_MM)
        name = f"Seat {mat}" if mat.isdigit() else mat.capitalize()
        baseline = HEIGHT_MM + 8
        page.text(WIDTH_MM / 2, baseline, name, size=8, align="center", bold=True, color=GRAY)
        page.text(0, baseline, "Keep your pieces inside the line, a little apart.", size=3, color=GRAY)
        page.text(WIDTH_MM, baseline, "Umpire. Print at actual size on matte paper.", size=3, align="right", color=GRAY)
