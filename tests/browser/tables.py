"""A real referee behind the real pages, with sightings that a test writes by hand."""

import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from random import Random

import msgspec

from assistant.games import GAMES
from assistant.referee import Referee, RefereeThread
from assistant.referee.agenda import prompt_id
from assistant.referee.bot_driver import BotDriver
from assistant.rules.parts import static_folders
from assistant.rules.pieces import as_sightings
from assistant.storage.history import History
from assistant.storage.journal import Journal
from vision.sightings import Sighting
from web.app import create_app
from web.proofs import JoinCode

GAME_FOLDERS = static_folders(GAMES)
KEY = b"a key that only the tests use...."
PIN = "2468"
FRAME_S = 0.05
CATCH_UP = """async (version) => {
    const { watch } = await import("/static/live.js");
    await new Promise((resolve, reject) => {
        watch((view) => view.version >= version && resolve());
        setTimeout(reject, 30000, new Error(`The page did not get to version ${version}.`));
    });
}"""


class OpenTable:
    def __init__(self, referee_thread, app):
        self.referee_thread = referee_thread
        self.app = app
        self.code = JoinCode(KEY).text()
        self._filming = threading.Lock()
        self._random = Random(0)
        self.sighting = None
        """What the camera reports from now on; None for no camera."""

    @property
    def view(self):
        return self.referee_thread.view(None)

    def lay(self, mats):
        """Let the camera see these counts."""
        self.sighting = Sighting(as_sightings(mats))

    def unplug(self):
        """Go on without a camera."""
        with self._filming:
            self.sighting = None
            self.referee_thread.lose_camera("")
        self.until(lambda view: view["camera"]["state"] == "none")

    def film(self):
        with self._filming:
            if self.sighting:
                self.referee_thread.see(replace(self.sighting, taken_at=time.monotonic()))

    def send(self, device, **command):
        assert self.referee_thread.send(device, command) is None

    def device(self, seat):
        return next(each.device for each in self.referee_thread.current.snapshot.seats if each.seat == seat)

    def start(self, *names):
        """Seat these players, each on a device of that name, beside those who sit already, and start."""
        for name in names:
            self.send(name, do="sit", name=name)
        self.send("anyone", do="start")

    def play_until(self, condition):
        """Let the game's bot answer for every seat, with no camera, up to the first view that meets the condition."""
        while self.view["pieces"] or not condition(self.view):
            view = self.referee_thread.current
            devices = {seat.seat: seat.device for seat in view.snapshot.seats}
            anyone = next(iter(devices.values()))
            if view.pieces:
                self.send(anyone, do="answer", prompt=view.pieces.id, value="done")
                continue
            assert view.prompts, "The game ended before it got there."
            if view.call:
                self.send(anyone, do="answer", prompt=view.call.id, value="yes")
                continue
            moves = ((prompt, view.game.bot(view.state, prompt, self._random)) for prompt in view.prompts)
            prompt, move = next((prompt, move) for prompt, move in moves if move and not prompt.waits_for)
            identity, value = prompt_id(view.snapshot.match, prompt), msgspec.to_builtins(move.value)
            self.send(devices.get(prompt.seat, anyone), do="answer", prompt=identity, value=value)
        return self.view

    def until(self, condition, timeout=10):
        """The first public view that meets the condition."""
        deadline = time.monotonic() + timeout
        while not condition(view := self.view):
            assert time.monotonic() < deadline, f"The table did not get there: {view}"
            self.referee_thread.wait(view["tick"], FRAME_S)
        return view


def check_pin(pin, in_room):
    if pin != PIN:
        raise PermissionError("That is not the PIN.")


def make_app(referee_thread, key=KEY, needs_proof=False, **options):
    """The real pages. Unless it `needs_proof`, every device that has joined counts as being in the room."""
    app = create_app(
        referee_thread,
        History(referee_thread.store, referee_thread.call),
        key,
        **{"game_folders": GAME_FOLDERS, "check_pin": check_pin, **options},
    )
    if not needs_proof:
        app.extensions["auth"]._is_stamped = lambda token, stamp: True
    return app


@contextmanager
def open_table(seed="browser", boxes=None, photos=None, bots=False, clock=time.monotonic, **app_options):
    referee = Referee(GAMES, Journal(None), clock, boxes=boxes, seed=seed, photos=photos)
    referee_thread = RefereeThread(referee, BotDriver(Random(0)) if bots else None)
    table = OpenTable(referee_thread, make_app(referee_thread, **app_options))
    closing = threading.Event()

    def film():
        while not closing.wait(FRAME_S):
            table.film()

    camera = threading.Thread(target=film)
    referee_thread.start()
    camera.start()
    try:
        yield table
    finally:
        closing.set()
        camera.join()
        referee_thread.stop()


def is_over(view):
    return view["phase"] == "over"


def asks(kind, seat=None):
    """A condition: the most pressing public prompt is of this kind, and for this seat."""

    def condition(view):
        first = [prompt for prompt in view["game"]["prompts"] if not (prompt["form"] or {}).get("done")][:1]
        return any(prompt["kind"] == kind and seat in (None, prompt["seat"]) for prompt in first)

    return condition


def offers(table, kind, seat=None):
    """A condition: a prompt of this kind is open for this seat, be it secret or not."""
    return lambda view: any(
        each.kind == kind and seat in (None, each.seat) for each in table.referee_thread.current.prompts
    )


def catch_up(page, view):
    """Wait until the page shows this view. Its words do not tell: after a skipped turn they are the same as before."""
    page.evaluate(CATCH_UP, view["version"])


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()
    page.get_by_role("heading", name="Hello,").wait_for()


def add_guest(page, name):
    page.get_by_role("button", name="Add a player").click()
    page.get_by_label("Their name").fill(name)
    page.get_by_role("button", name="Add the player").click()
    page.get_by_role("dialog").wait_for(state="hidden")
