"""Nobody gets another's secrets, or gets round a no, without someone else's yes. And no gone phone stops a game."""

from contextlib import suppress
from random import Random

import pytest

from assistant.referee import Refused
from assistant.storage import export
from tests.assistant.referee.tables import Table


@pytest.fixture
def table():
    """Ana has drawn a card, which only a second player can let her undo. Both phones are connected."""
    table = Table.playing("gain1", text="rrbb | rb | rb", camera=False)
    table.press("roll")
    return table


def holders(table):
    return [seat.device for seat in table.view.snapshot.seats]


def answers(table, device):
    call = table.view.json(device)["call"]
    return [choice["value"] for choice in call["choices"]] if call["yours"] else None


def put_away_and_resume(table, **sit):
    """Ana puts someone else in Ben's place, under his name."""
    game = table.view.snapshot.match.id
    table.send("Ana", "end", game=game)
    table.send("Ana", "leave", seat="2")
    table.send("Ana", "sit", name="Ben", **sit)
    table.send("Ana", "resume", game=game)


def test_a_connected_seat_moves_only_on_the_yes_of_another_players_phone(table):
    table.send("Ana", "claim", seat="2")
    assert table.view.call.text == "Ana wants to play as Ben on another phone. Does another player agree?"
    assert [answers(table, device) for device in ("Ana", "Ben", "guest")] == [["no"], ["yes", "no"], None]
    for device, why in (("Ana", "Another player"), ("guest", "watching")):
        with pytest.raises(Refused, match=why):
            table.answer_call(device, "yes")
    table.press("confirm")
    assert list(table.view.json("Ana")["game"]["secrets"]) == ["1"]
    table.answer_call("Ben", "yes")
    assert (holders(table), table.view.call) == (["Ana", "Ana"], None)


def test_any_player_can_let_a_new_phone_in_even_in_a_pause(table):
    table.send("Ana", "pause", on=True)
    table.send("new", "claim", seat="2")
    table.answer_call("Ana", "yes")
    assert holders(table) == ["Ana", "new"]


def test_a_seat_in_the_lobby_needs_a_yes_too():
    table = Table()
    table.send("Ana", "sit", name="Ana")
    table.send("new", "claim", seat="1")
    assert holders(table) == ["Ana"]
    table.answer_call("Ana", "yes")
    assert holders(table) == ["new"]


@pytest.mark.parametrize(("device", "do", "holder"), [("new", "claim", "new"), ("Ana", "leave", "bots")])
@pytest.mark.parametrize("asks_first", [False, True])
def test_a_gone_phone_holds_nobody_up(table, device, do, holder, asks_first):
    if asks_first:
        table.send(device, do, seat="2")
    table.only_connected("Ana")
    if not asks_first:
        table.send(device, do, seat="2")
    assert (holders(table), table.view.call) == (["Ana", holder], None)


def test_the_asker_or_the_panel_can_drop_a_request_which_is_no_veto(table):
    table.send("new", "claim", seat="2")
    table.answer_call("new", "no")
    table.send("new", "claim", seat="2")
    table.press("roll")
    table.press("confirm")
    assert (table.view.call, table.view.snapshot.match.vetoes, holders(table)) == (None, (), ["Ana", "Ben"])


def test_sending_a_connected_player_away_needs_a_yes(table):
    table.send("Ana", "leave", seat="2")
    assert holders(table) == ["Ana", "Ben"]
    table.answer_call("Ben", "yes")
    assert holders(table) == ["Ana", "bots"]


def test_a_seat_left_to_a_bot_is_still_its_players(table):
    table.send("Ben", "leave", seat="2")
    table.send("Ana", "claim", seat="2")
    table.answer_call("Ben", "no")
    assert holders(table) == ["Ana", "bots"]
    table.send("Ben", "claim", seat="2")
    assert (holders(table), table.view.call) == (["Ana", "Ben"], None)


