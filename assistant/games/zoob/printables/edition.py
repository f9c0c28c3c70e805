"""Our edition as a box."""

from collections.abc import Callable
from functools import partial

import msgspec

from assistant.games.zoob.edition import Card, Edition
from assistant.games.zoob.printables import board, cards, layout
from assistant.games.zoob.printables.creations import CREATIONS, WILD, counts
from assistant.games.zoob.printables.pen import Pen
from assistant.rules.box import Box

NAME = "ZOOB Garden"
PIECES = {"red": 7, "yellow": 9, "green": 7, "blue": 7, "silver": 7}
BOARD_PX_PER_MM = 3.0
"""Finer than a table camera sees it, and sharp on a TV."""
CARD_PX_PER_MM = 8.0

Rasterize = Callable[[Callable[[Pen], None], float, float, float, str], bytes]
"""Turns a drawing, its width and height in mm, and pixels per mm into a "PNG" or "JPEG" file."""


def edition() -> Edition:
    creations = [Card(made.id, made.name, counts(made.letters), picture=f"{made.id}.png") for made in CREATIONS]
    wild = [
        Card(name.lower().replace(" ", "-"), name, counts(letters), wild=True, picture="wild.png")
        for name, letters in WILD.items()
    ]
    return Edition(PIECES, layout.board(), (*creations, *wild))


def box(rasterize: Rasterize) -> Box:
    content, side = edition(), cards.PICTURE_MM
    printed = content.board
    drawing = partial(board.draw, board=printed)
    pictures = {printed.picture: rasterize(drawing, printed.width_mm, printed.height_mm, BOARD_PX_PER_MM, "JPEG")}
    for name, creation in {"wild": None, **{made.id: made for made in CREATIONS}}.items():
        pictures[f"{name}.png"] = rasterize(
            partial(cards.picture, creation=creation), side, side, CARD_PX_PER_MM, "PNG"
        )
    return Box("zoob", NAME, msgspec.json.encode(content), pictures)
