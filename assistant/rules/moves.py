"""Prompts, which a game offers, and moves, which answer them."""

from collections.abc import Mapping
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from i18n import listed, tr

T = TypeVar("T")
Button = Literal["roll", "confirm"]
TOO_LATE = tr("That moment has passed.")


class Refused(ValueError):
    """A request that changes nothing. The message is for the person who made it."""


class MoveError(ValueError):
    """A move that changes nothing. The message is for the player who made it."""


class InvalidMove(MoveError):
    """The answer does not have the shape that the prompt asks for."""


class IllegalMove(MoveError):
    """The rules do not allow this move now."""


class Choice(Struct, frozen=True):
    """One answer that a prompt offers."""

    value: str
    label: str
    button: Button | None = None
    """The panel button that gives this answer. Without one, roll steps through the choices and confirm takes one."""

    def __post_init__(self) -> None:
        # A value comes back as the answer, so it is never translated.
        msgspec.structs.force_setattr(self, "value", str.__str__(self.value))


class Prompt(Struct, frozen=True, kw_only=True):
    """Something that a player can answer now."""

    key: str
    """Stays the same while the prompt means the same, and never comes back once the game has moved on."""
    kind: str
    seat: str | None
    """Who answers; None for any player."""
    text: str
    choices: tuple[Choice, ...] = ()
    form: Mapping[str, Any] | None = None
    """What the game's page needs to build an answer that is more than a choice."""
    optional: bool = False
    """The table does not wait for it, as for a change to a finished move. No screen makes it the main thing."""
    discards: tuple[str, ...] = ()
    """The seats whose open choice an answer would end. Until they have chosen it is not due, and they are asked."""
    revises: tuple[str, ...] = ()
    """For a change to a move: the keys of the prompts whose answers it replaces, in the log and the chart too."""
    secret: bool = False
    """Shown to its seat alone, and never answered on the panel."""
    on_table: bool = False
    """Answered by moving things, so that a phone is needed only when the camera misses it."""
    checks_table: bool = False
    """Answering ends what is open on the table, so the referee looks first, and an open call blocks it."""
    fallback_question: str = ""
    """The question to ask before a choice is discarded, or with `checks_table` when the camera cannot vouch."""
    waits_for: str = ""
    """What is left to do before this can be answered."""
    may_run_ahead: bool = False
    """With `checks_table`: the players may vouch that the open move is done, and leave the camera to catch up."""
    needs_human_check: bool = False
    """Asks for a look at something real, so a bot answers only when no person is asked too."""
    bot_cannot_answer: bool = False
    """A bot cannot know the answer, so for a bot's seat any player gives it."""


class Move(Struct, frozen=True):
    """An answer to a prompt."""

    prompt: str
    """The key of the prompt that it answers."""
    value: Any = None
    """A choice's value, or the JSON that the prompt's form leads to."""
    ahead: bool = False
    """The players vouch that the open move is done; see `Prompt.may_run_ahead`."""

    def __post_init__(self) -> None:
        # As with a choice: a hint sends the value to a phone, and it comes back as the answer.
        if isinstance(self.value, str):
            msgspec.structs.force_setattr(self, "value", str.__str__(self.value))

    def read(self, shape: type[T]) -> T:
        try:
            return msgspec.convert(self.value, shape)
        except msgspec.ValidationError as error:
            raise InvalidMove(tr("That is not an answer to this question: {error}.", error=str(error))) from error

    def choice(self, prompt: Prompt) -> str:
        """The value, which has to be one of the prompt's choices."""
        value = self.read(str)
        if not prompt.choices:
            raise IllegalMove(TOO_LATE)
        if all(choice.value != value for choice in prompt.choices):
            labels = listed((choice.label for choice in prompt.choices), "comma")
            raise IllegalMove(tr("Choose one of these: {choices}.", choices=labels))
        return value
