import pytest

from vision.pieces import Detection, MatEvidence, Trouble, decide_alone
from vision.pieces.deciding import among_stacks, decision_on
from vision.sightings import Piece

RED = Detection(x=40, y=30, score=0.999, colors={"red": 1.0, "orange": 0.0}, sizes=("large",))


def mat(*detections, **facts):
    return MatEvidence(kind="pyramid", detections=detections, **facts)


def other(score=0.999, colors=None, **facts):
    return Detection(**{"x": 200, "y": 150, **facts}, score=score, colors=colors or {"red": 1.0})


def test_plain_pieces_are_sure_and_faint_detections_are_left_out():
    seen = decide_alone(mat(RED, other(score=0.06)))
    assert (seen.sure, seen.why, seen.pieces) == (True, "", (Piece("red", 40, 30, "large"),))


@pytest.mark.parametrize(("chance", "stays_sure"), [(0.005, True), (0.07, False)])
def test_where_players_stack_many_faint_hints_of_a_stack_make_a_doubt(chance, stays_sure):
    hinted = {"colors": {"black": 1.0}, "stacks": {("black", "black"): chance}, "sizes": ("large",)}
    evidence = mat(*(other(x=x, **hinted) for x in (50, 100, 150)))
    seen = decide_alone(evidence)
    assert seen.sure
    assert among_stacks(seen, evidence).sure == stays_sure


def test_the_colors_in_play_settle_a_color():
    evidence = mat(other(colors={"red": 0.5, "orange": 0.5, "blue": 0.0}))
    assert "color of a piece at the bottom right" in decide_alone(evidence).why
    assert decide_alone(evidence, ["orange", "blue"]).sure
    assert decide_alone(evidence, ["orange", "blue"]).counts == {"orange": 1}


@pytest.mark.parametrize(
    ("evidence", "words"),
    [
        (mat(RED, other(colors={"green": 1.0})), "looks green, which is not in play"),
        (mat(RED, other(score=0.5, x=55, y=30)), "spread them out"),
        (mat(other(stacks={("red", "red"): 0.55})), "spread them out"),
        (mat(RED, other(stacks={("red", "red"): 0.4})), "one piece may hide another"),
        (mat(other(score=0.5, x=-9)), "over the line"),
        (mat(other(score=0.5)), "hard to make out"),
        (mat(other(score=0.5), blur_mm=1.3), Trouble.BLURRED),
        (mat(other(score=0.5), paper=(40, 50, 60)), Trouble.DARK),
        (mat(other(score=0.5), glare=0.25), Trouble.GLARE),
        (mat(RED, trouble=Trouble.PILED), "please spread them out"),
    ],
)
def test_a_doubt_says_what_would_help(evidence, words):
    seen = decide_alone(evidence, ["red", "orange"])
    assert (seen.sure, seen.busy) == (False, False)
    assert words in seen.why


def test_one_plastic_is_one_doubt_and_two_plastics_are_two():
    reds = [other(score=1, x=x, colors={"red": 0.8, "orange": 0.2}) for x in (50, 100, 150)]
    blue, colors = other(score=1, colors={"blue": 0.8, "purple": 0.2}), ["red", "orange", "blue", "purple"]
    assert decision_on(mat(*reds), colors).confidence == pytest.approx(0.8)
    assert decision_on(mat(*reds, blue), colors).confidence == pytest.approx(0.64)


def test_a_doubt_about_a_color_asks_which_of_those_in_play():
    question = decide_alone(mat(RED, other(colors={"red": 0.4, "orange": 0.6})), ["blue", "red", "orange"]).question
    assert (question.reason, question.x, question.y) == ("color", 200, 150)
    assert question.choices == (("orange",), ("red",), ("blue",))


def test_zoobs_take_more_confidence():
    zoobs = (MatEvidence(kind="zoob", detections=(other(score=score),)) for score in (0.88, 0.92))
    assert [decide_alone(evidence).sure for evidence in zoobs] == [False, True]


def test_pale_pyramids_in_play_take_more_confidence():
    evidence = mat(other(score=0.8))
    assert [decide_alone(evidence, ["red", second]).sure for second in ("blue", "clear")] == [True, False]


def test_a_covered_mat_is_busy_and_lists_nothing():
    seen = decide_alone(mat(RED, covered=True))
    assert (seen.sure, seen.busy, seen.pieces) == (False, True, ())
