"""Reading the board in one picture, with no earlier frame to go by."""

from collections.abc import Collection, Iterable

from vision.board.locating import BoardPose
from vision.board.reader import BoardReader, BoardReading
from vision.frames import Picture
from vision.sightings import BOARD, BoardSighting, Shade
from vision.watching.following import Label


def read_still(
    picture: Picture, reader: BoardReader, colors: Collection[str], taught: Iterable[Shade] = ()
) -> tuple[BoardSighting | None, list[Label]]:
    """The board, or None if it is not in the picture, and what to draw on the picture."""
    if (pose := reader.locator.find(picture)) is None:
        return None, []
    reading = reader.read(picture, pose, colors, taught)
    return reading.sighting, labels(reading, pose)


def labels(reading: BoardReading, pose: BoardPose) -> list[Label]:
    """The board's outline, and then each pawn."""
    found = [Label("Board", pose.corners.tolist(), reading.sighting.sure, region=BOARD)]
    for color, foot in reading.feet.items():
        space = reading.sighting.pawns.get(color)
        found.append(Label(f"{color}: {space or 'no space'}", pose.to_pixels(foot).tolist(), bool(space), color))
    return found
