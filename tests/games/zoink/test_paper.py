"""The printed deck. Cards 1 to 15 are Lose 1, 34 to 48 Gain 1, 64 to 93 Zoink!, and 115 to 120 Reverse."""

from assistant.games import Chance
from assistant.rules.verdicts import Doubt, Foul, Moves, Partial, Same, Stories
from tests.games.zoink.positions import GAME, answer, mats, position, table
from vision.sightings import PILE, PileSighting

START = "rrbg | rbg | rbbg | rbgg"
ANA_TOOK = "rbg | rrbg | rbbg | rbgg"
BEN_GAVE = "rbbg | rrbg | rbg | rbgg"


def follow(state, text, top):
    sighting = table(text).with_regions({PILE: PileSighting(top=top)})
    while isinstance(verdict := GAME.explain(state, sighting), Moves):
        state = GAME.play(state, verdict.moves[0], Chance(0)).state
    return state, verdict


def fresh():
    return position(START, paper_deck=True)


def test_the_same_card_twice_running_is_two_turns_and_one_card_is_one():
    state = fresh()
    for top in (0, 115, 115, 116, 116):
        state, verdict = follow(state, START, top)
    assert (state.turn_number, state.direction, verdict) == (2, 1, Same())


def test_a_player_may_move_first_and_discard_after():
    state, verdict = follow(fresh(), ANA_TOOK, 0)
    assert (state.turn, verdict) == (None, Partial("Ana, lay your card face up on the discards."))
    state, verdict = follow(state, ANA_TOOK, 34)
    assert (state.mats, verdict) == (mats(ANA_TOOK), Same())


def test_a_move_that_the_late_card_does_not_allow_is_called():
    assert isinstance(follow(fresh(), ANA_TOOK, 1)[1], Foul)


def test_a_card_on_an_unfinished_turn_is_called_and_can_be_let_stand():
    state, verdict = follow(follow(fresh(), START, 34)[0], START, 1)
    assert (verdict.text, verdict.steps) == (
        "A new card is down, and Ana has not finished.",
        ("Take the top card off the discards.",),
    )
    state = GAME.adopt_table(state, table(START).with_regions({PILE: PileSighting(top=1)})).state
    assert follow(state, START, 1)[0].turn.seat == "2"


def test_a_card_that_went_by_unseen_is_asked_for():
    state, verdict = follow(fresh(), BEN_GAVE, 1)
    assert isinstance(verdict, Stories)
    assert [story.label for story in verdict.stories] == ["Gain 1", "Gain 2", "Wild"]
    state, verdict = follow(GAME.play(state, verdict.stories[0].moves[0], Chance(0)).state, BEN_GAVE, 1)
    assert (state.turn.seat, state.mats, verdict) == ("2", mats(BEN_GAVE), Same())


def test_a_card_that_was_entered_by_hand_is_not_drawn_again_but_its_twin_is():
    state, _ = follow(answer(fresh(), "draw", "reverse"), START, 115)
    assert state.turn_number == 1
    assert follow(state, START, 116)[0].turn_number == 2


def test_lifting_the_top_card_draws_nothing_and_a_reshuffled_card_counts_again():
    state = fresh()
    for top in (115, 116, 115, 116, 0):
        state, _ = follow(state, START, top)
    assert state.turn_number == 2
    assert follow(state, START, 115)[0].turn_number == 3


def test_a_pile_out_of_sight_is_a_doubt():
    assert isinstance(GAME.explain(fresh(), table(START)), Doubt)


def test_extra_cards_cost_a_turn():
    state = answer(fresh(), "draw", "extra")
    assert (state.next_seat, GAME.view(state)["card"]) == ("2", None)
