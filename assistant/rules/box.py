"""One edition of a game, as data."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from i18n import joined


class BoxError(ValueError):
    """A box that cannot be played with. `faults` names each thing that is wrong."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__(joined(*faults))
        self.faults = tuple(faults)


@dataclass(frozen=True)
class Box:
    """The data and reference pictures of one edition of a game."""

    game: str
    name: str
    data: bytes = field(repr=False)
    """JSON in the game's own shape: board, cards, tiles, piece counts."""
    pictures: Mapping[str, bytes] = field(repr=False)
    """The encoded reference picture of each printed part, by file name."""

    @cached_property
    def digest(self) -> str:
        """Names this content: a stored game finds its box by it."""
        parts = [self.game.encode(), self.name.encode(), self.data]
        for name in sorted(self.pictures):
            parts += [name.encode(), self.pictures[name]]
        return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()
