"""Make a game's box from its drawings: `python -m tools.make_box GAME FOLDER`."""

from io import BytesIO
from pathlib import Path

import click
import msgspec
import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from assistant.games import GAMES
from assistant.printing import BoxDesign
from assistant.printing.pen import Artwork, Pen
from assistant.rules.box import Box
from assistant.rules.parts import module_of
from assistant.storage import boxes


def make_box(game: str, design: BoxDesign) -> Box:
    pictures = {name: _rasterize(name, artwork) for name, artwork in design.pictures.items()}
    return Box(game, design.name, msgspec.json.encode(design.data), pictures)


def _rasterize(name: str, artwork: Artwork) -> bytes:
    pdf, file = BytesIO(), BytesIO()
    canvas = Canvas(pdf, pagesize=artwork.size_mm)
    canvas.transform(1, 0, 0, -1, 0, artwork.size_mm[1])
    artwork.draw(Pen(canvas, artwork.style))
    canvas.save()
    picture = pypdfium2.PdfDocument(pdf.getvalue())[0].render(scale=artwork.px_per_mm).to_pil().convert("RGB")
    if name.endswith(".png"):
        picture.quantize(128, method=2).save(file, "PNG", optimize=True)
    else:
        picture.save(file, "JPEG", quality=85, subsampling=0, optimize=True)
    return file.getvalue()


@click.command()
@click.argument("game", type=click.Choice([*GAMES]))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(game: str, folder: Path) -> None:
    """Write GAME's box into FOLDER, which must be new or empty: a released picture never changes."""
    design = getattr(module_of(GAMES[game], "printables"), "BOX", None)
    if design is None:
        raise click.ClickException(f"{GAMES[game].title} has no box to make.")
    if any(folder.glob("*")):
        raise click.ClickException(f"{folder} is not empty. Make the box elsewhere, and copy in only what is new.")
    boxes.save(make_box(game, design), folder)
    click.echo(f"Wrote {len(design.pictures)} pictures to {folder}.")


if __name__ == "__main__":
    main()
