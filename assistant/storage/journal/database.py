"""The database file: its schema, and how damage shows."""

import sqlite3
from pathlib import Path

import msgspec

from i18n import tr

_MIGRATIONS = {
    2: """
    CREATE TABLE events (
        version INTEGER PRIMARY KEY, game INTEGER, at REAL NOT NULL, event BLOB NOT NULL, snapshot BLOB NOT NULL
    );
    CREATE INDEX events_by_game ON events (game, version);
    CREATE TABLE games (id INTEGER PRIMARY KEY, version INTEGER NOT NULL, at REAL NOT NULL, summary BLOB NOT NULL);
    CREATE TABLE boxes (digest TEXT PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL);
    CREATE TABLE box_pictures (
        digest TEXT NOT NULL, name TEXT NOT NULL, picture BLOB NOT NULL, PRIMARY KEY (digest, name)
    );
    CREATE INDEX games_by_version ON games (version);
    """,
    3: """
    CREATE INDEX games_by_date ON games (at, version);
    CREATE TABLE exported (game INTEGER PRIMARY KEY);
    INSERT INTO exported SELECT id FROM games JOIN events USING (version) WHERE instr(snapshot, '"sealed":true,"rem');
    """,
}
"""By the `user_version` that each leads to, in a transaction of its own. Never change a released one."""
SCHEMA_VERSION = max(_MIGRATIONS)

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_CAUSES = {
    "SQLITE_FULL": tr("the disk is full"),
    "SQLITE_READONLY": tr("the disk is read-only"),
    "SQLITE_CANTOPEN": tr("the data folder cannot be written to"),
    "SQLITE_IOERR": tr("the disk does not take it; it may be full or worn out"),
}


class JournalError(Exception):
    """The journal cannot be opened or written. The message is for the players."""


class Damage(sqlite3.DatabaseError):
    """Damage that SQLite reads without complaint."""


def cause(error: sqlite3.Error) -> str:
    if is_damage(error):
        return tr("the database is damaged; a restart brings back the last backup")
    name = getattr(error, "sqlite_errorname", "")
    return next((text for prefix, text in _CAUSES.items() if name.startswith(prefix)), str(error))


def is_damage(error: sqlite3.Error) -> bool:
    return isinstance(error, Damage) or str(getattr(error, "sqlite_errorname", "")).startswith(_DAMAGE)


def connect(path: Path | None, journal_mode: str = "WAL") -> sqlite3.Connection:
    db = sqlite3.connect(path.resolve().as_uri() if path else ":memory:", uri=True, check_same_thread=False)
    try:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise JournalError(f"{path} was written by a newer Umpire. Upgrade to open it.")
        if version:
            check_last(db)
        db.execute(f"PRAGMA journal_mode = {journal_mode}")
        # With less than FULL, a power cut may take back events that the players have already seen.
        db.execute("PRAGMA synchronous = FULL")
        for reached, migration in _MIGRATIONS.items():
            if reached > version:
                db.executescript(f"BEGIN; {migration} PRAGMA user_version = {reached}; COMMIT;")
    except (sqlite3.Error, JournalError):
        db.close()
        raise
    return db


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Safe beside a running umpire: it never mends or writes."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)


def last_version(db: sqlite3.Connection, schema: str = "main") -> int:
    return int(db.execute(f"SELECT ifnull(max(version), 0) FROM {schema}.events").fetchone()[0])


def check_last(db: sqlite3.Connection) -> None:
    """Reading what a start needs finds damage that matters now, in a time that does not grow with the history."""
    try:
        for query in ("snapshot FROM events ORDER BY version", "summary FROM games ORDER BY id"):
            for (stored,) in db.execute(f"SELECT {query} DESC LIMIT 1").fetchall():
                msgspec.json.decode(stored)
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise Damage(str(error)) from error


def check_all(db: sqlite3.Connection) -> None:
    """Reads every page. Raises sqlite3.Error."""
    check_last(db)
    if (verdict := db.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
        raise Damage(verdict)
