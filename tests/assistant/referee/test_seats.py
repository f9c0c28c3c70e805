import json
from dataclasses import replace
from random import Random

import pytest
from msgspec import structs

from assistant.referee import BOTS, Refused
from assistant.referee.bot_driver import THINK_S, BotDriver
from assistant.referee.consent import GONE_AFTER_S
from assistant.rules.moves import Choice, Prompt
from assistant.storage.history import History
from tests.assistant.referee.tables import START, Table
from tests.games.zoob import playing as zoob


def test_the_lobby_counts_the_pyramids_and_proposes_trios():
    table = Table()
    table.show("rrrrrr | bbbbbbb | g")
    table.show("? | bbbbbbb | g")
    lobby = table.view.json(None)["lobby"]
    assert (lobby["pieces"], lobby["counted_by"]) == ({"blue": 7, "green": 1, "red": 6}, "camera")
    assert lobby["options"][0]["value"] == 2


@pytest.mark.parametrize(
    ("typed", "kept"), [("  Ana \t Li\n", "Ana Li"), ("Zoe\u0308", "Zoë"), ("\u202eAna", "Ana"), ("<b>小明", "<b>小明")]
)
def test_names_are_kept_as_meant(typed, kept):
    table = Table()
    table.send("phone", "sit", name=typed)
    assert table.view.snapshot.seats[0].name == kept


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ({"do": "sit", "name": " \u200b"}, "Type a name"),
        ({"do": "sit", "name": "x" * 25}, "too long"),
        ({"do": "sit", "name": "ANA"}, "already at the table"),
        ({"do": "sit", "name": "Ben", "seat": "1"}, "not free"),
        ({"do": "sit", "name": "\ud800"}, "do not understand"),
        ({"do": "choose", "game": "chess"}, "do not know"),
        ({"do": "choose", "options": {"trios": 9}}, "cannot be 9"),
        ({"do": "choose", "pieces": {"plaid": 3}}, "no plaid"),
        ({"do": "start"}, "at least 2"),
        ({"do": "resume", "game": 5}, "no such game"),
        ({"do": "dance"}, "do not understand"),
        ([], "do not understand"),
    ],
)
def test_a_refused_command_names_the_cause_and_changes_nothing(command, why):
    table = Table()
    table.send("Ana", "sit", name="Ana")
    with pytest.raises(Refused, match=why):
        table.referee.send("Ben", command)
    assert table.view.version == 1


def test_only_a_seats_device_answers_for_it_and_a_double_tap_acts_once():
    table = Table.playing("skip", "skip", text="rb | rb | rb", camera=False)
    draw = table.prompt_id("Ana", "draw")
    with pytest.raises(Refused, match="for Ana to answer"):
        table.send("Ben", "answer", prompt=draw, value="draw")
    table.send("Ana", "answer", prompt=draw, value="draw")
    with pytest.raises(Refused, match="passed"):
        table.send("Ana", "answer", prompt=draw, value="draw")
    assert table.turn == 1


def test_secrets_reach_their_seat_alone():
    table = Table.playing("gain1", camera=False, choose_from_hand=True)
    table.press("roll")
    assert list(table.view.json("Ana")["game"]["secrets"]) == ["1"]
    assert list(table.view.json("Ben")["game"]["secrets"]) == ["2"]
    for device in ("guest", None):
        shown = json.dumps(table.view.json(device))
        assert "gain1" not in shown
        assert table.view.snapshot.match.rng.seed not in shown


def test_a_seat_that_is_taken_over_is_announced():
    table = Table.playing()
    table.send("new phone", "claim", seat="1")
    table.answer_call("Ben", "yes")
    assert "Ana's seat" in table.view.notice.text
    assert (table.view.json("Ana")["game"]["secrets"], len(table.view.json("new phone")["game"]["secrets"])) == ({}, 1)


