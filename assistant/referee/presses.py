"""Answers that end a turn, and so have to wait for a look at the table."""

from dataclasses import dataclass
from typing import Literal

from assistant.referee.calls import TABLE_IS_RIGHT, Call
from assistant.referee.move_detector import MoveDetector
from assistant.rules.moves import Choice, Move, Prompt, Refused
from assistant.rules.verdicts import Doubt, Partial, Same
from assistant.storage.records import Source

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
    press: Press, prompt: Prompt, detector: MoveDetector, *, called: bool, entered_by_hand: bool, now: float
) -> Literal["play", "wait", "call", "unfinished"]:
    """What becomes of a press. It may wait with a question, and raises Refused when something is left to do."""
    sighting, finding = detector.sighting, detector.finding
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
    if not press.vouches and (entered_by_hand or not prompt.fallback_question):
        return "play"
    choices = (YES, NO, TABLE_IS_RIGHT) if isinstance(finding, Doubt) and finding.correctable else (YES, NO)
    text = why + ("Is the last move finished?" if press.vouches else prompt.fallback_question)
    press.question = Call(press.id, "question", text, choices)
    return "wait"
