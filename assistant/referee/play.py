"""A game in progress: answers, presses that wait for the camera, calls and their overrides, and undo."""

import logging
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from assistant.referee import presses
from assistant.referee.calls import CAMERA_IS_WRONG, CONFIRMED, TABLE_IS_RIGHT, Call, Caller
from assistant.referee.move_detector import Behind, MoveDetector
from assistant.referee.presses import Press
from assistant.rules.moves import Choice, Move, MoveError, Prompt, Refused
from assistant.rules.verdicts import Partial
from assistant.storage.disputes import as_stored
from assistant.storage.game_store import EXPORTED, GameStore
from assistant.storage.records import BOTS, Event, Source, Undo
from vision.sightings import Sighting

log = logging.getLogger(__name__)

Dispute = Callable[[dict[str, Any]], None]
"""Is told of each "the camera is wrong", and again under the same id when the players enter the true move."""

_CONSENT = (Choice("yes", "Yes, undo it", "confirm"), Choice("no", "No, keep it"))


class Play:
    def __init__(self, store: GameStore, clock: Callable[[], float], on_dispute: Dispute | None) -> None:
        self._book = store
        self._clock = clock
        self._on_dispute = on_dispute
        self.detector = MoveDetector(store)
        self._caller = Caller()
        self._presses: list[Press] = []
        self._pressed = 0
        self._consent: tuple[int, Call, Undo] | None = None
        """The version at which an undo was asked for, the call that asks the others, and the undo."""
        self._dispute: dict[str, Any] | None = None
        match, latest = store.snapshot.match, store.journal.latest()
        if match and latest and (match.entered_by_hand or match.epoch == latest.version != match.id):
            self.detector.expect_lag()

    @property
    def call(self) -> Call | None:
        if self._consent and self._consent[0] == self._book.version:
            return self._consent[1]
        return next((press.question for press in self._presses if press.question), self._caller.call)

    @property
    def checking(self) -> bool:
        return any(not press.question for press in self._presses)

    @property
    def todo(self) -> tuple[str, ...]:
        finding = self.detector.finding
        if self._caller.blocks:
            return ()
        return finding.steps if isinstance(finding, Behind) else (finding.text,) if isinstance(finding, Partial) else ()

    def reset(self, *, lagging: bool) -> None:
        """The game has jumped, so all that was open about the table is void."""
        self._caller, self._presses, self._dispute = Caller(), [], None
        self.detector.forget()
        if lagging:
            self.detector.expect_lag()

    def advance(self) -> Press | None:
        """Catch up with the camera and the clock. Returns a press that ran into a call, if one did."""
        self._judge()
        for press in list(self._presses):
            prompt = self._book.prompt(press.move.prompt)
            self._presses.remove(press)
            if prompt is None or self._book.match.paused:
                continue
            called, entered_by_hand = self._caller.blocks, self._book.match.entered_by_hand
            match presses.weigh(
                press, prompt, self.detector, called=called, entered_by_hand=entered_by_hand, now=self._clock()
            ):
                case "wait":
                    self._presses.append(press)
                case "play":
                    self._play(prompt, press.move, press.source)
                    self._judge()
                case "unfinished":
                    self._caller.turn_away(self.detector.sighting)
                case "call" if called:
                    return press
                case "call":
                    self._call_now(press)
        return None

    def _call_now(self, press: Press) -> None:
        self._caller.speak(self.detector.sighting)
        if self._keep_score():
            self._presses.append(press)

    def _judge(self) -> None:
        self._look()
        self._keep_score()

    def _look(self) -> None:
        self.detector.judge()
        self._caller.update(self.detector.finding, self.detector.sighting, self._book.version, self._clock())

    def _keep_score(self) -> bool:
        """At a table that wants no calls, take a foul as it lies, unless the game cannot."""
        store, call, evidence = self._book, self._caller.call, self._caller.evidence
        if store.snapshot.plan.strict or not (call and call.rule and evidence):
            return False
        try:
            if store.game.adopt_table(store.state, self.detector.believed(evidence)).state == store.state:
                return False
        except MoveError as error:
            log.debug("The call stands: %s", error)
            return False
        self._correct(evidence, "referee")
        self._look()
        return True

    def answer(self, prompt: Prompt, value: object, source: Source, *, by_roll_button: bool = False) -> None:
        move = Move(prompt.key, value)
        if not prompt.checks_table:
            self._play(prompt, move, source)
        elif all(press.move != move for press in self._presses):
            if prompt.form is None:
                move.choice(prompt)
            self._presses = [press for press in self._presses if press.move.prompt != prompt.key]
            self._pressed += 1
            identity = f"press.{self._book.version}.{self._pressed}"
            self._presses.append(Press(identity, move, source, self._clock(), by_roll_button))

    def _play(self, prompt: Prompt, move: Move, source: Source) -> None:
        self._book.play(move, source)
        if prompt.on_table:
            self._caller.dismiss()
            self.detector.expect_lag()
            if self._dispute and self.detector.has_excuses:
                self._report(self._dispute)
        elif prompt.checks_table:
            self.detector.end_lag()
        self._dispute = None

    def answer_call(self, call: Call, value: object, source: Source) -> None:
        if all(choice.value != value for choice in call.choices):
            raise Refused("That is not one of the answers.")
        press = next((press for press in self._presses if press.id == call.id), None)
        if call.kind == "consent" and self._consent:
            undo, self._consent = self._consent[2], None
            if value == "yes":
                self._undo(undo, source)
        elif press:
            self._answer_question(press, value, source)
        elif value == TABLE_IS_RIGHT.value:
            self._correct(self._caller.evidence, source)
        elif value == CAMERA_IS_WRONG.value:
            self._overrule(call, source)
        elif value == CONFIRMED.value:
            self._caller.confirm()
        else:
            for move in self._caller.stories[int(str(value))].moves:
                self._book.play(move, source)
            self._caller.dismiss()

    def _answer_question(self, press: Press, value: object, source: Source) -> None:
        self._presses.remove(press)
        prompt = self._book.prompt(press.move.prompt)
        if value == TABLE_IS_RIGHT.value:
            self._correct(self.detector.sighting, source)
        elif value == presses.YES.value and prompt:
            self._play(prompt, replace(press.move, ahead=press.vouches), press.source)

    def _correct(self, sighting: Sighting | None, source: Source) -> None:
        if sighting is None:
            raise Refused("I cannot see the table.")
        store = self._book
        store.adopt_table(store.game.adopt_table(store.state, self.detector.believed(sighting)), source)
        self._caller.dismiss()
        self.detector.end_lag()

    def _overrule(self, call: Call, source: Source) -> None:
        sighting = self._caller.evidence or Sighting()
        self._book.record(Event("overrule", source, ("The camera was wrong. Play goes on.",)))
        self.detector.excuse(sighting)
        self._caller.dismiss()
        self._dispute = {"id": self._book.version, "call": call.text, "seen": as_stored(sighting)}
        self._report(self._dispute)

    def _report(self, dispute: dict[str, Any]) -> None:
        game, state = self._book.game, self._book.state
        if self._on_dispute:
            watch = game.watch(state)
            facts = {"game": game.name, "pieces": watch.pieces, "colors": watch.candidates}
            self._on_dispute(dispute | facts | {"true": as_stored(game.expected(state))})

    def ask_undo(self, undo: Undo | None, device: str | None, source: Source) -> None:
        """Undo at once, or ask for a second player's consent when that would go back past something revealed."""
        snapshot = self._book.snapshot
        if undo is None:
            raise Refused("There is nothing to undo.")
        people = [seat for seat in snapshot.seats if not seat.bot]
        exported = self._book.exported
        if not (undo.needs_consent or exported) or len(people) < 2 or device == BOTS:
            self._undo(undo, source)
            return
        who = next((seat.name for seat in people if seat.device == device and seat.phone), "Someone")
        text = f"{who} wants to undo this: {undo.text} {EXPORTED + ' ' if exported else ''}Does a second player agree?"
        # Where all share one screen, the second player answers on it too.
        shared = all(seat.device == device for seat in people)
        call = Call(
            f"consent.{self._book.version}.{undo.to}", "consent", text, _CONSENT, not_for=None if shared else device
        )
        self._consent = (self._book.version, call, undo)

    def _undo(self, undo: Undo, source: Source) -> None:
        self._book.undo(undo, source)
        self.reset(lagging=True)
