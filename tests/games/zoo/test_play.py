"""Auctions, visitors, benches and scores."""

import msgspec
import pytest

from assistant.games import IllegalMove, InvalidMove, Move
from i18n.catalogs import to_json
from tests.games.zoo.table import ANA, BEN, CLEO, Table


def test_the_last_tile_laid_is_sold_first_and_only_the_winner_pays():
    table = Table("r1b1-w-e", players=3)
    table.bid(2, 5, 4)
    assert table.news == ("Ben buys the r1b1-w-e tile for 5 coins.", "The bids: Ana 2, Ben 5 and Cleo 4.")
    assert table.state.purses == {ANA: 8, BEN: 3, CLEO: 8}
    assert table.state.flagpole == (ANA, BEN, CLEO)


@pytest.mark.parametrize(
    ("bids", "winner", "flagpole"),
    [((1, 3, 3), BEN, (ANA, CLEO, BEN)), ((0, 0, 0), ANA, (BEN, CLEO, ANA)), ((2, 2, 3), CLEO, (ANA, BEN, CLEO))],
)
def test_the_higher_flag_breaks_a_tie_and_only_then_goes_down(bids, winner, flagpole):
    table = Table(players=3)
    table.bid(*bids)
    assert (table.state.sales[-1].seat, table.state.flagpole) == (winner, flagpole)


def test_a_bid_is_secret_and_can_be_changed_until_all_have_bid():
    def public_after(amount):
        table = Table()
        step = table.answer("bid", str(amount), ANA)
        prompts = [prompt for prompt in table.game.prompts(table.state) if not prompt.secret]
        game = table.game
        return to_json([step.news, table.view, prompts, game.status(table.state), game.secrets(table.state, BEN)])

    assert public_after(0) == public_after(7)
    table = Table()
    table.bid(7)
    table.bid(1, 2)
    assert table.state.sales[-1].bids == {ANA: 1, BEN: 2}


def test_a_purse_shows_to_its_owner_alone():
    table = Table()
    poorer = msgspec.structs.replace(table.state, purses={ANA: 3, BEN: 5})
    public = [prompt for prompt in table.game.prompts(poorer) if not prompt.secret]
    assert public == [prompt for prompt in table.game.prompts(table.state) if not prompt.secret]
    assert table.game.view(poorer) == table.view
    assert table.game.secrets(poorer, ANA)["purse"] == 3


@pytest.mark.parametrize(
    ("bid", "error"), [("9", IllegalMove), ("-1", InvalidMove), ("²", InvalidMove), ("9" * 5000, InvalidMove)]
)
def test_a_bid_outside_the_purse_is_refused(bid, error):
    with pytest.raises(error):
        Table().answer("bid", bid, ANA)


def test_fists_take_a_price_and_a_name():
    table = Table(players=3)
    table.answer("price", "3")
    assert table.prompt("bid") is None
    table.answer("fists", f"{BEN}+{CLEO}")
    assert table.state.purses == {ANA: 8, BEN: 5, CLEO: 8}
    assert table.state.flagpole == (ANA, CLEO, BEN)


@pytest.mark.parametrize(("phone", "winner", "price"), [(4, ANA, 4), (3, ANA, 3), (2, CLEO, 3)])
def test_phones_and_fists_mix(phone, winner, price):
    table = Table(players=3)
    table.bid(phone)
    table.answer("price", "3")
    assert [choice.label for choice in table.prompt("fists").choices] == [
        "Ben",
        "Cleo",
        "Ben and Cleo",
        "Another price",
    ]
    table.answer("fists", CLEO)
    assert (table.state.sales[-1].seat, table.state.sales[-1].price) == (winner, price)


def test_a_fist_above_its_purse_is_refused_and_the_price_can_be_taken_back():
    table = Table()
    table.sell_to(ANA, 6)
    table.place(2, 0)
    table.answer("price", "5")
    with pytest.raises(IllegalMove, match="Ana does not have 5 coins"):
        table.answer("fists", ANA)
    table.answer("fists", "back")
    table.bid(2, 1)
    assert table.state.purses[ANA] == 0


def test_nobody_is_bid_for_by_a_single_tap():
    table = Table()
    table.bid(0)
    assert table.game.status(table.state).text == "Waiting for Ben to bid, by phone or by fist."
    table.answer("price", "0")
    assert not table.state.sales


def test_a_placement_stays_open_until_its_owner_goes_on():
    table = Table()
    table.give(ANA, 2, 0)
    table.answer("bid", "1", BEN)
    table.place(-2, 0)
    assert [spot.x for spot in table.state.zoos[ANA]] == [-2]
    table.answer("bid", "0", ANA)
    assert table.prompt("place").seat == BEN


@pytest.mark.parametrize(
    ("spot", "words"), [((1, 0, 0), "tile there"), ((2, 0, 90), "into grass"), ((0, 1, 0), "continue")]
)
def test_a_bad_spot_is_refused(spot, words):
    table = Table()
    table.sell_to(ANA)
    with pytest.raises(IllegalMove, match=words):
        table.place(*spot)


def test_the_roll_button_steps_through_every_spot():
    table = Table()
    table.sell_to(ANA)
    tried = []
    for _ in range(5):
        table.answer("place", "next")
        tried.append(table.state.tried)
    assert len(set(tried)) == len(table.prompt("place").form["spots"]) == 4
    assert tried[0] == tried[4]


