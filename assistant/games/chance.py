"""Rolls and shuffles that come up the same again after an undo."""

import secrets
from collections.abc import Iterable
from random import Random
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Tape(Struct, frozen=True):
    """A game's luck, and how much of it is used up. The seed is as secret as the deck."""

    seed: str
    rolls: int = 0
    shuffles: int = 0


class Chance:
    """The die and the shuffles of one game, seeded from the operating system unless a seed is given.

    Rolls and shuffles are counted apart, so that no detour after an undo changes the next roll.
    """

    def __init__(self, seed: str | int | Tape | None = None) -> None:
        if not isinstance(seed, Tape):
            seed = Tape(secrets.token_hex(32) if seed is None else str(seed))
        self.tape = seed
        self.rolled: list[int] = []

    def roll(self) -> int:
        tape = self.tape
        self.tape = Tape(tape.seed, tape.rolls + 1, tape.shuffles)
        self.rolled.append(Random(f"{tape.seed} roll {tape.rolls}").randint(1, 6))
        return self.rolled[-1]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        tape = self.tape
        self.tape = Tape(tape.seed, tape.rolls, tape.shuffles + 1)
        pile = list(items)
        Random(f"{tape.seed} shuffle {tape.shuffles}").shuffle(pile)
        return tuple(pile)
