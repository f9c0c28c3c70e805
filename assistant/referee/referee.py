"""Where commands, presses, sightings and time come in, and one view comes out."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace as replace_view
from typing import Literal

from msgspec.structs import replace

from assistant.referee import camera_report, commands, lobby
from assistant.referee.buttons import Buttons
from assistant.referee.play import Dispute, Play
from assistant.referee.view import Notice, View, may_act, may_answer, prompt_id
from assistant.rules.box import Box
from assistant.rules.contract import Games
from assistant.rules.moves import TOO_LATE, Button, MoveError, Refused
from assistant.rules.setup import Setup
from assistant.storage.game_store import GameStore
from assistant.storage.journal import Journal, JournalError
from assistant.storage.photos import PhotoStore
from assistant.storage.records import Event, Source
from assistant.storage.taught_assets import TaughtAssets
from vision.sightings import Sighting, Watch

NOTICE_S = 6.0
"""Time to look up from the table and read a line."""

_REFUSALS = (Refused, MoveError, JournalError)


class Referee:
    """Has no thread or clock of its own, so a rehearsal can drive it. `RefereeThread` makes it safe to share."""

    def __init__(
        self,
        games: Games,
        journal: Journal,
        clock: Callable[[], float],
        boxes: Mapping[str, Box] | None = None,
        seed: str | None = None,
        on_dispute: Dispute | None = None,
        photos: PhotoStore | None = None,
        assets: TaughtAssets | None = None,
    ) -> None:
        recovery = journal.recovery
        self.store = GameStore(games, journal, boxes or {}, seed, photos, assets)
        self._clock = clock
        self._play = Play(self.store, clock, on_dispute)
        self._buttons = Buttons(self.store, self._play)
        self._trouble = ""
        self._counted: Mapping[str, int] = {}
        self._notice: Notice | None = None
        self._notices = 0
        self._notice_at = 0.0
        self._aimed_at = -1
        self._regions: tuple[str, ...] = ()
        self.watch = Watch()
        if recovery:
            self.announce(recovery)
        self._aim()
        self.view = self._view()

    def send(self, device: str, command: object) -> None:
        """Carry out a phone's command, or raise Refused."""
        with self._replying():
            before = self.store.version
            self._carry_out(device, commands.parse(command))
            # Once the command is recorded it has succeeded, and any refusal now is of somebody else's press.
            if self.store.version == before:
                self._advance()
            else:
                self.tick()

    def set_assets(self, assets: TaughtAssets) -> None:
        self.store.set_assets(assets)
        self._aimed_at = -1
        self.publish()

    @contextmanager
    def _replying(self) -> Iterator[None]:
        try:
            yield
        except (MoveError, JournalError) as error:
            raise Refused(str(error)) from error
        finally:
            self.publish()

    def press(self, button: Button | Literal["undo"]) -> None:
        with self._aloud():
            self._notice = None
            if button == "undo":
                self._play.ask_undo(self.store.match.undo, None, "panel")
            else:
                self._press(button)
        self.tick()

    def see(self, sighting: Sighting) -> None:
        self._play.detector.sighting = sighting
        if self.store.snapshot.match is None and (counted := lobby.count(sighting)) is not None:
            self._counted = counted
        self.tick()

    def lose_camera(self, why: str) -> None:
        self._play.detector.sighting, self._trouble = None, why
        self.tick()

    def tick(self) -> None:
        with self._aloud():
            self._advance()
        self.publish()

    def announce(self, text: str) -> None:
        if not (self._notice and self._notice.text == text):
            self._notices += 1
            self._notice = Notice(self._notices, text)
        self._notice_at = self._clock()

    @contextmanager
    def _aloud(self) -> Iterator[None]:
        """With no phone to answer to, a refusal goes to every screen."""
        try:
            yield
        except _REFUSALS as error:
            self.announce(str(error))

    def _advance(self) -> None:
        blocked, call = self._play.advance(), self._play.call
        if blocked and call:
            if not blocked.by_roll_button:
                raise Refused(f"First: {' '.join(call.steps) or call.text}")
            self._buttons.step_through(call)

    # Phones

    def _carry_out(self, device: str, command: commands.Command) -> None:
        store = self.store
        if isinstance(command, commands.Claim):
            self.announce(lobby.claim(store, device, command))
        elif store.snapshot.match is None:
            self._in_lobby(device, command)
        elif isinstance(command, commands.Sit | commands.Choose | commands.Start | commands.Resume):
            raise Refused("A game is under way.")
        elif not may_act(store.snapshot, device):
            raise Refused("Only players can do that. You are watching.")
        else:
            self._in_game(device, command)

    def _in_lobby(self, device: str, command: commands.Command) -> None:
        match command:
            case commands.Sit():
                lobby.sit(self.store, device, command)
            case commands.Leave():
                lobby.leave(self.store, command)
            case commands.Choose():
                lobby.choose(self.store, command)
            case commands.Start():
                self._start("phone")
            case commands.Resume():
                self.store.resume(command.game)
                self._play.reset(lagging=True)
            case _:
                raise Refused("No game has started yet.")

    def _in_game(self, device: str, command: commands.Command) -> None:
        match, store = self.store.match, self.store
        match command:
            case commands.Answer():
                self._answer(device, command.prompt, command.value, "phone")
            case commands.Undo() if match.undo and command.step == match.undo.to:
                self._play.ask_undo(match.undo, device, "phone")
            case commands.Rewind():
                self._play.ask_undo(store.way_back(command.version), device, "phone")
            case commands.Pause():
                self._pause(command.on, "phone")
            case commands.Leave():
                lobby.leave(store, command)
            case commands.End() if command.game == match.id:
                store.record(Event("end", "phone"), match=None, log=())
                self._play.reset(lagging=False)
            case commands.Rematch() if command.game == match.id:
                self._start("phone")
            case _:
                raise Refused(TOO_LATE)

    def _setup(self) -> Setup:
        return lobby.setup_of(self.store.snapshot, self._counted)

    def _start(self, source: Source) -> None:
        # The camera counts on the set-up screen alone, so a rematch takes the pieces from the game before.
        match = self.store.snapshot.match
        setup = match.setup if match and match.setup else self._setup()
        self.store.start(self.store.game_named(self.store.snapshot.plan.game), setup, source)
        self._play.reset(lagging=False)

    def _pause(self, on: bool, source: Source) -> None:
        if on != self.store.match.paused:
            event = Event("pause", source, ("The game is paused." if on else "The game goes on.",))
            self.store.record(event, match=replace(self.store.match, paused=on))

    def _answer(self, device: str | None, identity: str, value: object, source: Source, *, roll: bool = False) -> None:
        """`device` is None for the panel, which answers for whoever presses it."""
        match, call = self.store.match, self._play.call
        if call and call.id == identity:
            if device and device == call.not_for and value == "yes":
                raise Refused("Another player has to agree.")
            self._play.answer_call(call, value, source)
            return
        if match.paused:
            raise Refused("The game is paused.")
        prompt = next((prompt for prompt in self.store.prompts if prompt_id(match, prompt) == identity), None)
        allowed = prompt is not None and (device is None or may_answer(self.store.snapshot, device, prompt))
        # That somebody else's secret prompt is open may itself be a secret.
        if prompt is None or (prompt.secret and not allowed):
            raise Refused(TOO_LATE)
        if not allowed:
            raise Refused(f"That is for {self.store.snapshot.name(prompt.seat or '')} to answer.")
        self._play.answer(prompt, value, source, by_roll_button=roll)

    # The panel

    def _press(self, button: Button) -> None:
        match, call = self.store.snapshot.match, self._play.call
        if match is None:
            if button != "confirm":
                raise Refused("Press confirm to start the game.")
            self._start("panel")
        elif match.paused and not call:
            if button != "confirm":
                raise Refused("The game is paused. Press confirm to go on.")
            self._pause(False, "panel")
        elif pick := self._buttons.press(button):
            self._answer(None, pick.id, pick.value, "panel", roll=button == "roll")

    # The view

    def _aim(self) -> None:
        """Tell the camera what to look for."""
        store = self.store
        if self._aimed_at != store.version:
            playing = store.snapshot.match is not None
            watch = store.game.watch(store.state) if playing else store.game.setup_watch(self._setup())
            watch = replace_view(watch, taught=store.assets.shades)
            if watch.pieces != self.watch.pieces:
                self._counted = {}
            self.watch = self.watch if watch == self.watch else watch
            self._regions = tuple(store.game.expected(store.state).regions) if playing else ()
            self._aimed_at = store.version

    def publish(self) -> None:
        self._aim()
        self._buttons.drop_stale_cursor()
        if self._clock() - self._notice_at > NOTICE_S:
            self._notice = None
        view = self._view()
        if view != self.view:
            self.view = replace_view(view, tick=self.view.tick + 1)

    def _view(self) -> View:
        store, sighting = self.store, self._play.detector.sighting
        camera = camera_report.without_camera(self._trouble)
        if sighting:
            camera = camera_report.report(sighting, self._regions or sighting.regions, store.snapshot)
        return View(
            version=store.version,
            snapshot=store.snapshot,
            game=store.game,
            state=store.state,
            prompts=store.prompts,
            counted=self._counted,
            todo=self._play.todo,
            call=self._play.call,
            cursor=self._buttons.cursor,
            checking=self._play.checking,
            notice=self._notice,
            camera=camera,
            assets=store.assets,
        )
