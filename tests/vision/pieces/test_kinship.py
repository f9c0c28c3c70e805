import numpy as np
import pytest

from vision.pieces.kinship import among_kin

IN_PLAY = [True, True, False]
DOUBTFUL, RED, ORANGE = (0.6, 0.39, 0.01), (0.9, 0.09, 0.01), (0.0005, 0.9995, 0)


def first_of(*paints, single=1.0):
    return among_kin(np.array(paints, np.float32), np.full(len(paints), single, np.float32), IN_PLAY)[0]


def test_a_red_that_could_be_orange_is_red_if_it_is_more_like_the_reds_than_the_oranges():
    red, _, out_of_play = first_of(DOUBTFUL, RED, RED, ORANGE, ORANGE)
    assert red > 0.85
    assert out_of_play == pytest.approx(0.01)


def test_an_odd_piece_is_not_pushed_toward_a_color_that_the_mat_lacks():
    assert first_of(DOUBTFUL, *[ORANGE] * 5) == pytest.approx(DOUBTFUL, abs=0.01)


def test_a_piece_alone_or_among_stacks_keeps_its_doubt():
    assert first_of(DOUBTFUL) == pytest.approx(DOUBTFUL)
    assert first_of(DOUBTFUL, RED, ORANGE, single=0) == pytest.approx(DOUBTFUL)


def test_a_doubt_that_all_pieces_share_stays():
    assert first_of(*[DOUBTFUL] * 12)[0] < 0.66
