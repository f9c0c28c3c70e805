"""What goes on in a living room besides the game."""

from dataclasses import replace

from assistant.simulator.hands import FRAME_S, Arm, Gesture, pause
from assistant.simulator.room import any_light
from assistant.simulator.scene import Scene
from assistant.simulator.things import LedDie, Thing

SWITCH_SHARE, FADE_SHARE, BUMP_SHARE, RESTING_HAND_SHARE = 0.015, 0.015, 0.015, 0.04
"""How often each comes with a move."""
LATEST_S = 2.0
"""A disturbance begins at any moment of the move, or just after it."""
FADE_S = 1.5
TUMBLE_S = 0.8


class Disturbances:
    """Changes of light, knocks against the camera, idle hands and the tumbling die, one `step` a frame."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._rng = scene, scene.rng
        self._view = scene.view
        self._running: list[Gesture] = []
        self.hands = 0
        """How many idle hands are on the table, or on their way."""

    def step(self) -> None:
        self._running = [gesture for gesture in self._running if next(gesture, True) is None]

    def maybe_begin(self, idle_place: Thing) -> None:
        """A move begins, and perhaps a disturbance. `idle_place` is where a player sits who has nothing to do."""
        for share, begin in ((SWITCH_SHARE, self._switch), (FADE_SHARE, self._fade), (BUMP_SHARE, self._bump)):
            if self._rng.random() < share:
                self._running.append(begin())
        if self._rng.random() < RESTING_HAND_SHARE:
            self.hands += 1
            self._running.append(self._rest_hand(idle_place))

    def tumble(self, face: int) -> None:
        self._running.append(self._tumble(face))

    def _sometime(self) -> Gesture:
        return pause(self._rng.uniform(0, LATEST_S))

    def _switch(self) -> Gesture:
        yield from self._sometime()
        self._scene.light = any_light(self._rng)

    def _fade(self) -> Gesture:
        yield from self._sometime()
        start, end, frames = self._scene.light, any_light(self._rng), round(FADE_S / FRAME_S)
        for frame in range(1, frames + 1):
            self._scene.light = replace(
                self._scene.light,
                brightness=start.brightness + (end.brightness - start.brightness) * frame / frames,
                warmth=start.warmth + (end.warmth - start.warmth) * frame / frames,
            )
            yield

    def _bump(self) -> Gesture:
        yield from self._sometime()
        self._scene.view = self._view.bumped(self._rng)

    def _rest_hand(self, place: Thing) -> Gesture:
        yield from Arm(self._scene, place.angle).linger(place.x, place.y, self._rng.uniform(1, 3))
        self.hands -= 1

    def _tumble(self, face: int) -> Gesture:
        for shown in (*(self._rng.randint(1, 6) for _ in pause(TUMBLE_S)), face):
            for die in self._scene.all(LedDie):
                self._scene.move(die, face=shown)
            yield
