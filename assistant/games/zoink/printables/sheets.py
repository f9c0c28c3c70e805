"""Zoink! on paper, to print on both sides: the rules with the discard sheet behind them, and the deck."""

from assistant.games.zoink.printables import cards
from assistant.printing.sheets import GRAY, Page, Sheets

WIDTH_MM = 170
TEXT_MM = 4.3
CARDS = (
    ("Gain 1 or 2", "Take that many pyramids from the center, in any colors."),
    ("Lose 1, 2 or 3", "Put that many of your pyramids in the center, in any colors."),
    ("Zoink!", "Trade one of your pyramids for one from the center."),
    ("Skip", "The next player sits this turn out."),
    ("Reverse", "Play goes the other way round."),
    ("Wild", "Press ROLL, and do what the die says:"),
)
WILD = ("Lose 3", "Lose 2", "Lose 1", "Gain 1", "Gain 2", "Gain 3")
BEFORE = (
    ("The goal", "Get every pyramid of your color onto your mat. Sizes do not matter, and other colors may stay."),
    (
        "Setting up",
        "Lay out the center mat and one mat for each player. Roll for the order of choosing colors. Mix the pyramids "
        "and share them out equally. Then everyone puts one in the center. With the paper deck, deal seven cards "
        "each. The screen leads you through each step.",
    ),
    (
        "Your turn",
        "Press ROLL to draw a card; with the paper deck, lay your card face up on the discard sheet. Move the "
        "pyramids, and take your hands away.",
    ),
)
AFTER = (
    ("Too few pyramids?", "Do as much of the card as you can."),
    ("A call", "If Umpire sees a slip, it says how to mend it. Mend it, and play goes on by itself."),
)


def draw(sheets: Sheets) -> None:
    page = sheets.page(
        WIDTH_MM, 255, caption="Zoink! is a game by Melissa Caprio. Umpire's rules page has the options."
    )
    page.text(0, 12, "Zoink!", size=15, bold=True)
    y = _sections(page, 27, BEFORE)
    for card, effect in CARDS:
        page.line(0, y - 6, WIDTH_MM, y - 6, stroke=GRAY, width=0.15)
        page.text(0, y, card, size=TEXT_MM, bold=True)
        page.text(40, y, effect, size=TEXT_MM)
        y += 9.5
    for index, effect in enumerate(WILD):
        x = 47 + 22 * index
        page.rect(x - 7, y - 4, 14, 14, width=0.5)
        page.text(x, y + 6, str(index + 1), size=8, align="center", bold=True)
        page.text(x, y + 16, effect, size=TEXT_MM, align="center")
    _sections(page, y + 31, AFTER)
    cards.draw_discard_sheet(sheets)
    cards.draw_deck(sheets)


def _sections(page: Page, y: float, sections: tuple[tuple[str, str], ...]) -> float:
    for title, text in sections:
        page.text(0, y, title, size=5.5, bold=True)
        y = page.paragraph(0, y + 7, WIDTH_MM, text, size=TEXT_MM) + 6
    return y
