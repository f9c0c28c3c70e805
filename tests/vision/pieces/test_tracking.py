"""The tracker on made-up readings. Pieces stand in a row, and a mat's picture changes where its detections do."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from vision.pieces import Detection, MatEvidence
from vision.pieces.tracking import PieceTracker
from vision.sightings import COLORS, MatSighting, Watch

RED_TINT, ORANGE_TINT = (0.15, 0.15, 0.7), (0.15, 0.4, 0.8)


def piece(x=100, score=0.99999, stack=0.0001, tint=(0.5, 0.5, 0.5), **chances):
    """`stack` is how likely one more of its color is on it, and a tenth of that two."""
    colors, color = {color: chances.get(color, 1e-7) for color in COLORS["pyramid"]}, max(chances, key=chances.get)
    stacks = {(color,) * 2: 0.9 * stack, (color,) * 3: 0.1 * stack}
    return Detection(x=x, y=90, score=score, colors=colors, stacks=stacks, sizes=("large",), tint=tint)


def row(count, tint, red):
    wobble = np.random.default_rng(count).normal(1, 0.04, (count, 3))
    return [piece(tint=tuple(tint * each), red=red, orange=1 - red) for each in wobble]


def spaced(*pieces):
    return [replace(each, x=10 + 20 * at) for at, each in enumerate(pieces)]


class ChangedAt(set):
    def near(self, x, y, reach_mm):
        return 0.2 * any(abs(x - at) <= reach_mm for at in self)

    def __bool__(self):
        return True


class Table:
    def __init__(self, totals, colors=("red", "orange", "blue", "clear"), mats=("a", "b"), **watched):
        self.tracker, self.shown = PieceTracker(), {}
        self.watch = Watch("pyramid", colors, totals, mats, **watched)
        self.tracker.adopt(self.watch)

    def show(self, *, untouched=False, **mats):
        """Each mat's counts, or None where it is not sure."""
        for name, pieces in mats.items():
            differing = [
                each.x
                for each in (*pieces, *self.shown.get(name, ()))
                if (each in pieces) != (each in self.shown.get(name, ()))
            ]
            changes = ChangedAt(() if untouched else differing)
            self.tracker.update(name, MatEvidence(kind="pyramid", detections=tuple(pieces), changes=changes))
            self.shown[name] = pieces
        self.sighting = self.tracker.sighting(list(self.shown))
        self.mats = self.sighting.of(MatSighting)
        return [dict(mat.counts) if mat.sure else None for _, mat in sorted(self.mats.items())]

    def tell(self, **watched):
        self.watch = replace(self.watch, **watched)
        self.tracker.adopt(self.watch)
        return self.show()


RED, BLUE, TORN = piece(red=1), piece(200, blue=1), piece(red=0.45, orange=0.55)


def test_the_totals_decide_a_doubtful_color():
    assert Table({"red": 1, "orange": 1}).show(a=[piece(red=0.6, orange=0.4)], b=[RED]) == [{"orange": 1}, {"red": 1}]


@pytest.mark.parametrize(("total", "counts"), [(1, {"clear": 1}), (0, {})])
def test_the_totals_decide_a_faint_piece(total, counts):
    assert Table({"clear": total}).show(a=[piece(score=0.5, clear=1)], b=[]) == [counts, {}]


@pytest.mark.parametrize("total", [1, 2])
def test_the_totals_tell_whether_a_piece_hides_another(total):
    assert Table({"red": total}).show(a=[piece(stack=0.4, red=1)], b=[]) == [{"red": total}, {}]


def test_a_piece_in_somebodys_hand_is_not_found_in_a_shadow():
    assert Table({"clear": 1}).show(a=[piece(score=0.15, clear=1)], b=[]) == [None, {}]


def test_a_spare_that_is_plainly_there_is_not_dropped():
    assert Table({"red": 1}).show(a=[RED], b=[RED]) == [{"red": 1}, {"red": 1}]


