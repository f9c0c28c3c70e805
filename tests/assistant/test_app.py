"""The whole program: mock pins, a folder of pictures, and the real server."""

import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest

from assistant import app
from assistant.panel import MockPanel, panel_output
from assistant.storage.disputes import Disputes
from tests.assistant.referee.tables import START, Table


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not check():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)


def health(port):
    with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/healthz", timeout=30) as response:
        return json.load(response)


def running(data, **more):
    return app.running(data, **{"host": "127.0.0.1", "port": 0, "camera": None} | more)


def test_the_led_die_lands_on_the_recorded_roll_and_the_game_survives_a_restart(tmp_path):
    with running(tmp_path, panel=MockPanel) as umpire:
        referee_thread, panel = umpire.referee_thread, umpire.panel
        eventually(lambda: all(panel.lit()["pips"]))
        for name in ("Ana", "Ben"):
            assert referee_thread.send(name, {"do": "sit", "name": name}) is None
        panel.tap("confirm")
        eventually(lambda: panel.lit()["seats"] == [1])
        panel.tap("roll")
        eventually(lambda: referee_thread.current.state.rolls["1"])
        time.sleep(0.9)
        eventually(
            lambda: (panel.lit()["face"], panel.lit()["seats"]) == (referee_thread.current.state.rolls["1"][0], [2])
        )
        before, state = health(umpire.port), referee_thread.current.state
    assert before == {"ok": True, "game": "zoink", "version": 4}
    with running(tmp_path) as umpire:
        assert (health(umpire.port), umpire.referee_thread.current.state) == (before, state)


def test_a_port_in_use_is_named_and_the_folder_is_left_free(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        start = running(tmp_path, port=taken.getsockname()[1])
        with pytest.raises(app.CannotStart, match="in use"):
            start.__enter__()
    with running(tmp_path) as umpire:
        assert health(umpire.port) == {"ok": True, "game": None, "version": 0}


@contextmanager
def umpire_run(*arguments):
    command = [sys.executable, "-m", "assistant", "run", "--host", "127.0.0.1", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def test_run_prints_its_address_and_stops_cleanly(tmp_path):
    with umpire_run("--camera", "none", "--data", tmp_path) as process:
        assert health(process.stdout.readline().strip().rpartition(":")[2])["ok"]
        process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 0


def test_run_names_a_camera_that_is_none(tmp_path):
    with umpire_run("--camera", tmp_path / "missing.avi", "--data", tmp_path) as process:
        assert process.wait(30) == 2
        assert "missing.avi" in process.stderr.read()


def test_the_buzzer_sounds_once_for_a_call():
    table = Table.playing("gain1")
    table.press("roll", START)
    quiet = table.view
    table.show("bg | rrrbg | rbbg | rbgg", 2)
    called = table.view
    table.show("? | ? | rbbg | rbgg")
    assert [panel_output.sound(quiet, called), panel_output.sound(called, table.view)] == ["call", None]


def test_a_disputed_picture_is_kept_with_the_true_counts(tmp_path):
    table = Table.playing()
    table.show("rbg | rrbg | rbbg | rbgg", 2)
    table.answer_call("Ana", "camera")
    Disputes(tmp_path, lambda: b"pixels").keep(table.disputes[0])
    (picture,) = tmp_path.glob("*.jpg")
    truth = json.loads(picture.with_suffix(".json").read_text())
    assert (picture.read_bytes(), truth["game"], truth["colors"]) == (b"pixels", "zoink", ["blue", "green", "red"])
    assert [piece["color"] for piece in truth["mats"]["1"]["pieces"]] == ["blue", "green", "red"]
