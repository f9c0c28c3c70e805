"""Who plays, with which options and which pieces."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from assistant.rules.moves import InvalidMove
from i18n import tr, trn

Strength: TypeAlias = Literal["easy", "usual", "strong"]
"""How well a bot plays."""


class Player(Struct, frozen=True, omit_defaults=True):
    """A name at a seat."""

    seat: str
    """The name of their mat, "1" to "6". Seat numbers rise clockwise."""
    name: str
    head_start: int = 0
    """The `amount` of one of the game's head starts, or 0 for none."""


class HeadStart(Struct, frozen=True):
    """One step of a house rule that makes a game easier for one player."""

    amount: int
    """In the game's own unit, such as pieces or coins."""
    label: str
    wins: int
    """How many games in ten it wins against one equal player, as tools/benchmarks/fairness.py measures."""


class Option(Struct, frozen=True):
    """A house rule on the set-up screen: a switch, or with `values` one of these numbers."""

    key: str
    label: str
    help: str
    default: bool | int = False
    values: Mapping[int, str] = {}
    """Each number with its label."""


class Setup(Struct, frozen=True):
    """The players, options and pieces that a game starts with."""

    players: tuple[Player, ...]
    options: Mapping[str, bool | int] = {}
    """Only those that were chosen; the game proposes the others."""
    pieces: Mapping[str, int] = {}
    """How many pieces of each color the table owns. Empty when nobody has counted."""

    def name(self, seat: str) -> str:
        return next(player.name for player in self.players if player.seat == seat)

    def head_start(self, seat: str) -> int:
        return next(player.head_start for player in self.players if player.seat == seat)

    def renamed(self, names: Mapping[str, str]) -> "Setup":
        return replace(self, players=tuple(replace(it, name=names.get(it.seat, it.name)) for it in self.players))

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(sorted(player.seat for player in self.players))


class Proposal(Struct, frozen=True):
    """A set-up as the game completes it, with its advice and objections."""

    options: Mapping[str, bool | int]
    """Every option: as chosen, or else as the game proposes."""
    notes: tuple[str, ...] = ()
    """What to lay out, what the pieces allow, how long it will take."""
    problems: tuple[str, ...] = ()
    """Why the game cannot start yet."""


def with_defaults(options: Iterable[Option], chosen: Mapping[str, bool | int]) -> dict[str, bool | int]:
    """Every option's value. Raises InvalidMove for an option or a value that does not exist."""
    known = {option.key: option for option in options}
    for key, value in chosen.items():
        if key not in known:
            keys = ", ".join(known) or "-"
            raise InvalidMove(tr("There is no option {key}. The options are: {keys}.", key=repr(key), keys=keys))
        values = known[key].values
        if isinstance(value, bool) == bool(values) or (values and value not in values):
            allowed = ", ".join(map(str, values)) or "true, false"
            raise InvalidMove(
                tr(
                    "{option} cannot be {value}. It takes: {allowed}.",
                    option=known[key].label,
                    value=str(value),
                    allowed=allowed,
                )
            )
    return {key: chosen.get(key, option.default) for key, option in known.items()}


def seating_problems(setup: Setup, seats: range) -> list[str]:
    if len(set(setup.seats)) < len(setup.players):
        return [tr("Two players have the same seat.")]
    if len(setup.players) < seats[0]:
        return [trn("This game needs at least {count} player.", "This game needs at least {count} players.", seats[0])]
    if len(setup.players) > seats[-1]:
        return [trn("This game is for at most {count} player.", "This game is for at most {count} players.", seats[-1])]
    return []
