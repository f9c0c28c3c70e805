"""What reaches the referee: its messages, and the commands that a phone may send."""

from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct

from assistant.rules.moves import Button, Refused
from assistant.rules.pieces import Count
from assistant.rules.setup import Strength
from i18n import tr
from vision.sightings import Sighting

Word = Annotated[str, Meta(max_length=200)]
Number = Annotated[int, Meta(ge=0, lt=2**53)]
MOST_IN_A_STACK = 15


class FromPhone(NamedTuple):
    """A command as a device sent it, not yet parsed."""

    device: str
    command: object
    as_panel: bool = False
    """From a table screen that has shown that it is in the room."""


class FromPanel(NamedTuple):
    """A press of one of the panel's buttons."""

    button: Button | Literal["undo"]


class CameraLost(NamedTuple):
    """The camera has stopped giving pictures."""

    why: str


Message: TypeAlias = FromPhone | FromPanel | Sighting | CameraLost | None
"""None says only that time has passed."""


class _Command(Struct, frozen=True, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    pass


class Sit(_Command, frozen=True):
    """Take a free seat in the lobby, or add a bot or a player without a phone."""

    name: Word
    seat: Word | None = None
    phone: bool = True
    bot: bool = False
    picture: Word | None = None
    """For the profile that a new name gets."""


class Leave(_Command, frozen=True):
    """In the lobby the seat is freed; in a game a bot plays on."""

    seat: Word


class TakeOver(_Command, frozen=True, tag="claim"):
    """Move a seat, with its secrets, to the sender's device."""

    seat: Word


class Adjust(_Command, frozen=True):
    """Change the house rules for one seat, in the lobby. What is left out stays as it is."""

    seat: Word
    head_start: Number | None = None
    """A step of the chosen game's head starts, or 0 for none."""
    gentle: bool | None = None
    strength: Strength | None = None


class Choose(_Command, frozen=True):
    """Change the set-up. What is left out stays as it is."""

    game: Word | None = None
    options: dict[Word, bool | int | None] = {}
    pieces: dict[Word, Count] | None = None
    strict: bool | None = None
    box: Word | None = None


class Start(_Command, frozen=True):
    """Start the chosen game."""


class Answer(_Command, frozen=True):
    """Answer a prompt or a call, named by its id."""

    prompt: Word
    value: Any = None


class Correct(_Command, frozen=True):
    """Tell the camera the colors of all that stands in one place on a mat."""

    place: Number
    colors: Annotated[tuple[Word, ...], Meta(max_length=MOST_IN_A_STACK)]


class Unwatch(_Command, frozen=True):
    """Enter one mat by hand while the camera follows the rest. With None, it follows them all again."""

    mat: Word | None


class Press(_Command, frozen=True):
    """One of the panel's buttons, from the table screen's keyboard. With a `version`, only while that is current."""

    button: Button
    version: Number | None = None


class Undo(_Command, frozen=True):
    """Take back the last step, which is named so that a second tap takes back no other."""

    step: Number


class Rewind(_Command, frozen=True):
    """Go back to the game as it was after this event."""

    version: Number


class Pause(_Command, frozen=True):
    """Begin or end a pause."""

    on: bool


class End(_Command, frozen=True):
    """Back to the lobby. An unfinished game is put away, and can be resumed."""

    game: Number


class Rematch(_Command, frozen=True):
    """Follow this game with another, with the same players and set-up."""

    game: Number


class Resume(_Command, frozen=True):
    """Take up a game that was put away."""

    game: Number


_AboutSeats: TypeAlias = Sit | Leave | TakeOver | Adjust
_AboutTheCamera: TypeAlias = Correct | Unwatch
Command: TypeAlias = (
    _AboutSeats | _AboutTheCamera | Choose | Start | Answer | Press | Undo | Rewind | Pause | End | Rematch | Resume
)


def parse(command: object) -> Command:
    if isinstance(command, Command):
        return command
    try:
        # Going through JSON refuses what could not be stored, such as half of a surrogate pair.
        parsed: Command = msgspec.json.decode(msgspec.json.encode(command), type=Command)
    except (msgspec.MsgspecError, TypeError, ValueError, RecursionError) as error:
        raise Refused(tr("I do not understand that command: {error}.", error=str(error))) from error
    return parsed
