"""Tiles on the virtual table, under a camera and a tracker."""

from dataclasses import replace
from functools import cache
from random import Random

from assistant.games import GAMES
from assistant.games.zoo import Zoo
from assistant.games.zoo.simulator import SHACK, TREE
from assistant.games.zoo.simulator.plots import Plot
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.hands import FRAME_S
from assistant.simulator.optics import CameraPose
from assistant.simulator.scene import Scene
from assistant.simulator.things import Print
from assistant.storage import boxes
from vision.sightings import PlacedTile
from vision.tiles import Catalog
from vision.tiles.tracker import TileTracker
from vision.tracking.comparing import ComparedFrame

ZOO = (
    PlacedTile("crab-gorilla", 2, 0, 90),
    PlacedTile("lemur-toucan", -1, 0, 180),
    PlacedTile("owl-whale", 1, 1, 180),
)
ROW = ("snake-whale", "lion-octopus", "gorilla-snake", "owl-turtle", "lemur-crab")


@cache
def watch():
    return Zoo(boxes.shipped(GAMES)["zoo"]).references


@cache
def catalog():
    return Catalog.of(watch())


def printed(name, **place):
    return Print({**watch().tiles, **watch().start_tiles}[name].picture, 96, 48, name, 1.5, printer=3, **place)


class Table:
    """One zoo on the left, with a shack and a visitor, and the row in the middle."""

    def __init__(self, seed=0, top="oak", view=None):
        self.scene, self.now = Scene(Random(seed)), 0.0
        self.scene.top, self.scene.view = top, view or CameraPose(distance=1100, tilt=12, heading=40)
        self.plot = Plot(self.scene, (-560, -220, -160, 220), printed("start-2"))
        self.keys = {}
        for spot in ZOO:
            self.lay(self.plot.laid(printed(spot.tile), spot))
        for slot, name in enumerate(ROW):
            self.lay(printed(name, x=40 + 57 * slot, y=3 * slot, angle=90 + 180 * (slot % 2)))
        self.scene.add(self.plot.at(SHACK, 0, 0))
        self.scene.add(self.plot.at(replace(TREE, rgb=(61, 151, 232)), 2, 0))
        self.camera, self.tracker, self._seen = VirtualCamera(self.scene, lambda: self.now), TileTracker(), None

    def lay(self, tile):
        if tile.name in self.keys:
            self.scene.remove(self.keys[tile.name])
        self.keys[tile.name] = self.scene.add(tile)

    def picture(self):
        return self.camera.capture().large()

    def film(self, gesture):
        """The sighting of each frame."""
        sightings = []
        for _ in gesture:
            self.now += FRAME_S
            self._seen = ComparedFrame(self.camera.capture(), self._seen)
            sightings.append(self.tracker.track(self._seen, watch()))
        return sightings

    def settle(self, frames=5):
        return self.film(range(frames))[-1]
