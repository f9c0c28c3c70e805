"""Our edition of ZOOB The Game: a sheet of rules, the board on four sheets, pawns, mats and cards."""

from functools import partial

from assistant.games.zoob.board import Space
from assistant.games.zoob.edition import Card, Edition
from assistant.games.zoob.printables import board, cards, doodles, layout, model_cards
from assistant.games.zoob.printables.creations import CREATIONS, WILD, counts
from assistant.games.zoob.printables.doodles import STYLE
from assistant.games.zoob.printables.pieces import PAINT, pawn_net, piece
from assistant.games.zoob.rules import RULES
from assistant.printing import SCALE_ADVICE, BoxDesign, Printable, PrintSetup, Sheet, mats
from assistant.printing.cards import HEIGHT_MM, WIDTH_MM, card_sheets, patterned_back
from assistant.printing.pen import GRAY, WHITE, Artwork, Drawing, Pen, blend
from assistant.printing.rules_sheet import rules_sheet
from i18n import tr

NAME = "ZOOB Garden"
GREEN = "#2f7d45"
QUARTERS = {
    (0, 0): tr("Board 1 of 4: top left. Cut around the picture and its flaps."),
    (1, 0): tr("Board 2 of 4: top right. Cut it out with its flap, and glue it onto the flap of part 1."),
    (0, 1): tr("Board 3 of 4: bottom left. Cut it out with its flap, and glue it onto the flap of part 1."),
    (1, 1): tr("Board 4 of 4: bottom right. Cut it out, and glue it onto the flaps of parts 2 and 3."),
}
"""By column and row."""
FLAP_MM = 6.5
"""All the room that Letter paper has beside a quarter."""
BLEED_MM = 1.5
"""The picture goes on this far into a flap, so that a crooked cut leaves no white line."""
SHEET_RULES = (
    *("goal", "start-of-game", "secret", "move", "piece", "free", "take", "swap", "start", "safe", "finish", "empty"),
    *("home", "spares", "early", "race", "wild", "deck"),
)
AID: mats.PlayerAid = (
    (tr("1. Roll"), tr("Move exactly that far, any way.")),
    (tr("2. Do what the space shows"), tr("Lay your ZOOBs here, a little apart.")),
    (tr("3. Got them all?"), tr("Head for FINISH.")),
    (tr("4. Build"), tr("The first to finish wins!")),
)
PIECES = {"red": 7, "yellow": 9, "green": 7, "blue": 7, "silver": 7}
BOARD_PX_PER_MM = 3.0
"""Finer than a table camera sees it, and sharp on a TV."""
CARD_PX_PER_MM = 8.0

BOARD = layout.board()
CARDS = (
    *(Card(made.id, made.name, counts(made.letters), picture=f"{made.id}.png") for made in CREATIONS),
    *(
        Card(name.lower().replace(" ", "-"), name, counts(letters), wild=True, picture="wild.png")
        for name, letters in WILD.items()
    ),
)
EDITION = Edition(PIECES, BOARD, CARDS)
_CREATIONS = {creation.id: creation for creation in CREATIONS}


def printables(setup: PrintSetup) -> list[Printable]:
    ours = not setup.own_box
    on_paper = ours and bool(setup.options.get("paper_cards"))
    back = partial(_card_back, low_ink=setup.low_ink)
    faces = [partial(cards.front, card=card, creation=_CREATIONS.get(card.id)) for card in CARDS]
    quarters = [_quarter(column, row, caption) for (column, row), caption in QUARTERS.items()]
    pawns = [Sheet((180, 130), _pawns)]
    return [
        _rules(),
        Printable("board", tr("Board"), tr("52 x 36 cm, in color, with flaps to glue."), quarters, ours),
        mats.seat_mats(setup.players, AID),
        Printable("pawns", tr("Pawns"), tr("To fold. Any red, yellow, green and blue pawns serve too."), pawns, False),
        Printable(
            "cards",
            tr("Secret cards"),
            tr("The easy deck. Without them, each player's phone shows their card."),
            card_sheets(faces, back),
            on_paper and not setup.options.get("deck"),
        ),
        Printable(
            "builders-cards",
            tr("Builder's cards"),
            tr("The harder deck. Without them, each player's phone shows their card."),
            card_sheets(model_cards.FACES, back),
            on_paper and bool(setup.options.get("deck")),
        ),
    ]


