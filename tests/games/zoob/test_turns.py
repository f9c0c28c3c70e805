from random import Random

import pytest
from msgspec.structs import replace

from assistant.games import Chance, IllegalMove, Move
from assistant.games.zoob import Zoob
from i18n.catalogs import to_json
from tests.games.playing import playthrough, setup_for
from tests.games.zoob.playing import BARN, GAME, answer, box_with, mats_of, pieces, position, prompt, step, values


def test_the_youngest_starts_and_picks_a_pawn_first():
    state = answer(GAME.start(setup_for(4), Chance(0)).state, "youngest", "3")
    for seat, color in (("3", "blue"), ("4", "red"), ("1", "green")):
        state = answer(state, "color", color, seat)
    assert state.pawns == {"3": "start-blue", "4": "start-red", "1": "start-green", "2": "start-yellow"}
    assert len(set(state.cards.values())) == 4
    state = answer(state, "roll")
    assert (state.turn.seat, state.next_seat) == ("3", "4")


def test_only_cards_that_the_pieces_can_fill_are_dealt():
    few = setup_for(4, {"red": 2, "yellow": 1, "green": 1, "blue": 1, "silver": 2})
    dealt = {card for seed in range(20) for card in GAME.start(few, Chance(seed)).state.cards.values()}
    assert dealt == {"snake", "dinosaur", "slide", "elephant", "crocodile", "wild-2"}
    assert "Barn" in GAME.propose(few).notes[-1]
    assert "too few cards" in GAME.propose(setup_for(2, {"red": 3})).problems[0]


@pytest.mark.parametrize(
    ("origin", "space", "mats", "choices"),
    [
        ("start-red", "1", "", ["box:yellow"]),
        ("7", "8", "", ["box:blue", "box:green", "box:red", "box:silver", "box:yellow"]),
        ("1", "2", "/rr/gs", ["2:red", "3:green", "3:silver"]),
        ("6", "9", "rb/r", ["2:red:blue", "2:red:red"]),
        ("10", "start-yellow", "/r/g", ["2:red"]),
    ],
)
def test_what_each_space_offers(origin, space, mats, choices):
    assert values(answer(position(origin, mats, 1), "move", space), "trade") == choices


@pytest.mark.parametrize(
    ("pawns", "space", "mats", "news"),
    [
        ("start-red", "1", "/yyyyy/yyyy", "The box has no yellow ZOOB left."),
        ("1/5/finish", "2", "/r/g", "There is nothing for Ana to take."),
        ("6", "9", "/r", "There is nothing for Ana to swap."),
        ("1", "start-red", "/r", "Nothing happens here."),
        ("28", "start-blue", "/r", "Nothing happens here."),
        ("10/5", "start-yellow", "/r", "There is nothing for Ana to take."),
        ("4", "5", "", "Ana is safe here."),
    ],
)
def test_a_space_that_can_do_nothing_ends_the_turn(pawns, space, mats, news):
    made = step(position(pawns, mats, 1), "move", space)
    assert made.news[-1] == news
    assert prompt(made.state, "trade") is None
    assert answer(made.state, "roll").turn.seat == "2"


def test_the_next_roll_waits_for_a_move_and_for_a_compulsory_trade():
    state = position("1", "/r", 1)
    with pytest.raises(IllegalMove, match="Ana, move 1 space"):
        answer(state, "roll")
    state = answer(state, "move", "2")
    with pytest.raises(IllegalMove, match="take a ZOOB from a friend"):
        answer(state, "roll", ahead=True)
    assert answer(answer(state, "trade"), "roll").mats == {"1": pieces("r"), "2": {}, "3": {}}


def test_players_may_vouch_for_the_one_piece_that_a_space_gives():
    state = answer(position(roll=1), "move", "1")
    assert prompt(state, "roll").fallback_question == "Did Ana take a yellow ZOOB?"
    assert answer(state, "roll", ahead=True).mats["1"] == pieces("y")


@pytest.mark.parametrize("kind", ["done", "roll"])
def test_a_take_on_a_start_is_declined_by_confirm_or_the_next_roll(kind):
    state = answer(position("10", "/r", 1), "move", "start-yellow")
    assert prompt(state, "done").choices[0].button == "confirm"
    state = answer(state, kind)
    assert (state.pawns["1"], state.mats["2"]) == ("start-yellow", pieces("r"))


def test_a_move_stays_open_to_change_and_takes_its_piece_with_it():
    state = answer(answer(position(roll=1), "move", "1"), "trade")
    stale = prompt(state, "trade").key
    state = answer(state, "move", "4")
    assert mats_of(state)["1"] == {}
    with pytest.raises(IllegalMove, match="passed"):
        GAME.play(state, Move(stale, "box:yellow"), Chance(0))


