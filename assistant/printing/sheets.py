"""Sheets that any game can use: the mats, playing cards and its rules."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from assistant.printing import Printable, fonts
from assistant.printing.document import Document
from assistant.printing.pen import GRAY, LINE_SPACING, Drawing, Pen
from assistant.rules.contract import GameType
from assistant.rules.setup import Player, Setup
from assistant.storage import boxes
from vision.cards.geometry import CARD_MM
from vision.mats.geometry import HEIGHT_MM, MARKER_MM, MARKER_ORIGINS, OUTLINE_MM, WIDTH_MM, marker_ids
from vision.sightings import CENTER, MATS

RULES_MM = (170, 255)
ORIGIN_NOTES = {"game": "", "ruling": " (Umpire's ruling)", "option": " (house rule)"}


def draw_mats(document: Document, names: Iterable[str] = MATS) -> None:
    for mat in names:
        pen = document.page(WIDTH_MM, HEIGHT_MM)
        pen.rect(0, 0, WIDTH_MM, HEIGHT_MM, None, GRAY, OUTLINE_MM)
        for marker_id, (x, y) in zip(marker_ids(mat), MARKER_ORIGINS, strict=True):
            pen.marker(marker_id, x, y, MARKER_MM)
        baseline = HEIGHT_MM + 8
        pen.label(WIDTH_MM / 2, baseline, f"Seat {mat}" if mat.isdigit() else mat.capitalize(), 8, GRAY)
        pen.text(0, baseline, "Keep your pieces inside the line, a little apart.", 3, GRAY)
        pen.text(WIDTH_MM, baseline, "Umpire. Print at actual size on matte paper.", 3, GRAY, align="right")


def draw_cards(document: Document, faces: Sequence[Drawing], back: Drawing | None = None) -> Pen:
    """Nine cards to a page, each drawn from its top left corner. Returns the last page, which may have room left.

    With a `back`, every other page has the backs, mirrored for turning over on the long edge.
    """
    width, height = CARD_MM
    for first in range(0, len(faces), 9):
        batch, pen = faces[first : first + 9], document.page(3 * width, 3 * height)
        pen.grid(batch, (0, 0), CARD_MM, 3)
        if back:
            pen = document.page(3 * width, 3 * height)
            pen.grid([back] * len(batch), (2 * width, 0), (-width, height), 3)
    return pen


def draw_rules(document: Document, game: GameType) -> None:
    """Every rule under its section's name, on as many pages as it takes."""
    width, height = RULES_MM
    blocks: list[tuple[str, float, bool]] = [(game.title, 13, True)]
    for section, rules in groupby(game.rules, key=lambda rule: rule.section):
        blocks.append((section, 6.5, True))
        for rule in rules:
            blocks += [(rule.title + ORIGIN_NOTES[rule.origin], 4.8, True), (rule.text, 4, False)]
    pen, y = document.page(width, height), 0.0
    for text, size, heading in blocks:
        y += 3 * heading
        for line in fonts.wrap(text, size, width):
            y += size * LINE_SPACING
            if y + 4 * size * heading > height:  # A heading stays with what follows it.
                pen, y = document.page(width, height), size
            pen.text(0, y, line, size, bold=heading, fit=width)


def default_printable(game: GameType) -> Printable:
    """The game's rules, and the mats that the camera looks for at a full table."""
    setup = Setup(tuple(Player(str(seat), f"Seat {seat}") for seat in range(1, game.seats[-1] + 1)))
    watch = game(boxes.shipped({game.name: game}).get(game.name)).setup_watch(setup)
    mats = [mat for mat in watch.mats if watch.pieces and mat in (CENTER, *setup.seats)]

    def draw(document: Document) -> None:
        draw_rules(document, game)
        draw_mats(document, mats)

    return Printable(f"{game.title}: the rules{' and mats' if mats else ''}", draw)
