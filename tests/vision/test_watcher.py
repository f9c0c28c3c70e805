import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from assistant.simulator.hands import Arm
from assistant.simulator.optics import CameraPose
from assistant.simulator.room import hang_camera
from assistant.simulator.things import LedDie, Mat
from tests.vision.table import COLORS, Table
from vision import advice
from vision.advice import advise
from vision.frames import Frame
from vision.mats.tracker import LOST
from vision.pictures import decode_picture
from vision.sightings import MatSighting, Watch
from vision.trouble import Trouble
from vision.watcher import Watcher

SET_UP = Watch("pyramid", COLORS)
GAME = Watch("pyramid", COLORS, dict.fromkeys(COLORS, 3), ("center", "1", "2"))


class Game(Table):
    def __init__(self, watch=GAME):
        super().__init__()
        self.watcher, self.watch, self.fetches = Watcher(), watch, 0
        self.see(3)

    def see(self, frames=1):
        for _ in range(frames):
            frame = self.frame()

            def large(frame=frame):
                self.fetches += 1
                return frame.large()

            self.sighting = self.watcher.see(replace(frame, large=large), self.watch)
        return self.sighting.of(MatSighting)

    def right(self):
        return {
            name for name, mat in self.sighting.of(MatSighting).items() if mat.sure and mat.counts == self.counts(name)
        }

    def wrong(self):
        return {name for name, mat in self.sighting.of(MatSighting).items() if mat.sure} - self.right()


ALL = set(GAME.mats)


@pytest.fixture
def game():
    return Game()


def test_a_resting_table_is_read_once(game):
    game.see(30)
    assert game.right() == ALL
    assert game.fetches == 1
    assert game.sighting.taken_at == game.now


def test_a_move_is_seen_within_five_frames_of_the_hand_leaving(game):
    key = game.piece("center", "red")
    for _ in Arm(game.scene, 0).carry([(key, game.scene.fit(game.scene[key], game.mats["1"]))]):
        game.see()
        assert not game.wrong()
    game.see(3)
    assert game.right() == ALL
    assert game.sighting.of(MatSighting)["1"].counts["red"] == 2


def test_a_mat_under_a_resting_hand_stays_busy_while_the_others_are_read(game):
    game.rest_hand_on("1")
    game.put("2", "blue")
    for _ in range(25):
        assert game.see()["1"].busy
        assert not game.sighting.of(MatSighting)["1"].sure
    assert game.right() == {"center", "2"}


def test_pieces_swapped_between_two_frames_are_never_reported_as_they_were(game):
    game.scene.move(game.piece("1", "red"), color="blue")
    game.scene.move(game.piece("2", "blue"), color="red")
    for _ in range(5):
        game.see()
        assert not game.wrong()
    assert game.right() == ALL


@pytest.mark.parametrize("color", ["white", "clear"])
def test_a_faint_piece_is_noticed(color):
    game = Game(Watch("pyramid", (*COLORS, color)))
    game.put("1", color, "small")
    for _ in range(8):
        game.see()
        assert not game.wrong()
    assert game.right() == ALL


def test_the_totals_neither_bring_back_a_piece_nor_hide_a_spare(game):
    game.scene.remove(game.piece("1", "red"))
    game.put("2", "blue")
    game.see(5)
    assert game.right() == ALL


@pytest.mark.parametrize("shove", [(6, 3, 1), (330, 20, 25)])
def test_a_moved_mat_is_followed(game, shove):
    game.scene.shove(game.mats["1"], shove[0], -shove[1], shove[2])
    game.see(14)
    assert game.right() == ALL


def test_every_mat_is_found_again_after_a_bump(game):
    game.scene.view = replace(game.scene.view.bumped(Random(2)), roll=6, distance=game.scene.view.distance + 120)
    game.see(3)
    assert game.right() == ALL


def test_another_light_and_a_flashing_die_change_nothing(game):
    game.scene.light = replace(game.scene.light, brightness=0.55, warmth=0.8)
    game.see(4)
    die = game.scene.add(LedDie(x=260, y=0))
    for face in range(12):
        game.scene.move(die, face=face % 7)
        game.see()
        assert game.right() == ALL


def take_away(game, name):
    for key in [*game.scene.on(game.mats[name]), game.mats[name]]:
        game.scene.remove(key)


def test_a_lost_mat_says_so_until_it_is_back(game):
    things = dict(game.scene.things)
    take_away(game, "2")
    assert game.see(60)["2"] == LOST
    game.scene.things.update(things)
    game.see(14)
    assert game.right() == ALL


