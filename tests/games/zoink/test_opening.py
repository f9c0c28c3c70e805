from statistics import median

import pytest

from assistant.games import Chance, IllegalMove
from assistant.games.zoink.proposal import chosen_options, median_turns
from assistant.rules.pieces import size
from assistant.rules.verdicts import Foul, Moves, Partial
from tests.games.playing import playthrough, setup_for
from tests.games.zoink.positions import GAME, answer, mats, prompt, table


def rolled(*faces, players=2, pieces=None, **options):
    state = GAME.start(setup_for(players, pieces, own_die=True, **options), Chance(0)).state
    for face in faces:
        state = answer(state, "roll", str(face))
    return state


def sharing(**options):
    return answer(answer(rolled(6, 1, trios=1, **options), "color", "red"), "color", "blue")


def seen(state, text):
    (move,) = GAME.explain(state, table(text)).moves
    return GAME.play(state, move, Chance(0)).state


def test_a_tie_is_rolled_again_for_the_order_of_the_tied_alone():
    state = rolled(3, 5, 3, players=3)
    assert [prompt.seat for prompt in GAME.prompts(state)] == ["1", "3"]
    assert rolled(3, 5, 3, 2, 2, 1, 6, players=3).ranking == ("2", "3", "1")


def test_the_highest_roll_picks_first_from_the_colors_that_suffice():
    state = rolled(1, 6, pieces={"red": 15, "blue": 15, "green": 4})
    assert (prompt(state, "color").seat, [c.value for c in prompt(state, "color").choices]) == ("2", ["red", "blue"])
    with pytest.raises(IllegalMove):
        answer(answer(state, "color", "red"), "color", "red")


def test_any_equal_share_is_seen_and_then_each_seed():
    state = seen(sharing(), " | rrb | rbb")
    assert GAME.status(state).text == "Everyone, put 1 pyramid in the center."
    state = seen(state, "b | rr | rbb")
    assert prompt(state, "draw").waits_for == "Ben, put 1 pyramid in the center."
    assert not prompt(seen(state, "rb | rr | bb"), "draw").waits_for


def test_sharing_and_seeding_may_be_seen_at_once():
    assert seen(sharing(), "rb | rb | rb").phase == "play"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" | rrr | bbb", "whole color"),
        ("rb | rr | bb", "whole color"),
        (" | rrbb | rb", "Ana has 4"),
        ("rrrbbb | | ", "Mix"),
    ],
)
def test_a_wrong_share_is_guided_not_called(text, words):
    verdict = GAME.explain(sharing(), table(text))
    assert isinstance(verdict, Partial)
    assert words in verdict.text


def test_seeding_two_is_called():
    verdict = GAME.explain(seen(sharing(), " | rrb | rbb"), table("rb | r | rbb"))
    assert isinstance(verdict, Foul)
    assert verdict.steps == ("Take 1 back.",)


def test_a_piece_that_goes_from_mat_to_mat_is_not_called_as_seeding_two():
    verdict = GAME.explain(seen(sharing(), "rb | rb | rb"), table("rb | rbb | r"))
    assert verdict.steps == ("Move 1 blue from Ana's mat to Ben's mat.",)
    verdict = GAME.explain(seen(sharing(), "rb | rb | rb"), table("rb | b | rrb"))
    assert "center" not in verdict.text


def test_starting_with_the_own_color_is_an_option():
    assert isinstance(GAME.explain(sharing(own_color=True), table(" | rrr | bbb")), Moves)
    assert isinstance(GAME.explain(sharing(own_color=True), table(" | rrb | rbb")), Partial)


def test_without_a_camera_the_umpire_deals_or_is_told():
    assert [size(mat) for mat in answer(sharing(), "share", "deal").mats.values()] == [0, 3, 3]
    told = {"1": {"red": 2, "blue": 1}, "2": {"red": 1, "blue": 2}}
    assert answer(sharing(), "share", told).mats == mats(" | rrb | rbb")
    with pytest.raises(IllegalMove, match="1 red more"):
        answer(sharing(), "share", told | {"2": {"red": 2, "blue": 1}})


def test_the_count_proposes_players_and_trios():
    proposal = GAME.propose(setup_for(3, {"red": 15, "blue": 15, "green": 10}))
    assert (proposal.options["trios"], proposal.problems) == (3, ())
    assert "2 players with 5 trios or 3 players with 3 trios" in proposal.notes[0]
    assert GAME.propose(setup_for(3, {"red": 15, "blue": 15, "green": 10}, trios=4)).problems


def test_zoob_pieces_serve_five_players():
    assert GAME.setup_watch(setup_for(2, zoob_pieces=True)).pieces == "zoob"
    assert not GAME.propose(setup_for(5, zoob_pieces=True)).problems
    assert GAME.propose(setup_for(6, zoob_pieces=True)).problems


@pytest.mark.parametrize(
    ("players", "options"), [(2, {}), (4, {"trios": 2}), (3, {"trios": 3, "choose_from_hand": True})]
)
def test_the_promised_length_is_near_the_bots_games(players, options):
    setup = setup_for(players, **options)
    lengths = [list(playthrough(GAME, setup, seed))[-1][2].state.turn_number for seed in range(40)]
    assert median_turns(players, chosen_options(setup)) == pytest.approx(median(lengths), rel=0.35)


def test_a_pyramid_that_is_missing_at_the_share_out_does_not_skip_the_first_ones_in_the_center():
    state = GAME.adopt_table(sharing(), table(" | rrb | rb")).state
    assert (state.goal, GAME.status(state).text) == ({"blue": 2, "red": 3}, "Ana, put 1 pyramid in the center.")
    assert seen(state, "r | rb | rb").phase == "play"


def test_a_second_tap_on_the_deal_is_told_that_it_is_late():
    with pytest.raises(IllegalMove, match="passed"):
        answer(answer(sharing(), "share", "deal"), "share", "deal")
