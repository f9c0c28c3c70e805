"""What the camera reports, and what it is asked to watch. Plain types, with no OpenCV."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from i18n import tr

PieceKind = Literal["pyramid", "zoob"]

COLORS: Mapping[PieceKind, tuple[str, ...]] = {
    "pyramid": ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "black", "white", "clear"),
    "zoob": ("red", "yellow", "green", "blue", "silver"),
}
CENTER = "center"
MATS = (CENTER, "1", "2", "3", "4", "5", "6")
BOARD = "board"
ROW = "row"
PILE = "pile"


@dataclass(frozen=True, slots=True)
class Piece:
    """One piece, where it rests in its mat's millimeters."""

    color: str
    x: float = 0.0
    y: float = 0.0
    size: str | None = None
    place: int = field(default=0, compare=False)
    """Names the piece, or the stack that it is in, in `Watch.answers`. 0 if it is not being followed."""


Content = tuple[str, ...]
"""What stands in one place on a mat: the colors of a stack in alphabetical order, of one piece, or of none."""


@dataclass(frozen=True, slots=True)
class Question:
    """What the players could tell the camera about one place on a mat to settle its doubt."""

    reason: Literal["count", "color"]
    """Whether to ask how many pieces are there, or which color."""
    place: int
    """Its key in `Watch.answers`. A place gets a new one when it changes, so a late answer does no harm."""
    x: float
    y: float
    choices: tuple[Content, ...]
    """The likeliest first."""
    doubt: float = 0.0
    """The probability that the first is wrong."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Region:
    """A part of the table that is read as a whole."""

    sure: bool = True
    """A promise that the content is right."""
    why: str = ""
    """When not sure: what is in the way, and what would help. A clause, with no capital or full stop."""
    busy: bool = False
    """Not sure because a hand is there or something moves, which passes without anyone's help."""

    def label(self, name: str) -> str:
        """What the players call the region with this name."""
        return name

    @property
    def content(self) -> Hashable:
        """What the region holds, in a form that stays equal as long as a game would see no change."""
        return None


AnyRegion = TypeVar("AnyRegion", bound=Region)


@dataclass(frozen=True, slots=True, kw_only=True)
class MatSighting(Region):
    """The pieces on one mat."""

    pieces: tuple[Piece, ...] = ()
    joints: int = 0
    """How many balls of ZOOB pieces sit in sockets."""
    question: Question | None = None
    """When not sure, if an answer would help."""

    @property
    def counts(self) -> Counter[str]:
        return Counter(piece.color for piece in self.pieces)

    def label(self, name: str) -> str:
        return tr("the center mat") if name == CENTER else tr("mat {number}", number=name)

    @property
    def content(self) -> Hashable:
        return frozenset(self.counts.items()), self.joints


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardSighting(Region):
    """The pawns on the board."""

    pawns: Mapping[str, str] = field(default_factory=dict)
    """The space of each pawn that stands on one, by color."""

    def label(self, name: str) -> str:
        return tr("the board")

    @property
    def content(self) -> Hashable:
        return frozenset(self.pawns.items())


@dataclass(frozen=True, slots=True, kw_only=True)
class RowSighting(Region):
    """The loose tiles that lie in a row."""

    tiles: tuple[str, ...] = ()
    """Left to right."""

    def label(self, name: str) -> str:
        return tr("the row")

    @property
    def content(self) -> Hashable:
        return self.tiles


@dataclass(frozen=True, slots=True, kw_only=True)
class PileSighting(Region):
    """The pile of discarded cards."""

    top: int = 0
    """The number of the card on top of the discards; 0 when there is none."""

    def label(self, name: str) -> str:
        return tr("the discards")

    @property
    def content(self) -> Hashable:
        return self.top


@dataclass(frozen=True, slots=True, order=True)
class PlacedTile:
    """A tile's first half on its group's grid, and the clockwise angle from +x to its second half."""

    tile: str
    x: int
    y: int
    turn: int


@dataclass(frozen=True, slots=True, kw_only=True)
class TileGroupSighting(Region):
    """The tiles laid around one start tile, whose name the region has."""

    tiles: tuple[PlacedTile, ...] = ()
    off_grid: tuple[str, ...] = ()
    """Tiles that touch this group without lying on its grid."""

    def label(self, name: str) -> str:
        return tr("a player's tiles")

    @property
    def content(self) -> Hashable:
        return frozenset(self.tiles), frozenset(self.off_grid)


