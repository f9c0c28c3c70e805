"""The faces and backs of the tiles, each drawn from the origin at 96 x 48 mm."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from assistant.games.zoo.edition import Half, Tile
from assistant.games.zoo.printables.animals import ANIMALS, BROWN, CREAM, GOLD, PINK
from assistant.printing.pen import INK, WHITE, Outline, Pen, PenStyle, rosette, scalloped
from i18n import tr

STYLE = PenStyle("#2b2622", 0.45, rounded=True)
HALF_MM = 48
GRASS, DARK_GRASS, BUSH, SAND, CURB = "#8fca62", "#6fb04b", "#1f6b35", "#f8ecc9", "#a98449"
PATH_MM = 6.0
RING_MM = 18.2
"""From the middle of a half to the middle of the path that leads around its enclosure."""


class Enclosure(NamedTuple):
    """The color and shape that stand for one kind of animal. It reaches about 14 mm from the origin."""

    fill: str
    shape: Outline


ENCLOSURES = {
    "orange": Enclosure("#f6862a", rosette([15], 6, 30)),
    "yellow": Enclosure("#ffe24a", scalloped(14.6, 2.2, 8)),
    "red": Enclosure("#e0353c", rosette([13.9], 72)),
    "gray": Enclosure("#b4b7bf", [(-11.8, -11.8), (11.8, -11.8), (11.8, 11.8), (-11.8, 11.8)]),
    "blue": Enclosure(
        "#3d97e8", "M0 -16 C6 -12 13.6 -7 13.6 1.4 C13.6 17.4 -13.6 17.4 -13.6 1.4 C-13.6 -7 -6 -12 0 -16 Z"
    ),
}
"""A hexagon, a flower, a circle, a square and a drop, so that no color has to be told by its hue."""


class Badge(NamedTuple):
    """What marks one player's start tile, shack and flag."""

    name: str
    fill: str
    ink: str
    emblem: Outline


BADGES = (
    Badge("sun", "#7b3fb5", GOLD, rosette([7.5, 4.6], 10)),
    Badge("moon", "#12306b", WHITE, "M2 -7 C-9.5 -7.5 -9.5 7.5 2 7 C4 6.8 5.4 5.8 6.4 4.4 C-2 6 -4 -3.6 2 -7 Z"),
    Badge("heart", "#f58cc0", "#a3123a", "M0 7 C-12 -1 -4.4 -10 0 -3.6 C4.4 -10 12 -1 0 7 Z"),
    Badge("crown", "#19b5b0", INK, "M-6 5.5 L-7.4 -4.4 L-3.2 -0.4 L0 -6.6 L3.2 -0.4 L7.4 -4.4 L6 5.5 Z"),
)
"""In colors that no animals have."""


def star(pen: Pen, x: float, y: float, radius: float) -> None:
    with pen.at(x, y):
        pen.shape(rosette([radius, 0.5 * radius], 5), WHITE)


def bush(pen: Pen, x: float, y: float) -> None:
    with pen.at(x, y):
        pen.shape(scalloped(4.2, 0.9, 7), BUSH)
        for dx, dy in ((-1.5, -0.9), (1.4, -1.3), (0.3, 1.5)):
            pen.dot(dx, dy, 0.65, "#ff6b6b")


def tile_face(pen: Pen, tile: Tile) -> None:
    random = Random(tile.name)
    ways = {way for path in tile.paths for way in path}
    sides = [(f"n{number}" in ways, f"s{number}" in ways, end in ways) for number, end in ((1, "w"), (2, "e"))]
    paths = [_paths(*side, random) for side in sides]
    with pen.at(0, 0):
        _lawn(pen, random)
        for color, width in ((CURB, PATH_MM + 1.1), (SAND, PATH_MM)):
            for number, (path, _) in enumerate(paths):
                with pen.at(HALF_MM * (number + 0.5), HALF_MM / 2, mirror=bool(number)):
                    pen.line(path, color, width)
        for number, half in enumerate(tile.halves):
            with pen.at(HALF_MM * (number + 0.5), HALF_MM / 2 + paths[number][1]):
                _enclosure(pen, half, mirror=random.random() < 0.5)
        corners = random.sample([(x, y) for x in (5.4, 2 * HALF_MM - 5.4) for y in (5.4, HALF_MM - 5.4)], 4)
        for x, y in corners[: tile.bushes]:
            bush(pen, x, y)
        for x, y in (*corners[tile.bushes :], (HALF_MM, 5.4), (HALF_MM, HALF_MM - 5.4)):
            if random.random() < 0.6:
                _flowers(pen, x, y, random)


