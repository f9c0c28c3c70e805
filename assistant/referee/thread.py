"""The one thread that changes the game, and the queue in front of it."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, Literal, TypeVar

from assistant.referee.bot_driver import BotDriver, hint
from assistant.referee.commands import CameraLost
from assistant.referee.referee import Referee
from assistant.referee.view import View
from assistant.rules.moves import Button, Refused
from assistant.storage.journal import JournalError
from assistant.storage.records import BOTS
from assistant.storage.taught_assets import TaughtAssets
from i18n import tr
from i18n.catalogs import to_plain
from vision.sightings import Sighting, Watch

log = logging.getLogger(__name__)
T = TypeVar("T")

TICK_S = 0.1
"""The longest that a due call or question waits when no frame arrives."""
STALLED_S = 10.0
"""No step takes this long, even on a slow SD card: the referee is hung."""
MOST_WAITING = 256
"""Commands in the queue. A table of phones and a child at the panel stay far below it."""
_BUSY = tr("The umpire is busy. Try again in a moment.")
_FAULT = tr("Something went wrong inside the umpire. Nothing is lost: try again, or undo.")
JUMP_S = 300.0
"""Less than this does not show in the history."""
JUMPED = tr("This computer's clock has jumped. The game is not affected, but dates in the history may be wrong.")


class ClockJumpDetector:
    """Notices that the date has jumped, as a Pi's does when it finds the network."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def has_jumped(self) -> bool:
        """Since it was last asked."""
        before, self._offset = self._offset, time.time() - time.monotonic()
        return abs(self._offset - before) > JUMP_S


class RefereeThread:
    """A referee that any thread may talk to. Reading never waits for it: views are immutable."""

    def __init__(self, referee: Referee, bots: BotDriver | None = None) -> None:
        self._referee = referee
        self.store = referee.store
        """Other threads may read past games from it, and nothing more."""
        self.listeners: list[Callable[[View], None]] = []
        """Each is shown every view, on the referee's thread."""
        self._bots = bots
        self._clock_jumps = ClockJumpDetector()
        self._queue: queue.Queue[Callable[[], None]] = queue.Queue(MOST_WAITING)
        self._from_camera: Sighting | CameraLost | None = None
        """The camera's latest message, while it waits. A newer one replaces it, so frames never pile up."""
        self._changed = threading.Condition()
        self._stopping = False
        self._alive_at = time.monotonic()
        self.current = referee.view
        self._thread = threading.Thread(target=self._serve, name="referee", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify_all()
        if self._thread.is_alive():
            self._thread.join(STALLED_S)

    def is_alive(self) -> bool:
        return self._thread.is_alive() and time.monotonic() - self._alive_at < STALLED_S

    # For the camera and the panel: none of these waits or raises

    @property
    def watch(self) -> Watch:
        return self._referee.watch

    def see(self, sighting: Sighting) -> None:
        self._put_from_camera(sighting)

    def lose_camera(self, why: str) -> None:
        self._put_from_camera(CameraLost(why))

    def _put_from_camera(self, message: Sighting | CameraLost) -> None:
        with self._changed:
            if self._from_camera or self._put(self._handle_camera):
                self._from_camera = message

    def _handle_camera(self) -> None:
        with self._changed:
            message, self._from_camera = self._from_camera, None
        self._referee.handle(message)

    def press(self, button: Button | Literal["undo"]) -> None:
        self._put(partial(self._referee.press, button))

    def announce(self, text: str) -> None:
        self._put(partial(self._referee.announce, text))

    def set_assets(self, assets: TaughtAssets) -> None:
        self._put(partial(self._referee.set_assets, assets))

    def _put(self, work: Callable[[], None]) -> bool:
        try:
            self._queue.put_nowait(work)
        except queue.Full:
            log.warning("The referee's queue is full")
            return False
        return True

    # For the pages

    def send(self, device: str, command: object, as_panel: bool = False) -> str | None:
        """Carry out a command. Returns None once it is on disk and in the view, or else why it was refused."""
        try:
            self.call(partial(self._referee.send, device, command, as_panel))
        except Refused as error:
            return str(error)
        return None

    def call(self, work: Callable[[], T]) -> T:
        """Have the referee's thread do something, and wait for it. Raises Refused or JournalError."""
        reply: Future[T] = Future()

        def answer() -> None:
            if not reply.set_running_or_notify_cancel():
                return
            try:
                result = work()
                self._referee.publish()
                self._publish()
                reply.set_result(result)
            except (Refused, JournalError) as refusal:
                self._publish()
                reply.set_exception(refusal)
            finally:
                if not reply.done():
                    reply.set_exception(Refused(_FAULT))

        if self._stopping or not self._put(answer):
            raise Refused(_BUSY)
        try:
            return reply.result(STALLED_S)
        except TimeoutError:
            raise Refused(_BUSY if reply.cancel() else tr("That is taking a long time.")) from None

    def heard_from(self, device: str, page: bool = False) -> None:
        self._referee.presence.heard_from(device, page)

    def view(self, device: str | None, *, public: bool = False, as_panel: bool = False) -> dict[str, Any]:
        return self.current.json(device, public=public, as_panel=as_panel)

    def wait(self, tick: int, timeout: float) -> int:
        """The current tick, as soon as it differs from this one."""
        with self._changed:
            self._changed.wait_for(lambda: self.current.tick != tick or self._stopping, timeout)
            return self.current.tick

    def health(self) -> dict[str, Any]:
        view = self.current
        return {"ok": self.is_alive(), "game": view.game.name if view.snapshot.match else None, "version": view.version}

    def rules(self, game: str) -> dict[str, Any] | None:
        known = self.store.games.get(game)
        return {"title": known.title, "rules": to_plain(known.rules)} if known else None

    def hint(self, device: str) -> dict[str, Any] | None:
        return hint(self.current, device)

    # The thread

    def _serve(self) -> None:
        self._tell_listeners()
        while not self._stopping:
            try:
                work = self._queue.get(timeout=TICK_S)
            except queue.Empty:
                work = self._referee.tick
            try:
                if self._clock_jumps.has_jumped() and self.current.phase == "playing":
                    self._referee.announce(JUMPED)
                work()
                self._let_bots_answer()
            except Exception:  # A fault in one step must not end the evening: the game on disk is whole.
                if self.current.notice is None or self.current.notice.text != _FAULT:
                    log.exception("The referee failed")
                self._referee.announce(_FAULT)
                self._referee.publish()
            self._publish()
            self._alive_at = time.monotonic()

    def _let_bots_answer(self) -> None:
        if self._bots and (answer := self._bots.answer(self._referee.view, time.monotonic())):
            try:
                self._referee.send(BOTS, answer)
            except Refused as error:
                log.debug("A bot has to wait: %s", error)

    def _publish(self) -> None:
        if self._referee.view is not self.current:
            with self._changed:
                self.current = self._referee.view
                self._changed.notify_all()
            self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in self.listeners:
            try:
                listener(self.current)
            except Exception:  # A light that fails must not stop the game.
                log.exception("Showing the view failed")
