"""One account of whose move it is, and nobody's open choice ends unasked."""

from random import Random

import pytest

from assistant.games import GAMES
from assistant.panel.panel_output import display
from assistant.referee import Refused
from assistant.referee.agenda import prompt_id
from assistant.referee.announcements import NEWS_S, NOTICE_S
from tests.assistant.referee.tables import START, Table
from tests.games.zoob import playing as zoob

PLAYERS = ("Ana", "Ben", "Cleo")


def mains(table, devices=PLAYERS, **how):
    """The kind of each device's main prompt, or else of its main control."""
    views = [table.view.json(device, **how) for device in devices]
    kinds = {prompt["id"]: prompt["kind"] for view in views for prompt in view["game"]["prompts"]}
    return [view["main"] and kinds.get(view["main"]["id"], view["main"]["kind"]) for view in views]


def on_screen(table):
    return mains(table, ["tablet"], public=True, as_panel=True)[0]


@pytest.mark.parametrize(("pawns", "space"), [("6", "9"), ("1/3/3", "start-red")], ids=["swap", "take on a START"])
def test_the_next_roll_is_nobodys_main_thing_and_asks_the_player_who_is_choosing(pawns, space):
    table = Table.seated("zoob", *PLAYERS)
    position = zoob.position(pawns, "r/r/y", 1)
    if space == "start-red":
        position = zoob.replace(position, colors={"1": "yellow", "2": "red", "3": "green"})
    table.set_state(position)
    table.answer("Ana", "move", space)
    assert (mains(table), on_screen(table), display(table.view).seats) == (["trade", None, None], "trade", {1})
    table.answer("Ben", "roll", "roll")
    assert (table.view.state.turns, mains(table)) == (1, ["call", None, None])
    with pytest.raises(Refused, match="Another player"):
        table.answer_call("Ben", "yes")
    table.answer_call("Ana", "no")
    assert (table.view.state.turns, mains(table)) == (1, ["trade", None, None])
    table.answer("Ben", "roll", "roll")
    table.answer_call("Ana", "yes")
    assert table.view.state.turns == 2


def test_while_one_player_builds_a_shared_screen_goes_on_with_the_player_whom_it_names():
    table = Table.seated("zoob", *PLAYERS)
    table.set_state(zoob.replace(zoob.position("finish/3/3"), builders=("1",), next_seat="2"))
    assert (mains(table), on_screen(table), table.view.agenda.waiting.seats) == (
        ["claim", "roll", None],
        "roll",
        ("2",),
    )


def test_during_a_swap_and_after_it_one_player_has_one_thing_to_do():
    table = Table.playing("zoink", camera=False)
    table.press("roll")
    assert (mains(table), table.view.agenda.waiting.seats) == (["effect", None, None], ("1",))
    table.answer("Ana", "effect", {"take": {"red": 1}, "give": {"blue": 1}})
    view = table.view.json("Ana")
    assert (mains(table), view["waiting"]["text"]) == ([None, "draw", None], "Ben, draw.")
    assert [prompt["kind"] for prompt in view["game"]["prompts"] if prompt["due"]] == ["draw"]


def test_a_player_whose_phone_is_gone_holds_up_no_question():
    table = Table.playing("zoink", camera=False)
    table.press("roll")
    table.only_connected("Ben")
    assert table.view.json("Ben")["waiting"]["note"].startswith("The phone for Ana is not connected.")
    table.answer("Ben", "draw", "draw")
    table.answer_call("Ben", "yes")
    assert table.turn == 2


def test_fists_come_after_the_phones_and_cannot_cut_them_off_unasked():
    table = Table.seated("zoo", "Ana", "Ben", phoneless={"Mia": "Ana"})
    table.press("roll")
    table.press("confirm")
    assert (mains(table, ["Ana", "Ben"]), on_screen(table)) == (["bid", "bid"], None)
    table.answer("Ana", "bid", "1")
    table.answer("Ana", "price", "3")
    assert (table.view.call.text, table.view.state.fist_price) == ("Go on without waiting for Ben?", None)
    table.answer_call("Ben", "no")
    table.answer("Ben", "bid", "2")
    assert (mains(table, ["Ana", "Ben"]), on_screen(table)) == (["price", None], "price")
    table.answer("Ana", "price", "3")
    assert (table.view.call, table.view.state.fist_price) == (None, 3)


