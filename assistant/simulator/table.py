"""What a game adds to the simulator: how its table is laid out, and how people play and slip on it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from assistant.rules.contract import Game, Games, GameType
from assistant.rules.moves import Button, Move, Prompt
from assistant.rules.parts import module_of
from assistant.simulator.hands import Arm, Gesture
from assistant.simulator.mats import MatsOnTable
from assistant.simulator.phones import Phones, Screen
from assistant.simulator.scene import Scene
from assistant.simulator.things import Point, Sheet, Thing
from i18n import tr
from vision.sightings import Sighting

Options = Mapping[str, bool | int]


@dataclass(frozen=True)
class Decision:
    """A player's answer to a prompt on their screen, before it is carried out."""

    screen: Screen
    prompt: Prompt
    move: Move

    @property
    def seat(self) -> str:
        return self.prompt.seat or "1"


@dataclass(frozen=True)
class Slip:
    """What a careless player does in place of a move. One with no `call` is harmless, and makes the move too."""

    kind: str
    act: Callable[[], Gesture]
    seat: str
    """Who slips."""
    call: str = ""
    """For a foul: a regular expression for what a true call says, which covers who did what."""
    rule: str = ""
    """For a foul: the key of the rule that it breaks."""
    pieces: int = 1
    """The most pieces that have to change mats to mend it."""


