"""Remake the shipped ZOOB box from its drawings: `python scripts/make_zoob_box.py`. Needs the dev extra."""

import shutil
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from assistant.games.zoob.printables import edition
from assistant.games.zoob.printables.pen import Pen
from assistant.storage import boxes

FOLDER = Path(__file__).parents[1] / "assistant/games/zoob/box"


def rasterize(draw: Callable[[Pen], None], width: float, height: float, px_per_mm: float, kind: str) -> bytes:
    canvas = Canvas(BytesIO(), pagesize=(width, height))
    canvas.transform(1, 0, 0, -1, 0, height)
    draw(Pen(canvas))
    picture = pypdfium2.PdfDocument(canvas.getpdfdata())[0].render(scale=px_per_mm).to_pil().convert("RGB")
    file = BytesIO()
    if kind == "PNG":
        picture.quantize(128, method=2).save(file, kind, optimize=True)
    else:
        picture.save(file, kind, quality=85, subsampling=0, optimize=True)
    return file.getvalue()


if __name__ == "__main__":
    box = edition.box(rasterize)
    shutil.rmtree(FOLDER, ignore_errors=True)
    boxes.save(box, FOLDER)
    print(f"Wrote {len(box.pictures)} pictures, {sum(map(len, box.pictures.values())) // 1000} kB, to {FOLDER}")
