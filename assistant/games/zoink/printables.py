"""Zoink! on paper, to print on both sides: the rules with the discard sheet behind them, and the deck."""

from functools import partial

from assistant.games.zoink.cards import CARDS, DECK, WILD
from assistant.games.zoink.paper import card_of
from assistant.printing import Printable
from assistant.printing.document import Document
from assistant.printing.pen import GRAY, INK, WHITE, Pen
from assistant.printing.sheets import draw_cards
from vision.cards import geometry

RULES_MM = 170
TEXT_MM = 4.3
CARD_TEXTS = (
    ("Gain 1 or 2", "Take that many pyramids from the center, in any colors."),
    ("Lose 1, 2 or 3", "Put that many of your pyramids in the center, in any colors."),
    ("Zoink!", "Trade one of yours for one from the center, even of the same color."),
    ("Skip", "The next player sits this turn out."),
    ("Reverse", "Play goes the other way round."),
    ("Wild", "Press ROLL, and do what the die says:"),
)
FIRST_SECTIONS = (
    ("The goal", "Get every pyramid of your color onto your mat. Sizes do not matter, and other colors may stay."),
    (
        "Setting up",
        "Lay out the center mat and one mat for each player. Roll for the order of choosing colors. Mix the pyramids "
        "and share them out equally. Then everyone puts one in the center. With the paper deck, deal seven cards "
        "each. The screen leads you through each step.",
    ),
    (
        "Your turn",
        "Press ROLL to draw a card; with the paper deck, lay the card that you draw face up on the discard sheet. Move "
        "the pyramids, and take your hands away. The next draw ends your turn.",
    ),
)
LAST_SECTIONS = (
    ("Too few pyramids?", "Do as much of the card as you can."),
    ("A call", "If Umpire sees a slip, it says how to mend it. Mend it, and play goes on by itself."),
)
WIDTH, HEIGHT = geometry.CARD_MM
DARK = "#23203a"
CARD_COLORS = {
    "lose": "#d63a3f",
    "gain": "#1f8f4e",
    "zoink": "#7a3fc4",
    "wild": "#d96f08",
    "skip": "#1f6fd0",
    "reverse": "#0e8a94",
}
PYRAMIDS = ("#ffd23f", "#ffffff", "#9fe3ff")


def draw(document: Document) -> None:
    caption = "Zoink! is a game by Melissa Caprio. Umpire's rules page has the options."
    pen = document.page(RULES_MM, 255, caption=caption)
    pen.text(0, 12, "Zoink!", 15, bold=True)
    y = _sections(pen, 27, FIRST_SECTIONS)
    for card, effect in CARD_TEXTS:
        pen.line([(0, y - 6), (RULES_MM, y - 6)], GRAY, width=0.15)
        pen.text(0, y, card, TEXT_MM, bold=True)
        pen.text(40, y, effect, TEXT_MM)
        y += 9.5
    for face, result in WILD.items():
        x = 25 + 22 * face
        pen.rect(x - 7, y - 4, 14, 14, None, INK, 0.5)
        pen.label(x, y + 6, str(face), 8)
        pen.text(x, y + 16, result.title, TEXT_MM, align="center")
    _sections(pen, y + 31, LAST_SECTIONS)
    _discard_sheet(document)
    draw_cards(document, [partial(_face, number=number) for number in range(1, len(DECK) + 1)], _back)


def _sections(pen: Pen, y: float, sections: tuple[tuple[str, str], ...]) -> float:
    for title, text in sections:
        pen.text(0, y, title, 5.5, bold=True)
        y = pen.paragraph(0, y + 7, RULES_MM, text, TEXT_MM) + 6
    return y


