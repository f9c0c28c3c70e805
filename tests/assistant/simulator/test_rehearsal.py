import json
import re
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.games import GAMES, Zoink
from assistant.rules.verdicts import Doubt, Foul
from assistant.simulator.rehearsal import Rehearsal, Tally, players
from assistant.simulator.table import simulated
from assistant.simulator.things import Hand
from tests.assistant.simulator.test_zoob_table import shorten
from tests.games.zoob.playing import box_with

SHORT = {"trios": 2, "turn_limit": 20}
SHORTEST = {"trios": 1}


def through(spoil, rehearsal):
    """Play with every frame passing through `spoil`."""
    capture = rehearsal.camera.capture
    rehearsal.camera.capture = lambda: spoil(capture())
    return rehearsal.run()


def spoiled(change):
    return lambda frame: replace(frame, small=change(frame.small), large=lambda: change(frame.large()))


def test_a_short_game_full_of_slips_is_clean(monkeypatch):
    monkeypatch.setattr(players, "SLIP_SHARE", 0.5)
    tally = Rehearsal(Zoink, 0, options=SHORT).run()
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
    tally = through(spoiled(change), Rehearsal(Zoink, 0, options=SHORTEST))
    assert tally.moves_missed > tally.moves / 2
    assert "1 % or more of the moves were missed" in tally.faults()


def test_a_camera_that_is_frozen_and_sure_of_itself_makes_silent_errors(monkeypatch):
    monkeypatch.setattr(players, "PATIENCE_S", 1.5)
    monkeypatch.setattr(players, "MOST_STEPS", 24)
    frames, rehearsal = [], Rehearsal(Zoink, 0, options=SHORT)

    def freeze(frame):
        if not (rehearsal.referee.view.state and rehearsal.referee.view.state.turn):
            frames[:] = [frame]
        return replace(frames[0], taken_at=frame.taken_at)

    assert through(freeze, rehearsal).silent_errors


class PerfectCamera(Rehearsal):
    """Skips the pixels, so that a whole game takes a second."""

    def see(self):
        seen = replace(self.table.truth(), taken_at=self.now)
        hidden = {name: replace(it, sure=False, busy=True, why="a hand") for name, it in seen.regions.items()}
        return seen.with_regions(hidden if self.table.scene.all(Hand) else {})


def only_fouls(monkeypatch, name):
    """A short game in which most moves are fouls."""
    monkeypatch.setattr(players, "SLIP_SHARE", 0.7)
    monkeypatch.setattr(players, "PATIENCE_S", 2.5)
    extras = {"zoink": {"options": SHORT}, "zoob": {"box": box_with(shorten)}}.get(name, {})
    rehearsal = PerfectCamera(GAMES[name], 0, **extras)
    slips = rehearsal.table.slips
    rehearsal.table.slips = lambda *at: [slip for slip in slips(*at) if slip.call]
    return rehearsal


def change_fouls(monkeypatch, name, change):
    explain = GAMES[name].explain

    def changed(*arguments):
        verdict = explain(*arguments)
        return msgspec.structs.replace(verdict, **change(verdict)) if isinstance(verdict, Foul) else verdict

    monkeypatch.setattr(GAMES[name], "explain", changed)


def swapped(text):
    return re.sub("Ana|Ben", lambda name: "Ben" if name[0] == "Ana" else "Ana", text)


@pytest.mark.parametrize("name", simulated(GAMES))
def test_true_calls_are_mended_by_their_steps_and_the_table_shows_the_winner(monkeypatch, name):
    tally = only_fouls(monkeypatch, name).run()
    assert (tally.faults(), tally.incidents) == ([], [])
    assert tally.slips >= 5


WRONG_CALLS = {
    "nonsense": lambda foul: {"text": "Colorless green ideas sleep."},
    "wrong player": lambda foul: {"text": swapped(foul.text), "asks": swapped(foul.asks)},
    "wrong rule": lambda foul: {"rule": "goal"},
}
WRONG_STEPS = {
    "nonsense": lambda foul: {"steps": ("Sing a song.",)},
    "none": lambda foul: {"steps": ()},
    "wrong place": lambda foul: {"steps": tuple(map(swapped, foul.steps))},
}


