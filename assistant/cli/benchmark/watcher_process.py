"""The watcher in a process of its own, so that its memory is the program's and not the virtual table's too."""

import importlib
import multiprocessing
import resource
import sys
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Self

import cv2
import numpy as np

from assistant.device.malloc_tuning import give_back_large_buffers
from vision.frames import Frame, Picture
from vision.sightings import Sighting, Watch
from vision.watcher import Watcher

STATUS = Path("/proc/self/status")


class WatcherProcess:
    """A context manager with the `see` of a `Watcher`."""

    def __init__(self) -> None:
        self.peak_mb = 0.0
        context = multiprocessing.get_context("spawn")
        self._pipe, self._far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(self._far_end,), daemon=True)

    def __enter__(self) -> Self:
        self._process.start()
        self._far_end.close()
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self._process.join()
        self._pipe.close()

    def see(self, frame: Frame, watch: Watch) -> Sighting:
        self._pipe.send((frame.taken_at, frame.small, watch))
        while (answer := self._pipe.recv()) is None:
            large = frame.large()
            self._pipe.send(large.shape)
            for row in large:
                self._pipe.send_bytes(row.tobytes())
        sighting: Sighting = answer[0]
        self.peak_mb = answer[1]
        return sighting


def _serve(pipe: Connection) -> None:
    def large() -> Picture:
        pipe.send(None)
        # Row by row, since the pipe would hold a whole picture a second time.
        picture = np.empty(pipe.recv(), np.uint8)
        for row in picture:
            pipe.recv_bytes_into(row.reshape(-1))
        return picture

    importlib.import_module("assistant.app")
    give_back_large_buffers()
    cv2.setNumThreads(1)
    watcher = Watcher()
    try:
        while True:
            taken_at, small, watch = pipe.recv()
            pipe.send((watcher.see(Frame(taken_at, small, large), watch), _peak_mb()))
    except (EOFError, KeyboardInterrupt):
        return


def _peak_mb() -> float:
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    # Linux's ru_maxrss starts from the parent's.
    return int(STATUS.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
