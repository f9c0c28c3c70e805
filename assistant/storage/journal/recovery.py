"""How the backup takes over from a journal that is damaged, missing or behind it. Any step may be cut short."""

import logging
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

import msgspec

from assistant.storage.journal import auto_backup, database
from assistant.storage.syncing import put_in_place, sync, write_private
from i18n import joined, tr
from i18n.stored import StoredText, decode, encode

log = logging.getLogger(__name__)

LEAP = 1_000_000
"""Versions skipped by a recovery. More than can have been lost, so that the version never falls."""


class Note(msgspec.Struct, frozen=True):
    """What the last recovery left in a file beside the journal, where it outlasts the next damage. A stored format."""

    version: int = 0
    """Events go on from here."""
    text: StoredText = ""
    """What the players have yet to be told."""


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}.{ending}")


def mark_damaged(path: Path) -> None:
    """Damage was met while running: have the next start recover. On a disk that takes nothing, it is met again."""
    with suppress(OSError):
        _beside(path, "suspect").touch()
        sync(path.parent)


def read_note(path: Path) -> Note:
    try:
        return decode(_beside(path, "recovery").read_bytes(), Note)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return Note()


def write_note(path: Path, note: Note) -> None:
    write_private(_beside(path, "recovery"), encode(note))


def connect(path: Path) -> sqlite3.Connection:
    """Open the journal, or the backup in its place if that is the newest intact copy."""
    backup = auto_backup.path_of(path)
    fault = tr("The saved games were damaged.") if path.exists() else tr("The saved games were missing.")
    lost = not (path.exists() and path.stat().st_size) and backup.exists()
    if not (lost or _beside(path, "suspect").exists()):
        try:
            db = database.connect(path)
            # SQLite opens a database whose -wal file is cut short or gone without complaint, at an earlier event.
            if database.last_version(db) >= auto_backup.version(backup) or auto_backup.checked_version(backup) is None:
                return db
            db.close()
            fault = tr("The saved games were missing their last moves.")
        except sqlite3.Error as error:
            if not database.is_damage(error):
                raise
    _recover(path, fault)
    return database.connect(path)


def _recover(path: Path, fault: str) -> None:
    """Keep the journal aside, put the backup in its place, and leave a note for the players."""
    backup = auto_backup.path_of(path)
    version = auto_backup.checked_version(backup)
    if version is not None:
        outcome = tr("I went back to the last backup.")
    else:
        outcome = tr("The backup is damaged.") if backup.exists() else tr("There is no backup.")
    kept = tr("The file is kept as {name}.", name=auto_backup.aside_name(path).name) if path.exists() else ""
    text = joined(fault, outcome, kept)
    log.error("%s: %s", path, text)
    write_note(path, Note(max(version or 0, read_note(path).version) + LEAP, text))
    # Without its -wal file a database may look intact again, but lacks the last events.
    _beside(path, "suspect").touch()
    sync(path.parent)
    auto_backup.set_aside(path)
    if version is None:
        auto_backup.set_aside(backup)
    else:
        shutil.copyfile(backup, temporary := _beside(path, "draft"))
        put_in_place(temporary, path)
    _beside(path, "suspect").unlink()
    sync(path.parent)
