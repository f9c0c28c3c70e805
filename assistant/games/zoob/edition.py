"""What a ZOOB box holds. This is a stored format: docs/boxes.md describes it."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from assistant.games.zoob import card_names
from assistant.games.zoob.board import Id, Space
from assistant.rules.pieces import Count, Counts

Millimeters: TypeAlias = Annotated[float, Meta(ge=5, le=2000)]
LONGEST_NAME = 40
KEPT = "kept"
"""The id that a wild creation has from being kept as a card until a box takes it in."""


class Card(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A creation, and the pieces that it needs."""

    id: Id
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    pieces: Mapping[str, Count]
    wild: bool = False
    picture: str | None = None
    builder: bool = False
    """It is dealt with the builder's deck, not with the easy one."""

    @property
    def title(self) -> str:
        """Its name for a reader. `name` is for storing."""
        return card_names.title(self.name, self.pieces)

    def for_readers(self) -> Self:
        return replace(self, name=self.title)

    def lacking(self, pieces: Counts) -> Counter[str]:
        return Counter(self.pieces) - Counter(pieces)

    def spares(self, pieces: Counts) -> Counter[str]:
        return Counter(pieces) - Counter(self.pieces)


class PrintedBoard(Struct, frozen=True, forbid_unknown_fields=True):
    """The board's picture, size, spaces and links."""

    picture: str
    width_mm: Millimeters
    height_mm: Millimeters
    space_radius_mm: Millimeters
    spaces: Annotated[tuple[Space, ...], Meta(max_length=300)]
    links: Annotated[tuple[tuple[str, str], ...], Meta(max_length=900)]


class Edition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The contents of a ZOOB box."""

    pieces: Mapping[str, Count]
    board: PrintedBoard
    cards: Annotated[tuple[Card, ...], Meta(max_length=200)]
    uncounted_cards: Annotated[tuple[Card, ...], Meta(max_length=200)] = ()
    """Photographed, but their pieces are not entered yet. They are not dealt."""
