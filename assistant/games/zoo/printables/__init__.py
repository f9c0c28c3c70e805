"""Our print-and-play edition of O Zoo le Mio."""

from collections.abc import Sequence
from functools import partial

from assistant.games.zoo.printables import parts
from assistant.games.zoo.printables.faces import BADGES, ENCLOSURES, HALF_MM, STYLE, back, start_face, tile_face
from assistant.games.zoo.printables.tiles import CONTENTS
from assistant.printing import BoxDesign, Printable
from assistant.printing.document import Document
from assistant.printing.pen import GRAY, Artwork, Drawing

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
FOLDING_A_SHACK = (
    "Fold the three walls down and glue the white tabs inside. Stand the shack on its plot, open side toward you, "
    "and keep your coins under its roof."
)
PX_PER_MM = 5
"""Of the box's pictures: sharp on a phone, and some 20 kB a tile."""


def draw(document: Document) -> None:
    faces = list(FACES.values())
    batches = [faces[first : first + ACROSS * DOWN] for first in range(0, len(faces), ACROSS * DOWN)]
    for number, batch in enumerate(batches, 1):
        caption = f"O Zoo le Mio, tiles {number} of {len(batches)}. Print at 100 % on matte paper."
        _tile_sheet(document, batch, f"{caption} Glue to card, with the backs behind, and cut from mark to mark.")
        caption = f"Backs for tiles {number}: print or glue them behind that sheet."
        _tile_sheet(document, [back] * ACROSS * DOWN, caption)
    _shacks_and_flags(document)
    _small_parts(document)


def _tile_sheet(document: Document, drawings: Sequence[Drawing], caption: str) -> None:
    width, height = ACROSS * HALF_MM, DOWN * 2 * HALF_MM
    pen = document.page(width, height, caption=caption).styled(STYLE)
    pen.grid(drawings, (HALF_MM, 0), (HALF_MM, 2 * HALF_MM), ACROSS, turn=90)
    for x in range(0, width + 1, HALF_MM):
        pen.line([(x, -3), (x, -0.3)], GRAY, width=0.2)
        pen.line([(x, height + 0.3), (x, height + 1.8)], GRAY, width=0.2)
    for y in range(0, height + 1, 2 * HALF_MM):
        pen.line([(-5, y), (-0.3, y)], GRAY, width=0.2)
        pen.line([(width + 0.3, y), (width + 5, y)], GRAY, width=0.2)


def _shacks_and_flags(document: Document) -> None:
    pen = document.page(*AREA_MM, caption="O Zoo le Mio: shacks, flags and the flagpole")
    art = pen.styled(STYLE)
    art.grid([partial(parts.shack, badge=badge) for badge in BADGES], (0, 22), (86, 62), 2)
    art.grid([partial(parts.flag, badge=badge) for badge in BADGES], (0, 162), (42, 0), 4)
    with art.at(190, 22):
        parts.flagpole(art)
    pen.text(0, 5, "Shacks", 5, bold=True)
    pen.paragraph(0, 11, 165, FOLDING_A_SHACK)
    pen.text(0, 151, "Flags", 5, bold=True)
    pen.paragraph(0, 157, 165, "Lay them on the flagpole in the order that the umpire gives.")
    pen.text(190, 5, "Flagpole", 5, bold=True)
    art.ruler(0, 190)


def _small_parts(document: Document) -> None:
    pen = document.page(*AREA_MM, caption="O Zoo le Mio: visitors, trees, benches and coins")
    visitors = [partial(parts.visitor, color=color) for color in ENCLOSURES for _ in range(3)]
    art = pen.styled(STYLE)
    art.grid([*visitors, *[parts.tree] * 3], (0, 15), parts.STAND_MM, 18)
    art.grid([parts.bench] * BENCHES, (0, 68), parts.BENCH_MM, BENCHES)
    art.grid([parts.coin] * COINS, (0, 107), (parts.COIN_MM, parts.COIN_MM), 17)
    for y, title, advice in (
        (5, "Visitors and trees", "Fold each like a tent. Trees are for the boxed rules."),
        (58, "Benches", "Fold each like a tent."),
        (97, "Coins", "For bidding with fists. The umpire keeps every purse either way."),
    ):
        pen.text(0, y, title, 5, bold=True)
        pen.text(0, y + 6, advice, 3.5)


_PICTURES = {name: Artwork(face, STYLE, (2 * HALF_MM, HALF_MM), PX_PER_MM) for name, face in FACES.items()}
PRINTABLE = Printable(
    "O Zoo le Mio: print-and-play edition", draw, box=BoxDesign("Umpire's print-and-play zoo", CONTENTS, _PICTURES)
)
