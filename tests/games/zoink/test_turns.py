import pytest
from msgspec.structs import replace

from assistant.games import Chance, IllegalMove, InvalidMove, Move
from assistant.games.zoink.cards import DECK
from tests.games.zoink.positions import GAME, answer, drawn, mats, move, position, prompt

TWO = "rb | rrbb | rrbb"
THREE = "rbg | rrbg | rbbg | rbgg"


def test_the_deck_has_120_cards_of_nine_kinds():
    assert [DECK.count(card) for card in dict.fromkeys(DECK)] == [15, 15, 3, 15, 15, 30, 15, 6, 6]


@pytest.mark.parametrize(
    ("card", "take", "give", "after"),
    [
        ("lose1", "", "b", "rbb | rrb | rrbb"),
        ("lose2", "", "rb", "rrbb | rb | rrbb"),
        ("lose3", "", "rbb", "rrbbb | r | rrbb"),
        ("gain1", "r", "", "b | rrrbb | rrbb"),
        ("gain2", "rb", "", " | rrrbbb | rrbb"),
        ("zoink", "r", "b", "bb | rrrb | rrbb"),
        ("zoink", "b", "b", TWO),
    ],
)
def test_cards_move_pyramids(card, take, give, after):
    assert move(drawn(TWO, card), take, give).mats == mats(after)


@pytest.mark.parametrize(("face", "take", "give"), [(1, 0, 3), (2, 0, 2), (3, 0, 1), (4, 1, 0), (5, 2, 0), (6, 3, 0)])
def test_a_wild_does_what_the_die_says(face, take, give):
    form = prompt(answer(drawn(THREE, "wild", own_die=True), "roll", str(face)), "effect").form
    assert (form["take"], form["give"]) == (take, give)


@pytest.mark.parametrize(
    ("card", "take", "give", "message"),
    [
        ("gain1", "rb", "", "Ana took 2, and Gain 1 allows 1"),
        ("gain2", "r", "", "take 1 more"),
        ("gain2", "rr", "", "center is short of 1 red"),
        ("lose3", "", "rrr", "Ana is short of 1 red"),
        ("lose1", "r", "", "means putting some in"),
    ],
)
def test_a_wrong_exchange_is_refused_by_name(card, take, give, message):
    with pytest.raises(IllegalMove, match=message):
        move(drawn(TWO, card), take, give)


def test_a_malformed_exchange_is_invalid_rather_than_illegal():
    with pytest.raises(InvalidMove):
        answer(drawn(TWO, "gain1"), "effect", {"take": {"red": -1}})


def test_an_effect_is_compulsory():
    with pytest.raises(IllegalMove, match="Ana, take 2 pyramids from the center"):
        answer(drawn(TWO, "gain2"), "draw")


def test_an_effect_goes_as_far_as_the_pyramids_allow():
    assert move(drawn("b | rrb | rrbb", "gain2"), take="b").mats == mats(" | rrbb | rrbb")


@pytest.mark.parametrize(("text", "card"), [(" | rb | rb", "gain1"), (" | rb | rb", "zoink"), ("rb | | rb", "zoink")])
def test_with_nothing_to_move_the_next_player_draws(text, card):
    assert [prompt.kind for prompt in GAME.prompts(drawn(text, card))] == ["draw"]


def test_an_equal_swap_needs_no_move_but_only_where_one_is_possible():
    assert not prompt(drawn(TWO, "zoink"), "draw").waits_for
    assert prompt(drawn("r | bb | rrb", "zoink"), "draw").waits_for


def test_a_move_can_be_changed_until_it_is_confirmed():
    state = move(move(drawn(TWO, "gain1"), take="b"), take="r")
    assert state.mats == mats("b | rrrbb | rrbb")
    assert [prompt.kind for prompt in GAME.prompts(answer(state, "confirm"))] == ["draw"]


@pytest.mark.parametrize(
    ("text", "card", "follows"),
    [(THREE, "skip", "3"), (THREE, "reverse", "3"), (TWO, "skip", "1"), (TWO, "reverse", "2")],
)
def test_who_follows_a_skip_or_a_reverse(text, card, follows):
    assert prompt(drawn(text, card), "draw").seat == follows


def test_a_skip_after_a_reverse_skips_backward():
    assert prompt(answer(drawn(THREE, "reverse", "skip"), "draw"), "draw").seat == "1"


def test_an_empty_pile_is_replaced_by_the_discards():
    state = position(TWO)
    state = answer(replace(state, deck=(), discards=state.deck), "draw")
    assert (len(state.deck), len(state.discards)) == (105, 1)


def test_other_colors_do_not_stop_a_win():
    outcome = GAME.outcome(move(drawn("rb | rrb | b", "gain1"), take="r"))
    assert (outcome.winners, outcome.text) == (("1",), "Ana wins with all 3 red!")


def test_the_win_is_checked_when_the_effect_is_complete():
    assert GAME.outcome(move(drawn("rb | rr | bb", "zoink"), take="r", give="r")) is None


def test_no_hoarding_gives_other_colors_first():
    state = drawn("rb | rrb | rbb", "lose2", no_hoarding=True)
    with pytest.raises(IllegalMove, match="other colors before red"):
        move(state, give="rr")
    assert move(state, give="rb").mats["1"] == {"red": 1}


def test_choosing_from_the_hand_keeps_seven_cards_and_the_choice_secret():
    state = drawn(TWO, "gain1", choose_from_hand=True)
    assert (len(state.hands["1"]), prompt(state, "card").secret, GAME.view(state)["card"]) == (8, True, None)
    other = next(card for card in state.hands["1"] if card != "gain1")
    state = answer(state, "card", other)
    assert (len(state.hands["1"]), state.discards) == (7, (other,))
    assert "gain1" in state.hands["1"]


@pytest.mark.parametrize(("text", "winners"), [("rb | rrb | rb", ("1",)), ("rb | rb | rb", ("1", "2"))])
def test_at_the_turn_limit_the_most_of_their_own_color_wins(text, winners):
    state = position(text, *["reverse"] * 20, turn_limit=20)
    for _ in range(20):
        state = answer(state, "draw")
    assert GAME.outcome(state) is None
    assert GAME.outcome(answer(state, "draw")).winners == winners


def test_an_empty_mat_is_named():
    state = position("rrb | | rbb", "lose1")
    news = GAME.play(state, Move(prompt(state, "draw").key, "draw"), Chance(0)).news
    assert news == ("Ana drew Lose 1.", "Ana's mat is empty, so nothing happens.")


def test_an_equal_swap_is_the_movers_to_end_with_one_tap():
    state = drawn(TWO, "zoink")
    confirm = prompt(state, "confirm")
    assert (confirm.seat, confirm.optional, confirm.choices[0].label) == ("1", False, "I swapped the same color")
    assert prompt(state, "draw").discards == (GAME.status(state).seat,) == ("1",)
    assert GAME.play(state, Move(confirm.key, "confirm"), Chance(0)).news == ("Ana swapped two of the same color.",)


def test_once_the_pieces_have_moved_only_the_next_draw_is_due():
    state = move(drawn(TWO, "zoink"), take="r", give="b")
    assert [each.kind for each in GAME.prompts(state) if not (each.optional or each.discards)] == ["draw"]


def test_the_hand_is_shown_only_where_it_is_played_from():
    assert GAME.secrets(drawn(TWO, "skip"), "2") == {}
    assert len(GAME.secrets(drawn(TWO, "skip", choose_from_hand=True), "2")["hand"]) == 7