def test_a_game_that_is_put_away_resumes_and_guides_the_pieces_back():
    table = Table.playing("gain1")
    table.press("roll", START)
    game, state = table.view.snapshot.match.id, table.view.state
    table.send("Ana", "end", game=game)
    table.send("Ana", "start")
    table.send("Ana", "end", game=table.view.snapshot.match.id)
    assert [entry["result"] for entry in History(table.referee.store).overview()["games"]] == [None, None]
    table.show("rrrbbgg | | rbbg | rbgg")
    table.send("Ben", "resume", game=game)
    table.show("rrrbbgg | | rbbg | rbgg", 3)
    assert (table.view.state, table.view.call) == (state, None)
    assert table.view.todo == ("Move 1 blue, 1 green and 1 red from the center to Ana's mat.",)


def test_bots_play_a_whole_game_that_enters_the_history():
    table, bots = Table(), BotDriver(Random(1))
    for name in ("Ana", "Ben"):
        table.send("host", "sit", name=name, bot=True)
    table.send("host", "choose", options={"trios": 1})
    table.press("confirm")
    while table.view.phase == "playing":
        table.now += THINK_S
        if answer := bots.answer(table.view, table.now):
            table.referee.send(BOTS, answer)
        if table.view.call:
            table.answer_call(BOTS, "yes")
    page = History(table.referee.store).family_page(1)
    assert ([len(game["winners"]) for game in page["games"]], page["wins"]) == ([1], [])
    record = History(table.referee.store).record(table.view.snapshot.match.id)
    assert max(record["steps"][-1]["scores"].values()) == 3
    assert sum(record["rolls"]) == table.view.snapshot.match.rng.rolls


def test_a_bot_does_not_draw_while_a_person_ponders_a_swap():
    table, bots = Table.playing("zoink"), BotDriver(Random(1))
    table.send("Ben", "leave", seat="2")
    table.press("roll", START)
    assert [bots.answer(table.view, now) for now in (0, 10, 20)] == [None] * 3
    table.press("confirm", START)
    assert [bool(bots.answer(table.view, now)) for now in (30, 40)] == [False, True]


def test_a_rematch_after_a_restart_has_the_pieces_that_the_camera_counted():
    before = Table()
    for name in ("Ana", "Ben"):
        before.send(name, "sit", name=name)
    before.show("rrrrrr | bbbbbbb | g")
    before.send("Ana", "start")
    after = Table(before.journal)
    after.send("Ana", "rematch", game=after.view.snapshot.match.id)
    assert (after.view.state.options.trios, after.view.state.setup) == (2, before.view.state.setup)


def two_at(game):
    table = Table.seated(game, "Ana", "Ben")
    return table, table.view.snapshot.match.id


@pytest.mark.parametrize("counted_by", ["hand", "camera"])
def test_pyramids_do_not_become_the_pieces_of_a_resumed_game(counted_by):
    table, game = two_at("zoob")
    table.send("Ana", "end", game=game)
    table.send("Ana", "choose", game="zoink", pieces={"red": 15} if counted_by == "hand" else None)
    table.show("rrrrrr | bbbbbbb | g")
    table.send("Ana", "resume", game=game)
    table.send("Ana", "end", game=game)
    assert table.view.json(None)["lobby"]["pieces"] == {}


def test_a_seat_that_changes_phones_while_its_game_is_put_away_is_announced():
    table, game = two_at("zoink")
    table.send("Ben", "end", game=game)
    table.send("Ben", "leave", seat="1")
    table.send("Ben", "sit", name="Ana")
    table.now += GONE_AFTER_S
    table.send("Ben", "resume", game=game)
    assert table.view.snapshot.log[-1].text == "Ana's seat has moved to another phone."


@pytest.mark.parametrize(("asked", "answers"), [("23", False), ("3", True)])
def test_a_bot_leaves_to_people_what_takes_eyes(asked, answers):
    table, bots = Table.playing(), BotDriver(Random(1))
    table.send("Cleo", "leave", seat="3")
    judge = Prompt(
        key="judge", kind="judge", seat=None, text="", choices=(Choice("yes", "Yes"),), needs_human_check=True
    )
    view = replace(table.view, prompts=tuple(structs.replace(judge, seat=seat) for seat in asked))
    assert [bool(bots.answer(view, now)) for now in (0, 10)] == [False, answers]


