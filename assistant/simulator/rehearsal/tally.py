"""The score of a rehearsal, and the limits of a clean one."""

from collections import Counter
from dataclasses import dataclass, field, fields

MOST_MISSED = 1 / 100
MOST_FALSE_CALLS = 1 / 500
MOST_INTERRUPTIONS = 1 / 20
"""Shares of all moves, which a clean rehearsal stays under."""
MOST_COLOR_QUESTIONS = 3
"""In one game, about a color that the detector always misreads."""


@dataclass
class Tally:
    """The counts of one or more rehearsed games. docs/rehearsals.md defines each."""

    games: int = 0
    finished: int = 0
    moves: int = 0
    moves_missed: int = 0
    slips: int = 0
    slips_called: int = 0
    false_calls: int = 0
    silent_errors: int = 0
    interruptions: int = 0
    slip_kinds: Counter[str] = field(default_factory=Counter)
    color_questions: list[int] = field(default_factory=list)
    """For each game with a misread color: how often the players had to help with it. That is no interruption."""
    incidents: list[str] = field(default_factory=list)
    """A line for everything that went wrong."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    def figures(self) -> dict[str, int]:
        return {name: count for name, count in vars(self).items() if isinstance(count, int)}

    def faults(self) -> list[str]:
        """Why the rehearsal is not clean."""
        moves = max(self.moves, 1)
        checks = (
            (self.finished < self.games, "not every game ended with the winner that the table shows"),
            (self.slips_called < self.slips, "not every slip was called rightly and mended by the call's steps"),
            (self.silent_errors > 0, "there was a silent error"),
            (self.moves_missed / moves >= MOST_MISSED, "1 % or more of the moves were missed"),
            (self.false_calls / moves >= MOST_FALSE_CALLS, "there was a false call in 500 moves, or more"),
            (self.interruptions / moves >= MOST_INTERRUPTIONS, "1 move in 20 or more was interrupted"),
            (max(self.color_questions, default=0) > MOST_COLOR_QUESTIONS, "a game had over 3 questions about a color"),
        )
        return [words for failed, words in checks if failed]
