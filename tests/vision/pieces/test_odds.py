import numpy as np
import pytest

from vision.pieces import layout
from vision.pieces.briefing import THERE
from vision.pieces.layout import PAINTS
from vision.pieces.odds import Odds

SURE = 9.0


def odds(*, there=SURE, above=-SURE, alone="red", pairs=(), channel=0, kind="pyramid"):
    told = np.zeros(layout.PAIR.stop, np.float32)
    told[THERE] = there
    told[layout.ABOVE] = above, -SURE, -SURE
    told[layout.ALONE][PAINTS.index(alone)] = SURE
    for lowest, second in pairs:
        told[layout.PAIR][PAINTS.index(lowest) * len(PAINTS) + PAINTS.index(second)] = 2 * SURE
    return Odds(told[None], np.array([channel]), kind)


def chance(odds, level, color):
    return odds.paints[0, level, PAINTS.index(color)]


def test_each_level_of_a_stack_needs_the_one_below():
    assert odds(there=0, above=0).levels[0] == pytest.approx([0.5, 0.25, 0, 0], abs=0.001)


def test_a_lone_pyramid_is_not_named_as_the_lowest_of_a_stack():
    assert chance(odds(alone="black", pairs=[("red", "cyan")]), 0, "black") > 0.99


def test_a_stack_is_sure_of_its_colors_without_knowing_their_order():
    either = odds(above=SURE, pairs=[("yellow", "orange"), ("orange", "yellow")])
    assert either.levels[0, 1] > 0.95
    assert either.levels[0, 2] < 0.05
    assert chance(either, 0, "orange") > 0.95
    assert chance(either, 1, "yellow") > 0.95


def test_a_stack_stays_unsure_between_two_different_pairs():
    either = odds(above=SURE, pairs=[("red", "blue"), ("red", "green")])
    assert chance(either, 0, "red") > 0.95
    assert chance(either, 1, "blue") == pytest.approx(0.5, abs=0.05)


def test_a_zoob_has_the_color_of_its_channel():
    assert odds(channel=3, kind="zoob").paints[0, :2].argmax(axis=1).tolist() == [2, 2]
