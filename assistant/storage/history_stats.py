"""The steps and rolls of past games. Each reading takes from the journal only what is new since the last."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from assistant.storage.journal import Journal
from assistant.storage.records import Event, Snapshot, read

KEPT_RECORDS = 4
"""The game on the table, and a few that phones are stepping through."""
_NO_STEPS = ("pieces", "ask", "withdraw")
"""Events that change nothing in the game, and have no news."""


@dataclass
class _Record:
    events: list[tuple[int, Event]] = field(default_factory=list)
    follows: list[int] = field(default_factory=list)
    """For each event, the index of the one that it goes on from; -1 for the first."""
    rolled: int = 0
    """The most rolls that the game has had. One that comes again after an undo counts once."""
    tally: Counter[int] = field(default_factory=Counter)

    def add(self, version: int, event: Event, state_at: Callable[[int], object]) -> None:
        before = len(self.events) - 1
        if event.kind == "undo":
            # By its state, since an imported game has new versions.
            restored = state_at(version)
            before = next((at for at in range(before, -1, -1) if state_at(self.events[at][0]) == restored), before)
        self.events.append((version, event))
        self.follows.append(before)
        if (fresh := event.rolled - self.rolled) > 0:
            self.rolled = event.rolled
            self.tally.update(event.rolls[-fresh:])

    def steps(self) -> list[dict[str, Any]]:
        """`undone` marks those that were taken back or changed, and so did not lead to the last."""
        standing, revised, at = set[int](), set[str](), len(self.events) - 1
        while at >= 0:
            _, event = self.events[at]
            if not (event.move and event.move.prompt in revised):
                standing.add(at)
            revised.update(event.revises)
            at = self.follows[at]
        return [
            {"version": version, "news": event.news, "scores": event.scores, "undone": at not in standing}
            for at, (version, event) in enumerate(self.events)
            if event.kind not in _NO_STEPS
        ]


class HistoryStats:
    """Steps and die rolls of past games. Any thread may ask."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._lock = threading.Lock()
        self._record = lru_cache(KEPT_RECORDS)(lambda game: _Record())

    def record(self, game: int) -> tuple[list[dict[str, Any]], list[int]]:
        """A game's steps, and how often each face of the die came up."""
        with self._lock:
            record = self._record(game)
            for version, stored in self._journal.events(game, record.events[-1][0] if record.events else 0):
                record.add(version, read(stored, Event, version), self._state_at)
            return record.steps(), [record.tally[face] for face in range(1, 7)]

    def _state_at(self, version: int) -> bytes | None:
        entry = self._journal.entry(version)
        match = read(entry.snapshot, Snapshot, version).match if entry else None
        return bytes(match.state) if match else None