def _discard_sheet(document: Document) -> None:
    side = geometry.SHEET_MM
    pen = document.page(side, side, caption="The discard sheet. Lay it beside the center mat, and keep the pile tidy.")
    pen.rect(0, 0, side, side, None, GRAY, dashed=True)
    for marker, origin in {**geometry.SHEET_ORIGINS, geometry.EMPTY_MARKER: geometry.EMPTY_ORIGIN}.items():
        pen.marker(marker, *origin, geometry.MARKER_MM)
    pen.rect((side - WIDTH) / 2, (side - HEIGHT) / 2, WIDTH, HEIGHT, None, GRAY, 0.5)
    pen.label(side / 2, 55, "Discards", 8, GRAY)
    pen.text(side / 2, 109, "face up", 6, GRAY, align="center")


def _face(pen: Pen, number: int) -> None:
    card = CARDS[card_of(number)]
    pen.rect(0, 0, WIDTH, HEIGHT, None, GRAY, 0.1)
    pen.rect(4, 4, WIDTH - 8, 51, CARD_COLORS[card.rule], None)
    pen.label(WIDTH / 2, 16, card.title, 10, WHITE)
    _picture(pen, WIDTH / 2, 36, card_of(number))
    for marker, origin in zip(geometry.CARD_MARKERS[number], geometry.CARD_ORIGINS, strict=True):
        pen.marker(marker, *origin, geometry.MARKER_MM)


def _picture(pen: Pen, x: float, y: float, name: str) -> None:
    """What to do, for a player who cannot read: an arrow toward the holder is a gain."""
    card = CARDS[name]
    if name == "wild":
        for face, effect in WILD.items():
            left, top = x - 24 + (face - 1) // 3 * 25, y - 15 + (face - 1) % 3 * 11
            pen.rect(left, top, 8, 8, WHITE, None)
            pen.label(left + 4, top + 6.2, str(face), 6, DARK)
            pen.text(left + 9.5, top + 5.4, effect.title, 3.8, WHITE, bold=True)
    elif name == "skip":
        for left in (-16, 0):
            pen.shape([(x + left, y - 11), (x + left + 15, y), (x + left, y + 11)], WHITE, None)
        pen.rect(x + 15, y - 11, 3.5, 22, WHITE, None)
    elif name == "reverse":
        _arrow(pen, x, y - 7, 0, 34)
        _arrow(pen, x, y + 7, 180, 34)
    elif name == "zoink":
        for side, turn in ((-1, -90), (1, 90)):
            _pyramid(pen, x + side * 18, y, PYRAMIDS[side + 1])
            _arrow(pen, x + side * 5.5, y, turn, 24)
    else:
        count = card.take or card.give
        for at in range(count):
            _pyramid(pen, x + (at - (count - 1) / 2) * 15, y - 7, PYRAMIDS[at])
        _arrow(pen, x, y + 10, 90 if card.take else -90, 13)


def _pyramid(pen: Pen, x: float, y: float, color: str) -> None:
    pen.shape([(x, y - 9), (x + 6, y + 7), (x + 1.5, y + 9), (x - 6, y + 7)], color, DARK)
    pen.line([(x, y - 9), (x + 1.5, y + 9)], DARK)


def _arrow(pen: Pen, x: float, y: float, degrees: float, length: float) -> None:
    tip = length / 2
    with pen.at(x, y, turn=degrees):
        pen.shape(f"M{-tip} 2 L{tip - 7} 2 {tip - 7} 5 {tip} 0 {tip - 7} -5 {tip - 7} -2 {-tip} -2 Z", WHITE, None)


def _back(pen: Pen) -> None:
    """Dark, so that the face does not show through, and inside a border that forgives a printer's offset."""
    pen.rect(4, 4, WIDTH - 8, HEIGHT - 8, DARK, None)
    for at, color in enumerate(("#ff6b6b", "#ffd23f", "#5ad1a0")):
        _pyramid(pen, WIDTH / 2 + (at - 1) * 14, 34, color)
    pen.label(WIDTH / 2, 60, "Zoink!", 12, WHITE)


PRINTABLE = Printable("Zoink!: the rules, and a paper deck to print on both sides", draw, both_sides=True)
