"""The demo's main loop. One thread moves all that is on the table, which the camera and the page look at."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import Any

from assistant.panel import MockPanel
from assistant.referee import View
from assistant.rules.contract import Games
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.demo.bots import DemoBots
from assistant.simulator.demo.lobby import VISITOR, DemoRequest, fill_gaps, open_game
from assistant.simulator.demo.snapshots import Snapshots
from assistant.simulator.demo.visitor import LET_GO_S, Visitor
from assistant.simulator.hands import FRAME_S
from assistant.simulator.optics import CameraPose
from assistant.simulator.phones import Phones, RefereeLink, Screen
from assistant.simulator.room import BRIGHT_COLORS, hang_camera, strew
from assistant.simulator.scene import Scene
from assistant.simulator.table import table_type
from assistant.simulator.things import Candy, Mug
from vision.frames import Frame

log = logging.getLogger(__name__)

REMATCH_AFTER_S = 8.0
"""Before bots among themselves start the next game."""
CAMERA = CameraPose(tilt=7, heading=100, roll=0.6)


class DemoSession:
    """One laying-out of the table, with its bots and its visitor. Another game or set-up takes a new session."""

    def __init__(self, games: Games, phones: Phones, rng: Random, clock: Callable[[], float]) -> None:
        view, scene = phones.link.current, Scene(rng, for_demo=True)
        game = games[view.game.name](view.game.box)
        self.setting, self._phones = _setting(view), phones
        self._is_playable = type(view.game) is type(game)
        """The bots know a game's main rules, and no variant that has a class of its own."""
        players = min(max(len(view.snapshot.seats), game.seats[0]), game.seats[-1])
        self.table = table_type(type(game))(scene, game, players, view.snapshot.plan.options.get(game.name, {}))
        scene.light = replace(scene.light, brightness=1.0, warmth=0.15)
        hang_camera(scene, CAMERA, self.table.bounds)
        for thing in (Mug((232, 226, 214)), *map(Candy, BRIGHT_COLORS)):
            strew(scene, thing, self.table.bounds)
        self.visitor = Visitor(self.table)
        self.bots = DemoBots(self.table, phones, self.visitor, clock)
        self.playing = self.bots.play()
        self.snapshots = Snapshots(self.table)

    @property
    def screen(self) -> Screen | None:
        """The visitor's, while it shows a game that this table is laid out for."""
        screen = self._phones.screen(VISITOR)
        return (
            screen
            if screen.game and self._is_playable and _setting(self._phones.link.current) == self.setting
            else None
        )

    def lay_out(self, skip_opening: bool) -> None:
        """Make the table show the game at once."""
        if skip_opening and self.screen:
            self.bots.skip_opening()
        if screen := self.screen:
            list(self.table.arrange(screen, VISITOR))


