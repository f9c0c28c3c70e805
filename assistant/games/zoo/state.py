"""A game of O Zoo le Mio at one moment."""

from collections.abc import Mapping

from msgspec import Struct

from assistant.games.zoo.edition import ROUNDS, ROW_LENGTH, Edition
from assistant.games.zoo.layout import Layout, lay_out
from assistant.rules.contract import Outcome, Record
from i18n import tr, trn
from vision.sightings import PlacedTile

STARTING_COINS = 8


class Sale(Struct, frozen=True, kw_only=True):
    """The result of one auction."""

    tile: str
    seat: str
    price: int
    bids: Mapping[str, int]
    """Those that the umpire knows: every sealed bid, and the highest fists."""
    sealed: bool = False
    """Some bids were secret until the sale."""
    tied: tuple[str, ...] = ()
    """Who shared the highest bid, from the top of the flagpole as it stood."""
    set_aside: bool = False


class Score(Struct, frozen=True):
    """One player's line on the score sheet of one round."""

    visitors: int
    benches: int
    trees: int
    points: int
    income: int


class ScoreSheet(Struct, frozen=True, kw_only=True):
    """The players and the rounds scored so far: all the state that the score pad has."""

    names: Mapping[str, str]
    boxed_rules: bool
    scores: tuple[Mapping[str, Score], ...] = ()

    @property
    def over(self) -> bool:
        return len(self.scores) == ROUNDS

    @property
    def round(self) -> int:
        return min(len(self.scores) + 1, ROUNDS)

    @property
    def totals(self) -> dict[str, int]:
        return {seat: sum(sheet[seat].points for sheet in self.scores) for seat in self.names}

    @property
    def leaders(self) -> tuple[str, ...]:
        """The seats with the most points."""
        totals = self.totals
        return tuple(seat for seat in sorted(totals) if totals[seat] == max(totals.values()))

    @property
    def records(self) -> tuple[Record, ...]:
        return tuple(
            Record("best-zoo", tr("Best zoo"), seat, points, trn("{count} point", "{count} points", points))
            for seat, points in self.totals.items()
            if points
        )

    def won_by(self, seat: str, *, by_flag: bool = False) -> Outcome:
        name, points = self.names[seat], trn("{count} point", "{count} points", self.totals[seat])
        if by_flag:
            return Outcome((seat,), tr("{name} wins with {points}, by the higher flag.", name=name, points=points))
        return Outcome((seat,), tr("{name} wins with {points}.", name=name, points=points))


class State(ScoreSheet, frozen=True, kw_only=True):
    """A game whose tiles, coins and flags the umpire follows."""

    starts: Mapping[str, str]
    """Each seat's start tile."""
    flagpole: tuple[str, ...]
    """From the top."""
    purses: Mapping[str, int]
    zoos: Mapping[str, tuple[PlacedTile, ...]]
    head_starts: Mapping[str, int] = {}
    """The extra coins that each seat began with."""
    row: tuple[str, ...] = ()
    """This round's unsold tiles. The last is sold first."""
    dealt: bool = False
    """The umpire chose this row, so the table has to follow."""
    rows: int = 0
    """How often a row was set or changed, which keeps a bid from reaching another tile."""
    bids: Mapping[str, int] = {}
    fist_price: int | None = None
    """The highest fist, entered and waiting for its owner's name."""
    fist_entries: int = 0
    sales: tuple[Sale, ...] = ()
    placing: bool = False
    """The last tile sold has yet to be placed, or may still be moved."""
    stepping: bool = False
    """It was put where it is with the roll button, which then goes on to the next spot."""

    @property
    def result(self) -> Outcome:
        """The winner if the game ended now."""
        leaders = self.leaders
        return self.won_by(min(leaders, key=self.flagpole.index), by_flag=len(leaders) > 1)

    @property
    def needs_row(self) -> bool:
        return not (self.row or self.placing or self.over)

    @property
    def row_is_open(self) -> bool:
        """Nothing was sold in this round yet."""
        return not self.over and len(self.sales) == len(self.scores) * ROW_LENGTH

    @property
    def tried(self) -> PlacedTile | None:
        """Where the tile that is being placed lies for now."""
        if not self.placing:
            return None
        sale = self.sales[-1]
        return next((spot for spot in self.zoos[sale.seat] if spot.tile == sale.tile), None)

    @property
    def bidding(self) -> bool:
        return bool(self.row) and (not self.placing or self.tried is not None)

    @property
    def waiting(self) -> tuple[str, ...]:
        """The seats without a sealed bid."""
        return tuple(seat for seat in self.names if seat not in self.bids)

    def received(self, seat: str) -> int:
        """All the coins that a player has ever had. This is public."""
        return STARTING_COINS + self.head_starts.get(seat, 0) + sum(sheet[seat].income for sheet in self.scores)

    def settled(self, seat: str) -> tuple[PlacedTile, ...]:
        """A zoo without the tile that may still be moved."""
        tried = self.tried
        return tuple(spot for spot in self.zoos[seat] if spot != tried)

    def layout(self, edition: Edition, seat: str) -> Layout:
        return lay_out(edition, self.starts[seat], self.zoos[seat])

    def settled_layout(self, edition: Edition, seat: str) -> Layout:
        return lay_out(edition, self.starts[seat], self.settled(seat))

    def unsold(self, edition: Edition) -> list[str]:
        sold = {sale.tile for sale in self.sales}
        return [name for name in edition.tiles if name not in sold]

    def row_length(self, edition: Edition) -> int:
        return min(ROW_LENGTH, len(edition.tiles) - len(self.sales))
