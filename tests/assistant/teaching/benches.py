"""A teacher on a folder of its own, driven as its page drives it."""

from functools import cache

import cv2

from assistant.games import GAMES
from assistant.storage import boxes
from assistant.teaching import Library, Teacher
from tests.vision.teaching import art

PIN = "2468"


class Bench:
    def __init__(self, folder, camera=None):
        self.folder, self.library = folder, Library(folder, GAMES)
        self.teacher = Teacher(folder, self.library, camera)
        self.key = ""

    def begin(self, game):
        self.key = self.teacher.order({"do": "begin", "game": game})
        return self

    def correct(self, game):
        """Our own edition, as if it had been taught."""
        self.library.save_box("own", boxes.shipped(GAMES)[game])
        self.key = self.teacher.order({"do": "correct", "box": "own"})
        return self

    @property
    def draft(self):
        return self.teacher.draft(self.key)

    def edit(self, do, **more):
        self.teacher.edit(self.key, {"do": do, **more})
        self.teacher.worker.wait()
        return self.draft

    def look(self, at, content=None, **more):
        self.teacher.look({"at": at, "draft": self.key, **more}, content)
        return self.done()

    def adopt(self, content):
        self.teacher.adopt(content)
        return self.done()

    def done(self):
        self.teacher.worker.wait()
        return self.teacher.worker.work

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


@cache
def board_photo():
    return art.photograph([(art.board().picture, (0, 0), art.BOARD_MM, 0)], 4, "white", size=(1200, 900))[0]


def tiles_photo(numbers, seed=0):
    things = art.spread([art.tiles()[number].picture for number in numbers], (96, 48), 2, seed)
    return jpeg(art.photograph(things, seed, "white", size=(1000, 750))[0])
