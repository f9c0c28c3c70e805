"""The folder that holds a table's games, and the lock that keeps it to one running umpire."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.device.folders import write_private
from assistant.storage.journal import Journal, JournalError
from assistant.storage.syncing import make_folder

log = logging.getLogger(__name__)

JOURNAL = "journal.sqlite"
PHOTOS = "photos"
KEY = "key.v1"
KEY_BYTES = 32
BACKUP_EVERY_S = 300.0
"""While something happens. It bounds what a damaged database costs, and spares the SD card."""
BACKUP_BYTES_A_SECOND = 200_000
"""A backup copies the whole database, so from 60 MB on it is made more rarely."""


class DataFolderError(Exception):
    """The data folder cannot be used. The message says why."""


@dataclass(frozen=True)
class DataFolder:
    path: Path
    journal: Journal
    key: bytes
    """Signs the phones' cookies, so that they keep their seats over a restart."""
    listeners: list[Callable[[str], None]] = field(default_factory=list)
    """Each is told why an automatic backup failed."""


@contextmanager
def opened(path: Path) -> Iterator[DataFolder]:
    lock = FileLock(path / "lock", thread_local=False)
    try:
        make_folder(path, 0o700)
        lock.acquire(timeout=0)
        key = _key(path / KEY)
        journal = Journal(path / JOURNAL)
    except Timeout as error:
        raise DataFolderError(f"Another Umpire is using {path}. Stop it, or give this one another --data.") from error
    except (OSError, JournalError) as error:
        lock.release()
        reason = f"Cannot use {path} as the data folder: {error.strerror}." if isinstance(error, OSError) else error
        raise DataFolderError(str(reason)) from error
    folder = DataFolder(path, journal, key)
    try:
        with closing(journal), _backing_up(folder):
            yield folder
    finally:
        lock.release()


def _key(path: Path) -> bytes:
    if not path.exists() or path.stat().st_size != KEY_BYTES:
        write_private(path, secrets.token_bytes(KEY_BYTES))
    return path.read_bytes()


def _backup_pause_s(journal: Path) -> float:
    try:
        return max(BACKUP_EVERY_S, journal.stat().st_size / BACKUP_BYTES_A_SECOND)
    except OSError:
        return BACKUP_EVERY_S


@contextmanager
def _backing_up(folder: DataFolder) -> Iterator[None]:
    """Back the journal up every few minutes in which it changed, and once more at the end."""
    journal, stop = folder.journal, threading.Event()

    def keep_up() -> None:
        stopping = False
        saved = opened_at
        while not stopping:
            stopping = stop.wait(_backup_pause_s(folder.path / JOURNAL))
            if (version := journal.version) != saved:
                try:
                    journal.back_up()
                    saved = version
                except JournalError as error:
                    log.warning("%s", error)
                    for listener in folder.listeners:
                        listener(str(error))

    opened_at = journal.version
    thread = threading.Thread(target=keep_up, name="backup", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
