from collections import Counter
from dataclasses import replace

import pytest

from tests.vision.mats.evidence import candidate, evidence, holding
from vision.mats.conservation import MOST_DOUBTS, settle, suspected
from vision.pieces import judge

COLORS = ("red", "orange", "clear")


def settled(mats, totals, sure=()):
    readings = {name: judge(seen, COLORS) for name, seen in settle(mats, sure, totals, COLORS).items()}
    assert all(reading.sure for reading in readings.values())
    return {name: dict(reading.counts) for name, reading in readings.items()}


def test_the_totals_decide_a_doubtful_color():
    mats = {"1": evidence(candidate(red=0.6, orange=0.4))}
    assert settled(mats, {"red": 1, "orange": 1}, [holding("red")]) == {"1": {"orange": 1}}


@pytest.mark.parametrize(("total", "counts"), [(1, {"clear": 1}), (0, {})])
def test_the_totals_decide_a_faint_piece(total, counts):
    assert settled({"1": evidence(candidate(score=0.5, clear=1))}, {"clear": total}) == {"1": counts}


@pytest.mark.parametrize(("total", "counts"), [(1, {"1": {"red": 1}}), (2, {})])
def test_the_totals_tell_whether_a_piece_hides_another(total, counts):
    assert settled({"1": replace(evidence(candidate(red=1)), unfound=0.4)}, {"red": total}) == counts


def test_a_piece_in_somebodys_hand_is_not_found_in_a_shadow():
    assert settled({"1": evidence(candidate(score=0.15, clear=1))}, {"clear": 1}) == {}


@pytest.mark.parametrize("score", [0.9, 0.999])
def test_a_piece_that_is_plainly_there_is_not_dropped(score):
    assert settled({"1": evidence(candidate(score=score, red=1))}, {"red": 1}, [holding("red")]) == {}


def test_totals_that_are_off_by_a_color_put_the_likeliest_culprit_in_doubt():
    mats = {"1": evidence(candidate(red=0.996, orange=0.004)), "2": evidence(candidate(red=0.99, orange=0.01))}
    ((name, doubted),) = suspected(mats, Counter(red=1, orange=-1), COLORS).items()
    seen = judge(doubted, COLORS)
    assert (name, seen.sure, seen.counts) == ("2", False, {"red": 1})
    assert "color of a piece" in seen.why


@pytest.mark.parametrize(("orange", "extra"), [(0.0001, {"red": 1, "orange": -1}), (0.01, {"orange": -1})])
def test_a_spare_piece_or_one_in_a_hand_puts_none_in_doubt(orange, extra):
    assert suspected({"1": evidence(candidate(red=1 - orange, orange=orange))}, Counter(extra), COLORS) == {}


def test_a_plain_color_is_not_changed():
    assert settled({"1": evidence(candidate(red=0.99, orange=0.01))}, {"orange": 1}) == {}


def test_the_totals_do_not_recolor_a_piece_when_one_on_another_mat_may_as_well_be_wrong():
    mats = {"1": evidence(candidate(red=0.9, orange=0.1)), "2": evidence(candidate(red=0.98, orange=0.02))}
    assert settled(mats, {"red": 1, "orange": 1}) == {}


def test_two_mats_that_could_trade_colors_stay_open():
    mats = {name: evidence(candidate(red=0.55, orange=0.45)) for name in "12"}
    assert settled(mats, {"red": 1, "orange": 1}) == {}


def test_two_pieces_on_one_mat_may_trade_colors():
    mats = {"1": evidence(candidate(red=0.55, orange=0.45), candidate(red=0.5, orange=0.5))}
    assert settled(mats, {"red": 1, "orange": 1}) == {"1": {"red": 1, "orange": 1}}


def test_a_table_full_of_doubts_is_left_alone():
    many = MOST_DOUBTS + 1
    assert settled({"1": evidence(*many * [candidate(red=0.6, orange=0.4)])}, {"red": many}) == {}
