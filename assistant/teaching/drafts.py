"""What the drafts of all games share. This is a stored format: a new field needs a default."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from assistant.rules.box import Box
from assistant.rules.names import as_meant
from assistant.storage.syncing import write_private
from i18n import tr
from i18n.catalogs import translated
from i18n.stored import StoredText

FORMAT = 2
"""Format 1 did not tell guesses from facts."""
MAX_BYTES = 80_000_000
"""Of one draft's pictures: about forty photos."""
_PICTURE = re.compile(r"[0-9a-f]{20}\.(jpg|png)")

Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
Point: TypeAlias = tuple[Share, Share]
"""Of a picture's width and height."""
Corners: TypeAlias = tuple[Point, Point, Point, Point]
"""Clockwise, from the one that becomes the top left."""
WHOLE: Corners = ((0, 0), (1, 0), (1, 1), (0, 1))


@dataclass(frozen=True)
class Pictures:
    """One draft's pictures. Each is named by its content, so that undoing finds the old one still there."""

    path: Path

    def keep(self, content: bytes) -> str:
        name = hashlib.sha256(content).hexdigest()[:20] + (".png" if content.startswith(b"\x89PNG") else ".jpg")
        if sum(file.stat().st_size for file in self.path.glob("[!.]*")) + len(content) > MAX_BYTES:
            raise ValueError(tr("This box has too many photos. Save it and then correct it, which clears them away."))
        write_private(self.path / name, content)
        return name

    def read(self, name: str) -> bytes:
        if not _PICTURE.fullmatch(name):
            raise FileNotFoundError(name)
        return (self.path / name).read_bytes()


class Crop(Struct, frozen=True):
    """A flat picture of a printed part, and where in a photo it was cut out."""

    picture: str
    photo: str
    corners: Corners = WHOLE

    @classmethod
    def from_box(cls, box: Box, name: str, pictures: Pictures) -> "Crop":
        """A box has no photos, so its picture stands in for one."""
        kept = pictures.keep(box.pictures[name])
        return cls(kept, kept)

    def file_name(self, stem: str) -> str:
        return f"{stem}.{self.picture.rpartition('.')[2]}"


class TrialResult(Struct, frozen=True):
    """What the camera recognized of a draft's box on the table."""

    picture: str
    lines: tuple[StoredText, ...]
    passed: bool
    recognized: tuple[int, ...] = msgspec.field(default=(), name="tiles")
    """The parts that this trial or an earlier one has recognized."""


class Draft(Struct, frozen=True, kw_only=True):
    """A box while it is being taught. Each game adds its parts in a subclass."""

    checks: ClassVar[Mapping[str, str]] = {}
    """By the first word of a guess: the sentence that asks for it to be checked."""

    format: int = FORMAT
    id: str
    """Also that of the box which it becomes, or replaces."""
    game: str
    name: str
    revision: int = 0
    """How many changes it has had since it was opened."""
    guesses: tuple[str, ...] = ()
    """Names of what was read from a photo and is not confirmed yet. With any, the draft cannot become a box."""
    trial: TrialResult | None = None

    @classmethod
    def from_box(cls, key: str, box: Box, pictures: Pictures) -> Self:
        """Open a valid box for correction."""
        raise NotImplementedError

    def to_box(self, pictures: Pictures) -> Box:
        raise NotImplementedError

    def faults(self, pictures: Pictures) -> list[str]:
        """Why this cannot be played with yet, apart from its guesses."""
        raise NotImplementedError

    @property
    def is_blank(self) -> bool:
        raise NotImplementedError

    def page(self) -> dict[str, Any]:
        """The draft as its page gets it, in the reader's language."""
        return dict(msgspec.to_builtins(self, enc_hook=translated))

    def from_format_1(self, stored: Mapping[str, Any]) -> Self:
        """Mark what may be a guess, in a draft that was decoded from this JSON."""
        return self

    def merged_with(self, box: Box, pictures: Pictures) -> Self:
        """Take in what the saved box has learned in play since this draft was opened."""
        return self

    def with_guesses(self, *names: str) -> Self:
        return replace(self, guesses=tuple(dict.fromkeys([*self.guesses, *names])))

    def without_guesses(self, *names: str) -> Self:
        return replace(self, guesses=tuple(name for name in self.guesses if name not in names))

    @property
    def unchecked(self) -> list[str]:
        kinds = {name.partition(" ")[0] for name in self.guesses}
        return [sentence for kind, sentence in self.checks.items() if kind in kinds]


GameDraft = TypeVar("GameDraft", bound=Draft)


class Edit(Struct, Generic[GameDraft], frozen=True, tag_field="do", forbid_unknown_fields=True):
    """What one tap does to a draft. It names only the value that was tapped, so that two phones can share a draft."""

    def apply(self, draft: GameDraft) -> GameDraft:
        """Raises ValueError with words for the owner."""
        raise NotImplementedError


class Rename(Edit[Draft], frozen=True, tag="rename"):
    """Name the box."""

    name: str

    def apply(self, draft: Draft) -> Draft:
        return replace(draft, name=typed_name(self.name))


class ConfirmGuesses(Edit[Draft], frozen=True, tag="confirm"):
    """A person has looked at these guesses and says that they are right."""

    guesses: tuple[str, ...]

    def apply(self, draft: Draft) -> Draft:
        return draft.without_guesses(*self.guesses)


class _Numbered(Protocol):
    @property
    def id(self) -> int: ...


Part = TypeVar("Part", bound=_Numbered)
"""A struct for one space, card or tile."""


def next_id(parts: Iterable[_Numbered]) -> int:
    return max((part.id for part in parts), default=0) + 1


def ids_for(names: Sequence[str]) -> dict[str, int]:
    """Numbers for the parts of a box. They keep those that they were taught with."""
    own = {name: int(name) for name in names if name.isdecimal() and len(name) < 5}
    return own if len(set(own.values())) == len(names) else {name: at for at, name in enumerate(names, 1)}


def find(parts: Sequence[Part], number: int) -> Part:
    for part in parts:
        if part.id == number:
            return part
    raise ValueError(tr("That is no longer in this box."))


def changed(parts: Sequence[Part], number: int, **changes: object) -> tuple[Part, ...]:
    old = find(parts, number)
    return tuple(replace(part, **changes) if part is old else part for part in parts)  # type: ignore[type-var]


def without(parts: Sequence[Part], number: int) -> tuple[Part, ...]:
    old = find(parts, number)
    return tuple(part for part in parts if part is not old)


def typed_name(typed: str, longest: int = 40) -> str:
    if not (name := as_meant(typed)):
        raise ValueError(tr("Type a name first."))
    if len(name) > longest:
        raise ValueError(tr("That name is too long: it may have {count} letters.", count=longest))
    return name


def typed_length(mm: float, least: int, most: int) -> float:
    if not least <= mm <= most:
        raise ValueError(
            tr("The long side has to be between {least} and {most} cm.", least=least // 10, most=most // 10)
        )
    return mm
