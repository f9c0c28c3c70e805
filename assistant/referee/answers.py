"""What the players' answers to prompts and calls do to the game."""

import logging
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from assistant.referee import buttons, commands
from assistant.referee.agenda import prompt_id
from assistant.referee.calls import CAMERA, TABLE, YES, Call, Discarded, OpenCalls, WaitingPress
from assistant.referee.consent import Presence
from assistant.referee.corrections import Corrections
from assistant.referee.move_detector import MoveDetector
from assistant.referee.view import MOVED, Cursor, View
from assistant.rules.moves import TOO_LATE, Move, MoveError, Prompt, Refused
from assistant.storage.disputes import as_stored
from assistant.storage.game_store import GameStore
from assistant.storage.records import BOTS, PANEL, Event, Source, source_of
from i18n import joined, tr
from i18n.text import ENGLISH
from vision.sightings import Sighting

log = logging.getLogger(__name__)

_OVERRULED = tr("The camera was wrong. If a move is missing on the screen, enter it there.")

DisputeListener = Callable[[dict[str, Any]], None]
"""Is told each time that the camera is overruled, and again under the same id when the players enter the true move."""


class AnswerHandler:
    """Plays, holds or refuses each answer. It owns all that is open about the real table."""

    def __init__(
        self,
        store: GameStore,
        presence: Presence,
        clock: Callable[[], float],
        view: Callable[[], View],
        sighting: Callable[[], Sighting | None],
        on_dispute: DisputeListener | None,
    ) -> None:
        self._store, self._presence, self._clock = store, presence, clock
        self._view, self._sighting, self._on_dispute = view, sighting, on_dispute
        self.calls = OpenCalls()
        self.corrections = Corrections(clock)
        self.detector = MoveDetector(store)
        self.cursor: Cursor | None = None
        self._dispute: dict[str, Any] | None = None
        """Since the camera was overruled, until the next move."""

    def play_seen(self, move: Move) -> None:
        self._store.play(move, "camera")
        self._dispute = None

    def forget_table(self, *, lagging: bool) -> None:
        """The game has jumped, so all that was open about the table is void."""
        self.calls.clear_table()
        self.detector, self._dispute = MoveDetector(self._store), None
        if lagging:
            self.detector.expect_lag()

    # Prompts, and the presses that wait for the camera

    def answer_prompt(self, device: str, answer: commands.Answer, by_roll_button: bool) -> None:
        store, view = self._store, self._view()
        if store.match.paused:
            raise Refused(tr("The game is paused."))
        if (pieces := view.pieces) and (answer.prompt, answer.value) == (pieces.id, MOVED.value):
            store.pieces_moved(source_of(device))
            return
        prompt = next((prompt for prompt in store.prompts if prompt_id(store.match, prompt) == answer.prompt), None)
        allowed = prompt is not None and view.agenda.may_answer(device, prompt)
        # That somebody else's secret prompt is open may itself be a secret.
        if prompt is None or (prompt.secret and not allowed):
            raise Refused(TOO_LATE)
        if not allowed:
            raise Refused(tr("That is for {name} to answer.", name=store.snapshot.name(prompt.seat or "")))
        # A program knows nothing of the tap, so its next answer stands for it.
        pages = self._presence.pages()
        if pieces and (device in pages or (pages and device == PANEL)):
            raise Refused(tr("First: {steps}", steps=joined(*pieces.steps)))
        move = Move(prompt.key, answer.value)
        if not (prompt.checks_table or view.agenda.discards(prompt)):
            self._play(prompt, move, device)
            return
        if prompt.form is None:
            move.choice(prompt)
        self.calls.hold(WaitingPress(move, device, self._clock(), by_roll_button))

    def settle_presses(self) -> bool:
        """Play, refuse or go on holding each waiting press. Returns True as soon as the game has changed."""
        store, calls = self._store, self.calls
        for press in calls.take_presses():
            prompt = store.prompt(press.move.prompt)
            if prompt is None or store.match.paused:
                continue
            by_hand, discarded = store.match.entered_by_hand, self._discarded_by(prompt)
            match calls.weigh(press, prompt, discarded, self._sighting(), by_hand, self._clock()):
                case "wait":
                    calls.hold(press)
                case "play":
                    self._play(prompt, press.move, press.device)
                    return True
                case "called" if self.accept_foul():
                    calls.hold(press)
                    return True
                case "blocked" if call := calls.current:
                    if not press.by_roll_button:
                        raise Refused(tr("First: {steps}", steps=joined(*call.steps) or call.text))
                    self.cursor = buttons.advanced(self.cursor, call.id, call.choices_for(PANEL))
        return False

    def _discarded_by(self, prompt: Prompt) -> Discarded:
        """Those who lose a choice say yes on their own phone or on the panel. For one who is not there, anyone can."""
        view = self._view()
        seats = [seat for seat in view.snapshot.seats if seat.seat in view.agenda.discards(prompt)]
        devices = {seat.device for seat in seats if seat.seat not in view.away} & self._presence.connected()
        sealed = any(it.secret and it.seat == seat.seat for it in view.prompts for seat in seats)
        return Discarded(tuple(seat.name for seat in seats), frozenset(devices and {*devices, PANEL}), sealed)

    def _play(self, prompt: Prompt, move: Move, device: str) -> None:
        """Record a move that a player entered."""
        self._store.play(move, source_of(device), by_bot=device == BOTS, unseen=self._sighting() is None)
        if prompt.on_table:
            self.calls.dismiss()
            self.detector.expect_lag()
            # The move that the camera got wrong has been made already, whatever the camera shows of it.
            if self._dispute and self.detector.disregards_any and device != BOTS:
                if sighting := self._sighting():
                    self.detector.disregard(sighting)
                self._report(self._dispute)
        elif prompt.checks_table:
            self.detector.end_lag()
        self._dispute = None

    # Calls

    @property
    def call(self) -> Call | None:
        """The camera's question comes first, since its answer may settle all else."""
        if not (asked := self.corrections.asked):
            foul = self.calls.table_call if self.calls.table_call and self.calls.table_call.blocks else None
            return foul if self.corrections.is_pending else self.calls.current
        mat = self._store.snapshot.mat_name(asked.mat)
        if asked.question.reason == "count":
            text = tr("How many are here, on {mat}?", mat=mat)
        elif len(asked.question.choices[0]) > 1:
            text = tr("Which colors are these, on {mat}?", mat=mat)
        else:
            text = tr("Which color is this, on {mat}?", mat=mat)
        return Call(f"place.{asked.question.place}", "question", text, asked.choices, marks=(asked.mat,), place=asked)

    @property
    def checking(self) -> bool:
        """Whether a press is waiting for the camera."""
        return self.calls.checking or (self.corrections.is_pending and self.calls.holds_up_a_press)

    def answer_call(self, device: str, call: Call, value: object) -> None:
        store, calls, source = self._store, self.calls, source_of(device)
        if call.place:
            self.corrections.answer(str(value))
        elif press := calls.take_press_of(call):
            if value == TABLE:
                self._adopt_table(self._sighting(), source)
            elif value == YES and (prompt := store.prompt(press.move.prompt)):
                self._play(prompt, replace(press.move, ahead=press.vouches), press.device)
        elif value == TABLE:
            self._adopt_table(calls.evidence, source)
        elif value == CAMERA:
            sighting = calls.evidence or Sighting()
            store.record(Event("overrule", source, (_OVERRULED,)), important=True)
            self.detector.disregard(sighting)
            calls.dismiss()
            self._dispute = {"id": store.version, "call": ENGLISH.translate(call.text), "seen": as_stored(sighting)}
            self._report(self._dispute)
        elif value == YES:
            calls.confirm_count()
        else:
            for move in call.stories[int(str(value))].moves:
                store.play(move, source)
            calls.dismiss()

    def accept_foul(self) -> bool:
        """Where the table or those at fault want no calls, take a foul as it lies, unless the game cannot."""
        store, call, evidence = self._store, self.calls.table_call, self.calls.evidence
        if not (call and call.rule and evidence) or self._is_strict_about(evidence):
            return False
        try:
            if store.game.adopt_table(store.state, self.detector.believed(evidence)).state == store.state:
                return False
        except MoveError as error:
            log.debug("The call stands: %s", error)
            return False
        self._adopt_table(evidence, "referee")
        return True

    def _is_strict_about(self, foul: Sighting) -> bool:
        store = self._store
        gentle = {seat.seat for seat in store.snapshot.seats if seat.allowances.gentle}
        at_fault = gentle and store.game.at_fault(store.state, self.detector.believed(foul))
        return store.snapshot.plan.strict and not (at_fault and at_fault <= gentle)

    def _adopt_table(self, sighting: Sighting | None, source: Source) -> None:
        if sighting is None:
            raise Refused(tr("I cannot see the table."))
        store = self._store
        store.adopt_table(store.game.adopt_table(store.state, self.detector.believed(sighting)), source)
        self.calls.dismiss()
        self.detector.end_lag()

    def _report(self, dispute: dict[str, Any]) -> None:
        game, state = self._store.game, self._store.state
        if self._on_dispute:
            watch = game.watch(state)
            facts = {"game": game.name, "pieces": watch.pieces, "colors": watch.candidates}
            self._on_dispute(dispute | facts | {"true": as_stored(game.expected(state))})
