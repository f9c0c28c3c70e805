"""Boxes on disk: a folder, or the same files in one zip. docs/boxes.md describes the format."""

from importlib import resources

from assistant.boxes.files import load, pack, save, unpack
from assistant.boxes.manifest import MANIFEST, assemble
from assistant.games.box import Box

__all__ = ["load", "pack", "save", "shipped", "unpack"]


def shipped() -> dict[str, Box]:
    """Our own print-and-play edition of each game that has a box, by game."""
    editions = (
        folder for folder in (resources.files(__name__) / "editions").iterdir() if (folder / MANIFEST).is_file()
    )
    boxes = (assemble({file.name: file.read_bytes() for file in folder.iterdir()}) for folder in editions)
    return {box.game: box for box in boxes}
