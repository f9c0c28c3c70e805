import numpy as np

from vision.pieces.stacks import stack_chances

ALONE, DOUBTFUL, STACKED = -6.0, -1.0, 6.0


def chance(first, *others):
    logits = np.array([first, *others], np.float32)
    return stack_chances(logits, np.ones_like(logits))[0]


def test_a_doubt_fades_among_single_pyramids_and_stays_among_stacks():
    assert chance(DOUBTFUL, *[ALONE] * 15) < 0.05
    assert chance(DOUBTFUL, *[ALONE] * 13, STACKED, STACKED) > 0.35


def test_a_plain_stack_is_one_even_where_nobody_else_stacks():
    assert chance(STACKED, *[ALONE] * 25) > 0.95


def test_a_find_that_is_no_pyramid_says_nothing_about_the_others():
    logits, presence = np.array([DOUBTFUL, STACKED], np.float32), np.array([1, 0], np.float32)
    assert stack_chances(logits, presence)[0] == chance(DOUBTFUL)
