import pytest

from vision.pieces import Candidate, MatEvidence, Trouble, judge
from vision.pieces.judging import confidence, is_plain
from vision.sightings import Piece

RED = Candidate(x=40, y=30, score=0.999, colors={"red": 1.0, "orange": 0.0}, size="large")


def mat(*candidates, **facts):
    return MatEvidence(kind="pyramid", candidates=candidates, **facts)


def other(score=0.999, colors=None, **facts):
    return Candidate(**{"x": 200, "y": 150, **facts}, score=score, colors=colors or {"red": 1.0})


def test_plain_pieces_are_sure_and_faint_finds_are_left_out():
    seen = judge(mat(RED, other(score=0.06)))
    assert (seen.sure, seen.why, seen.pieces) == (True, "", (Piece("red", 40, 30, "large"),))


def test_the_colors_in_play_settle_a_color():
    evidence = mat(other(colors={"red": 0.5, "orange": 0.5, "blue": 0.0}))
    assert "color of a piece at the bottom right" in judge(evidence).why
    assert judge(evidence, ["orange", "blue"]).sure
    assert judge(evidence, ["orange", "blue"]).counts == {"orange": 1}


@pytest.mark.parametrize(
    ("evidence", "words"),
    [
        (mat(RED, other(colors={"green": 1.0})), "looks green, which is not in play"),
        (mat(RED, other(score=0.5, x=55, y=30)), "spread them out"),
        (mat(RED, other(score=0.55, x=40, y=30, on_top=True)), "spread them out"),
        (mat(RED, other(score=0.9), unfound=0.4), "one piece may hide another"),
        (mat(unfound=0.4), "one piece may hide another"),
        (mat(RED, other(score=0.5), unfound=0.1), "hard to make out"),
        (mat(other(score=0.5, x=-9)), "over the line"),
        (mat(other(score=0.5)), "hard to make out"),
        (mat(other(score=0.5), blur_mm=1.3), Trouble.BLURRED),
        (mat(other(score=0.5), paper=(40, 50, 60)), Trouble.DARK),
        (mat(other(score=0.5), glare=0.25), Trouble.GLARE),
        (mat(RED, other(stranger=0.99)), Trouble.STRANGER),
        (mat(RED, trouble=Trouble.PILED), "please spread them out"),
    ],
)
def test_a_doubt_says_what_would_help(evidence, words):
    seen = judge(evidence, ["red", "orange"])
    assert (seen.sure, seen.busy) == (False, False)
    assert words in seen.why


def test_one_plastic_is_one_doubt_and_two_plastics_are_two():
    reds = [other(score=1, x=x, colors={"red": 0.8, "orange": 0.2}) for x in (50, 100, 150)]
    blue = other(score=1, colors={"blue": 0.8, "purple": 0.2})
    assert confidence(mat(*reds)) == pytest.approx(0.8)
    assert confidence(mat(*reds, blue)) == pytest.approx(0.64)


def test_zoobs_take_more_confidence():
    zoobs = (MatEvidence(kind="zoob", candidates=(other(score=score),)) for score in (0.88, 0.92))
    assert [judge(evidence).sure for evidence in zoobs] == [False, True]


def test_pale_pyramids_in_play_take_more_confidence():
    evidence = mat(other(score=0.8))
    assert (judge(evidence, ["red", "blue"]).sure, is_plain(evidence, ["red", "blue"])) == (True, False)
    assert (judge(evidence, ["red", "clear"]).sure, is_plain(evidence, ["red", "clear"])) == (False, False)


def test_a_covered_mat_is_busy_and_lists_nothing():
    seen = judge(mat(RED, covered=True))
    assert (seen.sure, seen.busy, seen.pieces) == (False, True, ())
