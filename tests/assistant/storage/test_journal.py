import errno
import shutil
import sqlite3
from contextlib import closing

import pytest

from assistant.referee import Refused
from assistant.rules.box import Box
from assistant.storage import data_folder
from assistant.storage.journal import Journal, JournalError
from tests.assistant.referee.tables import START, Table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.sqlite"


def test_a_restart_resumes_the_game_and_reads_what_moved_meanwhile(path):
    before = Table.playing("gain1", journal=Journal(path))
    before.press("roll", START)
    after = Table(Journal(path))
    assert after.view.json("Ana")["game"] == before.view.json("Ana")["game"]
    after.show("rbg | rrbg | rbbg | rbgg")
    assert after.view.version == before.view.version + 1
    assert after.tracks("rbg | rrbg | rbbg | rbgg")


def test_commits_are_synced(path):
    assert Journal(path)._db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_an_event_that_cannot_be_saved_is_not_shown(path):
    table = Table.playing("gain1", journal=Journal(path), camera=False)
    table.journal._db.execute("PRAGMA query_only = ON")
    with pytest.raises(Refused, match="read-only"):
        table.answer("Ana", "draw", "draw")
    assert table.turn == 0
    table.journal._db.execute("PRAGMA query_only = OFF")
    table.answer("Ana", "draw", "draw")
    assert table.view.state.turn.card == "gain1"


@pytest.mark.parametrize("damage", [b"", b"not a database" * 999])
def test_a_damaged_database_is_kept_aside_and_the_backup_takes_over(path, damage):
    table = Table.playing("gain1", journal=Journal(path), camera=False)
    table.journal.back_up()
    table.press("roll")
    table.journal.close()
    path.write_bytes(damage)
    after = Table(Journal(path))
    assert (after.view.phase, after.turn) == ("playing", 0)
    assert "last backup" in after.view.notice.text
    assert after.view.version > table.view.version
    assert path.with_name("journal.damaged-1.sqlite").read_bytes() == damage


def test_a_newer_database_is_refused_untouched(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    stored = path.read_bytes()
    with pytest.raises(JournalError, match="newer Umpire"):
        Journal(path)
    assert path.read_bytes() == stored


def test_a_box_is_found_again_by_its_content():
    journal, box = Journal(None), Box("zoob", "Ours", b"{}", {"board.png": b"pixels"})
    journal.keep_box(box)
    journal.keep_box(box)
    assert journal.box(box.digest) == box


def test_a_second_umpire_on_the_same_folder_refuses_to_start(tmp_path):
    with data_folder.opened(tmp_path) as first:
        second = data_folder.opened(tmp_path)
        with pytest.raises(data_folder.DataFolderError, match="Another Umpire"):
            second.__enter__()
    with data_folder.opened(tmp_path) as later:
        assert later.key == first.key


def backed_up(path):
    table = Table.playing("gain1", journal=Journal(path), camera=False)
    table.journal.back_up()
    return table


def test_a_missing_database_comes_back_from_the_backup(path):
    backed_up(path).journal.close()
    path.unlink()
    after = Table(Journal(path))
    assert after.view.phase == "playing"
    assert after.view.notice.text == "The saved games were missing. I went back to the last backup."


def test_a_recovery_that_fails_halfway_is_tried_again(path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    backed_up(path).journal.close()
    path.write_bytes(b"not a database" * 999)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", full)
        with pytest.raises(JournalError, match="No space"):
            Journal(path)
    assert Table(Journal(path)).view.phase == "playing"


def test_a_database_that_vanishes_in_play_does_not_empty_the_backup(path):
    table, backup = backed_up(path), path.with_name("journal.backup.sqlite")
    kept = backup.read_bytes()
    path.unlink()
    with pytest.raises(JournalError, match="backup"):
        table.journal.back_up()
    assert backup.read_bytes() == kept
