"""Keeping the game in step with what the camera sees."""

import logging
from collections.abc import Hashable
from dataclasses import dataclass

from assistant.rules.moves import Move, MoveError
from assistant.rules.verdicts import Doubt, Foul, Moves, Partial, Same, Stories, Verdict
from assistant.storage.game_store import GameStore
from vision.sightings import Sighting

log = logging.getLogger(__name__)

MOST_ROUNDS = 16
"""Of explaining and playing for one sighting: more than a full table can run ahead."""


@dataclass(frozen=True)
class Behind:
    """The players changed the game by hand, and the pieces have yet to follow. That is no foul."""

    steps: tuple[str, ...]


Finding = Same | Partial | Stories | Foul | Doubt | Behind


class MoveDetector:
    """Plays the moves that a sighting shows, and holds what is left to say about it as `finding`."""

    def __init__(self, store: GameStore) -> None:
        self._book = store
        self.sighting: Sighting | None = None
        """The newest; None without a working camera."""
        self.finding: Finding | None = None
        self._judged: object = None
        self._excused: dict[str, Hashable] = {}
        """Regions that the players say are misread, for as long as they read the same."""
        self._left_as: dict[str, Hashable] | None = None
        """While the table may be behind: each region as it first read after the change by hand."""

    def expect_lag(self) -> None:
        self._left_as, self._judged = {}, None

    def end_lag(self) -> None:
        self._left_as, self._judged = None, None

    def forget(self) -> None:
        self._excused = {}
        self.end_lag()

    def excuse(self, sighting: Sighting) -> None:
        """The camera is wrong wherever this sighting differs from the game."""
        expected = self._book.game.expected(self._book.state).contents()
        self._excused |= {name: seen for name, seen in sighting.contents().items() if seen != expected.get(name, seen)}
        self._judged = None

    @property
    def has_excuses(self) -> bool:
        return bool(self._excused)

    def believed(self, sighting: Sighting) -> Sighting:
        """A sighting with the players' word in place of what they said is misread."""
        if not self._excused:
            return sighting
        names = [name for name, seen in sighting.contents().items() if self._excused.get(name) == seen]
        return sighting.overlaid(self._book.game.expected(self._book.state), names)

    def judge(self) -> None:
        match, sighting = self._book.snapshot.match, self.sighting
        if not (match and sighting and self._book.prompts) or match.paused:
            self.finding = self._judged = None
            return
        contents = sighting.contents()
        doubts = {name: (region.why, region.busy) for name, region in sighting.regions.items() if not region.sure}
        if self._judged == (self._book.version, contents, doubts):
            return
        self._excused = {name: seen for name, seen in self._excused.items() if contents.get(name, seen) == seen}
        self.finding = Doubt("I could not save the last move.")
        self.finding = self._follow(sighting, contents)
        for text in self._book.game.reminders(self._book.state, sighting):
            if text not in self._book.match.reminded:
                self._book.remind(text)
        self._judged = (self._book.version, contents, doubts)

    def _follow(self, sighting: Sighting, contents: dict[str, Hashable]) -> Finding:
        store = self._book
        for _ in range(MOST_ROUNDS):
            if not store.prompts:
                return Same()
            verdict = store.game.explain(store.state, self.believed(sighting))
            if lag := self._lag(verdict, sighting, contents):
                return lag
            if isinstance(verdict, Moves):
                moves = verdict.moves
            elif isinstance(verdict, Partial) and verdict.retract:
                moves = (verdict.retract,)
            else:
                return verdict
            if not self._play(moves):
                break
        return Doubt("I cannot follow what happened. Enter the move on a phone.", correctable=True)

    def _lag(self, verdict: Verdict, sighting: Sighting, contents: dict[str, Hashable]) -> Behind | Same | None:
        """What to report in place of the verdict, while the table has yet to follow a change by hand."""
        if self._left_as is None:
            return None
        self._left_as = contents | self._left_as
        if isinstance(verdict, Doubt):
            return None
        if isinstance(verdict, Moves) and any(self._left_as[name] != seen for name, seen in contents.items()):
            self._left_as = None
            return None
        if steps := self._book.game.repair_steps(self._book.state, self.believed(sighting)):
            return Behind(steps)
        if isinstance(verdict, Same):
            self._left_as = None
        # An untouched table that shows a move is showing the one that was undone.
        return Same() if isinstance(verdict, Moves) else None

    def _play(self, moves: tuple[Move, ...]) -> bool:
        try:
            for move in moves:
                self._book.play(move, "camera")
        except MoveError:
            log.exception("%s refused a move that it had read from the table", self._book.game.title)
            return False
        return True
