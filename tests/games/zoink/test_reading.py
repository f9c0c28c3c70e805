import pytest

from assistant.games import Chance, IllegalMove
from assistant.rules.verdicts import Doubt, Foul, Moves, Partial, Same, Stories
from tests.games.zoink.positions import GAME, answer, drawn, mats, move, prompt, table

START = "rrbg | rbg | rbbg | rbgg"


def follow(state, text):
    while isinstance(verdict := GAME.explain(state, table(text)), Moves):
        state = GAME.play(state, verdict.moves[0], Chance(0)).state
    return state, verdict


@pytest.mark.parametrize(
    ("card", "text", "says"),
    [
        ("gain2", "g | rrrbbg | rbbg | rbgg", "Ana took 3, and Gain 2 allows 2. Put one back in the center."),
        ("lose1", "rrbbgg | r | rbbg | rbgg", "Ana put 2 in, and Lose 1 asks for 1. Take one back from the center."),
        (
            "lose1",
            "rbg | rrbg | rbbg | rbgg",
            "Ana took 1, and Lose 1 means putting some in. Move 1 red from Ana's mat to the center.",
        ),
        (
            "lose1",
            "rrbg | rg | rbbbg | rbgg",
            "A pyramid of Ana's went to Ben's mat, and it belongs in the center. "
            "Move 1 blue from Ben's mat to the center.",
        ),
        (
            "gain1",
            "rrbg | rrbg | bbg | rbgg",
            "Ana took from Ben's mat, and pyramids come from the center. Move 1 red from the center to Ben's mat.",
        ),
        (
            "gain1",
            "rrg | rbg | rbbbg | rbgg",
            "Ben's mat changed, and it is Ana's turn. Move 1 blue from Ben's mat to Ana's mat.",
        ),
        (
            "reverse",
            "rrb | rbg | rbbg | rbggg",
            "Cleo's mat changed before Cleo drew a card. Move 1 green from Cleo's mat to the center.",
        ),
        (
            "wild",
            "rbg | rrbg | rbbg | rbgg",
            "Ana has to roll for the Wild first. Move 1 red from Ana's mat to the center.",
        ),
    ],
)
def test_a_call_says_what_is_wrong_and_how_to_mend_it(card, text, says):
    foul = GAME.explain(drawn(START, card), table(text))
    assert " ".join([foul.text, *foul.steps]) == says
    assert foul.rule in {rule.key for rule in GAME.rules}


def test_part_of_a_move_says_what_is_left():
    verdict = GAME.explain(drawn(START, "gain2"), table("rbg | rrbg | rbbg | rbgg"))
    assert verdict == Partial("Ana, take 1 more from the center.")


def test_putting_a_piece_back_retracts_the_move():
    state = move(drawn(START, "gain1"), take="r")
    assert GAME.play(state, GAME.explain(state, table(START)).retract, Chance(0)).state.mats == mats(START)


@pytest.mark.parametrize("text", ["rbg | rbg | rbbg | rbgg", "rrrbg | rbg | rbbg | rbgg", "rbbg | rbg | rbbg | rbgg"])
def test_a_wrong_total_is_a_doubt_and_never_a_foul(text):
    assert isinstance(GAME.explain(drawn(START, "gain1"), table(text)), Doubt)


def test_a_hand_on_another_mat_does_not_hold_up_a_move():
    assert follow(drawn(START, "gain1"), "rbg | rrbg | ? | rbgg")[0].mats["1"]["red"] == 2


@pytest.mark.parametrize("text", ["? | rrbg | rbbg | rbgg", "rbg | ? | rbbg | rbgg", "rrbg | rrbg | ? | rbgg"])
def test_a_hand_on_a_mat_that_matters_does(text):
    assert GAME.explain(drawn(START, "gain1"), table(text)).busy


def test_the_camera_catches_up_with_turns_that_players_vouched_for():
    state = answer(answer(drawn(START, "gain2", "lose1", "zoink"), "draw", ahead=True), "draw", ahead=True)
    assert not prompt(state, "draw").may_run_ahead
    state, verdict = follow(state, "bbg | rrrbg | bbg | rrgg")
    assert (state.owed, state.mats, verdict) == ((), mats("bbg | rrrbg | bbg | rrgg"), Same())


def test_a_foul_in_a_vouched_turn_is_still_called():
    state = answer(drawn(START, "gain1", "lose1"), "draw", ahead=True)
    verdict = GAME.explain(state, table("bg | rrrbg | rbbg | rbgg"))
    assert isinstance(verdict, Foul)
    assert verdict.text == "Ana took 2, and Gain 1 allows 1."


def test_an_unentered_roll_is_asked_for_and_never_invented():
    verdict = GAME.explain(drawn(START, "wild", own_die=True), table("bg | rrrbg | rbbg | rbgg"))
    assert isinstance(verdict, Stories)
    assert [story.label for story in verdict.stories] == ["5: Gain 2", "6: Gain 3"]


def test_a_correction_takes_the_table_and_ends_the_turn():
    state = GAME.adopt_table(drawn(START, "gain2"), table("g | rrrbbg | rbbg | rbgg")).state
    assert state.mats == mats("g | rrrbbg | rbbg | rbgg")
    assert [prompt.kind for prompt in GAME.prompts(state)] == ["draw"]


def test_a_lost_piece_lowers_the_goal_and_leaves_the_turn_to_do():
    state = GAME.adopt_table(drawn(START, "gain1"), table("rrbg | bg | rbbg | rbgg")).state
    assert state.goal == {"red": 4, "blue": 5, "green": 5}
    assert prompt(state, "draw").waits_for


def test_a_correction_cannot_add_pieces_that_the_game_never_had():
    with pytest.raises(IllegalMove, match="1 red more than this game has"):
        GAME.adopt_table(drawn("rb | rb | rb", "gain1", trios=1), table("rrb | rb | rb"))


@pytest.mark.parametrize("options", [{"choose_from_hand": True}, {"own_die": True}])
@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("rrbg | rrbg | bbg | rbgg", "Ana took from Ben's mat, and pyramids come from the center."),
        ("rg | rrbg | rbbbg | rbgg", "Ben's mat changed, and it is Ana's turn."),
    ],
)
def test_a_player_who_may_move_before_telling_the_card_or_roll_is_not_blamed_for_that(options, text, says):
    assert GAME.explain(drawn(START, "wild", **options), table(text)).text == says
