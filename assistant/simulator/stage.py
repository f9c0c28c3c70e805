"""What a game adds to the virtual table: how it is laid out, and how its moves and slips are acted."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Generic, TypeVar

from assistant.rules.contract import Game
from assistant.rules.moves import Move, Prompt
from assistant.simulator.hands import Arm, Gesture
from assistant.simulator.phones import Phones
from assistant.simulator.scene import Scene
from assistant.simulator.things import Point, Sheet, Thing
from vision.sightings import Sighting

State = TypeVar("State")
Options = Mapping[str, bool | int]


@dataclass(frozen=True)
class Cue(Generic[State]):
    """A move that is about to be made on the table."""

    before: State
    prompt: Prompt
    move: Move
    after: State
    seat: str
    """Whose arm makes it."""


@dataclass(frozen=True)
class Slip:
    """What a careless player does in place of a move."""

    kind: str
    act: Callable[[], Gesture]
    foul: bool = True
    """A foul has to be called, and is then mended by arranging the table as the move would have left it. Any other
    slip makes the move too, and the referee has to follow it without accusing anyone."""


class Stage(ABC, Generic[State]):
    """A new stage lays its game out on an empty scene, as it is when people sit down, and fills `places`."""

    demo_options: ClassVar[Options] = {}
    """The house rules of a newcomer's first game."""

    def __init__(self, scene: Scene, game: Game[State], players: int, options: Options) -> None:
        self.scene, self.game, self.options, self.rng = scene, game, options, scene.rng
        self.seats = tuple(str(number) for number in range(1, players + 1))
        self.places: dict[str, Thing] = {}
        """Where each seat's hands rest. The angle says where that player sits: 0 below the picture, 90 left of it."""
        self.bounds: list[Point] = []
        """Corners of the area that the game will grow into, beyond the sheets that lie there at first."""
        self._arms: dict[str, Arm] = {}

    @classmethod
    def any_options(cls, rng: Random, players: int) -> Options:
        """The house rules of one rehearsed game."""
        return {}

    def arm(self, seat: str) -> Arm:
        if seat not in self._arms:
            self._arms[seat] = Arm(self.scene, self.places[seat].angle)
        return self._arms[seat]

    def owned(self) -> Mapping[str, int]:
        """The pieces that the camera should count on the set-up screen; empty when it need not."""
        return {}

    @abstractmethod
    def truth(self) -> Sighting:
        """What lies on the table, from the scene alone."""

    def shows(self, state: State) -> bool:
        """Whether the table is as this state has it."""
        return self.game.expected(state).contents().items() <= self.truth().contents().items()

    def choose(self, state: State, prompt: Prompt) -> Move | None:
        """A bot's answer, or None to leave the prompt open."""
        return self.game.bot(state, prompt, self.rng)

    @abstractmethod
    def arrange(self, state: State, seat: str) -> Gesture:
        """Have a player make the table show a state, from wherever things lie now. It ends with all hands away."""

    def act(self, cue: Cue[State]) -> Gesture:
        yield from self.arrange(cue.after, cue.seat)

    @abstractmethod
    def slips(self, cue: Cue[State], phones: Phones) -> Sequence[Slip]:
        """The slips that are possible at this move. One is picked by chance."""

    def bump(self, cue: Cue[State], sheet: int) -> Slip:
        """The slip of knocking against a sheet on the way to a move."""

        def act() -> Gesture:
            yield from self.arm(cue.seat).shove(sheet)
            yield from self.act(cue)

        return Slip("bump", act, foul=False)

    def tidy(self, regions: Sequence[str], seat: str) -> Gesture:
        """Follow the referee's advice about regions that it cannot read, without changing what they hold."""
        yield from ()

    # For the demo

    def is_opening(self, state: State) -> bool:
        """Whether this is still the game's set-up, which the demo's first game skips."""
        return False

    def is_chore(self, prompt: Prompt) -> bool:
        """Whether a move is made for the visitor, since it leaves no choice and they have nothing to drag."""
        return False

    def movable(self) -> list[int]:
        """The things that a visitor may drag."""
        return [key for key, thing in self.scene.things.items() if thing.footprint and self._on_a_sheet(thing)]

    def dropped(self, key: int, thing: Thing) -> Thing:
        """How a thing comes to rest that a visitor lets go of like this. A piece finds a free spot nearby."""
        sheets = [at for at, sheet in self.scene.all(Sheet).items() if sheet.holds(thing.x, thing.y, margin=18)]
        if not (sheets and thing.footprint):
            return self.scene[key]
        self.scene.things[key] = thing
        return self.scene.fit(thing, sheets[-1], near=(thing.x, thing.y))

    def focus(self, state: State, seat: str) -> list[Thing]:
        """What a small screen has to show for this seat to play."""
        return list(self.scene.all(Sheet).values())

    def _on_a_sheet(self, thing: Thing) -> bool:
        return any(sheet.holds(thing.x, thing.y) for sheet in self.scene.all(Sheet).values())
