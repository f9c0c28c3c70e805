"""Our print-and-play edition of O Zoo le Mio."""

from collections.abc import Sequence
from functools import partial

from assistant.games.zoo.printables import parts, rule_pictures
from assistant.games.zoo.printables.faces import BADGES, BUSH, ENCLOSURES, HALF_MM, STYLE, back, start_face, tile_face
from assistant.games.zoo.printables.tiles import CONTENTS
from assistant.games.zoo.wording import RULES
from assistant.printing import SCALE_ADVICE, BoxDesign, Printable, PrintSetup, Sheet
from assistant.printing.pen import GRAY, Artwork, Drawing, Pen
from assistant.printing.rules_sheet import rules_sheet
from i18n import tr

FACES: dict[str, Drawing] = {
    **{tile.picture: partial(tile_face, tile=tile) for tile in CONTENTS.tiles},
    **{tile.picture: partial(start_face, number=number) for number, tile in enumerate(CONTENTS.start_tiles, 1)},
}
"""By the name of the reference picture."""
ACROSS, DOWN = 5, 2
TILES_MM = (ACROSS * HALF_MM, DOWN * 2 * HALF_MM)
COINS_ACROSS, COINS_DOWN = 12, 7
"""Four purses of 8 and all the income of a game come to 82."""
BENCHES = 16
AREA_MM = (186, 258)
PX_PER_MM = 5
"""Of the box's pictures: sharp on a phone, and some 20 kB a tile."""


def printables(setup: PrintSetup) -> list[Printable]:
    needed = not (setup.own_box or setup.options.get("score_pad"))
    faces = list(FACES.values())
    tiles = [
        Sheet(
            TILES_MM,
            partial(_tiles, faces=faces[first : first + ACROSS * DOWN]),
            partial(_tile_grid, drawings=[back] * ACROSS * DOWN),
        )
        for first in range(0, len(faces), ACROSS * DOWN)
    ]
    figures = Sheet(AREA_MM, _figures)
    coins = Sheet(AREA_MM, partial(_shacks_and_coins, low_ink=setup.low_ink))
    rules = [(rule, rule_pictures.PICTURES.get(rule.key)) for rule in RULES if rule.key in rule_pictures.PICTURES]
    return [
        rules_sheet("O Zoo le Mio", rules, BUSH, tr("Umpire's rules page has every rule, and the house rules.")),
        Printable("tiles", tr("Tiles"), tr("25 tiles and 4 start tiles, in color."), tiles, needed),
        Printable(
            "figures",
            tr("Visitors, benches and flags"),
            tr("To stand in the zoos, and to break ties."),
            [figures],
            needed,
        ),
        Printable(
            "coins", tr("Coins and shacks"), tr("For bidding with fists. Beans or buttons serve too."), [coins], False
        ),
    ]


def _tile_grid(pen: Pen, drawings: Sequence[Drawing]) -> None:
    pen.styled(STYLE).grid(drawings, (HALF_MM, 0), (HALF_MM, 2 * HALF_MM), ACROSS, turn=90)


def _tiles(pen: Pen, faces: Sequence[Drawing]) -> None:
    width, height = TILES_MM
    _tile_grid(pen, faces)
    for x in range(0, width + 1, HALF_MM):
        pen.line([(x, -2.8), (x, -0.3)], GRAY, width=0.2)
        pen.line([(x, height + 0.3), (x, height + 1.8)], GRAY, width=0.2)
    for y in range(0, height + 1, 2 * HALF_MM):
        pen.line([(-5, y), (-0.3, y)], GRAY, width=0.2)
        pen.line([(width + 0.3, y), (width + 5, y)], GRAY, width=0.2)
    cutting = tr("Print on card, or print the front alone and glue it to cardboard. Cut from mark to mark.")
    for x, words in ((-8, cutting), (width + 10, SCALE_ADVICE)):  # A4 has no room for words below the tiles.
        with pen.at(x, height / 2, turn=-90):
            pen.text(0, 0, words, 3, GRAY, align="center", fit=height)


def _heading(pen: Pen, y: float, title: str, advice: str) -> None:
    pen.text(0, y + 5, title, 5, bold=True, fit=AREA_MM[0])
    pen.text_box(0, y + 7, AREA_MM[0], 9.5, advice, 3.5)


def _figures(pen: Pen) -> None:
    art = pen.styled(STYLE)
    visitors = [partial(parts.visitor, color=color) for color in ENCLOSURES for _ in range(3)]
    _heading(
        pen,
        0,
        tr("Visitors and trees"),
        tr("Snip each strip into pieces, and fold each like a tent. Trees are for the boxed rules."),
    )
    art.grid([*visitors, *[parts.tree] * 3], (0, 17), (parts.STAND_MM[0], parts.STAND_MM[1] + 4), 9)
    _heading(pen, 88, tr("Benches"), tr("Snip each strip into pieces, and fold each like a tent."))
    art.grid([parts.bench] * BENCHES, (0, 105), (parts.BENCH_MM[0], parts.BENCH_MM[1] + 4), BENCHES // 2)
    _heading(
        pen, 148, tr("Flags"), tr("Cut them out, and lay them on the flagpole in the order that the umpire gives.")
    )
    art.grid([partial(parts.flag, badge=badge) for badge in BADGES], (0, 165), (42, 0), 4)
    with art.at(0, 250, turn=-90):
        parts.flagpole(art)


def _shacks_and_coins(pen: Pen, low_ink: bool) -> None:
    art = pen.styled(STYLE)
    folding = tr(
        "Fold the three walls down and glue the white tabs inside. Stand the shack on its plot, open side toward you, "
        "and keep your coins under its roof."
    )
    _heading(pen, 0, tr("Shacks"), folding)
    art.grid([partial(parts.shack, badge=badge) for badge in BADGES], (0, 18), (86, 58), 2)
    _heading(
        pen,
        135,
        tr("Coins"),
        tr("Cut seven strips, stack a few, and snip across them. The umpire keeps every purse too."),
    )
    coins = [partial(parts.coin, low_ink=low_ink)] * COINS_ACROSS * COINS_DOWN
    art.grid(coins, (0, 152), (parts.COIN_MM, parts.COIN_MM), COINS_ACROSS)


_PICTURES = {name: Artwork(face, STYLE, (2 * HALF_MM, HALF_MM), PX_PER_MM) for name, face in FACES.items()}
BOX = BoxDesign("Umpire's print-and-play zoo", CONTENTS, _PICTURES)
