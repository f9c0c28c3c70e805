"""The simulator's players stack and fidget, and answer the camera's questions."""

from dataclasses import replace
from random import Random

import pytest

from assistant.games import Zoink, Zoob
from assistant.simulator.hands import Arm
from assistant.simulator.mats import MatsOnTable
from assistant.simulator.room import lay_mats
from assistant.simulator.scene import CONDITIONS, Scene
from assistant.simulator.things import PYRAMID_MM, Pyramid, ZoobPiece
from tests.assistant.simulator.test_rehearsal import SHORT, PerfectCamera
from tests.assistant.simulator.test_zoob_table import shorten
from tests.games.zoob.playing import box_with
from vision.sightings import Question


def carried_to_mat_1(pieces, condition):
    scene = Scene(Random(1), conditions=[condition])
    lay_mats(scene, 2)
    mats, arm = MatsOnTable(scene), Arm(scene, 0)
    mats.own_colors = {"1": "red"}
    keys = [mats.add(piece, "2") for piece in pieces]
    list(arm.carry(mats.plan(dict.fromkeys(keys, "1"))))
    return scene, mats, arm


def stacks_on_mat_1(scene, mats):
    """Each from the bottom up."""
    return [sorted((scene[key] for key in keys), key=lambda it: it.z) for keys in scene.stacks(mats.pieces("1"))]


def trios(*colors):
    return [Pyramid(color, size, lying=color == "red") for color in colors for size in PYRAMID_MM]


def test_the_own_color_stands_in_trees_which_close_up_when_a_piece_is_pulled_out():
    scene, mats, arm = carried_to_mat_1(trios("red", "red", "blue"), "trees")
    sizes = [[it.size for it in stack] for stack in stacks_on_mat_1(scene, mats) if len(stack) > 1]
    assert sizes == [["large", "medium", "small"]] * 2
    large = [key for key in mats.pieces("1") if (scene[key].color, scene[key].size) == ("red", "large")]
    list(arm.carry(mats.plan(dict.fromkeys(large, "center"))))
    assert [[it.z for it in stack] for stack in stacks_on_mat_1(scene, mats) if len(stack) > 1] == [[0, 15]] * 2
    assert mats.counts() == {"center": {"red": 2}, "1": {"blue": 3, "red": 4}, "2": {}}


@pytest.mark.parametrize(("condition", "order"), [("mixed", -1), ("nests", 1)])
def test_any_colors_stack_or_nest_until_they_are_spread_out(condition, order):
    scene, mats, arm = carried_to_mat_1(trios("red", "blue", "green", "black", "white", "cyan"), condition)
    stacks = [stack for stack in stacks_on_mat_1(scene, mats) if len(stack) > 1]
    assert any(len({it.color for it in stack}) > 1 for stack in stacks)
    for stack in stacks:
        assert [it.size for it in stack] == sorted((it.size for it in stack), key=PYRAMID_MM.get)[::order]
        assert (stack[-1].z < 1) == (condition == "nests")
    list(mats.spread("1", arm))
    assert [[it.z for it in stack] for stack in stacks_on_mat_1(scene, mats)] == [[0]] * 18


def test_a_tree_comes_out_whole_in_whatever_order_its_pieces_arrive():
    scene, mats, arm = carried_to_mat_1(trios("red"), "trees")
    mats.own_colors = {"2": "red"}
    list(arm.carry(mats.plan(dict.fromkeys(mats.pieces("1"), "center"))))
    list(arm.carry(mats.plan(dict.fromkeys(mats.pieces("center"), "2"))[::-1]))
    assert sorted(scene[key].z for key in mats.pieces("2")) == pytest.approx([0, 15.1, 30.1])


def test_zoobs_lie_across_each_other():
    scene, mats, _ = carried_to_mat_1([ZoobPiece("red")] * 10, "crossed")
    crossed = [stack for stack in stacks_on_mat_1(scene, mats) if len(stack) > 1]
    assert crossed
    assert all(50 <= upper.angle - lower.angle <= 130 and upper.z > lower.z == 0 for lower, upper in crossed)


def test_fidgeting_moves_pieces_and_changes_no_count():
    scene, mats, arm = carried_to_mat_1(trios("red", "red"), "trees")
    before, lifted = dict(scene.things), set()
    for _ in range(12):
        lifted |= {6 - len(mats.pieces("1")) for _ in mats.fidget("1", arm)}
        assert mats.counts()["1"] == {"red": 6}
    assert scene.things != before
    assert 1 in lifted


@pytest.mark.parametrize(("game", "more"), [(Zoink, {"options": SHORT}), (Zoob, {"box": box_with(shorten)})])
def test_a_perfect_camera_has_a_clean_game_under_all_conditions(game, more):
    tally = PerfectCamera(game, 0, conditions=CONDITIONS, **more).run()
    assert (tally.faults(), tally.incidents) == ([], [])


class AskingCamera(PerfectCamera):
    """Asks about the first few orange pieces that it finds on a mat, until it is told the truth."""

    reason, places, choices = "color", 3, (("red",), ("orange",))

    def see(self):
        seen, mats, answers = super().see(), self.table.mats, self.referee.watch.answers
        untold = [key for key, color in mats.pieces("1").items() if color == "orange" and key not in answers]
        if not (untold and self.referee.watch.totals and seen.regions["1"].sure) or len(answers) >= self.places:
            return seen
        piece, mat = self.table.scene[untold[0]], self.table.scene[mats.keys["1"]]
        question = Question(self.reason, untold[0], *mat.local(piece.x, piece.y), self.choices)
        return seen.with_regions({"1": replace(seen.regions["1"], sure=False, why="unclear", question=question)})


@pytest.fixture
def no_slips(monkeypatch):
    monkeypatch.setattr("assistant.simulator.rehearsal.players.SLIP_SHARE", 0)


@pytest.mark.usefixtures("no_slips")
@pytest.mark.parametrize("choices", [(("red",), ("orange",)), (("red",), ())], ids=["offered", "not offered"])
def test_players_answer_from_the_table_and_three_questions_about_the_misread_color_are_clean(choices):
    rehearsal = AskingCamera(Zoink, 0, options=SHORT, conditions=["misread"])
    rehearsal.choices = choices
    tally = rehearsal.run()
    assert list(rehearsal.referee.watch.answers.values()) == [("orange",)] * 3
    assert (tally.faults(), tally.color_questions) == ([], [3]), tally.incidents
    assert replace(tally, color_questions=[3, 4]).faults() == ["a game had over 3 questions about a color"]


@pytest.mark.usefixtures("no_slips")
def test_any_other_question_is_an_interruption():
    rehearsal = AskingCamera(Zoink, 0, options=SHORT, conditions=["misread"])
    rehearsal.reason, rehearsal.places = "count", 1
    tally = rehearsal.run()
    assert (tally.interruptions, tally.color_questions, tally.finished) == (1, [0], 1)