def test_at_set_up_mats_come_and_go():
    game = Game(SET_UP)
    take_away(game, "2")
    game.mats["5"] = game.scene.add(Mat("5", x=340, y=0, angle=270))
    assert set(game.see(75)) == {"center", "1", "5"} == game.right()


def test_the_watch_may_change_between_frames(game):
    game.watch = replace(GAME, mats=("1", "4"))
    assert game.see(4)["4"] == LOST
    assert game.right() == {"1"}
    game.watch = Watch()
    assert game.see() == {}
    game.watch = GAME
    game.see(3)
    assert game.right() == ALL


def test_a_camera_with_another_size_starts_afresh(game):
    large = cv2.copyMakeBorder(game.frame().large(), 200, 232, 0, 0, cv2.BORDER_REPLICATE)
    small = cv2.resize(large, (576, 432), interpolation=cv2.INTER_AREA)
    for index in range(3):
        game.sighting = game.watcher.see(Frame(game.now + index / 15, small, lambda: large), GAME)
    assert game.right() == ALL


def test_there_is_no_picture_before_the_first_frame():
    watcher = Watcher()
    assert (watcher.annotated_jpeg(), watcher.plain_jpeg(), watcher.advice()) == (None, None, ())


def test_a_camera_that_has_stopped_gives_no_old_picture_for_a_new_one(game, monkeypatch):
    monkeypatch.setattr("vision.viewfinder.FRESH_WAIT_S", 0.01)
    with ThreadPoolExecutor(1) as page:
        assert page.submit(game.watcher.live_picture).result() is None


def test_another_thread_gets_the_live_picture_outlined_and_the_plain_one_untouched(game):
    jpegs = []
    asking = threading.Thread(target=lambda: jpegs.extend([game.watcher.annotated_jpeg(), game.watcher.plain_jpeg()]))
    asking.start()
    while asking.is_alive():
        game.see()
    annotated, plain = map(decode_picture, jpegs)
    truth = game.frame().large()
    assert np.percentile(cv2.absdiff(plain, truth), 99.9) < 30
    assert np.percentile(cv2.absdiff(cv2.resize(annotated, truth.shape[1::-1]), truth), 99.9) > 100


def test_a_portrait_has_each_piece_where_it_says(game):
    portrait = game.watcher.portrait("1")
    picture = decode_picture(portrait.jpeg)
    assert sorted(color for color, _, _ in portrait.pieces) == sorted(game.counts("1").elements())
    for _, x, y in portrait.pieces:
        assert np.ptp(picture[round(y * picture.shape[0]), round(x * picture.shape[1])]) > 25
    assert game.watcher.portrait("6") is None


def test_mats_are_pictured_alone_and_without_a_hand_that_came_later(game):
    before, pieces = game.watcher.cutout_jpeg(["1"]), game.sighting.of(MatSighting)["1"].pieces
    game.rest_hand_on("1")
    game.see(15)
    assert game.watcher.cutout_jpeg(["1"]) == before
    assert game.watcher.cutout_jpeg(["6"]) is None
    both = game.watcher.cutout_jpeg(["1", "center"])
    picture = decode_picture(both)
    assert picture.shape[1] == 900
    assert len(both) < 40_000
    assert len(pieces) == 3
    for piece in pieces:
        x, y = (round(4 + (mm + 10) * 442 / 280) for mm in (piece.x, piece.y))
        assert np.ptp(picture[y, x]) > 25


def test_a_camera_far_to_one_side_is_named():
    table = Table()
    hang_camera(table.scene, CameraPose(tilt=48, heading=90))
    assert "from the side" in " ".join(advise(table.frame().large()))


def test_a_good_view_needs_no_advice(game):
    assert game.watcher.advice() == ()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda picture: picture // 5, advice.TOO_DARK),
        (lambda picture: cv2.convertScaleAbs(picture, alpha=1.8), Trouble.BURNT.advice),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.5), advice.OUT_OF_FOCUS),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 9), advice.OUT_OF_FOCUS),
        (lambda picture: picture[:, :600], advice.NO_MATS),
        (lambda picture: picture[:-150], "cuts off mat 1."),
        (lambda picture: cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), "look small"),
        (lambda picture: cv2.resize(picture, None, fx=1, fy=0.7), "squeezed"),
        (lambda picture: cv2.transform(picture, np.diag([0.4, 0.8, 1.0])), "strongly colored"),
    ],
)
def test_a_poor_view_gets_the_advice_that_mends_it(spoil, words):
    assert words in " ".join(advise(spoil(Table().frame().large())))
