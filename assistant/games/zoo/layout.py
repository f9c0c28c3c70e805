"""One zoo on its grid of halves: where a tile may go, and the groups and loops that it makes."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from assistant.games.zoo.edition import EXITS, Edition, Exit, Tile
from vision.sightings import PlacedTile

T = TypeVar("T", bound=Hashable)
Cell: TypeAlias = tuple[int, int]
Corner: TypeAlias = tuple[int, int]
"""The top-left corner of the cell with these numbers."""
Edge: TypeAlias = tuple[Cell, Cell]
"""The way from a cell to its neighbor."""

STEPS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}
"""By clockwise angle, with y down."""
_HALF_AND_ANGLE: dict[Exit, tuple[int, int]] = {
    "n1": (0, 270),
    "n2": (1, 270),
    "e": (1, 0),
    "s2": (1, 90),
    "s1": (0, 90),
    "w": (0, 180),
}
_LEFT_CORNER = {0: (1, 0), 90: (1, 1), 180: (0, 1), 270: (0, 0)}
"""The corner on the left hand of someone who leaves a cell at this angle."""


class Group(NamedTuple):
    """Adjoining halves of one color."""

    color: str
    stars: int
    cells: tuple[Cell, ...]
    tiles: frozenset[str]


class Misfit(NamedTuple):
    """Why a tile may not lie at a spot."""

    why: Literal["overlap", "grass", "detached"]
    edges: tuple[Edge, ...] = ()
    """Where a path runs into grass, each in the path's direction."""


class DisjointSets(Generic[T]):
    """A union-find structure."""

    def __init__(self) -> None:
        self._parent: dict[T, T] = {}

    def root(self, thing: T) -> T:
        while (parent := self._parent.get(thing, thing)) != thing:
            thing = parent
        return thing

    def join(self, one: T, other: T) -> bool:
        """False when they were in one set already."""
        one, other = self.root(one), self.root(other)
        self._parent[one] = other
        return one != other

    def split(self, things: Iterable[T]) -> list[list[T]]:
        found: dict[T, list[T]] = {}
        for thing in things:
            found.setdefault(self.root(thing), []).append(thing)
        return list(found.values())


def beside(cell: Cell, angle: int) -> Cell:
    dx, dy = STEPS[angle % 360]
    return cell[0] + dx, cell[1] + dy


def cells_of(spot: PlacedTile) -> tuple[Cell, Cell]:
    return (spot.x, spot.y), beside((spot.x, spot.y), spot.turn)


@lru_cache(maxsize=2048)
def edges_of(x: int, y: int, turn: int) -> Mapping[Exit, Edge]:
    """The six ways out of a tile that lies there."""
    cells = (x, y), beside((x, y), turn)
    return {way: (cells[half], beside(cells[half], angle + turn)) for way, (half, angle) in _HALF_AND_ANGLE.items()}


def edge_of(spot: PlacedTile, way: Exit) -> Edge:
    return edges_of(spot.x, spot.y, spot.turn)[way]


def _rim(spot: PlacedTile) -> Iterator[Corner]:
    """A tile's six corners: before each of EXITS, going clockwise."""
    for way in EXITS:
        half, angle = _HALF_AND_ANGLE[way]
        (x, y), (dx, dy) = cells_of(spot)[half], _LEFT_CORNER[(angle + spot.turn) % 360]
        yield x + dx, y + dy


