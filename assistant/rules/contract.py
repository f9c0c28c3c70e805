"""What every game offers the referee. A game is pure: no I/O, no clock, and no chance but what it is handed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct

from assistant.rules.box import Box
from assistant.rules.chance import Chance
from assistant.rules.moves import TOO_LATE, IllegalMove, Move, Prompt
from assistant.rules.setup import Option, Proposal, Setup
from assistant.rules.verdicts import Verdict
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
    """The top of every screen: whose turn it is and what to do now. Public."""

    seat: str | None
    text: str
    rule: str
    """The key of the rule for this moment."""


class Outcome(Struct, frozen=True):
    winners: tuple[str, ...]
    text: str


class Step(Struct, Generic[State], frozen=True):
    """The result of a move."""

    state: State
    news: tuple[str, ...] = ()
    """What happened, in short public sentences."""
    reveals: bool = False
    """A secret came out, so that going back needs a second player's consent. Rolls and shuffles always count."""
    photo: str = ""
    """The name of a mat to photograph and show with this step."""


class Game(ABC, Generic[State]):
    """The rules of one game, bound to one box. States are frozen msgspec structs that round-trip through JSON."""

    name: ClassVar[str]
    title: ClassVar[str]
    seats: ClassVar[range]
    """How many may play."""
    options: ClassVar[tuple[Option, ...]] = ()
    rules: ClassVar[tuple[Rule, ...]]
    state_type: type[State]
    state_version: ClassVar[int] = 1
    """Stored beside each state. Raise it, and extend `migrate`, when an older state would no longer decode."""

    def __init__(self, box: Box | None = None) -> None:
        """A game that has a box raises BoxError when it is not sound."""
        self.box = box

    def migrate(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """A state that was stored under an earlier `state_version`, in today's shape."""
        return stored

    # Before the game

    @abstractmethod
    def setup_watch(self, setup: Setup) -> Watch:
        """What the camera looks for on the set-up screen. The pieces that it counts become `Setup.pieces`."""

    @abstractmethod
    def propose(self, setup: Setup) -> Proposal:
        """Complete and check a set-up, which may have too few players yet."""

    @abstractmethod
    def start(self, setup: Setup, chance: Chance) -> Step[State]:
        """Begin with a set-up. Raises IllegalMove when `propose` finds a problem with it."""

    # Play

    @abstractmethod
    def prompts(self, state: State) -> tuple[Prompt, ...]:
        """All that can be answered now, the most pressing first. Empty only when the game is over."""

    @abstractmethod
    def apply(self, state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
        """Answer an open prompt. `move.value` is untrusted: read it with `Move.read`."""

    def play(self, state: State, move: Move, chance: Chance) -> Step[State]:
        """The step that a move makes. Raises InvalidMove for a malformed one, and IllegalMove for a forbidden one."""
        prompt = next((prompt for prompt in self.prompts(state) if prompt.key == move.prompt), None)
        if prompt is None:
            raise IllegalMove(TOO_LATE)
        if prompt.waits_for and not (move.ahead and prompt.may_run_ahead):
            raise IllegalMove(prompt.waits_for)
        return self.apply(state, prompt, move, chance)

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    @abstractmethod
    def bot(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        """A good answer from what that seat may know, or None to leave the prompt open, as when it is already done."""

    def can_hint(self, state: State, prompt: Prompt) -> bool:
        """Whether the bot's answer is advice for a person. It is not when they know what the umpire does not."""
        return not prompt.needs_human_check

    # What people may know

    @abstractmethod
    def status(self, state: State) -> Status: ...

    @abstractmethod
    def view(self, state: State) -> Mapping[str, Any]:
        """What everyone may know, for the game's page. Anything that msgspec can turn into JSON."""

    def drumroll(self, before: State, state: State) -> str:
        """Words that hold back the spoken news of this change, for as long as the game's page counts down to it."""
        return ""

    def scores(self, state: State) -> Mapping[str, int]:
        """One public number for each seat, higher for those ahead: the chart of the race."""
        return {}

    @abstractmethod
    def secrets(self, state: State, seat: str) -> Mapping[str, Any]:
        """What this seat alone may know."""

    # The table

    @abstractmethod
    def watch(self, state: State) -> Watch: ...

    @abstractmethod
    def expected(self, state: State) -> Sighting:
        """What a perfect camera sees when the table shows this state."""

    @abstractmethod
    def explain(self, state: State, sighting: Sighting) -> Verdict:
        """Compare the table with the state. After `Moves` the referee plays them and asks again."""

    def reminders(self, state: State, sighting: Sighting) -> tuple[str, ...]:
        """Gentle words that hold nothing up. The referee says each of them once a game."""
        return ()

    @abstractmethod
    def repair_steps(self, state: State, sighting: Sighting) -> tuple[str, ...]:
        """The fewest steps that make the sure parts of the table show exactly this state; none if they do."""

    @abstractmethod
    def adopt_table(self, state: State, sighting: Sighting) -> Step[State]:
        """The players say that the table is right. Raises IllegalMove when this table cannot be a state."""


GameType: TypeAlias = type[Game[Any]]
Games: TypeAlias = Mapping[str, GameType]
"""The games on offer, by name. The referee, the storage and the toolkits are handed this and import no game."""
