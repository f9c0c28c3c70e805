"""What the teaching pages may ask for, besides an edit."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from assistant.teaching.drafts import Corners
from i18n import tr

Word = Annotated[str, Meta(max_length=200)]


class _Request(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class BeginBox(_Request, frozen=True, tag="begin"):
    """Open a blank draft."""

    game: Word


class CorrectBox(_Request, frozen=True, tag="correct"):
    """Open a saved box as a draft."""

    box: Word


class BringBack(Struct, frozen=True, forbid_unknown_fields=True):
    """Make an earlier version of a box the current one."""

    box: Word
    version: Word


class DeleteBox(_Request, frozen=True, tag="drop"):
    """Remove a saved box."""

    box: Word


class DeleteColor(_Request, frozen=True, tag="forget"):
    """Remove a taught color."""

    kind: Word
    name: Word


class DeleteLearned(_Request, frozen=True, tag="unlearn"):
    """Clear the colors that the camera has learned in play."""


class DeleteDraft(_Request, frozen=True, tag="scrap"):
    """Remove a draft, whatever work is in it."""

    draft: Word


class DiscardBlank(_Request, frozen=True, tag="discard"):
    """Remove a draft with nothing in it. Any other takes the owner's `DeleteDraft`."""


class UndoEdit(_Request, frozen=True, tag="undo"):
    """Take back the last change. With the `revision` that the page shows, never one that it has not shown."""

    revision: int | None = None


class SaveBox(_Request, frozen=True, tag="finish"):
    """Make the draft a box."""


class Recrop(_Request, frozen=True, tag="recut"):
    """Cut a part out of its photo again."""

    part: Word
    corners: Corners
    id: int = 0


class PhotoPurpose(Struct, frozen=True, forbid_unknown_fields=True):
    """What a picture is for: a "color", counting the "mats", a draft's "trial", or one of its game's readers."""

    at: Word
    draft: Word = ""
    id: int = 0
    kind: Literal["pyramid", "zoob", "pawn"] = "pyramid"
    name: Word = ""


def parse(request: object, kinds: Any, *, strict: bool = True) -> Any:
    try:
        return msgspec.json.decode(msgspec.json.encode(request), type=kinds, strict=strict)
    except (msgspec.MsgspecError, TypeError, ValueError) as error:
        raise ValueError(tr("I do not understand that: {why}.", why=str(error))) from error
