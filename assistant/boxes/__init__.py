"""Boxes on disk: a folder, or the same files in one zip. docs/boxes.md describes the format."""

from functools import cache
from importlib import resources

from assistant.boxes.files import MAX_BYTES, load, pack, save, unpack
from assistant.boxes.manifest import MANIFEST, assemble
from assistant.games.box import Box

__all__ = ["MAX_BYTES", "load", "pack", "save", "shipped", "unpack"]


def shipped() -> dict[str, Box]:
    """Our own print-and-play edition of each game that has a box, by game."""
    return {box.game: box for box in _editions()}


@cache
def _editions() -> tuple[Box, ...]:
    folders = (folder for folder in (resources.files(__name__) / "editions").iterdir() if (folder / MANIFEST).is_file())
    return tuple(assemble({file.name: file.read_bytes() for file in folder.iterdir()}) for folder in folders)
