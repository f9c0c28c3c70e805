from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from assistant.simulator.hands import SKINS, SLEEVES
from tests.vision.table import Table
from vision.frames import Frame
from vision.tracking.comparing import ComparedFrame
from vision.tracking.motion import MotionTracker, PlaceStatus
from vision.tracking.searching import SearchScheduler

MOVING, COVERED, DUE, SAME = PlaceStatus.MOVING, PlaceStatus.COVERED, PlaceStatus.DUE, PlaceStatus.SAME


class WatchedMat(Table):
    """One motion tracker on the center mat, read whenever it asks."""

    def __init__(self):
        super().__init__()
        self.view = ComparedFrame(self.frame())
        self.motion = MotionTracker(self.corners("center"), 4.0)
        self.sure, self.moves, self.bumps = True, 0, 0
        assert self.run(8) == [MOVING, MOVING, DUE] + 5 * [SAME]
        self.moves = 0

    def run(self, frames, retouch=lambda small, index: small):
        states = []
        for index in range(frames):
            small = retouch(self.frame().small, index)
            self.view = ComparedFrame(Frame(self.now, small, lambda: np.zeros((1296, 2304, 3), np.uint8)), self.view)
            self.bumps += self.view.bumped
            states.append(self.motion.update(self.view))
            if states[-1] is DUE:
                self.moves += self.motion.moved
                self.changes = self.motion.changes()
                self.motion.was_read(self.view, self.sure and not self.motion.hand)
        return states


@pytest.fixture
def table():
    return WatchedMat()


def test_a_resting_place_is_not_read_again(table):
    assert set(table.run(60)) == {SAME}


@pytest.mark.parametrize("color", ["red", "white", "clear"])
def test_a_small_piece_that_appears_is_noticed_at_once(table, color):
    table.put("center", color, "small")
    assert table.run(4) == [MOVING, MOVING, DUE, SAME]


def test_two_swapped_pieces_are_noticed(table):
    red, blue = table.piece("center", "red"), table.piece("center", "blue")
    table.scene.move(red, color="blue")
    table.scene.move(blue, color="red")
    assert table.run(3) == [MOVING, MOVING, DUE]
    assert len(table.changes) == 2


def test_a_hand_elsewhere_does_not_matter(table):
    table.rest_hand_on("1")
    assert not {MOVING, COVERED} & set(table.run(15))
    assert table.bumps == 0


@pytest.mark.parametrize(("skin", "sleeve"), list(zip(SKINS, SLEEVES[2:], strict=True)))
def test_a_hand_that_holds_still_is_known_for_one(table, skin, sleeve):
    hand = table.rest_hand_on("center", skin, sleeve)
    assert table.run(4) == [MOVING, MOVING, COVERED, COVERED]
    table.run(15)
    assert table.motion.hand
    table.scene.remove(hand)
    assert table.run(3) == [MOVING, MOVING, DUE]
    assert not table.motion.hand


@pytest.mark.parametrize("change", [{"brightness": 0.5}, {"warmth": 1.0}, {"shade": (0.1, 0.1, 0.4)}])
def test_another_light_is_read_but_is_no_move(table, change):
    table.scene.light = replace(table.scene.light, **change)
    assert table.run(6).count(DUE) == 1
    assert (table.moves, table.bumps) == (0, 0)


def test_fading_light_is_read_ever_more_rarely_and_never_busy(table):
    states = table.run(120, lambda small, index: cv2.convertScaleAbs(small, alpha=1 - index / 250))
    assert set(states) == {SAME, DUE}
    assert states.count(DUE) <= 7


def test_a_flickering_lamp_does_not_keep_a_place_busy(table):
    states = table.run(45, lambda small, index: cv2.convertScaleAbs(small, alpha=1 - index % 2 / 8))
    assert MOVING not in states[20:]


def test_a_blinking_glint_does_not_keep_a_place_busy_or_hide_a_move(table):
    def blink(small, index):
        return cv2.circle(small, (288, 162), 3, (0, 0, 255), -1) if index % 2 else small

    assert MOVING not in table.run(40, blink)[22:]
    table.put("center", "black", "large")
    assert table.run(3, blink) == [MOVING, MOVING, DUE]


def test_a_doubtful_place_is_read_again_with_growing_pauses(table):
    table.sure = False
    table.put("center", "red")
    pauses = np.diff([index for index, state in enumerate(table.run(75)) if state is DUE])
    assert len(pauses) == 4
    assert all(np.diff(pauses) > 0)


def test_a_bump_is_reported(table):
    table.scene.view = table.scene.view.bumped(Random(1))
    assert table.run(3) == [MOVING, MOVING, DUE]
    assert table.bumps == 1


def test_a_place_outside_the_picture_does_no_harm(table):
    table.motion = MotionTracker([(-900, -900), (-500, -900), (-500, -500)], 4.0)
    assert table.run(4) == [MOVING, MOVING, DUE, SAME]


def test_the_scheduler_searches_at_first_and_then_only_after_a_change():
    table, scheduler, scene, searches = Table(), SearchScheduler(), None, []
    for index in range(45):
        if index == 25:
            table.scene.shove(table.mats["1"], 120, 0)
        scene = ComparedFrame(table.frame(), scene)
        if scheduler.due(scene):
            scheduler.searched(scene)
            searches.append(index)
    assert searches == [2, 27]
