"""What the referee relies on, for every game."""

from contextlib import suppress
from functools import cache

import msgspec
import pytest

from assistant.games import GAMES, Chance, IllegalMove, InvalidMove, Move
from assistant.rules.contract import Game
from assistant.rules.moves import MoveError
from assistant.rules.verdicts import Moves, Partial, Same
from assistant.storage import boxes
from i18n.catalogs import to_json
from tests.games.playing import TUTORIAL_CODE, playthrough, setup_for
from vision.sightings import Sighting

JUNK = [None, "", "x", 7, -1, 10**30, 1.5, True, [], [[]], {}, {"x": None}, {"take": {"red": -1}}]
exec(TUTORIAL_CODE, tutorial := {})
CHECKED = {"tutorial": tutorial["Nim"], **GAMES}


def make(name):
    return CHECKED[name](boxes.shipped(GAMES).get(name))


@cache
def played(name, players):
    game = make(name)
    return game, list(playthrough(game, setup_for(players), seed=players))


@pytest.fixture(params=sorted({(name, game.seats[at]) for name, game in CHECKED.items() for at in (0, -1)}), ids=str)
def seating(request):
    return request.param


@pytest.fixture
def match(seating):
    return played(*seating)


def test_bots_finish_and_only_then_the_prompts_end(match):
    game, moves = match
    end = moves[-1][2].state
    assert game.outcome(end).winners
    assert game.prompts(end) == ()
    assert all(game.prompts(state) for state, _, _ in moves)


def test_a_state_survives_being_stored(match):
    game, moves = match
    for _, _, step in moves:
        stored = msgspec.json.decode(msgspec.json.encode(step.state))
        assert msgspec.convert(stored, game.state_type, str_keys=True) == step.state


def test_the_same_moves_and_luck_give_the_same_game(match, seating):
    (game, moves), (_, players) = match, seating
    chance = Chance(players)
    state = game.start(setup_for(players), chance).state
    for _, move, step in moves:
        state = game.play(state, msgspec.json.decode(msgspec.json.encode(move), type=Move), chance).state
        assert state == step.state


def test_every_moment_has_a_status_a_rule_and_views(match):
    game, moves = match
    rules = {rule.key for rule in game.rules}
    assert len(rules) == len(game.rules)
    for state in [moves[0][0], *(step.state for _, _, step in moves)]:
        status, keys = game.status(state), [prompt.key for prompt in game.prompts(state)]
        assert status.text
        assert status.rule in rules
        assert len(set(keys)) == len(keys)
        assert to_json([game.view(state), game.secrets(state, "1"), game.prompts(state)])


def test_every_step_says_what_happened(match):
    game, moves = match
    assert all(step.news for _, _, step in moves)
    for state, _, _ in moves[:20]:
        for prompt in game.prompts(state):
            for choice in prompt.choices[:2]:
                with suppress(MoveError):
                    assert game.play(state, Move(prompt.key, choice.value), Chance(0)).news, prompt.kind


def test_the_winner_ends_with_the_best_score(match, seating):
    (game, moves), (_, players) = match, seating
    if type(game).scores is Game.scores:
        pytest.skip("Scores are optional.")
    end = moves[-1][2].state
    scores = game.scores(end)
    assert len(scores) == players
    assert all(scores[seat] == max(scores.values()) for seat in game.outcome(end).winners)


def test_a_table_that_shows_the_state_needs_no_move_or_mending(match):
    game, moves = match
    for state, _, _ in moves:
        assert isinstance(game.explain(state, game.expected(state)), Same | Partial)
        assert game.repair_steps(state, game.expected(state)) == ()


def test_a_move_on_the_table_is_read_from_the_table(match):
    game, moves = match
    read = 0
    for state, move, step in moves:
        table = game.expected(step.state)
        on_table = next(prompt for prompt in game.prompts(state) if prompt.key == move.prompt).on_table
        if on_table and isinstance(verdict := game.explain(state, table), Moves):
            while isinstance(verdict, Moves):
                chance = Chance(0)
                for seen in verdict.moves:
                    state = game.play(state, seen, chance).state
                assert chance.rng == Chance(0).rng
                verdict = game.explain(state, table)
            assert game.expected(state).contents() == table.contents()
            read += 1
    assert read >= 5


def test_seeing_nothing_never_makes_a_move(match):
    game, moves = match
    assert not any(isinstance(game.explain(state, Sighting()), Moves) for state, _, _ in moves)


def test_junk_is_refused_or_played_but_never_crashes(match):
    game, moves = match
    kinds = {prompt.kind: (state, prompt) for state, _, _ in moves for prompt in game.prompts(state)}
    for state, prompt in kinds.values():
        refused = 0
        for junk in JUNK:
            try:
                game.play(state, Move(prompt.key, junk), Chance(0))
            except MoveError:
                refused += 1
        assert refused, prompt.kind


def test_a_prompt_that_is_not_open_is_refused(match):
    game, moves = match
    with pytest.raises(IllegalMove):
        game.play(moves[-1][2].state, moves[0][1], Chance(0))


@pytest.mark.parametrize("name", CHECKED)
def test_a_set_up_is_checked(name):
    game = make(name)
    assert game.propose(setup_for(0)).problems
    with pytest.raises(IllegalMove, match="at least"):
        game.start(setup_for(1), Chance(0))
    with pytest.raises(InvalidMove, match="no option"):
        game.propose(setup_for(2, loaded_dice=True))
