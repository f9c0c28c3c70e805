import pytest

from tests.vision.table import COLORS, Table
from vision.mats import find_mats
from vision.mats.patching import PatchingReader, Patchwork
from vision.pieces import decoding, judge
from vision.pieces.network import CloseUpNetwork, DetectorNetwork


@pytest.fixture
def views(monkeypatch):
    """The height of each view that a network is shown."""
    heights, look = [], DetectorNetwork.look
    monkeypatch.setattr(DetectorNetwork, "look", lambda self, *args: heights.append(len(args[0])) or look(self, *args))
    return heights


def test_moves_are_read_through_windows_and_a_crowd_of_changes_as_a_whole(views):
    table, reader, patchwork = Table(), PatchingReader(), Patchwork()
    pose = find_mats(table.frame().large())["1"]

    def read():
        views.clear()
        seen = judge(reader.examine_again(patchwork, table.frame().large(), pose, "pyramid", COLORS, bool), COLORS)
        assert seen.sure
        assert seen.counts == table.counts("1")
        return set(views)

    assert read() == {288}
    for color in COLORS:
        table.put("1", color, "small")
        assert read() == {176}
        table.scene.remove(table.piece("1", color))
        assert read() == {176}
    for color in 3 * COLORS:
        table.put("1", color)
    assert read() == {288}


def test_a_close_up_is_kept_until_something_changes_near_it(monkeypatch):
    taken, look = [], CloseUpNetwork.look
    monkeypatch.setattr(CloseUpNetwork, "look", lambda self, views: taken.append(len(views)) or look(self, views))
    monkeypatch.setattr(decoding, "DOUBT", -1)
    table, reader, patchwork = Table(), PatchingReader(), Patchwork()
    for color in 3 * COLORS:
        table.put("1", color)
    pose = find_mats(table.frame().large())["1"]

    def close_ups():
        taken.clear()
        reader.examine_again(patchwork, table.frame().large(), pose, "pyramid", COLORS, bool)
        return sum(taken)

    at_first = close_ups()
    assert at_first >= table.counts("1").total()
    table.put("1", COLORS[0], "small")
    assert 1 <= close_ups() < at_first
