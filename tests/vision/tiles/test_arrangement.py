"""Zoos and the row, from where tiles lie."""

import cmath

from vision.sightings import ROW, PlacedTile
from vision.tiles.arrangement import TablePose, groups, row


def test_gaps_and_a_bend_do_not_add_up_along_a_zoo():
    lies, middle = {}, 0j
    for number in range(12):
        heading = cmath.exp(0.04j * number)
        lies[f"t{number}"] = TablePose(middle, heading)
        middle += 2.09 * heading
    assert groups(lies, {"t0"}, {})["t0"].tiles["t11"] == PlacedTile("t11", 22, 0, 0)


def test_tiles_stay_with_their_zoo_or_row_when_another_zoo_grows_up_to_them():
    lies = {
        "a": TablePose(0, 1),
        "b": TablePose(4.05, 1),
        "between": TablePose(2, 1),
        "for sale": TablePose(0.4 + 1.1j, 1),
    }
    fresh = groups(lies, {"a", "b"}, {})
    assert fresh["a"].names == ["a", "between", "for sale"]
    kept = groups(lies, {"a", "b"}, {"between": "b", "for sale": ROW})
    assert (kept["a"].names, kept["b"].names) == (["a"], ["b", "between"])


def test_the_row_is_the_longest_line_from_the_left_or_else_the_top():
    across = {name: TablePose(-1.2 * place + 0.3j * place, 1j) for place, name in enumerate("edcba")}
    assert row({**across, "aside": TablePose(-2 + 3j, 1), "far": TablePose(8 - 2j, 1)}) == tuple("abcde")
    assert row({name: TablePose(2.1j * place - 0.05 * place, 1j) for place, name in enumerate("abc")}) == tuple("abc")
    assert row({}) == ()


def test_a_doubted_row_is_not_cut_down_to_the_part_that_is_not():
    lies = {name: TablePose(2.4 * place, 1) for place, name in enumerate("ab")}
    assert row(lies, lambda line: "b" in line) == ("a", "b")
