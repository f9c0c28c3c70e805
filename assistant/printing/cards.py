"""Playing cards, nine to a sheet."""

from collections.abc import Sequence
from functools import partial

from assistant.printing import Sheet
from assistant.printing.pen import Drawing, Pen
from vision.cards.geometry import CARD_MM

WIDTH_MM, HEIGHT_MM = CARD_MM
BORDER_MM = 4.0
"""Left blank on a card's back, so that a printer's offset does not mark a card."""


def card_sheets(faces: Sequence[Drawing], back: Drawing) -> list[Sheet]:
    """Each card is drawn from its top left corner. The backs are placed for turning the sheet on its long edge."""
    batches = [faces[first : first + 9] for first in range(0, len(faces), 9)]
    return [
        Sheet(
            (3 * WIDTH_MM, 3 * HEIGHT_MM),
            partial(Pen.grid, drawings=batch, origin=(0, 0), step=CARD_MM, across=3),
            partial(
                Pen.grid, drawings=[back] * len(batch), origin=(2 * WIDTH_MM, 0), step=(-WIDTH_MM, HEIGHT_MM), across=3
            ),
        )
        for batch in batches
    ]


def patterned_back(pen: Pen, color: str, wash: str | None) -> None:
    """The ground of a card's back: a lattice, which keeps the face from showing through with little ink."""
    width, height = WIDTH_MM - 2 * BORDER_MM, HEIGHT_MM - 2 * BORDER_MM
    with pen.at(BORDER_MM, BORDER_MM):
        pen.rect(0, 0, width, height, wash, color, 0.8, corner=3)
        pen.clip(2, 2, width - 4, height - 4)
        starts = [width / 2 + 4 * step for step in range(-27, 28)]
        pen.line(" ".join(f"M{x} 0 L{x + way * height} {height}" for x in starts for way in (-1, 1)), color, 0.15)
