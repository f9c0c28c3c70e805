"""Where commands, presses, sightings and time come in, and one view comes out."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal

from msgspec.structs import replace as replace_struct

from assistant.referee import buttons, commands, lobby
from assistant.referee.agenda import PiecesToMove, prompt_id
from assistant.referee.announcements import Announcements
from assistant.referee.calls import CAMERA, TABLE, YES, Call, Discarded, OpenCalls, WaitingPress
from assistant.referee.commands import CameraLost, FromPanel, FromPhone, Message
from assistant.referee.consent import ConsentRequest, Handover, Presence
from assistant.referee.move_detector import MOST_ROUNDS, MoveDetector
from assistant.referee.requests import OpenRequests
from assistant.referee.view import MOVED, Cursor, Equipment, View, camera_report
from assistant.rules.box import Box
from assistant.rules.contract import Games
from assistant.rules.moves import TOO_LATE, Button, Move, MoveError, Prompt, Refused
from assistant.rules.setup import Setup
from assistant.storage.disputes import as_stored
from assistant.storage.game_store import EXPORTED, GameStore
from assistant.storage.journal import Journal, JournalError
from assistant.storage.photos import PhotoStore
from assistant.storage.records import BOTS, PANEL, Event, Source, UndoPoint, source_of
from assistant.storage.taught_assets import TaughtAssets
from vision.sightings import Sighting, Watch

log = logging.getLogger(__name__)

UNDOING_S = 10.0
"""Bots wait this long after an undo: time to see where the game is, and to go back another step."""
_OVERRULED = "The camera was wrong. If a move is missing on the screen, enter it there."

DisputeListener = Callable[[dict[str, Any]], None]
"""Is told each time that the camera is overruled, and again under the same id when the players enter the true move."""


class Referee:
    """Turns messages into recorded events and a view.

    It has no thread or clock of its own, so a rehearsal can drive it. `RefereeThread` makes it safe to share.
    """

    def __init__(
        self,
        games: Games,
        journal: Journal,
        clock: Callable[[], float],
        boxes: Mapping[str, Box] | None = None,
        seed: str | None = None,
        on_dispute: DisputeListener | None = None,
        photos: PhotoStore | None = None,
        assets: TaughtAssets | None = None,
    ) -> None:
        recovery = journal.recovery
        self.store = GameStore(games, journal, boxes or {}, seed, photos, assets)
        self.presence = Presence(clock)
        self._clock, self._on_dispute = clock, on_dispute
        self.equipment = Equipment()
        self._announcements = Announcements(clock, self.store.version)
        self._calls = OpenCalls()
        self._requests = OpenRequests(self.store, self.presence, self.announce, self._undo)
        self._detector = MoveDetector(self.store)
        self._dispute: dict[str, Any] | None = None
        self._cursor: Cursor | None = None
        self._undone: tuple[int, UndoPoint | None, float] = -1, None, 0.0
        """Where the last undo left the game, and when."""
        # What the camera last reported, and what it is asked for.
        self._latest: Sighting | None = None
        self._trouble = ""
        self._counted: Mapping[str, int] = {}
        self.watch, self._watch_version, self._expected, self._uses_camera = Watch(), -1, Sighting(), True
        match, last = self.store.snapshot.match, journal.latest()
        if match and last and (match.entered_by_hand or match.epoch == last.version != match.id):
            self._detector.expect_lag()
        if recovery:
            self.announce(recovery)
        self._update_watch()
        self.view = self._view()

    # One move, from start to end. docs/one-move.md walks through it.

    def handle(self, message: Message) -> None:
        """The whole way from a command, a press, a sighting or a tick of the clock to the journal and the view.

        Raises Refused for a phone's command that changed nothing. Any other refusal is announced on every screen.
        """
        store, version = self.store, self.store.version
        sender_waits = isinstance(message, FromPhone)
        try:
            # 1. Take the message in. A press on the panel becomes the command that a phone would send.
            match message:
                case FromPhone(device, sent, as_panel):
                    self.presence.heard_from(device)
                    self._carry_out(device, commands.parse(sent), as_panel=as_panel)
                    sender_waits = store.version == version
                case FromPanel(button):
                    self._press(button)
                case Sighting():
                    self._latest = message
                    self._counted = self._counted if store.snapshot.match else lobby.count(message, self._counted)
                case CameraLost(why):
                    self._latest, self._trouble = None, why
            self._requests.settle()
            for _ in range(MOST_ROUNDS):
                # 2. Record the legal moves that the table shows. Each is on disk before the game changes.
                found = self._detector.compare(self._sighting)
                for move in found.moves:
                    store.play(move, "camera")
                    self._dispute = None
                for text in found.reminders:
                    store.remind(text)
                # 3. What is left unexplained becomes a call, once it has lasted.
                self._calls.update(found.verdict, self._sighting, store.version, self._clock())
                # 4. Go on with what waited for this look. If that changes the game, look again.
                if not (self._accept_foul() or self._settle_presses()):
                    break
        except (Refused, MoveError, JournalError) as refusal:
            if sender_waits:
                raise Refused(str(refusal)) from refusal
            self.announce(str(refusal))
        finally:
            # 5. Show the result.
            self.publish()

    def send(self, device: str, command: object, as_panel: bool = False) -> None:
        self.handle(FromPhone(device, command, as_panel))

    def press(self, button: Button | Literal["undo"]) -> None:
        self.handle(FromPanel(button))

    def see(self, sighting: Sighting) -> None:
        self.handle(sighting)

    def lose_camera(self, why: str) -> None:
        self.handle(CameraLost(why))

    def tick(self) -> None:
        self.handle(None)

    def announce(self, text: str) -> None:
        self._announcements.announce(text)

    def set_assets(self, assets: TaughtAssets) -> None:
        self.store.set_assets(assets)
        self._watch_version = -1
        self.publish()

    # Commands

    def _press(self, button: Button | Literal["undo"]) -> None:
        self._announcements.notice = None
        command, self._cursor = buttons.interpret(self.view, button)
        if command:
            self._carry_out(PANEL, command, by_roll_button=button == "roll")

    def _press_on_screen(self, press: commands.Press, as_panel: bool) -> None:
        if not as_panel:
            raise Refused("Only a table screen that is in the room has the panel's buttons.")
        if press.version not in (None, self.store.version):
            raise Refused(TOO_LATE)
        self._press(press.button)

    def _carry_out(
        self, device: str, command: commands.Command, *, as_panel: bool = False, by_roll_button: bool = False
    ) -> None:
        view, snapshot, call = self.view, self.store.snapshot, self.view.call
        # A seat goes to the table screen's own device, never to the panel, which is everybody.
        if not isinstance(command, commands.Sit | commands.TakeOver | commands.Resume):
            device = view.actor(device, as_panel) or device
        acts = view.agenda.may_act(device)
        match command:
            case commands.Press():
                self._press_on_screen(command, as_panel)
            case commands.Answer() if call and command.prompt == call.id and (acts or call.involves(device)):
                self._answer_call(device, call, command.value)
            case commands.TakeOver():
                seat = lobby.seat_at(snapshot, command.seat)
                if seat.device == device:
                    raise Refused("That seat is yours already.")
                self._requests.ask(ConsentRequest(device, Handover(seat, device)))
            case _ if snapshot.match is None:
                self._in_lobby(device, command)
            case commands.Sit() | commands.Choose() | commands.Start() | commands.Resume():
                raise Refused("A game is under way." if self.store.prompts else "Close the finished game first.")
            case _ if not acts:
                raise Refused("Only players can do that. You are watching.")
            case commands.Answer():
                self._answer_prompt(device, command, by_roll_button)
            case _:
                self._in_game(device, command)

    def _in_lobby(self, device: str, command: commands.Command) -> None:
        store = self.store
        match command:
            case commands.Sit():
                if handover := lobby.sit(store, device, command, self.presence.connected()):
                    self._requests.ask(ConsentRequest(device, handover))
            case commands.Leave():
                lobby.leave(store, command)
            case commands.Choose():
                lobby.choose(store, command)
            case commands.Start():
                self._start(lobby.setup_of(store.snapshot, self._counted), source_of(device))
            case commands.Resume():
                handovers = lobby.resume(
                    store, device, command.game, self.presence.connected(), unseen=self._latest is None
                )
                self._forget_table(lagging=True)
                for request in handovers:
                    self._requests.ask(request)
            case _:
                raise Refused("No game has started yet.")

    def _in_game(self, device: str, command: commands.Command) -> None:
        store, match, source = self.store, self.store.match, source_of(device)
        warning = EXPORTED if store.exported else ""
        match command:
            case commands.Undo():
                self._requests.ask(ConsentRequest(device, store.last_step(command.step), warning))
            case commands.Rewind():
                self._requests.ask(ConsentRequest(device, store.way_back(command.version), warning))
            case commands.Leave():
                if not (seat := lobby.seat_at(store.snapshot, command.seat)).bot:
                    self._requests.ask(ConsentRequest(device, Handover(seat, BOTS)))
            case commands.Pause():
                store.pause(command.on, source)
            case commands.End() if command.game == match.id:
                store.end(source)
                self._forget_table(lagging=False)
            case commands.Rematch() if command.game == match.id:
                # The camera counts on the set-up screen alone, so a rematch takes the pieces from the game before.
                self._start(match.setup or lobby.setup_of(store.snapshot, self._counted), source)
            case _:
                raise Refused(TOO_LATE)

    def _start(self, setup: Setup, source: Source) -> None:
        self.store.start(self.store.game_named(self.store.snapshot.plan.game), setup, source)
        self._forget_table(lagging=False)

    def _undo(self, undo: UndoPoint, device: str) -> None:
        self.store.undo(undo, source_of(device), unseen=self._sighting is None)
        self._undone = self.store.match.epoch, self.store.match.undo, self._clock()
        self._forget_table(lagging=True)

    def _forget_table(self, *, lagging: bool) -> None:
        """The game has jumped, so all that was open about the table is void."""
        self._calls.clear_table()
        self._detector, self._dispute = MoveDetector(self.store), None
        if lagging:
            self._detector.expect_lag()

    # Prompts, and the presses that wait for the camera

    def _answer_prompt(self, device: str, answer: commands.Answer, by_roll_button: bool) -> None:
        store = self.store
        if store.match.paused:
            raise Refused("The game is paused.")
        if (pieces := self.view.pieces) and (answer.prompt, answer.value) == (pieces.id, MOVED.value):
            store.pieces_moved(source_of(device))
            return
        prompt = next((prompt for prompt in store.prompts if prompt_id(store.match, prompt) == answer.prompt), None)
        allowed = prompt is not None and self.view.agenda.may_answer(device, prompt)
        # That somebody else's secret prompt is open may itself be a secret.
        if prompt is None or (prompt.secret and not allowed):
            raise Refused(TOO_LATE)
        if not allowed:
            raise Refused(f"That is for {store.snapshot.name(prompt.seat or '')} to answer.")
        # A program knows nothing of the tap, so its next answer stands for it.
        pages = self.presence.pages()
        if pieces and (device in pages or (pages and device == PANEL)):
            raise Refused(f"First: {' '.join(pieces.steps)}")
        move = Move(prompt.key, answer.value)
        if not (prompt.checks_table or self.view.agenda.discards(prompt)):
            self._play(prompt, move, device)
            return
        if prompt.form is None:
            move.choice(prompt)
        self._calls.hold(WaitingPress(move, device, self._clock(), by_roll_button))

    def _settle_presses(self) -> bool:
        """Play, refuse or go on holding each waiting press. Returns True as soon as the game has changed."""
        store, calls = self.store, self._calls
        for press in calls.take_presses():
            prompt = store.prompt(press.move.prompt)
            if prompt is None or store.match.paused:
                continue
            by_hand, discarded = store.match.entered_by_hand, self._discarded_by(prompt)
            match calls.weigh(press, prompt, discarded, self._sighting, by_hand, self._clock()):
                case "wait":
                    calls.hold(press)
                case "play":
                    self._play(prompt, press.move, press.device)
                    return True
                case "called" if self._accept_foul():
                    calls.hold(press)
                    return True
                case "blocked" if call := calls.current:
                    if not press.by_roll_button:
                        raise Refused(f"First: {' '.join(call.steps) or call.text}")
                    self._cursor = buttons.advanced(self._cursor, call.id, call.choices_for(PANEL))
        return False

    def _discarded_by(self, prompt: Prompt) -> Discarded:
        """Those who lose a choice say yes on their own phone or on the panel. For one who is not there, anyone can."""
        view = self._view()
        seats = [seat for seat in view.snapshot.seats if seat.seat in view.agenda.discards(prompt)]
        devices = {seat.device for seat in seats if seat.seat not in view.away} & self.presence.connected()
        sealed = any(it.secret and it.seat == seat.seat for it in view.prompts for seat in seats)
        return Discarded(tuple(seat.name for seat in seats), frozenset(devices and {*devices, PANEL}), sealed)

    def _play(self, prompt: Prompt, move: Move, device: str) -> None:
        """Record a move that a player entered."""
        self.store.play(move, source_of(device), by_bot=device == BOTS, unseen=self._sighting is None)
        if prompt.on_table:
            self._calls.dismiss()
            self._detector.expect_lag()
            # The move that the camera got wrong has been made already, whatever the camera shows of it.
            if self._dispute and self._detector.disregards_any:
                if self._sighting:
                    self._detector.disregard(self._sighting)
                self._report(self._dispute)
        elif prompt.checks_table:
            self._detector.end_lag()
        self._dispute = None

    # Calls

    def _answer_call(self, device: str, call: Call, value: object) -> None:
        store, calls, source = self.store, self._calls, source_of(device)
        if all(choice.value != value for choice in call.choices):
            raise Refused("That is not one of the answers.")
        if value == YES and call.approvers and device not in call.approvers:
            raise Refused("Another player has to agree.")
        if call.request:
            self._requests.answer(device, call, call.request, agrees=value == YES)
        elif press := calls.take_press_of(call):
            if value == TABLE:
                self._adopt_table(self._sighting, source)
            elif value == YES and (prompt := store.prompt(press.move.prompt)):
                self._play(prompt, replace_struct(press.move, ahead=press.vouches), press.device)
        elif value == TABLE:
            self._adopt_table(calls.evidence, source)
        elif value == CAMERA:
            sighting = calls.evidence or Sighting()
            store.record(Event("overrule", source, (_OVERRULED,)), important=True)
            self._detector.disregard(sighting)
            calls.dismiss()
            self._dispute = {"id": store.version, "call": call.text, "seen": as_stored(sighting)}
            self._report(self._dispute)
        elif value == YES:
            calls.confirm_count()
        else:
            for move in call.stories[int(str(value))].moves:
                store.play(move, source)
            calls.dismiss()

    def _accept_foul(self) -> bool:
        """At a table that wants no calls, take a foul as it lies, unless the game cannot."""
        store, call, evidence = self.store, self._calls.table_call, self._calls.evidence
        if store.snapshot.plan.strict or not (call and call.rule and evidence):
            return False
        try:
            if store.game.adopt_table(store.state, self._detector.believed(evidence)).state == store.state:
                return False
        except MoveError as error:
            log.debug("The call stands: %s", error)
            return False
        self._adopt_table(evidence, "referee")
        return True

    def _adopt_table(self, sighting: Sighting | None, source: Source) -> None:
        if sighting is None:
            raise Refused("I cannot see the table.")
        store = self.store
        store.adopt_table(store.game.adopt_table(store.state, self._detector.believed(sighting)), source)
        self._calls.dismiss()
        self._detector.end_lag()

    def _report(self, dispute: dict[str, Any]) -> None:
        game, state = self.store.game, self.store.state
        if self._on_dispute:
            watch = game.watch(state)
            facts = {"game": game.name, "pieces": watch.pieces, "colors": watch.candidates}
            self._on_dispute(dispute | facts | {"true": as_stored(game.expected(state))})

    # The view

    @property
    def _sighting(self) -> Sighting | None:
        """The latest; None without a working camera, and in a game that watches nothing."""
        return self._latest if self._uses_camera else None

    def _update_watch(self) -> None:
        """Tell the camera what to look for."""
        store = self.store
        if self._watch_version == store.version:
            return
        playing, game = store.snapshot.match is not None, store.game
        watch = game.watch(store.state) if playing else game.setup_watch(lobby.setup_of(store.snapshot, self._counted))
        self._uses_camera = watch != Watch(mats=())
        watch = replace(watch, taught=store.assets.shades)
        if watch.pieces != self.watch.pieces:
            self._counted = {}
        self.watch = self.watch if watch == self.watch else watch
        self._expected = game.expected(store.state) if playing else Sighting()
        self._watch_version = store.version

    def publish(self) -> None:
        """Replace the view, if anything in it has changed."""
        self._update_watch()
        self._announcements.update(self.store.snapshot, self.store.version)
        if self._cursor and not buttons.is_on_offer(self._view(), self._cursor):
            self._cursor = None
        if (view := self._view()) != self.view:
            self.view = replace(view, tick=self.view.tick + 1)

    def _view(self) -> View:
        store, trouble = self.store, self._trouble if self._uses_camera else ""
        table, match, (epoch, undo, undone_at) = store.snapshot.real_table, store.snapshot.match, self._undone
        to_move = table and not self._sighting and not all(seat.bot for seat in store.snapshot.seats)
        pieces = PiecesToMove(f"pieces.{table.version}", store.steps_behind) if table and to_move else None
        people_are_busy = bool(self.presence.pages() and (pieces or self._announcements.is_being_read))
        is_undoing = (
            match is not None and match.undo == undo and match.epoch == epoch and self._clock() - undone_at < UNDOING_S
        )
        camera = camera_report(self._sighting, self._expected, trouble, store.snapshot)
        return View(
            version=store.version,
            snapshot=store.snapshot,
            games=store.games,
            game=store.game,
            state=store.state,
            prompts=store.prompts,
            counted=self._counted,
            todo=self._calls.todo,
            call=self._requests.current or self._calls.current,
            cursor=self._cursor,
            checking=self._calls.checking,
            notice=self._announcements.notice,
            camera=replace_struct(camera, overruled=self._detector.disregards_any),
            assets=store.assets,
            pieces=pieces,
            news=self._announcements.news,
            away=self.presence.away(store.snapshot),
            bots_wait=people_are_busy or is_undoing,
            equipment=self.equipment,
        )
