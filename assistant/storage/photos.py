"""The picture of what each move changed. They are files beside the database."""

import logging
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from assistant.storage.journal import JournalError
from assistant.storage.syncing import make_folder, put_in_place

log = logging.getLogger(__name__)

BUDGET_BYTES = 200 * 1024 * 1024
"""Some 5,000 moves. Past it, the oldest pictures make room."""

Photographer = Callable[[Sequence[str]], bytes | None]
"""Gives one JPEG of the named regions and nothing around them, if they are in view."""


class PhotoStore:
    """The moves' photos, by version. It writes on a thread of its own, so no move waits for its picture."""

    def __init__(self, folder: Path, photographer: Photographer | None = None, budget: int = BUDGET_BYTES) -> None:
        self._folder = folder
        self._photographer = photographer
        self._budget = budget
        self.lasting: Callable[[], Collection[int]] = tuple
        """Gives the versions whose photos never make room for newer ones."""
        self._writer = ThreadPoolExecutor(1, "photos")
        self._unwritten: dict[int, bytes] = {}
        self._kept: deque[tuple[Path, int]] | None = None
        """Each file and its size, the oldest first. Listed at the first write, which keeps the start quick."""

    def take(self, regions: Sequence[str]) -> bytes | None:
        try:
            return self._photographer(regions) if regions and self._photographer else None
        except Exception:  # The same fault would stop the same move every time.
            log.exception("A move's picture could not be taken")
            return None

    def keep(self, version: int, jpeg: bytes) -> None:
        self._unwritten[version] = jpeg
        self._writer.submit(self._write, version, jpeg)

    def photo(self, version: int) -> bytes | None:
        try:
            return self._unwritten.get(version) or self.path(version).read_bytes()
        except OSError:
            return None

    def has(self, version: int) -> bool:
        return version in self._unwritten or self.path(version).exists()

    def delete(self, versions: Iterable[int]) -> None:
        def remove() -> None:
            for version in versions:
                self.path(version).unlink(missing_ok=True)
            self._kept = None

        self._writer.submit(remove).result()

    def room(self) -> int:
        """The bytes that can be added before the oldest photos have to go."""
        return self._budget - sum(size for _, size in self._writer.submit(self._list).result())

    def recount(self) -> None:
        """After photos have been put into the folder."""
        self._writer.submit(self._list)

    def _list(self) -> deque[tuple[Path, int]]:
        self._kept = deque((path, path.stat().st_size) for path in sorted(self._folder.glob("*.jpg")))
        return self._kept

    def close(self) -> None:
        self._writer.shutdown()

    def path(self, version: int) -> Path:
        return self._folder / f"{version:012}.jpg"

    def _write(self, version: int, jpeg: bytes) -> None:
        try:
            kept = self._kept or self._list()
            make_folder(self._folder)
            (temporary := self._folder / "draft").write_bytes(jpeg)
            put_in_place(temporary, self.path(version))
            kept.append((self.path(version), len(jpeg)))
            excess = sum(size for _, size in kept) - self._budget
            lasting = set(map(self.path, self.lasting())) if excess > 0 else set()
            for path, size in list(kept):
                if excess > 0 and path not in lasting:
                    path.unlink(missing_ok=True)
                    kept.remove((path, size))
                    excess -= size
        except (OSError, JournalError) as error:
            log.warning("A move's picture could not be kept: %s", error)
        finally:
            del self._unwritten[version]