def test_the_turn_passes_when_no_path_is_long_enough():
    def shrink(data):
        keep = {"start-red", "start-yellow", "start-green", "finish"}
        data["board"]["spaces"] = [space for space in data["board"]["spaces"] if space["id"] in keep]
        data["board"]["links"] = [
            ["start-red", "start-yellow"],
            ["start-yellow", "start-green"],
            ["start-green", "finish"],
        ]
        data["cards"] = []

    game, state = Zoob(box_with(shrink)), position("finish", own_die=True)
    made = game.play(state, Move("roll.2", "5"), Chance(0))
    assert (made.state.turn, made.state.next_seat, made.news[-1]) == (None, "2", "No path is that long, so Ana stays.")

    near = game.play(position("start-green", own_die=True), Move("roll.2", "5"), Chance(0)).state
    stay = next(choice for choice in game.prompts(near)[0].choices if choice.button == "confirm")
    assert game.play(near, Move("move.2", stay.value), Chance(0)).news == ("Ana stays.",)


def test_only_a_complete_card_stops_short_on_finish():
    assert answer(position("9", BARN, 4), "move", "finish").builders == ("1",)
    with pytest.raises(IllegalMove, match="exact number"):
        answer(position("9", BARN[1:], 4), "move", "finish")
    safe = answer(position("9", BARN[1:], 1), "move", "finish")
    assert (safe.builders, GAME.view(safe)["safe"]) == ((), ["1"])


def test_a_piece_that_is_taken_on_the_way_ends_the_privilege():
    state = position("1/9", f"/{BARN}", 1, own_die=True)
    state = answer(answer(answer(state, "move", "2"), "trade", "2:blue"), "roll", "4")
    assert GAME.secrets(state, "2")["missing"] == pieces("b")
    with pytest.raises(IllegalMove):
        answer(state, "move", "finish")


@pytest.mark.parametrize("roll", range(1, 7))
def test_nothing_public_tells_a_complete_card_from_another(roll):
    complete, lacking = (position("6", BARN, roll, card=card) for card in ("barn", "swan"))

    def public(state):
        return to_json([GAME.view(state), GAME.prompts(state), GAME.status(state), GAME.scores(state)])

    assert public(complete) == public(lacking)
    assert GAME.secrets(complete, "1")["may_finish"] == (roll in (3, 4, 6))
    assert not GAME.secrets(lacking, "1")["may_finish"]


def test_the_bot_goes_for_what_it_lacks_and_then_for_finish():
    for mats, origin, roll, space in (
        ("yy", "start-red", 1, "4"),
        ("b", "start-red", 1, "1"),
        (BARN, "6", 5, "finish"),
    ):
        state = position(origin, mats, roll)
        assert GAME.bot(state, prompt(state, "move"), Random(0)).value == space
    state = answer(position("1", "rryygb/rs", 1), "move", "2")
    assert GAME.bot(state, prompt(state, "trade"), Random(0)).value == "2:silver"


@pytest.mark.parametrize("options", [{"paper_cards": True}, {"own_die": True}])
def test_bots_finish_with_each_option_and_never_overdraw_the_box(options):
    for _, _, made in playthrough(GAME, setup_for(3, **options), seed=1):
        now = replace(made.state, mats=mats_of(made.state))
        assert all(sum(mat.get(color, 0) for mat in now.mats.values()) <= most for color, most in now.totals.items())
    assert GAME.outcome(made.state)


def test_going_somewhere_else_replaces_the_move_and_its_piece():
    landed = answer(position(roll=1), "move", "1")
    state = answer(landed, "trade")
    assert prompt(state, "move").revises == (prompt(landed, "move").key, prompt(landed, "trade").key)
    assert step(state, "move", "4").news == ("Ana moved to space 4 (blue) instead.",)


def test_the_next_roll_gives_way_to_an_open_swap_or_take():
    for state in (answer(position("6", "r/r", 1), "move", "9"), answer(position("1/4/5", "/r", 1), "move", "2")):
        roll = prompt(state, "roll")
        assert roll.discards == ("1",) or roll.waits_for
        assert (GAME.status(state).seat, prompt(state, "trade").optional) == ("1", False)


def test_every_screen_learns_that_finish_is_near_whatever_the_card():
    assert [GAME.view(position("6", "", roll))["turn"]["finish_is_near"] for roll in (1, 3)] == [False, True]
