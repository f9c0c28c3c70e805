"""Boxes on disk: a folder, or the same files in one zip. docs/boxes.md describes the format."""

from functools import cache

from assistant.rules.box import Box, BoxError
from assistant.rules.contract import Games, GameType
from assistant.rules.parts import folder_of
from assistant.storage.boxes.files import (
    MAX_BYTES,
    MAX_FILES,
    MAX_PACKED_BYTES,
    as_stored,
    load,
    pack,
    pack_into,
    save,
    unpack,
)
from assistant.storage.boxes.manifest import MANIFEST, assemble, is_one_line

__all__ = [
    "MANIFEST",
    "MAX_BYTES",
    "MAX_FILES",
    "MAX_PACKED_BYTES",
    "as_stored",
    "is_one_line",
    "load",
    "pack",
    "pack_into",
    "save",
    "shipped",
    "unpack",
    "validate",
]


def shipped(games: Games) -> dict[str, Box]:
    """Our own print-and-play edition of each game that has a box, by game."""
    return {name: box for name, game in games.items() if (box := _edition(game))}


def validate(box: Box, games: Games) -> Box:
    """The box, once its game has found no fault in it. Raises BoxError."""
    if box.game not in (known := sorted(shipped(games))):
        raise BoxError([f"This box is for {box.game!r}. The games that have a box are: {', '.join(known)}."])
    games[box.game](box)
    return box


@cache
def _edition(game: GameType) -> Box | None:
    folder = folder_of(game, "box")
    return assemble({file.name: file.read_bytes() for file in folder.iterdir()}) if folder else None
