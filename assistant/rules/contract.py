"""What every game offers the referee. A game is pure: no I/O, no clock, and no chance but what it is handed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar, final

from msgspec import Struct
from msgspec.structs import replace

from assistant.rules.box import Box
from assistant.rules.chance import Chance
from assistant.rules.moves import TOO_LATE, IllegalMove, Move, Prompt
from assistant.rules.setup import HeadStart, Option, Proposal, Setup, Strength, seating_problems, with_defaults
from assistant.rules.verdicts import Same, Verdict
from i18n import tr
from vision.sightings import Sighting, Watch

State = TypeVar("State")


class Rule(Struct, frozen=True):
    """One rule in our own words. `origin` lets a table tell the designer's word from ours."""

    key: str
    section: str
    title: str
    text: str
    origin: Literal["game", "ruling", "option"] = "game"


class Status(Struct, frozen=True):
    """The top of every screen: whose turn it is and what to do now, after the first due prompt. Public."""

    seat: str | None
    text: str
    rule: str
    """The key of the rule for this moment."""


class Outcome(Struct, frozen=True):
    """The winning seats, and the sentence that announces them."""

    winners: tuple[str, ...]
    text: str


class Record(Struct, frozen=True):
    """One player's result in a finished game. The history shows the best for each `key`."""

    key: str
    title: str
    seat: str
    rank: int
    """Higher is better."""
    text: str
    """The result in words, such as "84 points"."""


class Creation(Struct, frozen=True):
    """What a player made, which the game had photographed with its last move."""

    seat: str
    name: str


class Step(Struct, Generic[State], frozen=True):
    """The result of a move."""

    state: State
    news: tuple[str, ...] = ()
    """What happened, in short public sentences."""
    reveals: bool = False
    """A secret came out, so that going back needs a second player's consent. Rolls and shuffles always count."""
    important: bool = False
    """The news stays on every first screen for long enough to be read, and bots wait for that."""
    moves_pieces: bool = False
    """The umpire has decided where real pieces go, so with no camera the players are told, and the game waits."""
    photo: str = ""
    """The name of a mat to photograph and show with this step."""


