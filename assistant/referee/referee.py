"""Where commands, presses, sightings and time come in, and one view comes out."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal

from msgspec.structs import replace as replace_struct

from assistant.referee import buttons, commands, lobby
from assistant.referee.agenda import PiecesToMove
from assistant.referee.announcements import Announcements
from assistant.referee.answers import AnswerHandler, DisputeListener
from assistant.referee.calls import YES, Call
from assistant.referee.commands import CameraLost, FromPanel, FromPhone, Message
from assistant.referee.consent import ConsentRequest, Handover, Presence
from assistant.referee.move_detector import MOST_ROUNDS
from assistant.referee.requests import OpenRequests
from assistant.referee.view import Equipment, View, camera_report
from assistant.rules.box import Box
from assistant.rules.contract import Games
from assistant.rules.moves import TOO_LATE, Button, MoveError, Refused
from assistant.rules.pieces import spoken, sure_mats
from assistant.rules.setup import Setup
from assistant.storage.game_store import EXPORTED, GameStore
from assistant.storage.journal import Journal, JournalError
from assistant.storage.photos import PhotoStore
from assistant.storage.records import BOTS, PANEL, Source, UndoPoint, source_of
from assistant.storage.taught_assets import TaughtAssets
from i18n import tr
from vision.sightings import CENTER, MatSighting, Shade, Sighting, Watch

UNDOING_S = 10.0
"""Bots wait this long after an undo: time to see where the game is, and to go back another step."""
_AFTER_A_GAME = commands.Choose | commands.Resume
"""These clear a finished game away."""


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
        self._clock = clock
        self.equipment = Equipment()
        self.when_learned: Callable[[tuple[Shade, ...]], object] = lambda shades: None
        """Is told what the camera has newly learned of this table's colors, to store it."""
        self._announcements = Announcements(clock, self.store.version)
        self._answers = AnswerHandler(self.store, self.presence, clock, self._view, lambda: self._sighting, on_dispute)
        self._requests = OpenRequests(self.store, self.presence, self.announce, self._undo)
        self._undone: tuple[int, UndoPoint | None, float] = -1, None, 0.0
        """Where the last undo left the game, and when."""
        # What the camera last reported, and what it is asked for.
        self._latest: Sighting | None = None
        self._trouble = ""
        self._counted: Mapping[str, int] = {}
        self._learned: tuple[Shade, ...] = ()
        self._recorded = self.store.counts_seen
        self.watch, self._watch_version, self._expected, self._uses_camera = Watch(), -1, Sighting(), True
        match, behind, last = self.store.snapshot.match, self.store.snapshot.real_table, journal.latest()
        if match and last and (behind or match.entered_by_hand or match.epoch == last.version != match.id):
            self._answers.detector.expect_lag()
        if recovery:
            self.announce(recovery)
        self._update_watch()
        self.view = self._view()

    # One move, from start to end. docs/one-move.md walks through it.

    def handle(self, message: Message) -> None:
        """The whole way from a command, a press, a sighting or a tick of the clock to the journal and the view.

        Raises Refused for a phone's command that changed nothing. Any other refusal is announced on every screen.
        """
        store, answers, version = self.store, self._answers, self.store.version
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
                    self._take_in(message)
                case CameraLost(why):
                    self._latest, self._trouble = None, why
            self._requests.settle()
            for _ in range(MOST_ROUNDS):
                # 2. Record the legal moves that the table shows. Each is on disk before the game changes.
                found = answers.detector.compare(self._sighting)
                for move in found.moves:
                    answers.play_seen(move)
                for text in found.reminders:
                    store.remind(text)
                # 3. What is left unexplained becomes a call, once it has lasted.
                answers.calls.update(found.verdict, self._sighting, store.version, self._clock())
                # 4. Go on with what waited for this look. If that changes the game, look again.
                if not (answers.accept_foul() or answers.settle_presses()):
                    break
            answers.corrections.update(found.verdict, urgent=answers.calls.holds_up_a_press)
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

    def _take_in(self, sighting: Sighting) -> None:
        store, self._latest = self.store, sighting
        self._answers.corrections.see(sighting)
        if store.snapshot.match:
            earlier = {name: counts for name, counts in store.counts_seen.items() if name in self.watch.mats}
            store.counts_seen = {**earlier, **sure_mats(sighting, self.watch.mats)}
        else:
            self._counted, self._recorded = lobby.count(sighting, self._counted), {}
        # Only a change counts, or a sighting that was on its way would bring back what the owner has just cleared.
        if sighting.learned and sighting.learned not in (self._learned, store.assets.learned):
            self.when_learned(sighting.learned)
        self._learned = sighting.learned

    # Commands

    def _press(self, button: Button | Literal["undo"]) -> None:
        self._announcements.notice = None
        command, self._answers.cursor = buttons.interpret(self.view, button)
        if command:
            self._carry_out(PANEL, command, by_roll_button=button == "roll")

    def _press_on_screen(self, press: commands.Press, as_panel: bool) -> None:
        if not as_panel:
            raise Refused(tr("Only a table screen that is in the room has the panel's buttons."))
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
                    raise Refused(tr("That seat is yours already."))
                self._requests.ask(ConsentRequest(device, Handover(seat, device)))
            case _ if snapshot.match is None or (view.phase == "over" and isinstance(command, _AFTER_A_GAME)):
                self._in_lobby(device, command)
            case commands.Sit() | commands.Adjust() | commands.Choose() | commands.Start() | commands.Resume():
                raise Refused(
                    tr("A game is under way.") if self.store.prompts else tr("Close the finished game first.")
                )
            case _ if not acts:
                raise Refused(tr("Only players can do that. You are watching."))
            case commands.Answer():
                self._answers.answer_prompt(device, command, by_roll_button)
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
            case commands.Adjust():
                lobby.adjust(store, command, self._counted)
            case commands.Choose():
                lobby.choose(store, command)
            case commands.Start():
                self._start(lobby.setup_for(store.game, store.snapshot, self._counted), source_of(device))
            case commands.Resume():
                handovers = lobby.resume(
                    store, device, command.game, self.presence.connected(), unseen=self._latest is None
                )
                self._answers.forget_table(lagging=True)
                for request in handovers:
                    self._requests.ask(request)
            case _:
                raise Refused(tr("No game has started yet."))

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
            case commands.Correct():
                mat = self._answers.corrections.correct(command.place, command.colors, self.watch.candidates)
                where = store.snapshot.mat_name(mat) if mat in self._expected.regions else tr("a mat")
                pieces = spoken(Counter(command.colors), self.watch.pieces or "pyramid")
                self.announce(tr("Corrected on {mat}: {pieces} in one place.", mat=where, pieces=pieces))
            case commands.Unwatch():
                if command.mat not in (None, *self._expected.of(MatSighting)):
                    raise Refused(tr("That mat is not in play."))
                store.unwatch(command.mat, source)
            case commands.End() if command.game == match.id:
                store.end(source)
                self._answers.forget_table(lagging=False)
            case commands.Rematch() if command.game == match.id:
                # The camera counts on the set-up screen alone, so a rematch takes the pieces from the game before.
                self._start(match.setup or lobby.setup_of(store.snapshot, self._counted), source)
            case _:
                raise Refused(TOO_LATE)

    def _answer_call(self, device: str, call: Call, value: object) -> None:
        if all(choice.value != value for choice in call.choices):
            raise Refused(tr("That is not one of the answers."))
        if value == YES and call.approvers and device not in call.approvers:
            raise Refused(tr("Another player has to agree."))
        if call.request:
            self._requests.answer(device, call, call.request, agrees=value == YES)
        else:
            self._answers.answer_call(device, call, value)

    def _start(self, setup: Setup, source: Source) -> None:
        self.store.start(self.store.game_named(self.store.snapshot.plan.game), setup, source)
        self._answers.forget_table(lagging=False)

    def _undo(self, undo: UndoPoint, device: str) -> None:
        self.store.undo(undo, source_of(device), unseen=self._sighting is None)
        self._undone = self.store.match.epoch, self.store.match.undo, self._clock()
        self._answers.forget_table(lagging=True)

    # The view

    @property
    def _sighting(self) -> Sighting | None:
        """The latest; None without a working camera, and in a game that watches nothing."""
        return self._latest if self._uses_camera else None

    def _update_watch(self) -> None:
        """Tell the camera what to look for."""
        store, answers = self.store, self._answers.corrections.answers
        if self._watch_version == store.version and self.watch.answers == answers:
            return
        playing, game = store.snapshot.match is not None, store.game
        watch = game.watch(store.state) if playing else game.setup_watch(lobby.setup_of(store.snapshot, self._counted))
        self._uses_camera = watch != Watch(mats=())
        self._expected = game.expected(store.state) if playing else Sighting()
        assets, recorded = store.assets, self._recorded if playing else {}
        watch = replace(watch, taught=assets.shades, learned=assets.learned, answers=answers, recorded=recorded)
        if playing and (mat := store.match.unwatched):
            entered = self._expected.of(MatSighting).get(mat, MatSighting()).counts
            totals = {color: max(count - entered[color], 0) for color, count in watch.totals.items()}
            watch = replace(watch, mats=tuple(name for name in watch.mats if name != mat), totals=totals)
        if watch.pieces != self.watch.pieces:
            self._counted = {}
        self.watch = self.watch if watch == self.watch else watch
        self._watch_version = store.version

    def publish(self) -> None:
        """Replace the view, if anything in it has changed."""
        self._update_watch()
        self._announcements.update(self.store.snapshot, self.store.version)
        if self._answers.cursor and not buttons.is_on_offer(self._view(), self._answers.cursor):
            self._answers.cursor = None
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
        unwatched = match.unwatched if match else None
        is_by_hand = unwatched and any(it.on_table and unwatched in (it.seat, CENTER) for it in store.prompts)
        overruled = self._answers.detector.disregards_any or bool(is_by_hand)
        camera = replace_struct(camera, pieces=self.watch.pieces, colors=self.watch.candidates)
        return View(
            version=store.version,
            snapshot=store.snapshot,
            games=store.games,
            game=store.game,
            state=store.state,
            prompts=store.prompts,
            counted=self._counted,
            todo=self._answers.calls.todo,
            call=self._requests.current or self._answers.call,
            cursor=self._answers.cursor,
            checking=self._answers.checking,
            notice=self._announcements.notice,
            camera=replace_struct(camera, overruled=overruled, unwatched=unwatched),
            assets=store.assets,
            profiles=store.profiles.current,
            pieces=pieces,
            news=self._announcements.news,
            away=self.presence.away(store.snapshot),
            bots_wait=people_are_busy or is_undoing,
            equipment=self.equipment,
        )
