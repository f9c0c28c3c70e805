"""The automatic backup, and how it takes over from a damaged database. Any step may be cut short and tried again."""

import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import msgspec

from assistant.storage.journal import storage
from assistant.storage.syncing import put_in_place, sync

log = logging.getLogger(__name__)

LEAP = 1_000_000
"""Versions skipped by a recovery. More than can have been lost, so that the version never falls."""


class Note(msgspec.Struct, frozen=True):
    """Of the last recovery. It lies beside the database, and so outlasts the next damage. This is a stored format."""

    version: int = 0
    """Events go on from here."""
    text: str = ""
    """What the players have yet to be told."""


def backup_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}.backup{path.suffix}")


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}.{ending}")


def condemn(path: Path) -> None:
    """Damage was met while running: have the next start recover. On a disk that takes nothing, it is met again."""
    with suppress(OSError):
        _beside(path, "suspect").touch()
        sync(path.parent)


def is_due(path: Path) -> bool:
    # An empty or missing file opens without complaint, and would soon replace the backup of what it held.
    lost = not (path.exists() and path.stat().st_size) and backup_path(path).exists()
    return lost or _beside(path, "suspect").exists()


def read_note(path: Path) -> Note:
    try:
        return msgspec.json.decode(_beside(path, "recovery").read_bytes(), type=Note)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return Note()


def write_note(path: Path, note: Note) -> None:
    draft = _beside(path, "recovery.draft")
    draft.write_bytes(msgspec.json.encode(note))
    put_in_place(draft, _beside(path, "recovery"))


def back_up(path: Path) -> None:
    """Replace the backup with a checked copy, through a connection of its own so that play goes on."""
    draft = _beside(path, "draft")
    draft.unlink(missing_ok=True)
    try:
        with closing(storage.connect_to_read(path)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            storage.check_all(copy)
        put_in_place(draft, backup_path(path))
    finally:
        draft.unlink(missing_ok=True)


def recover(path: Path) -> None:
    """Keep a damaged database aside, put the backup in its place, and leave a note for the players."""
    backup, aside = backup_path(path), _aside(path)
    fate, kept = ("damaged", f" The file is kept as {aside.name}.") if path.exists() else ("missing", "")
    log.error("%s is %s.%s", path, fate, kept)
    version = _last_version(backup)
    if version is not None:
        sequel = "so I went back to the last backup"
    else:
        sequel = "and the backup is damaged" if backup.exists() else "and there is no backup"
    text = f"The saved games were {fate}, {sequel}.{kept}"
    write_note(path, Note(max(version or 0, read_note(path).version) + LEAP, text))
    # Without its -wal file a database may look sound again, but lacks the last events.
    _beside(path, "suspect").touch()
    sync(path.parent)
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.replace(f"{aside}{suffix}")
    if version is not None:
        shutil.copyfile(backup, draft := _beside(path, "draft"))
        put_in_place(draft, path)
    elif backup.exists():
        backup.replace(_aside(backup))
    _beside(path, "suspect").unlink()
    sync(path.parent)


def _aside(path: Path) -> Path:
    return next(name for n in count(1) if not (name := path.with_stem(f"{path.stem}.damaged-{n}")).exists())


def _last_version(backup: Path) -> int | None:
    """None if there is no sound backup."""
    if not (backup.exists() and backup.stat().st_size):
        return None
    try:
        with closing(storage.connect_to_read(backup)) as db:
            storage.check_all(db)
            return int(db.execute("SELECT ifnull(max(version), 0) FROM events").fetchone()[0])
    except sqlite3.Error as error:
        if not storage.is_damage(error):
            raise
        return None
