"""Our print-and-play edition of O Zoo le Mio."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeAlias

from reportlab.lib.units import mm

from assistant.games.zoo.printables import parts
from assistant.games.zoo.printables.faces import HALF_MM, LOOKS, OWNERS, back, start_face, tile_face
from assistant.games.zoo.printables.pen import Pen
from assistant.games.zoo.printables.tiles import CONTENTS
from assistant.printing.sheets import GRAY, Page, Sheets

Drawing: TypeAlias = Callable[[Pen], None]

FACES: dict[str, Drawing] = {
    **{tile.picture: partial(tile_face, tile=tile) for tile in CONTENTS.tiles},
    **{tile.picture: partial(start_face, number=number) for number, tile in enumerate(CONTENTS.start_tiles, 1)},
}
"""By the name of the reference picture."""
ACROSS, DOWN = 5, 2
COINS = 85
"""Four purses of 8 and all the income of a game come to 82."""
BENCHES = 16
AREA_MM = (256, 192)


def draw(sheets: Sheets) -> None:
    faces = list(FACES.values())
    batches = [faces[first : first + ACROSS * DOWN] for first in range(0, len(faces), ACROSS * DOWN)]
    for number, batch in enumerate(batches, 1):
        caption = f"O Zoo le Mio, tiles {number} of {len(batches)}. Print at 100 % on matte paper."
        _tile_sheet(sheets, batch, f"{caption} Glue to card, with the backs behind, and cut from mark to mark.")
        _tile_sheet(sheets, [back] * ACROSS * DOWN, f"Backs for tiles {number}: print or glue them behind that sheet.")
    _shacks_and_flags(sheets)
    _small_parts(sheets)


@contextmanager
def _pen(sheets: Sheets, page: Page) -> Iterator[Pen]:
    pen = Pen(sheets.canvas)
    with pen.at(*page.corner, scale=mm, turn=180, mirror=True):
        yield pen


def _tile_sheet(sheets: Sheets, drawings: Sequence[Drawing], caption: str) -> None:
    width, height = ACROSS * HALF_MM, DOWN * 2 * HALF_MM
    page = sheets.page(width, height, caption=caption)
    with _pen(sheets, page) as pen:
        for number, drawing in enumerate(drawings):
            with pen.at((number % ACROSS + 1) * HALF_MM, number // ACROSS * 2 * HALF_MM, turn=90):
                drawing(pen)
    for x in range(0, width + 1, HALF_MM):
        page.line(x, -3, x, -0.3, stroke=GRAY, width=0.2)
        page.line(x, height + 0.3, x, height + 1.8, stroke=GRAY, width=0.2)
    for y in range(0, height + 1, 2 * HALF_MM):
        page.line(-5, y, -0.3, y, stroke=GRAY, width=0.2)
        page.line(width + 0.3, y, width + 5, y, stroke=GRAY, width=0.2)


def _grid(pen: Pen, drawings: Sequence[Drawing], x: float, y: float, step: tuple[float, float], across: int) -> None:
    for number, drawing in enumerate(drawings):
        with pen.at(x + number % across * step[0], y + number // across * step[1]):
            drawing(pen)


def _shacks_and_flags(sheets: Sheets) -> None:
    page = sheets.page(*AREA_MM, caption="O Zoo le Mio: shacks, flags and the flagpole")
    with _pen(sheets, page) as pen:
        _grid(pen, [partial(parts.shack, owner=owner) for owner in OWNERS], 0, 22, (86, 62), 2)
        _grid(pen, [partial(parts.flag, owner=owner) for owner in OWNERS], 0, 162, (42, 0), 4)
        _grid(pen, [parts.flagpole], 190, 22, (0, 0), 1)
    page.text(0, 5, "Shacks", size=5, bold=True)
    page.paragraph(
        0,
        11,
        165,
        "Fold the three walls down and glue the white tabs inside. Stand the shack on its plot, open side toward you, "
        "and keep your coins under its roof.",
    )
    page.text(0, 151, "Flags", size=5, bold=True)
    page.paragraph(0, 157, 165, "Lay them on the flagpole in the order that the umpire gives.")
    page.text(190, 5, "Flagpole", size=5, bold=True)
    page.ruler(0, 190)


def _small_parts(sheets: Sheets) -> None:
    page = sheets.page(*AREA_MM, caption="O Zoo le Mio: visitors, trees, benches and coins")
    visitors = [partial(parts.visitor, color=color) for color in LOOKS for _ in range(3)]
    with _pen(sheets, page) as pen:
        _grid(pen, [*visitors, *[parts.tree] * 3], 0, 15, parts.STAND_MM, 18)
        _grid(pen, [parts.bench] * BENCHES, 0, 68, parts.BENCH_MM, BENCHES)
        _grid(pen, [parts.coin] * COINS, 0, 107, (parts.COIN_MM, parts.COIN_MM), 17)
    for y, title, advice in (
        (5, "Visitors and trees", "Fold each like a tent. Trees are for the boxed rules."),
        (58, "Benches", "Fold each like a tent."),
        (97, "Coins", "For bidding with fists. The umpire keeps every purse either way."),
    ):
        page.text(0, y, title, size=5, bold=True)
        page.text(0, y + 6, advice, size=3.5)
