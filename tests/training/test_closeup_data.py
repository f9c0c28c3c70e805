import numpy as np

from tools.training.closeup_data import matched
from tools.training.scenes import CORNER, SCENE
from vision.pieces import layout
from vision.pieces.peaks import Peak


def counts(spots, peaks):
    """Each spot is a channel, an x and a count, and each peak a channel and an x, the strongest first."""
    scene = np.zeros((), SCENE)
    for row, (channel, x, count) in zip(scene["spots"], spots, strict=False):
        row["channel"], row["center"], row["count"] = channel, ((x, 50) - CORNER) * layout.PX_PER_MM, count
    found = [Peak(channel, 0, 0, 0.0, (x, 50), (x, 50), np.zeros(1)) for channel, x in peaks]
    return [0 if spot is None else spot["count"] for spot in matched(found, scene)]


def test_a_stack_of_pyramids_belongs_to_the_strongest_peak_near_it():
    assert counts([(0, 100, 2)], [(0, 130), (0, 105), (0, 100), (1, 100)]) == [0, 2, 0, 0]


def test_zoobs_on_top_of_each_other_have_a_peak_each_or_share_one():
    assert counts([(2, 100, 2)], [(2, 100), (2, 108)]) == [1, 1]
    assert counts([(2, 100, 2)], [(2, 100)]) == [2]


def test_a_zoob_without_a_peak_is_counted_with_a_near_one_of_its_color():
    assert counts([(2, 100, 1), (2, 112, 1), (3, 105, 1), (2, 140, 1)], [(2, 100)]) == [2]
