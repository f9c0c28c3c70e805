"""Heavy work, one piece at a time, on a thread that gives way to the game."""

import logging
import os
import sys
import threading
from collections.abc import Callable
from contextvars import copy_context

from msgspec import Struct
from msgspec.structs import replace

from i18n import tr

log = logging.getLogger(__name__)

BUSY = tr("I am still busy with the last picture. Try again in a moment.")
NICENESS = 5
"""Below the camera's thread, but not so far that it would be kept waiting while it holds Python's lock."""
Progress = Callable[[str, float], None]
"""Says what is being done, and what share is behind."""


class JobStatus(Struct, frozen=True):
    """The job that is under way, or else the last one."""

    serial: int = 0
    draft: str = ""
    text: str = ""
    """What is being done, and in the end what came of it."""
    share: float = 1.0
    running: bool = False
    failed: bool = False


class Worker:
    """Runs one job at a time, and keeps its status for the pages."""

    def __init__(self) -> None:
        self.status = JobStatus()
        self._thread: threading.Thread | None = None

    def start(self, draft: str, job: Callable[[Progress], str]) -> None:
        """The job returns what came of it, or raises ValueError or OSError. For one thread at a time.

        It runs in its caller's language, for the names that it gives to new parts.
        """
        if self.status.running:
            raise ValueError(BUSY)
        self.status = JobStatus(self.status.serial + 1, draft, tr("Working on it"), 0.05, running=True)
        self._thread = threading.Thread(target=copy_context().run, args=(self._run, job), name="teaching", daemon=True)
        self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _progress(self, text: str, share: float) -> None:
        self.status = replace(self.status, text=text, share=round(share, 2))

    def _run(self, job: Callable[[Progress], str]) -> None:
        failed = True
        try:
            _lower_priority()
            text, failed = job(self._progress), False
        except ValueError as refusal:
            text = str(refusal)
        except OSError as error:
            text = disk_trouble(error)
        except Exception:  # The draft on disk is whole, and the page has to hear that the work has ended.
            log.exception("Teaching failed")
            text = tr("Something went wrong with that. Nothing was changed.")
        self.status = replace(self.status, text=text, share=1.0, running=False, failed=failed)


def disk_trouble(error: OSError) -> str:
    return tr("The data folder cannot be used: {why}. Nothing was changed.", why=error.strerror or str(error))


def _lower_priority() -> None:
    """Only Linux gives each thread a priority of its own."""
    if sys.platform == "linux":
        thread = threading.get_native_id()
        os.setpriority(os.PRIO_PROCESS, thread, max(NICENESS, os.getpriority(os.PRIO_PROCESS, thread)))
