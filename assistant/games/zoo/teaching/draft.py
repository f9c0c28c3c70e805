"""Zoo tiles while they are being taught: the stored draft, the way to a box and back, and what a tap does."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from assistant.games.zoo import Zoo
from assistant.games.zoo.edition import COLORS, EXITS, Contents, Exit, Half, Tile
from assistant.games.zoo.titles import animals_title, tile_title
from assistant.rules.box import Box, BoxError
from assistant.teaching.drafts import (
    Crop,
    Draft,
    Edit,
    Pictures,
    changed,
    find,
    ids_for,
    typed_length,
    typed_name,
    without,
)
from i18n import listed, tr, trn

LONG_SIDE_MM = (50, 200)
_ANY_HALF_MM = 48.0
"""Lets tiles be checked before they are measured. Format 1 stored it for tiles that nobody had measured."""
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

Stars: TypeAlias = Annotated[int, Meta(ge=1, le=9)]


class DraftTile(Struct, frozen=True):
    """A tile that is being taught."""

    id: int
    cut: Crop
    paths: tuple[tuple[Exit, ...], ...]
    colors: tuple[str, str]
    stars: tuple[int, int]
    """0 where they are not known."""
    start: bool = False
    bushes: int = 0
    title: str = ""

    @property
    def name(self) -> str:
        """Two digits, since single ones are the names of mats."""
        return f"{self.id:02}"


class ZooDraft(Draft, frozen=True, kw_only=True):
    """A box of zoo tiles that is being taught."""

    checks: ClassVar[Mapping[str, str]] = {"tile": tr("Check what I read from the tiles, under Tiles.")}

    tiles: tuple[DraftTile, ...] = ()
    half_mm: float | None = None
    colors: Mapping[str, str] = field(default_factory=COLORS.copy)
    twins: tuple[tuple[int, int], ...] = ()
    """Tiles whose pictures the camera could not tell apart."""

    @property
    def is_blank(self) -> bool:
        return not self.tiles

    def title(self, tile: DraftTile) -> str:
        if tile.title:
            return tile.title
        if tile.start:
            place = [other.id for other in self.tiles if other.start].index(tile.id)
            return f"{_ORDINALS[place]} start tile" if place < len(_ORDINALS) else "start tile"
        return f"{tile.colors[0]} {tile.stars[0]} and {tile.colors[1]} {tile.stars[1]} tile"[-60:]

    @classmethod
    def from_box(cls, key: str, box: Box, pictures: Pictures) -> Self:
        contents = msgspec.json.decode(box.data, type=Contents)
        printed, blank = contents.tiles + contents.start_tiles, Half(next(iter(contents.colors)), 0)
        ids = ids_for([tile.name for tile in printed])

        def drafted(tile: Tile) -> DraftTile:
            (one, other), cut = tile.halves or (blank, blank), Crop.from_box(box, tile.picture, pictures)
            colors, stars = (one.color, other.color), (one.stars, other.stars)
            return DraftTile(ids[tile.name], cut, tile.paths, colors, stars, not tile.halves, tile.bushes)

        draft = cls(id=key, game=box.game, name=box.name, tiles=tuple(map(drafted, printed)), colors=contents.colors)
        # A title that was made up from the stars has to follow them when they are corrected.
        tiles = tuple(
            tile if draft.title(tile) == old.title else replace(tile, title=old.title)
            for tile, old in zip(draft.tiles, printed, strict=True)
        )
        return replace(draft, tiles=tiles, half_mm=contents.half_mm)

    def to_box(self, pictures: Pictures) -> Box:
        files = {}

        def printed(tile: DraftTile) -> Tile:
            files[picture := tile.cut.file_name(f"tile-{tile.name}")] = pictures.read(tile.cut.picture)
            halves, bushes = ((), 0) if tile.start else (tuple(map(Half, tile.colors, tile.stars)), tile.bushes)
            return Tile(tile.name, self.title(tile), picture, tile.paths, halves, bushes)

        tiles, starts = (tuple(printed(tile) for tile in self.tiles if tile.start == start) for start in (False, True))
        contents = Contents(self.half_mm or _ANY_HALF_MM, dict(self.colors), tiles, starts)
        return Box(self.game, self.name, msgspec.json.encode(contents), dict(sorted(files.items())))

    def faults(self, pictures: Pictures) -> list[str]:
        found: list[str] = [] if self.half_mm else [tr("The tiles have not been measured yet.")]
        if unread := [tile.name for tile in self.tiles if not (tile.start or all(tile.stars))]:
            found.append(
                trn(
                    "Stars are missing on tile {numbers}.",
                    "Stars are missing on tiles {numbers}.",
                    len(unread),
                    numbers=listed(unread),
                )
            )
        for one, other in self.twins:
            found.append(
                tr(
                    "Tiles {one} and {other} look the same. If one was entered twice, remove it.",
                    one=f"{one:02}",
                    other=f"{other:02}",
                )
            )
        if sum(tile.start for tile in self.tiles) > len(_ORDINALS):
            return [*found, tr("A box may have {number} start tiles.", number=len(_ORDINALS))]
        try:
            Zoo(replace(self, tiles=tuple(replace(tile, stars=(1, 1)) for tile in self.tiles)).to_box(pictures))
        except BoxError as error:
            found += error.faults
        return found

    def page(self) -> dict[str, Any]:
        page = super().page()
        for shown, tile in zip(page["tiles"], self.tiles, strict=True):
            shown["called"] = tile_title(self.title(tile))
        return page | {"colors": {color: animals_title(animals) for color, animals in self.colors.items()}}

    def from_format_1(self, stored: Mapping[str, Any]) -> Self:
        """It gave one star to a half on which none was found, and marked the tile as "guessed"."""
        tiles = tuple(
            replace(tile, stars=tuple(0 if stars == 1 else stars for stars in tile.stars))
            if old.get("guessed")
            else tile
            for tile, old in zip(self.tiles, stored.get("tiles", ()), strict=True)
        )
        draft = replace(self, tiles=tiles, half_mm=None if self.half_mm == _ANY_HALF_MM else self.half_mm)
        return draft.with_guesses(*(f"tile {tile.id}" for tile in tiles))


class MeasureTiles(Edit[ZooDraft], frozen=True, tag="measure"):
    """Give a tile's long side."""

    mm: float

    def apply(self, draft: ZooDraft) -> ZooDraft:
        return replace(draft, half_mm=typed_length(self.mm, *LONG_SIDE_MM) / 2)


