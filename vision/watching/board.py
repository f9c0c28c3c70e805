"""Follows the board from frame to frame: finds it, finds it again after a bump, and reads it when it is due."""

from collections.abc import Sequence

import numpy as np

from vision.board.locating import BoardPose
from vision.board.reader import COVERED, BoardReader, BoardReading
from vision.sightings import BOARD, BoardSighting, Reference, Shade, Sighting, Watch
from vision.watching.following import Label
from vision.watching.lookout import Lookout
from vision.watching.scene import Scene
from vision.watching.spot import Spot, State

SHIFTED_MM = 4.0
"""More than two findings of a resting board differ by."""

MOVING = BoardSighting(sure=False, busy=True, why="something is moving over it")
HAND = BoardSighting(sure=False, busy=True, why="a hand is over it")
SEARCHING = BoardSighting(sure=False, busy=True, why="the camera is looking for it")


def labels(reading: BoardReading, pose: BoardPose) -> list[Label]:
    """The board's outline, and then each pawn."""
    found = [Label("Board", pose.corners.tolist(), reading.sighting.sure, region=BOARD)]
    for color, foot in reading.feet.items():
        space = reading.sighting.pawns.get(color)
        found.append(Label(f"{color}: {space or 'no space'}", pose.to_pixels(foot).tolist(), bool(space), color))
    return found


class BoardFollower:
    def __init__(self) -> None:
        self._adopt(None)

    def _adopt(self, reference: Reference | None) -> None:
        self._reference = reference
        self._reader = BoardReader(reference) if reference else None
        self._pawns: tuple[tuple[str, ...], tuple[Shade, ...]] = (), ()
        self._lookout = Lookout()
        self._place: tuple[BoardPose, Spot] | None = None
        self._outline = np.full((4, 2), np.inf)
        """Where the board lay when its spot was made. Many small nudges add up."""
        self._lost = True
        self._seen: BoardSighting | None = SEARCHING
        self._labels: list[Label] = []

    def labels(self) -> Sequence[Label]:
        return self._labels

    def follow(self, scene: Scene, watch: Watch, sighting: Sighting) -> Sighting:
        if watch.board is not self._reference and watch.board != self._reference:
            self._adopt(watch.board)
        if self._reader is None:
            return sighting
        state = self._place[1].look(scene) if self._place else State.SAME
        if self._pawns != (watch.pawns, watch.taught):
            self._pawns = watch.pawns, watch.taught
            state = State.DUE if state is State.SAME and self._place else state
        if state is State.DUE:
            self._look_again(scene, self._reader)
        elif self._lost and self._lookout.due(scene):
            state = self._search(scene, self._reader) or state
        return sighting.with_regions({BOARD: {State.MOVING: MOVING, State.COVERED: HAND}.get(state, self._seen)})

    def _look_again(self, scene: Scene, reader: BoardReader) -> None:
        assert self._place, "only a place can be due"
        last, spot = self._place
        if pose := reader.locator.refind(scene.large, last):
            self._read(scene, reader, pose)
        elif not (spot.disturbed and self._search(scene, reader)):
            self._lost, self._seen, self._labels = True, HAND if spot.hand and spot.disturbed else None, []
            spot.was_read(scene, sure=False)

    def _search(self, scene: Scene, reader: BoardReader) -> State | None:
        """Look through the whole picture. None if the board is not there."""
        self._lookout.searched(scene)
        if (pose := reader.locator.find(scene.large)) is None:
            self._seen = None
            return None
        self._read(scene, reader, pose)
        return State.SAME

    def _read(self, scene: Scene, reader: BoardReader, pose: BoardPose) -> None:
        moved = np.abs(pose.corners - self._outline).max() > SHIFTED_MM * pose.px_per_mm
        if self._place and not moved:
            spot = self._place[1]
        else:
            spot, self._outline = Spot.around(scene, pose.corners), pose.corners
        self._place, self._lost = (pose, spot), False
        if moved and spot.stirs(scene):
            self._seen = MOVING
            return
        reading = reader.read(scene.large, pose, *self._pawns)
        self._seen = HAND if reading.sighting.why == COVERED and spot.hand else reading.sighting
        spot.was_read(scene, sure=self._seen.sure)
        self._labels = labels(reading, pose)
