from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from assistant.simulator.camera import SMALL_PX, VirtualCamera
from assistant.simulator.drawing.canvas import PAINTERS, Canvas
from assistant.simulator.hands import Arm
from assistant.simulator.optics import CameraPose, Lens, Light
from assistant.simulator.room import SEATS, furnish, lay_mats
from assistant.simulator.scene import Scene
from assistant.simulator.things import Block, Candy, Hand, LedDie, Mat, Mug, Pawn, Print, Pyramid, ZoobPiece
from vision.mats.geometry import DICTIONARY, marker_corners, marker_ids

PICTURE = cv2.imencode(".png", np.full((40, 80, 3), (30, 160, 240), np.uint8))[1].tobytes()
ONE_OF_EACH = [
    Mat("1"),
    Print(PICTURE, 96, 48, thickness_mm=2, printer=3),
    Pyramid("black", "large", lying=True),
    Pawn("red"),
    Block((20, 90, 200), 20, 10, 10),
    Mug((200, 30, 30)),
    LedDie(5),
    ZoobPiece("blue"),
    Candy((30, 160, 60)),
    Hand(),
]


def furnished(seats=2, seed=1):
    scene = Scene(Random(seed))
    mats = lay_mats(scene, seats)
    for color in ("red", "blue", "clear"):
        scene.add(scene.fit(Pyramid(color), mats["1"]))
    furnish(scene)
    return scene, mats


def drawn(scene, canvas=None):
    return (canvas or Canvas(SMALL_PX)).draw(scene.things, scene.view, scene.light, scene.top).copy()


def test_markers_are_pictured_where_the_mats_lie():
    scene, mats = furnished()
    corners, ids, _ = cv2.aruco.ArucoDetector(DICTIONARY).detectMarkers(VirtualCamera(scene, float).capture().large())
    found = dict(zip(ids.ravel(), corners, strict=True))
    for name, key in mats.items():
        for place, marker in enumerate(marker_ids(name)):
            on_table = [(*scene[key].point(u, v), 0) for u, v in marker_corners(place)]
            assert np.abs(found[marker][0] - Lens(scene.view).project(on_table)).max() < 2.5


@pytest.mark.parametrize("seats", SEATS)
def test_every_mat_stays_in_view_when_the_camera_is_bumped(seats):
    for seed in range(5):
        scene, mats = furnished(seats, seed)
        lens = Lens(scene.view.bumped(scene.rng))
        pixels = lens.project([(x, y, 0) for key in mats.values() for x, y in scene[key].corners()])
        assert ((pixels > 0) & (pixels < lens.size)).all()


def test_redrawing_only_what_changed_gives_the_same_picture():
    scene, mats = furnished()
    canvas, piece = Canvas(SMALL_PX), scene.on(mats["1"])[0]
    before = drawn(scene, canvas)
    for _ in Arm(scene, 0).carry(scene.plan({piece: mats["center"]})):
        drawn(scene, canvas)
    assert cv2.absdiff(drawn(scene, canvas), before).max() > 40
    assert cv2.absdiff(drawn(scene, canvas), drawn(scene)).max() <= 4
    scene.light, scene.view = replace(Light(), glare=(0, 0, 0.2)), scene.view.bumped(scene.rng)
    assert np.array_equal(drawn(scene, canvas), drawn(scene))


@pytest.mark.parametrize("frugal", [False, True])
def test_the_large_picture_shows_the_moment_of_the_capture(frugal):
    scene, _ = furnished()
    frame = VirtualCamera(scene, lambda: 7.0, frugal=frugal).capture()
    scene.add(Hand())
    shrunk = cv2.resize(frame.large(), SMALL_PX, interpolation=cv2.INTER_AREA)
    assert frame.taken_at == 7.0
    assert cv2.absdiff(shrunk, frame.small).mean() < 2.5


def test_a_still_table_has_fresh_noise_in_every_frame():
    camera = VirtualCamera(furnished()[0], float)
    assert 0.5 < cv2.absdiff(camera.capture().small, camera.capture().small).mean() < 3


def test_the_examples_cover_every_kind_of_thing():
    assert {type(thing) for thing in ONE_OF_EACH} == set(PAINTERS)


@pytest.mark.parametrize("thing", ONE_OF_EACH, ids=lambda thing: type(thing).__name__)
def test_a_thing_shows_where_it_lies_and_not_at_all_beyond_the_picture(thing):
    scene = Scene(Random(0))
    scene.view = CameraPose(distance=650)
    bare = drawn(scene)
    key = scene.add(thing)
    assert cv2.absdiff(drawn(scene), bare)[150:175, 275:300].max() > 40
    scene.move(key, x=-3000)
    assert np.array_equal(drawn(scene), bare)
