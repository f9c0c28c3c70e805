"""Pyramids, ZOOB pieces and strangers, in plastics that differ from one table to the next."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tools.training.tracer import BODY, BRICK, CONVEX, SWEET, ZOOB, Array, Random

PYRAMIDS_MM = ((14.3, 25.4), (19.8, 34.9), (25.4, 44.5))
"""Base and height."""
LOOKS = {
    "red": ((-12, 9), (0.68, 0.98), (0.55, 0.95)),
    "orange": ((17, 36), (0.62, 0.98), (0.82, 1.0)),
    "yellow": ((41, 63), (0.4, 0.98), (0.82, 1.0)),
    "green": ((85, 158), (0.5, 0.97), (0.35, 0.82)),
    "cyan": ((174, 200), (0.25, 0.92), (0.66, 0.98)),
    "blue": ((208, 238), (0.55, 0.97), (0.45, 0.92)),
    "purple": ((256, 315), (0.4, 0.85), (0.28, 0.78)),
    "black": ((0, 360), (0.0, 0.15), (0.06, 0.3)),
    "white": ((20, 240), (0.0, 0.06), (0.88, 1.0)),
    "clear": ((20, 240), (0.0, 0.04), (0.94, 1.0)),
    "silver": ((190, 240), (0.0, 0.1), (0.48, 0.8)),
}
"""Ranges of hue in degrees, saturation and value, as a piece looks on white paper."""
OFF_LOOKS = {
    "white": ((32, 62), (0.04, 0.17), (0.86, 1.0)),
    "clear": ((20, 240), (0.0, 0.05), (0.76, 0.94)),
    "silver": ((40, 200), (0.0, 0.13), (0.38, 0.7)),
}
"""Paper is bluish, so white plastic looks like ivory beside it, and gray like olive. Clear plastic may be smoky."""
OFF_SHARE = 0.4
ZOOB_FORMS = {"red": (0, 1, 0), "silver": (0, 1, 1), "green": (1, 1, 0), "blue": (1, 1, 1), "yellow": (0, 0, 1)}
"""Whether each end is a socket, and whether the shaft has a notch."""


@dataclass
class Solid:
    """A body in its own coordinates, resting on z = 0 above the origin."""

    body: Array
    paint: str
    form: str
    center: Array
    """What the network is taught to point at."""
    corners: Array
    """Points whose hull is the footprint; empty for a body made of balls."""

    def move(self, turn: Array, shift: Array) -> None:
        body = self.body
        body["axes"] = body["axes"] @ turn.T
        body["origin"] = turn @ body["origin"] + shift
        body["plane"][:, :3] = body["plane"][:, :3] @ turn.T
        body["plane"][:, 3] += body["plane"][:, :3] @ shift
        body["ball"][:, :3] = body["ball"][:, :3] @ turn.T + shift
        body["bounds"][:3] = turn @ body["bounds"][:3] + shift
        self.center = turn @ self.center + shift
        self.corners = self.corners @ turn.T + shift


def rotation(x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Array:
    return cv2.Rodrigues(np.array([x, y, z], float))[0]


class Plastics:
    """One table's pieces: each color has one shade, and all come from the same molds."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._shades = {paint: self._shade(paint) for paint in LOOKS}
        self._opaque = random.random() < 0.08
        self._shadow_depth = random.uniform(0.6, 1.25)
        self._shadow_loss = random.uniform(0.84, 1.0)
        self._depth = random.uniform(0.38, 0.52)
        self._scale = random.uniform(0.96, 1.08)
        self._slim = random.uniform(0.95, 1.03)
        self._milky = random.uniform(0, 0.35) * (random.random() < 0.4)
        self._solid = random.random() < 0.04
        self._looseness_mm = random.uniform(0.2, 4) if random.random() < 0.4 else 0.2
        self._blank = blank = np.zeros((), BODY)
        blank["axes"] = np.eye(3)
        blank["wall"] = random.uniform(1.0, 2.0)
        blank["guide"] = random.uniform(0.15, 0.7) if random.random() < 0.65 else 1
        blank["dyed"] = random.choice([0.0, 1.0, 1.0, random.random()])
        blank["haze"] = random.uniform(0, 0.3) * (random.random() < 0.15)
        blank["glow"] = random.uniform(0, 0.6) * (random.random() < 0.22)
        blank["rough"] = random.uniform(0.01, 0.12)
        blank["pips"] = random.uniform(0, 0.4) * (random.random() < 0.3)
        blank["rim"] = random.uniform(0.6, 2.2) * (random.random() < 0.3)
        end, shaft = random.uniform(7.3, 9.6), random.uniform(4.2, 6.0)
        jaw = (random.uniform(2.4, 3.8), random.uniform(2.8, 5.5), end * random.uniform(0.4, 0.7))
        self._zoob_mold = (end, shaft, *jaw)
        self._zoob_half_length = random.uniform(30, 37)
        self._silver_metal = random.uniform(0, 0.6) * (random.random() < 0.7)

    def _shade(self, paint: str) -> Array:
        look = OFF_LOOKS[paint] if paint in OFF_LOOKS and self._random.random() < OFF_SHARE else LOOKS[paint]
        hue, saturation, value = (self._random.uniform(*span) for span in look)
        return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1]) ** 2.2 + 0.002

    def _body(self, paint: str, shape: int, *, glass: bool) -> Array:
        body = self._blank.copy()
        shade = self._shades[paint] ** self._random.uniform(0.95, 1.05)
        body["shape"], body["glass"] = shape, glass
        # The paper under a pyramid is lit through one wall and seen through one.
        body["color"] = shade**self._depth if glass else shade * 0.9
        body["shadow"] = body["color"] ** self._shadow_depth * self._shadow_loss if glass else 0
        if not glass:
            body["glow"] = self._milky if paint == "white" else body["glow"] * 0.3
        return body

    def height(self, size: int) -> float:
        return float(PYRAMIDS_MM[size][1] * self._scale)

    @property
    def nest_gap(self) -> float:
        """How far one pyramid's tip is above that of the pyramid inside it."""
        return float(self._blank["wall"]) / 0.262 + self._looseness_mm

    def pyramid(self, paint: str, size: int, *, lying: bool) -> Solid:
        glass = paint == "clear" or not (self._opaque or paint in ("black", "white"))
        body = self._body(paint, CONVEX, glass=glass)
        half, height = PYRAMIDS_MM[size][0] * self._scale * self._slim / 2, self.height(size)
        lean = np.arctan2(half, height)
        out, up = np.cos(lean), np.sin(lean)
        sides = [(x * out, y * out, up, half * out) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        body["plane"][:5] = [*sides, (0, 0, -1, 0)]
        body["planes"], body["hollow"] = 5, 0 if self._solid else 4
        if self._solid:
            body["dyed"], body["guide"] = 0, 1
        body["bounds"] = (0, 0, 0.42 * height, 0.6 * height + 1)
        corners = np.array([*((x * half, y * half, 0) for x in (-1, 1) for y in (-1, 1)), (0, 0, height)])
        thing = Solid(body, paint, ("small", "medium", "large")[size], np.array([0, 0, height / 4]), corners)
        if lying:
            turn = rotation(y=np.pi / 2 + lean)
            thing.move(turn, -turn @ np.array([2 * half / 3, 0, height / 3]))
        thing.move(np.eye(3), np.array([0, 0, 0.03]))
        return thing

    def tree(self, pieces: Sequence[tuple[str, int]]) -> list[Solid]:
        """Pyramids of these paints and sizes, each on the one before."""
        tree = [self.pyramid(paint, size, lying=False) for paint, size in pieces]
        for level, (thing, (_, size)) in enumerate(zip(tree, pieces, strict=True)):
            lift = self.height(pieces[0][1]) + level * self.nest_gap - self.height(size)
            thing.move(np.eye(3), np.array([0, 0, lift]))
        return tree

    def zoob(self, paint: str) -> Solid:
        random, body = self._random, self._body(paint, ZOOB, glass=False)
        first, second, notch = ZOOB_FORMS[paint] if random.random() < 0.85 else random.integers(2, size=3)
        end, shaft, jaw = self._zoob_mold[:3]
        half = self._zoob_half_length
        body["form"] = (first, second, notch * random.choice([1, 1, 2, 3]), *self._zoob_mold)
        body["extent"], body["bounds"] = (half, end, end), (0, 0, 0, half + 2)
        body["pips"], body["rough"] = random.uniform(0.1, 0.5), body["rough"] + 0.05
        body["metal"] = self._silver_metal * (paint == "silver")
        span = half - 2 * end
        balls = [(u * span, 0, 0, shaft * (1 - 0.4 * u * u)) for u in np.linspace(-1, 1, 6)]
        for side, socket in ((-1, first), (1, second)):
            ring, reach = end - jaw / 2, half - end
            jaws = [(side * (reach + ring * np.cos(a)), ring * np.sin(a), 0, 2.9) for a in np.linspace(1, 5.28, 7)]
            balls += jaws if socket else [(side * reach, 0, 0, end - 0.7)]
        body["ball"][: len(balls)], body["balls"] = balls, len(balls)
        thing = Solid(body, paint, "zoob", np.zeros(3), np.zeros((0, 3)))
        rolled = random.random() < 0.12
        height = end - 0.7 if rolled or not (first and second) else shaft
        thing.move(rotation(x=random.uniform(0, 6.28) if rolled else 0), np.array([0, 0, height]))
        return thing

    def stranger(self, paint: str) -> Solid:
        """A sweet, a brick or a translucent block. They teach colors apart from shapes."""
        random = self._random
        glass = paint == "clear" or (paint not in ("black", "white", "silver") and random.random() < 0.25)
        shape = CONVEX if glass else random.choice([SWEET, BRICK, BRICK, CONVEX])
        body = self._body(paint, shape, glass=glass)
        if paint == "white":
            body["glow"] = random.uniform(0, 0.4)
        if shape == SWEET:
            radius = random.uniform(3.8, 9)
            extent = radius * np.array([random.uniform(1, 1.25), 1, random.uniform(0.6, 1)])
            body["ball"][0], body["balls"] = (0, 0, 0, extent.mean()), 1
        else:
            pitch = random.uniform(4.5, 10)
            extent = (
                pitch
                / 2
                * np.array(
                    [random.choice([1, 2, 2, 3, 4, 6]), random.choice([1, 1, 2, 2, 4]), random.choice([0.6, 1.4])]
                )
            )
            body["form"][:2] = pitch, random.choice([-1, 1, 1])
            body["plane"][:6] = [(*side * np.eye(3)[i], extent[i]) for i in range(3) for side in (1, -1)]
            body["planes"], body["hollow"] = 6, 5 * (shape == CONVEX)
        body["extent"], body["bounds"] = extent, (0, 0, 0, np.linalg.norm(extent) + 1)
        signs = np.array([(x, y, 0) for x in (-1, 1) for y in (-1, 1)])
        thing = Solid(body, paint, "stranger", np.zeros(3), signs[: 0 if shape == SWEET else 4] * extent)
        flipped = shape == CONVEX and random.random() < 0.5
        thing.move(rotation(x=np.pi * flipped), np.array([0, 0, extent[2] + 0.03]))
        return thing
