import numpy as np

from tests.vision.mats.evidence import candidate, evidence
from vision.mats.palette import Palette
from vision.pieces import judge

COLORS = ("red", "orange")
TOTALS = {"red": 6, "orange": 6}
RED, ORANGE = (0.15, 0.15, 0.7), (0.15, 0.4, 0.8)


def pieces(count, tint, red):
    wobble = np.random.default_rng(count).normal(1, 0.04, (count, 3))
    return [candidate(tint=tuple(tint * row), red=red, orange=1 - red) for row in wobble]


def learned_from(table):
    palette = Palette()
    palette.learn([table], TOTALS, COLORS)
    return palette


def test_an_orange_that_looks_red_is_learned_from_the_totals():
    table = evidence(*pieces(6, RED, 0.95), *pieces(6, ORANGE, 0.7))
    assert not judge(table, COLORS).sure
    palette = learned_from(table)
    later = judge(palette.applied(evidence(*pieces(2, RED, 0.9), *pieces(3, ORANGE, 0.7))), COLORS)
    assert later.sure
    assert later.counts == {"red": 2, "orange": 3}
    assert palette.alike([palette.applied(table)], COLORS, TOTALS) == ()


def test_nothing_is_learned_while_a_piece_is_missing():
    table = evidence(*pieces(6, RED, 0.95), *pieces(5, ORANGE, 0.7))
    assert learned_from(table).applied(table) == table


def test_a_piece_swapped_for_a_spare_is_not_recolored_to_fit():
    table = evidence(*pieces(7, RED, 0.95), *pieces(5, ORANGE, 0.05))
    assert judge(learned_from(table).applied(table), COLORS).counts == {"red": 7, "orange": 5}


def test_colors_with_the_same_tint_stay_doubtful_and_are_named():
    table = evidence(*pieces(12, RED, 0.55))
    palette = learned_from(table)
    assert not judge(palette.applied(table), COLORS).sure
    assert palette.alike([palette.applied(table)], COLORS, TOTALS) == (COLORS,)


def test_one_awkward_piece_does_not_make_colors_alike():
    table = evidence(*pieces(6, RED, 0.99), *pieces(5, ORANGE, 0.01), *pieces(1, ORANGE, 0.5))
    assert Palette().alike([table], COLORS, TOTALS) == ()
