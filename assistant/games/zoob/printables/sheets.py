"""Our edition of ZOOB The Game: a sheet of rules, the board on four sheets, cards, pawns and four mats."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from reportlab.lib.units import mm

from assistant.games.zoob.board import Kind
from assistant.games.zoob.edition import Edition
from assistant.games.zoob.opening import SEATS
from assistant.games.zoob.printables import board, cards, edition, pawns
from assistant.games.zoob.printables.creations import CREATIONS
from assistant.games.zoob.printables.pen import Pen
from assistant.games.zoob.rules import RULES
from assistant.printing import mats
from assistant.printing.sheets import GRAY, Page, Sheets

WIDTH_MM = 180
TEXT_MM = 4.0
CARDS_ACROSS = 3
QUARTERS = {"top left": (0, 0), "top right": (1, 0), "bottom left": (0, 1), "bottom right": (1, 1)}
MAKING = (
    "Print at actual size, in color, on matte paper. Cut out the four parts of the board and tape them edge to edge "
    "from behind. Glue the cards to thin cardboard if the pictures show through. Fold the pawns, or use any red, "
    "yellow, green and blue ones. You also need about 37 ZOOB pieces."
)


def draw(sheets: Sheets) -> None:
    content = edition.edition()
    _rules(sheets, content)
    _board(sheets, content)
    _cards(sheets, content)
    mats.draw(sheets, [str(seat) for seat in range(1, SEATS[-1] + 1)])


@contextmanager
def _pen(sheets: Sheets, page: Page) -> Iterator[Pen]:
    sheets.canvas.saveState()
    sheets.canvas.transform(mm, 0, 0, -mm, *page.corner)
    yield Pen(sheets.canvas)
    sheets.canvas.restoreState()


def _rules(sheets: Sheets, content: Edition) -> None:
    page = sheets.page(WIDTH_MM, 258, caption="An edition of our own. Umpire's rules page has every rule.")
    rules = {rule.key: rule for rule in RULES}
    page.text(0, 11, edition.NAME, size=13, bold=True)
    y = page.paragraph(0, 20, WIDTH_MM, MAKING, size=3.4, color=GRAY) + 4
    for key in ("goal", "start-of-game", "move"):
        y = _rule(page, 0, y, rules[key].title, rules[key].text) + 3
    y += 3
    examples = {space.kind: space for space in reversed(content.board.spaces)}
    for kind in get_args(Kind):
        with _pen(sheets, page) as pen, pen.at(10, y + 2, scale=0.32):
            board.draw_space(pen, examples[kind], content.board.space_radius_mm)
        _rule(page, 25, y, rules[kind].title, rules[kind].text)
        y += 19
    for key in ("home", "spares", "wild"):
        y = _rule(page, 0, y + 1, rules[key].title, rules[key].text) + 2


def _rule(page: Page, x: float, y: float, title: str, text: str) -> float:
    page.text(x, y, title, size=4.8, bold=True)
    return page.paragraph(x, y + 5.5, WIDTH_MM - x, text, size=TEXT_MM)


def _board(sheets: Sheets, content: Edition) -> None:
    width, height = content.board.width_mm / 2, content.board.height_mm / 2
    for name, (column, row) in QUARTERS.items():
        page = sheets.page(width, height, caption=f"The board, {name}. Cut along the edge of the picture.")
        with _pen(sheets, page) as pen:
            pen.clip(0, 0, width, height)
            with pen.at(-column * width, -row * height):
                board.draw(pen, content.board)


def _cards(sheets: Sheets, content: Edition) -> None:
    creations, per_page = {creation.id: creation for creation in CREATIONS}, CARDS_ACROSS**2
    for first in range(0, len(content.cards), per_page):
        page = sheets.page(CARDS_ACROSS * cards.WIDTH_MM, CARDS_ACROSS * cards.HEIGHT_MM)
        for at, card in enumerate(content.cards[first : first + per_page]):
            x, y = at % CARDS_ACROSS * cards.WIDTH_MM, at // CARDS_ACROSS * cards.HEIGHT_MM
            page.rect(x, y, cards.WIDTH_MM, cards.HEIGHT_MM, stroke=GRAY, width=0.15)
            with _pen(sheets, page) as pen, pen.at(x, y):
                cards.front(pen, card.name, creations.get(card.id), card.pieces)
    _pawns(sheets, page, content, top=(CARDS_ACROSS - 1) * cards.HEIGHT_MM)


def _pawns(sheets: Sheets, page: Page, content: Edition, top: float) -> None:
    """In the row that the last sheet of cards leaves free."""
    colors = [space.color or "" for space in content.board.spaces if space.kind == "start"]
    for at, color in enumerate(colors):
        with _pen(sheets, page) as pen, pen.at(36 + 74 * (at % 2), top + 8 + 41 * (at // 2)):
            pawns.net(pen, color)
    page.text(148, top + 16, "Pawns", size=5, bold=True)
    words = "Cut out each fan. Fold it back along the lines, and glue the white tab inside the last side."
    page.paragraph(148, top + 23, 40, words, size=3.5)
