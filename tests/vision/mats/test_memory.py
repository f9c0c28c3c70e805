import cv2
import numpy as np
import pytest

from tests.vision.mats.evidence import candidate, evidence
from vision.frames import Frame
from vision.mats import MatPose
from vision.mats.memory import Memory
from vision.pieces import judge
from vision.tracking.comparing import ComparedFrame

POSE = MatPose("1", np.array([[0.5, 0, 30], [0, 0.5, 30], [0, 0, 1]]))
RED, TORN = candidate(red=1), candidate(red=0.45, orange=0.55)


@pytest.fixture
def read():
    memory = Memory()

    def read(*candidates, blot_at=None):
        picture = np.full((160, 200, 3), 220, np.uint8)
        if blot_at:
            cv2.circle(picture, (30 + blot_at // 2, 75), 4, (30, 30, 30), -1)
        memory.compare(ComparedFrame(Frame(0, picture, lambda: picture)), POSE)
        seen = judge(memory.keep(evidence(*candidates)))
        return dict(seen.counts) if seen.sure else None

    return read


def test_an_untouched_piece_keeps_its_color_through_a_poor_reading(read):
    read(RED)
    assert read(TORN, candidate(x=220, blue=1), blot_at=220) == {"red": 1, "blue": 1}


def test_a_piece_that_was_touched_has_no_past(read):
    read(RED)
    assert read(TORN, blot_at=100) is None


def test_a_plain_move_is_believed_at_once(read):
    read(RED, blot_at=100)
    assert read() == {}


@pytest.mark.parametrize(
    ("later", "counts"),
    [((), {}), ((candidate(blue=1),), {"blue": 1}), ((RED, candidate(x=200, clear=1)), {"red": 1, "clear": 1})],
)
def test_a_plain_difference_with_no_move_is_doubted_once_and_then_believed(read, later, counts):
    for _ in range(5):
        read(RED)
    assert [read(*later), read(*later)] == [None, counts]


def test_one_stray_reading_leaves_no_trace(read):
    assert [read(RED), read(), read(RED)] == [{"red": 1}, None, {"red": 1}]


def test_a_doubt_does_not_become_certain_by_repetition(read):
    assert {read(TORN) for _ in range(20)} == {None}
