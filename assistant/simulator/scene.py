"""What lies where on the virtual table."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any, TypeVar

import numpy as np

from assistant.simulator.optics import CameraPose, Floats, Light
from assistant.simulator.things import PYRAMID_MM, Mat, Pyramid, Sheet, Thing, turned
from vision.mats.geometry import MARKER_MM, MARKER_ORIGINS

T = TypeVar("T", bound=Thing)

ELBOW_ROOM_MM = 5.0
"""The gap that people leave between pieces without thinking about it."""
SPOTS_TRIED = 400
TIP_GAP_MM = 5.5
"""How far a pyramid's tip is above that of the one that it stands on."""
CROSSED_MM = 9.0
CONDITIONS = {
    "trees": "players keep their own color in trees",
    "mixed": "they stack pyramids of any colors",
    "nests": "they hide pyramids under larger ones",
    "crossed": "they lay ZOOBs across each other",
    "fidgeting": "they push, lift and restack their pieces between moves",
    "pale": "white and clear are both in play",
    "misread": "red is in play with an orange so deep that the detector calls it red",
}
"""What can make a table harder to read."""


class Scene:
    """Everything on the table, the camera's pose and the light. Each thing keeps its key wherever it goes."""

    def __init__(self, rng: Random, for_demo: bool = False, conditions: Collection[str] = ()) -> None:
        self.rng, self.conditions = rng, conditions
        self.for_demo = for_demo
        """People are going to look at this table, so it is laid out neatly and in bright colors."""
        self.things: dict[int, Thing] = {}
        self.view = CameraPose()
        self.light = Light()
        self.top = "oak"
        self.homes: dict[int, Thing] = {}
        """Sheets as they lay before they were first knocked, so that knocks do not add up."""
        self._keys = count(1)

    def __getitem__(self, key: int) -> Thing:
        return self.things[key]

    def get(self, key: int, kind: type[T]) -> T:
        thing = self.things[key]
        if not isinstance(thing, kind):
            raise TypeError(f"{thing} is no {kind.__name__}")
        return thing

    def all(self, kind: type[T]) -> dict[int, T]:
        return {key: thing for key, thing in self.things.items() if isinstance(thing, kind)}

    def add(self, thing: Thing) -> int:
        key = next(self._keys)
        self.things[key] = thing
        return key

    def move(self, key: int, **changes: Any) -> None:
        self.things[key] = replace(self.things[key], **changes)

    def remove(self, key: int) -> None:
        del self.things[key]

    def on(self, sheet: int) -> list[int]:
        """The pieces that rest on a sheet."""
        under = self.get(sheet, Sheet)
        return [key for key, it in self.things.items() if _rests(it) and under.holds(it.x, it.y)]

    def stacks(self, keys: Iterable[int]) -> list[list[int]]:
        """These things, grouped by the spot that they share."""
        spots = defaultdict(list)
        for key in keys:
            spots[self[key].x, self[key].y].append(key)
        return list(spots.values())

    def put(self, key: int, thing: Thing) -> None:
        self.things[key] = thing
        self.settle()

    def settle(self) -> None:
        """Give the pieces of each stack their heights, as when one has been added or pulled out."""
        if not any(thing.stack for thing in self.things.values()):
            return
        for keys in self.stacks(key for key, thing in self.things.items() if _rests(thing)):
            kind, tip = max(self[key].stack for key in keys) if len(keys) > 1 else "", -TIP_GAP_MM
            keys.sort(key=lambda key: (-_height(self[key]), self[key].z), reverse=kind == "nest")
            for level, key in enumerate(keys):
                height = _height(self[key])
                # A nest's pyramids all stand on the mat. A hair's breadth says which is drawn over which.
                z = max(tip + TIP_GAP_MM - height, level / 100) if height else level * CROSSED_MM
                tip = z + height
                if (self[key].z, self[key].stack) != (z, kind):
                    self.move(key, z=z, stack=kind)

    def shove(self, sheet: int, dx: float, dy: float, turn: float = 0.0) -> None:
        """Slide and turn a sheet with all that rests on it."""
        pivot = self[sheet]
        for key in [*self.on(sheet), sheet]:
            thing = self[key]
            x, y = turned(thing.x - pivot.x, thing.y - pivot.y, turn)
            self.move(key, x=pivot.x + x + dx, y=pivot.y + y + dy, angle=thing.angle + turn)

    def fit(self, thing: T, sheet: int, avoid: Iterable[Thing] = (), near: tuple[float, float] | None = None) -> T:
        """The thing as it would lie on a free spot of the sheet, or on the least crowded one if none is free.

        `avoid` are things that will be put down first. With `near`, it is the free spot closest to that point.
        """
        under = self.get(sheet, Sheet)
        width, height = under.size
        random = np.random.default_rng(self.rng.getrandbits(32))
        spots = random.uniform((0, 0), (width, height), (SPOTS_TRIED, 2))
        angles = random.uniform(0, 360, SPOTS_TRIED)
        if near:
            spots[0], angles[0] = under.local(*near), thing.angle - under.angle
            spots[1:100] = spots[0] + random.normal(0, 20, (99, 2))
        taken = self._taken(under, [*(self[key] for key in self.on(sheet) if self[key] is not thing), *avoid])
        heading = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
        room = np.full(SPOTS_TRIED, ELBOW_ROOM_MM)
        for along, radius in thing.footprint:
            centers = spots + along * heading
            to_edge = np.minimum(centers, (width, height) - centers).min(axis=1) + ELBOW_ROOM_MM / 2
            to_others = np.linalg.norm(centers[:, None] - taken[:, :2], axis=2) - taken[:, 2]
            room = np.minimum(room, np.minimum(to_edge, to_others.min(axis=1, initial=np.inf)) - radius)
        if near:
            room -= np.linalg.norm(spots - spots[0], axis=1) / 1000
        best = int(room.argmax())
        x, y = under.point(float(spots[best, 0]), float(spots[best, 1]))
        return replace(thing, x=x, y=y, z=0.0, stack="", angle=float(angles[best]) + under.angle)

    def plan(
        self,
        moves: Mapping[int, int],
        poses: Mapping[int, Thing] | None = None,
        spot: Callable[["Scene", Thing, int], Thing | None] | None = None,
    ) -> list[tuple[int, Thing]]:
        """For pieces that are to go to sheets, both by key: how each will lie there once all have moved.

        `poses` has those that are tipped over or stood up on the way. `spot` may give a piece another than a free one.
        """
        draft = Scene(self.rng, conditions=self.conditions)
        draft.things = {key: thing for key, thing in self.things.items() if key not in moves}
        for key, sheet in moves.items():
            piece = (poses or {}).get(key, self[key])
            draft.things[key] = (spot and spot(draft, piece, sheet)) or draft.fit(piece, sheet)
        draft.settle()  # Each piece of a stack then says so, whichever is put down first.
        return [(key, draft[key]) for key in moves]

    @staticmethod
    def _taken(sheet: Sheet, things: Iterable[Thing]) -> Floats:
        circles = [(*sheet.local(x, y), radius) for thing in things for x, y, radius in thing.circles()]
        if isinstance(sheet, Mat):
            circles += [(u + MARKER_MM / 2, v + MARKER_MM / 2, MARKER_MM / 2) for u, v in MARKER_ORIGINS]
        return np.array(circles).reshape(-1, 3)


def _rests(thing: Thing) -> bool:
    return bool((thing.z == 0 or thing.stack) and thing.footprint)


def _height(thing: Thing) -> float:
    return PYRAMID_MM[thing.size][1] if isinstance(thing, Pyramid) else 0.0
