import pytest
from msgspec.structs import replace

from assistant.games import Chance, IllegalMove
from assistant.games.zoob import Zoob
from tests.games.playing import playthrough, setup_for
from tests.games.zoob.playing import BARN, GAME, answer, box_with, pieces, position, prompt, step

WILD = "gyrbsyg"


def on_confirm(state):
    return next(each.kind for each in GAME.prompts(state) if any(choice.button == "confirm" for choice in each.choices))


def two_builders():
    state = answer(position("9/18", f"{BARN}/{BARN}", 1, own_die=True), "move", "finish")
    return answer(answer(state, "roll", "3"), "move", "finish")


def test_spares_go_back_before_a_claim_while_the_others_play_on():
    state = answer(position("9", BARN + "gg", 1), "move", "finish")
    assert prompt(state, "claim") is None
    assert GAME.status(state).text == "Ana, put 2 green back in the box. Ben, roll!"
    state = answer(state, "spares")
    assert (GAME.view(state)["box"]["green"], on_confirm(state)) == (6, "claim")
    assert "1" not in GAME.expected(state).regions


def test_a_builder_takes_no_more_turns():
    state, movers = answer(position("9/5/14", BARN, 1, own_die=True), "move", "finish"), []
    for space in ("32", "23", "5", "14"):
        state = answer(answer(state, "roll", "1"), "move", space)
        movers.append(state.turn.seat)
    assert movers == ["2", "3", "2", "3"]


def test_a_claim_shows_the_card_and_only_another_player_judges():
    state = answer(position("9", BARN, 1), "move", "finish")
    assert GAME.view(state)["shown"] == {}
    made = step(state, "claim")
    assert made.reveals
    assert GAME.view(made.state)["shown"]["1"].name == "Barn"
    assert [each.seat for each in GAME.prompts(made.state)] == ["2", "3"]
    won = step(made.state, "judge", "yes")
    assert (GAME.outcome(won.state).text, won.photo) == ("Ana wins with the Barn!", "1")


def test_claims_are_judged_in_order_and_a_rejected_builder_goes_on():
    state = answer(answer(two_builders(), "claim", seat="2"), "claim", seat="1")
    state = answer(state, "judge", "no")
    assert GAME.view(state)["claims"] == ["1"]
    assert prompt(state, "claim", "2")
    assert GAME.outcome(answer(state, "judge", "yes")).winners == ("1",)


def test_with_two_builders_the_panel_asks_who_is_done():
    state = two_builders()
    assert on_confirm(state) == "shout"
    assert GAME.view(answer(answer(state, "shout"), "who", "2"))["claims"] == ["2"]


def test_confirm_still_declines_a_take_while_someone_builds():
    state = answer(position("9/19", f"{BARN}//r", 1, own_die=True), "move", "finish")
    assert on_confirm(answer(answer(state, "roll", "1"), "move", "start-green")) == "done"


def test_a_wild_creation_gets_its_name():
    state = answer(answer(answer(position("9", WILD, 1, card="wild-1"), "move", "finish"), "claim"), "judge", "yes")
    assert GAME.outcome(state) is None
    for bad in ("", "  ", "\u200b", "x" * 41, "\0", "\ud800"):
        with pytest.raises(IllegalMove, match="1 to 40"):
            answer(state, "name", bad)
    assert GAME.outcome(answer(state, "name", " Süper\n\u202e<b>🐙 ")).text == "Ana wins with the Süper <b>🐙!"


def test_a_paper_card_is_judged_at_finish():
    state = position("9", BARN, 3, card="swan", paper_cards=True)
    assert GAME.secrets(state, "1") == {}
    state = answer(state, "move", "finish")
    assert prompt(state, "roll") is None
    assert answer(state, "card", "barn").builders == ("1",)
    sent_back = answer(state, "card", "swan")
    assert (sent_back.builders, GAME.view(sent_back)["pawns"]["1"]) == ((), "9")
    with pytest.raises(IllegalMove):
        answer(sent_back, "move", "finish")


def test_no_hint_rests_on_what_the_bot_cannot_know():
    dealt, paper = position("9", BARN, 1), position("9", BARN, 1, paper_cards=True)
    assert [GAME.can_hint(state, prompt(state, "move")) for state in (dealt, paper)] == [True, False]
    judged = answer(answer(dealt, "move", "finish"), "claim")
    assert not GAME.can_hint(judged, prompt(judged, "judge"))
    shouted = answer(two_builders(), "shout")
    assert not GAME.can_hint(shouted, prompt(shouted, "who"))


def test_an_exact_roll_stays_on_finish_with_an_incomplete_paper_card():
    state = answer(answer(position("9", "r", 1, paper_cards=True), "move", "finish"), "card", "-not-yet")
    assert (state.pawns["1"], state.builders, prompt(state, "roll").seat) == ("finish", (), "2")


def test_a_card_that_the_box_lacks_is_entered_when_it_is_played():
    state = answer(position("9", "rrg", 1, paper_cards=True), "move", "finish")
    with pytest.raises(IllegalMove, match="how many"):
        answer(state, "card", {"name": "Crab", "pieces": {"pink": 1}})
    state = answer(state, "card", {"name": "Crab", "pieces": {"red": 2, "blue": 0}})
    assert [(card.name, card.pieces) for card in GAME.new_cards(state)] == [("Crab", pieces("rr"))]
    assert GAME.view(state)["spares"] == {"1": pieces("g")}


def test_a_box_without_cards_is_played_with_paper_ones():
    game = Zoob(box_with(lambda data: data.update(cards=[])))
    assert game.start(setup_for(2), Chance(0)).state.options.paper_cards
    *_, (_, _, last) = playthrough(game, setup_for(2), seed=0)
    assert game.new_cards(last.state) == ()


@pytest.mark.parametrize(
    ("typed", "said"), [("The Blob", "The Blob"), ("a dragon", "a dragon"), ("Theater", "the Theater")]
)
def test_a_creation_gets_one_article(typed, said):
    state = replace(position(), phase="naming", winner="1")
    assert GAME.outcome(answer(state, "name", typed)).text == f"Ana wins with {said}!"


def test_putting_spares_back_costs_no_place_in_the_race():
    state = answer(position("6", f"{BARN}rr/yyyyggggbb/s", 3), "move", "finish")
    assert GAME.scores(state) == GAME.scores(answer(state, "spares")) == {"1": 8, "2": 7, "3": 1}
