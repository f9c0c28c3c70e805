"""A family's umpire on a data folder, without a server: games played by bots, boxes, backups."""

import io
import json
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from random import Random

from PIL import Image

from assistant.games import GAMES
from assistant.referee import Referee, RefereeThread
from assistant.referee.agenda import prompt_id
from assistant.storage import boxes
from assistant.storage.backup import Backups
from assistant.storage.history import History
from assistant.storage.journal import Journal
from assistant.storage.library import Library
from assistant.storage.photos import PhotoStore
from vision.sightings import Shade

PINK = Shade("pink", "pyramid", ((0.7, 0.5, 0.9),))


@cache
def small_box(game="zoob", name="Ours"):
    """Our edition with pictures that take no time to decode."""
    box, dots = boxes.shipped(GAMES)[game], {}
    for gray, picture in enumerate(box.pictures):
        Image.new("L", (8, 8), gray).save(file := io.BytesIO(), "PNG")
        dots[picture] = file.getvalue()
    return replace(box, name=name, pictures=dots)


class Home:
    def __init__(self, folder, on_disk, editions, photo_budget):
        self.folder, self.library = folder, Library(folder, GAMES)
        self.photos = PhotoStore(folder / "photos", budget=photo_budget)
        self.journal = Journal(folder / "journal.sqlite" if on_disk else None)
        referee = Referee(
            GAMES, self.journal, lambda: 0.0, editions, seed="test", photos=self.photos, assets=self.library.assets
        )
        self.referee_thread = RefereeThread(referee)
        self.library.when_changed = self.referee_thread.set_assets
        self.history = History(referee.store, self.referee_thread.call, folder / "disputes")
        self.backups = Backups(referee.store, self.history, self.library, self.referee_thread.announce)

    def send(self, do, **fields):
        refusal = self.referee_thread.send("phone", {"do": do, **fields})
        assert refusal is None, refusal

    def start(self, game="zoink"):
        for name in ("Ana", "Ben"):
            self.referee_thread.send("phone", {"do": "sit", "name": name})
        self.send("choose", game=game, options={"trios": 1} if game == "zoink" else {})
        self.send("start")
        return self.referee_thread.current.snapshot.match.id

    def resume(self, game):
        self.send("resume", game=game)
        for seat in "12":
            self.referee_thread.send("phone", {"do": "claim", "seat": seat})

    def go_on(self, moves):
        random = Random(1)
        for _ in range(moves):
            view = self.referee_thread.current
            if view.call:
                self.send("answer", prompt=view.call.id, value="yes")
            elif view.prompts:
                prompt, move = next((p, m) for p in view.prompts if (m := view.game.bot(view.state, p, random)))
                self.send("answer", prompt=prompt_id(view.snapshot.match, prompt), value=move.value)

    def put_away(self):
        self.send("end", game=self.referee_thread.current.snapshot.match.id)

    def play(self, game="zoink", moves=2000):
        """Start a game and put it away when it is over, or after some moves."""
        number = self.start(game)
        self.go_on(moves)
        self.put_away()
        return number

    def games(self):
        return self.history.overview()["games"]

    def moves(self, game):
        """The time and the photo of each."""
        entries = (
            entry for entry in self.journal.entries(game) if json.loads(entry.event)["kind"] in ("start", "move")
        )
        return tuple((entry.at, self.photos.photo(entry.version)) for entry in entries)

    def backup(self):
        return b"".join(self.backups.make())

    def restore(self, content):
        return self.backups.restore(io.BytesIO(content))


@contextmanager
def home(folder, on_disk=False, editions=None, photo_budget=10**6):
    folder.mkdir(exist_ok=True)
    opened = Home(folder, on_disk, editions or {name: small_box(name) for name in ("zoob", "zoo")}, photo_budget)
    opened.referee_thread.start()
    try:
        yield opened
    finally:
        opened.referee_thread.stop()
        opened.photos.close()
        opened.journal.close()


def rezipped(content, change):
    """`change` maps each file's name and bytes to new ones."""
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(*change(name, source.read(name)))
    return file.getvalue()
