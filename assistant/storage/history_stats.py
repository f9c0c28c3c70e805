"""Sums over past games, kept up to date. Each reading takes from the journal only what is new since the last."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from assistant.storage.journal import Journal
from assistant.storage.records import Event, Snapshot, Summary, read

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
    """Wins, steps and die rolls of past games. Any thread may ask."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._lock = threading.Lock()
        self._record = lru_cache(KEPT_RECORDS)(lambda game: _Record())
        self._forget_wins()

    def _forget_wins(self) -> None:
        self._summaries: dict[int, Summary] = {}
        self._read_to = 0
        self._played, self._won = Counter[tuple[str, str]](), Counter[tuple[str, str]]()

    def wins(self) -> list[tuple[str, str, int, int]]:
        """A player's name, a game's, and how often they won and finished it. The most wins come first."""
        with self._lock:
            self._read_summaries()
            if len(self._summaries) > self._journal.count_games():
                self._forget_wins()
                self._read_summaries()
            keys = sorted(+self._played, key=lambda key: (-self._won[key], key))
            return [(*key, self._won[key], self._played[key]) for key in keys]

    def _read_summaries(self) -> None:
        for listing in self._journal.games(after=self._read_to):
            summary = read(listing.summary, Summary, listing.version)
            if before := self._summaries.get(listing.id):
                self._count(before, -1)
            self._count(summary, 1)
            self._summaries[listing.id], self._read_to = summary, max(self._read_to, listing.version)

    def _count(self, summary: Summary, sign: int) -> None:
        for name in summary.players if summary.result else ():
            self._played[name, summary.game] += sign
            self._won[name, summary.game] += sign * (name in summary.winners)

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
