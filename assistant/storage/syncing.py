"""Files and folders that outlast a power cut."""

import os
import tempfile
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


def write_private(path: Path, content: bytes, *, replace: bool = True) -> None:
    """Write a file that only the folder's owner can read, whole or not at all, even under sudo or a power cut.

    Without `replace`, raise FileExistsError if the file is there.
    """
    make_folder(path.parent)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            if hasattr(os, "geteuid") and os.geteuid() == 0:
                folder = path.parent.stat()
                os.fchown(descriptor, folder.st_uid, folder.st_gid)
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        if replace:
            draft.replace(path)
        else:
            path.hardlink_to(draft)
        sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)
