import math
from itertools import combinations
from random import Random

import pytest

from assistant.simulator.hands import Arm
from assistant.simulator.scene import Scene
from assistant.simulator.things import Hand, Mat, Pyramid, ZoobPiece


@pytest.fixture
def scene():
    return Scene(Random(0))


@pytest.mark.parametrize(
    ("piece", "count"), [(Pyramid("red"), 24), (Pyramid("red", lying=True), 15), (ZoobPiece("red"), 10)]
)
def test_pieces_are_laid_on_their_mat_without_touching(scene, piece, count):
    mat = scene.add(Mat("1", x=200, y=-50, angle=33))
    keys = [scene.add(scene.fit(piece, mat)) for _ in range(count)]
    assert scene.on(mat) == keys
    for one, other in combinations(keys, 2):
        for *here, radius in scene[one].circles():
            assert all(math.dist(here, there) > radius + r for *there, r in scene[other].circles())


def test_a_piece_stays_where_it_is_dropped_if_there_is_room(scene):
    mat = scene.add(Mat("1"))
    first = scene[scene.add(scene.fit(Pyramid("red"), mat, near=(10, 20)))]
    second = scene.fit(Pyramid("red"), mat, near=(10, 20))
    assert (first.x, first.y) == pytest.approx((10, 20))
    assert 27 < math.dist((second.x, second.y), (10, 20)) < 45


def test_a_knocked_mat_takes_its_pieces_along_and_never_strays_far(scene):
    mat = scene.add(Mat("1"))
    piece = scene.add(scene.fit(Pyramid("red"), mat))
    spot = scene[mat].local(scene[piece].x, scene[piece].y)
    for _ in range(30):
        list(Arm(scene, 0).shove(mat))
        assert 0 < math.hypot(scene[mat].x, scene[mat].y) < 16
    assert scene[mat].local(scene[piece].x, scene[piece].y) == pytest.approx(spot)


@pytest.mark.parametrize("way", ["carry", "carry_handful"])
def test_a_hand_carries_pieces_over_and_goes_away(scene, way):
    here, there = scene.add(Mat("1", y=220)), scene.add(Mat("center"))
    pieces = [scene.add(scene.fit(Pyramid("red"), here)) for _ in range(2)]
    frames = [
        (len(scene.all(Hand)), len(scene.on(here)) + len(scene.on(there)))
        for _ in getattr(Arm(scene, 0), way)(scene.plan(dict.fromkeys(pieces, there)))
    ]
    assert (1, 1) in frames
    assert scene.on(there) == pieces
    assert not scene.all(Hand)
