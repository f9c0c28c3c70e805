"""Photos, going back, hints, and games as files."""

import json
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.games import GAMES
from assistant.referee import Refused
from assistant.referee.bot_driver import hint
from assistant.storage import export
from assistant.storage.history import History
from assistant.storage.journal import Journal
from assistant.storage.photos import PhotoStore
from tests.assistant.referee.tables import START, Table

ONE = "rbg | rrbg | rbbg | rbgg"


def won(journal=None, photos=None):
    table = Table.playing("gain1", text="rb | rb | b", journal=journal, photos=photos)
    table.press("roll", "rb | rb | b")
    table.show("b | rrb | b")
    return table, table.view.snapshot.match.id


def steps(table, game):
    store = table.referee.store
    return [step | History(store).moment(step["version"]) for step in History(store).record(game)["steps"]]


def test_a_seen_move_keeps_a_picture_of_what_it_changed(tmp_path):
    photos = PhotoStore(tmp_path, lambda regions: ",".join(regions).encode())
    table, game = won(photos=photos)
    photos.close()
    names = [step["photo"] for step in steps(table, game) if step["photo"]]
    assert [History(table.referee.store).picture(name, game) for name in names] == [b"center,1"]


def test_a_picture_that_cannot_be_taken_loses_no_move(tmp_path):
    def fail(regions):
        raise ValueError("an outline with no area")

    table, _ = won(photos=PhotoStore(tmp_path, fail))
    assert table.view.phase == "over"


def test_the_oldest_pictures_make_room(tmp_path):
    photos = PhotoStore(tmp_path, budget=25)
    for version in range(1, 5):
        photos.keep(version, bytes(10))
    photos.close()
    assert [photos.has(version) for version in range(1, 5)] == [False, False, True, True]


def test_going_back_to_a_past_move_needs_consent_and_draws_the_same_cards_again():
    table = Table.playing("gain1", "skip", "reverse")
    table.press("roll", START)
    version, state = table.view.version, table.view.state
    table.press("roll", ONE)
    table.press("roll", ONE)
    table.send("Ben", "rewind", version=version)
    assert "all after “Ana drew Gain 1.”" in table.view.call.text
    table.answer_call("Ana", "yes")
    assert table.view.state == state
    with pytest.raises(Refused, match="no moment of this game"):
        table.send("Ben", "rewind", version=1)


def test_a_hint_is_for_the_player_on_turn_and_changes_nothing():
    table = Table.playing("gain2")
    table.press("roll", START)
    assert hint(table.view, "Ana")["text"] == "Move 2 red from the center to Ana's mat."
    assert hint(table.view, "Ben") is None


def test_a_hint_names_no_number_for_a_real_die():
    table = Table.playing("wild", camera=False, own_die=True)
    table.press("roll")
    assert hint(table.view, "Ana") is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exported_game_imports_into_a_table_that_plays_on(tmp_path, encoding):
    source, game = won(photos=PhotoStore(tmp_path, lambda regions: b"picture"))
    saved = json.dumps(json.loads(export.write(source.referee.store, game)), indent=2).encode(encoding)
    (tmp_path / "other").mkdir()
    path = tmp_path / "journal.sqlite"
    target = Table.playing("gain1", journal=Journal(path), photos=PhotoStore(tmp_path / "other"))
    adopted = History(target.referee.store).import_game(saved)

    def told(table, game):
        return [(step["news"], step["table"], bool(step["photo"])) for step in steps(table, game)]

    assert told(target, adopted) == told(source, game)
    assert Table(Journal(path)).view.state == target.view.state
    with pytest.raises(Refused, match="already"):
        History(target.referee.store).import_game(saved)


def test_an_export_names_no_device_and_no_seed():
    table, game = won()
    exported = json.loads(export.write(table.referee.store, game))
    assert {seat["device"] for step in exported["steps"] for seat in step["snapshot"]["seats"]} == {""}
    assert {step["snapshot"]["match"]["tape"]["seed"] for step in exported["steps"]} == {""}


def test_a_running_game_is_not_exported():
    running = Table.playing()
    assert History(running.referee.store).export(running.view.snapshot.match.id) is None