def test_two_mats_that_could_trade_colors_stay_open():
    assert Table({"red": 1, "orange": 1}).show(a=[TORN], b=[TORN]) == [None, None]


def test_the_totals_do_not_recolor_a_piece_when_one_on_another_mat_may_as_well_be_wrong():
    table = Table({"red": 1, "orange": 1})
    assert table.show(a=[piece(red=0.9, orange=0.1)], b=[piece(red=0.98, orange=0.02)]) == [None, None]
    assert "color of a piece" in table.mats["a"].why


def test_totals_that_are_off_by_a_color_ask_about_the_likeliest_culprit():
    table = Table({"red": 2})
    table.show(a=[piece(red=0.9999, orange=0.00002)], b=[piece(red=0.9999, orange=0.0001)])
    assert table.tell(totals={"red": 1, "orange": 1}) == [{"red": 1}, None]
    assert table.mats["b"].question.choices[:2] == (("red",), ("orange",))
    assert table.tell(answers={table.mats["b"].question.place: ("orange",)}) == [{"red": 1}, {"orange": 1}]


def test_two_pieces_on_one_mat_may_trade_colors():
    assert Table({"red": 1, "orange": 1}).show(a=spaced(TORN, TORN), b=[]) == [{"red": 1, "orange": 1}, {}]


@pytest.fixture
def table():
    """A red pyramid on each mat. The detector is less than certain that the one on `a` is alone."""
    table = Table({"red": 2})
    assert table.show(a=[piece(stack=0.002, red=1)], b=[RED]) == [{"red": 1}, {"red": 1}]
    return table


def test_a_piece_that_leaves_while_a_stack_changes_has_joined_it(table):
    assert table.show(a=[piece(stack=0.02, red=1)], b=[]) == [{"red": 2}, {}]
    assert table.show(a=[piece(140, stack=0.03, red=1)]) == [{"red": 2}, {}]
    assert table.show(a=[piece(140, stack=0.001, red=1)], b=[RED]) == [{"red": 1}, {"red": 1}]


@pytest.mark.parametrize("pushed_to", [100, 108, 200])
def test_a_piece_in_a_hand_is_not_credited_to_a_stack(pushed_to):
    table = Table({"red": 2}, ("red", "blue"))
    table.show(a=[piece(stack=0.1, red=1)], b=[RED])
    assert table.show(a=[piece(pushed_to, stack=0.1, red=1)], b=[]) == [{"red": 1}, {}]


def test_a_piece_in_a_hand_is_not_credited_to_stacks_that_are_only_known_together():
    table = Table({"red": 4})
    assert table.show(a=spaced(*2 * [piece(stack=0.05, red=1)]), b=[RED]) == [{"red": 3}, {"red": 1}]
    assert table.show(b=[]) == [{"red": 3}, {}]


def test_an_untouched_piece_does_not_become_a_stack(table):
    assert table.show(a=[piece(stack=0.6, red=1)], b=[RED], untouched=True) == [{"red": 1}, {"red": 1}]
    assert table.show(b=[]) == [{"red": 1}, {}]


def test_a_piece_that_appears_while_a_stack_changes_has_left_it_though_the_stack_reads_much_the_same():
    table = Table({"red": 2})
    assert table.show(a=[piece(stack=0.4, red=1)], b=[]) == [{"red": 2}, {}]
    assert table.show(a=[piece(stack=0.3, red=1)], b=[RED]) == [{"red": 1}, {"red": 1}]


def test_a_mat_that_is_laid_out_anew_does_not_pass_what_was_known_to_pieces_that_look_the_same():
    table, doubtful = Table({"red": 5}), [piece(x, stack=0.2, red=1) for x in (40, 100, 160, 220)]
    assert table.show(a=doubtful, b=[RED]) == [{"red": 4}, {"red": 1}]
    assert table.show(a=[replace(each, x=each.x + 20) for each in doubtful], b=[])[0] == {"red": 5}


