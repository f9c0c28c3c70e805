from random import Random

import pytest

from assistant.games import Chance
from assistant.rules.verdicts import Doubt, Foul, Partial, Same, Stories
from tests.games.playing import playthrough, setup_for
from tests.games.zoob.playing import BARN, GAME, answer, follow, mats_of, pieces, position, table
from vision.sightings import BOARD, BoardSighting


@pytest.mark.parametrize(
    ("origin", "before", "space", "after"),
    [
        ("start-red", "", "1", "y"),
        ("7", "r", "8", "rs"),
        ("1", "/rg/g", "2", "g/rg/"),
        ("6", "b/r/r", "9", "r/r/b"),
        ("10", "/rr", "start-yellow", "r/r"),
    ],
)
def test_a_whole_turn_is_read_from_one_sighting(origin, before, space, after):
    state = position(origin, before, 1)
    sighting = table(state, after, red=space)
    state, verdict = follow(state, sighting)
    assert verdict == Same()
    assert GAME.expected(state).contents() == sighting.contents()


def test_what_vanishes_is_presumed_in_a_hand():
    state = position("start-red", "rg/bb", 1)
    state, verdict = follow(state, table(state, "ry/b", red="1", green=None))
    assert (verdict, mats_of(state)) == (Same(), {"1": pieces("rgy"), "2": pieces("bb"), "3": {}})
    assert follow(state, table(state, "/", red=None)) == (state, Same())


def test_another_childs_hand_does_not_hold_a_move_up():
    state = position(roll=1)
    state, verdict = follow(state, table(state, "y/?", red="1"))
    assert (mats_of(state)["1"], verdict.busy) == (pieces("y"), True)


def test_a_take_waits_while_two_mats_lack_that_color():
    state = position("1", "/r/r", 1)
    state, verdict = follow(state, table(state, "r//", red="2"))
    assert verdict.text.startswith("Whose red ZOOB was that?")
    assert mats_of(follow(state, table(state, "r/r/"))[0])["3"] == {}


@pytest.mark.parametrize("half", ["br/", "/rb", "r/"])
def test_half_a_swap_is_left_to_finish(half):
    state = position("6", "b/r", 1)
    state, verdict = follow(state, table(state, half, red="9"))
    assert isinstance(verdict, Partial)
    assert state.turn.trade is None


def test_a_player_may_think_again():
    state = position("7", "", 1)
    state, _ = follow(state, table(state, "r", red="8"))
    state, _ = follow(state, table(state, "g"))
    assert mats_of(state)["1"] == pieces("g")
    state, verdict = follow(state, table(state, "", red="7"))
    assert (state.turn.landing, mats_of(state)["1"], verdict) == (None, {}, Same())


def test_taking_the_piece_before_moving_is_no_foul():
    state = position(roll=1)
    assert GAME.explain(state, table(state, "b")) == Partial("Ana, move 1 space.")


def test_a_miscounted_move_is_shown_where_the_roll_reaches():
    state = position(roll=2)
    foul = GAME.explain(state, table(state, red="3"))
    assert (foul.rule, foul.marks, foul.asks) == ("move", ("2", "5"), "")
    assert foul.steps == ("Go to space 2 (Take a Friend's ZOOB) or space 5 (ZOOB).",)


def test_many_reachable_spaces_are_lit_and_not_listed():
    state = position(roll=6)
    foul = GAME.explain(state, table(state, red="2"))
    assert len(foul.marks) > 3
    assert foul.steps == ("Go to one of the bright spaces on the screen.",)


@pytest.mark.parametrize(
    ("pawns", "before", "changes", "rule", "step", "asks"),
    [
        ("start-red", "", {"mats": "g", "red": "1"}, "piece", "Put 1 green from Ana's mat back in the box.", True),
        ("start-red", "", {"mats": "yy", "red": "1"}, "piece", "Put 1 yellow from Ana's mat back in the box.", True),
        ("4", "", {"mats": "y", "red": "5"}, "safe", "Put 1 yellow from Ana's mat back in the box.", True),
        ("1/5", "/r/g", {"mats": "r//g", "red": "2"}, "safe", "Move 1 red from Ana's mat to Ben's mat.", False),
        ("1", "/rr", {"mats": "rr/", "red": "2"}, "take", "Move 1 red from Ana's mat to Ben's mat.", False),
        ("1", "/r", {"mats": "r/r", "red": "2"}, "take", "Put 1 red from Ana's mat back in the box.", True),
        ("start-red", "", {"mats": "/b"}, "turns", "Put 1 blue from Ben's mat back in the box.", True),
        ("start-red", "", {"green": "19"}, "turns", "Put the green pawn on the green START.", False),
        ("start-red", "ry", {"joints": {"1": 2}}, "early", "Take your ZOOBs apart.", True),
    ],
)
def test_calls_and_a_count_that_nothing_bears_out_is_asked_first(pawns, before, changes, rule, step, asks):
    state = position(pawns, before, 1)
    state, foul = follow(state, table(state, **changes))
    assert (foul.rule, foul.steps, bool(foul.asks)) == (rule, (step,), asks)


def test_a_wrong_piece_and_a_second_piece_are_told_apart():
    state = position(roll=1)
    assert follow(state, table(state, "g", red="1"))[1].text.startswith("That is the wrong ZOOB.")
    assert follow(state, table(state, "yg", red="1"))[1].text == "Ana, a turn gives only one ZOOB."


def test_an_inexact_finish_is_called_with_an_incomplete_card():
    state = position("9", BARN[1:], 3)
    assert GAME.explain(state, table(state, red="finish")).rule == "exact"


