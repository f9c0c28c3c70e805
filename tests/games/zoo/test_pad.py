"""Keeping score for tiles that the umpire has not been taught."""

import msgspec
import pytest

from assistant.games import Chance, IllegalMove, InvalidMove, Move
from assistant.rules.verdicts import Same
from tests.assistant.referee.tables import Table
from tests.games.playing import make, setup_for
from vision.sightings import ROW, RowSighting, Sighting

GAME = make("zoo").variant({"score_pad": True})


def answer(state, value):
    return GAME.play(state, Move(GAME.prompts(state)[0].key, value), Chance(0)).state


def after(*rounds, **options):
    state = GAME.start(setup_for(2, score_pad=True, **options), Chance(0)).state
    for counts in rounds:
        for seat, own in zip("123", counts, strict=False):
            for kind, count in zip(("visitors", "benches", "trees"), own, strict=False):
                state = answer(state, {"seat": seat, "kind": kind, "by": count - shown(state, seat, kind)})
        state = answer(state, "score")
    return state


def shown(state, seat, kind):
    return GAME.prompts(state)[0].form["counts"].get(seat, {}).get(kind, 0)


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
        ([[(1, 0), (1, 0), (1, 0)]], "Nobody sits there"),
        ([[(-1, 0), (1, 0)]], "from 0 to 10 visitors"),
        ([[(11, 0), (0, 0)]], "from 0 to 10 visitors"),
        ([[(1, 0, 3), (1, 0)]], "from 0 to 2 trees"),
        ([[(1, 0, 2), (1, 0, 2)]], "only 3 trees"),
    ],
)
def test_counts_that_cannot_be_are_refused(rounds, words):
    with pytest.raises((IllegalMove, InvalidMove), match=words):
        after(*rounds, boxed_rules=True)


def test_a_tie_asks_whose_flag_is_higher():
    state = after(*[[(3, 0), (3, 0)]] * 5)
    assert GAME.outcome(state) is None
    assert GAME.status(state).text == "Ana and Ben have 45 points each. Whose flag flies higher?"
    outcome = GAME.outcome(answer(state, "2"))
    assert (outcome.winners, outcome.text) == (("2",), "Ben wins with 45 points, by the higher flag.")


def test_a_tie_that_the_first_release_stored_keeps_its_result():
    line = {"visitors": 0, "benches": 0, "trees": 0, "points": 0, "income": 0}
    stored = {"names": {"1": "Ana", "2": "Ben"}, "boxed_rules": False, "scores": [{"1": line, "2": line}] * 5}
    state = msgspec.convert(stored, GAME.state_type)
    assert GAME.outcome(state).winners == ("1", "2")
    assert "higher flag" in GAME.status(state).text
    assert GAME.prompts(state) == ()


def test_all_phones_fill_in_one_sheet_that_outlasts_an_undo_and_a_restart():
    table = Table()
    for name in ("Ana", "Ben"):
        table.send(name, "sit", name=name)
    table.send("Ana", "choose", game="zoo", options={"score_pad": True})
    table.send("Ana", "start")
    for name, seat in (("Ana", "1"), ("Ben", "2"), ("Ben", "2")):
        table.answer(name, "pad", {"seat": seat, "kind": "visitors", "by": 1})
    table.answer("Ana", "pad", "score")
    assert table.view.state.totals == {"1": 1, "2": 2}
    table.undo("Ana")
    state = Table(table.journal).view.state
    assert (state.round, shown(state, "1", "visitors"), shown(state, "2", "visitors")) == (1, 1, 2)


def test_the_camera_has_no_say():
    assert not GAME.watch(after()).tiles
    assert GAME.explain(after(), Sighting({ROW: RowSighting(tiles=("owl-whale",))})) == Same()
