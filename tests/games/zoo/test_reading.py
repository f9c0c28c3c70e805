"""What the game makes of the table."""

import pytest

from assistant.games import IllegalMove
from assistant.rules.verdicts import Doubt, Foul, Partial, Same
from tests.games.zoo.table import ANA, BEN, CLEO, Table
from vision.sightings import RowSighting, Sighting

OLD, NEW, NEXT, LATER = "r1b1-w-e", "r2b2-w-e", "r3b3-w-e", "g2b2-w-e"


@pytest.fixture
def table():
    """Ana has one tile, and has just bought another."""
    table = Table(OLD, NEW, NEXT, LATER)
    table.give(ANA, 2, 0)
    table.sell_to(ANA)
    return table


def test_the_row_is_read_and_either_direction_is_the_same_row():
    table = Table(row=False)
    row = table.next_row()
    assert table.see(row=row[:3]) == Partial("The row needs 5 tiles, and the camera sees 3.")
    assert table.see(row=row) == Same()
    assert table.see(row=row[::-1]) == table.see(row=row[:4]) == Same()
    assert table.state.row == tuple(row)


def test_a_row_that_the_umpire_picked_has_to_be_laid_out():
    table = Table(row=False)
    table.answer("row", "deal")
    row = table.state.row
    other = next(tile for tile in table.game.edition.tiles if tile not in row)
    assert table.see(row=row[1:]) == Partial(f"Lay out the {row[0]} tile.")
    assert table.see(row=[other, *row[1:]]).steps == (
        f"Take the {other} tile out of the row.",
        f"Lay out the {row[0]} tile.",
    )
    assert other in table.game.adopt_table(table.state, table.sighting(row=[other, *row[1:]])).state.row


def test_a_tile_is_tried_in_several_spots_and_lifted(table):
    assert table.see() == Same()
    for x in (4, -2):
        assert table.see((ANA, NEW, x, 0, 0)) == Same()
        assert table.state.tried.x == x
    table.play(table.see(without=[NEW]).retract)
    assert table.state.tried is None


FOULS = {
    "wrong tile": ([(ANA, NEXT, 4, 0, 0)], f"Ana bought the {NEW} tile, not the {NEXT} tile."),
    "wrong zoo": ([(BEN, NEW, 2, 0, 0)], f"Ana bought the {NEW} tile, but it lies in Ben's zoo."),
    "grass": ([(ANA, NEW, 4, 0, 90)], f"With the {NEW} tile there, a path runs into grass."),
    "no path": ([(ANA, NEW, 2, 1, 0)], f"The {NEW} tile continues no path."),
    "old tile moved": ([(ANA, OLD, -2, 0, 0)], f"The {OLD} tile has been moved."),
    "old tile turned": ([(ANA, OLD, 3, 0, 180), (ANA, NEW, 4, 0, 0)], f"The {OLD} tile has been moved."),
}


@pytest.mark.parametrize("foul", FOULS)
def test_a_foul_is_called_and_the_table_can_be_declared_right(table, foul):
    laid, text = FOULS[foul]
    before, sighting = table.state, table.sighting(*laid)
    verdict = table.see(*laid)
    assert (type(verdict), verdict.text, table.state) == (Foul, text, before)
    assert verdict.steps
    assert table.game.repair_steps(before, sighting)
    corrected = table.game.adopt_table(before, sighting).state
    assert table.game.explain(corrected, sighting) == Same()
    assert corrected.purses == before.purses
    assert sorted([*corrected.row, corrected.sales[-1].tile]) == sorted([*before.row, NEW])


def test_the_edge_is_marked_whichever_tile_the_path_comes_from(table):
    assert "edge 1 3 0 4 0" in table.see((ANA, NEW, 4, 0, 90)).marks
    assert "edge 1 2 1 2 0" in table.see((ANA, NEW, 2, 1, 90)).marks


def test_a_tile_off_the_grid_is_called_and_cannot_be_declared_right(table):
    assert table.see(off_grid=(NEW,)).rule == "grid"
    with pytest.raises(IllegalMove, match="between two spots"):
        table.game.adopt_table(table.state, table.sighting(off_grid=(NEW,)))


def test_what_the_camera_is_not_sure_of_is_never_a_move_or_a_foul(table):
    for spot in ((4, 0, 0), (4, 0, 90)):
        verdict = table.see((ANA, NEW, *spot), sure=False, busy=True, why="a hand is in the way")
        assert verdict == Doubt("Ana's zoo: a hand is in the way.", busy=True)
    assert table.state.tried is None
    assert "cannot find Ana's zoo" in table.game.explain(table.state, Sighting(table.sighting().of(RowSighting))).text


def test_a_hidden_old_tile_is_a_doubt_that_holds_nothing_up(table):
    verdict = table.see((ANA, NEW, -2, 0, 0), without=[OLD])
    assert (type(verdict), verdict.correctable) == (Doubt, True)
    assert table.state.tried.x == -2


def test_an_unseen_tile_is_lost_only_when_that_was_the_question(table):
    def kept(*laid):
        return [
            spot.tile
            for spot in table.game.adopt_table(table.state, table.sighting(*laid, without=[OLD])).state.zoos[ANA]
        ]

    assert kept((ANA, NEW, 4, 0, 90)) == [OLD, NEW]
    assert kept() == []


def test_a_table_that_runs_ahead_is_asked_for_its_bids(table):
    verdict = table.see((ANA, NEW, 4, 0, 0), (BEN, NEXT, 2, 0, 0))
    assert verdict == Partial(f"Enter the bids for the {NEXT} tile, or put it back in the row.")
    assert not table.state.placing
    assert table.see((BEN, LATER, 2, 0, 0)).text == f"The {LATER} tile has not been sold yet."


def test_the_next_row_ends_the_round():
    table = Table()
    for number in range(5):
        table.give(ANA, 2 + 2 * number, 0)
    assert table.see(row=table.next_row()) == Same()
    assert (table.state.round, len(table.state.row)) == (2, 5)


def test_a_player_may_sit_at_another_start_tile():
    table = Table(OLD)
    table.sell_to(ANA)
    sighting = table.sighting((CLEO, OLD, 2, 0, 0))
    assert table.game.explain(table.state, sighting).text.endswith("in the zoo at the start tile 3.")
    assert table.game.adopt_table(table.state, sighting).state.starts == {ANA: "start-3", BEN: "start-2"}


def test_an_unsold_tile_in_another_zoo_does_not_cost_the_buyer_their_tile(table):
    with pytest.raises(IllegalMove, match=f"Nobody has paid for the {LATER} tile"):
        table.game.adopt_table(table.state, table.sighting((BEN, LATER, 2, 0, 0)))
