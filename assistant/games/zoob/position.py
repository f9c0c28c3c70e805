"""A state on its board: what follows from the two together."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from assistant.games.zoob.board import Board, Path, Space
from assistant.games.zoob.edition import Card
from assistant.games.zoob.state import BOX, State, Trade, Turn
from assistant.rules.pieces import Counts, Mats, size, tidy


@dataclass(frozen=True)
class Position:
    """A state together with its board and deck."""

    board: Board
    deck: Mapping[str, Card]
    state: State

    def at(self, state: State) -> "Position":
        return Position(self.board, self.deck, state)

    @property
    def turn(self) -> Turn:
        assert self.state.turn, "only asked for while a turn is open"
        return self.state.turn

    @cached_property
    def pawns(self) -> Mapping[str, str]:
        """Each seat's space, the open turn included."""
        turn = self.state.turn
        return {**self.state.pawns, turn.seat: turn.landing} if turn and turn.landing else self.state.pawns

    @cached_property
    def mats(self) -> Mats:
        """Each seat's pieces, the open turn included."""
        turn = self.state.turn
        return turn.trade.applied(self.state.mats, turn.seat) if turn and turn.trade else self.state.mats

    @property
    def counted(self) -> tuple[str, ...]:
        """The seats whose mats the camera counts."""
        state = self.state
        return tuple(seat for seat in state.setup.seats if seat not in state.builders or seat in state.unchecked)

    @property
    def landing(self) -> Space | None:
        turn = self.state.turn
        return self.board[turn.landing] if turn and turn.landing else None

    def in_box(self, mats: Mats) -> Counts:
        totals = self.state.totals
        return tidy({color: totals[color] - sum(mat.get(color, 0) for mat in mats.values()) for color in totals})

    @cached_property
    def _supply(self) -> Counts:
        """What the box held as the turn started."""
        return self.in_box(self.state.mats)

    def card(self, seat: str) -> Card:
        name = self.state.cards[seat]
        return self.state.new_cards.get(name) or self.deck[name]

    def to_collect(self, seat: str, card: Card, mats: Mats) -> int:
        """How many more pieces a player needs. A head start excuses some, if the box has them, but never all."""
        lacking = card.lacking(mats[seat])
        excused = min(self.state.setup.head_start(seat), size(card.pieces) - 1)
        return size(lacking) - (excused and min(excused, size(lacking & Counter(self.in_box(mats)))))

    def is_complete(self, seat: str) -> bool:
        """As the turn started. This is a secret."""
        return not self.to_collect(seat, self.card(seat), self.state.mats)

    def is_safe(self, seat: str) -> bool:
        return self.board[self.pawns[seat]].protects

    @property
    def exact(self) -> Mapping[str, Path]:
        """Where the open turn's roll leads."""
        return self.board.walks(self.state.pawns[self.turn.seat], self.turn.roll)

    @property
    def finish_is_near(self) -> bool:
        """FINISH is open to the mover if their card is complete, and only then. This is public."""
        turn = self.turn
        return not turn.exact_only and self.board.stops_short(self.state.pawns[turn.seat], turn.roll)

    def may_land(self, space: str) -> bool:
        """A paper card is judged on arrival, so FINISH is open to it until then."""
        trusted = self.state.options.paper_cards or self.is_complete(self.turn.seat)
        return space in self.exact or (space == self.board.finish and self.finish_is_near and trusted)

    def sources(self, space: Space) -> list[str]:
        """The opponents whom a space is aimed at, whether or not they are safe."""
        others = self.state.seats_after(self.turn.seat)[:-1]
        if space.kind == "start":
            return [seat for seat in others if self.state.colors[seat] == space.color]
        return list(others) if space.kind in ("take", "swap") else []

    def trades_on(self, space: Space) -> list[Trade]:
        """All that the mover could do on a space."""
        mats = self.state.mats
        if space.kind in ("piece", "free"):
            return [Trade(BOX, color) for color in self._supply if space.color in (None, color)]
        gifts = list(mats[self.turn.seat]) if space.kind == "swap" else [None]
        sources = [seat for seat in self.sources(space) if not self.is_safe(seat)]
        return [Trade(seat, take, give) for seat in sources for take in mats[seat] for give in gifts]

    @cached_property
    def trades(self) -> list[Trade]:
        return self.trades_on(self.landing) if self.landing else []

    @property
    def is_optional(self) -> bool:
        return bool(self.landing and self.landing.kind == "start")

    @property
    def equal_swap(self) -> Trade | None:
        """A swap that leaves the table as it is."""
        return next((trade for trade in self.trades if trade.take == trade.give), None)
