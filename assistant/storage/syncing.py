"""Files and folders that outlast a power cut."""

import logging
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO

log = logging.getLogger(__name__)

Content = bytes | Callable[[IO[bytes]], object]
"""A file's bytes, or what writes them, so that a large one is never whole in memory."""


def put_in_place(temporary: Path, path: Path) -> None:
    """Rename a finished temporary file so that a power cut leaves the old one or the new one, whole."""
    sync(temporary)
    temporary.replace(path)
    sync(path.parent)


def make_folder(path: Path, mode: int = 0o777) -> None:
    """A new name is on disk only once the folder above it is synced."""
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(mode, exist_ok=True)
        sync(path.parent)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_private(path: Path, content: Content, *, replace: bool = True) -> None:
    """Write a file that only the folder's owner can read, whole or not at all, even under sudo or a power cut.

    Without `replace`, raise FileExistsError if the file is there.
    """
    make_folder(path.parent)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    temporary = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            if hasattr(os, "geteuid") and os.geteuid() == 0:
                folder = path.parent.stat()
                os.fchown(descriptor, folder.st_uid, folder.st_gid)
            if callable(content):
                content(file)
            else:
                file.write(content)
            file.flush()
            os.fsync(descriptor)
        if replace:
            temporary.replace(path)
        else:
            path.hardlink_to(temporary)
        sync(path.parent)
    finally:
        temporary.unlink(missing_ok=True)


class StagedFiles:
    """Files for the data folder that are written aside, and put in place once the journal has reached a version."""

    def __init__(self, data: Path) -> None:
        self._data, self._folder = data, data / "restoring"
        self._version = self._folder / "version"

    def write(self, path: Path, content: Content) -> None:
        write_private(self._folder / path.relative_to(self._data), content)

    def wait_for(self, version: int) -> None:
        write_private(self._version, str(version).encode())

    def settle(self, version: int) -> None:
        """Put the files in place if the journal got that far, or else drop them. Also after a power cut."""
        try:
            if self._version.exists() and int(self._version.read_bytes()) <= version:
                staged = (path for path in self._folder.rglob("*") if path.is_file() and path != self._version)
                folders = set()
                # Lists come last, after the pictures that they name.
                for path in sorted(staged, key=lambda path: path.suffix == ".json"):
                    make_folder((target := self._data / path.relative_to(self._folder)).parent)
                    path.replace(target)
                    folders.add(target.parent)
                for folder in folders:
                    sync(folder)
            self._version.unlink(missing_ok=True)
            shutil.rmtree(self._folder, ignore_errors=True)
        except OSError as error:
            log.warning("Restored files are not in place yet. The next start tries again: %s", error)
