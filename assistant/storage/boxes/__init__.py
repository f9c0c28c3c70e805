"""Boxes on disk: a folder, or the same files in one zip. docs/boxes.md describes the format."""

from functools import cache
from importlib import resources

from assistant.games import GAMES
from assistant.rules.box import Box, BoxError
from assistant.storage.boxes.files import MAX_BYTES, load, pack, save, unpack
from assistant.storage.boxes.manifest import MANIFEST, assemble

__all__ = ["MANIFEST", "MAX_BYTES", "load", "pack", "save", "shipped", "unpack", "validate"]


def shipped() -> dict[str, Box]:
    """Our own print-and-play edition of each game that has a box, by game."""
    return {box.game: box for box in _editions()}


def validate(box: Box) -> Box:
    """The box, once its game has found no fault in it. Raises BoxError."""
    if box.game not in (known := sorted(shipped().keys() & GAMES.keys())):
        raise BoxError([f"This box is for {box.game!r}. The games that have a box are: {', '.join(known)}."])
    GAMES[box.game](box)
    return box


@cache
def _editions() -> tuple[Box, ...]:
    folders = (folder for name in GAMES if (folder := resources.files(f"assistant.games.{name}") / "box").is_dir())
    return tuple(assemble({file.name: file.read_bytes() for file in folder.iterdir()}) for folder in folders)