def test_visitors_follow_the_largest_groups_and_only_changes_are_told():
    table = Table("r2b1-w-e", "r1g1-w-e", "r3g1-w-e", "g1r2-w-e", players=3)
    table.give(BEN, 2, 0)
    assert table.news[1:] == ("Ben gets two red visitors.", "Ben gets two blue visitors.")
    table.give(CLEO, 2, 0)
    assert table.news[1:] == ("Cleo gets a red visitor.", "Cleo gets two gray visitors.")
    table.give(ANA, 2, 0)
    assert table.prizes("red") == {ANA: 2, BEN: 1, CLEO: 0}
    assert table.news[1:3] == ("A red visitor goes from Ben to Ana.", "A red visitor goes from Cleo to Ana.")
    assert table.prizes("gray") == {ANA: 2, CLEO: 1}, "of equal groups, the one that grew last"


def test_one_player_cannot_take_both_places_and_visitors_move_to_a_better_group():
    table = Table("r1b1-w-e", "r3g1-w-e")
    table.give(ANA, 2, 0)
    table.give(ANA, 4, 0)
    assert table.prizes("red") == {ANA: 2}
    assert "Ana's red visitors now stand on the group of 3 stars." in table.news


def test_a_loop_earns_a_bench_and_the_offers_say_so():
    table = Table("g1g1-w-s1-s2", "g1g1-n1-n2")
    table.give(ANA, 2, 0)
    table.sell_to(ANA)
    offers = {(spot["x"], spot["y"], spot["turn"]): spot for spot in table.prompt("place").form["spots"]}
    assert (offers[2, 1, 0]["gain"], offers[2, 1, 0]["says"]) == (1, ["Ana gets a bench."])
    assert offers[3, 1, 0]["gain"] == 0
    table.place(2, 1)
    assert table.view["zoos"][ANA]["benches"] == ((3, 1),)


def test_boxed_rules_give_trees_and_one_prize_for_being_alone():
    table = Table("r1b1-w-e-x2", "r1g1-w-e-x2", boxed_rules=True)
    table.give(ANA, 2, 0)
    assert table.news[1:] == ("Ana gets a red visitor.", "Ana gets a blue visitor.", "Ana gets a tree.")
    table.give(BEN, 2, 0)
    assert table.prizes("red") == {BEN: 2, ANA: 1}
    assert [table.view["zoos"][seat]["trees"] for seat in (ANA, BEN)] == [1, 2]
    assert table.view["zoos"][BEN]["worth"] == 5


def test_a_tile_that_fits_nowhere_is_warned_of_paid_for_and_earns_nothing():
    table = Table("g1g1-w", "b1b1-e", "r3r3-w-e")
    table.give(ANA, 2, 0)
    table.give(ANA, -2, 0)
    assert [table.game.secrets(table.state, seat)["fits_nowhere"] for seat in (ANA, BEN)] == [True, False]
    table.sell_to(ANA, 2)
    assert table.state.sales[-1].set_aside
    assert table.prompt("place") is None
    table.give(BEN, 2, 0)
    table.give(BEN, 4, 0)
    table.confirm()
    assert table.state.purses[ANA] == 8 - 4 + 2


def test_rounds_multiply_and_pay_a_coin_a_tile_but_for_the_last():
    table = Table()
    for _ in range(5):
        for _ in range(5):
            table.bid(0, 0)
            seat = table.state.sales[-1].seat
            table.place(2 + 2 * len(table.state.zoos[seat]), 0)
        table.confirm()
        if not table.state.over:
            table.lay_row()
    assert [sheet[ANA].points for sheet in table.state.scores] == [2, 2, 6, 4, 10]
    assert [sheet[ANA].income for sheet in table.state.scores] == [3, 5, 8, 10, 0]
    assert table.game.outcome(table.state).text == "Ana wins with 24 points."
    assert table.news[-1] == table.game.status(table.state).text == "Ana wins with 24 points.", "the voice says these"

    level = msgspec.structs.replace(
        table.state, scores=({ANA: table.state.scores[0][ANA], BEN: table.state.scores[0][ANA]},) * 5
    )
    assert table.game.outcome(level).winners == (level.flagpole[0],) == (BEN,)


def test_only_a_bid_and_a_spot_get_a_hint():
    table = Table()
    table.give(ANA, 2, 0)
    assert {each.kind for each in table.game.prompts(table.state) if table.game.can_hint(table.state, each)} == {
        "bid",
        "place",
    }


def test_a_row_is_checked_and_can_be_sold_from_its_other_end():
    table = Table(row=False)
    row = table.next_row()
    for bad in (row[:4], [row[0]] * 5, [*row[:4], "start-1"]):
        with pytest.raises(IllegalMove):
            table.answer("row", bad)
    table.lay_row()
    table.bid(3)
    table.answer("row", "reverse")
    assert table.state.row == tuple(row[::-1])
    assert not table.state.bids, "a bid was for the other tile"


def test_a_double_tap_turns_the_row_around_once():
    table = Table()
    tap = Move(table.prompt("row").key, "reverse")
    table.play(tap)
    with pytest.raises(IllegalMove, match="passed"):
        table.play(tap)
