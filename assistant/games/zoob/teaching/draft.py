"""A ZOOB box while it is being taught, and the way from it to a box and back. This is a stored format."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self, cast

import msgspec
from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from assistant.games.zoob import Zoob, card_names
from assistant.games.zoob.board import Board, Kind, Space
from assistant.games.zoob.checks import PIECE_COLORS, board_faults, card_faults
from assistant.games.zoob.edition import KEPT, Card, Edition, PrintedBoard
from assistant.rules.box import Box, BoxError
from assistant.teaching.drafts import Crop, Draft, Pictures, Point, ids_for, next_id
from i18n import tr, trn
from i18n.catalogs import translated

MAX_SPACES = 150
MAX_CARDS = 60
"""Each is well above what the game comes with."""
LONG_SIDE_MM = (150, 1000)
_ANY_LONG_MM = 500.0
"""Lets a board be checked before it is measured. Format 1 stored it for a board that nobody had measured."""


class DraftSpace(Struct, frozen=True):
    """One space of a board that is being taught."""

    id: int
    at: Point
    kind: str = ""
    """A piece's color, "start" and a color, or another kind of space; empty until it is known."""
    named_by_hand: bool = field(default=False, name="told")
    """The other spaces take the kind of the named one that they look like."""
    look: tuple[float, ...] = ()


class DraftBoard(Struct, frozen=True):
    """A board that is being taught."""

    cut: Crop
    aspect: float
    long_mm: float | None = None
    radius: float = 0.04
    """Of a space, as a share of the width."""
    spaces: tuple[DraftSpace, ...] = ()
    links: tuple[tuple[int, int], ...] = ()
    edited: bool = False
    """Somebody has worked on its spaces or links."""

    def printed(self) -> PrintedBoard:
        long_mm, known = self.long_mm or _ANY_LONG_MM, {space.id for space in self.spaces}
        width, height = round(long_mm * min(self.aspect, 1), 1), round(long_mm / max(self.aspect, 1), 1)

        def placed(space: DraftSpace) -> Space:
            kind, _, color = (f"piece {space.kind}" if space.kind in PIECE_COLORS else space.kind).partition(" ")
            x, y = round(space.at[0] * width, 1), round(space.at[1] * height, 1)
            return Space(str(space.id), cast(Kind, kind or "free"), x, y, color or None)

        links = tuple((str(one), str(other)) for one, other in self.links if {one, other} <= known)
        radius = max(round(self.radius * width, 1), 5)
        return PrintedBoard(self.cut.file_name("board"), width, height, radius, tuple(map(placed, self.spaces)), links)

    @classmethod
    def from_printed(cls, printed: PrintedBoard, cut: Crop) -> Self:
        width, height, ids = printed.width_mm, printed.height_mm, ids_for([space.id for space in printed.spaces])
        spaces = tuple(
            DraftSpace(ids[space.id], (space.x / width, space.y / height), kind, named_by_hand=True)
            for space in printed.spaces
            for kind in [f"{space.kind} {space.color or ''}".removeprefix("piece").strip()]
        )
        links = sorted((min(ids[one], ids[other]), max(ids[one], ids[other])) for one, other in printed.links)
        return cls(cut, width / height, max(width, height), printed.space_radius_mm / width, spaces, tuple(links), True)


class DraftCard(Struct, frozen=True):
    """A card that is being taught. It has no pieces until they are entered."""

    id: int
    name: str
    pieces: Mapping[str, int] = {}
    wild: bool = False
    cut: Crop | None = None
    builder: bool | UnsetType = UNSET

    @classmethod
    def blank(cls, number: int, cut: Crop | None = None) -> Self:
        """Its name is filled in for the owner, in their language, and then counts as typed."""
        return cls(number, translated(tr("Card {number}", number=number)), cut=cut)


