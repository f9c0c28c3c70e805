"""What a game makes of a sighting. Every text here is public."""

from typing import TypeAlias

from msgspec import Struct

from assistant.rules.moves import Move


class Same(Struct, frozen=True):
    """The table shows the state."""


class Moves(Struct, frozen=True):
    """The table shows the result of these legal moves. None of them uses chance."""

    moves: tuple[Move, ...]


class Partial(Struct, frozen=True):
    """The table shows part of a legal move."""

    text: str
    """What is left to do."""
    retract: Move | None = None
    """Takes back the open move, which the table no longer shows."""


class Story(Struct, frozen=True):
    """One sequence of moves that would explain the table."""

    label: str
    moves: tuple[Move, ...]


class Stories(Struct, frozen=True):
    """The table fits several stories, or one that needs a roll, draw or bid that nobody entered."""

    text: str
    stories: tuple[Story, ...]
    """The likeliest first."""


class Foul(Struct, frozen=True):
    """The table shows something that the rules do not allow."""

    text: str
    rule: str
    steps: tuple[str, ...]
    """The fewest steps that mend it."""
    marks: tuple[str, ...] = ()
    """What the game's page highlights: mats, spaces or edges, in that game's own names."""
    asks: str = ""
    """For a count that no total confirms: a question to ask first. Only a yes makes it a call."""


class Doubt(Struct, frozen=True):
    """The sighting does not settle it. Wrong totals are a doubt, never a foul."""

    text: str
    """What would help."""
    busy: bool = False
    """A hand is in the way, which passes without anyone's help."""
    correctable: bool = False
    """All is in plain view, so the players may answer that the table is right, as when a piece is lost."""
    region: str = ""
    """The mat that has to be counted first, if that is the doubt. The camera may have a question about it."""


Verdict: TypeAlias = Same | Moves | Partial | Stories | Foul | Doubt
