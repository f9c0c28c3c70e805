"""The tiles of one box, and their validation."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from assistant.games.zoo.titles import the_tile
from assistant.rules.box import Box, BoxError
from i18n import tr, trn
from vision.sightings import BOARD, MATS, ROW

ROUNDS = 5
ROW_LENGTH = 5
FEWEST_TILES = (ROUNDS - 1) * ROW_LENGTH + 1
"""A box that has lost a few tiles still plays, with a short last row."""
COLORS = {"orange": "apes", "yellow": "mammals", "red": "birds", "gray": "reptiles", "blue": "sea animals"}
"""The animals of each color in the published game, and in our edition."""

Exit: TypeAlias = Literal["n1", "n2", "e", "s2", "s1", "w"]
EXITS: tuple[Exit, ...] = ("n1", "n2", "e", "s2", "s1", "w")
"""The six half-edges, clockwise, of a tile whose first half lies left (west) of its second."""

Name: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}\Z")]
Words: TypeAlias = Annotated[str, Meta(min_length=1, max_length=60)]


class Half(Struct, frozen=True, forbid_unknown_fields=True):
    """One animal's square of a tile."""

    color: Name
    stars: Annotated[int, Meta(ge=1, le=9)]


class Tile(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True, omit_defaults=True):
    """A domino of two halves, or a start tile."""

    name: Name
    title: Words
    """Said after "the", as in "lion and parrot tile"."""
    picture: str
    paths: tuple[tuple[Exit, ...], ...]
    """The exits of each separate path."""
    halves: tuple[Half, ...] = ()
    """Two, or none on a start tile."""
    bushes: Annotated[int, Meta(ge=0, le=20)] = 0


class Contents(Struct, frozen=True, forbid_unknown_fields=True):
    """The `data` of a zoo box."""

    half_mm: Annotated[float, Meta(ge=25, le=100)]
    colors: Annotated[dict[Name, Words], Meta(min_length=1, max_length=10)]
    """The animals that each color stands for."""
    tiles: Annotated[tuple[Tile, ...], Meta(max_length=60)]
    start_tiles: Annotated[tuple[Tile, ...], Meta(max_length=6)]


class Edition:
    """A valid box's tiles by name."""

    def __init__(self, contents: Contents) -> None:
        self.half_mm = contents.half_mm
        self.colors = contents.colors
        self.tiles = {tile.name: tile for tile in contents.tiles}
        self.start_tiles = {tile.name: tile for tile in contents.start_tiles}

    def __getitem__(self, name: str) -> Tile:
        return self.tiles.get(name) or self.start_tiles[name]

    def the(self, name: str) -> str:
        return the_tile(self[name].title)

    @classmethod
    def of(cls, box: Box) -> "Edition":
        try:
            contents = msgspec.json.decode(box.data, type=Contents)
        except msgspec.DecodeError as error:
            raise BoxError([tr("The tiles cannot be read: {error}.", error=str(error))]) from error
        if faults := [*_box_faults(contents), *_tile_faults(contents, box)]:
            raise BoxError(faults)
        return cls(contents)


def _box_faults(contents: Contents) -> Iterator[str]:
    if len(contents.tiles) < FEWEST_TILES:
        yield tr(
            "Five rounds need at least {fewest} tiles, and the box has {count}.",
            fewest=FEWEST_TILES,
            count=len(contents.tiles),
        )
    if len(contents.start_tiles) < 2:
        yield tr("A game needs at least 2 start tiles, and the box has {count}.", count=len(contents.start_tiles))
    for name, count in Counter(tile.name for tile in contents.tiles + contents.start_tiles).items():
        if count > 1:
            yield trn("{count} tile is named {name}.", "{count} tiles are named {name}.", count, name=name)
        if name in (*MATS, ROW, BOARD):
            yield tr("A tile cannot be named {name}, which is the name of another part of the table.", name=name)
    for tile in contents.tiles:
        if len(tile.halves) != 2:
            yield tr("Tile {name} needs two halves, and has {count}.", name=tile.name, count=len(tile.halves))
    for tile in contents.start_tiles:
        if tile.halves or tile.bushes:
            yield tr("Start tile {name} cannot have stars or bushes.", name=tile.name)


def _tile_faults(contents: Contents, box: Box) -> Iterator[str]:
    pictured: dict[bytes, str] = {}
    for tile in contents.tiles + contents.start_tiles:
        exits = [way for path in tile.paths for way in path]
        if not tile.paths or not all(tile.paths):
            yield tr("Tile {name} needs a path, and each path needs an exit.", name=tile.name)
        if len(set(exits)) < len(exits):
            yield tr("Tile {name} lists an exit twice.", name=tile.name)
        for color in sorted({half.color for half in tile.halves} - contents.colors.keys()):
            yield tr("Tile {name} has the color {color}, which the box does not list.", name=tile.name, color=color)
        if tile.picture not in box.pictures:
            yield tr("The picture {file} of tile {name} is missing.", file=tile.picture, name=tile.name)
        elif (twin := pictured.setdefault(box.pictures[tile.picture], tile.name)) != tile.name:
            yield tr(
                "Tiles {name} and {other} have the same picture: one of them was entered twice.",
                name=twin,
                other=tile.name,
            )
