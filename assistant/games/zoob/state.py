"""All there is to know about a game of ZOOB. This is a stored format."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from assistant.games.zoob.edition import Card
from assistant.rules.pieces import Counts, Mats, moved
from assistant.rules.setup import Setup
from i18n import tr

BOX = "box"


class Options(Struct, frozen=True):
    """The house rules that this game is played with."""

    paper_cards: bool = False
    own_die: bool = False
    deck: int = 0


class Trade(Struct, frozen=True):
    """What a space's effect moves: one piece to the player, and in a swap one back."""

    source: str
    """A seat, or the box."""
    take: str | None
    give: str | None = None

    @property
    def value(self) -> str:
        return ":".join(part for part in (self.source, self.take, self.give) if part)

    def applied(self, mats: Mats, seat: str) -> Mats:
        after: Mats = {BOX: {self.take or "": 1}, **mats}
        if self.take:
            after = moved(after, self.source, seat, {self.take: 1})
        if self.give:
            after = moved(after, seat, self.source, {self.give: 1})
        return {name: after[name] for name in mats}


class Turn(Struct, frozen=True):
    """A turn that is still open to change. It reaches the state's pawns and mats when it is closed."""

    seat: str
    roll: int
    landing: str | None = None
    landings: int = 0
    """How often the player has changed their mind, so that an answer to an earlier landing goes stale."""
    trade: Trade | None = None
    exact_only: bool = False
    """The player's paper card has turned out to be incomplete."""


class WinClaim(Struct, frozen=True):
    """A builder's claim to be done, waiting for a judge."""

    number: int
    seat: str | None
    """None after a press on the panel while several are building."""


class State(Struct, frozen=True, kw_only=True):
    """A game of ZOOB at one moment."""

    setup: Setup
    options: Options
    totals: Counts
    """All pieces in the game. What no mat holds is in the box."""
    cards: Mapping[str, str]
    """With paper cards: what a builder has named, and otherwise only what a bot would collect."""
    new_cards: Mapping[str, Card] = {}
    """Cards that the box does not know, by id: paper ones, and a wild creation that is kept."""
    phase: Literal["youngest", "colors", "table", "play", "naming", "over"] = "youngest"
    next_seat: str
    colors: Mapping[str, str] = {}
    pawns: Mapping[str, str] = {}
    """The space of each seat's pawn, before the open turn."""
    mats: Mats
    """Each seat's pieces, before the open turn."""
    turns: int = 0
    turn: Turn | None = None
    builders: tuple[str, ...] = ()
    unchecked: Mapping[str, int] = {}
    """Builders who still hold spares, with the number of the turn in which they arrived."""
    gifts: Mats = {}
    """What builders with a head start got from the box as they arrived. Their mats include it."""
    may_join: tuple[str, ...] = ()
    """Seats whose joined pieces the table has allowed."""
    claims: tuple[WinClaim, ...] = ()
    """Waiting to be judged, the earliest first."""
    claims_made: int = 0
    rejections: Mapping[str, int] = {}
    shown: tuple[str, ...] = ()
    """Seats whose card everyone has seen."""
    winner: str | None = None
    creation: str = ""
    """The name of the winning creation."""

    def name(self, seat: str) -> str:
        return self.setup.name(seat)

    def place(self, mat: str) -> str:
        return tr("the box") if mat == BOX else tr("{name}'s mat", name=self.name(mat))

    def seats_after(self, seat: str) -> tuple[str, ...]:
        """Everyone from this seat's left neighbor on, and this seat last."""
        seats = self.setup.seats
        cut = seats.index(seat) + 1
        return (*seats[cut:], *seats[:cut])
