import pytest

from tests.vision.table import COLORS, Table
from vision.mats import find_mats
from vision.pieces import MatReader, decide_alone, framing
from vision.pieces.network import DetectorNetwork


class Mat:
    def __init__(self):
        self.table, self.reader, self.evidence = Table(), MatReader(), None
        self.pose = find_mats(self.table.frame().large())["1"]

    def read(self):
        self.evidence = self.reader.examine(
            self.table.frame().large(), self.pose, "pyramid", COLORS, earlier=self.evidence
        )
        return decide_alone(self.evidence, COLORS)


@pytest.fixture
def mat():
    return Mat()


def test_moves_are_read_through_windows_and_a_crowd_of_changes_as_a_whole(mat, monkeypatch):
    sizes, look = [], DetectorNetwork.look
    monkeypatch.setattr(DetectorNetwork, "look", lambda self, *args: sizes.append(args[0].size) or look(self, *args))

    def share_read():
        sizes.clear()
        seen = mat.read()
        assert seen.sure
        assert seen.counts == mat.table.counts("1")
        return sum(sizes) / (384 * 288 * 3)

    assert share_read() == 1
    assert share_read() == 0
    for color in COLORS:
        mat.table.put("1", color, "small")
        assert share_read() < 0.25
        mat.table.scene.remove(mat.table.piece("1", color))
        assert share_read() < 0.25
    for color in 3 * COLORS:
        mat.table.put("1", color)
    assert share_read() == 1


def test_a_close_up_is_kept_until_something_changes_near_it(mat, monkeypatch):
    taken, cut = [], framing.close_up
    monkeypatch.setattr(framing, "close_up", lambda *args, **how: taken.append(1) or cut(*args, **how))
    monkeypatch.setattr("vision.pieces.reader.DOUBT", (-1, -1))
    for color in 3 * COLORS:
        mat.table.put("1", color)
    mat.read()
    at_first = len(taken)
    assert at_first >= mat.table.counts("1").total()
    mat.table.put("1", COLORS[0], "small")
    mat.read()
    assert 1 <= len(taken) - at_first < at_first
