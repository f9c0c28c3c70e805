"""What the teaching page may ask for, besides an edit."""

from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from assistant.teaching.drafts import Corners

Word = Annotated[str, Meta(max_length=200)]


class _Request(Struct, frozen=True, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    pass


class Begin(_Request, frozen=True):
    game: Literal["zoob", "zoo"]


class Correct(_Request, frozen=True):
    box: Word


class DeleteBox(_Request, frozen=True, tag="drop"):
    box: Word


class DeleteColor(_Request, frozen=True, tag="forget"):
    kind: Word
    name: Word


class DeleteDraft(_Request, frozen=True, tag="scrap"):
    draft: Word


class Undo(_Request, frozen=True):
    pass


class Finish(_Request, frozen=True):
    pass


class Discard(_Request, frozen=True):
    """A draft with nothing in it. Any other takes the owner's `DeleteDraft`."""


class Recut(_Request, frozen=True):
    part: Literal["board", "card", "tile"]
    corners: Corners
    id: int = 0


class Look(Struct, frozen=True, forbid_unknown_fields=True):
    """What a picture is for."""

    at: Literal["board", "cards", "card", "pieces", "counts", "tiles", "tile", "trial", "color", "mats"]
    draft: Word = ""
    card: int = 0
    kind: Literal["pyramid", "zoob", "pawn"] = "pyramid"
    name: Word = ""


Order: TypeAlias = Begin | Correct
Removal: TypeAlias = DeleteBox | DeleteColor | DeleteDraft
Step: TypeAlias = Undo | Finish | Discard | Recut


def parse(request: object, kinds: Any, *, strict: bool = True) -> Any:
    try:
        return msgspec.json.decode(msgspec.json.encode(request), type=kinds, strict=strict)
    except (msgspec.MsgspecError, TypeError, ValueError) as error:
        raise ValueError(f"I do not understand that: {error}.") from error
