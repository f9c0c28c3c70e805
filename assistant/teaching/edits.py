"""What a tap does to a draft. Each edit gives a new draft, or raises ValueError with words for the owner."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Annotated, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from assistant.games.zoo.edition import EXITS, Exit
from assistant.games.zoob.checks import PAWN_COLORS, PIECE_COLORS
from assistant.rules.pieces import tidy
from assistant.teaching.drafts import (
    MOST_CARDS,
    MOST_SPACES,
    Board,
    Card,
    Draft,
    Point,
    Space,
    Tile,
    clean_words,
    next_id,
)

REPEATED_KINDS = (*PIECE_COLORS, "free", "take", "swap", "safe")
KINDS = (*REPEATED_KINDS, "finish", *(f"start {color}" for color in PAWN_COLORS))
ALIKE = 2.6
"""Spaces look alike up to this many times the usual distance from one to its nearest match."""
ALIKE_RANGE = (0.1, 0.25)
"""Whatever is usual: the noise of a photo is below the first, and two different icons are above the second."""

Part = TypeVar("Part", Space, Card, Tile)
Counts: TypeAlias = dict[str, Annotated[int, Meta(ge=0, le=99)]]
Stars: TypeAlias = Annotated[int, Meta(ge=1, le=9)]


class _Edit(Struct, frozen=True, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    def applied(self, draft: Draft) -> Draft:
        raise NotImplementedError


class Rename(_Edit, frozen=True):
    name: str

    def applied(self, draft: Draft) -> Draft:
        return replace(draft, name=clean_words(self.name, 40))


class Measure(_Edit, frozen=True):
    """The long side of the board, or of a tile."""

    mm: float

    def applied(self, draft: Draft) -> Draft:
        least, most = (150, 1000) if draft.game == "zoob" else (50, 200)
        if not least <= self.mm <= most:
            raise ValueError(f"The long side has to be between {least // 10} and {most // 10} cm.")
        if draft.game == "zoo":
            return replace(draft, half_mm=self.mm / 2)
        return replace(draft, board=replace(board_of(draft), long_mm=self.mm))


class Place(_Edit, frozen=True):
    """Add a space, or move one."""

    at: Point
    space: int | None = None

    def applied(self, draft: Draft) -> Draft:
        board = board_of(draft)
        if self.space is not None:
            spaces = changed(board.spaces, self.space, at=self.at, look=())
        elif len(board.spaces) < MOST_SPACES:
            spaces = (*board.spaces, Space(next_id(board.spaces), self.at))
        else:
            raise ValueError(f"A board may have {MOST_SPACES} spaces.")
        return replace(draft, board=replace(board, spaces=spaces))


class Call(_Edit, frozen=True):
    """Say what kind a space is."""

    space: int
    kind: str

    def applied(self, draft: Draft) -> Draft:
        if self.kind not in KINDS:
            raise ValueError("There is no such kind of space.")
        board = board_of(draft)
        spaces = changed(board.spaces, self.space, kind=self.kind, told=True)
        return replace(draft, board=replace(board, spaces=_spread(spaces)))


class Link(_Edit, frozen=True):
    one: int
    other: int
    on: bool

    def applied(self, draft: Draft) -> Draft:
        board = board_of(draft)
        link = min(self.one, self.other), max(self.one, self.other)
        if find(board.spaces, self.one) is find(board.spaces, self.other):
            raise ValueError("A link joins two different spaces.")
        links = {*board.links, link} if self.on else set(board.links) - {link}
        return replace(draft, board=replace(board, links=tuple(sorted(links))))


class Pieces(_Edit, frozen=True):
    pieces: Counts

    def applied(self, draft: Draft) -> Draft:
        return replace(draft, pieces=_counts(self.pieces))


class Write(_Edit, frozen=True):
    """Change a card, or add one."""

    card: int | None = None
    name: str | None = None
    pieces: Counts | None = None
    wild: bool | None = None

    def applied(self, draft: Draft) -> Draft:
        cards = draft.cards if self.card is not None else with_card(draft.cards)
        card = cards[-1] if self.card is None else find(cards, self.card)
        name = card.name if self.name is None else clean_words(self.name, 40)
        pieces = card.pieces if self.pieces is None else _counts(self.pieces)
        wild = card.wild if self.wild is None else self.wild
        return replace(draft, cards=changed(cards, card.id, name=name, pieces=pieces, wild=wild))


class Mark(_Edit, frozen=True):
    """Correct a tile."""

    tile: int
    colors: tuple[str, str] | None = None
    stars: tuple[Stars, Stars] | None = None
    paths: Annotated[tuple[tuple[Exit, ...], ...], Meta(max_length=len(EXITS))] | None = None
    bushes: Annotated[int, Meta(ge=0, le=20)] | None = None
    start: bool | None = None
    title: str | None = None

    def applied(self, draft: Draft) -> Draft:
        changes = {key: value for key, value in asdict(self).items() if value is not None and key != "tile"}
        if not set(self.colors or ()) <= draft.colors.keys():
            raise ValueError("This game has no such color.")
        if self.paths is not None:
            changes["paths"] = tuple(tuple(way for way in EXITS if way in path) for path in self.paths if path)
        if self.title is not None:
            changes["title"] = clean_words(self.title, 60) if self.title.strip() else ""
        return replace(draft, tiles=changed(draft.tiles, self.tile, **changes, guessed=False))


class Remove(_Edit, frozen=True):
    part: Literal["space", "card", "tile"]
    id: int

    def applied(self, draft: Draft) -> Draft:
        if self.part == "card":
            return replace(draft, cards=_without(draft.cards, self.id))
        if self.part == "tile":
            twins = tuple(pair for pair in draft.twins if self.id not in pair)
            return replace(draft, tiles=_without(draft.tiles, self.id), twins=twins)
        board = board_of(draft)
        links = tuple(link for link in board.links if self.id not in link)
        return replace(draft, board=replace(board, spaces=_spread(_without(board.spaces, self.id)), links=links))


Edit: TypeAlias = Rename | Measure | Place | Call | Link | Pieces | Write | Mark | Remove


def board_of(draft: Draft) -> Board:
    if draft.board is None:
        raise ValueError("Photograph the board first.")
    return draft.board


def find(parts: Sequence[Part], number: int) -> Part:
    for part in parts:
        if part.id == number:
            return part
    raise ValueError("That is no longer in this box. Reload the page.")


def changed(parts: Sequence[Part], number: int, **changes: object) -> tuple[Part, ...]:
    old = find(parts, number)
    return tuple(replace(part, **changes) if part is old else part for part in parts)


def with_card(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    if len(cards) >= MOST_CARDS:
        raise ValueError(f"A box may have {MOST_CARDS} cards.")
    return *cards, Card(next_id(cards), f"Card {next_id(cards)}")


def _without(parts: Sequence[Part], number: int) -> tuple[Part, ...]:
    old = find(parts, number)
    return tuple(part for part in parts if part is not old)


def _counts(counts: Counts) -> dict[str, int]:
    if not counts.keys() <= set(PIECE_COLORS):
        raise ValueError(f"ZOOB pieces are {', '.join(PIECE_COLORS)}.")
    return tidy(counts)


def _spread(spaces: tuple[Space, ...]) -> tuple[Space, ...]:
    """Each space that nobody has named takes the kind of the named one that it looks most like, if it is alike."""
    seen = [space for space in spaces if space.look]
    if len(seen) < 2:
        return spaces
    usual = median(min(math.dist(one.look, other.look) for other in seen if other is not one) for one in seen)
    reach = min(max(ALIKE * usual, ALIKE_RANGE[0]), ALIKE_RANGE[1])

    def guess(space: Space) -> str:
        apart, kind = min(
            ((math.dist(space.look, told.look), told.kind) for told in seen if told.told), default=(0, "")
        )
        return kind if apart <= reach and kind in REPEATED_KINDS else ""

    return tuple(space if space.told or not space.look else replace(space, kind=guess(space)) for space in spaces)