def test_news_that_matters_stays_to_be_read_and_bots_wait_for_a_page_only():
    table = Table.playing(camera=False)
    table.send("Cleo", "leave", seat="3")
    assert not table.view.bots_wait
    for seconds, lines, bots_wait in ((0, 1, True), (NOTICE_S, 1, False), (NEWS_S - NOTICE_S, 0, False)):
        table.now += seconds
        table.open_page("Ana")
        news = [line["text"] for line in table.view.json("Ana")["news"]]
        assert (news, table.view.bots_wait) == (["A bot plays on for Cleo."] * lines, bots_wait)


def test_a_calls_steps_come_as_values():
    table = Table.playing()
    table.show("rrbg | rbgg | rbbg | rbg", 2)
    call = table.view.json("Ana")["call"]
    assert call["moves"] == [{"thing": "piece", "pieces": {"green": 1}, "from": "1", "to": "3"}]


def test_the_table_screen_has_the_panels_buttons_and_a_late_press_does_nothing():
    table = Table.playing("skip", "skip", camera=False)
    press = {"do": "press", "button": "roll", "version": table.view.version}
    with pytest.raises(Refused, match="in the room"):
        table.referee.send("Ana", press)
    table.referee.send("tablet", press, as_panel=True)
    with pytest.raises(Refused, match="passed"):
        table.referee.send("tablet", press, as_panel=True)
    assert table.turn == 1


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("setting", ["phones", "one phone", "table screen"])
def test_main_controls_alone_finish_the_game_with_no_question_and_no_word_of_a_camera(game, setting):
    options, random = {"trios": 1, "turn_limit": 20} if game == "zoink" else {}, Random(3)
    own, phoneless = (("Ana", "Ben"), {}) if setting == "phones" else ((), {"Ana": "Ana", "Ben": "Ana"})
    bots = ["Robo"] if 3 in GAMES[game].seats else []
    table = Table.seated(game, *own, phoneless=phoneless, bots=bots, options=options)
    how = {"public": True, "as_panel": True} if setting == "table screen" else {}
    for _ in range(3000):
        if table.view.phase == "over":
            return
        table.open_page("Ana")
        views = {device: table.view.json(device, **how) for device in own or ["Ana"]}
        assert all(view["waiting"] == views["Ana"]["waiting"] and not view["call"] for view in views.values())
        said = [views["Ana"][key] for key in ("waiting", "pieces", "log", "todo")] + [views["Ana"]["camera"]["text"]]
        assert "camera" not in str(said).lower()
        assert not (how and views["Ana"]["game"]["secrets"])
        device, main = next(((device, view["main"]) for device, view in views.items() if view["main"]), (None, None))
        if main is None:
            assert table.let_bots_answer(), f"stalled at {table.view.agenda.waiting}"
            continue
        match, value = table.view.snapshot.match, "done"
        if prompt := next((it for it in table.view.prompts if prompt_id(match, it) == main["id"]), None):
            move = table.view.game.bot(table.view.state, prompt, random)
            value = move.value if move else prompt.choices[0].value
        table.referee.send(device, {"do": "answer", "prompt": main["id"], "value": value}, as_panel=bool(how))
    raise AssertionError("the game does not end")


def test_newer_news_replaces_older_once_that_has_been_read():
    table = Table.playing(camera=False)
    for name, seat in zip(PLAYERS, "123", strict=True):
        table.now += 2
        table.send(name, "leave", seat=seat)
    assert [line.text for line in table.view.news] == ["A bot plays on for Ben.", "A bot plays on for Cleo."]
    table.now += NOTICE_S
    table.referee.tick()
    assert [line.text for line in table.view.news] == ["A bot plays on for Cleo."]


@pytest.mark.parametrize(
    ("card", "shown", "step", "move"),
    [
        ("gain1", "bg | rrrbg | rbbg | rbgg", "Put one back in the center.", ({"red": 1}, "1", "center")),
        ("lose1", "rrrbbg | g | rbbg | rbgg", "Take one back from the center.", ({"blue": 1}, "center", "1")),
    ],
)
def test_a_step_that_leaves_the_color_open_is_pictured_too(card, shown, step, move):
    table = Table.playing(card)
    table.press("roll", START)
    table.show(shown, seconds=3)
    call = table.view.json("Ben")["call"]
    assert call["steps"] == [step]
    assert [(it["pieces"], it["from"], it["to"]) for it in call["moves"]] == [move]
