"""The journal's automatic backup: a second database that is brought up to date by copying only what changed.

It relies on three things. A game's row in `games` changes whenever its events do. Rows of all other tables are
inserted and deleted, but never updated. The highest version in `events` never falls.
"""

import logging
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from assistant.storage.journal import database

log = logging.getLogger(__name__)

_COPY_GAMES = """
    CREATE TEMP TABLE changed AS
        SELECT id FROM (SELECT * FROM main.games EXCEPT SELECT * FROM live.games)
        UNION SELECT id FROM (SELECT * FROM live.games EXCEPT SELECT * FROM main.games);
    DELETE FROM main.events AS old
        WHERE game IN changed AND NOT EXISTS (SELECT 1 FROM live.events WHERE version = old.version);
    INSERT INTO main.events
        SELECT * FROM live.events WHERE version > (SELECT ifnull(max(version), 0) FROM main.events);
    INSERT INTO main.events SELECT * FROM live.events AS new
        WHERE game IN changed AND NOT EXISTS (SELECT 1 FROM main.events WHERE version = new.version);
    DELETE FROM main.games WHERE id IN changed AND NOT EXISTS (SELECT 1 FROM main.events WHERE game = games.id);
    INSERT OR REPLACE INTO main.games SELECT * FROM live.games WHERE id IN changed
"""
"""A game leaves the backup only once its row and its events are both gone, which damage to a page does not do."""


def path_of(journal: Path) -> Path:
    return journal.with_stem(f"{journal.stem}.backup")


def update(journal: Path) -> None:
    """One transaction on a connection of its own, so play goes on. Damage that it raises is in the journal."""
    backup = path_of(journal)
    try:
        if _copy_changes(journal, backup):
            return
        set_aside(backup, "other")
    except sqlite3.Error as error:
        if not database.is_damage(error) or checked_version(backup) is not None:
            raise
        set_aside(backup)
    _copy_changes(journal, backup)


def check(journal: Path) -> None:
    """Read both databases whole, to find damage while one of them is still intact. A damaged backup is made anew."""
    with closing(database.connect_to_read(journal)) as db:
        database.check_all(db)
    if checked_version(backup := path_of(journal)) is None:
        set_aside(backup)
        _copy_changes(journal, backup)


def version(backup: Path) -> int:
    """Of the backup's last event, without checking it. 0 if it cannot be read."""
    try:
        with closing(_open(backup)) as db:
            return database.last_version(db)
    except sqlite3.Error:
        return 0


def checked_version(backup: Path) -> int | None:
    """Of the backup's last event, after reading every page. None if it is missing or damaged."""
    if not (backup.exists() and backup.stat().st_size):
        return None
    try:
        with closing(_open(backup)) as db:
            database.check_all(db)
            return database.last_version(db)
    except sqlite3.Error as error:
        if not database.is_damage(error):
            raise
        return None


def aside_name(path: Path, why: str = "damaged") -> Path:
    return next(name for n in count(1) if not (name := path.with_stem(f"{path.stem}.{why}-{n}")).exists())


def set_aside(path: Path, why: str = "damaged") -> None:
    aside = aside_name(path, why)
    for suffix in ("-journal", "-wal", "-shm", ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.replace(f"{aside}{suffix}")
            log.warning("%s is kept as %s%s.", part, aside.name, suffix)


def _open(backup: Path) -> sqlite3.Connection:
    """For writing too, since SQLite may have to roll back an update that was cut short."""
    return sqlite3.connect(f"{backup.resolve().as_uri()}?mode=rw", uri=True)


def _copy_changes(journal: Path, backup: Path) -> bool:
    """False, with nothing changed, if the backup is of another journal."""
    with closing(database.connect(backup, journal_mode="DELETE")) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        db.execute("ATTACH ? AS live", (f"{journal.resolve().as_uri()}?mode=ro",))
        db.execute("BEGIN")
        if database.last_version(db, "live") < database.last_version(db):
            raise database.Damage("the journal is behind its backup")
        same_time = "SELECT old.at = new.at FROM main.events old JOIN live.events new USING (version)"
        newest_shared = db.execute(f"{same_time} ORDER BY version DESC LIMIT 1").fetchone()
        if database.last_version(db) and newest_shared != (1,):
            return False
        for statement in _COPY_GAMES.split(";"):
            db.execute(statement)
        others = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT IN ('events', 'games')"
        for (table,) in db.execute(others).fetchall():
            key = ", ".join(name for (name,) in db.execute("SELECT name FROM pragma_table_info(?) WHERE pk", (table,)))
            old, new = f"SELECT {key} FROM main.{table}", f"SELECT {key} FROM live.{table}"
            db.execute(f"DELETE FROM main.{table} WHERE ({key}) IN ({old} EXCEPT {new})")
            db.execute(f"INSERT INTO main.{table} SELECT * FROM live.{table} WHERE ({key}) IN ({new} EXCEPT {old})")
        database.check_last(db)
    return True
