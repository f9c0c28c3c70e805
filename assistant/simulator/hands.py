"""What players do with their hands. A gesture changes the scene a little, and yields, once for every frame."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TypeAlias

from assistant.simulator.scene import Scene
from assistant.simulator.things import Hand, Point, Rgb, Thing, turned

Gesture: TypeAlias = Iterator[None]

FRAME_S = 1 / 15
SKINS: tuple[Rgb, ...] = ((244, 208, 184), (226, 176, 140), (196, 142, 100), (150, 100, 68), (92, 60, 44))
SLEEVES: tuple[Rgb, ...] = (
    (52, 84, 150),
    (190, 48, 52),
    (58, 130, 88),
    (232, 190, 60),
    (40, 40, 46),
    (232, 232, 228),
    (124, 76, 156),
)
BRISK_MM_PER_S = 1300.0
LIFT_MM = 30.0
REST_MM = 470.0
"""How far toward its owner a hand goes to be out of the picture; from the table's ends it is half as far again."""


def pause(seconds: float) -> Gesture:
    for _ in range(round(seconds / FRAME_S)):
        yield


def together(*gestures: Gesture) -> Gesture:
    for _ in zip_longest(*gestures):
        yield


class Arm:
    """The arm of the player whose mat lies at `angle`: 0 at the bottom of the picture, 90 on the left."""

    def __init__(self, scene: Scene, angle: float, speed: float = BRISK_MM_PER_S) -> None:
        self._scene, self._angle = scene, angle
        self.speed = speed
        self.dawdle_s = 0.0
        """How long the hand will stay where it is before it next withdraws."""
        self.hand = Hand(scene.rng.choice(SKINS), scene.rng.choice(SLEEVES), angle=angle)
        self._key: int | None = None

    def carry(self, loads: Sequence[tuple[int, Thing]], withdraw: bool = True) -> Gesture:
        """Take each thing in turn and put it down as its partner in `loads` lies."""
        for key, target in loads:
            thing = self._scene[key]
            yield from self.reach((thing.x, thing.y))
            yield
            yield from self.reach((target.x, target.y), key)
            self._scene.put(key, target)
            yield
        if withdraw:
            yield from self.withdraw()

    def carry_handful(self, loads: Sequence[tuple[int, Thing]], withdraw: bool = True) -> Gesture:
        """Like `carry`, but gather all the things in the fist first."""
        for key, _ in loads:
            thing = self._scene[key]
            yield from self.reach((thing.x, thing.y))
            self._scene.remove(key)
        for key, target in loads:
            yield from self.reach((target.x, target.y))
            self._scene.put(key, target)
        if withdraw:
            yield from self.withdraw()

    def bring(self, thing: Thing) -> Gesture:
        """Fetch a thing from beyond the table's edge."""
        x, y = self._rest((thing.x, thing.y))
        yield from self.carry([(self._scene.add(replace(thing, x=x, y=y)), thing)])

    def take_away(self, key: int) -> Gesture:
        thing = self._scene[key]
        yield from self.reach((thing.x, thing.y))
        yield from self.reach(self._rest((thing.x, thing.y)), key)
        self._scene.remove(key)
        yield from self.withdraw()

    def toy_with(self, key: int, target: Thing, seconds: float) -> Gesture:
        """Take a thing out of the picture for a while, and then put it down as `target` lies."""
        thing = self._scene[key]
        yield from self.reach((thing.x, thing.y))
        yield from self.reach(self._rest((thing.x, thing.y)), key)
        yield from pause(seconds)
        yield from self.carry([(key, target)])

    def linger(self, x: float, y: float, seconds: float) -> Gesture:
        """Hold the hand quite still over a point, as people do while they think."""
        yield from self.reach((x, y))
        yield from pause(seconds)
        yield from self.withdraw()

    def shove(self, sheet: int) -> Gesture:
        """Knock a sheet a little out of place, with all that is on it."""
        rng, thing = self._scene.rng, self._scene[sheet]
        home = self._scene.homes.setdefault(sheet, thing)
        dx, dy = home.x + rng.uniform(-12, 12) - thing.x, home.y + rng.uniform(-10, 10) - thing.y
        turn = home.angle + rng.uniform(-4, 4) - thing.angle
        yield from self.reach((thing.x, thing.y))
        for _ in range(3):
            self._scene.shove(sheet, dx / 3, dy / 3, turn / 3)
            yield
        yield from self.withdraw()

    def reach(self, goal: Point, load: int | None = None) -> Gesture:
        scene = self._scene
        if self._key is None:
            x, y = self._rest(goal)
            self._key = scene.add(replace(self.hand, x=x, y=y))
        start = scene[self._key]
        frames = max(2, math.ceil(math.dist((start.x, start.y), goal) / self.speed / FRAME_S))
        for frame in range(1, frames + 1):
            share = (1 - math.cos(math.pi * frame / frames)) / 2
            x, y = start.x + share * (goal[0] - start.x), start.y + share * (goal[1] - start.y)
            sideways, _ = turned(x, y, -self._angle)
            scene.move(self._key, x=x, y=y, angle=self._angle - 12 + sideways / 40)
            if load is not None:
                scene.move(load, x=x, y=y, z=LIFT_MM, stack="")
            scene.settle()
            yield

    def withdraw(self) -> Gesture:
        if self._key is not None:
            yield from pause(self.dawdle_s)
            self.dawdle_s = 0.0
            hand = self._scene[self._key]
            yield from self.reach(self._rest((hand.x, hand.y)))
            self._scene.remove(self._key)
            self._key = None

    def _rest(self, near: Point) -> Point:
        sideways, _ = turned(*near, -self._angle)
        return turned(sideways, REST_MM * (1 + abs(math.sin(math.radians(self._angle))) / 2), self._angle)
