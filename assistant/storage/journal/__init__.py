"""Everything that happened at the table, in SQLite. It stores JSON and knows no rules."""

import copy
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple

from assistant.rules.box import Box
from assistant.storage.journal import auto_backup, database, recovery
from assistant.storage.journal.database import JournalError
from i18n import tr

__all__ = ["Entry", "Journal", "JournalError", "Listing"]

RESERVE_BYTES = 4 * 2**20
"""Disk space that is held back, so that a game can be deleted when the disk is full."""
_ADD_EVENT = "INSERT INTO events VALUES (?, ?, ?, ?, ?)"
_SET_GAME = "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)"


class Entry(NamedTuple):
    """One stored event, with the state that it led to."""

    version: int
    at: float
    """Seconds since 1970, for display alone: a Pi's date can be wrong or jump."""
    event: bytes
    snapshot: bytes


class Listing(NamedTuple):
    """A game as of its last event."""

    id: int
    version: int
    at: float
    summary: bytes


class Journal:
    """One event after another, each with the whole state that it led to. Without a path it lives in memory."""

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        self.path = path
        self.backup_due = threading.Event()
        """Set to have the backup brought up to date at once, so that a deleted game does not linger in it."""
        self.busy = ""
        """Why nothing can be written just now."""
        self._lock, self._is_batch = threading.Lock(), False
        try:
            if path and not read_only:
                self._free_reserve()
                self._db, note = recovery.connect(path), recovery.read_note(path)
            else:
                self._db, note = database.connect_to_read(path) if path else database.connect(None), recovery.Note()
        except sqlite3.Error as error:
            raise JournalError(f"Cannot open {path}: {database.cause(error)}.") from error
        except OSError as error:
            raise JournalError(f"Cannot open {path}: {error.strerror}.") from error
        latest = self.latest()
        self.version = max(latest.version if latest else 0, note.version)
        self.recovery = note.text if self.version == note.version else ""
        """What to tell the players, when a damaged database had to be replaced. The next event has to say it."""

    @contextmanager
    def _transaction(self, failure: str) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, nullcontext() if self._is_batch else self._db:
                yield self._db
        except sqlite3.Error as error:
            raise self._failure(failure, error) from error

    def _writing(self, failure: str) -> AbstractContextManager[sqlite3.Connection]:
        if self.busy:
            raise JournalError(self.busy)
        return self._transaction(failure)

    def _failure(self, failure: str, error: sqlite3.Error) -> JournalError:
        if self.path and database.is_damage(error):
            recovery.mark_damaged(self.path)
        return JournalError(tr("{failure}: {cause}.", failure=failure, cause=database.cause(error)))

    def append(self, event: bytes, snapshot: bytes, game: tuple[int, bytes] | None = None) -> int:
        """Put an event on disk and return its version. `game` is the id and summary of the game that it belongs to."""
        version, now = self.version + 1, time.time()
        with self._writing(tr("I cannot save that")) as db:
            db.execute(_ADD_EVENT, (version, game and game[0], now, event, snapshot))
            if game:
                # `games.at` orders the history. What is played here comes first, even when the clock has gone back.
                place = max(now, db.execute("SELECT ifnull(max(at), 0) FROM games").fetchone()[0])
                db.execute(_SET_GAME, (game[0], version, place, game[1]))
        self.version = version
        if self.recovery and self.path:
            self.recovery = ""
            with suppress(OSError):  # The event is saved, and the note's text counts only while there is none.
                recovery.write_note(self.path, recovery.Note(version))
        return version

    @contextmanager
    def batch(self) -> Iterator["Journal"]:
        """A journal whose writes all land in this one when the block ends, or none. Write nothing here meanwhile."""
        batch = copy.copy(self)
        batch._lock, batch._is_batch, batch.busy = threading.Lock(), True, ""
        try:
            with closing(database.connect(self.path)) as batch._db:
                if not self.path:
                    self._db.backup(batch._db)
                with batch._db:
                    yield batch
                if not self.path:
                    with self._lock:
                        batch._db.backup(self._db)
                self.version = batch.version
        except sqlite3.Error as error:
            raise self._failure(tr("I cannot save those games"), error) from error
        finally:
            self._checkpoint("TRUNCATE")

    def _checkpoint(self, mode: str) -> None:
        """Move the write-ahead log into the database if that can be done, on a connection that holds up no reader."""
        if self.path:
            with suppress(sqlite3.Error), closing(database.connect(self.path)) as db:
                db.executescript(f"PRAGMA busy_timeout = 500; PRAGMA wal_checkpoint({mode})")

    def extend(self, game: int, entries: Iterable[Entry], summary: bytes) -> None:
        """Add events from elsewhere, numbered on from `version`. An event that holds the table has to follow."""
        with self._transaction(tr("I cannot save that game")) as db:
            for entry in entries:
                db.execute(_ADD_EVENT, (entry.version, game, *entry[1:]))
            db.execute(_SET_GAME, (game, entry.version, entry.at, summary))
        self.version = entry.version

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._transaction(tr("I cannot read the saved games")) as db:
            return db.execute(query, values).fetchall()

    def _entries(self, clause: str, *values: int) -> list[Entry]:
        return [Entry(*row) for row in self._rows(f"SELECT version, at, event, snapshot FROM events {clause}", *values)]

    def latest(self, game: int | None = None) -> Entry | None:
        clause, values = ("", ()) if game is None else ("WHERE game = ?", (game,))
        return next(iter(self._entries(f"{clause} ORDER BY version DESC LIMIT 1", *values)), None)

    def entry(self, version: int) -> Entry | None:
        return next(iter(self._entries("WHERE version = ?", version)), None)

    def entries(self, game: int, until: int = 2**62) -> Iterator[Entry]:
        """A few at a time, since a game may be of any length."""
        after = 0
        while some := self._entries(
            "WHERE game = ? AND version > ? AND version <= ? ORDER BY version LIMIT 100", game, after, until
        ):
            yield from some
            after = some[-1].version

    def games(self, *, after: int = 0, skip: int = 0, most: int = -1) -> list[Listing]:
        """The games that have an event later than version `after`; the last played first."""
        query = """
            SELECT id, version, (SELECT at FROM events WHERE events.version = games.version), summary FROM games
            WHERE version > ? ORDER BY games.at DESC, version DESC LIMIT ? OFFSET ?
        """
        return [Listing(*row) for row in self._rows(query, after, most, skip)]

    def count_games(self) -> int:
        return int(self._rows("SELECT count(*) FROM games")[0][0])

    def events(self, game: int, after: int = 0) -> list[tuple[int, bytes]]:
        """Each later version of a game with its event, and without the weight of its state."""
        return self._rows(
            "SELECT version, event FROM events WHERE game = ? AND version > ? ORDER BY version", game, after
        )

    def times(self, game: int, until: int) -> list[float]:
        """When each event of a game happened, up to this version."""
        query = "SELECT at FROM events WHERE game = ? AND version <= ? ORDER BY version"
        return [at for (at,) in self._rows(query, game, until)]

    def beginnings(self) -> list[tuple[int, float]]:
        """Each game's id, and the time of its first event."""
        return self._rows("SELECT id, events.at FROM games JOIN events ON events.version = games.id")

    def mark_exported(self, game: int) -> None:
        with self._writing(tr("I cannot note the export")) as db:
            db.execute("INSERT OR IGNORE INTO exported VALUES (?)", (game,))

    def is_exported(self, game: int) -> bool:
        return bool(self._rows("SELECT 1 FROM exported WHERE game = ?", game))

    def delete(self, game: int, event: bytes, snapshot: bytes) -> None:
        """Remove a game, also on a full disk, and add an event that holds the table, so the version never falls."""
        self._free_reserve()
        try:
            self._delete(game, event, snapshot)
        except JournalError:
            self._checkpoint("RESTART")  # The log's own space can then be used again.
            self._delete(game, event, snapshot)
        self.version += 1
        self._checkpoint("RESTART")
        self.backup_due.set()
        self.keep_reserve()

    def _delete(self, game: int, event: bytes, snapshot: bytes) -> None:
        with self._writing(tr("I cannot delete that game")) as db:
            db.execute("DELETE FROM events WHERE game = ?", (game,))
            db.execute("DELETE FROM games WHERE id = ?", (game,))
            db.execute(_ADD_EVENT, (self.version + 1, None, time.time(), event, snapshot))

    def keep_reserve(self) -> None:
        """Hold back `RESERVE_BYTES` of the disk, if it can spare them."""
        with suppress(OSError):
            if self.path and shutil.disk_usage(self.path.parent).free > 2 * RESERVE_BYTES:
                self.path.with_suffix(".reserve").write_bytes(bytes(RESERVE_BYTES))

    def _free_reserve(self) -> None:
        with suppress(OSError):
            if self.path:
                self.path.with_suffix(".reserve").unlink()

    def keep_box(self, box: Box) -> None:
        with self._writing(tr("I cannot save the box")) as db:
            db.execute("INSERT OR IGNORE INTO boxes VALUES (?, ?, ?, ?)", (box.digest, box.game, box.name, box.data))
            pictures = [(box.digest, name, picture) for name, picture in box.pictures.items()]
            db.executemany("INSERT OR IGNORE INTO box_pictures VALUES (?, ?, ?)", pictures)

    def box(self, digest: str) -> Box:
        with self._transaction(tr("I cannot read the game's box")) as db:
            row = db.execute("SELECT game, name, data FROM boxes WHERE digest = ?", (digest,)).fetchone()
            pictures = dict(db.execute("SELECT name, picture FROM box_pictures WHERE digest = ?", (digest,)))
        if row is None:
            raise JournalError(tr("The box of this game is missing from the saved games."))
        return Box(row[0], row[1], row[2], pictures)

    def back_up(self, *, check: bool = False) -> None:
        """Safe to call from another thread while events are written. `check` also reads both files whole."""
        try:
            if self.path:
                auto_backup.update(self.path)
                if check:
                    auto_backup.check(self.path)
        except sqlite3.Error as error:
            raise self._failure(tr("I cannot make a backup"), error) from error
        except OSError as error:
            raise JournalError(tr("I cannot make a backup: {cause}.", cause=str(error.strerror))) from error

    def close(self) -> None:
        with self._lock:
            self._db.close()
