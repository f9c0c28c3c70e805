"""The folder that holds a table's games, and the lock that keeps it to one running umpire."""

import itertools
import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.storage.journal import Journal, JournalError
from assistant.storage.syncing import make_folder, write_private

log = logging.getLogger(__name__)

JOURNAL = "journal.sqlite"
PHOTOS = "photos"
KEY = "key.v1"
KEY_BYTES = 32
BACKUP_EVERY_S = 60.0
"""It bounds what a damaged journal costs. A backup writes only what changed, and nothing while nothing does."""
CHECK_EVERY = 24 * 60
"""The first backup of a run, and then one in this many, also reads both files whole."""
LAST_BACKUP_S = 5.0
"""Stopping waits no longer for a backup. One that is cut short rolls back, and the next run makes up for it."""


class DataFolderError(Exception):
    """The data folder cannot be used. The message says why."""


@dataclass(frozen=True)
class DataFolder:
    """An open and locked data folder."""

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


@contextmanager
def _backing_up(folder: DataFolder) -> Iterator[None]:
    """Bring the journal's backup up to date every minute, after a deletion, and once more at the end."""
    journal, stop = folder.journal, threading.Event()

    def back_up_until_stopped() -> None:
        reported = ""
        for number in itertools.count():
            journal.backup_due.wait(BACKUP_EVERY_S)
            journal.backup_due.clear()
            stopping = stop.is_set()
            try:
                journal.back_up(check=number % CHECK_EVERY == 0 and not stopping)
                reported = ""
            except JournalError as error:
                if str(error) != reported:
                    log.warning("%s", reported := str(error))
                    for listener in folder.listeners:
                        listener(reported)
            if stopping:
                return

    thread = threading.Thread(target=back_up_until_stopped, name="backup", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        journal.backup_due.set()
        thread.join(LAST_BACKUP_S)
