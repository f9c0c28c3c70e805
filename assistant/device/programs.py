"""Running the system's own programs: never through a shell, never without a time limit."""

import os
import shutil
import subprocess

from i18n import tr

QUICK_S = 10.0
"""For a program that only reports. A busy Pi answers in well under a second."""

ADMIN_FOLDERS = ("/usr/sbin", "/sbin")
"""Debian keeps `iw` here, off an ordinary user's PATH."""


class ProgramFailed(OSError):
    """A program is missing, took too long or reported an error. The message is its own, in English."""


def run(program: str, *arguments: str, secret: str = "", limit_s: float = QUICK_S) -> str:
    """Return what a program prints. `secret` goes to its standard input, since anyone can read a command line."""
    found = shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), *ADMIN_FOLDERS]))
    if found is None:
        raise ProgramFailed(tr("{program} is not installed.", program=program))
    try:
        done = subprocess.run(
            [found, *arguments],
            input=secret,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=limit_s,
            env=_environment(),
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise ProgramFailed(
            tr("{program} did not answer within {limit} seconds.", program=program, limit=round(limit_s))
        ) from None
    if done.returncode:
        raise ProgramFailed(
            done.stderr.strip() or tr("{program} ended with status {status}.", program=program, status=done.returncode)
        )
    return done.stdout


def _environment() -> dict[str, str]:
    """Untranslated output, and no line to systemd: its tools would report their own exit on ours."""
    inherited = {name: value for name, value in os.environ.items() if name not in {"NOTIFY_SOCKET", "LANGUAGE"}}
    return inherited | {"LC_ALL": "C.UTF-8"}
