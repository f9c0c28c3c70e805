import pytest

from assistant.referee import Refused
from tests.assistant.referee.tables import START, Table

ONE = "rbg | rrbg | rbbg | rbgg"


def test_an_undone_move_is_not_read_again_from_the_same_table():
    table = Table.playing("gain1")
    table.press("roll", START)
    table.show(ONE)
    table.undo("Ana")
    table.show(ONE, 5)
    assert table.tracks(START)
    assert (table.view.todo, table.view.call) == (("Move 1 red from Ana's mat to the center.",), None)
    table.show(START)
    table.show(ONE)
    assert table.tracks(ONE)


def test_going_back_past_a_card_needs_a_second_player_and_is_announced():
    table = Table.playing("gain1", camera=False)
    table.press("roll")
    table.undo("Ana")
    with pytest.raises(Refused, match="Another player"):
        table.answer_call("Ana", "yes")
    with pytest.raises(Refused, match="watching"):
        table.answer_call("guest", "yes")
    assert table.turn == 1
    table.answer_call("Ben", "yes")
    assert (table.turn, table.view.snapshot.log[-1].text) == (0, "Undone: Ana drew Gain 1.")


def test_consent_can_be_refused():
    table = Table.playing("gain1", camera=False)
    table.press("roll")
    table.press("undo")
    table.answer_call("Ben", "no")
    assert (table.turn, table.view.call) == (1, None)


def test_an_undone_roll_and_draw_come_up_the_same_and_the_version_rises():
    table = Table.playing("wild", camera=False)
    table.press("roll")
    table.press("roll")
    before = table.view
    for button in ("undo", "confirm", "undo", "confirm"):
        table.press(button)
    assert table.turn == 0
    table.press("roll")
    table.press("roll")
    assert table.view.state == before.state
    assert table.view.version == before.version + 6, "two requests, two undos and two moves"


def test_a_prompt_from_before_an_undo_is_stale_and_so_is_a_second_tap_on_undo():
    table = Table.playing("gain1", camera=False)
    table.press("roll")
    stale = table.prompt_id("Ana", "effect")
    table.answer("Ana", "effect", {"take": {"red": 1}})
    step = table.view.json("Ana")["game"]["undo"]
    table.send("Ana", "undo", step=step)
    with pytest.raises(Refused, match="passed"):
        table.send("Ana", "undo", step=step)
    with pytest.raises(Refused, match="passed"):
        table.send("Ana", "answer", prompt=stale, value={"take": {"red": 1}})


def test_a_request_names_its_step_outlasts_a_pause_and_a_restart_and_its_refusal_is_news():
    table = Table.playing("gain1", camera=False)
    table.press("roll")
    assert table.view.json("Ana")["game"]["undo_text"] == "Ana drew Gain 1."
    table.undo("Ana")
    table.send("Cleo", "pause", on=True)
    table = Table(table.journal)
    call = table.view.json("Ben")["call"]
    assert (table.view.json("Ben")["main"]["id"], table.view.json("Ana")["main"]) == (call["id"], None)
    assert "Ana drew Gain 1." in call["text"]
    table.answer_call("Ben", "no")
    assert [line["text"] for line in table.view.json("Ana")["news"]] == ["Ben said no.", "Not undone: Ana drew Gain 1."]


def test_the_asker_learns_that_a_move_has_overtaken_the_request():
    table = Table.playing("gain1", camera=False)
    table.press("roll")
    table.undo("Ben")
    table.answer("Ana", "effect", {"take": {"red": 1}})
    assert (table.view.call, table.view.news[0].text) == (None, "Play went on, so nothing was undone.")


def test_an_undo_beats_a_bot_that_moved_meanwhile_and_the_bots_then_wait():
    table = Table.playing("gain1", "gain1", text="rrbb | rb | rb", camera=False)
    table.send("Ben", "leave", seat="2")
    table.press("roll")
    drawn = table.view.state
    table.answer("Ana", "effect", {"take": {"red": 1}})
    step = table.view.json("Ana")["game"]["undo"]
    assert [table.let_bots_answer() for _ in range(2)] == [True, True]
    table.undo("Ana")
    assert table.view.bots_wait
    table.send("Ana", "undo", step=step)
    assert table.view.state == drawn
    table.answer("Ana", "effect", {"take": {"blue": 1}})
    assert not table.view.bots_wait


def test_only_its_owner_gives_up_a_sealed_bid():
    table = Table.seated("zoo", "Ana", "Ben", "Cleo")
    table.press("roll")
    table.answer("Ben", "bid", "2")
    table.undo("Ana")
    for device in ("Ana", "Cleo"):
        with pytest.raises(Refused, match="Another player"):
            table.answer_call(device, "yes")
    table.answer_call("Ana", "no")
    assert table.view.state.bids == {"2": 2}
    table.undo("Ben")
    assert table.view.state.bids == {}
