"""A box while it is being taught. This is a stored format: a new field needs a default."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from assistant.games.zoo.edition import Exit

FORMAT = 1
MOST_SPACES = 150
MOST_CARDS = 60
MOST_TILES = 45
"""Each is well above what the games come with."""
ZOO_COLORS = {"orange": "apes", "yellow": "mammals", "red": "birds", "gray": "reptiles", "blue": "sea animals"}

Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
Point: TypeAlias = tuple[Share, Share]
"""Of a picture's width and height."""
Corners: TypeAlias = tuple[Point, Point, Point, Point]
"""Clockwise, from the one that becomes the top left."""
WHOLE: Corners = ((0, 0), (1, 0), (1, 1), (0, 1))


class Cut(Struct, frozen=True):
    """A flat picture, and where in a photo it was cut out."""

    picture: str
    photo: str
    corners: Corners = WHOLE


class Space(Struct, frozen=True):
    id: int
    at: Point
    kind: str = ""
    """A piece's color, "start" and a color, or another kind of space; empty until it is known."""
    told: bool = False
    """A person said so. The other spaces take the kind of the told one that they look like."""
    look: tuple[float, ...] = ()


class Board(Struct, frozen=True):
    cut: Cut
    aspect: float
    long_mm: float = 500.0
    radius: float = 0.04
    """Of a space, as a share of the width."""
    spaces: tuple[Space, ...] = ()
    links: tuple[tuple[int, int], ...] = ()

    @property
    def size_mm(self) -> tuple[float, float]:
        return round(self.long_mm * min(self.aspect, 1), 1), round(self.long_mm / max(self.aspect, 1), 1)


class Card(Struct, frozen=True):
    id: int
    name: str
    pieces: Mapping[str, int] = {}
    wild: bool = False
    cut: Cut | None = None


class Tile(Struct, frozen=True):
    id: int
    cut: Cut
    paths: tuple[tuple[Exit, ...], ...]
    colors: tuple[str, str]
    stars: tuple[int, int]
    start: bool = False
    bushes: int = 0
    title: str = ""
    guessed: bool = False
    """No stars were found on one of its halves, and nobody has corrected it."""

    @property
    def name(self) -> str:
        """Two digits, since single ones are the names of mats."""
        return f"{self.id:02}"


class Trial(Struct, frozen=True):
    picture: str
    lines: tuple[str, ...]
    passed: bool
    tiles: tuple[int, ...] = ()
    """Those that this trial or an earlier one has recognized."""


class Draft(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    id: str
    """Also that of the box which it becomes, or replaces."""
    game: Literal["zoob", "zoo"]
    name: str
    board: Board | None = None
    pieces: Mapping[str, int] = {}
    cards: tuple[Card, ...] = ()
    tiles: tuple[Tile, ...] = ()
    half_mm: float = 48.0
    colors: Mapping[str, str] = field(default_factory=ZOO_COLORS.copy)
    twins: tuple[tuple[int, int], ...] = ()
    """Tiles whose pictures the camera could not tell apart."""
    trial: Trial | None = None


def next_id(parts: Iterable[Space | Card | Tile]) -> int:
    return max((part.id for part in parts), default=0) + 1


def clean_words(typed: str, longest: int) -> str:
    """Raises ValueError."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    words = "".join(c for c in spaced if c == "\u200d" or unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
    if not words:
        raise ValueError("Type a name first.")
    if len(words) > longest:
        raise ValueError(f"That name is too long: it may have {longest} letters.")
    return words