@dataclass(frozen=True, slots=True)
class Sighting:
    """The table in one frame. What was not found is left out."""

    regions: Mapping[str, Region] = field(default_factory=dict)
    """By a name that is unique on the table: a mat's, a start tile's, `BOARD`, `ROW` or `PILE`."""
    taken_at: float = 0.0
    """Seconds on the clock that the referee uses too."""
    alike: tuple[tuple[str, str], ...] = ()
    """Pairs of colors on the table that this light does not tell apart."""
    warnings: tuple[str, ...] = ()
    """Trouble ahead that does not spoil this sighting, in words for the players."""
    fault: str = ""
    """What is wrong with the whole picture and what helps, if things are missing or unsure because of it."""
    learned: tuple["Shade", ...] = ()
    """The colors that the camera would misname at this table, and how they look. To be stored for `Watch.learned`."""

    def of(self, kind: type[AnyRegion]) -> dict[str, AnyRegion]:
        """The regions of one kind, by name."""
        return {name: region for name, region in self.regions.items() if isinstance(region, kind)}

    def contents(self) -> dict[str, Hashable]:
        """The content of each sure region."""
        return {name: region.content for name, region in self.regions.items() if region.sure}

    def with_regions(self, regions: Mapping[str, Region | None]) -> "Sighting":
        """A copy with these regions added or replaced. None leaves a region out."""
        return replace(self, regions={name: region for name, region in {**self.regions, **regions}.items() if region})

    def overlaid(self, other: "Sighting", names: Collection[str]) -> "Sighting":
        """This sighting with the named regions taken from `other`, as far as that has them."""
        return self.with_regions({name: region for name, region in other.regions.items() if name in names})


@dataclass(frozen=True, slots=True)
class Reference:
    """The picture of one printed part."""

    picture: bytes = field(repr=False)
    """An encoded PNG or JPEG."""
    width_mm: float
    height_mm: float
    spots: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """A board's spaces: the center of each, in millimeters from the picture's top-left corner."""
    spot_radius_mm: float = 0.0
    spot_titles: Mapping[str, str] = field(default_factory=dict)
    """What the players call each space, where that is more than its name."""


@dataclass(frozen=True, slots=True)
class Shade:
    """How one color of a family's pieces looks, as taught by showing them or learned in play."""

    name: str
    kind: Literal["pyramid", "zoob", "pawn"]
    tints: tuple[tuple[float, float, float], ...]
    """Of each piece that was shown: its blue, green and red over those of white paper."""
    looks_like: tuple[tuple[str, float], ...] = ()
    """How likely the network thought each of its own colors."""


def colors_of(kind: PieceKind, taught: Iterable[Shade]) -> tuple[str, ...]:
    """The colors that the network knows, and then the taught ones."""
    return tuple(dict.fromkeys([*COLORS[kind], *(shade.name for shade in taught if shade.kind == kind)]))


@dataclass(frozen=True, slots=True)
class TileWords:
    """What a game with tiles calls its things, for the camera's messages."""

    group: str = tr("tiles|group")
    """The tiles around one start tile."""
    marker: str = tr("tiles|marker")
    """What stands on one half of a start tile."""


@dataclass(frozen=True, slots=True)
class Watch:
    """What a game asks the camera to look for. It never says where the pieces are expected."""

    pieces: PieceKind | None = None
    """What lies on the mats; None when the game uses no mats."""
    colors: tuple[str, ...] = ()
    """The colors in play; empty for all of that kind of piece."""
    totals: Mapping[str, int] = field(default_factory=dict)
    """How many pieces of each color lie on all watched mats together, where that is known."""
    mats: tuple[str, ...] = MATS
    board: Reference | None = None
    pawns: tuple[str, ...] = ()
    tiles: Mapping[str, Reference] = field(default_factory=dict)
    start_tiles: Mapping[str, Reference] = field(default_factory=dict)
    tile_words: TileWords = TileWords()
    taught: tuple[Shade, ...] = ()
    """The referee adds these to what a game asks for."""
    learned: tuple[Shade, ...] = ()
    """A stored `Sighting.learned`. Changing it to nothing makes the camera forget what it has learned."""
    answers: Mapping[int, Content] = field(default_factory=dict)
    """What the players say stands in a place, by `Question.place` or `Piece.place`."""
    recorded: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """By mat, the counts that the camera last reported or the players confirmed. Only used after a restart."""
    pile: bool = False
    """Whether paper cards are played."""
    joints: bool = False
    """Whether to count how many ZOOB pieces on each mat are snapped together."""

    @property
    def candidates(self) -> tuple[str, ...]:
        """The colors that a piece may have."""
        return self.colors or (colors_of(self.pieces, self.taught) if self.pieces else ())
