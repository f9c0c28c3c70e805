"""What can be on the virtual table, as plain values.

Lengths are millimeters from the middle of the table: x to the right, y toward the bottom of the picture, z up. Angles
are degrees, clockwise as seen from above.
"""

import math
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias

from vision.mats.geometry import HEIGHT_MM, WIDTH_MM

Rgb: TypeAlias = tuple[int, int, int]
Point: TypeAlias = tuple[float, float]

PYRAMID_MM = {"small": (14.3, 25.4), "medium": (19.8, 34.9), "large": (25.4, 44.5)}
"""The side of the base, and the height."""
MAT_MM = (WIDTH_MM, HEIGHT_MM)


def turned(x: float, y: float, angle: float) -> Point:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos - y * sin, x * sin + y * cos


@dataclass(frozen=True, kw_only=True)
class Thing:
    """Anything on or above the table, with its position and angle."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    angle: float = 0.0
    stack: Literal["", "tree", "nest", "crossed"] = ""
    """For a piece that shares its spot with others. A tree has its largest pyramid lowest, and a nest outermost."""
    radius_mm: ClassVar[float] = 0.0
    """Of a round thing of one size."""

    @property
    def footprint(self) -> tuple[tuple[float, float], ...]:
        """Circles that cover the thing from above: how far along its own x axis each lies, and its radius."""
        return ((0.0, self.radius_mm),) if self.radius_mm else ()

    def circles(self) -> list[tuple[float, float, float]]:
        """The footprint on the table: x, y and radius."""
        cos, sin = turned(1, 0, self.angle)
        return [(self.x + along * cos, self.y + along * sin, radius) for along, radius in self.footprint]


@dataclass(frozen=True)
class Sheet(Thing):
    """Something flat that others rest on. Its x and y are its middle."""

    @property
    def size(self) -> Point:
        raise NotImplementedError

    @property
    def zoom(self) -> float:
        return 1.0

    def point(self, u: float, v: float) -> Point:
        """Where on the table the point lies that is `u` right of and `v` below the sheet's top-left corner."""
        width, height = self.size
        dx, dy = turned((u - width / 2) * self.zoom, (v - height / 2) * self.zoom, self.angle)
        return self.x + dx, self.y + dy

    def local(self, x: float, y: float) -> Point:
        width, height = self.size
        u, v = turned(x - self.x, y - self.y, -self.angle)
        return u / self.zoom + width / 2, v / self.zoom + height / 2

    def holds(self, x: float, y: float, margin: float = 0.0) -> bool:
        (u, v), (width, height) = self.local(x, y), self.size
        return -margin <= u <= width + margin and -margin <= v <= height + margin

    def corners(self, margin: float = 0.0) -> list[Point]:
        right, bottom = self.size[0] + margin, self.size[1] + margin
        return [self.point(u, v) for u, v in ((-margin, -margin), (right, -margin), (right, bottom), (-margin, bottom))]


@dataclass(frozen=True)
class Mat(Sheet):
    """A printed mat. Its own coordinates are those of its outline, as in a sighting."""

    name: str
    scale: float = 1.0
    """What the printer's "fit to page" made of it."""
    has_words: bool = True
    """As printed in English. Without them it shows only its number, for readers of any language."""

    @property
    def size(self) -> Point:
        return MAT_MM

    @property
    def zoom(self) -> float:
        return self.scale


@dataclass(frozen=True)
class Print(Sheet):
    """A board, tile or card. Where two overlap, the thicker lies on top."""

    picture: bytes = field(repr=False)
    width_mm: float
    height_mm: float
    name: str = ""
    thickness_mm: float = 0.3
    printer: int = 0
    """Each number is a printer with its own color shift; 0 prints true."""

    @property
    def size(self) -> Point:
        return self.width_mm, self.height_mm


@dataclass(frozen=True)
class Pyramid(Thing):
    """An Icehouse pyramid."""

    color: str
    size: str = "medium"
    lying: bool = False
    """On one face, with the tip along its own x axis."""
    plastic: Rgb | None = None
    """What white paper looks like through it, if not as is usual for its color."""

    @property
    def footprint(self) -> tuple[tuple[float, float], ...]:
        base, height = PYRAMID_MM[self.size]
        if self.lying:
            return (-0.15 * height, 0.58 * base), (0.4 * height, 0.32 * base)
        return ((0.0, 0.68 * base),)


@dataclass(frozen=True)
class ZoobPiece(Thing):
    """A ZOOB piece, lying along its own x axis. Its color decides its shape."""

    color: str
    tilt: float = 0.0
    """Out of the table's plane, as in a model. It looks shorter from above."""

    @property
    def shortening(self) -> float:
        return math.cos(math.radians(self.tilt))

    @property
    def footprint(self) -> tuple[tuple[float, float], ...]:
        return tuple((along * self.shortening, radius) for along, radius in ((-24, 8.5), (-9, 7), (9, 7), (24, 8.5)))


@dataclass(frozen=True)
class Pawn(Thing):
    """A board game's round pawn."""

    color: str
    base_mm: float = 14.0
    height_mm: float = 26.0

    @property
    def footprint(self) -> tuple[tuple[float, float], ...]:
        return ((0.0, self.base_mm / 2),)


@dataclass(frozen=True)
class Block(Thing):
    """Any small box: a bench, a shack, a deck of cards."""

    rgb: Rgb
    length_mm: float
    width_mm: float
    height_mm: float

    @property
    def footprint(self) -> tuple[tuple[float, float], ...]:
        return ((0.0, math.hypot(self.length_mm, self.width_mm) / 2),)


@dataclass(frozen=True)
class Mug(Thing):
    """Large clutter beside the game."""

    rgb: Rgb
    radius_mm = 62.0


@dataclass(frozen=True)
class Candy(Thing):
    """Small clutter in the colors of game pieces."""

    rgb: Rgb
    radius_mm = 7.0


@dataclass(frozen=True)
class LedDie(Thing):
    """The panel's die, whose lights change in the camera's view."""

    face: int = 0
    """The number that it shows; 0 is dark."""
    radius_mm = 45.0


@dataclass(frozen=True)
class Hand(Thing):
    """A hand with its arm. The fingertips are at x and y; at angle 0 the arm comes from the bottom of the picture."""

    skin: Rgb = (224, 172, 138)
    sleeve: Rgb = (52, 84, 140)
