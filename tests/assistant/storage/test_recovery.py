"""Damage, a failing disk and a jumping clock: each is told, and the version never falls."""

import itertools
import os
import sqlite3
import time
from contextlib import closing

import pytest

from assistant import app
from assistant.referee import RefereeThread, Refused, thread
from assistant.storage import data_folder, syncing
from assistant.storage.history import History
from assistant.storage.journal import Journal
from assistant.storage.photos import PhotoStore
from tests.assistant.referee.tables import START, Table
from tests.assistant.test_app import eventually
from tools.trials.server import LOOPBACK, Phone

JUNK = b"not a database" * 999


class Killed(BaseException):
    pass


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.sqlite"


def played(path):
    """A game with one move after its backup. Returns the version."""
    table = Table.playing("gain1", journal=Journal(path), camera=False)
    table.journal.back_up()
    table.press("roll")
    table.journal.close()
    return table.view.version


def reopened(path):
    with closing(Journal(path)) as journal:
        return Table(journal).view


def test_a_recovery_may_be_cut_short_at_any_step(tmp_path, monkeypatch):
    def cut(*arguments):
        if next(steps) == last_step:
            raise Killed

    monkeypatch.setattr(os, "fsync", cut)
    for last_step in itertools.count():
        path, steps = tmp_path / f"{last_step}.sqlite", itertools.repeat(None)
        version = played(path)
        path.write_bytes(JUNK)
        steps = itertools.count()
        try:
            Journal(path).close()
            break
        except Killed:
            after = reopened(path)
        assert (after.phase, after.version > version) == ("playing", True)
        assert "last backup" in after.notice.text
        assert JUNK in [aside.read_bytes() for aside in tmp_path.glob(f"{last_step}.damaged-*")]
    monkeypatch.undo()
    assert last_step >= 5
    assert "last backup" in reopened(path).notice.text
    assert reopened(path).notice is None


def test_the_version_rises_over_a_second_damage(path):
    versions = [played(path)]
    for _ in range(2):
        path.write_bytes(JUNK)
        versions.append(reopened(path).version)
    assert versions == sorted(set(versions))


def test_a_damaged_backup_is_kept_aside_too_and_the_table_can_play(path):
    played(path)
    path.write_bytes(JUNK)
    path.with_stem("journal.backup").write_bytes(JUNK)
    after = reopened(path)
    assert (after.phase, "The backup is damaged" in after.notice.text) == ("lobby", True)
    assert path.with_stem("journal.backup.damaged-1").read_bytes() == JUNK
    assert reopened(path).notice is None


def garble(path, table, column):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(f"UPDATE {table} SET {column} = x'7bff' WHERE version = (SELECT max(version) FROM {table})")


def test_a_garbled_last_event_brings_back_the_backup(path):
    played(path)
    garble(path, "events", "snapshot")
    assert "last backup" in reopened(path).notice.text


def test_damage_that_a_backup_meets_is_told_and_spares_the_earlier_backup(tmp_path, path, monkeypatch):
    monkeypatch.setattr(data_folder, "BACKUP_EVERY_S", 0.02)
    played(path)
    with app.running(tmp_path, host=LOOPBACK, port=0, camera=None) as umpire:
        phone = Phone(umpire.port)
        phone.join(umpire.code)
        garble(path, "games", "summary")
        status, page = phone.request("/history")
        assert (status, b"cannot be read" in page) == (409, True)
        umpire.referee_thread.store.journal.append(b"{}", b"{}")
        eventually(lambda: "restart brings back" in str(umpire.referee_thread.current.notice))
    assert "last backup" in reopened(path).notice.text


def test_a_full_disk_is_told_and_loses_nothing(path):
    table = Table.playing("gain1", journal=Journal(path), camera=False)
    table.journal._db.execute("PRAGMA max_page_count = 1")

    def fill():
        for _ in range(20):
            table.send("Ana", "pause", on=not table.view.snapshot.match.paused)

    with pytest.raises(Refused, match="the disk is full"):
        fill()
    assert reopened(path).snapshot == table.view.snapshot
    table.journal._db.execute("PRAGMA max_page_count = 9999")
    fill()
    assert reopened(path).version == table.view.version


@pytest.mark.parametrize("jump_s", [-3e7, 3e7])
def test_a_jumping_clock_is_told_and_changes_no_order(monkeypatch, jump_s):
    table = Table.playing("gain1", camera=False)
    first, referee_thread, now = table.view.snapshot.match.id, RefereeThread(table.referee), time.time
    referee_thread.start()
    monkeypatch.setattr(time, "time", lambda: now() + jump_s)
    assert referee_thread.send("Ana", {"do": "rematch", "game": first}) is None
    referee_thread.stop()
    assert referee_thread.current.notice.text == thread.JUMPED
    assert [game["id"] for game in History(referee_thread.store).overview()["games"]] == [
        referee_thread.current.snapshot.match.id,
        first,
    ]


def test_a_foul_made_while_the_umpire_was_off_is_called(path):
    Table.playing("gain1", journal=Journal(path)).press("roll", START)
    after = Table(Journal(path))
    after.show("rrbg | bg | rrbbg | rbgg", 2)
    assert after.tracks(START)
    assert "Ben's mat" in " ".join(after.view.call.steps)


def test_a_moves_picture_is_synced_with_its_folders(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(syncing, "sync", synced.append)
    photos = PhotoStore(tmp_path / "photos")
    photos.keep(1, b"pixels")
    photos.close()
    assert synced == [tmp_path, tmp_path / "photos/draft", tmp_path / "photos"]
