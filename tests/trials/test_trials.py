"""A short cut of each trial. Their timings are not judged here."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.trials import growth, kills, load, syncs


def test_nothing_acknowledged_is_lost_to_a_kill(tmp_path):
    figures = kills.run(tmp_path, kills=5, seed=2)
    assert figures["kills"] == 5
    assert figures["commands"] > 0
    assert all(figures[f"kills_while_{doing}"] for doing in kills.PHASES)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_page_is_starved_and_no_thread_is_left_over(tmp_path):
    figures = load.run(tmp_path, commands=5, reconnects=40)
    assert figures["after"]["threads"] <= figures["before"]["threads"]
    assert figures["strain"]["temporary_mb"] == 0


def test_a_long_game_in_a_long_history_can_be_played_opened_and_read(tmp_path):
    assert all(ms > 0 for ms in growth.measure(tmp_path / "journal", games=5, events=30).values())


@pytest.fixture(scope="module")
def traced(tmp_path_factory):
    if not shutil.which("strace") or subprocess.run([*syncs.STRACE, "true"], capture_output=True).returncode:
        pytest.skip("it needs strace")
    return syncs.run(tmp_path_factory.mktemp("syncs"), commands=10)


def test_every_commit_and_every_saved_file_is_synced(traced):
    assert (traced["replies"] > 10, traced["files_saved"] > 20, traced["unsynced_files"]) == (True, True, [])


def test_every_saved_files_name_is_synced(traced):
    assert traced["unsynced_folders"] == []


def test_the_audit_sees_a_reply_before_its_sync():
    write, sync, reply = (
        '1 pwrite64(3</d/wal>, "x")',
        "1 fdatasync(3</d/wal>)",
        rf'2 sendto(4<s>, "{syncs.ACKNOWLEDGMENT}")',
    )
    assert syncs.audit([write, sync, reply], Path("/d"))["unsynced_files"] == []
    assert syncs.audit([write, reply, sync], Path("/d"))["unsynced_files"] == ["d/wal"]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_worst_files_stay_under_the_caps():
    causes = {
        "16-bit-60mp": "read",
        "jpeg-50mp": "read",
        "box-listing": "20,000 entries",
        "game-move": "far more",
        "settings-dots": "nests",
    }
    figures = json.loads(subprocess.check_output([sys.executable, "-m", "tools.trials.limits", *causes]))
    assert [name for name, cause in causes.items() if cause not in figures[name]["outcome"]] == []