class CorrectTile(Edit[ZooDraft], frozen=True, tag="mark"):
    """Correct what is printed on a tile. What is None stays, also for one half."""

    tile: int
    colors: tuple[str | None, str | None] = (None, None)
    stars: tuple[Stars | None, Stars | None] = (None, None)
    bushes: Annotated[int, Meta(ge=0, le=20)] | None = None
    start: bool | None = None
    title: str | None = None

    def apply(self, draft: ZooDraft) -> ZooDraft:
        if not set(self.colors) <= {None, *draft.colors}:
            raise ValueError(tr("This game has no such color."))
        old = find(draft.tiles, self.tile)
        changes = {key: value for key, value in asdict(self).items() if value is not None and key != "tile"}
        changes["colors"] = self.colors[0] or old.colors[0], self.colors[1] or old.colors[1]
        changes["stars"] = self.stars[0] or old.stars[0], self.stars[1] or old.stars[1]
        if self.title:
            changes["title"] = self.title.strip() and typed_name(self.title, 60)
        return replace(draft, tiles=changed(draft.tiles, self.tile, **changes))


class JoinExit(Edit[ZooDraft], frozen=True, tag="exit"):
    """Put one of a tile's exits on the path of this number, on a new one, or with None on none."""

    tile: int
    exit: Exit
    path: Annotated[int, Meta(ge=0)] | None

    def apply(self, draft: ZooDraft) -> ZooDraft:
        paths = [set(path) - {self.exit} for path in (*find(draft.tiles, self.tile).paths, ())]
        if self.path is not None:
            paths[min(self.path, len(paths) - 1)].add(self.exit)
        ordered = tuple(tuple(way for way in EXITS if way in path) for path in paths if path)
        return replace(draft, tiles=changed(draft.tiles, self.tile, paths=ordered))


class RemoveTile(Edit[ZooDraft], frozen=True, tag="remove"):
    """Remove a tile."""

    part: Literal["tile"]
    id: int

    def apply(self, draft: ZooDraft) -> ZooDraft:
        twins = tuple(pair for pair in draft.twins if self.id not in pair)
        return replace(draft, tiles=without(draft.tiles, self.id), twins=twins).without_guesses(f"tile {self.id}")


ZooEdit: TypeAlias = MeasureTiles | CorrectTile | JoinExit | RemoveTile
