"""With no camera, the screens say which real pieces to move, and the game waits for a tap."""

import pytest

from assistant.referee import Refused
from tests.assistant.referee.tables import START, Table

TAKE_RED = {"take": {"red": 1}}


def steps(table):
    return table.view.pieces and list(table.view.pieces.steps)


def tap(table, device="Ana"):
    table.send(device, "answer", prompt=table.view.json(device)["main"]["id"], value="done")


@pytest.fixture
def after_a_bots_move():
    """Ana's bot has taken a red, and Ben's bot is next."""
    table = Table.playing("gain1", "gain1", camera=False)
    for name, seat in (("Ana", "1"), ("Ben", "2")):
        table.send(name, "leave", seat=seat)
    table.let_bots_answer()
    table.let_bots_answer()
    return table


def test_bots_and_pages_wait_for_the_tap_even_after_a_restart(after_a_bots_move):
    table = Table(after_a_bots_move.journal)
    assert not table.let_bots_answer(page="Cleo")
    view = table.view.json("Cleo")
    assert (view["waiting"]["kind"], view["main"]["kind"]) == ("pieces", "pieces")
    assert view["pieces"]["moves"] == [{"thing": "piece", "pieces": {"red": 1}, "from": "center", "to": "1"}]
    table.press("roll")
    assert table.view.notice.text == "First: Move 1 red from the center to Ana's mat."
    tap(table, "Cleo")
    with pytest.raises(Refused, match="passed"):
        table.send("Cleo", "answer", prompt=view["pieces"]["id"], value="done")
    assert (steps(table), table.let_bots_answer(page="Cleo"), table.turn) == (None, True, 2)


def test_a_program_need_not_know_of_the_tap(after_a_bots_move):
    table = after_a_bots_move
    assert [table.let_bots_answer() for _ in range(3)] == [True, True, False]
    assert len(steps(table)) == 2
    table.answer("Cleo", "draw", "draw")
    assert (table.turn, steps(table)) == (3, None)


def test_a_table_of_bots_does_not_wait(after_a_bots_move):
    table = after_a_bots_move
    table.send("Cleo", "leave", seat="3")
    assert [table.let_bots_answer(page="guest") for _ in range(4)] == [True] * 4


def test_undoing_a_move_that_was_never_laid_out_needs_no_tap(after_a_bots_move):
    after_a_bots_move.undo("Cleo")
    assert steps(after_a_bots_move) is None


def test_the_camera_takes_over_when_it_is_back(after_a_bots_move):
    after_a_bots_move.show(START)
    assert (steps(after_a_bots_move), len(after_a_bots_move.view.todo)) == (None, 1)


@pytest.mark.parametrize("how", ["undo", "rewind"])
def test_going_back_says_what_to_put_back(how):
    table = Table.playing("gain1", camera=False)
    table.press("roll")
    drawn = table.view.version
    table.answer("Ana", "effect", TAKE_RED)
    assert steps(table) is None
    if how == "undo":
        table.undo("Ana")
    else:
        table.send("Ana", "rewind", version=drawn)
        table.answer_call("Ben", "yes")
    table.open_page("Ana")
    assert steps(table) == ["Move 1 red from Ana's mat to the center."]
    with pytest.raises(Refused, match="First: Move"):
        table.answer("Ana", "effect", TAKE_RED)
    table.press("confirm")
    table.answer("Ana", "effect", TAKE_RED)


def test_a_game_that_is_taken_up_again_is_laid_out_from_an_empty_table():
    table = Table.playing(text="rb | r | b", camera=False)
    game = table.view.snapshot.match.id
    table.send("Ana", "end", game=game)
    table.send("Ana", "resume", game=game)
    assert sorted(steps(table)) == [
        "Add 1 blue and 1 red to the center.",
        "Add 1 blue to Ben's mat.",
        "Add 1 red to Ana's mat.",
    ]


@pytest.mark.parametrize("own_color", [False, True])
def test_a_share_out_by_the_umpire_is_told(own_color):
    table = Table.seated("zoink", "Ana", "Ben", options={"own_color": own_color})
    while table.view.state.phase != "share":
        prompt = table.view.prompts[0]
        table.answer(table.view.snapshot.name(prompt.seat), prompt.kind, prompt.choices[0].value)
    table.answer("Ana", "share", "deal")
    assert {move["to"]: move["pieces"] for move in table.view.json("Ben")["pieces"]["moves"]} == {
        seat: table.view.state.mats[seat] for seat in "12"
    }
