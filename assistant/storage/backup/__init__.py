"""What the owner's page does: backing up, restoring and deleting games."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import IO, Any

import msgspec

from assistant.rules.moves import Refused
from assistant.storage.backup.restore import BackupReader, Restore
from assistant.storage.backup.writer import BackupWriter
from assistant.storage.boxes.zips import BadZip
from assistant.storage.export import WHERE_FILES_GO
from assistant.storage.game_store import GameStore
from assistant.storage.history import History
from assistant.storage.journal import JournalError
from assistant.storage.library import Library
from assistant.storage.syncing import StagedFiles
from i18n import joined, tr

_RESTORING = tr("A backup is being restored. Try again when that is done.")


class Backups:
    """Backups for the owner, one at a time. Refusals are ValueErrors, in words for them."""

    def __init__(self, store: GameStore, history: History, library: Library, announce: Callable[[str], None]) -> None:
        self._store, self._history, self._library, self._announce = store, history, library, announce
        self.progress: dict[str, Any] = {}
        """`doing` and `share` while there is work. After a restore, its `report` or `problem`."""

    def _show(self, doing: str, share: float) -> None:
        self.progress = {"doing": doing, "share": share}

    def check_ready(self) -> None:
        if self._store.prompts:
            raise Refused(
                tr("A game is on, and a backup holds every secret. Finish it, or choose End game in the menu.")
            )

    def make(self) -> Iterator[bytes]:
        """The backup's bytes. A refusal comes at once, and not with the first of them."""

        def begin() -> BackupWriter:
            self.check_ready()
            if match := self._store.snapshot.match:
                with suppress(JournalError):  # A disk that fails is when a backup is needed most.
                    self._store.journal.mark_exported(match.id)
            return BackupWriter(self._store, self._library, self._show)

        def stream(writer: BackupWriter) -> Iterator[bytes]:
            try:
                yield from writer
            finally:
                self.progress = {}

        writer = self._history.call(begin)
        self._announce(tr("The owner is downloading a backup of all games."))
        return stream(writer)

    def free_bytes(self) -> int:
        return shutil.disk_usage(self._library.data).free

    def restore(self, upload: IO[bytes]) -> list[str]:
        """Add what the backup has and this table lacks, and report it. A failure changes nothing."""
        self.progress = {}
        try:
            with tempfile.TemporaryFile(dir=self._library.data) as file:
                shutil.copyfileobj(upload, file)
                file.seek(0)
                self._show(tr("Reading the backup"), 0)
                report = self._restore(BackupReader(file))
        except (BadZip, msgspec.DecodeError, RecursionError, ValueError, JournalError, OSError) as error:
            self.progress = {"problem": (problem := joined(_cause(error), tr("Nothing was restored.")))}
            raise Refused(problem) from error
        self.progress = {"report": report}
        return report

    def _restore(self, reader: BackupReader) -> list[str]:
        journal, files = self._store.journal, StagedFiles(self._library.data)
        restore = Restore(reader, self._store, files, self._show)

        # On the referee's thread, so that neither happens in the middle of a move.
        def hold() -> None:
            if journal.busy or self._store.prompts:
                raise Refused(journal.busy or tr("A game is on. Finish it, or choose End game in the menu."))
            journal.busy = _RESTORING

        def release() -> None:
            journal.busy = ""

        self._history.call(hold)
        try:
            with ExitStack() as after_commit:
                with journal.batch() as batch:
                    restore.games(batch)
                    profiles = restore.profiles()
                    restore.taught(after_commit.enter_context(self._library.batch(files.write)))
                    self._show(tr("Saving"), 1)
                    files.wait_for(batch.append(*self._history.table_event("restore")))
                files.settle(journal.version)
                self._store.profiles.current = profiles
        finally:
            files.settle(journal.version)
            if self._store.photos:
                self._store.photos.recount()
            with suppress(Refused):
                self._history.call(release)
            release()
        self._history.make_profiles()
        return restore.report()

    def games(self, page: int = 1) -> dict[str, Any]:
        return self._history.overview(page)

    def delete(self, game: int) -> None:
        self._history.delete(game)


def _cause(error: Exception) -> str:
    match error:
        case BadZip():
            return joined(tr("That file is not a backup."), str(error), WHERE_FILES_GO)
        case OSError():
            return tr("The disk does not take it: {cause}.", cause=str(error.strerror))
        case msgspec.DecodeError() | UnicodeError() | RecursionError():
            return tr("That file is not a backup, or is damaged: {cause}.", cause=str(error))
    return str(error)