class Demo:
    """The virtual table in real time. It is both the umpire's camera and what the demo's page talks to."""

    def __init__(self, games: Games, request: DemoRequest, seed: int | None = None) -> None:
        self._games, self._request, self._rng = games, request, Random(seed)
        self._camera = VirtualCamera(Scene(self._rng), time.monotonic, frugal=True)
        self._changed = threading.Condition()
        self._begun = threading.Event()
        self._stopping = threading.Event()
        self._snapshot: dict[str, Any] = {}
        self._kept_seat = None if request.autoplay else VISITOR
        self._session: DemoSession
        self._match: int | None = None
        self._serial = self._tables = 0
        self._captured_at = self._over_for_s = 0.0

    @contextmanager
    def running(self, link: RefereeLink, panel: MockPanel) -> Iterator[bool]:
        """Open a game and play. Yields whether that game is new."""
        self._phones, self._panel = Phones(link), panel
        with self._changed:
            self._begun.set()
            is_new = open_game(self._phones, self._games, self._request)
            self._lay_table(skip_opening=is_new)
            self._publish()
        thread = threading.Thread(target=self._run, name="virtual table", daemon=True)
        thread.start()
        try:
            yield is_new
        finally:
            self._stopping.set()
            thread.join()

    # As the umpire's camera

    def capture(self) -> Frame:
        time.sleep(max(0.0, self._captured_at + FRAME_S - time.monotonic()))
        with self._locked():
            self._captured_at = time.monotonic()
        return self._camera.capture()

    def close(self) -> None:
        self._camera.close()

    # For the page

    def snapshot(self, known: int, timeout: float) -> Mapping[str, Any]:
        with self._locked():
            self._changed.wait_for(lambda: self._serial != known, timeout)
            return self._snapshot | {"serial": self._serial}

    def picture(self, name: str) -> bytes | None:
        with self._locked():
            return self._session.snapshots.picture(name)

    def hold(self, thing: int, x: float, y: float) -> None:
        with self._locked():
            self._session.visitor.hold(thing, x, y, time.monotonic())

    def drop(self, thing: int, x: float, y: float, turn: float) -> None:
        with self._locked():
            refusal = self._session.visitor.drop(thing, x, y, turn, time.monotonic())
            self._publish()
        if refusal:
            raise LookupError(refusal)

    def tap(self, button: str) -> None:
        with self._locked():
            self._panel.tap(button)

    def help(self) -> None:
        with self._locked():
            self._session.bots.asked_to_help = True

    def seat(self, device: str) -> None:
        with self._locked():
            if not self._request.autoplay and not self._phones.link.current.snapshot.seats_of(device):
                self._phones.link.send(device, {"do": "claim", "seat": VISITOR})
                # The browser that came last gets the seat, so the demo consents for the one that had it.
                if (call := self._phones.link.current.call) and call.request and call.request.asker == device:
                    self._phones.link.send(min(call.approvers), {"do": "answer", "prompt": call.id, "value": "yes"})
            self._kept_seat = None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Pages and camera start a moment before the table is laid."""
        self._begun.wait()
        with self._changed:
            yield

    # The thread

    def _run(self) -> None:
        due = time.monotonic()
        while not self._stopping.wait(max(0.0, due - time.monotonic())):
            due = max(due, time.monotonic() - FRAME_S) + FRAME_S
            with self._changed:
                try:
                    self._step()
                except Exception:  # The game is whole, and the table can be laid again from it.
                    log.exception("The bots lost their way")
                    self._lay_table()
                self._publish()

    def _step(self) -> None:
        screen = self._phones.screen()
        match = screen.game.get("id")
        if _setting(self._phones.link.current) != self._session.setting or self._match not in (None, match):
            self._lay_table()
        self._match = match
        if match is None:
            fill_gaps(self._phones)
        self._over_for_s = self._over_for_s + FRAME_S if screen.json["phase"] == "over" else 0.0
        if self._request.autoplay and self._over_for_s > REMATCH_AFTER_S:
            self._phones.send(VISITOR, "rematch", game=match)
        if time.monotonic() - self._session.visitor.touched_at > LET_GO_S:
            self._session.visitor.put_back()
        self._session.bots.kept_seat = self._kept_seat
        if self._session.screen:
            next(self._session.playing)

    def _lay_table(self, skip_opening: bool = False) -> None:
        self._match = self._phones.screen().game.get("id")
        self._session = DemoSession(self._games, self._phones, self._rng, time.monotonic)
        self._session.lay_out(skip_opening)
        self._camera.scene = self._session.table.scene
        self._tables += 1

    def _publish(self) -> None:
        session = self._session
        snapshot = session.snapshots.take(session.screen, session.visitor.hand)
        snapshot |= {"serial_of_table": self._tables, "panel": self._panel.lit()}
        if snapshot != self._snapshot:
            self._snapshot, self._serial = snapshot, self._serial + 1
            self._changed.notify_all()


def _setting(view: View) -> object:
    """What a table is laid out for."""
    return type(view.game), view.game.box, len(view.snapshot.seats), view.snapshot.plan.options.get(view.game.name)
