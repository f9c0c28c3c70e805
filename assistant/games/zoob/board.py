"""The board as a graph: its spaces, and where a roll can lead."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from i18n import tr
from vision.color_names import color_name

Kind: TypeAlias = Literal["piece", "free", "take", "swap", "start", "safe", "finish"]
Id: TypeAlias = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}\Z")]
Path: TypeAlias = tuple[str, ...]

TITLES = {
    # Translators: kinds of space. Use the words of the printed board, which have the context "board".
    "free": tr("Free ZOOB"),
    "take": tr("Take a Friend's ZOOB"),
    "swap": tr("Swap ZOOB"),
    "safe": tr("ZOOB"),
    "finish": tr("FINISH"),
}


class Space(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One space of the board."""

    id: Id
    kind: Kind
    x: float
    y: float
    """The center, in millimeters from the board's top-left corner."""
    color: str | None = None
    """Of the piece that the space gives, or of the pawn that starts on it."""

    @property
    def protects(self) -> bool:
        return self.kind in ("safe", "finish")

    @property
    def title(self) -> str:
        if self.kind == "start":
            return tr("the {color} START", color=color_name(self.color or ""))
        if self.kind == "finish":
            return TITLES[self.kind]
        # Translators: {kind} is a color, or a title such as "Free ZOOB".
        return tr("space {number} ({kind})", number=self.id, kind=TITLES.get(self.kind) or color_name(self.color or ""))


class Board:
    """The spaces and their links, with the walks that a roll allows."""

    def __init__(self, spaces: Iterable[Space], links: Iterable[tuple[str, str]]) -> None:
        self.spaces = {space.id: space for space in spaces}
        self.starts = {space.color or "": space.id for space in self.spaces.values() if space.kind == "start"}
        self.finish = next((space.id for space in self.spaces.values() if space.kind == "finish"), "")
        self.neighbors: dict[str, list[str]] = {name: [] for name in self.spaces}
        for one, other in links:
            self.neighbors[one].append(other)
            self.neighbors[other].append(one)
        self.to_finish = self._shortest_paths(self.finish) if self.finish else {}
        """A shortest path from each space that has one."""
        self._walks: dict[tuple[str, int], dict[str, Path]] = {}

    def __getitem__(self, name: str) -> Space:
        return self.spaces[name]

    def walks(self, origin: str, roll: int) -> Mapping[str, Path]:
        """Each space that exactly `roll` steps reach without touching a space twice, with one way there."""
        if (origin, roll) not in self._walks:
            paths: list[Path] = [(origin,)]
            for _ in range(roll):
                paths = [(*path, step) for path in paths for step in self.neighbors[path[-1]] if step not in path]
            found = {path[-1]: path for path in paths}
            self._walks[origin, roll] = {name: found[name] for name in self.spaces if name in found}
        return self._walks[origin, roll]

    def stops_short(self, origin: str, roll: int) -> bool:
        """Whether this roll reaches FINISH only with steps to spare, which takes a complete card."""
        return 0 < self.steps_to_finish(origin) < roll and self.finish not in self.walks(origin, roll)

    def steps_to_finish(self, origin: str) -> int:
        return len(self.to_finish[origin]) - 1

    def _shortest_paths(self, goal: str) -> dict[str, Path]:
        paths: dict[str, Path] = {goal: (goal,)}
        queue = [goal]
        for name in queue:
            for neighbor in self.neighbors[name]:
                if neighbor not in paths:
                    paths[neighbor] = (neighbor, *paths[name])
                    queue.append(neighbor)
        return paths
