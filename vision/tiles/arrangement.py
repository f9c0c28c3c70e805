"""What the tiles on the table form: groups around start tiles, and a row."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from vision.sightings import ROW, PlacedTile

ON_GRID_CELLS = 0.25
"""12 mm from where a neighbor has it. Gaps and crooked tiles make up to 8; halfway to the next spot is 24."""
TOUCH_CELLS = 1.35
"""Between the middles of two halves, along either axis: a gap of 17 mm."""
DETACHED_CELLS = 3.3
"""How far a tile that has not moved may be from the rest of its group, after the one between them was taken away."""
ROW_OFFSET_CELLS = 0.7
ROW_GAP_CELLS = 3.6
"""Between the middles of neighbors in the row, which may lie end to end."""
UPRIGHT_DEGREES = 15
"""A row this close to upright in the picture is read from the top."""


class TablePose(NamedTuple):
    """A tile on the table, in cells. Complex numbers turn clockwise, since y is down."""

    middle: complex
    heading: complex
    """From the first half to the second, of length 1."""

    @property
    def halves(self) -> tuple[complex, complex]:
        return self.middle - self.heading / 2, self.middle + self.heading / 2


@dataclass
class Grid:
    """The tiles around one start tile, by their cells."""

    start: str
    tiles: dict[str, PlacedTile]
    """With the start tile."""
    off_grid: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [*self.tiles, *self.off_grid]


def touch(one: TablePose, other: TablePose) -> bool:
    return _distance(one, other) < TOUCH_CELLS


def _distance(one: TablePose, other: TablePose) -> float:
    """Between their nearest halves, along either axis of the first."""
    apart, half = (other.middle - one.middle) / one.heading, other.heading / one.heading / 2
    return min(max(abs(abs(step.real) - 0.5), abs(step.imag)) for step in (apart - half, apart + half))


def _cells(spot: PlacedTile) -> set[complex]:
    first = complex(spot.x, spot.y)
    return {first, first + 1j ** (spot.turn // 90)}


def _spot_beside(anchor: PlacedTile, anchor_lie: TablePose, name: str, lie: TablePose) -> tuple[float, PlacedTile]:
    """A tile's nearest spot on the grid that its neighbor gives, and how far it is from that.

    Going from neighbor to neighbor keeps gaps, crooked tiles and the lens's distortion from adding up.
    """
    anchor_turn = 1j ** (anchor.turn // 90)
    anchor_middle = complex(anchor.x, anchor.y) + anchor_turn / 2
    relative = lie.heading / anchor_lie.heading * anchor_turn
    quarters = round(math.atan2(relative.imag, relative.real) / (math.pi / 2)) % 4
    turn = 1j**quarters
    grid_heading = anchor_lie.heading / anchor_turn + lie.heading / turn
    grid_heading /= abs(grid_heading)
    first, second = (anchor_middle + (half - anchor_lie.middle) / grid_heading for half in lie.halves)
    cell = complex(round(((first + second - turn) / 2).real), round(((first + second - turn) / 2).imag))
    off = max(abs(first - cell), abs(second - cell - turn), abs(relative - turn) * 0.8)
    return off, PlacedTile(name, int(cell.real), int(cell.imag), 90 * quarters)


def groups(lies: Mapping[str, TablePose], starts: Collection[str], homes: Mapping[str, str]) -> dict[str, Grid]:
    """`homes` has the group or row of tiles that have not moved: they stay when another group grows up to them."""
    grids = {start: Grid(start, {start: PlacedTile(start, 0, 0, 0)}) for start in lies if start in starts}
    loose = {name for name in lies if name not in starts}
    offers: list[tuple[float, PlacedTile, str]] = []

    def offer_from(start: str, anchor: PlacedTile) -> None:
        for name in loose:
            home = homes.get(name, ROW)
            distance = _distance(lies[anchor.tile], lies[name])
            if home in (start, ROW) and distance < (DETACHED_CELLS if home == start else TOUCH_CELLS):
                off, spot = _spot_beside(anchor, lies[anchor.tile], name, lies[name])
                if off < ON_GRID_CELLS:
                    offers.append((off + (distance > TOUCH_CELLS), spot, start))

    for start, grid in grids.items():
        offer_from(start, grid.tiles[start])
    while offers:
        offers.remove(best := min(offers))
        _, spot, start = best
        tiles = grids[start].tiles
        if spot.tile in loose and not any(_cells(spot) & _cells(other) for other in tiles.values()):
            loose.remove(spot.tile)
            tiles[spot.tile] = spot
            offer_from(start, spot)

    for name in sorted(loose):
        touched = (
            grid
            for grid in grids.values()
            if homes.get(name, grid.start) == grid.start and any(touch(lies[at], lies[name]) for at in grid.tiles)
        )
        if touching := next(touched, None):
            touching.off_grid.append(name)
    return grids


def row(
    lies: Mapping[str, TablePose], doubted: Callable[[Sequence[str]], object] = lambda _: False, middle: complex = 0
) -> tuple[str, ...]:
    """The longest line that these loose tiles form, from the picture's left.

    A group whose start tile was not found has lines too. But other tiles touch them, or their tiles lie
    crosswise, or what shows of the start tile makes them `doubted`, or they are further from the table's `middle`.
    """
    clusters = {name: {name} for name in lies}
    for one, other in combinations(lies, 2):
        if touch(lies[one], lies[other]):
            joined = clusters[one] | clusters[other]
            clusters |= dict.fromkeys(joined, joined)

    def length(line: tuple[str, ...]) -> int:
        return len(line) - 2 * len({other for name in line for other in clusters[name]} - {*line})

    def rank(line: tuple[str, ...]) -> tuple[float, float]:
        place = sum(lies[name].middle for name in line) / len(line)
        crosswise = sum((lies[name].heading ** 2 / lies[line[0]].heading ** 2).real < 0 for name in line)
        return (length(line) - min(crosswise, len(line) - crosswise)) / (2 if doubted(line) else 1), -abs(
            place - middle
        )

    lines = [line for line in dict.fromkeys(_lines(lies)) if length(line) >= 0]
    return max((line for line in lines if not any({*line} < {*other} for other in lines)), key=rank, default=())


def _lines(lies: Mapping[str, TablePose]) -> Iterator[tuple[str, ...]]:
    yield from ((name,) for name in sorted(lies))
    for one, other in combinations(sorted(lies), 2):
        along = lies[other].middle - lies[one].middle
        along /= abs(along) or 1
        upright = abs(along.real) < math.sin(math.radians(UPRIGHT_DEGREES))
        along *= np.sign(along.imag if upright else along.real) or 1
        places = {name: (lie.middle - lies[one].middle) * along.conjugate() for name, lie in lies.items()}
        line = sorted((place.real, name) for name, place in places.items() if abs(place.imag) < ROW_OFFSET_CELLS)
        gaps = [at + 1 for at, (left, right) in enumerate(pairwise(line)) if right[0] - left[0] >= ROW_GAP_CELLS]
        for first, last in pairwise([0, *gaps, len(line)]):
            yield tuple(name for _, name in line[first:last])
