import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.simulator.rehearsal import Tally, players, rehearse

SHORT = {"trios": 2, "turn_limit": 20}
SHORTEST = {"trios": 1}
SET_UP_S = 12


def spoiled(change):
    return lambda frame: replace(frame, small=change(frame.small), large=lambda: change(frame.large()))


def test_a_short_game_full_of_slips_is_clean(monkeypatch):
    monkeypatch.setattr(players, "SLIP_SHARE", 0.5)
    tally = rehearse("zoink", 5, options=SHORT)
    assert tally.faults() == [], tally.incidents
    assert tally.finished == 1
    assert tally.moves >= 8
    assert tally.slips_called >= 3


@pytest.mark.parametrize(
    "change", [np.zeros_like, lambda picture: picture[..., [1, 2, 0]].copy()], ids=["blank", "recolored"]
)
def test_a_camera_that_does_not_show_the_table_fails(change, monkeypatch):
    monkeypatch.setattr(players, "PATIENCE_S", 1.0)
    monkeypatch.setattr(players, "MOST_STEPS", 8)
    tally = rehearse("zoink", 0, options=SHORTEST, spoil=spoiled(change))
    assert tally.moves_missed > tally.moves / 2
    assert "1 % or more of the moves were missed" in tally.faults()


def test_a_camera_that_is_frozen_and_sure_of_itself_makes_silent_errors(monkeypatch):
    monkeypatch.setattr(players, "PATIENCE_S", 1.5)
    monkeypatch.setattr(players, "MOST_STEPS", 24)
    frames = []

    def freeze(frame):
        if frame.taken_at < SET_UP_S:
            frames[:] = [frame]
        return replace(frames[0], taken_at=frame.taken_at)

    assert rehearse("zoink", 0, options=SHORT, spoil=freeze).silent_errors


CLEAN = Tally(games=2, finished=2, moves=1000, moves_missed=9, slips=90, slips_called=90, false_calls=1)


@pytest.mark.parametrize(
    "worse", [{"finished": 1}, {"moves_missed": 10}, {"slips_called": 89}, {"false_calls": 2}, {"silent_errors": 1}]
)
def test_each_limit_of_a_clean_rehearsal(worse):
    assert CLEAN.faults() == []
    assert len(replace(CLEAN, **worse).faults()) == 1


@pytest.mark.parametrize(("missed", "status"), [(0, 0), (1, 1)])
def test_the_command_plays_one_seed_after_another_and_prints_one_object(monkeypatch, missed, status):
    played = []

    def play(game, seed, box):
        played.append((game, seed))
        return Tally(games=1, finished=1, moves=25, moves_missed=missed, incidents=["something"])

    monkeypatch.setattr("assistant.cli.rehearse.rehearse", play)
    monkeypatch.setattr("assistant.cli.rehearse.MOST_WORKERS", 1)
    result = CliRunner().invoke(main, ["rehearse", "--game", "zoink", "--games", "2", "--seed", "7", "--json"])
    assert played == [("zoink", 7), ("zoink", 8)]
    assert result.exit_code == status
    assert json.loads(result.output) == {
        "games": 2,
        "finished": 2,
        "moves": 50,
        "moves_missed": 2 * missed,
        "slips": 0,
        "slips_called": 0,
        "false_calls": 0,
        "silent_errors": 0,
    }
