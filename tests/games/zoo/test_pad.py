"""Keeping score for tiles that the umpire has not been taught."""

import pytest

from assistant.games import Chance, IllegalMove, InvalidMove, Move
from assistant.rules.verdicts import Same
from tests.games.playing import make, playthrough, setup_for
from vision.sightings import ROW, RowSighting, Sighting

GAME = make("zoo").variant({"score_pad": True})


def after(*rounds, **options):
    state = GAME.start(setup_for(2, score_pad=True, **options), Chance(0)).state
    for counts in rounds:
        value = {
            str(seat): dict(zip(("visitors", "benches", "trees"), own, strict=False))
            for seat, own in enumerate(counts, 1)
        }
        state = GAME.play(state, Move(GAME.prompts(state)[0].key, value), Chance(0)).state
    return state


def test_each_round_counts_by_its_number():
    state = after([(4, 0), (2, 0)], [(5, 1), (6, 0)], [(5, 1), (8, 0)], [(6, 2), (9, 0)], [(7, 2), (8, 1)])
    assert GAME.scores(state) == {"1": 4 + 12 + 18 + 32 + 45, "2": 2 + 12 + 24 + 36 + 45}
    assert GAME.outcome(state).text == "Ben wins with 119 points."
    assert GAME.prompts(state) == ()


def test_trees_count_under_the_boxed_rules_only():
    assert GAME.scores(after([(1, 0, 2), (0, 0, 1)], boxed_rules=True)) == {"1": 3, "2": 1}
    with pytest.raises(IllegalMove, match="boxed rules"):
        after([(1, 0, 2), (0, 0, 0)])


@pytest.mark.parametrize(
    ("rounds", "words"),
    [
        ([[(9, 0), (7, 0)]], "only 15 visitors"),
        ([[(1, 2), (1, 0)], [(1, 1), (1, 0)]], "Benches stay, and Ana had 2"),
        ([[(1, 0)]], "every player"),
        ([[(-1, 0), (1, 0)]], "not an answer"),
    ],
)
def test_counts_that_cannot_be_are_refused(rounds, words):
    with pytest.raises((IllegalMove, InvalidMove), match=words):
        after(*rounds)


def test_a_tie_is_left_to_the_flagpole_on_the_table():
    *_, (_, _, step) = playthrough(GAME, setup_for(2, score_pad=True), 0)
    assert GAME.outcome(step.state).winners == ("1", "2")
    assert "higher flag" in GAME.status(step.state).text


def test_the_camera_has_no_say():
    assert not GAME.watch(after()).tiles
    assert GAME.explain(after(), Sighting({ROW: RowSighting(tiles=("owl-whale",))})) == Same()
