import pytest

from tests.vision.watching.table import COLORS, Table
from vision.mats import find_mats
from vision.pieces import judge
from vision.pieces.network import Network
from vision.watching.patching import PatchingReader, Patchwork


@pytest.fixture
def views(monkeypatch):
    """The height of each view that a network is shown."""
    heights, look = [], Network.look
    monkeypatch.setattr(Network, "look", lambda self, *args: heights.append(len(args[0])) or look(self, *args))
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
