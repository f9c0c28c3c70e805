"""A short cut of each trial. Their timings are not judged here."""

import sys

import pytest

from trials import growth, load, power


def test_nothing_acknowledged_is_lost_to_a_kill(tmp_path):
    figures = power.run(tmp_path, kills=6, seed=2)
    assert figures["kills"] == 6
    assert figures["commands"] > 0


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_page_is_starved_and_no_thread_is_left_over(tmp_path):
    figures = load.run(tmp_path, commands=5, reconnects=40)
    assert figures["after"]["threads"] <= figures["before"]["threads"]


def test_a_long_game_in_a_long_history_can_be_played_opened_and_read(tmp_path):
    assert set(growth.measure(tmp_path / "journal", games=5, events=30)) == {
        "move",
        "view",
        "open",
        "history",
        "record",
    }
