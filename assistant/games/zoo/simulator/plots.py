"""The ground on which one zoo grows on the virtual table."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import TypeVar

from assistant.games.zoo.layout import Cell, cells_of
from assistant.simulator.hands import Arm, Gesture
from assistant.simulator.scene import Scene
from assistant.simulator.things import Point, Print, Thing, turned
from vision.sightings import PlacedTile, TileGroupSighting

T = TypeVar("T", bound=Thing)
Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

WIDEST_GAP_MM = 3.0
ASKEW_MM, ASKEW_DEGREES = 1.0, 2.5
ON_GRID_CELLS, ON_GRID_DEGREES = 0.15, 8.0
SLIDE_FRAMES = 6


class Plot:
    """A rectangle of table with a start tile in it. The zoo's grid lies wherever that tile does."""

    def __init__(self, scene: Scene, bounds: Bounds, start: Print) -> None:
        self._scene, self.bounds = scene, bounds
        left, top, right, bottom = bounds
        self.middle = (left + right) / 2, (top + bottom) / 2
        self.pitch_mm = start.height_mm + scene.rng.uniform(0.5, WIDEST_GAP_MM)
        self.key = scene.add(replace(start, x=self.middle[0], y=self.middle[1], angle=scene.rng.uniform(0, 360)))

    @property
    def start(self) -> Print:
        return self._scene.get(self.key, Print)

    def holds(self, thing: Thing) -> bool:
        left, top, right, bottom = self.bounds
        return left <= thing.x <= right and top <= thing.y <= bottom

    def point(self, x: float, y: float, start: Thing | None = None) -> Point:
        """Where on the table a point of the grid is. Whole numbers are the middles of cells."""
        start = start or self.start
        dx, dy = turned((x - 0.5) * self.pitch_mm, y * self.pitch_mm, start.angle)
        return start.x + dx, start.y + dy

    def at(self, thing: T, x: float, y: float, turn: float = 0.0) -> T:
        px, py = self.point(x, y)
        return replace(thing, x=px, y=py, z=0.0, angle=self.start.angle + turn)

    def laid(self, tile: Print, spot: PlacedTile) -> Print:
        """The tile as a person would put it at this spot."""
        (x1, y1), (x2, y2) = cells_of(spot)
        rng, askew = self._scene.rng, ASKEW_MM / self.pitch_mm
        x, y = (x1 + x2) / 2 + rng.uniform(-askew, askew), (y1 + y2) / 2 + rng.uniform(-askew, askew)
        return self.at(tile, x, y, spot.turn + rng.uniform(-ASKEW_DEGREES, ASKEW_DEGREES))

    def nearest_spot(self, tile: Print, nudge: float = 0.0) -> tuple[PlacedTile, bool]:
        """The spot nearest to a tile that is pushed `nudge` cells along x, and whether the tile lies on it."""
        start = self.start
        angle = (tile.angle - start.angle) % 360
        turn = round(angle / 90) * 90
        x, y = turned(tile.x - start.x, tile.y - start.y, -start.angle)
        back_x, back_y = turned(0.5, 0, turn)
        x, y = x / self.pitch_mm + 0.5 + nudge - back_x, y / self.pitch_mm - back_y
        on_grid = math.dist((x, y), (round(x), round(y))) < ON_GRID_CELLS and abs(angle - turn) < ON_GRID_DEGREES
        return PlacedTile(tile.name, round(x), round(y), turn % 360), on_grid

    def truth(self) -> TileGroupSighting:
        tiles = [tile for key, tile in self._scene.all(Print).items() if key != self.key and self.holds(tile)]
        spots = [self.nearest_spot(tile) for tile in tiles if not tile.z]
        return TileGroupSighting(
            tiles=tuple(sorted(spot for spot, on_grid in spots if on_grid)),
            off_grid=tuple(spot.tile for spot, on_grid in spots if not on_grid),
        )

    def overflow(self, cells: Collection[Cell], start: Thing | None = None) -> float:
        """By how many millimeters these cells stick out. It is negative when they have room to spare."""
        xs, ys = zip(*self._corners(cells, start), strict=True)
        left, top, right, bottom = self.bounds
        return float(max(left - min(xs), top - min(ys), max(xs) - right, max(ys) - bottom))

    def room_for(self, cells: Collection[Cell]) -> Print:
        """How the start tile has to lie for these cells to fit: as it does, or slid and turned as little as will do."""
        if self.overflow(cells) <= 0:
            return self.start
        turns = sorted(range(-90, 90, 10), key=abs)
        return min((self.centered(cells, turn) for turn in turns), key=lambda at: max(0.0, self.overflow(cells, at)))

    def centered(self, cells: Collection[Cell], turn: float) -> Print:
        start = replace(self.start, x=0.0, y=0.0, angle=self.start.angle + turn)
        xs, ys = zip(*self._corners(cells, start), strict=True)
        return replace(start, x=self.middle[0] - (min(xs) + max(xs)) / 2, y=self.middle[1] - (min(ys) + max(ys)) / 2)

    def slide(self, arm: Arm, goal: Thing) -> Gesture:
        """Push the zoo, with all that stands on it, until its start tile lies like `goal`."""
        scene, start = self._scene, self.start
        if goal == start:
            return
        yield from arm.reach((start.x, start.y))
        riders = {
            key: thing
            for key, thing in scene.things.items()
            if self.holds(thing) and not thing.z and (isinstance(thing, Print) or thing.footprint)
        }
        for frame in range(1, SLIDE_FRAMES + 1):
            share = frame / SLIDE_FRAMES
            turn = share * (goal.angle - start.angle)
            x, y = start.x + share * (goal.x - start.x), start.y + share * (goal.y - start.y)
            for key, thing in riders.items():
                dx, dy = turned(thing.x - start.x, thing.y - start.y, turn)
                scene.move(key, x=x + dx, y=y + dy, angle=thing.angle + turn)
            yield

    def _corners(self, cells: Collection[Cell], start: Thing | None) -> Iterator[Point]:
        for x, y in {(x + dx, y + dy) for x, y in cells for dx in (-0.5, 0.5) for dy in (-0.5, 0.5)}:
            yield self.point(x, y, start)
