"""When a finding has lasted long enough to be said aloud, and how it can be answered."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from assistant.referee.move_detector import Behind, Finding
from assistant.rules.moves import Choice, Refused
from assistant.rules.verdicts import Doubt, Foul, Partial, Stories, Story
from vision.sightings import Sighting

CALL_AFTER_S = 1.5
"""Long enough for a player to notice a slip and mend it unasked."""
DOUBT_AFTER_S = 4.0
"""Longer than a piece usually stays in a hand on its way from mat to mat."""
BUSY_AFTER_S = 10.0
"""A hand over a mat is normal while someone thinks."""

INSISTING_PRESSES = 3
"""Players who press this often against "not finished yet" may know better than the camera."""

CAMERA_IS_WRONG = Choice("camera", "The camera is wrong")
TABLE_IS_RIGHT = Choice("table", "The table is right")
CONFIRMED = Choice("yes", "Yes")


class Call(Struct, frozen=True):
    id: str
    kind: Literal["foul", "question", "consent", "doubt"]
    text: str
    choices: tuple[Choice, ...] = ()
    steps: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    rule: str | None = None
    not_for: str | None = None
    """The device that asked for a consent, and so cannot give it."""


class Caller:
    """Turns findings into at most one open call, which clears itself."""

    def __init__(self) -> None:
        self.call: Call | None = None
        self.evidence: Sighting | None = None
        """The sighting that the call is about."""
        self.stories: tuple[Story, ...] = ()
        self._finding: Finding | None = None
        self._since = 0.0
        self._version = -1
        self._calls = 0
        self._presses = 0
        """Those that the present finding has turned away."""
        self._dismissed: Finding | None = None
        self._confirmed = False
        """The players have said that the camera counted right, so a foul needs no question first."""

    @property
    def blocks(self) -> bool:
        return self.call is not None and self.call.kind != "doubt"

    def dismiss(self) -> None:
        """The players have answered: say no more about this finding."""
        self._dismissed, self.call, self._confirmed = self._finding, None, False

    def turn_away(self, sighting: Sighting | None) -> None:
        """Say what is left to do. Whoever insists is offered the overrides, so that a misreading stops nobody."""
        assert isinstance(self._finding, Partial), "only a part of a move turns a press away"
        self._presses += 1
        if self._presses >= INSISTING_PRESSES:
            self.speak(sighting)
        raise Refused(self._finding.text)

    def confirm(self) -> None:
        self._confirmed = True
        self.speak(self.evidence)

    def update(self, finding: Finding | None, sighting: Sighting | None, version: int, now: float) -> None:
        if version != self._version and isinstance(finding, Doubt):
            self.call = None
        if finding != self._finding:
            self._finding, self._since, self._presses = finding, now, 0
        self._version = version
        if isinstance(finding, Doubt):
            # A hand that mends a foul hides the table, and the players still need to read the steps.
            if not self.blocks:
                lasted = now - self._since >= (BUSY_AFTER_S if finding.busy else DOUBT_AFTER_S)
                self.call = None if self.call is None or self.call.text != finding.text else self.call
                if lasted and finding != self._dismissed:
                    self.speak(sighting)
        elif isinstance(finding, Foul | Stories | Behind):
            lasted = now - self._since >= CALL_AFTER_S and not isinstance(finding, Behind)
            if lasted or self.blocks:
                self.speak(sighting)
            else:
                self.call = None
        elif self._presses < INSISTING_PRESSES:
            self.call = self._dismissed = None
            self._confirmed = False

    def speak(self, sighting: Sighting | None) -> None:
        """Call the present finding now."""
        finding, overrides = self._finding, (CAMERA_IS_WRONG, TABLE_IS_RIGHT)
        self.stories = finding.stories if isinstance(finding, Stories) else ()
        match finding:
            case Foul() if finding.asks and not self._confirmed:
                answers = (CONFIRMED, replace(CAMERA_IS_WRONG, label="No, the camera is wrong"))
                call = Call("", "question", finding.asks, answers, marks=finding.marks)
            case Foul():
                call = Call("", "foul", finding.text, overrides, finding.steps, finding.marks, finding.rule)
            case Behind():
                call = Call("", "foul", "The table has not caught up with the game.", overrides, finding.steps)
            case Stories():
                stories = (Choice(str(at), story.label) for at, story in enumerate(finding.stories))
                call = Call("", "question", finding.text, (*stories, *overrides))
            case Partial():
                call = Call("", "question", f"{finding.text} Or is that done already?", overrides)
            case Doubt():
                call = Call("", "doubt", finding.text, overrides if finding.correctable else ())
            case _:
                return
        # An answer means the same as long as the choices do, so the call keeps its id while it is being mended.
        if self.call and (self.call.kind, self.call.choices) == (call.kind, call.choices):
            identity = self.call.id
        else:
            self._calls += 1
            identity = f"call.{self._version}.{self._calls}"
        self.call, self.evidence = replace(call, id=identity), sighting
