"""The automatic backup follows the journal, never holds less than it did, and takes over when it is ahead."""

import os
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from assistant.rules.box import Box
from assistant.storage import data_folder
from assistant.storage.journal import Entry, Journal, JournalError
from tests.assistant.referee.tables import Table
from tests.assistant.test_app import eventually

BACKUP = "journal.backup.sqlite"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.sqlite"


def rows(path):
    with closing(sqlite3.connect(path)) as db:
        return sorted(db.iterdump())


def add_game(journal, text=b"a game", events=3):
    game = journal.version + 1
    for _ in range(events):
        journal.append(b'"%s"' % text, b'"%s"' % (b"x" * 3000), (game, b"{}"))
    journal.append(b"{}", b"{}")
    return game


@pytest.mark.parametrize("share_of_wal", [0.5, 0])
def test_a_journal_that_lost_its_last_events_gives_way_to_the_backup(tmp_path, caplog, share_of_wal):
    (running := tmp_path / "running").mkdir()
    table = Table.playing("gain1", journal=Journal(running / "journal.sqlite"), camera=False)
    for _ in range(40):
        table.send("Ana", "pause", on=not table.view.snapshot.match.paused)
    table.press("roll")
    table.journal.back_up()
    killed = shutil.copytree(running, tmp_path / "killed")
    wal = killed / "journal.sqlite-wal"
    os.truncate(wal, int(wal.stat().st_size * share_of_wal)) if share_of_wal else wal.unlink()
    with data_folder.opened(killed) as folder:
        after = Table(folder.journal).view
    assert after.snapshot.match.state == table.view.snapshot.match.state
    assert after.version > table.view.version
    assert after.notice.text.startswith("The saved games were missing their last moves. I went back to the last")
    assert after.notice.text in caplog.text
    assert Journal(killed / BACKUP, read_only=True).entry(table.view.version) == table.journal.latest()


def test_a_journal_that_falls_behind_while_running_does_not_touch_the_backup(path):
    journal = Journal(path)
    add_game(journal)
    journal.back_up()
    whole = rows(path)
    with journal._db as db:
        db.execute("DELETE FROM events WHERE version > 2")
    with pytest.raises(JournalError, match="a restart brings back"):
        journal.back_up()
    journal.close()
    Journal(path).close()
    assert rows(path) == whole


def test_the_backup_of_another_journal_is_kept_aside(path):
    with closing(Journal(path)) as ours, closing(Journal(path.with_stem("theirs"))) as theirs:
        add_game(ours)
        ours.back_up()
        add_game(theirs, events=9)
    whole = rows(path)
    path.with_stem("theirs").replace(path)
    Journal(path).back_up()
    assert (rows(path.with_stem("journal.backup.other-1")), rows(path.with_name(BACKUP))) == (whole, rows(path))


def test_a_deleted_game_leaves_the_backup_at_once_and_does_not_return(tmp_path, path):
    with data_folder.opened(tmp_path) as folder:
        journal = folder.journal
        deleted, kept = add_game(journal, b"embarrassing"), add_game(journal)
        journal.back_up()
        assert b"embarrassing" in (tmp_path / BACKUP).read_bytes()
        journal.delete(deleted, b"{}", b"{}")
        eventually(lambda: b"embarrassing" not in (tmp_path / BACKUP).read_bytes())
    path.unlink()
    assert [game.id for game in Journal(path).games()] == [kept]


def test_the_backup_equals_the_journal_after_each_kind_of_change(path):
    def restore_more_of(game):
        with journal.batch() as batch:
            batch.extend(game, [Entry(batch.version + 1, 5.0, b"{}", b"{}")], b'"finished"')

    journal = Journal(path)
    for change in (
        lambda: add_game(journal),
        lambda: journal.keep_box(Box("zoob", "Ours", b"{}", {"a.png": b"a", "b.png": b"b"})),
        lambda: journal.append(b"{}", b"{}", (1, b'"resumed"')),
        lambda: restore_more_of(1),
        lambda: journal.mark_exported(1),
        lambda: (add_game(journal), journal.delete(1, b"{}", b"{}")),
        lambda: journal._db.executescript("DELETE FROM box_pictures WHERE name = 'a.png'"),
    ):
        change()
        journal.back_up()
        assert rows(path.with_name(BACKUP)) == rows(path)


def bytes_written():
    return int(Path("/proc/self/io").read_text().split()[3])


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="needs Linux's I/O counters")
def test_stopping_writes_what_changed_and_not_the_history(tmp_path, path):
    with data_folder.opened(tmp_path) as folder:
        folder.journal._db.execute("PRAGMA synchronous = OFF")
        for _ in range(100):
            add_game(folder.journal, events=20)
    with data_folder.opened(tmp_path) as folder:
        add_game(folder.journal)
        before = bytes_written()
    assert bytes_written() - before < 150_000 < path.stat().st_size / 40
    assert rows(tmp_path / BACKUP) == rows(path)


def test_stopping_does_not_wait_out_a_long_backup(tmp_path, monkeypatch):
    release, finished = threading.Event(), []
    monkeypatch.setattr(data_folder, "LAST_BACKUP_S", 0.01)
    monkeypatch.setattr(Journal, "back_up", lambda *_, check: finished.append(release.wait(20)))
    with data_folder.opened(tmp_path):
        pass
    assert finished == []
    release.set()


@pytest.mark.parametrize("page", [0, 12])
def test_a_damaged_backup_is_made_anew_while_the_journal_is_sound(path, page):
    journal = Journal(path)
    add_game(journal, events=30)
    journal.back_up()
    with path.with_name(BACKUP).open("r+b") as backup:
        backup.seek(page * 4096)
        backup.write(b"junk" * 1024)
    journal.back_up(check=True)
    assert rows(path.with_name(BACKUP)) == rows(path)


def test_the_backup_of_release_0_1_0_is_carried_on_and_takes_over(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[2] / "stored/0.1.0/data.zip", tmp_path)
    path = next(tmp_path.rglob("journal.sqlite"))
    released = path.with_name(BACKUP).read_bytes()
    with data_folder.opened(path.parent) as folder:
        games = folder.journal.games()
    assert (rows(path.with_name(BACKUP)), list(tmp_path.rglob("*-1.sqlite"))) == (rows(path), [])
    path.with_name(BACKUP).write_bytes(released)
    path.unlink()
    assert Journal(path).games() == games != []