def _paths(north: bool, south: bool, end: bool, random: Random) -> tuple[str, float]:
    """The paths of a left half around its middle, and how far down they push its enclosure.

    All lead to the tile's middle and never close a ring, and only exits come near an edge.
    """
    ring, bend = RING_MM, 0.55 * RING_MM

    def inward(side: int) -> str:
        return f"C{bend} {side * ring} {ring - 2} {side * 12} {ring} {side * 6} C{ring + 1} {side * 2} 21 0 24 0"

    def outward(side: int, height: float) -> str:
        top = side * height
        return f"M-25 0 L-22 0 C-18 0 -18.4 {side * 3} -17.4 {side * 6} C-15 {side * 13} -9 {top} 0 {top}"

    exits = [side for side, present in ((-1, north), (1, south)) if present]
    if end and not exits:
        side = random.choice((-1, 1))
        around = f"M-25 0 L-22 0 C-16 0 -15 {side * 14.5} 0 {side * 14.5} C15 {side * 14.5} 16 0 24 0"
        return around, -side * 5.0
    parts = [
        f"M0 {side * 25} L0 {side * 22} C0 {side * 19} 2 {side * 18.4} 5 {side * 17.6} {inward(side)}" for side in exits
    ]
    if end:
        side = random.choice(exits)
        parts.append(f"{outward(side, ring + 0.6)} L0 {side * 22}")
    return " ".join(parts) or "M24 0 L24 0", -2.0 * sum(exits)


def _lawn(pen: Pen, random: Random) -> None:
    pen.clip(0, 0, 2 * HALF_MM, HALF_MM)
    pen.rect(0, 0, 2 * HALF_MM, HALF_MM, GRASS, DARK_GRASS, 1.2)
    pen.line(f"M{HALF_MM} 0 L{HALF_MM} {HALF_MM}", DARK_GRASS, 0.5)
    for _ in range(46):
        with pen.at(random.uniform(2, 2 * HALF_MM - 2), random.uniform(3, HALF_MM - 1)):
            pen.line("M-0.9 -1.1 L-0.3 0 M0.1 -1.5 L0.1 0 M1 -1 L0.5 0", DARK_GRASS, 0.35)


def _enclosure(pen: Pen, half: Half, *, mirror: bool) -> None:
    enclosure = ENCLOSURES[half.color]
    pen.shape(enclosure.shape, enclosure.fill, INK, 0.7)
    with pen.at(0, -1.6, scale=0.92, mirror=mirror):
        ANIMALS[half.color][half.stars - 1](pen)
    for number in range(half.stars):
        across = number - (half.stars - 1) / 2
        star(pen, 6.6 * across, 10.6 - 1.1 * abs(across), 3.5)


def _flowers(pen: Pen, x: float, y: float, random: Random) -> None:
    petals = random.choice((WHITE, PINK, "#8a63d2"))
    for dx, dy in _scatter(random):
        with pen.at(x + dx, y + dy):
            pen.shape(scalloped(1.6, 0.8, 5), petals, None)
            pen.dot(0, 0, 0.5, GOLD)


def _scatter(random: Random) -> Iterator[tuple[float, float]]:
    start = random.uniform(0, math.tau)
    for step in range(random.randint(2, 3)):
        yield 2 * math.cos(start + step * math.tau / 3), 2 * math.sin(start + step * math.tau / 3)


def emblem(pen: Pen, badge: Badge) -> None:
    pen.shape(badge.emblem, badge.ink, None)


def start_face(pen: Pen, number: int) -> None:
    """The first half has the plot for the shack. The second, which stays in view, names the owner and points away."""
    badge = BADGES[number - 1]
    with pen.at(0, 0):
        _lawn(pen, Random(badge.name))
        for color, width in ((CURB, PATH_MM + 1.1), (SAND, PATH_MM)):
            pen.line("M-1 24 L97 24", color, width)
        pen.rect(7, 8, 32, 32, CREAM, badge.fill, 2.2)
        with pen.at(23, 22, scale=1.1):
            pen.shape("M-7 8 L-7 -1 L-9.5 -1 L0 -9 L9.5 -1 L7 -1 L7 8 Z", badge.fill)
            pen.rect(-2, 2, 4, 6, CREAM)
        pen.label(23, 36.6, tr("tile|SHACK"), 3.6, BROWN, fit=26)
        pen.shape("M53 7 L76 7 L90 24 L76 41 L53 41 Z", badge.fill, INK, 0.7)
        with pen.at(74.5, 24, scale=1.3):
            emblem(pen, badge)
        pen.circle(57, 24, 7, WHITE)
        pen.label(57, 28.3, str(number), 12)


def back(pen: Pen) -> None:
    """The same either way up, and without an edge, so that a printer's offset gives nothing away."""
    for x, turn in ((17, 0), (79, 180)):
        with pen.at(x, HALF_MM / 2, turn=turn, scale=1.3):
            pen.shape("M-3.6 4 C-4.6 1 -2 -1.4 0 -1.4 C2 -1.4 4.6 1 3.6 4 C2 5.6 -2 5.6 -3.6 4 Z", CURB, None)
            for dx, dy in ((-4.8, -2), (-1.8, -4.6), (1.8, -4.6), (4.8, -2)):
                pen.oval(dx, dy, 1.3, 1.8, CURB, None)
    for turn in (0, 180):
        with pen.at(HALF_MM, HALF_MM / 2, turn=turn):
            pen.label(0, 12, tr("tile|ZOO"), 13, BUSH, fit=44)