class SimulatedTable(ABC):
    """One game's things on a scene, and players who know the rules, their own screens and what lies before them.

    A subclass lays its game out on an empty scene, as it is when people sit down, and fills `places`.
    """

    demo_options: ClassVar[Options] = {}
    """The house rules of a newcomer's first game."""

    def __init__(self, scene: Scene, game: Game[Any], players: int, options: Options) -> None:
        self.scene, self.game, self.options, self.rng = scene, game, options, scene.rng
        self.seats = tuple(str(number) for number in range(1, players + 1))
        self.mats = MatsOnTable(scene)
        self.places: dict[str, Thing] = {}
        """Where each seat's hands rest. The angle says where that player sits: 0 below the picture, 90 left of it."""
        self.bounds: list[Point] = []
        """Corners of the area that the game will grow into, beyond the sheets that lie there at first."""
        self._arms: dict[str, Arm] = {}

    @classmethod
    def random_options(cls, rng: Random, players: int) -> Options:
        """The house rules of one rehearsed game."""
        return {}

    def arm(self, seat: str) -> Arm:
        if seat not in self._arms:
            self._arms[seat] = Arm(self.scene, self.places[seat].angle)
        return self._arms[seat]

    # Looking at the table

    def owned(self) -> Mapping[str, int]:
        """The pieces that the camera should count on the set-up screen; empty when it need not."""
        return {}

    @abstractmethod
    def truth(self) -> Sighting:
        """What lies on the table, from the scene alone."""

    @abstractmethod
    def matches(self, screen: Screen) -> bool:
        """Whether the table is as the screen pictures it."""

    def confirms(self, question: str, screen: Screen) -> bool:
        """Whether a look at the table says yes to a question that comes before a call."""
        return False

    @abstractmethod
    def winners(self, screen: Screen) -> Collection[str]:
        """Who has won by what lies on the table. This must use neither the game's outcome nor its scores."""

    # Playing

    def decisions(self, phones: Phones, done: Collection[str] = ()) -> Iterator[Decision]:
        """What the players would do now, the most pressing first. `done` has the keys of prompts to pass over."""
        for screen, prompt in phones.prompts():
            if prompt.key not in done and (move := self.choose(screen, prompt)):
                yield Decision(screen, prompt, move)

    @abstractmethod
    def choose(self, screen: Screen, prompt: Prompt) -> Move | None:
        """A player's answer, or None to leave the prompt open."""

    @abstractmethod
    def act(self, decision: Decision) -> Gesture:
        """Do a decision's part on the table, if it has one. Like every gesture here, it ends with all hands away."""

    def closing_button(self, decision: Decision) -> Button | None:
        """The button that a hasty player may press right after this move."""
        return None

    @abstractmethod
    def arrange(self, screen: Screen, seat: str) -> Gesture:
        """Make the table look like the screen's picture of it, from wherever things lie now."""

    def follow(self, step: str, screen: Screen, seat: str) -> Gesture:
        """Do what one step of the screen's call says. Raises LookupError if it makes no sense or cannot be done."""
        if not (found := re.fullmatch(r"Move (.+) from (.+) to (.+)\.", step)):
            raise LookupError(step)
        pieces = self.mats.described(found[1], screen.mat(found[2]))
        yield from self.arm(seat).carry(self.mats.plan(dict.fromkeys(pieces, screen.mat(found[3]))))

    def answer_camera(self, phones: Phones) -> list[str]:
        """Look at the place that the camera asks about, and say what stands there. Returns its colors."""
        question = phones.screen().question
        place = question["place"]
        colors = self.mats.at(place["mat"], place["x"], place["y"])
        if value := next((value for value, content in place["contents"].items() if content == colors), None):
            phones.send("1", "answer", prompt=question["id"], value=value)
        else:
            phones.send("1", "correct", place=place["id"], colors=colors)
        return colors

    def fidget(self, seat: str) -> Gesture:
        """What a player's hands do between moves. Nothing changes mats."""
        yield from ()

    def tidy(self, screen: Screen, seat: str) -> Gesture:
        """Help a referee that has not seen a move, as far as the screen gives cause. Nothing changes hands."""
        yield from ()

    @abstractmethod
    def slips(self, decision: Decision, phones: Phones) -> Sequence[Slip]:
        """The slips that are possible at this move. One is picked by chance."""

    def bump(self, decision: Decision, sheet: int) -> Slip:
        """The slip of knocking against a sheet on the way to a move."""

        def act() -> Gesture:
            yield from self.arm(decision.seat).shove(sheet)
            yield from self.act(decision)

        return Slip("bump", act, decision.seat)

    # For the demo

    def is_opening(self, screen: Screen) -> bool:
        """Whether this is still the game's set-up, which the demo's first game skips."""
        return False

    def is_automatic(self, prompt: Prompt) -> bool:
        """Whether a move is made for the visitor, since it leaves no choice and they have nothing to drag."""
        return False

    def movable(self) -> list[int]:
        """The things that a visitor may drag."""
        things, sheets = self.scene.things.items(), self.scene.all(Sheet).values()
        return [key for key, it in things if it.footprint and any(sheet.holds(it.x, it.y) for sheet in sheets)]

    def dropped(self, key: int, thing: Thing) -> Thing:
        """How a thing comes to rest that a visitor lets go of like this. A piece finds a free spot nearby.

        Raises LookupError, with words for the visitor, when it cannot lie there.
        """
        sheets = [at for at, sheet in self.scene.all(Sheet).items() if sheet.holds(thing.x, thing.y, margin=18)]
        if not (sheets and thing.footprint):
            raise LookupError(tr("Drop it on a mat."))
        self.scene.things[key] = thing
        return self.scene.fit(thing, sheets[-1], near=(thing.x, thing.y))

    def focus(self, screen: Screen, seat: str) -> Iterable[Thing]:
        """What a small display has to show for this seat to play."""
        return self.scene.all(Sheet).values()


def table_type(game: GameType) -> type[SimulatedTable]:
    """The `TABLE` of the game's `simulator` part. Raises LookupError for a game without one."""
    if (module := module_of(game, "simulator")) is None:
        raise LookupError(f"{game.title} has no table in the simulator.")
    table: type[SimulatedTable] = module.TABLE
    return table


def simulated(games: Games) -> Games:
    """Those of the games that have a table in the simulator."""
    return {name: game for name, game in games.items() if module_of(game, "simulator")}
