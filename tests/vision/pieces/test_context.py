import numpy as np
import pytest

from tests.vision.rendered import rendered
from vision.pieces import MatEvidence, MatReader, clues, layout
from vision.pieces.briefing import THERE, brief
from vision.pieces.context import ContextNetwork
from vision.pieces.layout import PAINTS
from vision.pieces.peaks import sigmoid
from vision.pieces.view import rectify

UNLISTED = np.zeros(len(PAINTS), np.float32)


@pytest.fixture(scope="module")
def reader():
    return MatReader()


@pytest.fixture(scope="module")
def answers(reader):
    picture, _, poses = rendered("r14b-zoink-tidy")
    return reader.answers(rectify(picture, poses["center"].homography, poses["center"].px_per_mm), looks=1)


@pytest.fixture
def rows(answers):
    return answers.clues()[[peak.logit > 3 for peak in answers.peaks]]


def weighed(rows, out_of_play=UNLISTED):
    return ContextNetwork().weigh(brief(rows, out_of_play), rows[:, clues.CHANNEL.start] == 1)


def test_the_order_of_the_finds_does_not_matter(rows):
    assert weighed(rows[::-1])[::-1] == pytest.approx(weighed(rows), abs=0.01)


def test_finds_relate_the_same_however_the_mat_is_turned(rows):
    turned = rows.copy()
    for part in (clues.CENTER, clues.UP):
        turned[:, part] = rows[:, part] @ np.array([[0.6, 0.8], [-0.8, 0.6]])
    assert brief(turned, UNLISTED).relations == pytest.approx(brief(rows, UNLISTED).relations, abs=0.01)


def test_training_briefs_many_mats_as_the_reader_briefs_one(rows):
    mats, lists = np.stack([rows[:4], rows[4:8]]), np.stack([UNLISTED, np.arange(len(PAINTS)) % 2]).astype(np.float32)
    for together, alone in zip(brief(mats, lists), brief(mats[1], lists[1]), strict=True):
        assert together[1] == pytest.approx(alone, abs=1e-4)


def test_a_doubt_about_a_stack_fades_among_single_pyramids_and_stays_among_stacks(rows):
    above = clues.FIRST.start + layout.ABOVE.start
    rows[0, above] = -0.5
    among_singles = sigmoid(weighed(rows))[0, layout.ABOVE.start]
    rows[1:5, above] = 8
    assert among_singles < 0.2
    assert sigmoid(weighed(rows))[0, layout.ABOVE.start] > 2 * among_singles


@pytest.mark.parametrize("there", [True, False])
def test_a_close_up_settles_a_doubt_either_way(reader, answers, there):
    rows = answers.clues()
    rows[0, clues.PEAK] = 0
    told = reader.close_ups(answers, [0])[0]
    told[layout.CENTERS] = 12 if there else -12
    assert (weighed(clues.with_close_ups(rows, {0: told}))[0, THERE] > 0) == there


def test_a_taught_color_in_play_may_look_like_any(reader, answers):
    taught, unlisted, listed = (
        reader.weigh(MatEvidence(kind="pyramid"), answers, colors, closely=False)
        for colors in (["red", "brown"], [], ["red"])
    )
    assert taught == unlisted != listed


def test_the_rest_of_a_mat_never_dismisses_a_likely_stack(rows):
    rows[0, clues.FIRST.start + layout.ABOVE.start] = 0.5
    assert sigmoid(weighed(rows))[0, layout.ABOVE.start] > 0.2
