"""Things that stand up from the table: pyramids, blocks, pawns, mugs and the LED die."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from assistant.simulator.drawing.stamps import BLACK, Brush, Color, Lamp, Layer, Order, Stamp, cast, placed
from assistant.simulator.optics import Floats, Lens
from assistant.simulator.things import PYRAMID_MM, Block, LedDie, Mug, Pawn, Pyramid, Thing

TRANSLUCENT = {
    "red": (218, 52, 58),
    "orange": (246, 142, 52),
    "yellow": (242, 218, 70),
    "green": (58, 160, 76),
    "cyan": (78, 192, 222),
    "blue": (50, 72, 196),
    "purple": (122, 62, 160),
    "clear": (234, 236, 236),
}
"""What white paper looks like through a pyramid."""
OPAQUE = {
    "red": (205, 34, 40),
    "orange": (240, 125, 30),
    "yellow": (240, 208, 36),
    "green": (30, 145, 66),
    "cyan": (50, 180, 215),
    "blue": (34, 78, 190),
    "purple": (118, 56, 160),
    "black": (46, 46, 50),
    "white": (244, 243, 238),
    "silver": (158, 161, 168),
    "gray": (135, 135, 138),
}
WINDOW = (-2500.0, -1500.0, 700.0)
"""The rest of the room's light. Without it, all faces of a pyramid right under the lamp would look alike."""
GRAY_SHADOW = (185.0, 185.0, 190.0)
PYRAMID_FACES = ((0, 1, 4), (1, 2, 4), (2, 3, 4), (3, 0, 4))
BLOCK_FACES = ((0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7), (4, 5, 6, 7))
SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))
RING = np.array([(math.cos(turn), math.sin(turn), 0) for turn in np.linspace(0, 2 * math.pi, 28, endpoint=False)])
PIPS = {(0, 0): (1, 3, 5)} | {
    (side * x, side * y): faces
    for (x, y), faces in {(1, -1): (2, 3, 4, 5, 6), (1, 1): (4, 5, 6), (1, 0): (6,)}.items()
    for side in (-1, 1)
}
"""Each LED of the die, and the faces that light it."""


def pyramid(thing: Pyramid, lens: Lens, lamp: Lamp) -> list[Stamp]:
    corners = placed(thing, _pyramid_corners(thing))
    brush = Brush(lens, corners)
    if thing.color not in TRANSLUCENT:
        _paint_faces(brush, corners, (*PYRAMID_FACES, (0, 1, 2, 3)), OPAQUE[thing.color], lens, lamp)
        return [_shadow(corners, lens, lamp), brush.stamp(_order(thing, lens))]

    tint = np.array(thing.plastic or TRANSLUCENT[thing.color]) / 255
    brush.fill(corners, BLACK, 235 * tint**0.8)
    ridges: set[tuple[int, int]] = set()
    for face, facing, lit in _seen_faces(corners, PYRAMID_FACES, lens, lamp):
        # A face seen edge-on mirrors the paper, and so looks pale.
        mirror = 0.03 + 0.5 * (1 - facing) ** 9
        passed = (1 - mirror) * (0.84 + 0.2 * lit) * tint ** (1.08 - 0.35 * lit)
        brush.fill(corners[list(face)], 215 * mirror + 8 * tint, 255 * passed)
        ridges |= {(face[0], 4), (face[1], 4)}
    brush.line(corners[[0, 1, 2, 3, 0]], 0.45, 8 * tint, 175 * tint**1.4)
    for ridge in sorted(ridges):
        brush.line(corners[list(ridge)], 0.6, 14 + 10 * tint, 120 * tint**1.8)
    return [_shadow(corners, lens, lamp, 232 * tint**0.33), brush.stamp(_order(thing, lens))]


def _pyramid_corners(thing: Pyramid) -> Floats:
    base, height = PYRAMID_MM[thing.size]
    half = base / 2
    if not thing.lying:
        return np.array([*((x * half, y * half, 0) for x, y in SQUARE), (0, 0, height)])
    slant = math.hypot(half, height)
    foot, top, rise = -slant / 3, -slant / 3 + base * half / slant, base * height / slant
    return np.array([(foot, -half, 0), (foot, half, 0), (top, half, rise), (top, -half, rise), (foot + slant, 0, 0)])


def block(thing: Block, lens: Lens, lamp: Lamp) -> list[Stamp]:
    half_length, half_width = thing.length_mm / 2, thing.width_mm / 2
    corners = placed(thing, [(x * half_length, y * half_width, z) for z in (0, thing.height_mm) for x, y in SQUARE])
    brush = Brush(lens, corners)
    _paint_faces(brush, corners, BLOCK_FACES, thing.rgb, lens, lamp)
    return [_shadow(corners, lens, lamp), brush.stamp(_order(thing, lens))]


