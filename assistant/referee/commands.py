"""What a phone may ask of the referee."""

from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from assistant.rules.moves import Refused
from assistant.rules.pieces import Count

Word = Annotated[str, Meta(max_length=200)]
Number = Annotated[int, Meta(ge=0, lt=2**53)]


class _Command(Struct, frozen=True, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    pass


class Sit(_Command, frozen=True):
    name: Word
    seat: Word | None = None
    phone: bool = True
    bot: bool = False


class Leave(_Command, frozen=True):
    """In the lobby the seat is freed; in a game a bot plays on."""

    seat: Word


class Claim(_Command, frozen=True):
    seat: Word


class Choose(_Command, frozen=True):
    game: Word | None = None
    options: dict[Word, bool | int | None] = {}
    pieces: dict[Word, Count] | None = None
    strict: bool | None = None
    box: Word | None = None


class Start(_Command, frozen=True):
    pass


class Answer(_Command, frozen=True):
    prompt: Word
    value: Any = None


class Undo(_Command, frozen=True):
    step: Number


class Rewind(_Command, frozen=True):
    """Go back to the game as it was after this event."""

    version: Number


class Pause(_Command, frozen=True):
    on: bool


class End(_Command, frozen=True):
    """Back to the lobby. An unfinished game is put away, and can be resumed."""

    game: Number


class Rematch(_Command, frozen=True):
    game: Number


class Resume(_Command, frozen=True):
    game: Number


Command: TypeAlias = Sit | Leave | Claim | Choose | Start | Answer | Undo | Rewind | Pause | End | Rematch | Resume


def parse(command: object) -> Command:
    if isinstance(command, Command):
        return command
    try:
        # Going through JSON refuses what could not be stored, such as half of a surrogate pair.
        parsed: Command = msgspec.json.decode(msgspec.json.encode(command), type=Command)
    except (msgspec.MsgspecError, TypeError, ValueError, RecursionError) as error:
        raise Refused(f"I do not understand that command: {error}.") from error
    return parsed
