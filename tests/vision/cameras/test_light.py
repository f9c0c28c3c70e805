"""The exposure loop, closed over a simulated camera whose settings take four frames to act."""

from collections import deque

import numpy as np
import pytest

from assistant.simulator.camera import VirtualPiCamera
from assistant.simulator.hands import FRAME_S
from tests.vision.tiles import table as tiles
from vision.cameras.light import TONE_CURVE, SteadyLight
from vision.sightings import ROW
from vision.watcher import Watcher


class Room:
    def __init__(self, mains_hz=50, lamp=1.0):
        self.light = SteadyLight(mains_hz, (1.12, 16.0), large_width=640)
        self.found = []
        self.lamp = np.full(3, lamp, float)
        self.table = np.full((96, 160, 3), (0.03, 0.06, 0.12))
        self.table[30:60, 40:100] = 0.9
        self.settings = {"ExposureTime": 20_000, "AnalogueGain": 2.0, "AwbEnable": True, "ColourGains": (1.0, 1.0)}
        self.pending = deque([{}] * 4)
        self.now = 0.0

    def run(self, seconds):
        """Return the changes that were made."""
        changes = []
        for _ in range(round(seconds * 15)):
            self.now += 1 / 15
            self.settings |= self.pending.popleft()
            red, blue = self.settings["ColourGains"]
            if self.settings["AwbEnable"]:
                wanted_blue, _, wanted_red = self.lamp[1] / self.lamp
                self.settings["ColourGains"] = red + (wanted_red - red) * 0.05, blue + (wanted_blue - blue) * 0.05
            exposure = self.settings["ExposureTime"] * self.settings["AnalogueGain"] / 40_000
            linear = np.clip(self.table * self.lamp * (blue, 1, red) * exposure, 0, 1)
            picture = np.interp(linear, *TONE_CURVE).astype(np.uint8)
            self.paper = picture[55, 95].astype(int)
            self.pending.append(self.light.controls(picture, self.settings, self.now))
            self.light.meter(self.now, self.found)
            changes += filter(None, [self.pending[-1]])
        return changes


@pytest.mark.parametrize("mains_hz", [50, 60])
@pytest.mark.parametrize("lamp", [0.06, 0.3, 1, 2, 30])
def test_the_paper_ends_bright_but_unclipped_and_then_nothing_changes(mains_hz, lamp):
    room = Room(mains_hz, lamp)
    room.run(8)
    assert 195 <= room.paper.max() <= 225
    assert room.run(6) == []
    flickers = room.settings["ExposureTime"] * 2 * mains_hz / 1e6
    assert flickers == pytest.approx(round(flickers), abs=0.001) or (lamp == 30 and flickers < 1)
    assert 1.119 <= room.settings["AnalogueGain"] <= 16


def test_a_passing_shadow_and_a_resting_arm_change_nothing():
    room = Room()
    room.run(8)
    room.lamp *= 0.4
    changes = room.run(1.5)
    room.lamp /= 0.4
    room.table[:45, :] = (0.2, 0.3, 0.5)
    assert changes + room.run(10) == []


def test_dusk_is_followed_in_a_few_steps():
    room = Room(lamp=2)
    room.run(8)
    changes = []
    for _ in range(40):
        room.lamp *= 0.95
        changes += room.run(1)
        assert room.paper.max() > 160
    assert 3 <= len(changes) <= 6


def test_a_warm_lamp_is_balanced_and_locked_again():
    room = Room()
    room.run(8)
    room.lamp *= (0.5, 0.8, 1.1)
    room.run(12)
    assert np.ptp(room.paper) < 8
    assert not room.settings["AwbEnable"]
    assert room.run(5) == []


def outline(left, top, right, bottom):
    return 4 * np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


@pytest.mark.parametrize("top", [(0.03, 0.1, 0.02), (0.03, 0.06, 0.12)], ids=["felt", "walnut"])
@pytest.mark.parametrize("is_found", [False, True])
def test_a_dark_table_with_a_few_tiles_is_not_taken_for_paper(top, is_found):
    room = Room()
    room.table[:] = top
    room.run(8)
    room.table[52:60, 84:100] = 0.7
    room.found = [outline(84, 52, 99, 59)] * is_found
    room.run(8)
    assert 195 <= room.paper.max() <= 225


@pytest.mark.parametrize("top", ["felt", "walnut"])
def test_a_zoo_and_the_row_are_read_under_the_real_exposure_control(top):
    table, watcher = tiles.Table(top=top), Watcher()
    camera = VirtualPiCamera(table.scene, lambda: table.now)
    for _ in range(round(4 / FRAME_S)):
        table.now += FRAME_S
        frame = camera.capture()
        sighting = watcher.see(frame, tiles.watch())
    assert sighting.contents() == {ROW: tiles.ROW, "start-2": (frozenset(tiles.ZOO), frozenset())}
    assert np.mean(frame.small >= 250) < 0.001


def test_a_bright_phone_beside_the_mats_changes_nothing():
    room = Room()
    room.found = [outline(40, 30, 99, 59)]
    room.run(8)
    room.table[70:80, 120:140] = 4
    assert room.run(5) == []


def test_it_recovers_from_darkness():
    room = Room()
    room.lamp *= 1e-6
    room.run(10)
    assert room.settings["AnalogueGain"] == 16
    room.lamp *= 1e6
    room.run(8)
    assert 195 <= room.paper.max() <= 225