def led_die(thing: LedDie, lens: Lens, lamp: Lamp) -> list[Stamp]:
    case = Block((44, 46, 52), 60, 60, 18, x=thing.x, y=thing.y, angle=thing.angle)
    extent = placed(thing, RING * 42 + (0, 0, 18))
    leds, glow = Brush(lens, extent), Brush(lens, extent, 10)
    for (x, y), faces in PIPS.items():
        center = np.array([x * 17, y * 17, 18])
        leds.fill(placed(thing, RING * 4 + center), (255, 190, 160) if thing.face in faces else (88, 40, 40))
        if thing.face in faces:
            glow.fill(placed(thing, RING * 8 + center), (230, 30, 20), (255, 255, 255))
    layer, depth = _order(thing, lens)
    return [*block(case, lens, lamp), leds.stamp((layer, depth + 1)), glow.stamp((layer, depth + 2), 5)]


def pawn(thing: Pawn, lens: Lens, lamp: Lamp) -> list[Stamp]:
    radius, height = thing.base_mm / 2, thing.height_mm
    head = 0.62 * radius
    body = [(0.0, radius, 0.6), (0.1 * height, radius, 0.85), (0.35 * height, 0.6 * radius, 0.8)]
    body.append((height - 2 * head, 0.35 * radius, 0.7))
    ball = [(height - head + head * math.sin(up), head * math.cos(up), 0.72 + 0.27 * up) for up in (0, 0.5, 0.9, 1.3)]
    brush, extent = _revolved(thing, [*body, *ball], OPAQUE[thing.color], lens)
    brush.fill(placed(thing, RING * 0.16 * head + (0, 0, height)), (250, 245, 240))
    return [_shadow(extent, lens, lamp), brush.stamp(_order(thing, lens))]


def mug(thing: Mug, lens: Lens, lamp: Lamp) -> list[Stamp]:
    wall = [(z, 36.0 + z / 20, 0.55 + z / 300) for z in (0.0, 20.0, 40.0, 60.0, 80.0, 88.0)]
    brush, extent = _revolved(thing, [*wall, (90, 41, 1.05), (90, 37, 0.65)], thing.rgb, lens, margin_mm=30)
    brush.fill(placed(thing, RING * 33.5 + (0, 0, 84)), (58, 36, 24))
    brush.line(placed(thing, [(43, 0, 76), (62, 0, 70)]), 10, np.array(thing.rgb) * 0.92)
    return [_shadow(extent, lens, lamp), brush.stamp(_order(thing, lens))]


def _revolved(
    thing: Thing, profile: Sequence[tuple[float, float, float]], color: Color, lens: Lens, margin_mm: float = 1.0
) -> tuple[Brush, Floats]:
    """A solid of revolution. The profile runs upward and gives height, radius and brightness."""
    rings = [placed(thing, RING * radius + (0, 0, z)) for z, radius, _ in profile]
    extent = np.vstack(rings)
    brush = Brush(lens, extent, margin_mm)
    for index, (_, radius, brightness) in enumerate(profile):
        below = rings[index - 1] if index and profile[index - 1][1] <= radius else rings[index]
        if index + 1 < len(profile):
            below = np.vstack([below, rings[index + 1]])
        brush.fill(np.vstack([below, rings[index]]), np.array(color) * brightness)
    return brush, extent


def _seen_faces(
    corners: Floats, faces: Sequence[Sequence[int]], lens: Lens, lamp: Lamp
) -> Iterator[tuple[Sequence[int], float, float]]:
    """The faces of a convex solid that the lens sees, and for each the cosine toward the lens and its light."""
    middle = corners.mean(axis=0)
    first, second, third = (corners[[face[index] for face in faces]] for index in range(3))
    normals = np.cross(second - first, third - first)
    normals *= (np.sign(((first - middle) * normals).sum(axis=1)) / np.linalg.norm(normals, axis=1))[:, None]
    toward = np.array([lens.eye, lamp, WINDOW]) - middle
    cosines = normals @ (toward / np.linalg.norm(toward, axis=1, keepdims=True)).T
    for face, (facing, lamplight, daylight) in zip(faces, cosines.tolist(), strict=True):
        if facing > 0:
            yield face, facing, 0.75 * max(lamplight, 0.0) + 0.45 * max(daylight, 0.0)


def _paint_faces(
    brush: Brush, corners: Floats, faces: Sequence[Sequence[int]], color: Color, lens: Lens, lamp: Lamp
) -> None:
    for face, facing, lit in _seen_faces(corners, faces, lens, lamp):
        sheen = (0.2 * lit + 0.25 * (1 - facing) ** 6) * (255 - max(color))
        brush.fill(corners[list(face)], np.array(color) * (0.7 + 0.38 * lit) + sheen)


def _shadow(corners: Floats, lens: Lens, lamp: Lamp, through: Color = GRAY_SHADOW) -> Stamp:
    """Dark at the foot of a thing, and fading toward the shadow of its top."""
    ground = cast(corners, lamp)
    foot = corners * (1, 1, 0)
    blur_mm = 2.0 + corners[:, 2].max() / 25
    brush = Brush(lens, np.vstack([ground, foot]), blur_mm)
    brush.fill(ground, BLACK, (np.array(through) + 255) / 2)
    if corners[:, 2].min() < 1:
        brush.fill(foot + 0.55 * (ground - foot), BLACK, through)
    return brush.stamp((Layer.SHADOWS, 0), blur_mm)


def _order(thing: Thing, lens: Lens) -> Order:
    return Layer.PIECES, -lens.distance_to(thing.x, thing.y, thing.z)