def topped(**tops):
    """A stack with an orange base, and the chance of each color on top."""
    return replace(piece(orange=1), stacks={("orange", top): chance for top, chance in tops.items()})


def test_stacks_whose_colors_could_be_swapped_without_the_totals_showing_it_are_asked_about():
    table = Table({"orange": 2, "red": 1, "blue": 1})
    assert table.show(a=[topped(red=0.8, blue=0.2)], b=[topped(red=0.2, blue=0.8)]) == [None, None]
    answer = {table.mats["a"].question.place: ("orange", "blue")}
    assert table.tell(answers=answer) == [{"orange": 1, "blue": 1}, {"orange": 1, "red": 1}]


@pytest.mark.parametrize(("top", "is_sure"), [("orange", True), ("blue", False)])
def test_a_piece_is_looked_for_under_a_black_one_once_the_players_have_mixed_colors(top, is_sure):
    totals = Counter(["red", "black", "orange", top])
    table = Table(totals, ("red", "black", "orange", "blue"))
    assert all(table.show(a=[topped(**{top: 1})], b=[RED, piece(200, black=1)]))
    assert table.show(a=[topped(**{top: 1}), piece(200, black=1)], b=[])[0] == (
        {"orange": 2, "black": 1} if is_sure else None
    )


def test_pieces_swapped_in_place_are_not_taken_for_the_old_ones():
    table = Table({"red": 1, "blue": 1})
    table.show(a=[RED], b=[piece(blue=1)])
    assert table.show(a=[piece(blue=1)], b=[RED]) == [{"blue": 1}, {"red": 1}]


def test_after_a_restart_the_record_says_which_stack_has_the_hidden_piece():
    mats = {name: [piece(stack=0.4, red=1)] for name in "ab"}
    assert Table({"red": 3}).show(**mats) == [None, None]
    assert Table({"red": 3}, recorded={"a": {"red": 1}, "b": {"red": 2}}).show(**mats) == [{"red": 1}, {"red": 2}]


def test_after_a_restart_a_plain_picture_outranks_the_record():
    assert Table({"red": 1}, recorded={"a": {"red": 1}, "b": {}}).show(a=[], b=[RED]) == [{}, {"red": 1}]


def test_an_untouched_piece_keeps_its_color_through_a_poor_reading():
    table = Table({}, ("red", "orange"))
    table.show(a=[RED])
    assert table.show(a=[TORN], untouched=True) == [{"red": 1}]
    assert table.show(a=[replace(TORN, x=103)]) == [None]


@pytest.mark.parametrize(
    ("later", "counts"), [([], {}), ([piece(blue=1)], {"blue": 1}), ([RED, BLUE], {"red": 1, "blue": 1})]
)
def test_a_plain_difference_with_no_move_is_doubted_and_then_believed(later, counts):
    table = Table({})
    table.show(a=[RED])
    assert [table.show(a=later, untouched=True) for _ in range(3)][::2] == [[None], [counts]]


def test_one_stray_reading_leaves_no_trace(table):
    assert [table.show(b=pieces, untouched=True)[1] for pieces in ([], [RED])] == [{"red": 1}, {"red": 1}]


def test_a_doubt_does_not_become_certain_by_repetition():
    table = Table({"red": 1, "orange": 1})
    assert all(table.show(a=[TORN], b=[piece(red=0.6, orange=0.4)]) == [None, None] for _ in range(20))


def test_an_answer_settles_the_table_and_holds_while_the_stack_is_followed():
    table = Table({"red": 3})
    table.show(a=[piece(stack=0.4, red=1)], b=[piece(stack=0.4, red=1)])
    question = table.mats["a"].question
    assert (question.reason, question.x, question.y) == ("count", 100, 90)
    assert set(question.choices) == {("red",) * count for count in range(4)}
    assert table.tell(answers={question.place: ("red", "red")}) == [{"red": 2}, {"red": 1}]
    assert table.show(a=[piece(150, stack=0.3, red=1)]) == [{"red": 2}, {"red": 1}]


