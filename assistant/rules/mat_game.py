"""Reading the table for any game whose pieces move between mats."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from assistant.rules.chance import Chance
from assistant.rules.contract import Game, State
from assistant.rules.moves import Move, MoveError
from assistant.rules.pieces import Mats, as_sightings, spoken, steps, sure_mats, tidy, totals, uncounted
from assistant.rules.setup import Setup
from assistant.rules.verdicts import Doubt, Foul, Moves, Same, Stories, Story, Verdict
from i18n import tr
from vision.sightings import CENTER, PieceKind, Sighting, Watch


class MatGame(Game[State]):
    """A game that the camera referees from one more method, `mats`.

    A move is recognized by trying each choice of the prompts that are `on_table`. Those must not use chance.
    """

    pieces: ClassVar[PieceKind] = "pyramid"

    @abstractmethod
    def mats(self, state: State) -> Mats:
        """The pieces on each mat in play, by color. Every piece of the game is on one of them."""

    def place(self, state: State, name: str) -> str:
        """What a call names a mat."""
        return tr("the center") if name == CENTER else tr("player {number}'s mat", number=name)

    def setup_watch(self, setup: Setup) -> Watch:
        return Watch(pieces=self.pieces)

    def watch(self, state: State) -> Watch:
        mats = self.mats(state)
        return Watch(pieces=self.pieces, colors=tuple(totals(mats)), totals=totals(mats), mats=tuple(mats))

    def expected(self, state: State) -> Sighting:
        return Sighting(as_sightings(self.mats(state)))

    def explain(self, state: State, sighting: Sighting) -> Verdict:
        mats = self._tidy_mats(state)
        seen = sure_mats(sighting, mats)
        if hidden := [name for name in mats if name not in seen]:
            return uncounted(sighting, hidden[0], partial(self.place, state))
        if seen == mats:
            return Same()
        if totals(seen) != totals(mats):
            wanted, found = (spoken(totals(table), self.pieces) for table in (mats, seen))
            return Doubt(tr("The mats should hold {wanted}, and I see {found}.", wanted=wanted, found=found))
        match tuple(self._moves_to(seen, state)):
            case []:
                return Foul(
                    tr("That is not a legal move."), self.status(state).rule, self.repair_steps(state, sighting)
                )
            case [only]:
                return Moves(only.moves)
            case several:
                return Stories(tr("Which move was that?"), several)

    def repair_steps(self, state: State, sighting: Sighting) -> tuple[str, ...]:
        mats = self.mats(state)
        return steps({**mats, **sure_mats(sighting, mats)}, mats, partial(self.place, state), self.pieces)

    def _tidy_mats(self, state: State) -> Mats:
        return {name: tidy(counts) for name, counts in self.mats(state).items()}

    def _moves_to(self, table: Mats, state: State) -> Iterator[Story]:
        for prompt in self.prompts(state):
            for choice in prompt.choices if prompt.on_table else ():
                move = Move(prompt.key, choice.value)
                try:
                    after = self.play(state, move, Chance(0)).state
                except MoveError:
                    continue
                if self._tidy_mats(after) == table:
                    yield Story(choice.label, (move,))
