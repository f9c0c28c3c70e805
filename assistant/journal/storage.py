"""The database file: its schema, its backups, and what happens when it is damaged."""

import logging
import os
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

log = logging.getLogger(__name__)

SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE events (
    version INTEGER PRIMARY KEY, game INTEGER, at REAL NOT NULL, event BLOB NOT NULL, snapshot BLOB NOT NULL
);
CREATE INDEX events_by_game ON events (game, version);
CREATE TABLE games (id INTEGER PRIMARY KEY, version INTEGER NOT NULL, at REAL NOT NULL, summary BLOB NOT NULL);
CREATE TABLE boxes (digest TEXT PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL);
CREATE TABLE box_pictures (digest TEXT NOT NULL, name TEXT NOT NULL, picture BLOB NOT NULL, PRIMARY KEY (digest, name));
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "the disk is read-only",
    "SQLITE_CANTOPEN": "the data folder cannot be written to",
    "SQLITE_IOERR": "the disk does not take it; it may be full or worn out",
    "SQLITE_CORRUPT": "the database is damaged; a restart brings back the last backup",
}


class JournalError(Exception):
    """The journal cannot be opened or written. The message is for the players."""


def cause(error: sqlite3.Error) -> str:
    name = getattr(error, "sqlite_errorname", "")
    return next((text for prefix, text in _CAUSES.items() if name.startswith(prefix)), str(error))


def is_damage(error: sqlite3.Error) -> bool:
    return str(getattr(error, "sqlite_errorname", "")).startswith(_DAMAGE)


def connect(path: Path | None) -> sqlite3.Connection:
    db = sqlite3.connect(path or ":memory:", check_same_thread=False)
    try:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise JournalError(f"{path} was written by a newer Umpire. Upgrade to open it.")
        db.execute("PRAGMA journal_mode = WAL")
        # With less than FULL, a power cut may take back events that the players have already seen.
        db.execute("PRAGMA synchronous = FULL")
        if version == 0:
            db.executescript(_SCHEMA)
        # Reading what a start needs finds damage that matters now, in a time that does not grow with the history.
        db.execute("SELECT snapshot FROM events ORDER BY version DESC LIMIT 1").fetchall()
        db.execute("SELECT summary FROM games ORDER BY id DESC LIMIT 1").fetchall()
    except (sqlite3.Error, JournalError):
        db.close()
        raise
    return db


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Safe beside a running umpire: it never mends or writes."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)


def backup_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}.backup{path.suffix}")


def suspect_path(path: Path) -> Path:
    """Exists when damage was met while running, so that the next start recovers."""
    return path.with_name(f"{path.name}.suspect")


def back_up(path: Path) -> None:
    """Replace the backup with a checked copy, through a connection of its own so that play goes on."""
    draft = path.with_name(f"{path.name}.draft")
    draft.unlink(missing_ok=True)
    try:
        with closing(connect_to_read(path)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if copy.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise JournalError("The database is damaged, so the earlier backup is kept.")
        put_in_place(draft, backup_path(path))
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    """Rename a finished file so that a power cut leaves the old one or the new one, whole."""
    _sync(draft)
    draft.replace(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def recover(path: Path) -> str:
    """Keep a damaged database aside and put the backup in its place. Returns what to tell the players."""
    aside = next(
        name for n in count(1) if not (name := path.with_name(f"{path.stem}.damaged-{n}{path.suffix}")).exists()
    )
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.replace(f"{aside}{suffix}")
    suspect_path(path).unlink(missing_ok=True)
    fate, kept = ("damaged", f" The file is kept as {aside.name}.") if aside.exists() else ("missing", "")
    log.error("%s is %s.%s", path, fate, kept)
    if not backup_path(path).exists():
        return f"The saved games were {fate}, and there is no backup.{kept}"
    draft = path.with_name(f"{path.name}.draft")
    shutil.copyfile(backup_path(path), draft)
    put_in_place(draft, path)
    return f"The saved games were {fate}, so I went back to the last backup.{kept}"