class ZoobDraft(Draft, frozen=True, kw_only=True):
    """A ZOOB box that is being taught."""

    checks: ClassVar[Mapping[str, str]] = {
        "corners": tr("Check the board's corners and length, under Board."),
        "spaces": tr("Check the spaces, under Spaces."),
        "links": tr("Check the lines between the spaces, under Links."),
        "pieces": tr("Check the ZOOBs that I counted, under Pieces."),
        "card": tr("Check the cards that I counted, under Cards."),
    }

    board: DraftBoard | None = None
    pieces: Mapping[str, int] = {}
    cards: tuple[DraftCard, ...] = ()
    box_cards: tuple[tuple[str, str], ...] = ()
    """The id and name of each card of the saved box that this draft has taken in."""

    @property
    def is_blank(self) -> bool:
        return not (self.board or self.cards or self.pieces)

    def need_board(self) -> DraftBoard:
        if self.board is None:
            raise ValueError(tr("Photograph the board first."))
        return self.board

    def with_card(self, cut: Crop | None = None) -> Self:
        if len(self.cards) >= MAX_CARDS:
            raise ValueError(tr("A box may have {number} cards.", number=MAX_CARDS))
        return replace(self, cards=(*self.cards, DraftCard.blank(next_id(self.cards), cut)))

    @classmethod
    def from_box(cls, key: str, box: Box, pictures: Pictures) -> Self:
        edition = msgspec.json.decode(box.data, type=Edition)
        board = DraftBoard.from_printed(edition.board, Crop.from_box(box, edition.board.picture, pictures))
        printed = edition.cards + edition.uncounted_cards
        ids = ids_for([card.id for card in printed])
        cards = [
            DraftCard(ids[card.id], card.name, card.pieces, card.wild, cut, card.builder)
            for card in printed
            for cut in [Crop.from_box(box, card.picture, pictures) if card.picture else None]
        ]
        draft = cls(id=key, game=box.game, name=box.name, board=board, pieces=edition.pieces)
        return replace(draft, cards=tuple(sorted(cards, key=lambda card: card.id)), box_cards=_names(edition.cards))

    def to_box(self, pictures: Pictures) -> Box:
        board = self.need_board()
        files, cards = {board.cut.file_name("board"): board.cut}, []
        for card in self.cards:
            picture = None
            if card.cut:
                files[picture := card.cut.file_name(f"card-{card.id}")] = card.cut
            cards.append(Card(str(card.id), card.name, card.pieces, card.wild, picture, card.builder is True))
        counted, uncounted = (tuple(card for card in cards if bool(card.pieces) == has) for has in (True, False))
        data = msgspec.json.encode(Edition(self.pieces, board.printed(), counted, uncounted))
        return Box(self.game, self.name, data, {name: pictures.read(files[name].picture) for name in sorted(files)})

    def faults(self, pictures: Pictures) -> list[str]:
        if not (self.board and self.board.spaces):
            return [
                tr("The board has no spaces yet.") if self.board else tr("The board has not been photographed yet.")
            ]
        found: list[str] = [] if self.board.long_mm else [tr("The board has not been measured yet.")]
        found += self._unknown_kinds()
        if not self.pieces:
            found.append(tr("The pieces have not been counted yet."))
        try:
            Zoob(replace(self, pieces=self.pieces or dict.fromkeys(PIECE_COLORS, 99)).to_box(pictures))
        except BoxError as error:
            found += error.faults
        return found

    def _unknown_kinds(self) -> list[str]:
        unknown = sum(not space.kind for space in self.need_board().spaces)
        return [trn("One space has no kind yet.", "{count} spaces have no kind yet.", unknown)] if unknown else []

    def page(self) -> dict[str, Any]:
        """The board and each card also get their own faults, which their steps show."""
        page, printed = super().page(), self.board.printed() if self.board else None
        page["card_titles"] = {card.id: card_names.title(card.name, card.pieces) for card in self.cards}
        page["card_faults"] = {
            card.id: [*card_faults(Edition(self.pieces, printed, (Card(str(card.id), card.name, card.pieces),)))]
            for card in self.cards
            if printed and card.pieces and self.pieces
        }
        if printed:
            page["board"]["faults"] = [*self._unknown_kinds(), *board_faults(printed)]
            graph = Board(printed.spaces, printed.links)
            for space in page["board"]["spaces"]:
                del space["look"]
                space["cut_off"] = bool(graph.finish) and str(space["id"]) not in graph.to_finish
        return page

    def from_format_1(self, stored: Mapping[str, Any]) -> Self:
        if not (board := self.board):
            return self
        long_mm = None if board.long_mm == _ANY_LONG_MM else board.long_mm
        board = replace(board, long_mm=long_mm, edited=any(space.named_by_hand for space in board.spaces))
        return replace(self, board=board).with_guesses("corners", "spaces", "links")

    def merged_with(self, box: Box, pictures: Pictures) -> Self:
        saved, cards = msgspec.json.decode(box.data, type=Edition).cards, self.cards
        for card in saved:
            is_from_play = card.picture in (None, _photo_name(card.id))
            if is_from_play and (card.id, card.name) not in self.box_cards and not _is_among(card, cards):
                cut = Crop.from_box(box, card.picture, pictures) if card.picture else None
                cards += (DraftCard(next_id(cards), card.name, card.pieces, card.wild, cut, card.builder),)
        return replace(self, cards=cards, box_cards=_names(saved))


def with_played_cards(box: Box, game: Zoob, entered: Sequence[Card], photo: bytes | None) -> Box | None:
    """The game's box is known by its board, since it may have been corrected during the game."""
    edition = msgspec.json.decode(box.data, type=Edition)
    if box.pictures[edition.board.picture] != game.reference.picture:
        return None
    cards, pictures = edition.cards, dict(box.pictures)
    for card in entered:
        if not _is_among(card, cards):
            ids = [int(known.id) for known in cards + edition.uncounted_cards if known.id.isdecimal()]
            added = replace(card, id=str(max(ids, default=0) + 1))
            if card.id == KEPT and photo:
                added = replace(added, picture=_photo_name(added.id))
                pictures[_photo_name(added.id)] = photo
            cards += (added,)
    if cards == edition.cards:
        return box
    return Box(box.game, box.name, msgspec.json.encode(replace(edition, cards=cards)), pictures)


def _photo_name(card_id: str) -> str:
    return f"creation-{card_id}.jpg"


def _is_among(card: Card, cards: Sequence[Card | DraftCard]) -> bool:
    return any((other.name, other.pieces) == (card.name, card.pieces) for other in cards)


def _names(cards: Sequence[Card]) -> tuple[tuple[str, str], ...]:
    return tuple((card.id, card.name) for card in cards)
