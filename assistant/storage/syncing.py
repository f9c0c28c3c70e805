"""Files and folders that outlast a power cut."""

import os
from pathlib import Path


def put_in_place(draft: Path, path: Path) -> None:
    """Rename a finished file so that a power cut leaves the old one or the new one, whole."""
    sync(draft)
    draft.replace(path)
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
