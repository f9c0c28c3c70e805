"""The table as the demo's page wants to have it."""

import math
from collections.abc import Iterable
from typing import Any

import cv2

from assistant.simulator.demo.sprites import Sprites
from assistant.simulator.drawing.flats import top_texture
from assistant.simulator.phones import Screen
from assistant.simulator.table import SimulatedTable
from assistant.simulator.things import Hand, Point, Print, Sheet, Thing, turned

MARGIN_MM = 32.0
ROOM_TO_GROW_MM = 105.0
"""Around a game that spreads: enough for one more tile."""
NAME_GAP_MM = 15.0
OWN_MM = 200.0


class Snapshots:
    """Describes one table as JSON for the page, and keeps the pictures that the JSON names."""

    def __init__(self, table: SimulatedTable) -> None:
        self._table = table
        self._sprites = Sprites()
        self._top = f"top-{table.scene.top}"
        self._described: dict[Thing, dict[str, Any]] = {}

    def picture(self, name: str) -> bytes | None:
        if name == self._top:
            return cv2.imencode(".jpg", top_texture(self._table.scene.top))[1].tobytes()
        sprite = self._sprites.by_name.get(name)
        return sprite.png if sprite else None

    def take(self, screen: Screen | None, hidden: int | None) -> dict[str, Any]:
        """All but the thing `hidden`: the visitor's own hand, which would cover what they are doing."""
        table, movable = self._table, set(self._table.movable())
        things = {key: thing for key, thing in table.scene.things.items() if key != hidden}
        self._described = {thing: self._described.get(thing) or self._describe(thing) for thing in things.values()}
        sheets = [thing for thing in things.values() if isinstance(thing, Sheet)]
        return {
            "top": self._top,
            "opening": screen is not None and table.is_opening(screen),
            "things": [
                self._described[thing] | {"key": key, "movable": key in movable} for key, thing in things.items()
            ],
            "places": [_name_tag(seat, place, sheets) for seat, place in table.places.items()],
            "whole": _around(
                [*sheets, *map(table.scene.__getitem__, movable)], ROOM_TO_GROW_MM if table.bounds else MARGIN_MM
            ),
            "focus": {seat: _around(table.focus(screen, seat)) for seat in table.seats if screen is not None},
        }

    def _describe(self, thing: Thing) -> dict[str, Any]:
        sprite, angle = self._sprites.of(thing)
        reach = max((abs(along) + radius for along, radius in thing.footprint), default=0.0)
        layer = 1000 + thing.y
        if isinstance(thing, Sheet):
            reach, layer = max(thing.size) / 2, 2 + (10 * thing.thickness_mm if isinstance(thing, Print) else 0)
        if thing.z or isinstance(thing, Hand):
            layer = 5000 if isinstance(thing, Hand) else 4000
        words = (type(thing).__name__.lower(), getattr(thing, "color", ""), getattr(thing, "name", ""))
        return {
            "name": " ".join(filter(None, words)),
            "sprite": sprite.name,
            "box": [round(side, 1) for side in sprite.box],
            "x": round(thing.x, 1),
            "y": round(thing.y, 1),
            "angle": round(angle, 1),
            "lifted": thing.z > 0,
            "layer": round(layer),
            "reach": round(reach),
            "turns": isinstance(thing, Sheet),
        }


def _name_tag(seat: str, place: Thing, sheets: Iterable[Sheet]) -> dict[str, Any]:
    """Between a player and what lies in front of them."""
    own = (
        [place]
        if isinstance(place, Sheet)
        else [it for it in sheets if math.hypot(it.x - place.x, it.y - place.y) < OWN_MM]
    )
    edges = (turned(x - place.x, y - place.y, -place.angle)[1] for it in own if not it.z for x, y in it.corners())
    dx, dy = turned(0, max(edges, default=0) + NAME_GAP_MM, place.angle)
    return {"seat": seat, "x": round(place.x + dx), "y": round(place.y + dy), "beside": 45 < place.angle % 180 < 135}


def _around(things: Iterable[Thing], margin: float = MARGIN_MM) -> list[int]:
    """Left, top, right and bottom of a rectangle that holds what rests on the table."""
    points: list[Point] = []
    for thing in things:
        if not thing.z:
            points += thing.corners() if isinstance(thing, Sheet) else [(thing.x, thing.y)]
    xs, ys = zip(*points or [(0.0, 0.0)], strict=True)
    return [round(side) for side in (min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)]
