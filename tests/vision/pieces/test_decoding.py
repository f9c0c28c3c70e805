from types import SimpleNamespace

import numpy as np
import pytest

from vision.pieces import layout
from vision.pieces.context import THERE, UNFOUND
from vision.pieces.decoding import Probabilities
from vision.pieces.layout import PAINTS
from vision.pieces.peaks import Peak
from vision.sightings import COLORS

SURE = 9.0


def chances(*, there=SURE, above=-SURE, unfound=-SURE, alone="red", pairs=(), channel=0, kind="pyramid"):
    logits = np.zeros(layout.PAIR.stop, np.float32)
    logits[THERE], logits[UNFOUND] = there, unfound
    logits[layout.ABOVE] = above, -SURE, -SURE
    logits[layout.ALONE][PAINTS.index(alone)] = SURE
    for lowest, second in pairs:
        logits[layout.PAIR][PAINTS.index(lowest) * len(PAINTS) + PAINTS.index(second)] = 2 * SURE
    scan = SimpleNamespace(peaks=[Peak(channel, 0, 0, there, (50, 50), (50, 50), logits)], tints=[(1, 1, 1)])
    (detection,) = Probabilities(logits[None], np.array([above]), scan, kind).detections(())
    return detection.chances(COLORS[kind])


@pytest.mark.parametrize("how", ["above", "unfound"])
def test_each_level_of_a_stack_needs_the_one_below(how):
    found = chances(there=0, **{how: 0})
    heights = [sum(chance for content, chance in found.items() if len(content) == height) for height in range(4)]
    assert heights == pytest.approx([0.5, 0.25, 0.25, 0], abs=0.001)


def test_a_lone_pyramid_is_not_named_as_the_lowest_of_a_stack():
    assert chances(alone="black", pairs=[("red", "cyan")])["black",] > 0.99


def test_a_stack_is_sure_of_its_colors_without_knowing_their_order():
    assert chances(above=SURE, pairs=[("yellow", "orange"), ("orange", "yellow")])["orange", "yellow"] > 0.95


def test_a_stack_stays_unsure_between_two_different_pairs():
    either = chances(above=SURE, pairs=[("red", "blue"), ("red", "green")])
    assert [either["blue", "red"], either["green", "red"]] == pytest.approx([0.5, 0.5], abs=0.05)


def test_a_zoob_has_the_color_of_its_channel():
    found = chances(channel=3, kind="zoob", above=0)
    assert [found["green",], found["green", "green"]] == pytest.approx([0.5, 0.5], abs=0.01)
