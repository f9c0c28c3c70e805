"""Photos, going back, hints, and games as files."""

import json
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.referee import RefereeThread, Refused, hints
from assistant.storage import export as archive
from assistant.storage import history
from assistant.storage.journal import Journal
from assistant.storage.photos import Album
from tests.assistant.referee.tables import START, Table

ONE = "rbg | rrbg | rbbg | rbgg"


def won(journal=None, album=None):
    table = Table.playing("gain1", text="rb | rb | b", journal=journal, album=album)
    table.press("roll", "rb | rb | b")
    table.show("b | rrb | b")
    return table, table.view.snapshot.match.id


def steps(table, game):
    store = table.referee.store
    return [step | history.moment(store, step["version"]) for step in history.record(store, game)["steps"]]


def test_a_seen_move_keeps_a_picture_of_what_it_changed(tmp_path):
    album = Album(tmp_path, lambda regions: ",".join(regions).encode())
    table, game = won(album=album)
    album.close()
    photos = [step["photo"] for step in steps(table, game) if step["photo"]]
    assert [history.picture(table.referee.store, name, game) for name in photos] == [b"center,1"]


def test_a_picture_that_cannot_be_taken_loses_no_move(tmp_path):
    def fail(regions):
        raise ValueError("an outline with no area")

    table, _ = won(album=Album(tmp_path, fail))
    assert table.view.phase == "over"


def test_the_oldest_pictures_make_room(tmp_path):
    album = Album(tmp_path, budget=25)
    for version in range(1, 5):
        album.keep(version, bytes(10))
    album.close()
    assert [album.has(version) for version in range(1, 5)] == [False, False, True, True]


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
    assert hints.hint(table.view, "Ana")["text"] == "Move 2 red from the center to Ana's mat."
    assert hints.hint(table.view, "Ben") is None


def test_a_hint_names_no_number_for_a_real_die():
    table = Table.playing("wild", camera=False, own_die=True)
    table.press("roll")
    assert hints.hint(table.view, "Ana") is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exported_game_imports_into_a_table_that_plays_on(tmp_path, encoding):
    source, game = won(album=Album(tmp_path, lambda regions: b"picture"))
    saved = json.dumps(json.loads(archive.export(source.referee.store, game)), indent=2).encode(encoding)
    (tmp_path / "other").mkdir()
    path = tmp_path / "journal.sqlite"
    target = Table.playing("gain1", journal=Journal(path), album=Album(tmp_path / "other"))
    adopted = target.referee.adopt(archive.read(saved))

    def told(table, game):
        return [(step["news"], step["table"], bool(step["photo"])) for step in steps(table, game)]

    assert told(target, adopted) == told(source, game)
    assert Table(Journal(path)).view.state == target.view.state
    with pytest.raises(Refused, match="already"):
        target.referee.adopt(archive.read(saved))


def test_an_export_names_no_device_and_no_seed():
    table, game = won()
    exported = json.loads(archive.export(table.referee.store, game))
    assert {seat["device"] for step in exported["steps"] for seat in step["snapshot"]["seats"]} == {""}
    assert {step["snapshot"]["match"]["tape"]["seed"] for step in exported["steps"]} == {""}


def test_a_running_game_is_not_exported_and_an_exported_one_is_not_reopened():
    running = Table.playing()
    assert archive.export(running.referee.store, running.view.snapshot.match.id) is None
    table, game = won()
    desk = RefereeThread(table.referee)
    desk.start()
    assert desk.export(game)
    assert "exported" in desk.send("Ana", {"do": "rewind", "version": game})
    assert desk.view("Ana")["game"]["undo"] is None
    desk.send("Ana", {"do": "end", "game": game})
    assert desk.send("Ana", {"do": "resume", "game": game}) == "That game is finished."
    desk.stop()


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"{}", b"\xff\xfe\x00", b"[" * 100_000, b'{"kind":"umpire-game","format":2}']
)
def test_a_foreign_file_is_refused(content):
    with pytest.raises(Refused):
        archive.read(content)


def test_an_edited_file_is_read_or_refused_but_never_crashes():
    table, game = won()
    exported, random, refused = archive.export(table.referee.store, game), Random(1), 0
    for _ in range(300):
        at = random.randrange(len(exported))
        try:
            archive.read(exported[:at] + bytes([random.choice(b'0123456789ab"')]) + exported[at + 1 :])
        except Refused:
            refused += 1
    assert refused > 50


def test_the_command_lists_and_exports_while_the_umpire_runs(tmp_path):
    _, game = won(Journal(tmp_path / "journal.sqlite"))

    def export(*arguments):
        return CliRunner().invoke(main, ["export", "--data", str(tmp_path), *arguments])

    assert "Ana wins" in export("--list").output
    assert archive.read(export(str(game)).stdout_bytes).summary.winners == ("Ana",)
    play = json.loads(parse_qs(urlsplit(export("--bg-stats").output).query)["data"][0])
    assert [(player["name"], player["winner"], player["score"]) for player in play["players"]] == [
        ("Ana", True, 2),
        ("Ben", False, 1),
    ]
    assert "no finished game 999" in export("999").output


def test_the_command_lists_while_a_game_with_a_box_is_chosen(tmp_path):
    table, game = won(Journal(tmp_path / "journal.sqlite"))
    table.send("Ana", "end", game=game)
    table.send("Ana", "choose", game="zoo")
    assert "Ana wins" in CliRunner().invoke(main, ["export", "--data", str(tmp_path), "--list"]).output


def test_the_wins_follow_an_undone_win_and_a_deleted_game():
    table, game = won()
    store, end = table.referee.store, table.view.version

    def wins():
        return [(line["name"], line["wins"], line["played"]) for line in history.overview(store, 1)["wins"]]

    assert wins() == [("Ana", 1, 1), ("Ben", 0, 1)]
    store.undo(store.way_back(game), "phone")
    assert wins() == []
    store.undo(store.way_back(end), "phone")
    assert wins() == [("Ana", 1, 1), ("Ben", 0, 1)]
    table.send("Ana", "rematch", game=game)
    store.delete(game)
    assert wins() == []


def test_a_record_grows_with_its_game_and_counts_an_undone_roll_once():
    table = Table.playing("wild", camera=False)
    store, game = table.referee.store, table.view.snapshot.match.id
    table.press("roll")
    for button in ("roll", "undo", "confirm", "roll"):
        history.record(store, game)
        table.press(button)
    record = history.record(store, game)
    assert [step["version"] for step in record["steps"]] == list(range(game, store.version + 1))
    assert record["rolls"] == [int(face == table.view.state.turn.roll) for face in range(1, 7)]


@pytest.mark.parametrize("name", ["\x1b[31mAna", "A" * 25])
def test_an_imported_name_has_to_be_one_that_could_be_typed(name):
    table, game = won()
    with pytest.raises(Refused, match="could have typed"):
        archive.read(archive.export(table.referee.store, game).replace(b"Ana", json.dumps(name)[1:-1].encode()))


def test_an_imported_box_has_to_be_one_that_a_backup_can_hold():
    table, game = won()
    saved = json.loads(archive.export(table.referee.store, game))
    saved["box"] = {"name": "Ours", "data": "e30=", "pictures": {"../a.png": ""}}
    with pytest.raises(Refused, match="no name for a picture"):
        archive.read(json.dumps(saved).encode())
