"""A real referee behind the real pages, with sightings that a test writes by hand."""

import threading
import time
from contextlib import contextmanager
from dataclasses import replace

from assistant.games.pieces import as_sightings
from assistant.journal import Journal
from assistant.referee import Desk, Referee
from vision.sightings import Sighting
from web.app import create_app

KEY = b"a key that only the tests use...."
FRAME_S = 0.05


class OpenTable:
    def __init__(self, desk, app):
        self.desk = desk
        self.app = app
        self.sighting = None
        """What the camera reports from now on; None for no camera."""

    @property
    def view(self):
        return self.desk.view(None)

    def lay(self, mats):
        """Let the camera see these counts."""
        self.sighting = Sighting(mats=as_sightings(mats))

    def send(self, device, **command):
        assert self.desk.send(device, command) is None

    def until(self, condition, timeout=10):
        """The first public view that meets the condition."""
        deadline = time.monotonic() + timeout
        while not condition(view := self.view):
            assert time.monotonic() < deadline, f"The table did not get there: {view}"
            self.desk.wait(view["tick"], FRAME_S)
        return view


@contextmanager
def open_table(seed="browser", boxes=None, **app_options):
    desk = Desk(Referee(Journal(None), time.monotonic, boxes=boxes, seed=seed))
    table = OpenTable(desk, create_app(desk, KEY, **app_options))
    closing = threading.Event()

    def film():
        while not closing.wait(FRAME_S):
            if table.sighting:
                desk.see(replace(table.sighting, taken_at=time.monotonic()))

    camera = threading.Thread(target=film)
    desk.start()
    camera.start()
    try:
        yield table
    finally:
        closing.set()
        camera.join()
        desk.stop()


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()
    page.get_by_role("heading", name="Hello,").wait_for()


def add_guest(page, name):
    page.get_by_role("button", name="Add a player").click()
    page.get_by_label("Their name").fill(name)
    page.get_by_role("button", name="Add the player").click()
    page.get_by_role("dialog").wait_for(state="hidden")
