"""A teacher on a folder of its own, driven as its page drives it."""

import math
from functools import cache

import cv2

from assistant.games import GAMES
from assistant.storage import boxes
from assistant.storage.library import Library
from assistant.teaching import Teacher
from tests.vision.teaching import art

PIN = "2468"


class TeacherDriver:
    def __init__(self, folder, camera=None):
        self.folder, self.library = folder, Library(folder, GAMES)
        self.teacher = Teacher(folder, self.library, GAMES, camera)
        self.key = ""

    def begin(self, game):
        self.key = self.teacher.open_draft({"do": "begin", "game": game})
        return self

    def correct(self, game):
        """Our own edition, as if it had been taught."""
        self.library.save_box("own", boxes.shipped(GAMES)[game])
        self.key = self.teacher.open_draft({"do": "correct", "box": "own"})
        return self

    @property
    def draft(self):
        return self.teacher.draft(self.key)

    def edit(self, do, **more):
        self.teacher.edit(self.key, {"do": do, **more})
        self.teacher.worker.wait()
        return self.draft

    def show(self, at, content=None, **more):
        self.teacher.read_photo({"at": at, "draft": self.key, **more}, content)
        return self.done()

    def import_box(self, content):
        self.teacher.import_box(content)
        return self.done()

    def name_spaces(self, board):
        """Say of each space what it is on the real board."""
        for space in self.draft["board"]["spaces"]:
            at = [share * side for share, side in zip(space["at"], art.BOARD_MM, strict=True)]
            self.edit("call", space=space["id"], kind=min(board.spaces, key=lambda real: math.dist(real[1:], at))[0])

    def done(self):
        self.teacher.worker.wait()
        return self.teacher.worker.status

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
