"""Zoink!'s paper deck, and the sheet that it is discarded on."""

import math
from collections.abc import Sequence

from assistant.games.zoink.cards import CARDS, DECK, WILD
from assistant.games.zoink.paper import card_of
from assistant.printing.sheets import GRAY, Page, Sheets
from vision.cards import geometry

ACROSS = 3
WIDTH, HEIGHT = geometry.CARD_MM
WHITE, INK = "#ffffff", "#23203a"
INKS = {
    "lose": "#d63a3f",
    "gain": "#1f8f4e",
    "zoink": "#7a3fc4",
    "wild": "#d96f08",
    "skip": "#1f6fd0",
    "reverse": "#0e8a94",
}
PYRAMIDS = ("#ffd23f", "#ffffff", "#9fe3ff")


def draw_discard_sheet(sheets: Sheets) -> None:
    side = geometry.SHEET_MM
    page = sheets.page(side, side, caption="The discard sheet. Lay it beside the center mat, and keep the pile tidy.")
    page.rect(0, 0, side, side, stroke=GRAY, dashed=True)
    for marker, origin in {**geometry.SHEET_ORIGINS, geometry.EMPTY_MARKER: geometry.EMPTY_ORIGIN}.items():
        page.marker(marker, *origin, geometry.MARKER_MM)
    page.rect((side - WIDTH) / 2, (side - HEIGHT) / 2, WIDTH, HEIGHT, stroke=GRAY, width=0.5)
    page.text(side / 2, 55, "Discards", size=8, align="center", bold=True, color=GRAY)
    page.text(side / 2, 109, "face up", size=6, align="center", color=GRAY)


def draw_deck(sheets: Sheets) -> None:
    """A sheet of faces, then its backs, mirrored for turning over on the long edge."""
    for first in range(1, len(DECK) + 1, ACROSS**2):
        numbers = range(first, min(first + ACROSS**2, len(DECK) + 1))
        faces = sheets.page(ACROSS * WIDTH, ACROSS * HEIGHT)
        for at, number in enumerate(numbers):
            _face(faces, at % ACROSS * WIDTH, at // ACROSS * HEIGHT, number)
        backs = sheets.page(ACROSS * WIDTH, ACROSS * HEIGHT)
        for at in range(len(numbers)):
            _back(backs, (ACROSS - 1 - at % ACROSS) * WIDTH, at // ACROSS * HEIGHT)


def _face(page: Page, x: float, y: float, number: int) -> None:
    card, middle = CARDS[card_of(number)], x + WIDTH / 2
    page.rect(x, y, WIDTH, HEIGHT, stroke=GRAY, width=0.1)
    page.rect(x + 4, y + 4, WIDTH - 8, 51, stroke=None, fill=INKS[card.rule])
    page.text(middle, y + 16, card.title, size=10, align="center", bold=True, color=WHITE)
    _picture(page, middle, y + 36, card_of(number))
    for marker, (left, top) in zip(geometry.CARD_MARKERS[number], geometry.CARD_ORIGINS, strict=True):
        page.marker(marker, x + left, y + top, geometry.MARKER_MM)


def _picture(page: Page, x: float, y: float, name: str) -> None:
    """What to do, for a player who cannot read: an arrow toward the holder is a gain."""
    card = CARDS[name]
    if name == "wild":
        for face, effect in WILD.items():
            left, top = x - 24 + (face - 1) // 3 * 25, y - 15 + (face - 1) % 3 * 11
            page.rect(left, top, 8, 8, stroke=None, fill=WHITE)
            page.text(left + 4, top + 6.2, str(face), size=6, align="center", bold=True, color=INK)
            page.text(left + 9.5, top + 5.4, effect.title, size=3.8, bold=True, color=WHITE)
    elif name == "skip":
        for left in (-16, 0):
            page.polygon([(x + left, y - 11), (x + left + 15, y), (x + left, y + 11)], fill=WHITE)
        page.rect(x + 15, y - 11, 3.5, 22, stroke=None, fill=WHITE)
    elif name == "reverse":
        _arrow(page, x, y - 7, 0, 34)
        _arrow(page, x, y + 7, 180, 34)
    elif name == "zoink":
        for side, turn in ((-1, -90), (1, 90)):
            _pyramid(page, x + side * 18, y, PYRAMIDS[side + 1])
            _arrow(page, x + side * 5.5, y, turn, 24)
    else:
        count = card.take or card.give
        for at in range(count):
            _pyramid(page, x + (at - (count - 1) / 2) * 15, y - 7, PYRAMIDS[at])
        _arrow(page, x, y + 10, 90 if card.take else -90, 13)


def _pyramid(page: Page, x: float, y: float, color: str) -> None:
    page.polygon([(x, y - 9), (x + 6, y + 7), (x + 1.5, y + 9), (x - 6, y + 7)], fill=color, stroke=INK)
    page.line(x, y - 9, x + 1.5, y + 9, stroke=INK)


def _arrow(page: Page, x: float, y: float, degrees: float, length: float) -> None:
    tip, cos, sin = length / 2, math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    half: Sequence[tuple[float, float]] = ((-tip, 2), (tip - 7, 2), (tip - 7, 5))
    points = [*half, (tip, 0), *((along, -across) for along, across in reversed(half))]
    page.polygon([(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in points], fill=WHITE)


def _back(page: Page, x: float, y: float) -> None:
    """Dark, so that the face does not show through, and inside a border that forgives a printer's offset."""
    page.rect(x + 4, y + 4, WIDTH - 8, HEIGHT - 8, stroke=None, fill=INK)
    for at, color in enumerate(("#ff6b6b", "#ffd23f", "#5ad1a0")):
        _pyramid(page, x + WIDTH / 2 + (at - 1) * 14, y + 34, color)
    page.text(x + WIDTH / 2, y + 60, "Zoink!", size=12, align="center", bold=True, color=WHITE)
