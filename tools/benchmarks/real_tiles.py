"""Measure the tile matcher on photographs of other games' tiles.

    python -m tools.benchmarks.real_tiles FOLDER

FOLDER holds two sets, each with a truth.csv:

- carcassonne/: photographs of single tiles, and reference/A.jpg to X.jpg, which are drawn in other colors. Columns:
  picture, tile, edges. Each tile is searched for and named as in a game. Its turn is right when the reference's edges
  come out as pictured; EDGES has those of the references, model-labelled.
- kingdomino/: straightened boards of 5 x 5 squares. Columns: picture, terrain. The squares of one half of the boards
  are the references for the other half. A square counts as right when the best reference has its terrain: the very
  same drawing may not be among them.
"""

import csv
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from vision.frames import Picture
from vision.pictures import load_picture
from vision.sightings import Reference
from vision.tiles import Catalog, TileReader
from vision.tiles.appearance import Mipmap
from vision.tiles.fitting import fit, identify
from vision.tiles.reader import NEW_TILE, whole

SQUARE_PX = 100
TILE_PX = 56
_EDGES = (
    "FFRF FFFF CCCC CRFR CFFF FCFC FCFC CFCF CFFC CRRF CFRR CRRR "
    "CFFC CFFC CRRC CRRC CCFC CCFC CCRC CCRC RFRF FFRR FRRR RRRR"
)
EDGES = dict(zip("ABCDEFGHIJKLMNOPQRSTUVWX", _EDGES.split(), strict=True))
"""Clockwise from the top: city, road or field."""


def rows(folder: Path) -> list[dict[str, str]]:
    with (folder / "truth.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def carcassonne(folder: Path) -> Counter[str]:
    catalog = Catalog({path.stem: Reference(path.read_bytes(), 45, 45) for path in sorted(folder.glob("reference/*"))})
    counts: Counter[str] = Counter()
    for number, row in enumerate(rows(folder)):
        angle = 47 * number
        picture, reader = on_a_table(load_picture(folder / row["picture"]), angle), TileReader(catalog)
        reader.read(picture, [whole(picture)])
        found = max(reader.fits.values(), key=lambda each: each.match, default=None)
        if found is None:
            counts["not named"] += 1
            continue
        quarters = round((math.degrees(math.atan2(found.pose[1, 0], found.pose[0, 0])) - angle) / 90) % 4
        edges = EDGES[found.name]
        right = found.name == row["tile"] and edges[-quarters:] + edges[:-quarters] == row["edges"]
        counts["right" if right else "wrong"] += 1
    return counts


def on_a_table(photograph: Picture, angle: float) -> Picture:
    """The photograph shrunk to 1.2 px/mm, and turned clockwise on a bare ground."""
    tile = cv2.resize(photograph, (TILE_PX, TILE_PX), interpolation=cv2.INTER_AREA)
    placement = cv2.getRotationMatrix2D((TILE_PX / 2, TILE_PX / 2), -angle, 1) + np.array([[0, 0, 250], [0, 0, 130]])
    return cv2.warpAffine(tile, placement, (640, 360), borderValue=(110, 125, 150))


def squares(folder: Path, boards: list[dict[str, str]]) -> Iterator[tuple[Picture, int, int, str]]:
    for board in boards:
        picture = load_picture(folder / board["picture"])
        for y, line in enumerate(board["terrain"].split("/")):
            yield from ((picture, x, y, terrain) for x, terrain in enumerate(line) if terrain in "WFLGSM")


def kingdomino(folder: Path) -> Counter[str]:
    layouts: list[dict[str, str]] = []
    for row in rows(folder):  # Most layouts are pictured twice, and must not be their own reference.
        if all(sum(map(str.__eq__, row["terrain"], other["terrain"])) < 24 for other in layouts):
            layouts.append(row)
    references = {}
    for number, (picture, x, y, terrain) in enumerate(squares(folder, layouts[::2])):
        cut = picture[y * SQUARE_PX : (y + 1) * SQUARE_PX, x * SQUARE_PX : (x + 1) * SQUARE_PX]
        references[f"{terrain}{number}"] = Reference(cv2.imencode(".png", cut)[1].tobytes(), 40, 40)
    catalog = Catalog(references)
    counts: Counter[str] = Counter()
    for picture, x, y, terrain in squares(folder, layouts[1::2]):
        pose = np.array([[SQUARE_PX, 0, (x + 0.5) * SQUARE_PX], [0, SQUARE_PX, (y + 0.5) * SQUARE_PX], [0, 0, 1]])
        mipmap = Mipmap(picture)
        found = fit(mipmap, catalog, identify(mipmap, catalog, pose).name, pose)
        counts["not named" if found.match < NEW_TILE.match else "right" if found.name[0] == terrain else "wrong"] += 1
    return counts


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    for measure in (carcassonne, kingdomino):
        counts = measure(folder / measure.__name__)
        click.echo(
            f"{measure.__name__}: " + ", ".join(f"{counts[how]} {how}" for how in ("right", "not named", "wrong"))
        )


if __name__ == "__main__":
    main()
