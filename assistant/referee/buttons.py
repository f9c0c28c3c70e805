"""What the roll and confirm buttons mean at each moment."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.games.moves import Button, Choice


class Asked(NamedTuple):
    """A prompt or a call, as far as the panel cares."""

    id: str
    choices: Sequence[Choice]


class Pick(NamedTuple):
    id: str
    value: str


def direct(button: Button, asked: Sequence[Asked]) -> Pick | None:
    """The first answer that has this button to itself."""
    picks = (Pick(ask.id, choice.value) for ask in asked for choice in ask.choices if choice.button == button)
    return next(picks, None)


def stepped(cursor: Pick | None, ask: Asked) -> Pick:
    """The cursor after one more press of roll."""
    picks = [Pick(ask.id, choice.value) for choice in ask.choices]
    return picks[(picks.index(cursor) + 1) % len(picks)] if cursor in picks else picks[0]


def still_open(cursor: Pick | None, asked: Sequence[Asked]) -> bool:
    return any(Pick(ask.id, choice.value) == cursor for ask in asked for choice in ask.choices)