@pytest.mark.parametrize("name", simulated(GAMES))
@pytest.mark.parametrize("fault", WRONG_CALLS)
def test_a_wrong_call_on_a_slip_is_a_false_call(monkeypatch, name, fault):
    monkeypatch.setattr(players, "MOST_STEPS", 60 if name == "zoo" else 30)  # Few calls of the zoo name a player.
    change_fouls(monkeypatch, name, WRONG_CALLS[fault])
    tally = only_fouls(monkeypatch, name).run()
    assert tally.false_calls
    assert tally.slips_called < tally.slips


@pytest.mark.parametrize("name", simulated(GAMES))
@pytest.mark.parametrize("fault", WRONG_STEPS)
def test_a_true_call_with_wrong_steps_fails_its_slip(monkeypatch, name, fault):
    monkeypatch.setattr(players, "MOST_STEPS", 30)
    change_fouls(monkeypatch, name, WRONG_STEPS[fault])
    tally = only_fouls(monkeypatch, name).run()
    assert tally.slips_called < tally.slips
    assert any("step" in incident for incident in tally.incidents)


def test_steps_that_undo_more_than_the_foul_fail_their_slip(monkeypatch):
    change_fouls(monkeypatch, "zoink", lambda foul: {"steps": tuple(step.replace("one", "two") for step in foul.steps)})
    tally = only_fouls(monkeypatch, "zoink").run()
    assert tally.slips_called < tally.slips
    assert any("more pieces than were wrong" in incident for incident in tally.incidents)


@pytest.mark.parametrize("name", simulated(GAMES))
def test_a_wrong_winner_fails(monkeypatch, name):
    outcome = GAMES[name].outcome

    def inverted(game, state):
        right = outcome(game, state)
        return right and type(right)(tuple({"1", "2"} - set(right.winners)), swapped(right.text))

    monkeypatch.setattr(GAMES[name], "outcome", inverted)
    rehearsal = only_fouls(monkeypatch, name)
    monkeypatch.setattr(players, "SLIP_SHARE", 0)
    tally = rehearsal.run()
    assert tally.faults() == ["not every game ended with the winner that the table shows"]
    assert "wrong winner" in tally.incidents[-1]


def test_moves_that_are_seen_only_after_tidying_are_interruptions(monkeypatch):
    monkeypatch.setattr(players, "SLIP_SHARE", 0)
    monkeypatch.setattr(players, "HASTY_SHARE", 0)
    rehearsal = PerfectCamera(Zoink, 0, options=SHORT)
    explain, tidy, table, tidied = Zoink.explain, rehearsal.table.tidy, rehearsal.table, []

    def fussy(game, state, sighting):
        is_clear = state.phase != "play" or table.mats.counts() in (state.mats, *tidied[-1:])
        return explain(game, state, sighting) if is_clear else Doubt("Spread the pieces out.")

    def tidy_and_note(screen, seat):
        yield from tidy(screen, seat)
        tidied.append(table.mats.counts())

    monkeypatch.setattr(Zoink, "explain", fussy)
    table.tidy = tidy_and_note
    tally = rehearsal.run()
    assert tally.interruptions == len(tidied) > 0
    assert tally.faults() == ["1 move in 20 or more was interrupted"], tally.incidents


def test_a_game_without_a_table_is_refused_and_left_out_of_the_demo(monkeypatch):
    monkeypatch.setattr("assistant.simulator.table.module_of", lambda game, part: None if game is Zoink else game)
    assert list(simulated(GAMES)) == [name for name in GAMES if name != "zoink"]
    result = CliRunner().invoke(main, ["rehearse", "--game", "zoink"])
    assert result.exit_code == 2
    assert "Zoink! has no table in the simulator" in result.output


CLEAN = Tally(
    games=2, finished=2, moves=1000, moves_missed=9, slips=90, slips_called=90, false_calls=1, interruptions=49
)


@pytest.mark.parametrize(
    "worse",
    [
        {"finished": 1},
        {"moves_missed": 10},
        {"slips_called": 89},
        {"false_calls": 2},
        {"silent_errors": 1},
        {"interruptions": 50},
    ],
)
def test_each_limit_of_a_clean_rehearsal(worse):
    assert CLEAN.faults() == []
    assert len(replace(CLEAN, **worse).faults()) == 1


@pytest.mark.parametrize(("missed", "status"), [(0, 0), (1, 1)])
def test_the_command_plays_one_seed_after_another_and_prints_one_object(monkeypatch, missed, status):
    played = []

    def play(game, seed, box, conditions):
        played.append((game.name, seed))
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
        "interruptions": 0,
    }
