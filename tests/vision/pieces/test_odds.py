import numpy as np
import pytest

from vision.pieces import layout
from vision.pieces.layout import PAINTS
from vision.pieces.odds import Odds
from vision.pieces.peaks import Peak

SURE = 9.0


def told(*, above=-SURE, alone="red", pairs=()):
    """An answer in the layout of a close-up's."""
    logits = np.zeros(layout.PAIR.stop, np.float32)
    logits[layout.CENTERS] = SURE
    logits[layout.ABOVE] = above, -SURE, -SURE
    logits[layout.ALONE][PAINTS.index(alone)] = SURE
    for lowest, second in pairs:
        logits[layout.PAIR][PAINTS.index(lowest) * len(PAINTS) + PAINTS.index(second)] = 2 * SURE
    return logits


def odds(first, close=None, *, logit=SURE, channel=0, kind="pyramid", colors=()):
    peak = Peak(channel, 0, 0, logit, (0, 0), (0, 0), first[layout.DESCRIBED])
    return Odds([peak], {} if close is None else {0: close}, kind, colors)


def chance(odds, level, color):
    return odds.paints[0, level, PAINTS.index(color)]


@pytest.mark.parametrize(("channel", "kind"), [(0, "pyramid"), (3, "zoob")])
def test_a_close_up_settles_a_doubt_either_way_by_the_peaks_own_channel(channel, kind):
    absent = told()
    absent[channel] = -SURE
    alone, there, gone = (
        odds(told(), close, logit=0, channel=channel, kind=kind).levels[0, 0] for close in (None, told(), absent)
    )
    assert 0.3 < alone < 0.7
    assert there > 0.95
    assert gone < 0.05


def test_a_stack_is_sure_of_its_colors_without_knowing_their_order():
    either = odds(told(above=SURE), told(above=SURE, pairs=[("yellow", "orange"), ("orange", "yellow")]))
    assert either.levels[0, 1] > 0.95
    assert either.levels[0, 2] < 0.05
    assert chance(either, 0, "orange") > 0.95
    assert chance(either, 1, "yellow") > 0.95


def test_a_stack_stays_unsure_between_two_different_pairs():
    either = odds(told(above=SURE), told(above=SURE, pairs=[("red", "blue"), ("red", "green")]))
    assert chance(either, 0, "red") > 0.95
    assert chance(either, 1, "blue") == pytest.approx(0.5, abs=0.05)


def test_what_looks_black_is_a_stack_only_where_black_is_not_in_play():
    dark = told(above=0, alone="black", pairs=[("red", "cyan")])
    assert odds(dark, dark, colors=["red", "cyan"]).levels[0, 1] > 0.9
    assert odds(dark, dark, colors=["black", "yellow"]).levels[0, 1] < 0.05


def test_a_taught_color_in_play_may_look_like_any():
    dark = told(above=0, alone="black", pairs=[("red", "cyan")])
    assert odds(dark, dark, colors=["red", "cyan", "brown"]).levels.tolist() == odds(dark, dark).levels.tolist()
