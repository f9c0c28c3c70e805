"""Where the camera hangs and how the room is lit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from assistant.simulator.things import Point

LARGE_PX = (2304, 1296)
FIELD_OF_VIEW = 66.0
"""Degrees from left to right, as on Camera Module 3."""
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class CameraPose:
    """A camera that looks at the point x, y from `distance` millimeters away."""

    distance: float = 1000.0
    tilt: float = 0.0
    """Degrees from straight down."""
    heading: float = 0.0
    """The direction in which it leans."""
    roll: float = 0.0
    x: float = 0.0
    y: float = 0.0

    def bumped(self, rng: Random) -> "CameraPose":
        """After somebody knocked against the stand."""
        return replace(
            self, x=self.x + rng.uniform(-9, 9), y=self.y + rng.uniform(-9, 9), roll=self.roll + rng.uniform(-0.8, 0.8)
        )

    def framing(self, points: Sequence[Point]) -> "CameraPose":
        """The same view from just far enough to show all the points."""
        view = replace(self, distance=650.0)
        ground = [(x, y, 0.0) for x, y in points]
        while np.any(np.abs(Lens(view).project(ground) / LARGE_PX - 0.5) > 0.49):
            view = replace(view, distance=view.distance + 10)
        return view


@dataclass(frozen=True)
class Light:
    """The room's light, as the camera records it."""

    brightness: float = 0.95
    warmth: float = 0.0
    """From -1, a blue sky, to 1, a light bulb: what the camera's white balance leaves of it."""
    slope: Point = (0.08, 0.04)
    """The share by which it gets brighter from the middle of the picture to its right and bottom edge."""
    lamp: tuple[float, float, float] = (-450.0, -500.0, 1500.0)
    shade: tuple[float, float, float] = (0.0, 0.0, 0.0)
    """A player's wide, soft shadow: where in the picture, from -1 to 1, and the share of light that it takes."""
    glare: tuple[float, float, float] = (0.0, 0.0, 0.0)
    """The lamp's reflection: where in the picture, and how far it washes out toward white."""


class Lens:
    """Turns table millimeters into the pixels of one picture."""

    def __init__(
        self, view: CameraPose, size: tuple[int, int] = LARGE_PX, field_of_view: float = FIELD_OF_VIEW
    ) -> None:
        self.size = size
        tilt, heading, roll = np.radians([view.tilt, view.heading, view.roll])
        back = np.array([math.sin(tilt) * math.cos(heading), math.sin(tilt) * math.sin(heading), math.cos(tilt)])
        right = np.array([math.cos(roll), math.sin(roll), 0.0])
        right -= back * (right @ back)
        right /= np.linalg.norm(right)
        focal = size[0] / 2 / math.tan(math.radians(field_of_view / 2))
        inner = np.array([[focal, 0, (size[0] - 1) / 2], [0, focal, (size[1] - 1) / 2], [0, 0, 1]])
        self.eye: Floats = np.array([view.x, view.y, 0.0]) + back * view.distance
        self.matrix: Floats = inner @ np.array([right, np.cross(back, right), -back])
        self.px_per_mm = focal / view.distance

    def project(self, points: ArrayLike) -> Floats:
        rays = (np.asarray(points, np.float64) - self.eye) @ self.matrix.T
        pixels: Floats = rays[..., :2] / rays[..., 2:]
        return pixels

    def distance_to(self, x: float, y: float, z: float) -> float:
        return math.dist(self.eye, (x, y, z))
