"""Our edition of ZOOB The Game: a sheet of rules, the board on four sheets, cards, pawns and four mats."""

from functools import partial
from typing import get_args

from assistant.games.zoob.board import Kind
from assistant.games.zoob.edition import Card, Edition
from assistant.games.zoob.opening import SEATS
from assistant.games.zoob.printables import board, cards, layout
from assistant.games.zoob.printables.creations import CREATIONS, WILD, counts
from assistant.games.zoob.printables.doodles import STYLE
from assistant.games.zoob.printables.pieces import pawn_net
from assistant.games.zoob.rules import RULES
from assistant.printing import BoxDesign, Printable
from assistant.printing.document import Document
from assistant.printing.pen import GRAY, Artwork, Pen
from assistant.printing.sheets import draw_cards, draw_mats

NAME = "ZOOB Garden"
WIDTH_MM = 180
TEXT_MM = 4.0
QUARTERS = {"top left": (0, 0), "top right": (1, 0), "bottom left": (0, 1), "bottom right": (1, 1)}
ASSEMBLY_ADVICE = (
    "Print at actual size, in color, on matte paper. Cut out the four parts of the board and tape them edge to edge "
    "from behind. Glue the cards to thin cardboard if the pictures show through. Fold the pawns, or use any red, "
    "yellow, green and blue ones. You also need about 37 ZOOB pieces."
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


def draw(document: Document) -> None:
    _rules(document)
    _board(document)
    faces = [partial(cards.front, card=card, creation=_CREATIONS.get(card.id)) for card in CARDS]
    _pawns(draw_cards(document, faces), top=2 * cards.HEIGHT_MM)
    draw_mats(document, [str(seat) for seat in range(1, SEATS[-1] + 1)])


def _rules(document: Document) -> None:
    pen = document.page(WIDTH_MM, 258, caption="An edition of our own. Umpire's rules page has every rule.")
    rules = {rule.key: rule for rule in RULES}
    pen.text(0, 11, NAME, 13, bold=True)
    y = pen.paragraph(0, 20, WIDTH_MM, ASSEMBLY_ADVICE, 3.4, GRAY) + 4
    for key in ("goal", "start-of-game", "move"):
        y = _rule(pen, 0, y, rules[key].title, rules[key].text) + 3
    y += 3
    examples = {space.kind: space for space in reversed(BOARD.spaces)}
    for kind in get_args(Kind):
        with pen.at(10, y + 2, scale=0.32):
            board.draw_space(pen.styled(STYLE), examples[kind], BOARD.space_radius_mm)
        _rule(pen, 25, y, rules[kind].title, rules[kind].text)
        y += 19
    for key in ("home", "spares", "wild"):
        y = _rule(pen, 0, y + 1, rules[key].title, rules[key].text) + 2


def _rule(pen: Pen, x: float, y: float, title: str, text: str) -> float:
    pen.text(x, y, title, 4.8, bold=True)
    return pen.paragraph(x, y + 5.5, WIDTH_MM - x, text, TEXT_MM)


def _board(document: Document) -> None:
    width, height = BOARD.width_mm / 2, BOARD.height_mm / 2
    for name, (column, row) in QUARTERS.items():
        pen = document.page(width, height, caption=f"The board, {name}. Cut along the edge of the picture.")
        pen.clip(0, 0, width, height)
        with pen.at(-column * width, -row * height):
            board.draw(pen.styled(STYLE), BOARD)


def _pawns(pen: Pen, top: float) -> None:
    """In the row that the last sheet of cards leaves free."""
    colors = [space.color or "" for space in BOARD.spaces if space.kind == "start"]
    for at, color in enumerate(colors):
        with pen.at(36 + 74 * (at % 2), top + 8 + 41 * (at // 2)):
            pawn_net(pen.styled(STYLE), color)
    pen.text(148, top + 16, "Pawns", 5, bold=True)
    words = "Cut out each fan. Fold it back along the lines, and glue the white tab inside the last side."
    pen.paragraph(148, top + 23, 40, words, 3.5)


def _box() -> BoxDesign:
    size = (BOARD.width_mm, BOARD.height_mm)
    pictures = {BOARD.picture: Artwork(partial(board.draw, board=BOARD), STYLE, size, BOARD_PX_PER_MM)}
    for name, creation in {"wild": None, **_CREATIONS}.items():
        drawing = partial(cards.picture, creation=creation)
        pictures[f"{name}.png"] = Artwork(drawing, STYLE, (cards.PICTURE_MM, cards.PICTURE_MM), CARD_PX_PER_MM)
    return BoxDesign(NAME, EDITION, pictures)


PRINTABLE = Printable("ZOOB The Game: print-and-play edition", draw, box=_box())
