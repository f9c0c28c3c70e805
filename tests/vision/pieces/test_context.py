import numpy as np
import pytest

from tests.vision.rendered import rendered
from vision.pieces import MatEvidence, MatReader, features, layout
from vision.pieces.context import THERE, context_input
from vision.pieces.decoding import BY_ITSELF, Probabilities
from vision.pieces.layout import PAINTS
from vision.pieces.network import Network
from vision.pieces.peaks import sigmoid
from vision.pieces.view import rectify

UNLISTED = np.zeros(len(PAINTS), np.float32)


@pytest.fixture(scope="module")
def reader():
    return MatReader()


@pytest.fixture(scope="module")
def scan(reader):
    picture, _, poses = rendered("r14b-zoink-tidy")
    return reader.scan(rectify(picture, poses["center"].homography, poses["center"].px_per_mm), looks=1)


@pytest.fixture
def rows(scan):
    return scan.features()[[peak.logit > 3 for peak in scan.peaks]]


def weighed(rows, out_of_play=UNLISTED):
    return Network("context").run(**context_input(rows[None], out_of_play[None])._asdict())[0][0, 0]


def test_the_order_of_the_detections_does_not_matter(rows):
    assert weighed(rows[::-1])[::-1] == pytest.approx(weighed(rows), abs=0.01)


def test_detections_relate_the_same_however_the_mat_is_turned(rows):
    turned = rows.copy()
    for part in (features.CENTER, features.UP):
        turned[:, part] = rows[:, part] @ np.array([[0.6, 0.8], [-0.8, 0.6]])
    assert context_input(turned, UNLISTED).relations == pytest.approx(context_input(rows, UNLISTED).relations, abs=0.01)


def test_training_prepares_many_mats_as_the_reader_prepares_one(rows):
    mats, lists = np.stack([rows[:4], rows[4:8]]), np.stack([UNLISTED, np.arange(len(PAINTS)) % 2]).astype(np.float32)
    for together, alone in zip(context_input(mats, lists), context_input(mats[1], lists[1]), strict=True):
        assert together[1] == pytest.approx(alone, abs=1e-4)


def test_a_doubt_about_a_stack_fades_among_single_pyramids_and_stays_among_stacks(rows):
    above = features.FIRST.start + layout.ABOVE.start
    rows[0, above] = -0.5
    among_singles = sigmoid(weighed(rows))[0, layout.ABOVE.start]
    rows[1:5, above] = 8
    assert among_singles < 0.2
    assert sigmoid(weighed(rows))[0, layout.ABOVE.start] > 2 * among_singles


@pytest.mark.parametrize("there", [True, False])
def test_a_close_up_settles_a_doubt_either_way(reader, scan, there):
    rows = scan.features()
    rows[0, features.PEAK] = 0
    logits = reader.close_ups(scan, [0])[0]
    logits[layout.CENTERS] = 12 if there else -12
    assert (weighed(features.with_close_ups(rows, {0: logits}))[0, THERE] > 0) == there


def test_a_taught_color_in_play_may_look_like_any(reader, scan):
    taught, unlisted, listed = (
        reader.describe(MatEvidence(kind="pyramid"), scan, colors) for colors in (["red", "brown"], [], ["red"])
    )
    assert taught == unlisted != listed


def test_a_stack_that_the_context_dismisses_keeps_a_share_of_its_own_probability(scan):
    logits = weighed(scan.features())
    logits[:, layout.ABOVE.start] = -20
    first = next(Probabilities(logits, np.full(len(logits), 3), scan, "pyramid").detections(()))
    assert sum(first.stacks.values()) == pytest.approx(BY_ITSELF * sigmoid(np.float32(3)), abs=0.002)
