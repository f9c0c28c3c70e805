"""O Zoo le Mio through the virtual camera, the real watcher and the real referee."""

from assistant.games import GAMES
from assistant.simulator.rehearsal import players, rehearse


def test_the_first_rounds_of_a_game_full_of_slips_are_clean(monkeypatch):
    monkeypatch.setattr(players, "SLIP_SHARE", 0.6)
    monkeypatch.setattr(players, "MOST_STEPS", 32)
    tally = rehearse(GAMES["zoo"], 3)
    assert (tally.moves_missed, tally.false_calls, tally.silent_errors) == (0, 0, 0), tally.incidents
    assert tally.slips_called == tally.slips, tally.incidents
    assert tally.moves >= 8
    assert len(tally.slip_kinds) >= 3
