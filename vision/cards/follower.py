"""Follows the discard pile from frame to frame."""

from collections.abc import Sequence

import numpy as np

from vision.cards.reader import Homography, find_sheet, outline, read_pile
from vision.sightings import PILE, PileSighting, Sighting, Watch
from vision.watching.following import Label
from vision.watching.lookout import Lookout
from vision.watching.scene import Scene
from vision.watching.spot import Spot, State

SHIFTED_PX = 6.0
"""More than two readings of a resting sheet differ by."""

HAND = PileSighting(sure=False, busy=True, why="a hand is over it")


class PileFollower:
    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._lookout = Lookout()
        self._place: tuple[Homography, Spot] | None = None
        self._lost = True
        self._seen: PileSighting | None = HAND
        self._labels: list[Label] = []

    def labels(self) -> Sequence[Label]:
        return self._labels

    def follow(self, scene: Scene, watch: Watch, sighting: Sighting) -> Sighting:
        if not watch.pile:
            if self._seen is not HAND or self._place:
                self._forget()
            return sighting
        state = self._place[1].look(scene) if self._place else State.SAME
        if state is State.DUE and self._place:
            sheet, spot = self._place
            if not (self._read(scene, sheet) or (spot.disturbed and self._search(scene))):
                self._lost, self._seen, self._labels = True, HAND if spot.hand else None, []
                spot.was_read(scene, sure=False)
        elif self._lost and self._lookout.due(scene):
            if self._search(scene):
                state = State.SAME
            elif self._place is None:
                self._seen = None
        return sighting.with_regions({PILE: HAND if state in (State.MOVING, State.COVERED) else self._seen})

    def _search(self, scene: Scene) -> bool:
        self._lookout.searched(scene)
        sheet = find_sheet(scene.large)
        return sheet is not None and self._read(scene, sheet)

    def _read(self, scene: Scene, near: Homography) -> bool:
        if (reading := read_pile(scene.large, near)) is None:
            return False
        sheet, seen = reading
        corners = outline(sheet)
        if self._place and np.abs(corners - outline(self._place[0])).max() <= SHIFTED_PX:
            sheet, spot = self._place
        else:
            spot = Spot.around(scene, corners)
        self._place, self._lost = (sheet, spot), False
        self._seen = HAND if not seen.sure and spot.hand else seen
        spot.was_read(scene, sure=seen.sure)
        self._labels = [Label("Discards", corners.tolist(), seen.sure, region=PILE)]
        return True
