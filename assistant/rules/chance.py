"""Rolls and shuffles that come up the same again after an undo."""

import secrets
from collections.abc import Iterable
from random import Random
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class RngState(Struct, frozen=True):
    """A game's luck, and how much of it is used up. The seed is as secret as the deck."""

    seed: str
    rolls: int = 0
    shuffles: int = 0


class Chance:
    """The die and the shuffles of one game, seeded from the operating system unless a seed is given.

    Rolls and shuffles are counted apart, so that no detour after an undo changes the next roll.
    """

    def __init__(self, seed: str | int | RngState | None = None) -> None:
        if not isinstance(seed, RngState):
            seed = RngState(secrets.token_hex(32) if seed is None else str(seed))
        self.rng = seed
        self.rolled: list[int] = []

    def roll(self) -> int:
        rng = self.rng
        self.rng = RngState(rng.seed, rng.rolls + 1, rng.shuffles)
        self.rolled.append(Random(f"{rng.seed} roll {rng.rolls}").randint(1, 6))
        return self.rolled[-1]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        rng = self.rng
        self.rng = RngState(rng.seed, rng.rolls, rng.shuffles + 1)
        pile = list(items)
        Random(f"{rng.seed} shuffle {rng.shuffles}").shuffle(pile)
        return tuple(pile)
