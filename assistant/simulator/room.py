"""Where people sit, and the living room around their game."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from assistant.simulator.drawing.flats import TOPS
from assistant.simulator.optics import CameraPose, Light
from assistant.simulator.scene import Scene
from assistant.simulator.things import Candy, LedDie, Mat, Mug, Point, Rgb, Sheet, Thing
from vision.sightings import CENTER

_SOUTH, _WEST, _NORTH, _EAST = (0, 228, 0), (-280, 0, 90), (0, -228, 180), (280, 0, 270)
_SOUTHWEST, _NORTHWEST, _NORTHEAST, _SOUTHEAST = (-325, 205, 0), (-325, -205, 180), (325, -205, 180), (325, 205, 0)
SEATS = {
    1: (_SOUTH,),
    2: (_SOUTH, _NORTH),
    3: (_SOUTH, _WEST, _EAST),
    4: (_SOUTH, _WEST, _NORTH, _EAST),
    5: (_SOUTH, _SOUTHWEST, _NORTHWEST, _NORTH, _EAST),
    6: (_SOUTH, _SOUTHWEST, _NORTHWEST, _NORTH, _NORTHEAST, _SOUTHEAST),
}
"""For each number of players: x, y and angle of their mats, clockwise from the bottom of the picture."""
SEAT_ANGLES = {players: tuple(angle for _, _, angle in seats) for players, seats in SEATS.items()}
BRIGHT_COLORS: tuple[Rgb, ...] = ((210, 40, 44), (244, 200, 40), (40, 150, 70), (40, 90, 200), (240, 130, 36))
MAX_TILT = 16.0
FRAME_MARGIN_MM = 24.0
"""Room around the sheets, so that a bump does not push one out of the picture."""
CLUTTER_GAP_MM = 45.0


def lay_mats(scene: Scene, seats: int) -> dict[str, int]:
    """Lay out the center mat and one a seat, as crookedly as people do. Returns their keys by name."""
    rng, askew = scene.rng, 0.4 if scene.for_demo else 1.0
    scale = 1 + askew * rng.uniform(-0.06, 0.02)
    places = {CENTER: (0, 0, 0)} | {str(number): place for number, place in enumerate(SEATS[seats], 1)}
    keys = {}
    for name, place in places.items():
        x, y, angle = (value + askew * rng.uniform(-2.5, 2.5) for value in place)
        keys[name] = scene.add(Mat(name, scale, x=x, y=y, angle=angle))
    return keys


def furnish(scene: Scene, bounds: Sequence[Point] = ()) -> None:
    """Choose a table top and a light, hang the camera so that it sees every sheet, and strew clutter between them.

    `bounds` are further points to show. The rectangle around them stays free.
    """
    rng = scene.rng
    scene.top, scene.light = rng.choice(TOPS), any_light(rng)
    view = CameraPose(tilt=rng.uniform(0, MAX_TILT), heading=rng.uniform(0, 360), roll=rng.uniform(-2, 2))
    hang_camera(scene, view, bounds)
    candies = [Candy(rng.choice(BRIGHT_COLORS)) for _ in range(rng.randrange(8))]
    for thing in (LedDie(), Mug(rng.choice(BRIGHT_COLORS)), *candies):
        strew(scene, thing, bounds)


def hang_camera(scene: Scene, view: CameraPose, bounds: Sequence[Point] = ()) -> None:
    corners = [corner for sheet in scene.all(Sheet).values() for corner in sheet.corners(FRAME_MARGIN_MM)]
    corners += bounds
    xs, ys = zip(*corners, strict=True)
    scene.view = replace(view, x=(min(xs) + max(xs)) / 2, y=(min(ys) + max(ys)) / 2).framing(corners)


def strew(scene: Scene, thing: Thing, bounds: Sequence[Point] = ()) -> None:
    """Put a thing down on the bare table, if there is room."""
    rng, radius = scene.rng, thing.footprint[0][1]
    for _ in range(40):
        x, y = rng.uniform(-600, 600), rng.uniform(-320, 320)
        on_sheet = any(sheet.holds(x, y, radius + CLUTTER_GAP_MM) for sheet in scene.all(Sheet).values())
        on_sheet |= bool(bounds) and all(
            min(axis) - radius < at < max(axis) + radius
            for at, axis in zip((x, y), zip(*bounds, strict=True), strict=True)
        )
        circles = (circle for other in scene.things.values() for circle in other.circles())
        if not on_sheet and all((x - cx) ** 2 + (y - cy) ** 2 > (radius + r) ** 2 for cx, cy, r in circles):
            scene.add(replace(thing, x=x, y=y, angle=rng.uniform(0, 360)))
            return


def any_light(rng: Random) -> Light:
    def somewhere(strength: float) -> tuple[float, float, float]:
        return rng.uniform(-0.8, 0.8), rng.uniform(-0.8, 0.8), strength

    return Light(
        brightness=rng.uniform(0.62, 1.02),
        warmth=rng.uniform(-0.6, 1.0),
        slope=(rng.uniform(-0.15, 0.15), rng.uniform(-0.1, 0.1)),
        lamp=(rng.uniform(-900, 900), rng.uniform(-900, 900), rng.uniform(1100, 1800)),
        shade=somewhere(rng.uniform(0, 0.3)),
        glare=somewhere(rng.choice((0.0, 0.0, rng.uniform(0.05, 0.2)))),
    )
