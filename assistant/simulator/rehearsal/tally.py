"""The score of a rehearsal."""

from collections import Counter
from dataclasses import dataclass, field, fields

MOST_MISSED = 1 / 100
MOST_FALSE_CALLS = 1 / 500
"""Shares of all moves, which a clean rehearsal stays under."""
FIGURES = ("games", "finished", "moves", "moves_missed", "slips", "slips_called", "false_calls", "silent_errors")


@dataclass
class Tally:
    games: int = 0
    finished: int = 0
    moves: int = 0
    """Those made on the table. Rolls, draws and bids do not count: no camera can miss them."""
    moves_missed: int = 0
    slips: int = 0
    slips_called: int = 0
    false_calls: int = 0
    silent_errors: int = 0
    advised: int = 0
    """Moves that were seen only after the players had followed the referee's advice to spread their pieces."""
    slip_kinds: Counter[str] = field(default_factory=Counter)
    incidents: list[str] = field(default_factory=list)
    """A line for everything that went wrong."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    def figures(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in FIGURES}

    def faults(self) -> list[str]:
        """Why the rehearsal is not clean."""
        moves = max(self.moves, 1)
        checks = (
            (self.finished < self.games, "not every game was finished"),
            (self.slips_called < self.slips, "not every slip was called"),
            (self.silent_errors > 0, "there was a silent error"),
            (self.moves_missed / moves >= MOST_MISSED, "1 % or more of the moves were missed"),
            (self.false_calls / moves >= MOST_FALSE_CALLS, "there was a false call in 500 moves, or more"),
        )
        return [words for failed, words in checks if failed]