def test_an_answer_about_a_piece_that_has_gone_changes_nothing():
    table = Table({})
    table.show(a=[TORN])
    late = {table.mats["a"].question.place: ("orange",)}
    table.show(a=[piece(blue=1)])
    assert table.tell(answers=late) == [{"blue": 1}]


def test_one_correction_teaches_a_color_that_is_always_misread_until_it_is_cleared():
    reds, oranges = row(3, RED_TINT, 0.9999), row(4, ORANGE_TINT, 0.9999)
    table = Table({}, ("red", "orange"))
    assert table.show(a=spaced(*reds), b=spaced(*oranges)) == [{"red": 3}, {"red": 4}]
    assert table.tell(answers={table.mats["b"].pieces[0].place: ("orange",)}) == [{"red": 3}, {"orange": 4}]
    later = Table({}, ("red", "orange"), learned=table.tracker.learned)
    assert later.show(a=spaced(reds[0], *oranges[1:])) == [{"red": 1, "orange": 3}]
    assert later.tell(learned=()) == [{"red": 4}]


def test_the_totals_expose_a_color_that_is_misread_beyond_doubt_and_a_few_answers_mend_it():
    table = Table({"red": 6, "orange": 6}, ("red", "orange"))
    reds, oranges = row(6, RED_TINT, 1.0), row(6, ORANGE_TINT, 1.0)
    mats = {"a": spaced(*oranges[:2], *reds[:4]), "b": spaced(*oranges[2:], *reds[4:])}
    assert table.show(**mats) == [None, None]
    answers = {}
    while asked := [(name, mat.question) for name, mat in table.mats.items() if mat.question]:
        name, question = asked[0]
        (tint,) = (each.tint for each in mats[name] if each.x == question.x)
        answers = {**answers, question.place: ("orange" if tint[1] > 0.3 else "red",)}
        table.tell(answers=answers)
        assert len(answers) <= 3
    assert table.show() == [{"orange": 2, "red": 4}, {"orange": 4, "red": 2}]


def test_an_orange_that_looks_red_is_learned_from_the_totals():
    table = Table({"red": 6, "orange": 6}, ("red", "orange"))
    table.show(a=spaced(*row(6, RED_TINT, 0.95), *row(6, ORANGE_TINT, 0.7)), b=[])
    later = Table({}, ("red", "orange"), learned=table.tracker.learned)
    assert later.show(a=spaced(*row(2, RED_TINT, 0.9), *row(3, ORANGE_TINT, 0.7))) == [{"red": 2, "orange": 3}]
    assert table.sighting.alike == ()


def test_nothing_is_learned_while_a_piece_is_missing():
    table = Table({"red": 6, "orange": 6}, ("red", "orange"))
    table.show(a=spaced(*row(6, RED_TINT, 0.95), *row(5, ORANGE_TINT, 0.7)), b=[])
    assert table.tracker.learned == ()


def test_colors_with_the_same_tint_stay_doubtful_and_are_named():
    table, pieces = Table({"red": 6, "orange": 6}, ("red", "orange")), row(12, RED_TINT, 0.55)
    assert table.show(a=spaced(*pieces[:6]), b=spaced(*pieces[6:])) == [None, None]
    assert table.sighting.alike == (("red", "orange"),)


def test_one_awkward_piece_does_not_make_colors_alike():
    table = Table({"red": 6, "orange": 6}, ("red", "orange"))
    table.show(a=spaced(*row(6, RED_TINT, 0.99), *row(5, ORANGE_TINT, 0.01), *row(1, ORANGE_TINT, 0.6)), b=[])
    assert table.sighting.alike == table.tracker.learned == ()
