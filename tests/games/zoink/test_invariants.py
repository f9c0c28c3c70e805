"""Hundreds of short games under every option, with moves that are legal but not wise."""

from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins
from msgspec.structs import replace

from assistant.games import Chance, Move
from assistant.games.zoink.cards import DECK
from assistant.games.zoink.effects import Duty
from assistant.rules.pieces import as_sightings, moved, totals
from assistant.rules.verdicts import Foul, Moves
from tests.games.playing import bot_move, setup_for
from tests.games.zoink.positions import GAME
from vision.sightings import Sighting

switches = dict.fromkeys(("choose_from_hand", "no_hoarding", "own_color", "own_die"), st.booleans())
setups = st.builds(setup_for, st.integers(2, 6), trios=st.integers(1, 2), turn_limit=st.just(20), **switches)
seeds = st.integers(0, 2**32)


def any_move(state, random):
    duty, prompts = Duty.of(state), GAME.prompts(state)
    if random.random() < 0.1 and (ahead := [prompt for prompt in prompts if prompt.may_run_ahead]):
        return Move(ahead[0].key, "draw", ahead=True)
    if duty and not duty.turn.done:
        return Move(prompts[0].key, to_builtins(random.choice(list(filter(duty.is_done_by, duty.exchanges())))))
    return bot_move(GAME, state, random)


def any_game(setup, seed):
    chance, random = Chance(seed), Random(seed)
    states, moves = [GAME.start(setup, chance).state], []
    while not GAME.outcome(states[-1]):
        moves.append(any_move(states[-1], random))
        states.append(GAME.play(states[-1], moves[-1], chance).state)
    return states, moves


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(setups, seeds)
def test_pieces_and_cards_are_conserved_and_a_replay_ends_the_same(setup, seed):
    states, moves = any_game(setup, seed)
    cards = sorted(DECK)
    for state in states:
        assert totals(state.mats) == Counter(state.goal)
        assert sorted(state.deck + state.discards + sum(state.hands.values(), ())) == cards
        choosing = state.turn.seat if state.turn and state.turn.card is None else None
        assert all(len(hand) == 7 + (seat == choosing) for seat, hand in state.hands.items())
    chance = Chance(seed)
    state = GAME.start(setup, chance).state
    for move in moves:
        state = GAME.play(state, move, chance).state
    assert state == states[-1]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(setups, seeds)
def test_nothing_that_ana_is_shown_depends_on_other_hands_or_the_pile(setup, seed):
    def shown_to_ana(state):
        prompts = [prompt for prompt in GAME.prompts(state) if not prompt.secret or prompt.seat == "1"]
        return GAME.view(state), GAME.status(state), GAME.secrets(state, "1"), GAME.watch(state), prompts

    for state in any_game(setup, seed)[0]:
        hands = {seat: hand if seat == "1" else ("skip",) * len(hand) for seat, hand in state.hands.items()}
        assert shown_to_ana(replace(state, hands=hands, deck=("skip",) * len(state.deck))) == shown_to_ana(state)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(setups, seeds)
def test_any_table_is_a_playable_move_or_a_call_with_steps_or_neither(setup, seed):
    random = Random(seed)
    for state in any_game(setup, seed)[0]:
        table = state.mats
        for _ in range(random.randint(1, 3) if table else 0):
            source = random.choice([name for name, mat in table.items() if mat])
            target = random.choice([name for name in table if name != source])
            table = moved(table, source, target, {random.choice(list(table[source])): 1})
        verdict = GAME.explain(state, Sighting(as_sightings(table)))
        if isinstance(verdict, Moves):
            after = GAME.play(state, verdict.moves[0], Chance(0)).state
            assert state.owed or after.mats == table
        if isinstance(verdict, Foul):
            assert verdict.steps
