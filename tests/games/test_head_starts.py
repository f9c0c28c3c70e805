"""Each game's head start, and the bots' strengths."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from assistant.games import GAMES, Chance, IllegalMove
from assistant.games.zoo.appraisal import Appraiser
from assistant.games.zoo.standing import standing, with_tile
from assistant.rules.verdicts import Foul, Partial, Same
from tests.games.playing import make, playthrough, setup_for
from tests.games.zoink import positions as zoink
from tests.games.zoo.table import ANA, BEN, Table
from tests.games.zoob import playing as zoob


def ahead(setup, amount):
    """With a head start for Ana."""
    return replace(setup, players=(replace(setup.players[0], head_start=amount), *setup.players[1:]))


def with_head_start(state, amount):
    return replace(state, setup=ahead(state.setup, amount))


@pytest.mark.parametrize("name", GAMES)
def test_steps_rise_are_announced_and_are_a_house_rule(name):
    game, setup = make(name), setup_for(2)
    steps = game.head_starts(setup)
    assert len(steps) == 3
    assert 5 < steps[0].wins <= steps[1].wins <= steps[2].wins
    assert f"Ana has a head start: {steps[1].label}." in game.start(ahead(setup, steps[1].amount), Chance(0)).news
    origins = {rule.key: rule.origin for rule in game.rules}
    assert origins["head_start"] == "option"
    assert set(game.head_start_rules) <= set(origins)
    with pytest.raises(IllegalMove, match="no such head start"):
        game.start(ahead(setup, 99), Chance(0))


@pytest.mark.parametrize("paper_deck", [False, True])
def test_zoink_is_won_with_fewer(paper_deck):
    state = zoink.position("rrb | rr | rbbbb", "gain1", paper_deck=paper_deck)
    state = zoink.answer(state, "draw", "gain1" if paper_deck else None)
    assert zoink.move(state, take="r").winners == ()
    won = zoink.move(with_head_start(state, 2), take="r")
    assert zoink.GAME.outcome(won).text == "Ana wins with 3 red and a head start!"
    assert zoink.GAME.view(won)["progress"]["1"] == {"have": 3, "goal": 3}


def test_zoink_adds_the_head_start_at_the_turn_limit():
    state = with_head_start(zoink.position("rrrrbb | r | bbb", "reverse", turn_limit=20), 3)
    state = zoink.answer(state, "draw")
    assert zoink.answer(replace(state, turn=replace(state.turn, number=20)), "draw").winners == ("1",)


def test_zoink_takes_no_share_out_that_has_won_already():
    setup = ahead(setup_for(2, trios=2), 2)
    state = next(state for state, _, _ in playthrough(zoink.GAME, setup, 0) if state.phase == "share")
    state = replace(state, colors={"1": "red", "2": "blue"}, goal={"blue": 6, "red": 6})
    verdict = zoink.GAME.explain(state, zoink.table(" | rrrrbb | rrbbbb"))
    assert verdict == Partial("With the head start, Ana would have won already. Mix them up.")
    assert zoink.GAME.head_starts(setup_for(2, own_color=True)) == ()


def test_a_lost_pyramid_lowers_the_smaller_goal_too():
    state = with_head_start(zoink.position("rrrrb | rb | bbb"), 1)
    assert "Red now needs 3 to win." in zoink.GAME.adopt_table(state, zoink.table("rrrb | rb | bbb")).news


@pytest.mark.parametrize("paper_cards", [False, True])
def test_zoob_lets_a_smaller_card_finish_and_the_box_makes_it_up(paper_cards):
    state = with_head_start(zoob.position("6", "rryygg", roll=3, paper_cards=paper_cards), 2)
    state, _ = zoob.follow(state, zoob.table(state, red=zoob.GAME.board.finish))
    state = zoob.answer(state, "card", "barn") if paper_cards else state
    assert (state.builders, state.gifts) == (("1",), {"1": zoob.pieces("bs")})
    state, verdict = zoob.follow(state, zoob.table(state, "rryygb"))
    assert (verdict, state.mats["1"]) == (Same(), zoob.pieces(zoob.BARN))
    assert zoob.prompt(state, "claim").text == "Ana, take 1 blue and 1 silver from the box, and build!"


@pytest.mark.parametrize("mats", ["rryy", "rryyg/bbbbbbb"], ids=["three are missing", "the box has no blue"])
def test_zoob_calls_a_finish_that_the_head_start_does_not_cover(mats):
    state = with_head_start(zoob.position("6", mats, roll=3), 2)
    assert zoob.GAME.secrets(state, "1")["to_collect"] == 1
    assert zoob.GAME.explain(state, zoob.table(state, red=zoob.GAME.board.finish)).rule == "exact"


def test_extra_coins_can_be_bid_by_phone_and_by_fist_and_are_named_for_the_score_pad():
    table, setup = Table(row=False), ahead(setup_for(2), 6)
    table.state = table.game.start(setup, table.chance).state
    table.lay_row()
    assert table.state.purses == {ANA: 14, BEN: 8}
    assert table.prompt("bid", ANA).choices[-1].value == table.prompt("price").choices[-1].value == "14"
    for game in (table.game, table.game.variant({"score_pad": True})):
        assert "With the head start, Ana begins with 14 coins." in game.propose(setup).notes


def test_a_foul_names_all_whose_pieces_are_out_of_place():
    state = zoob.position("start-red", "/b", roll=2)
    for seen, seats in [(("/b", {"red": "3"}), "1"), (("/bb", {"red": "3"}), "12"), (("b/", {}), "12")]:
        assert zoob.GAME.at_fault(state, zoob.table(state, seen[0], **seen[1])) == set(seats)
    table = Table("r1b1-w-e")
    table.sell_to(ANA)
    for seat, seats in [(ANA, {ANA}), (BEN, {ANA, BEN})]:
        sighting = table.sighting((seat, "r1b1-w-e", 0, 1, 0))
        assert isinstance(table.game.explain(table.state, sighting), Foul)
        assert table.game.at_fault(table.state, sighting) == seats


@pytest.fixture(scope="module")
def zoo_game():
    game = make("zoo")
    return game, [state for state, _, _ in playthrough(game, setup_for(3, boxed_rules=True), 1)]


def test_the_zoo_bots_foresee_what_the_rules_give(zoo_game):
    game, states = zoo_game
    benches = 0
    for state in [state for state in states if state.placing and not state.tried][::2]:
        sale, before = state.sales[-1], standing(game.edition, state)
        for effect in Appraiser(game.edition, state, sale.seat).effects(sale.tile):
            placed = with_tile(state, effect.spot)
            gains = {seat: standing(game.edition, placed).worth(seat) - before.worth(seat) for seat in state.names}
            assert (gains.pop(sale.seat), -sum(gains.values())) == (effect.won + effect.benches, effect.lost_by_rivals)
            assert Counter(effect.open_exits) == Counter(placed.layout(game.edition, sale.seat).open_exits)
            benches += effect.benches
    assert benches


def answers(game, state, prompt):
    return tuple(game.bot_at(strength, state, prompt, Random(0)).value for strength in ("easy", "usual", "strong"))


def test_zoo_bots_differ_and_see_no_other_purse_or_bid(zoo_game):
    game, states = zoo_game
    found = []
    for state in [state for state in states if state.bidding and state.waiting == ("3",)][::3]:
        prompt = next(prompt for prompt in game.prompts(state) if (prompt.kind, prompt.seat) == ("bid", "3"))
        found.append(answers(game, state, prompt))
        assert answers(game, replace(state, purses={"3": state.purses["3"]}, bids={"1": 0}), prompt) == found[-1]
    assert len(set(zip(*found, strict=True))) == 3


def test_zoob_bots_see_no_other_card_and_the_strong_one_differs():
    found = []
    for state, _, _ in playthrough(zoob.GAME, setup_for(2), 1):
        if state.turn and not state.turn.landing:
            prompt, seat = zoob.prompt(state, "move"), state.turn.seat
            found.append(answers(zoob.GAME, state, prompt))
            assert answers(zoob.GAME, replace(state, cards={seat: state.cards[seat]}), prompt) == found[-1]
    assert any(usual != strong for _, usual, strong in found)
