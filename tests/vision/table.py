"""A small virtual table, for watching."""

from collections import Counter
from random import Random

from assistant.simulator.camera import VirtualCamera
from assistant.simulator.hands import FRAME_S
from assistant.simulator.optics import CameraPose, Lens
from assistant.simulator.room import hang_camera, lay_mats
from assistant.simulator.scene import Scene
from assistant.simulator.things import Hand, Pyramid

COLORS = ("red", "green", "blue")


class Table:
    """The center and two seats, with three pyramids on each."""

    def __init__(self, seed=0):
        self.scene = Scene(Random(seed))
        self.mats = lay_mats(self.scene, 2)
        hang_camera(self.scene, CameraPose(tilt=8, heading=40))
        for mat in self.mats:
            for color in COLORS:
                self.put(mat, color)
        self.now = 0.0
        self.camera = VirtualCamera(self.scene, lambda: self.now, seed)

    def put(self, mat, color, size="medium"):
        return self.scene.add(self.scene.fit(Pyramid(color, size), self.mats[mat]))

    def piece(self, mat, color):
        return next(key for key in self.scene.on(self.mats[mat]) if self.scene[key].color == color)

    def counts(self, mat):
        return Counter(self.scene[key].color for key in self.scene.on(self.mats[mat]))

    def rest_hand_on(self, mat, skin=(226, 176, 140), sleeve=(52, 84, 150)):
        sheet = self.scene[self.mats[mat]]
        return self.scene.add(Hand(skin, sleeve, x=sheet.x, y=sheet.y, angle=90))

    def corners(self, mat):
        return Lens(self.scene.view).project([(x, y, 0.0) for x, y in self.scene[self.mats[mat]].corners(-15)])

    def frame(self):
        self.now += FRAME_S
        return self.camera.capture()
