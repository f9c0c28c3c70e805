"""The command line in a new user's hands."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from assistant import app
from assistant.cli import main, run
from assistant.games import GAMES
from assistant.storage import boxes

UNREACHABLE = "a" * 300
"""Asking after it raises OSError, as does a path in another user's folder. This one does so for root too."""


def umpire(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "status", "why"),
    [
        (["box", "check", UNREACHABLE], 1, "cannot be read: File name too long"),
        (["run", "--camera", UNREACHABLE], 2, "cannot be opened: File name too long"),
        (["run", "--camera", "usb"], 2, "is not auto, pi, none"),
        (["rehearse", "--game", "zoo", "--box", "zoob"], 2, "is a box for zoob"),
    ],
)
def test_a_mistake_is_named(arguments, status, why):
    result = umpire(*arguments)
    assert (result.exit_code, why in result.output) == (status, True)


def test_a_dash_packs_a_box_to_standard_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert umpire("box", "pack", "zoo", "-o", "-").stdout_bytes.startswith(boxes.pack(boxes.shipped(GAMES)["zoo"]))
    assert not list(tmp_path.iterdir())


def test_exporting_the_services_games_asks_for_sudo(tmp_path, monkeypatch):
    def denied(path):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))

    monkeypatch.setattr(Path, "exists", denied)
    assert "sudo" in umpire("export", "--data", tmp_path).output


def test_a_run_under_sudo_leaves_no_file_that_the_service_could_not_write(tmp_path, monkeypatch):
    monkeypatch.setattr("assistant.device.folders.INSTALLED_DATA", tmp_path)
    monkeypatch.setattr(os, "geteuid", lambda: tmp_path.stat().st_uid + 1)
    monkeypatch.setattr(app, "running", lambda *_, **__: pytest.fail("it ran"))
    result = CliRunner().invoke(run.command, ["--camera", "none", "--data", str(tmp_path)])
    assert (result.exit_code, "sudo systemctl start umpire" in result.output) == (1, True)


def test_the_qr_code_is_printed_under_a_locale_that_lacks_its_blocks(tmp_path):
    """Such as en_GB, which is Latin-1."""
    options = ["--camera", "none", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path]
    environment = os.environ | {"PYTHONIOENCODING": "latin-1"}
    with subprocess.Popen(
        [sys.executable, "-m", "assistant", "run", *options], stdout=subprocess.PIPE, env=environment
    ) as process:
        try:
            address, code, picture = (process.stdout.readline() for _ in range(3))
        finally:
            process.terminate()
    assert address.startswith(b"Open http://127.0.0.1:")
    assert address.split()[1] + b"/?code=" in code
    assert "█" in picture.decode()