@pytest.mark.parametrize("sit", [{}, {"bot": True}])
def test_resuming_under_a_connected_players_name_needs_a_yes(table, sit):
    put_away_and_resume(table, **sit)
    assert (holders(table), answers(table, "Ben")) == (["Ana", "Ben"], ["yes", "no"])


@pytest.mark.parametrize("first", ["claim", "leave"])
def test_a_no_to_a_takeover_outlasts_a_sleeping_phone_and_a_bot_can_still_play_on(table, first):
    table.send("Ana", first, seat="2")
    table.answer_call("Ben", "no")
    assert table.view.notice.text == "Ben said no."
    table.only_connected("Ana")
    put_away_and_resume(table)
    table.send("Ana", "claim", seat="2")
    assert holders(table) == ["Ana", "Ben"]
    table.send("Ana", "leave", seat="2")
    table.send("Ana", "claim", seat="2")
    assert holders(table) == ["Ana", "bots"]
    table.send("Ben's new phone", "claim", seat="2")
    assert (holders(table), table.view.call) == (["Ana", "Ben's new phone"], None)


@pytest.mark.parametrize("do", ["leave", "claim"])
def test_a_no_to_an_undo_outlasts_the_seat_and_a_restart_until_the_player_relents(table, do):
    table.undo("Ana")
    table.answer_call("Ben", "no")
    table = Table(table.journal)
    table.send("Ana", do, seat="2")
    for ask in (lambda: table.undo("Ana"), lambda: table.press("undo")):
        ask()
        table.press("confirm")
        with pytest.raises(Refused, match="Another player"):
            table.answer_call("Ana", "yes")
    assert table.turn == 1
    table.answer_call("Ben", "yes")
    assert table.turn == 0


def test_a_no_does_not_hold_for_later_moves(table):
    table.undo("Ana")
    table.answer_call("Ben", "no")
    table.answer("Ana", "effect", {"take": {"red": 1}})
    before = table.view.state
    table.undo("Ana")
    assert (table.view.call, table.view.state != before) == (None, True)


def test_an_export_names_no_device():
    table = Table.playing("gain1", text="rb | rb | b")
    table.press("roll", "rb | rb | b")
    table.undo("Ana")
    table.answer_call("Ana", "no")
    table.send("stranger", "claim", seat="2")
    table.answer_call("Ben", "no")
    table.send("Ben", "leave", seat="2")
    table.show("b | rrb | b")
    exported = export.write(table.referee.store, table.view.snapshot.match.id)
    assert b"Ben said no." in exported
    assert b"stranger" not in exported
    assert b'"left_by":"' not in exported
    assert b'"asker"' not in exported


@pytest.mark.parametrize("seed", range(8))
def test_nothing_that_one_player_does_alone_gets_round_a_no(table, seed):
    random, game, drawn_at = Random(seed), table.view.snapshot.match.id, table.view.snapshot.match.undo.to
    table.undo("Ana")
    table.answer_call("Ben", "no")
    asleep = seed % 2
    if asleep:
        table.send("Ana", "claim", seat="2")
        table.answer_call("Ben", "no")
        table.only_connected()
    for _ in range(150):
        call, seat = table.view.call, random.choice("12")
        command = random.choice(
            [
                {"do": "leave", "seat": seat},
                {"do": "claim", "seat": seat},
                {"do": "sit", "name": random.choice(["Ana", "Ben"]), "bot": random.random() < 0.5},
                {"do": "end", "game": game},
                {"do": "resume", "game": game},
                {"do": "rewind", "version": drawn_at},
                {"do": "answer", "prompt": call.id if call else "", "value": random.choice(["yes", "no"])},
            ]
        )
        with suppress(Refused):
            table.referee.send("Ana", command)
        if table.view.snapshot.match:
            assert (table.turn, "2" in table.view.json("Ana")["game"]["secrets"]) == (1, False)