def test_any_player_tells_the_paper_card_of_a_bot_and_of_nobody_else():
    table = Table.playing(camera=False, paper_deck=True)
    with pytest.raises(Refused, match="for Ana to answer"):
        table.answer("Ben", "draw", "reverse")
    table.send("Ana", "leave", seat="1")
    with pytest.raises(Refused, match="watching"):
        table.answer("guest", "draw", "reverse")
    assert [table.view.json(device)["game"]["prompts"][0]["yours"] for device in ("Ben", "guest")] == [True, False]
    table.answer("Ben", "draw", "reverse")
    assert (table.view.state.turn.seat, table.view.state.turn.card) == ("1", "reverse")


def test_without_a_camera_the_panel_rolls_on_while_a_builder_has_spares():
    table = Table()
    for name in ("Ana", "Ben", "Cleo"):
        table.send(name, "sit", name=name)
    table.send("Ana", "choose", game="zoob")
    table.send("Ana", "start")
    table.set_state(zoob.answer(zoob.position("9", zoob.BARN + "g", 1), "move", "finish"))
    table.press("roll")
    assert table.view.snapshot.log[-1].text.startswith("Ben rolled")
    table.press("confirm")
    assert not table.view.state.unchecked


@pytest.mark.parametrize("how", ["dies", "leaves"])
def test_any_player_answers_for_a_child_on_a_phone_that_has_gone(how):
    table = Table.seated("zoink", "Ana", "Ben", phoneless={"Mia": "Ana"})
    table.only_connected("Ben") if how == "dies" else table.send("Ana", "leave", seat="1")
    table.send("Ben", "answer", prompt=table.view.json("Ben")["main"]["id"], value="roll")
    view = table.view.json("Ben")
    assert (view["main"]["seat"], view["seats"][2]["away"], list(view["game"]["secrets"])) == ("3", True, ["2"])
    table.send("Ben", "answer", prompt=view["main"]["id"], value="roll")
    assert table.view.snapshot.log[-1].text.startswith("Mia rolled")


@pytest.mark.parametrize(("left", "device"), [(True, "Ben"), (True, "new phone"), (False, "new phone")])
def test_a_player_sits_down_again_the_next_day(left, device):
    table, game = two_at("zoink")
    if left:
        table.send("Ben", "leave", seat="2")
    table.send("Ana", "end", game=game)
    table.only_connected("Ana")
    table.send(device, "sit", name="ben")
    assert [(seat.name, seat.device) for seat in table.view.snapshot.seats] == [("Ana", "Ana"), ("Ben", device)]


def test_resuming_knows_a_name_in_any_case_and_keeps_the_others_for_the_next_game():
    table, game = two_at("zoink")
    table.send("Ana", "end", game=game)
    table.send("Ana", "leave", seat="2")
    table.only_connected("Ana")
    table.send("Cleo", "sit", name="Cleo")
    table.send("new", "sit", name="ben")
    table.send("Ana", "resume", game=game)
    assert [seat.device for seat in table.view.snapshot.seats] == ["Ana", "new"]
    assert table.view.news[-1].text == "Not in this game, and seated again after it: Cleo."
    table = Table(table.journal)
    table.send("Ana", "end", game=game)
    assert [(seat.seat, seat.device) for seat in table.view.snapshot.seats] == [
        ("1", "Ana"),
        ("2", "new"),
        ("3", "Cleo"),
    ]


def test_a_finished_game_gives_way_to_the_choice_of_the_next():
    table = Table.playing("gain1", text="rb | rb | b")
    table.press("roll", "rb | rb | b")
    with pytest.raises(Refused, match="under way"):
        table.send("Ana", "choose", game="zoob")
    table.show("b | rrb | b")
    with pytest.raises(Refused, match="do not know"):
        table.send("Ana", "choose", game="chess")
    assert table.view.phase == "over"
    table.send("Ana", "choose", game="zoob", box="")
    assert (table.view.phase, table.view.game.name) == ("lobby", "zoob")


def test_a_finished_game_can_be_deleted_while_its_result_is_on_the_screens():
    table = Table.playing("gain1", text="rb | rb | b")
    table.press("roll", "rb | rb | b")
    history, game = History(table.referee.store), table.view.snapshot.match.id
    with pytest.raises(Refused, match="on the table"):
        history.delete(game)
    table.show("b | rrb | b")
    history.delete(game)
    assert (Table(table.journal).view.phase, history.overview()["games"]) == ("lobby", [])
