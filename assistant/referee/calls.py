"""The call about the table, and the presses that wait for the camera or for a yes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from assistant.referee.consent import ConsentRequest
from assistant.referee.corrections import PlaceQuestion
from assistant.referee.move_detector import Behind
from assistant.rules.moves import Choice, Move, Prompt, Refused
from assistant.rules.verdicts import Doubt, Foul, Partial, Same, Stories, Story, Verdict
from i18n import joined, listed, tr
from vision.sightings import Sighting

CALL_AFTER_S = 1.5
"""Long enough for a player to notice a slip and mend it unasked."""
DOUBT_AFTER_S = 4.0
"""Longer than a piece usually stays in a hand on its way from mat to mat."""
BUSY_AFTER_S = 10.0
"""A hand over a mat is normal while someone thinks."""
LOOK_S = 1.0
"""How long a press waits for the camera: enough for a hand to leave, and short enough not to feel broken."""
INSISTING_PRESSES = 3
"""Players who press this often against "not finished yet" may know better than the camera."""

YES, NO, CAMERA, TABLE = "yes", "no", "camera", "table"
"""The values of the answers."""
_TABLE_IS_RIGHT = Choice(TABLE, tr("Count the pieces as they lie"))
_OVERRIDES = (Choice(CAMERA, tr("Ignore the camera and play on")), _TABLE_IS_RIGHT)
_IS_IT_SO = (Choice(YES, tr("Yes")), Choice(CAMERA, tr("No, ignore the camera")))
_IS_IT_DONE = (Choice(YES, tr("Yes, go on"), "confirm"), Choice(NO, tr("Not yet")))


@dataclass
class WaitingPress:
    """An answer that ends a turn or somebody's choice, and so waits for a look at the table, or for their yes."""

    move: Move
    device: str
    at: float
    by_roll_button: bool
    question: "Call | None" = None
    """Asked when no picture came in time."""
    vouches: bool = False
    """Saying yes to the question leaves the camera to catch up with the move."""


class Call(Struct, frozen=True):
    """Something that the referee puts to the players, with the answers that they can give."""

    id: str
    kind: Literal["foul", "question", "consent", "doubt"]
    text: str
    choices: tuple[Choice, ...] = ()
    steps: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    rule: str | None = None
    stories: tuple[Story, ...] = ()
    """What the answers "0", "1" and so on would record."""
    request: ConsentRequest | None = None
    approvers: frozenset[str] = frozenset()
    """The devices that can say yes; none when any player can."""
    place: PlaceQuestion | None = None

    @property
    def blocks(self) -> bool:
        """Play goes on through a doubt."""
        return self.kind != "doubt"

    def involves(self, device: str | None) -> bool:
        """Whether this is a request by or to this device, which may then answer it even without a seat."""
        return self.request is not None and device in (self.request.asker, *self.approvers)

    def choices_for(self, device: str) -> tuple[Choice, ...]:
        if not self.approvers or device in self.approvers:
            return self.choices
        return (Choice(NO, tr("Never mind")),) if self.request and device == self.request.asker else self.choices[1:]


class Discarded(NamedTuple):
    """The open choices that a press would end: whose they are, and the devices that may give them up."""

    names: tuple[str, ...]
    approvers: frozenset[str]
    sealed: bool
    """One of them is secret, so no look at the table can settle it."""