def test_exporting_changes_nothing_but_a_later_undo_needs_consent_and_tells_why(tmp_path):
    table, game = won(Journal(tmp_path / "journal.sqlite"))
    history = History(table.referee.store)
    before = table.view.json("Ana"), history.record(game), history.overview()
    assert history.export(game) == history.export(game) is not None
    table.referee.publish()
    assert (table.view.json("Ana"), history.record(game), history.overview()) == before
    table = Table(Journal(tmp_path / "journal.sqlite"))
    table.undo("Ana")
    assert "exported" in table.view.call.text
    table.answer_call("Ben", "yes")
    assert table.view.phase == "playing"
    assert "exported" in table.view.snapshot.log[-1].text


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"{}", b"\xff\xfe\x00", b"[" * 100_000, b'{"kind":"umpire-game","format":2}']
)
def test_a_foreign_file_is_refused(content):
    with pytest.raises(Refused):
        export.read(content, GAMES)


def test_an_edited_file_is_read_or_refused_but_never_crashes():
    table, game = won()
    exported, random, refused = export.write(table.referee.store, game), Random(1), 0
    for _ in range(300):
        at = random.randrange(len(exported))
        try:
            export.read(exported[:at] + bytes([random.choice(b'0123456789ab"')]) + exported[at + 1 :], GAMES)
        except Refused:
            refused += 1
    assert refused > 50


def test_the_command_lists_and_exports_while_the_umpire_runs(tmp_path):
    _, game = won(Journal(tmp_path / "journal.sqlite"))

    def run(*arguments):
        return CliRunner().invoke(main, ["export", "--data", str(tmp_path), *arguments])

    assert "Ana wins" in run("--list").output
    assert export.read(run(str(game)).stdout_bytes, GAMES).summary.winners == ("Ana",)
    play = json.loads(parse_qs(urlsplit(run("--bg-stats").output).query)["data"][0])
    assert [(player["name"], player["winner"], player["score"]) for player in play["players"]] == [
        ("Ana", True, 2),
        ("Ben", False, 1),
    ]
    assert "no finished game 999" in run("999").output


def test_the_command_lists_while_a_game_with_a_box_is_chosen(tmp_path):
    table, game = won(Journal(tmp_path / "journal.sqlite"))
    table.send("Ana", "end", game=game)
    table.send("Ana", "choose", game="zoo")
    assert "Ana wins" in CliRunner().invoke(main, ["export", "--data", str(tmp_path), "--list"]).output


def test_the_wins_follow_an_undone_win_and_a_deleted_game():
    table, game = won()
    store, end = table.referee.store, table.view.version

    history = History(store)

    def wins():
        return [(line["name"], line["wins"], line["played"]) for line in history.family_page(1)["wins"]]

    assert wins() == [("Ana", 1, 1)]
    store.undo(store.way_back(game), "phone")
    assert wins() == []
    store.undo(store.way_back(end), "phone")
    assert wins() == [("Ana", 1, 1)]
    table.send("Ana", "rematch", game=game)
    history.delete(game)
    assert wins() == []


def test_a_record_grows_with_its_game_and_counts_an_undone_roll_once():
    table = Table.playing("wild", camera=False)
    store, game = table.referee.store, table.view.snapshot.match.id
    history = History(store)
    table.press("roll")
    for button in ("roll", "undo", "confirm", "roll"):
        history.record(game)
        table.press(button)
    record = history.record(game)
    assert [step["version"] for step in record["steps"]] == [
        version for version, event in store.journal.events(game) if json.loads(event)["kind"] != "ask"
    ]
    assert record["rolls"] == [int(face == table.view.state.turn.roll) for face in range(1, 7)]


@pytest.mark.parametrize("name", ["\x1b[31mAna", "A" * 25])
def test_an_imported_name_has_to_be_one_that_could_be_typed(name):
    table, game = won()
    with pytest.raises(Refused, match="could have typed"):
        export.read(export.write(table.referee.store, game).replace(b"Ana", json.dumps(name)[1:-1].encode()), GAMES)


def test_an_imported_box_has_to_be_one_that_a_backup_can_hold():
    table, game = won()
    saved = json.loads(export.write(table.referee.store, game))
    saved["box"] = {"name": "Ours", "data": "e30=", "pictures": {"../a.png": ""}}
    with pytest.raises(Refused, match="no name for a picture"):
        export.read(json.dumps(saved).encode(), GAMES)
