"""Finding the moves that a sighting shows."""

import logging
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

from assistant.referee.misreadings import Misreadings
from assistant.rules.chance import Chance
from assistant.rules.moves import Move, MoveError
from assistant.rules.verdicts import Doubt, Foul, Moves, Partial, Same, Verdict
from assistant.storage.game_store import GameStore
from i18n import tr
from vision.sightings import Sighting

log = logging.getLogger(__name__)

MOST_ROUNDS = 16
"""Of explaining and playing for one sighting: more than a full table can run ahead."""


@dataclass(frozen=True)
class Behind:
    """The players changed the game by hand, and the pieces have yet to follow. That is no foul."""

    steps: tuple[str, ...]


class Comparison(NamedTuple):
    """How a sighting differs from the game: what to record, and what is left to say after that."""

    verdict: Verdict | Behind | None
    """Never `Moves`. None while nothing is compared: with no camera, no game under way, or in a pause."""
    moves: tuple[Move, ...] = ()
    reminders: tuple[str, ...] = ()


class MoveDetector:
    """Compares sightings with the stored game, which it only reads."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._cached: tuple[object, Comparison] | None = None
        self._misread = Misreadings()
        self._first_read: dict[str, Hashable] | None = None
        """While the table may be behind: each region as it first read after the change by hand."""

    def expect_lag(self) -> None:
        """The game was changed by hand, so the pieces may follow at leisure."""
        self._first_read, self._cached = {}, None

    def end_lag(self) -> None:
        self._first_read, self._cached = None, None

    def disregard(self, sighting: Sighting) -> None:
        """The camera is wrong where this sighting differs from the game, but for a legal move that it shows too."""
        sighting = self._completed(sighting, self._store.state)
        self._misread.disregard(self._store.game, self._store.state, sighting, may_have_moved=self._first_read is None)
        self._cached = None

    @property
    def disregards_any(self) -> bool:
        return bool(self._misread)

    def believed(self, sighting: Sighting) -> Sighting:
        """A sighting with the players' word in place of what they said is misread."""
        game, state = self._store.game, self._store.state
        return self._misread.believed(
            game, state, self._misread.corrected(game, state, self._completed(sighting, state))
        )

    def _completed(self, sighting: Sighting, state: Any) -> Sighting:
        """A sighting with the game's word for the mat that is entered by hand."""
        mat = self._store.match.unwatched
        return sighting.overlaid(self._store.game.expected(state), [mat]) if mat else sighting

    def _verdict(self, believed: Sighting, state: Any) -> Verdict:
        """Nobody is accused of what a move on the mat that is entered by hand may explain."""
        game, mat = self._store.game, self._store.match.unwatched
        verdict = game.explain(state, believed)
        if mat and (isinstance(verdict, Foul) or (isinstance(verdict, Doubt) and verdict.correctable)):
            without = game.explain(state, believed.with_regions({mat: None}))
            if isinstance(without, Doubt) and without.region == mat:
                name = self._store.snapshot.mat_name(mat)
                return Doubt(
                    tr("I do not watch {mat}. If pieces have come or gone there, enter the move on a phone.", mat=name)
                )
        return verdict

    def compare(self, sighting: Sighting | None) -> Comparison:
        store = self._store
        if not (sighting and store.prompts) or store.match.paused:
            self._cached = None
            return Comparison(None)
        contents = sighting.contents()
        doubts = {name: (region.why, region.busy) for name, region in sighting.regions.items() if not region.sure}
        if self._cached and self._cached[0] == (store.version, contents, doubts):
            return self._cached[1]
        corrected = self._misread.corrected(store.game, store.state, self._completed(sighting, store.state))
        verdict, moves, state = self._explain(corrected, contents)
        self._misread.update(store.game, state, sighting, agreed=isinstance(verdict, Same))
        reminders = tuple(text for text in store.game.reminders(state, sighting) if text not in store.match.reminded)
        # The verdict holds from the version at which all of this has been recorded.
        self._cached = (store.version + len(moves) + len(reminders), contents, doubts), Comparison(verdict)
        return Comparison(verdict, tuple(moves), reminders)

    def _explain(self, sighting: Sighting, contents: dict[str, Hashable]) -> tuple[Verdict | Behind, list[Move], Any]:
        """Play moves on a copy of the game until the sighting shows no more. Also returns the state after them."""
        game, state, chance = self._store.game, self._store.state, Chance(self._store.match.rng)
        moves: list[Move] = []
        try:
            for _ in range(MOST_ROUNDS):
                if moves and not game.prompts(state):
                    return Same(), moves, state
                believed = self._completed(self._misread.believed(game, state, sighting), state)
                verdict = self._allow_for_lag(self._verdict(believed, state), state, believed, contents)
                if isinstance(verdict, Partial) and verdict.retract:
                    verdict = Moves((verdict.retract,))
                if not isinstance(verdict, Moves):
                    return verdict, moves, state
                for move in verdict.moves:
                    state = game.play(state, move, chance).state
                    moves.append(move)
        except MoveError:
            log.exception("%s refused a move that it had read from the table", game.title)
        return Doubt(tr("I cannot follow what happened. Enter the move on a phone."), correctable=True), moves, state

    def _allow_for_lag(
        self, verdict: Verdict, state: Any, believed: Sighting, contents: dict[str, Hashable]
    ) -> Verdict | Behind:
        """The verdict, or what stands in for it while the table has yet to follow a change by hand."""
        if self._first_read is None:
            return verdict
        self._first_read = contents | self._first_read
        if isinstance(verdict, Doubt):
            return verdict
        if isinstance(verdict, Moves) and any(self._first_read[name] != seen for name, seen in contents.items()):
            self._first_read = None
            return verdict
        if steps := self._store.game.repair_steps(state, believed):
            return Behind(steps)
        if isinstance(verdict, Same):
            self._first_read = None
        # An untouched table that shows a move is showing the one that was undone.
        return Same() if isinstance(verdict, Moves) else verdict