class Layout:
    """A start tile and the tiles placed around it. It never changes."""

    def __init__(self, edition: Edition, start: str, placed: tuple[PlacedTile, ...]) -> None:
        self.edition, self.start, self.placed = edition, start, placed
        self.spots = (PlacedTile(start, 0, 0, 0), *placed)
        self.cells = {cell: (spot.tile, half) for spot in self.spots for half, cell in enumerate(cells_of(spot))}
        self.exits = {
            edge_of(spot, way): (spot.tile, number)
            for spot in self.spots
            for number, path in enumerate(edition[spot.tile].paths)
            for way in path
        }

    @cached_property
    def open_exits(self) -> tuple[Edge, ...]:
        return tuple(edge for edge in self.exits if edge[1] not in self.cells)

    def misfit(self, spot: PlacedTile) -> Misfit | None:
        """Why the tile may not go there, if it may not."""
        if any(cell in self.cells for cell in cells_of(spot)):
            return Misfit("overlap")
        ways = {way for path in self.edition[spot.tile].paths for way in path}
        blocked, continues = [], False
        for way, (inner, outer) in edges_of(spot.x, spot.y, spot.turn).items():
            leaves, enters = way in ways, (outer, inner) in self.exits
            continues |= leaves and enters
            if outer in self.cells and leaves != enters:
                blocked.append((inner, outer) if leaves else (outer, inner))
        if blocked:
            return Misfit("grass", tuple(blocked))
        return None if continues else Misfit("detached")

    def legal_spots(self, tile: str) -> list[PlacedTile]:
        """In reading order."""
        covering = {
            PlacedTile(tile, *first, turn)
            for _, cell in self.open_exits
            for turn in STEPS
            for first in (cell, beside(cell, turn + 180))
        }
        return sorted((spot for spot in covering if not self.misfit(spot)), key=lambda at: (at.y, at.x, at.turn))

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        halves = {
            cell: self.edition[tile].halves[half] for cell, (tile, half) in self.cells.items() if tile != self.start
        }
        touching: DisjointSets[Cell] = DisjointSets()
        for cell, half in halves.items():
            for other in (beside(cell, 0), beside(cell, 90)):
                if other in halves and halves[other].color == half.color:
                    touching.join(cell, other)
        return tuple(
            Group(
                halves[cells[0]].color,
                sum(halves[cell].stars for cell in cells),
                tuple(cells),
                frozenset(self.cells[cell][0] for cell in cells),
            )
            for cells in touching.split(halves)
        )

    @cached_property
    def networks(self) -> DisjointSets[tuple[str, int]]:
        """Which paths are connected. A path is named by its tile and its number there."""
        networks: DisjointSets[tuple[str, int]] = DisjointSets()
        for (inner, outer), path in self.exits.items():
            if inner < outer and (outer, inner) in self.exits:
                networks.join(path, self.exits[outer, inner])
        return networks

    @cached_property
    def loops(self) -> int:
        """The independent loops of path: edges - nodes + components."""
        paths = set(self.exits.values())
        meetings = sum((outer, inner) in self.exits for inner, outer in self.exits) // 2
        return meetings - len(paths) + len(self.networks.split(paths))

    @cached_property
    def enclosures(self) -> list[list[Corner]]:
        """The grid's corners inside each area that paths enclose."""
        xs, ys = zip(*self.cells, strict=True)
        around = [(x, y) for x in range(min(xs) - 1, max(xs) + 2) for y in range(min(ys) - 1, max(ys) + 2)]
        areas: DisjointSets[Corner] = DisjointSets()
        for x, y in (cell for cell in around if cell not in self.cells):
            for corner in ((x + 1, y), (x, y + 1), (x + 1, y + 1)):
                areas.join(corner, (x, y))
        for spot in self.spots:
            rim = list(_rim(spot))
            for first, last in _same_lawn(self.edition[spot.tile]):
                areas.join(rim[first], rim[last])
        return [corners for corners in areas.split(around) if around[0] not in corners]

    @cached_property
    def benches(self) -> tuple[Corner, ...]:
        """Where the benches stand, oldest first. One that stands stays where it is when its area is divided."""
        if not self.loops:
            return ()
        before = lay_out(self.edition, self.start, self.placed[:-1])
        if before.loops == self.loops:
            return before.benches
        new = [self._seat_in(area) for area in self.enclosures if not set(area) & set(before.benches)]
        return (*before.benches, *new)[: self.loops]

    def _seat_in(self, area: list[Corner]) -> Corner:
        def grass(corner: Corner) -> int:
            return sum((corner[0] - dx, corner[1] - dy) in self.cells for dx in (0, 1) for dy in (0, 1))

        return max(area, key=grass)


def _same_lawn(tile: Tile) -> Iterator[tuple[int, int]]:
    """The pairs of a tile's corners that none of its paths separates."""
    for first, last in combinations(range(len(EXITS)), 2):
        between = set(EXITS[first:last])
        if all(between.issuperset(path) or between.isdisjoint(path) for path in tile.paths):
            yield first, last


@lru_cache(maxsize=256)
def lay_out(edition: Edition, start: str, placed: tuple[PlacedTile, ...]) -> Layout:
    """The same zoos are asked for with every sighting and view, so each is worked out once."""
    return Layout(edition, start, placed)
