"""Reading the board in one picture, with no earlier frame to go by."""

from collections.abc import Collection, Iterable

from vision.board.reader import BoardReader
from vision.frames import Picture
from vision.sightings import BoardSighting, Shade
from vision.watching.board import labels
from vision.watching.following import Label


def read_still(
    picture: Picture, reader: BoardReader, colors: Collection[str], taught: Iterable[Shade] = ()
) -> tuple[BoardSighting | None, list[Label]]:
    """The board, or None if it is not in the picture, and what to draw on the picture."""
    if (pose := reader.locator.find(picture)) is None:
        return None, []
    reading = reader.read(picture, pose, colors, taught)
    return reading.sighting, labels(reading, pose)