def _rules() -> Printable:
    def picture(pen: Pen, space: Space) -> None:
        with pen.at(0, 0, scale=0.26):
            board.draw_space(pen.styled(STYLE), space, BOARD.space_radius_mm)

    pictures: dict[str, Drawing] = {space.kind: partial(picture, space=space) for space in reversed(BOARD.spaces)}
    rules = [(rule, pictures.get(rule.key)) for rule in RULES if rule.key in SHEET_RULES]
    return rules_sheet(
        NAME, rules, GREEN, tr("You also need about 37 ZOOB pieces. Umpire's rules page has every rule.")
    )


def _quarter(column: int, row: int, caption: str) -> Sheet:
    """A quarter of the board, with a flap on each side where a later one is glued on."""
    width, height = BOARD.width_mm / 2, BOARD.height_mm / 2
    right, below = column == 0, row == 0

    def draw(pen: Pen) -> None:
        pen.rect(0, 0, width + FLAP_MM * right, height + FLAP_MM * below, None, GRAY, 0.2)
        for has_flap, x, y, turn in ((right, width, height / 2, -90), (below, width / 2, height, 0)):
            if has_flap:
                with pen.at(x, y, turn=turn):
                    pen.text(0, 5.1, tr("Glue here"), 3.2, GRAY, align="center")
        if not below:
            pen.text(width / 2, -3, SCALE_ADVICE, 3, GRAY, align="center", fit=width)
        pen.clip(0, 0, width + BLEED_MM * right, height + BLEED_MM * below)
        with pen.at(-column * width, -row * height):
            board.draw(pen.styled(STYLE), BOARD)

    return Sheet((width + FLAP_MM * right, height + FLAP_MM * below), draw, caption=caption)


def _pawns(pen: Pen) -> None:
    pen.text(0, 6, tr("Pawns"), 6, bold=True, fit=180)
    words = tr("Cut out each fan. Fold it back along the lines, and glue the white tab inside the last side.")
    pen.text_box(0, 9, 180, 12, words, 4)
    colors = [space.color or "" for space in BOARD.spaces if space.kind == "start"]
    pen.styled(STYLE).grid([partial(pawn_net, color=color) for color in colors], (45, 36), (90, 48), 2)


def _card_back(pen: Pen, low_ink: bool) -> None:
    patterned_back(pen, GREEN, None if low_ink else doodles.LEAF)
    pen = pen.styled(STYLE)
    with pen.at(WIDTH_MM / 2, HEIGHT_MM / 2):
        pen.circle(0, 0, 22, WHITE if low_ink else blend(doodles.SUNNY, WHITE, 0.6), GREEN, 0.8)
        for at, color in enumerate(PAINT):
            with pen.at(0, 0, turn=72 * at), pen.at(0, -15.5, scale=0.3):
                piece(pen, color)
        pen.label(0, 2.8, "ZOOB", 8)


def _box() -> BoxDesign:
    size = (BOARD.width_mm, BOARD.height_mm)
    pictures = {BOARD.picture: Artwork(partial(board.draw, board=BOARD), STYLE, size, BOARD_PX_PER_MM)}
    for name, creation in {"wild": None, **_CREATIONS}.items():
        drawing = partial(cards.picture, creation=creation)
        pictures[f"{name}.png"] = Artwork(drawing, STYLE, (cards.PICTURE_MM, cards.PICTURE_MM), CARD_PX_PER_MM)
    return BoxDesign(NAME, EDITION, pictures)


BOX = _box()
