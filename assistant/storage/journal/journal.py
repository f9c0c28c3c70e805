"""Writing and reading events."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from assistant.rules.box import Box
from assistant.storage.journal import auto_backup, recovery, storage
from assistant.storage.journal.storage import JournalError


class Entry(NamedTuple):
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
        self._lock = threading.Lock()
        try:
            self._db = storage.connect_to_read(path) if path and read_only else self._open()
            note = recovery.read_note(path) if path and not read_only else recovery.Note()
        except sqlite3.Error as error:
            raise JournalError(f"Cannot open {path}: {storage.cause(error)}.") from error
        except OSError as error:
            raise JournalError(f"Cannot open {path}: {error.strerror}.") from error
        latest = self.latest()
        self.version = max(latest.version if latest else 0, note.version)
        self.recovery = note.text if self.version == note.version else ""
        """What to tell the players, when a damaged database had to be replaced. The next event has to say it."""

    def _open(self) -> sqlite3.Connection:
        return recovery.connect(self.path) if self.path else storage.connect(None)

    @contextmanager
    def _transaction(self, doing: str) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.Error as error:
            raise self._failure(doing, error) from error

    def _failure(self, doing: str, error: sqlite3.Error) -> JournalError:
        if self.path and storage.is_damage(error):
            recovery.mark_damaged(self.path)
        return JournalError(f"I cannot {doing}: {storage.cause(error)}.")

    def append(self, event: bytes, snapshot: bytes, game: tuple[int, bytes] | None = None) -> int:
        """Put an event on disk and return its version. `game` is the id and summary of the game that it belongs to."""
        version, now = self.version + 1, time.time()
        with self._transaction("save that") as db:
            db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", (version, game and game[0], now, event, snapshot))
            if game:
                db.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", (game[0], version, now, game[1]))
        self.version = version
        if self.recovery and self.path:
            self.recovery = ""
            with suppress(OSError):  # The event is saved, and the note's text counts only while there is none.
                recovery.write_note(self.path, recovery.Note(version))
        return version

    def adopt(self, entries: Sequence[Entry], summary: bytes, event: bytes, snapshot: bytes) -> None:
        """Add a whole game, numbered on from `version`, and after it one event that holds the table as it was."""
        game, last = entries[0].version, entries[-1]
        rows: list[tuple[object, ...]] = [(entry.version, game, *entry[1:]) for entry in entries]
        rows.append((last.version + 1, None, time.time(), event, snapshot))
        with self._transaction("save that game") as db:
            db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", rows)
            db.execute("INSERT INTO games VALUES (?, ?, ?, ?)", (game, last.version, last.at, summary))
        self.version = last.version + 1

    def _entries(self, clause: str, *values: int) -> list[Entry]:
        with self._transaction("read the saved games") as db:
            return [
                Entry(*row) for row in db.execute(f"SELECT version, at, event, snapshot FROM events {clause}", values)
            ]

    def latest(self, game: int | None = None) -> Entry | None:
        clause, values = ("", ()) if game is None else ("WHERE game = ?", (game,))
        return next(iter(self._entries(f"{clause} ORDER BY version DESC LIMIT 1", *values)), None)

    def entry(self, version: int) -> Entry | None:
        return next(iter(self._entries("WHERE version = ?", version)), None)

    def entries(self, game: int) -> list[Entry]:
        return self._entries("WHERE game = ? ORDER BY version", game)

    def games(self, *, after: int = 0, skip: int = 0, most: int = -1) -> list[Listing]:
        """The games that have an event later than version `after`; the last played first."""
        query = "SELECT id, version, at, summary FROM games WHERE version > ? ORDER BY version DESC LIMIT ? OFFSET ?"
        with self._transaction("read the saved games") as db:
            return [Listing(*row) for row in db.execute(query, (after, most, skip))]

    def count_games(self) -> int:
        with self._transaction("read the saved games") as db:
            return int(db.execute("SELECT count(*) FROM games").fetchone()[0])

    def events(self, game: int, after: int = 0) -> list[tuple[int, bytes]]:
        """Each later version of a game with its event, and without the weight of its state."""
        query = "SELECT version, event FROM events WHERE game = ? AND version > ? ORDER BY version"
        with self._transaction("read the saved games") as db:
            return db.execute(query, (game, after)).fetchall()

    def has_game_from(self, at: float) -> bool:
        """Whether a game began at this very instant, which is how the same game is known again."""
        with self._transaction("read the saved games") as db:
            query = "SELECT 1 FROM games JOIN events ON events.version = games.id WHERE events.at = ?"
            return db.execute(query, (at,)).fetchone() is not None

    def mark_exported(self, game: int) -> None:
        with self._transaction("note the export") as db:
            db.execute("INSERT OR IGNORE INTO exported VALUES (?)", (game,))

    def is_exported(self, game: int) -> bool:
        with self._transaction("read the saved games") as db:
            return db.execute("SELECT 1 FROM exported WHERE game = ?", (game,)).fetchone() is not None

    def delete(self, game: int) -> None:
        """The newest event has to belong to another game or to none, or the version would fall."""
        with self._transaction("delete that game") as db:
            db.execute("DELETE FROM events WHERE game = ?", (game,))
            db.execute("DELETE FROM games WHERE id = ?", (game,))
        self.backup_due.set()

    def keep_box(self, box: Box) -> None:
        with self._transaction("save the box") as db:
            db.execute("INSERT OR IGNORE INTO boxes VALUES (?, ?, ?, ?)", (box.digest, box.game, box.name, box.data))
            pictures = [(box.digest, name, picture) for name, picture in box.pictures.items()]
            db.executemany("INSERT OR IGNORE INTO box_pictures VALUES (?, ?, ?)", pictures)

    def box(self, digest: str) -> Box:
        with self._transaction("read the game's box") as db:
            row = db.execute("SELECT game, name, data FROM boxes WHERE digest = ?", (digest,)).fetchone()
            pictures = dict(db.execute("SELECT name, picture FROM box_pictures WHERE digest = ?", (digest,)))
        if row is None:
            raise JournalError("The box of this game is missing from the saved games.")
        return Box(row[0], row[1], row[2], pictures)

    def back_up(self, *, check: bool = False) -> None:
        """Safe to call from another thread while events are written. `check` also reads both files whole."""
        try:
            if self.path:
                auto_backup.update(self.path)
                if check:
                    auto_backup.check(self.path)
        except sqlite3.Error as error:
            raise self._failure("make a backup", error) from error
        except OSError as error:
            raise JournalError(f"I cannot make a backup: {error.strerror}.") from error

    def close(self) -> None:
        with self._lock:
            self._db.close()
