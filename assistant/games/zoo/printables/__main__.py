"""Remake the shipped box after a change to the tiles or their art. It needs the development dependencies.

python -m assistant.games.zoo.printables assistant/games/zoo/box
"""

from io import BytesIO
from pathlib import Path

import click
import msgspec
import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from assistant.games.zoo.printables import FACES, Drawing
from assistant.games.zoo.printables.faces import HALF_MM
from assistant.games.zoo.printables.pen import Pen
from assistant.games.zoo.printables.tiles import CONTENTS
from assistant.rules.box import Box
from assistant.storage import boxes

PX_PER_MM = 5
"""Sharp on a phone, and some 20 kB a tile."""


def picture(drawing: Drawing) -> bytes:
    pdf, jpeg = BytesIO(), BytesIO()
    canvas = Canvas(pdf, pagesize=(2 * HALF_MM, HALF_MM))
    pen = Pen(canvas)
    with pen.at(0, HALF_MM, turn=180, mirror=True):
        drawing(pen)
    canvas.save()
    image = pypdfium2.PdfDocument(pdf.getvalue())[0].render(scale=PX_PER_MM).to_pil()
    image.save(jpeg, "JPEG", quality=82, optimize=True)
    return jpeg.getvalue()


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    pictures = {name: picture(drawing) for name, drawing in FACES.items()}
    boxes.save(Box("zoo", "Umpire's print-and-play zoo", msgspec.json.encode(CONTENTS), pictures), folder)


if __name__ == "__main__":
    main()
