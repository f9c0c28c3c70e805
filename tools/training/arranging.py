"""Puts pieces on a mat as players do: apart, touching, on markers, stacked, crossed and heaped."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tools.training.bodies import Plastics, Solid, rotation
from tools.training.tracer import MAX_BODIES, Array, Random
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces.layout import PAINTS
from vision.sightings import COLORS

GRID_PER_MM = 2
BORDER_MM = 70
STAMP_MM = 40
GLINTING = 0.3
"""The share of scenes in which some faces mirror a light, which makes a piece of any color look white."""
HUES = tuple(color for color in COLORS["pyramid"] if color not in ("black", "white", "clear"))
STRANGE_PAINTS = (*PAINTS, "white", "white", "clear", "silver")
TREES = ((2, 1, 0), (2, 1, 0), (2, 1, 0), (2, 1), (2, 1), (2, 0), (1, 0))
"""Sizes from the lowest piece up."""
TWIN_MM = 9.0
"""ZOOB pieces of one color whose centers are closer than this make one peak, and are labelled as a stack."""
PROPPED = 0.45
"""The share of crossing ZOOB pieces that have one end on the paper, and the other high in the air."""
PROP_MM, END_MM = 13.0, 25.0
"""How high such a piece lies on the other, and how far the middles of its ends are from its own."""


@dataclass
class Placement:
    """Where a piece rests, with those on top of it."""

    things: list[Solid]
    rest: Array
    heap: bool = False


class Arrangement:
    """A mat that is being filled with pieces at random, none inside another."""

    def __init__(self, random: Random) -> None:
        self.spots: list[Placement] = []
        self._random = random
        self._plastics = Plastics(random)
        self._taken = np.zeros((GRID_PER_MM * (np.array([HEIGHT_MM, WIDTH_MM]) + 2 * BORDER_MM)).astype(int), np.uint8)
        self.mirror: Array | None = None
        """The top face's normal of several lying pyramids, for the stage to put a light where they mirror it."""
        self._heading = random.uniform(0, 2 * np.pi) if random.random() < GLINTING else None
        self._touching = random.choice([0.0, 0.3, 0.5, 0.8])

    @property
    def things(self) -> list[Solid]:
        return [thing for spot in self.spots for thing in spot.things]

    def _stamp(self, thing: Solid) -> Array:
        stamp = np.zeros((2 * STAMP_MM * GRID_PER_MM,) * 2, np.uint8)
        if len(thing.corners):
            corners = np.rint((thing.corners[:, :2] + STAMP_MM) * GRID_PER_MM).astype(np.int32)
            cv2.fillConvexPoly(stamp, cv2.convexHull(corners), (1,))
        for x, y, _, radius in thing.body["ball"][: thing.body["balls"]] * GRID_PER_MM:
            cv2.circle(stamp, (round(x) + len(stamp) // 2, round(y) + len(stamp) // 2), int(radius), (1,), -1)
        return stamp

    def _under(self, at: Array) -> Array:
        x, y = (int((value + BORDER_MM - STAMP_MM) * GRID_PER_MM) for value in at)
        side = 2 * STAMP_MM * GRID_PER_MM
        return self._taken[y : y + side, x : x + side]

    def _free_place(self, stamp: Array) -> Array | None:
        random = self._random
        inset = -22 if random.random() < 0.08 else 8
        for _ in range(12):
            at = random.uniform((inset, inset), (WIDTH_MM - inset, HEIGHT_MM - inset))
            if not (self._under(at) & stamp).any():
                break
        else:
            return None
        if self.spots and random.random() < self._touching:
            way = min((spot.rest - at for spot in self.spots), key=lambda way: float(way @ way))
            steps = int(np.linalg.norm(way)) + 1
            for stride in (4, 1):
                while steps > stride and not (self._under(at + stride * way / steps) & stamp).any():
                    at, way, steps = at + stride * way / steps, way - stride * way / steps, steps - stride
        return at

    def _put(self, things: list[Solid], heading: float | None = None) -> Placement | None:
        turn = rotation(z=self._random.uniform(0, 2 * np.pi) if heading is None else heading)
        for thing in things:
            thing.move(turn, np.zeros(3))
        stamp = np.bitwise_or.reduce([self._stamp(thing) for thing in things])
        at = self._free_place(stamp)
        if at is None or len(self.things) + len(things) > MAX_BODIES - 8:
            return None
        self._under(at)[:] |= stamp
        for thing in things:
            thing.move(np.eye(3), np.append(at, 0))
        self.spots.append(Placement(things, at))
        return self.spots[-1]

    def _stack(self, paints: Array) -> list[Solid]:
        random, plastics = self._random, self._plastics
        size = int(random.choice(3, p=[0.12, 0.4, 0.48]))
        stack, tip = [plastics.pyramid(random.choice(paints), size, lying=False)], plastics.height(size)
        for _ in range(random.choice([1, 2, 3], p=[0.74, 0.23, 0.03])):
            paint = random.choice(paints)
            swallows = size < 2 and random.random() < 0.08
            size = size + 1 if swallows else max(0, size - int(random.choice(3, p=[0.36, 0.48, 0.16])))
            upper = plastics.pyramid(paint, size, lying=False)
            if swallows and not upper.body["glass"]:
                break
            tip = max(tip + plastics.nest_gap, plastics.height(size))
            upper.move(rotation(z=random.normal(0, 0.015)), np.array([0, 0, tip - plastics.height(size)]))
            stack.append(upper)
        return stack

    def _heap(self, things: list[Solid]) -> None:
        random = self._random
        middle = random.uniform((40, 40), (WIDTH_MM - 40, HEIGHT_MM - 40))
        for number, thing in enumerate(things):
            turn = rotation(z=random.uniform(0, 6.28)) @ rotation(*random.normal(0, 0.25 * (number > 1), 2))
            at = middle + random.uniform(-13, 13, 2)
            thing.move(turn, np.zeros(3))
            self._under(at)[:] |= self._stamp(thing)
            thing.move(np.eye(3), np.append(at, 3.5 * number))
            self.spots.append(Placement([thing], at, heap=True))

    def add_pyramids(self, count: int, *, crowded: bool = False, stacked: float | None = None) -> None:
        random, plastics = self._random, self._plastics
        weights = np.array([1.4 + 1.5 * crowded if color in ("white", "clear") else 1 for color in COLORS["pyramid"]])
        paints = random.choice(COLORS["pyramid"], random.integers(2, 8), replace=False, p=weights / weights.sum())
        lying = random.choice([0.0, 0.25, 0.5, 0.8])
        stacked = random.choice([0.0, 0.0, 0.15, 0.35]) if stacked is None else stacked
        if random.random() < 0.05:
            sizes = random.integers(3, size=random.integers(4, 9))
            self._heap([plastics.pyramid(random.choice(paints), size, lying=True) for size in sizes])
        if crowded:
            stacked, self._touching = random.choice([0.15, 0.3, 0.45]), random.choice([0.5, 0.8])
        for _ in range(count):
            if random.random() < stacked:
                self._put(self._stack(paints))
                continue
            glints = self._heading is not None and random.random() < 0.2
            down = glints or random.random() < lying
            pyramid = plastics.pyramid(random.choice(paints), int(random.integers(3)), lying=down)
            self._put([pyramid], random.normal(self._heading or 0, 0.17) if glints else None)
            if glints:
                self.mirror = pyramid.body["plane"][1, :3]

    def _add_singles(self, count: int, paints: Sequence[str], lying_share: float) -> None:
        random = self._random
        for _ in range(count):
            lying = random.random() < lying_share
            self._put([self._plastics.pyramid(random.choice(paints), int(random.integers(3)), lying=lying)])

    def add_trees(self, count: int) -> None:
        """As players keep their pyramids: each smaller one on a larger one of its color, among loose ones."""
        random, plastics = self._random, self._plastics
        # Opaque trees are the hard ones to tell from single pyramids.
        weights = np.array([{"black": 3, "white": 1.5}.get(color, 1) for color in COLORS["pyramid"]])
        paints = random.choice(COLORS["pyramid"], random.integers(2, 6), replace=False, p=weights / weights.sum())
        share, self._touching = random.uniform(0.1, 0.6), random.choice([0.0, 0.0, 0.3])
        for _ in range(count):
            if random.random() > share:
                self._add_singles(1, paints, 0.15)
                continue
            paint, sizes = random.choice(paints), TREES[random.integers(len(TREES))]
            self._put(plastics.tree([(paint, size) for size in sizes]))

    def add_black_among_colors(self, count: int) -> None:
        """Glossy black mirrors its neighbors and their shadows, and is easily named after them."""
        hues = self._random.choice(HUES, self._random.integers(1, 5), replace=False)
        self._add_singles(count, [*hues, "black", "black"], 0.25)

    def add_few_colors(self) -> None:
        """As at Zoink!'s set-up, one color; or one pale color with a little of the other."""
        random, paints = self._random, (*HUES, *["black", "white", "white", "clear"] * 3)
        many, few = random.permutation(["white", "clear"])
        mixed = [*[many] * int(random.integers(1, 9)), few, *random.choice(paints, random.integers(4))]
        chosen = mixed if random.random() < 0.4 else [random.choice(paints)]
        self._touching = random.choice([0.0, 0.0, 0.3])
        self._add_singles(int(random.integers(3, 22)), chosen, random.choice([0.0, 0.0, 0.25, 0.5]))

    def add_zoobs(self, count: int, *, crowded: bool = False) -> None:
        random, plastics = self._random, self._plastics
        paints = random.choice(COLORS["zoob"], 7)
        if random.random() < 0.06:
            self._heap([plastics.zoob(random.choice(paints)) for _ in range(random.integers(6, 9))])
        crossed, crossings = random.choice([0.1, 0.25, 0.4] if crowded else [0.0, 0.15, 0.35]), []
        if crowded:
            self._touching = random.choice([0.5, 0.8, 1.0])
        for _ in range(count):
            spot = self._put([plastics.zoob(random.choice(paints))])
            if spot and random.random() < crossed:
                crossings.append(spot)
        for spot in crossings:
            self._cross(spot, plastics.zoob(random.choice(paints)))

    def _cross(self, lower: Placement, upper: Solid) -> None:
        random = self._random
        axis = lower.things[0].body["axes"][0, :2]
        angle = np.arctan2(axis[1], axis[0]) + random.uniform(0.25, np.pi - 0.25) + np.pi * random.integers(2)
        along, tilt, lift = abs(random.normal(0, 12)), random.uniform(0, 0.3), random.uniform(6, 13)
        if random.random() < PROPPED:
            tilt = random.uniform(0.3, 0.8)
            along, lift = (PROP_MM / np.sin(tilt) - END_MM) * np.cos(tilt), END_MM * np.sin(tilt)
        at = lower.rest + axis * random.normal(0, 12) + along * np.array([np.cos(angle), np.sin(angle)])
        upper.move(rotation(z=angle) @ rotation(y=tilt), np.append(at, lift))
        for spot in self.spots:
            if spot.things[0].paint == upper.paint and np.linalg.norm(spot.rest - at) < TWIN_MM:
                spot.things.append(upper)
                return
        self.spots.append(Placement([upper], at))

    def add_strangers(self, count: int, paints: Sequence[str] = STRANGE_PAINTS) -> None:
        for _ in range(count):
            self._put([self._plastics.stranger(self._random.choice(paints))])

    def add_any(self) -> None:
        """How full the mat is says nothing of how it is played, so a network can only learn that from the pieces."""
        random, draw = self._random, self._random.random()
        if draw < 0.6:
            stacked = random.uniform(0.02, 0.3) * (random.random() < 0.62)
            self.add_pyramids(int(random.integers(1, 31)), stacked=stacked)
        elif draw < 0.94:
            self.add_zoobs(int(random.integers(1, 22)), crowded=random.random() < 0.4)
        else:
            self.add_strangers(
                int(random.integers(2, 30)), random.choice(STRANGE_PAINTS, random.integers(1, 7)).tolist()
            )
        if random.random() < 0.06:
            self.add_strangers(int(random.integers(1, 3)))


def arrange(random: Random, style: str) -> Arrangement:
    """For training, mats are fuller than in play, since an empty stretch of paper teaches little."""
    arrangement, draw = Arrangement(random), random.random()
    if style in ("any", "few-colors"):
        (arrangement.add_any if style == "any" else arrangement.add_few_colors)()
        return arrangement
    if style == "trees":
        arrangement.add_trees(int(random.integers(4, 26)))
        return arrangement
    if style == "shadows":
        arrangement.add_black_among_colors(int(random.integers(18, 38)))
        return arrangement
    if style == "strangers":
        arrangement.add_strangers(int(random.integers(30, 54)))
        return arrangement
    if style in ("crowded", "crossed"):
        if style == "crowded" and draw < 0.65:
            arrangement.add_pyramids(int(random.integers(14, 32)), crowded=True)
        else:
            arrangement.add_zoobs(int(random.integers(10, 24)), crowded=True)
        return arrangement
    if style == "as-played":
        (arrangement.add_pyramids if draw < 0.65 else arrangement.add_zoobs)(int(random.integers(20)))
        return arrangement
    if draw < 0.66:
        arrangement.add_pyramids(int(random.integers(12, 34) if random.random() < 0.93 else random.integers(5)))
    elif draw < 0.92:
        arrangement.add_zoobs(int(random.integers(8, 22)))
    else:
        arrangement.add_strangers(int(random.integers(20, 50)))
    if random.random() < 0.05:
        arrangement.add_strangers(2)
    return arrangement