class OpenCalls:
    """Owns every open call, question and waiting press, and says which of them the players see."""

    def __init__(self) -> None:
        self._serial = 0
        self.clear_table()

    def clear_table(self) -> None:
        """The game has jumped, so all that was open about the table is void."""
        self.table_call: Call | None = None
        """What the latest verdict has led to. It clears itself."""
        self.evidence: Sighting | None = None
        """The sighting that `table_call` is about."""
        self._presses: dict[str, WaitingPress] = {}
        """By the key of the prompt that each answers."""
        self._verdict: Verdict | Behind | None = None
        self._dismissed: Verdict | Behind | None = None
        self._since, self._version = 0.0, -1
        self._refused_presses = 0
        """Since the verdict last changed."""
        self._confirmed = False
        """The players have said that the camera counted right, so a foul needs no question first."""

    # What the players see

    @property
    def current(self) -> Call | None:
        """The one call that is shown and can be answered: a press's question, else the table's."""
        questions = (press.question for press in self._presses.values() if press.question)
        return next(questions, self.table_call)

    @property
    def checking(self) -> bool:
        """Whether a press is waiting for a picture."""
        return any(not press.question for press in self._presses.values())

    @property
    def holds_up_a_press(self) -> bool:
        return any(press.question for press in self._presses.values())

    @property
    def todo(self) -> tuple[str, ...]:
        """What is left to do on the table, unless a call says so."""
        verdict = None if self._table_blocks else self._verdict
        return verdict.steps if isinstance(verdict, Behind) else (verdict.text,) if isinstance(verdict, Partial) else ()

    # Presses that wait for the camera

    def hold(self, press: WaitingPress) -> None:
        """It replaces another answer to the same prompt. The same answer again changes nothing."""
        waiting = self._presses.get(press.move.prompt)
        if waiting is None or waiting.move != press.move:
            self._presses.pop(press.move.prompt, None)
            self._presses[press.move.prompt] = press

    def take_presses(self) -> Iterator[WaitingPress]:
        """Each stops waiting as it is handed out."""
        return map(self._presses.pop, list(self._presses))

    def take_press_of(self, call: Call) -> WaitingPress | None:
        """The press whose question this is, which stops waiting."""
        return next((self._presses.pop(key) for key, press in self._presses.items() if press.question == call), None)

    def weigh(
        self,
        press: WaitingPress,
        prompt: Prompt,
        discarded: Discarded,
        sighting: Sighting | None,
        entered_by_hand: bool,
        now: float,
    ) -> Literal["play", "wait", "called", "blocked"]:
        """What becomes of a press: it opens a call, or runs into one. Raises Refused when something is left to do."""
        verdict = self._verdict
        if not prompt.checks_table:
            return self._ask(press, prompt.fallback_question, _IS_IT_DONE, discarded) if discarded.names else "play"
        if sighting and sighting.taken_at > press.at and not isinstance(verdict, Doubt):
            if isinstance(verdict, Same):
                # A choice that is made on the table has been made, and leaves it as it was.
                return self._ask(press, "", _IS_IT_DONE, discarded) if discarded.sealed else "play"
            if isinstance(verdict, Partial):
                self._refused_presses += not prompt.waits_for
                if self._refused_presses >= INSISTING_PRESSES:
                    self._open_table_call(sighting)
                raise Refused(verdict.text)
            if not self._table_blocks:
                self._open_table_call(sighting)
                return "called"
        elif sighting and now - press.at < LOOK_S:
            return "wait"
        if self._table_blocks:
            return "blocked"
        press.vouches = sighting is not None and prompt.may_run_ahead
        why = verdict.text if isinstance(verdict, Doubt) else ""
        if prompt.waits_for and not press.vouches:
            raise Refused(joined(why, prompt.waits_for))
        if not (press.vouches or discarded.names) and (entered_by_hand or not prompt.fallback_question):
            return "play"
        question = tr("Is the last move finished?") if press.vouches else prompt.fallback_question
        text = question and joined(why, question)
        choices = (*_IS_IT_DONE, _TABLE_IS_RIGHT) if isinstance(verdict, Doubt) and verdict.correctable else _IS_IT_DONE
        return self._ask(press, text, choices, discarded)

    def _ask(
        self, press: WaitingPress, text: str, choices: tuple[Choice, ...], discarded: Discarded
    ) -> Literal["wait"]:
        identity = press.question.id if press.question else self._new_id()
        text = text or tr("Go on without waiting for {names}?", names=listed(discarded.names))
        press.question = Call(identity, "question", text, choices, approvers=discarded.approvers)
        return "wait"

    # The call about the table

    @property
    def _table_blocks(self) -> bool:
        return self.table_call is not None and self.table_call.blocks

    def update(self, verdict: Verdict | Behind | None, sighting: Sighting | None, version: int, now: float) -> None:
        """Open a call once a verdict has lasted long enough, and close it when the table is mended."""
        if version != self._version and isinstance(verdict, Doubt):
            self.table_call = None
        if verdict != self._verdict:
            self._verdict, self._since, self._refused_presses = verdict, now, 0
        self._version, lasted = version, now - self._since
        if isinstance(verdict, Doubt):
            # A hand that mends a foul hides the table, and the players still need to read the steps.
            if not self._table_blocks:
                if self.table_call and self.table_call.text != verdict.text:
                    self.table_call = None
                if lasted >= (BUSY_AFTER_S if verdict.busy else DOUBT_AFTER_S) and verdict != self._dismissed:
                    self._open_table_call(sighting)
        elif isinstance(verdict, Foul | Stories | Behind):
            if self._table_blocks or (lasted >= CALL_AFTER_S and not isinstance(verdict, Behind)):
                self._open_table_call(sighting)
            else:
                self.table_call = None
        elif self._refused_presses < INSISTING_PRESSES:
            self.table_call = self._dismissed = None
            self._confirmed = False

    def dismiss(self) -> None:
        """The players have answered: say no more about this verdict."""
        self._dismissed, self.table_call, self._confirmed = self._verdict, None, False

    def confirm_count(self) -> None:
        """The players say that the camera counted right, so the question becomes a foul."""
        self._confirmed = True
        self._open_table_call(self.evidence)

    def _open_table_call(self, sighting: Sighting | None) -> None:
        match verdict := self._verdict:
            case Foul() if verdict.asks and not self._confirmed:
                call = Call("", "question", verdict.asks, _IS_IT_SO, marks=verdict.marks)
            case Foul():
                call = Call("", "foul", verdict.text, _OVERRIDES, verdict.steps, verdict.marks, verdict.rule)
            case Behind():
                call = Call("", "foul", tr("The table has not caught up with the game."), _OVERRIDES, verdict.steps)
            case Stories():
                choices = (Choice(str(at), story.label) for at, story in enumerate(verdict.stories))
                call = Call("", "question", verdict.text, (*choices, *_OVERRIDES), stories=verdict.stories)
            case Partial():
                call = Call("", "question", joined(verdict.text, tr("Or is that done already?")), _OVERRIDES)
            case Doubt():
                call = Call("", "doubt", verdict.text, _OVERRIDES if verdict.correctable else ())
            case _:
                return
        # An answer means the same as long as the choices do, so the call keeps its id while it is being mended.
        before = self.table_call
        kept_id = before and (before.kind, before.choices) == (call.kind, call.choices) and before.id
        self.table_call, self.evidence = replace(call, id=kept_id or self._new_id()), sighting

    def _new_id(self) -> str:
        self._serial += 1
        return f"call.{self._version}.{self._serial}"
