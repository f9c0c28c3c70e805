"""What a tap does to a ZOOB draft."""

import math
from collections.abc import Mapping
from statistics import median
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field
from msgspec.structs import replace

from assistant.games.zoob.checks import PAWN_COLORS, PIECE_COLORS
from assistant.games.zoob.teaching.draft import LONG_SIDE_MM, MAX_SPACES, DraftCard, DraftSpace, ZoobDraft
from assistant.rules.pieces import tidy
from assistant.teaching.drafts import Edit, Point, changed, find, next_id, typed_length, typed_name, without
from i18n import listed, tr
from vision.color_names import color_name

REPEATED_KINDS = (*PIECE_COLORS, "free", "take", "swap", "safe")
KINDS = (*REPEATED_KINDS, "finish", *(f"start {color}" for color in PAWN_COLORS))
ALIKE = 2.6
"""Spaces look alike up to this many times the usual distance from one to its nearest match."""
ALIKE_RANGE = (0.1, 0.25)
"""Whatever is usual: the noise of a photo is below the first, and two different icons are above the second."""

SomeCounts: TypeAlias = Mapping[str, Annotated[int, Meta(ge=0, le=99)]]
"""Colors that it does not name keep their count."""


class MeasureBoard(Edit[ZoobDraft], frozen=True, tag="measure"):
    """Give the board's long side."""

    mm: float

    def apply(self, draft: ZoobDraft) -> ZoobDraft:
        return replace(draft, board=replace(draft.need_board(), long_mm=typed_length(self.mm, *LONG_SIDE_MM)))


class PlaceSpace(Edit[ZoobDraft], frozen=True, tag="place"):
    """Move a space, or add one where there is none."""

    at: Point
    space: int | None = None

    def apply(self, draft: ZoobDraft) -> ZoobDraft:
        board = draft.need_board()
        if self.space is not None:
            return _edited(draft, spaces=changed(board.spaces, self.space, at=self.at, look=()))
        if any(math.dist(space.at, self.at) < board.radius / 2 for space in board.spaces):
            return draft
        if len(board.spaces) >= MAX_SPACES:
            raise ValueError(tr("A board may have {number} spaces.", number=MAX_SPACES))
        return _edited(draft, spaces=(*board.spaces, DraftSpace(next_id(board.spaces), self.at)))


class NameSpace(Edit[ZoobDraft], frozen=True, tag="call"):
    """Say what kind a space is."""

    space: int
    kind: str

    def apply(self, draft: ZoobDraft) -> ZoobDraft:
        if self.kind not in KINDS:
            raise ValueError(tr("There is no such kind of space."))
        spaces = changed(draft.need_board().spaces, self.space, kind=self.kind, named_by_hand=True)
        return _edited(draft, spaces=_guess_kinds(draft, spaces))


class LinkSpaces(Edit[ZoobDraft], frozen=True, tag="link"):
    """Draw the line between two spaces, or rub it out."""

    one: int
    other: int
    on: bool

    def apply(self, draft: ZoobDraft) -> ZoobDraft:
        board, link = draft.need_board(), (min(self.one, self.other), max(self.one, self.other))
        if find(board.spaces, self.one) is find(board.spaces, self.other):
            raise ValueError(tr("A link joins two different spaces."))
        return _edited(draft, links=tuple(sorted({*board.links, link} if self.on else set(board.links) - {link})))


class CountPieces(Edit[ZoobDraft], frozen=True, tag="pieces"):
    """Say how many ZOOBs of some colors the box has."""

    pieces: SomeCounts

    def apply(self, draft: ZoobDraft) -> ZoobDraft:
        return replace(draft, pieces=_recounted(draft.pieces, self.pieces))


class WriteCard(Edit[ZoobDraft], frozen=True, tag="write"):
    """Change a card, or add one. A last card with nothing on it is used again."""

    card: int | None = None
    name: str | None = None
    pieces: SomeCounts = field(default_factory=dict)
    wild: bool | None = None

    def apply(self, draft: ZoobDraft) -> ZoobDraft:
        last = next_id(draft.cards) - 1
        if self.card is None and DraftCard.blank(last) not in draft.cards:
            draft, last = draft.with_card(), last + 1
        card = find(draft.cards, last if self.card is None else self.card)
        name = card.name if self.name is None else typed_name(self.name)
        pieces, wild = _recounted(card.pieces, self.pieces), card.wild if self.wild is None else self.wild
        return replace(draft, cards=changed(draft.cards, card.id, name=name, pieces=pieces, wild=wild))


class RemovePart(Edit[ZoobDraft], frozen=True, tag="remove"):
    """Remove a card, or a space with its links."""

    part: Literal["space", "card"]
    id: int

    def apply(self, draft: ZoobDraft) -> ZoobDraft:
        if self.part == "card":
            return replace(draft, cards=without(draft.cards, self.id)).without_guesses(f"card {self.id}")
        board = draft.need_board()
        links = tuple(link for link in board.links if self.id not in link)
        return _edited(draft, spaces=_guess_kinds(draft, without(board.spaces, self.id)), links=links)


ZoobEdit: TypeAlias = MeasureBoard | PlaceSpace | NameSpace | LinkSpaces | CountPieces | WriteCard | RemovePart


def _edited(draft: ZoobDraft, **changes: object) -> ZoobDraft:
    return replace(draft, board=replace(draft.need_board(), **changes, edited=True))


def _recounted(counts: Mapping[str, int], some: SomeCounts) -> dict[str, int]:
    if not some.keys() <= set(PIECE_COLORS):
        raise ValueError(tr("ZOOB pieces are {colors}.", colors=listed(map(color_name, PIECE_COLORS), "comma")))
    return tidy({**counts, **some})


def _guess_kinds(draft: ZoobDraft, spaces: tuple[DraftSpace, ...]) -> tuple[DraftSpace, ...]:
    """Until the spaces are confirmed, each that nobody has named takes the kind of the most alike one that is."""
    seen = [space for space in spaces if space.look]
    if len(seen) < 2 or "spaces" not in draft.guesses:
        return spaces
    usual = median(min(math.dist(one.look, other.look) for other in seen if other is not one) for one in seen)
    reach, named = min(max(ALIKE * usual, ALIKE_RANGE[0]), ALIKE_RANGE[1]), [one for one in seen if one.named_by_hand]

    def guessed(space: DraftSpace) -> DraftSpace:
        apart, kind = min(((math.dist(space.look, other.look), other.kind) for other in named), default=(0, ""))
        return replace(space, kind=kind if apart <= reach and kind in REPEATED_KINDS else "")

    return tuple(space if space.named_by_hand or not space.look else guessed(space) for space in spaces)