class Game(ABC, Generic[State]):
    """The rules of one game, bound to one box. States are frozen msgspec structs that round-trip through JSON.

    The four abstract methods make a game that is played by phone. docs/adding-a-game.md builds one.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    seats: ClassVar[range]
    """How many may play."""
    state_type: type[State]
    options: ClassVar[tuple[Option, ...]] = ()
    rules: ClassVar[tuple[Rule, ...]] = ()
    head_start_rules: ClassVar[tuple[str, ...]] = ()
    """The keys of the rules that a head start changes. A screen that quotes one names the table's head starts."""
    has_strengths: ClassVar[bool] = False
    """Whether `bot_at` plays differently at each strength."""
    state_version: ClassVar[int] = 1
    """Stored beside each state. Raise it, and extend `migrate`, when an older state would no longer decode."""

    def __init__(self, box: Box | None = None) -> None:
        """A game that has a box raises BoxError when it is not valid."""
        self.box = box

    # The rules

    @abstractmethod
    def begin(self, setup: Setup, chance: Chance) -> Step[State]:
        """The first state, from a set-up in which `propose` has found no problem."""

    @abstractmethod
    def prompts(self, state: State) -> tuple[Prompt, ...]:
        """All that can be answered now, the most pressing first. Empty only when the game is over."""

    @abstractmethod
    def apply(self, state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
        """Answer an open prompt. `move.value` is untrusted: read it with `Move.choice` or `Move.read`."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """Who has won; None while the game goes on."""

    # What callers use in place of `begin` and `apply`

    @final
    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        """Begin a game. Raises IllegalMove when `propose` finds a problem with the set-up."""
        if problems := self.propose(setup).problems:
            raise IllegalMove(problems[0])
        given = self.given_head_starts(setup)
        if any(player.head_start and player.seat not in given for player in setup.players):
            raise IllegalMove(tr("This game has no such head start."))
        step = self.begin(setup, chance)
        return replace(step, news=(*step.news, *self.head_start_news(setup)))

    @final
    def play(self, state: State, move: Move, chance: Chance) -> Step[State]:
        """The step that a move makes. Raises InvalidMove for a malformed one, and IllegalMove for a forbidden one."""
        prompt = next((prompt for prompt in self.prompts(state) if prompt.key == move.prompt), None)
        if prompt is None:
            raise IllegalMove(TOO_LATE)
        if prompt.waits_for and not (move.ahead and prompt.may_run_ahead):
            raise IllegalMove(prompt.waits_for)
        return self.apply(state, prompt, move, chance)

    @final
    def given_head_starts(self, setup: Setup) -> dict[str, HeadStart]:
        """By seat, for the players who have one."""
        offered = {step.amount: step for step in self.head_starts(setup)}
        return {player.seat: offered[player.head_start] for player in setup.players if player.head_start in offered}

    @final
    def head_start_news(self, setup: Setup) -> tuple[str, ...]:
        given = self.given_head_starts(setup)
        return tuple(
            tr("{name} has a head start: {step}.", name=setup.name(seat), step=step.label)
            for seat, step in given.items()
        )

    # Optional: set-up and stored games

    def propose(self, setup: Setup) -> Proposal:
        """Complete and check a set-up, which may have too few players yet."""
        return Proposal(with_defaults(self.options, setup.options), problems=tuple(seating_problems(setup, self.seats)))

    def head_starts(self, setup: Setup) -> tuple[HeadStart, ...]:
        """The steps on offer with these options, the smallest first. The rules read `Setup.head_start`."""
        return ()

    def variant(self, options: Mapping[str, bool | int]) -> "Game[Any]":
        """The class that plays a game with these options, where an option makes it a different game."""
        return self

    def migrate(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """A state that was stored under an earlier `state_version`, in today's shape."""
        return stored

    # Optional: the bot

    def bot(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        """A good answer from what that seat may know, or None to leave the prompt open, as when it is already done."""
        is_due = prompt.choices and not prompt.waits_for and prompt == self.prompts(state)[0]
        return Move(prompt.key, random.choice(prompt.choices).value) if is_due else None

    def bot_at(self, strength: Strength, state: State, prompt: Prompt, random: Random) -> Move | None:
        """The answer of a bot of this strength, from what that seat may know. The usual one is `bot`."""
        return self.bot(state, prompt, random)

    def can_hint(self, state: State, prompt: Prompt) -> bool:
        """Whether the bot's answer is advice for a person. It is not when they know what the umpire does not."""
        return type(self).bot is not Game.bot and not prompt.needs_human_check

    # Optional: what the screens show

    def status(self, state: State) -> Status:
        rule = self.rules[0].key if self.rules else ""
        if outcome := self.outcome(state):
            return Status(None, outcome.text, rule)
        prompt = next((prompt for prompt in self.prompts(state) if not prompt.secret), None)
        return Status(prompt.seat, prompt.text, rule) if prompt else Status(None, tr("Look at your phone."), rule)

    def view(self, state: State) -> Mapping[str, Any]:
        """What everyone may know, for the game's page. Anything that msgspec can turn into JSON."""
        return {}

    def secrets(self, state: State, seat: str) -> Mapping[str, Any]:
        """What this seat alone may know."""
        return {}

    def scores(self, state: State) -> Mapping[str, int]:
        """One public number for each seat, higher for those ahead: the chart of the race."""
        return {}

    def drumroll(self, before: State, state: State) -> str:
        """Words that hold back the spoken news of this change, for as long as the game's page counts down to it."""
        return ""

    # Optional: the history. These must not read the box, which may be a later one than the game was played with.

    def records(self, state: State) -> tuple[Record, ...]:
        """The results of a finished game that could be a family's best."""
        return ()

    def creation(self, state: State) -> Creation | None:
        """What a finished game adds to the gallery."""
        return None

    def renamed(self, state: State, names: Mapping[str, str]) -> State:
        """The same state with these names, by seat, for showing an old game after a player was renamed."""
        return state

    # Optional: reading the table. `MatGame` does all of this for pieces on mats.

    def setup_watch(self, setup: Setup) -> Watch:
        """What the camera looks for on the set-up screen. The pieces that it counts become `Setup.pieces`."""
        return Watch(mats=())

    def watch(self, state: State) -> Watch:
        """What the camera looks for during the game."""
        return Watch(mats=())

    def expected(self, state: State) -> Sighting:
        """What a perfect camera sees when the table shows this state."""
        return Sighting()

    def explain(self, state: State, sighting: Sighting) -> Verdict:
        """Compare the table with the state. After `Moves` the referee plays them and asks again."""
        return Same()

    def reminders(self, state: State, sighting: Sighting) -> tuple[str, ...]:
        """Gentle words that hold nothing up. The referee says each of them once a game."""
        return ()

    def repair_steps(self, state: State, sighting: Sighting) -> tuple[str, ...]:
        """The fewest steps that make the sure parts of the table show exactly this state; none if they do."""
        return ()

    def at_fault(self, state: State, sighting: Sighting) -> frozenset[str]:
        """For a foul: every seat whose pieces are out of place. If all of them get gentle calls, it is not called."""
        return frozenset()

    def adopt_table(self, state: State, sighting: Sighting) -> Step[State]:
        """The players say that the table is right. Raises IllegalMove when this table cannot be a state."""
        raise IllegalMove(tr("This game cannot go on from that table. Put the pieces back, or undo."))


GameType: TypeAlias = type[Game[Any]]
Games: TypeAlias = Mapping[str, GameType]
"""The games on offer, by name. The referee, the storage and the toolkits are handed this and import no game."""
