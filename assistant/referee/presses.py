"""Answers that end a turn, and so have to wait for a look at the table."""

from dataclasses import dataclass
from typing import Literal

from assistant.games.moves import Choice, Move, Prompt
from assistant.games.verdicts import Doubt, Partial, Same
from assistant.referee.calls import TABLE_IS_RIGHT, Call
from assistant.referee.commands import Refused
from assistant.referee.lookout import Lookout
from assistant.referee.records import Source

LOOK_S = 1.0
"""How long a press waits for the camera: enough for a hand to leave, and short enough not to feel broken."""

YES = Choice("yes", "Yes, go on", "confirm")
NO = Choice("no", "Not yet")


@dataclass
class Press:
    id: str
    move: Move
    source: Source
    at: float
    by_roll_button: bool = False
    question: Call | None = None
    vouches: bool = False
    """Saying yes to the question leaves the camera to catch up with the move."""


def weigh(
    press: Press, prompt: Prompt, lookout: Lookout, *, called: bool, told: bool, now: float
) -> Literal["play", "wait", "call", "unfinished"]:
    """What becomes of a press. It may wait with a question, and raises Refused when something is left to do."""
    sighting, finding = lookout.sighting, lookout.finding
    if sighting and sighting.taken_at > press.at and not isinstance(finding, Doubt):
        if isinstance(finding, Partial):
            if prompt.waits_for:
                raise Refused(finding.text)
            return "unfinished"
        return "play" if isinstance(finding, Same) else "call"
    if sighting and now - press.at < LOOK_S:
        return "wait"
    if called:
        return "call"
    press.vouches = sighting is not None and prompt.may_run_ahead
    why = f"{finding.text} " if isinstance(finding, Doubt) else ""
    if prompt.waits_for and not press.vouches:
        raise Refused(f"{why}{prompt.waits_for}")
    if not press.vouches and (told or not prompt.assumes):
        return "play"
    choices = (YES, NO, TABLE_IS_RIGHT) if isinstance(finding, Doubt) and finding.correctable else (YES, NO)
    text = why + ("Is the last move finished?" if press.vouches else prompt.assumes)
    press.question = Call(press.id, "question", text, choices)
    return "wait"
