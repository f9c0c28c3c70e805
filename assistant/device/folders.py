"""Where an installed Umpire keeps things, and how it writes the small files that hold secrets."""

import os
import tempfile
from pathlib import Path

import platformdirs

from assistant.storage.syncing import make_folder, sync

INSTALLED_DATA = Path("/var/lib/umpire")
INSTALLED_UNIT = Path("/etc/systemd/system/umpire.service")


def is_installed() -> bool:
    """Whether `systemd/install.sh` has set up the service on this computer."""
    return INSTALLED_UNIT.exists()


def users_folder() -> Path:
    return platformdirs.user_data_path("umpire", appauthor=False)


def data_folder() -> Path:
    """The default of `--data`: the service's folder where it is installed, else the user's own."""
    return INSTALLED_DATA if is_installed() else users_folder()


def belongs_to_the_service(data: Path) -> bool:
    """Whether we are somebody else in the service's folder. What root left there, the service could not write."""
    return data == INSTALLED_DATA and data.is_dir() and data.stat().st_uid != os.geteuid()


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
