"""The demo's table: the camera for the umpire, and the table for the page. One thread moves all that is on it."""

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
from assistant.simulator import optics
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.demo.bots import Bots
from assistant.simulator.demo.opening import VISITOR, Wish, fill_gaps, open_game
from assistant.simulator.demo.snapshots import Snapshots
from assistant.simulator.demo.visitor import LET_GO_S, Visitor
from assistant.simulator.hands import FRAME_S
from assistant.simulator.phones import Line, Phones
from assistant.simulator.room import BRIGHT_COLORS, hang_camera, strew
from assistant.simulator.scene import Scene
from assistant.simulator.stages import stage_for
from assistant.simulator.things import Mug, Sweet
from vision.frames import Frame

log = logging.getLogger(__name__)

APPLAUSE_S = 8.0
"""Before bots among themselves start the next game."""
CAMERA = optics.View(tilt=7, heading=100, roll=0.6)


class Table:
    """Everything that belongs to one laying-out of the table."""

    def __init__(self, view: View, phones: Phones, rng: Random, clock: Callable[[], float]) -> None:
        game, scene = view.game, Scene(rng, for_show=True)
        players = min(max(len(view.snapshot.seats), game.seats[0]), game.seats[-1])
        self.stage = stage_for(game.name)(scene, game, players, view.snapshot.plan.options.get(game.name, {}))
        scene.light = replace(scene.light, brightness=1.0, warmth=0.15)
        hang_camera(scene, CAMERA, self.stage.bounds)
        for thing in (Mug((232, 226, 214)), *map(Sweet, BRIGHT_COLORS)):
            strew(scene, thing, self.stage.bounds)
        self.visitor = Visitor(self.stage)
        self.bots = Bots(self.stage, phones, self.visitor, clock)
        self.playing = self.bots.play()
        self.snapshots = Snapshots(self.stage)

    def lay_out(self, state: Any) -> None:
        """Make the table show a state at once."""
        for _ in () if state is None else self.stage.arrange(state, VISITOR):
            pass


class Show:
    def __init__(self, wish: Wish, seed: int | None = None) -> None:
        self._wish, self._rng = wish, Random(seed)
        self._camera = VirtualCamera(Scene(self._rng), time.monotonic, frugal=True)
        self._changed = threading.Condition()
        self._begun = threading.Event()
        self._stopping = threading.Event()
        self._snapshot: dict[str, Any] = {}
        self._kept_seat = None if wish.autoplay else VISITOR
        self._table: Table
        self._match: int | None = None
        self._serial = self._tables = 0
        self._captured_at = self._over_for_s = 0.0

    @contextmanager
    def running(self, line: Line, panel: MockPanel) -> Iterator[bool]:
        """Open a game and play. Yields whether that game is new."""
        self._phones, self._panel = Phones(line), panel
        with self._changed:
            self._begun.set()
            is_new = open_game(self._phones, self._wish)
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
            return self._table.snapshots.picture(name)

    def hold(self, thing: int, x: float, y: float) -> None:
        with self._locked():
            self._table.visitor.hold(thing, x, y, time.monotonic())

    def drop(self, thing: int, x: float, y: float, turn: float) -> None:
        with self._locked():
            self._table.visitor.drop(thing, x, y, turn, time.monotonic())
            self._publish()

    def tap(self, button: str) -> None:
        with self._locked():
            self._panel.tap(button)

    def help(self) -> None:
        with self._locked():
            self._table.bots.asked_to_help = True

    def seat(self, device: str) -> None:
        with self._locked():
            if not self._wish.autoplay and not self._phones.view.snapshot.seats_of(device):
                self._phones.line.send(device, {"do": "claim", "seat": VISITOR})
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
        view = self._phones.view
        match = view.snapshot.match.id if view.snapshot.match else None
        if _setting(view) != self._setting or self._match not in (None, match):
            self._lay_table()
        self._match = match
        if match is None:
            fill_gaps(self._phones)
        self._over_for_s = self._over_for_s + FRAME_S if view.phase == "over" else 0.0
        if self._wish.autoplay and self._over_for_s > APPLAUSE_S:
            self._phones.send(VISITOR, "rematch", game=match)
        if time.monotonic() - self._table.visitor.touched_at > LET_GO_S:
            self._table.visitor.put_back()
        self._table.bots.kept_seat = self._kept_seat
        next(self._table.playing)

    def _lay_table(self, skip_opening: bool = False) -> None:
        view = self._phones.view
        self._setting, self._match = _setting(view), view.snapshot.match.id if view.snapshot.match else None
        self._table = Table(view, self._phones, self._rng, time.monotonic)
        if skip_opening:
            self._table.bots.skip_opening()
        self._table.lay_out(self._phones.state if skip_opening else view.state)
        self._camera.scene = self._table.stage.scene
        self._tables += 1

    def _publish(self) -> None:
        table, view = self._table, self._phones.view
        state = view.state if _setting(view) == self._setting else None
        snapshot = table.snapshots.take(state, table.visitor.hand)
        snapshot |= {"serial_of_table": self._tables, "panel": self._panel.lit()}
        if snapshot != self._snapshot:
            self._snapshot, self._serial = snapshot, self._serial + 1
            self._changed.notify_all()


def _setting(view: View) -> object:
    """What a table is laid out for."""
    return view.game.name, view.game.box, len(view.snapshot.seats), view.snapshot.plan.options.get(view.game.name)