def test_one_joint_gets_a_reminder_and_no_call():
    state = position(mats="/ry")
    sighting = table(state, joints={"2": 1})
    assert GAME.explain(state, sighting) == Same()
    assert GAME.reminders(state, sighting) == ("Ben, keep your ZOOBs apart until you reach FINISH.",)


def test_spares_are_called_once_play_or_building_goes_on_and_then_the_mat_is_not_counted():
    state = answer(position("9/5", BARN + "g", 1, own_die=True), "move", "finish")
    assert GAME.explain(state, table(state)) == Same()
    assert GAME.explain(state, table(state, joints={"1": 1})).rule == "spares"
    state = answer(answer(state, "roll", "1"), "move", "32")
    assert GAME.explain(state, table(state)).steps == ("Put 1 green back in the box.",)
    state, verdict = follow(state, table(state, BARN))
    assert (state.unchecked, verdict) == ({}, Same())
    assert GAME.explain(state, table(state, "?")) == GAME.explain(state, table(state, "sssss")) == Same()


def test_with_their_own_die_players_may_run_ahead_but_no_roll_is_invented():
    state = position(roll=1, own_die=True)
    state, verdict = follow(state, table(state, "y", red="1", yellow="11"))
    assert isinstance(verdict, Stories)
    assert [story.label for story in verdict.stories] == ["2", "5"]
    plain = position()
    assert GAME.explain(plain, table(plain, red="1")).text == "Ana, roll first, and then move."


def test_an_unseen_board_is_a_doubt_and_moves_nothing():
    state = position(roll=1)
    unsure = BoardSighting(sure=False, why="it is too dark", pawns={"red": "1"})
    assert GAME.explain(state, table(state).with_regions({BOARD: unsure})) == Doubt(
        "I cannot read the board: it is too dark."
    )
    assert "cannot find the board" in GAME.explain(state, table(state).with_regions({BOARD: None})).text


def test_a_miscount_that_the_table_allows_still_earns_its_piece():
    state = position(roll=2)
    state = GAME.adopt_table(state, table(state, red="3")).state
    assert GAME.status(state).text == "Ana, take a green ZOOB from the box."


def test_a_correction_says_what_it_changes_and_leaves_pieces_in_hands_alone():
    state = position("start-red", "/rb/gg")
    made = GAME.adopt_table(state, table(state, "r//g", green="19"))
    assert mats_of(made.state) == {"1": pieces("r"), "2": pieces("b"), "3": pieces("gg")}
    assert made.news[1:] == ("Ana now has 1 red.", "Ben now has 1 blue.")


@pytest.mark.parametrize("options", [{}, {"paper_cards": True, "own_die": True}])
def test_any_mess_is_explained_and_the_table_is_right_always_clears_a_call(options):
    rng, spaces, calls = Random(0), list(GAME.board.spaces), 0
    for state, _, _ in playthrough(GAME, setup_for(3, **options), seed=4):
        for _ in range(3 * (state.phase == "play")):
            mats = ["".join(color[0] * count for color, count in mat.items()) for mat in mats_of(state).values()]
            mats = [rng.choice((mat, mat, mat, mat[1:], mat[1:] + rng.choice("rygbs"), mat + "r")) for mat in mats]
            moved = {color: rng.choice([*spaces, "finish"]) for color in state.colors.values() if rng.random() < 0.2}
            sighting = table(state, "/".join(mats), {rng.choice("123"): rng.choice((0, 0, 0, 2))}, **moved)
            now, verdict = follow(state, sighting)
            if isinstance(verdict, Foul):
                calls += 1
                assert verdict.steps
                assert not isinstance(follow(GAME.adopt_table(now, sighting).state, sighting)[1], Foul)
    assert calls > 50


def test_the_first_roll_waits_for_the_table_to_be_laid():
    state = answer(GAME.start(setup_for(2), Chance(0)).state, "youngest", "1")
    state = answer(answer(state, "color", "red"), "color", "blue")
    verdict = GAME.explain(state, table(state, "r", blue=None))
    assert verdict == Partial("Put the blue pawn on the blue START. Put 1 red from Ana's mat back in the box.")
    assert GAME.explain(answer(state, "ready"), table(state, blue=None)) == Same()


def test_an_inexact_finish_that_the_table_allows_stands_with_a_paper_card_too():
    state = position("9", "r", 3, paper_cards=True)
    sighting = table(state, red="finish")
    state, foul = follow(answer(follow(state, sighting)[0], "card", "-not-yet"), sighting)
    assert foul.rule == "exact"
    state = answer(GAME.adopt_table(state, sighting).state, "card", "-not-yet")
    assert (state.pawns["1"], state.builders, GAME.explain(state, sighting)) == ("finish", (), Same())


def test_a_table_that_is_laid_another_way_can_be_declared_right():
    state = answer(GAME.start(setup_for(2), Chance(0)).state, "youngest", "1")
    state = answer(answer(state, "color", "red"), "color", "blue")
    sighting = table(state, "r", red="1")
    state = GAME.adopt_table(state, sighting).state
    assert (state.pawns["1"], mats_of(state)["1"], GAME.explain(state, sighting)) == ("1", pieces("r"), Same())


@pytest.mark.parametrize("mat", [BARN + "gb", BARN[1:] + "gb"])
def test_one_more_spare_on_a_builders_mat_can_be_declared_right(mat):
    state = answer(position("9", BARN + "g", 1), "move", "finish")
    sighting = table(state, mat)
    assert isinstance(GAME.explain(state, sighting), Foul)
    state = GAME.adopt_table(state, sighting).state
    assert GAME.explain(state, sighting) == Same()
    assert (mats_of(state)["1"], GAME.view(state)["spares"]) == (pieces(BARN + "gb"), {"1": pieces("gb")})
