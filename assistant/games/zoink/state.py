"""All there is to know about a game of Zoink!. This is a stored format."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from assistant.games.zoink.cards import CARDS, WILD, Card
from assistant.rules.pieces import Count, Counts, Mats, spoken, tidy
from assistant.rules.setup import Setup
from i18n import tr, trn
from vision.sightings import CENTER, PieceKind


class Options(Struct, frozen=True):
    """The house rules that this game is played with."""

    trios: int = 5
    turn_limit: int = 0
    choose_from_hand: bool = False
    no_hoarding: bool = False
    own_color: bool = False
    zoob_pieces: bool = False
    own_die: bool = False
    paper_deck: bool = False

    @property
    def share(self) -> int:
        """How many pieces a color has, and how many each player starts with."""
        return 3 * self.trios

    @property
    def kind(self) -> PieceKind:
        return "zoob" if self.zoob_pieces else "pyramid"

    @property
    def noun(self) -> str:
        """What is on the mats, in the plural."""
        return tr("plural|pieces") if self.zoob_pieces else tr("plural|pyramids")

    def pieces(self, count: int) -> str:
        """Say a number of pieces, as in "2 pyramids"."""
        if self.zoob_pieces:
            return trn("{count} piece", "{count} pieces", count)
        return trn("{count} pyramid", "{count} pyramids", count)


class Exchange(Struct, frozen=True, forbid_unknown_fields=True):
    """What a player takes from the center, and gives to it."""

    take: Mapping[str, Count] = {}
    give: Mapping[str, Count] = {}

    @classmethod
    def between(cls, before: Counts, after: Counts) -> "Exchange":
        """The smallest exchange that changes a mat like this."""
        return cls(tidy(Counter(after) - Counter(before)), tidy(Counter(before) - Counter(after)))

    def __bool__(self) -> bool:
        return bool(self.take or self.give)


class Turn(Struct, frozen=True):
    """One player's card, and what they have done about it."""

    number: int
    seat: str
    card: str | None
    """None while the player chooses from their hand."""
    roll: int | None = None
    done: Exchange | None = None
    """Already on the mats, and open to change until the turn is closed."""
    closed: bool = False

    @property
    def undecided(self) -> bool:
        """A card has yet to be chosen, or a Wild to be rolled."""
        return not self.closed and (self.card is None or (self.card == "wild" and self.roll is None))

    @property
    def effect(self) -> Card:
        """The card that is played; for a Wild, what the die made of it."""
        return WILD[self.roll] if self.roll else CARDS[self.card or "wild"]

    @property
    def is_open(self) -> bool:
        return not self.closed and bool(self.effect.take or self.effect.give)


class State(Struct, frozen=True, kw_only=True):
    """A game of Zoink! at one moment."""

    setup: Setup
    options: Options
    phase: Literal["rolloff", "colors", "share", "seed", "play", "over"] = "rolloff"
    rolls: Mapping[str, tuple[int, ...]]
    colors: Mapping[str, str] = {}
    goal: Counts = {}
    """How many pieces of each color are in play."""
    mats: Mats = {}
    share_open: bool = True
    """The share-out and the first pieces in the center may still be changed."""
    deck: tuple[str, ...]
    """The next card is the last."""
    discards: tuple[str, ...] = ()
    hands: Mapping[str, tuple[str, ...]]
    pile: tuple[int, ...] = ()
    """With the paper deck, in place of deck, discards and hands: the numbers of the last cards seen, the top last."""
    entered: str | None = None
    """A paper card that was entered by hand, and that the camera has yet to see."""
    direction: Literal[1, -1] = 1
    turn: Turn | None = None
    owed: tuple[Turn, ...] = ()
    """Earlier turns that the players vouched for and the camera has yet to see, the oldest first."""
    winners: tuple[str, ...] = ()

    @property
    def ranking(self) -> tuple[str, ...]:
        """The seats from the highest roll down."""
        return tuple(sorted(self.setup.seats, key=self.rolls.__getitem__, reverse=True))

    @property
    def turn_number(self) -> int:
        return self.turn.number if self.turn else 0

    @property
    def next_seat(self) -> str:
        if self.turn is None:
            return self.ranking[0]
        seats = self.setup.seats
        stride = 2 if self.turn.card == "skip" else 1
        return seats[(seats.index(self.turn.seat) + stride * self.direction) % len(seats)]

    @property
    def open_turns(self) -> tuple[Turn, ...]:
        """The turns whose pieces may still move. Only the first can be answered: the others depend on it."""
        return (*self.owed, self.turn) if self.turn and self.turn.is_open else self.owed

    def have(self, seat: str) -> int:
        """How many of their own color a player holds."""
        return self.mats.get(seat, {}).get(self.colors.get(seat, ""), 0)

    def needs(self, seat: str) -> int:
        """How many of their own color win the game for a player."""
        return max(self.goal.get(self.colors[seat], self.options.share) - self.setup.head_start(seat), 1)

    def score(self, seat: str) -> int:
        """What counts at the turn limit."""
        return self.have(seat) + self.setup.head_start(seat)

    def name(self, seat: str) -> str:
        return self.setup.name(seat)

    def place(self, mat: str) -> str:
        return tr("the center") if mat == CENTER else tr("{name}'s mat", name=self.name(mat))

    def spoken(self, counts: Counts) -> str:
        """Say counts as in "1 blue and 2 red"."""
        return spoken(counts, self.options.kind)
