"""Where an installed Umpire keeps things."""

import os
from pathlib import Path

import platformdirs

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
