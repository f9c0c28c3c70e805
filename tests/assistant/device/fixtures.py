"""Fixtures for the device's tests, here and in the browser."""

import os
import threading

import pytest

from assistant.device.appliance import Appliance
from assistant.panel import MockPanel
from tests.assistant.device import stand_ins


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def system(tmp_path_factory, monkeypatch):
    """The stand-in programs, ahead of any real ones."""
    folder = tmp_path_factory.mktemp("programs")
    for name in stand_ins.PROGRAMS:
        (folder / name).write_text(stand_ins.SCRIPT)
        (folder / name).chmod(0o755)
    for name in ("asked", "answered"):
        os.mkfifo(folder / name)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    system, stop = stand_ins.System(), threading.Event()
    thread = threading.Thread(target=stand_ins.serve, args=(system, folder, stop), daemon=True)
    thread.start()
    yield system
    stop.set()
    (folder / "asked").write_text("\n")
    thread.join()


@pytest.fixture
def panel():
    """A panel on mock pins. `presses` has what would have reached the game."""
    presses = []
    panel = MockPanel(presses.append)
    panel.presses = presses
    yield panel
    panel.close()


@pytest.fixture
def appliance(system, panel, tmp_path, monkeypatch):
    """As the installed service has it, on the stand-in programs. Its Wi-Fi moves only when a test steps it."""
    monkeypatch.setenv("UMPIRE_APPLIANCE", "1")
    return Appliance(tmp_path, host="0.0.0.0", port=lambda: 80, code=lambda: "KMTR", panel=panel)
