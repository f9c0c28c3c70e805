"""What the log, the history's steps and the chart of the race make of moves that did not stand."""

from assistant.storage.history import History
from tests.assistant.referee.tables import Table


def lines(table, history=None, game=None):
    """The news of each step that counts for the chart, after the set-up."""
    record = (history or History(table.referee.store)).record(game or table.view.snapshot.match.id)
    return [step["news"][0] for step in record["steps"][2:] if not step["undone"]]


def test_undone_steps_do_not_count_nor_after_an_import():
    table = Table.playing("gain1", text="rb | rb | b", camera=False)
    table.answer("Ana", "draw", "draw")
    table.answer("Ana", "effect", {"take": {"blue": 1}})
    table.undo("Ana")
    table.answer("Ana", "effect", {"take": {"red": 1}})
    standing = ["Ana drew Gain 1.", "Undone: Ana took 1 blue.", "Ana took 1 red."]
    assert lines(table) == standing
    exported, other = History(table.referee.store).export(table.view.snapshot.match.id), History(Table().referee.store)
    game = other.import_game(exported)
    assert lines(table, other, game) == standing
    assert other.record(game)["winners"] == ("1",)


def test_a_changed_move_is_logged_and_charted_once():
    table = Table.playing("gain1", camera=False)
    table.answer("Ana", "draw", "draw")
    for color in ("blue", "red"):
        table.answer("Ana", "effect", {"take": {color: 1}})
    standing = ["Ana drew Gain 1.", "Ana took 1 red instead."]
    assert lines(table) == [line.text for line in table.view.snapshot.log][-2:] == standing
