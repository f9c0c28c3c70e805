"""A player that bids what a tile is worth to it, and places it where it earns most.

The easy one bids on a whim, and often takes any spot. The strong one also counts what its rivals lose, keeps rings of
path within reach, compares the tiles of the row, and follows everybody's coins from the prices that were called out.
"""

from itertools import combinations
from math import sqrt
from random import Random
from statistics import mean

from assistant.games.zoo.appraisal import Appraiser, Effect
from assistant.games.zoo.edition import ROUNDS, Edition
from assistant.games.zoo.prompts import DEAL, DONE
from assistant.games.zoo.reading import spot_move
from assistant.games.zoo.state import State
from assistant.rules.moves import Move, Prompt
from assistant.rules.setup import Strength
from vision.sightings import PlacedTile

# What a zoo's prospects are worth, in visitors.
BENCH_BONUS = 0.5
"""Unlike a visitor, a bench cannot be lost."""
STAR = 0.2
OPEN_EXIT = 0.15
ENOUGH_EXITS = 4
USUAL_GAIN = 3.0
"""A tile that gains this much gets an even share of the purse."""
ANY_SPOT = 0.8
"""How often the easy bot places a tile without looking."""
NEAR_RING = 0.5
"""For two path ends that one more tile could join."""
INCOME = 0.5
"""For each coin that a tile will bring."""
SPENT = 0.8
"""The share of its coins that a table is expected to spend on a row before the last."""


def answer(edition: Edition, state: State, prompt: Prompt, random: Random, strength: Strength = "usual") -> Move | None:
    if prompt.kind == "row" and state.needs_row:
        return Move(prompt.key, DEAL)
    if prompt.kind == "place" and prompt.form and not state.tried:
        spots = {PlacedTile(prompt.form["tile"], spot["x"], spot["y"], spot["turn"]) for spot in prompt.form["spots"]}
        return spot_move(state, _best_spot(edition, state, spots, random, strength))
    if prompt.kind == "confirm" and state.tried:
        return Move(prompt.key, DONE)
    if prompt.kind == "bid" and prompt.seat is not None and prompt.seat in state.waiting:
        bid = {"easy": _easy_bid, "usual": _usual_bid, "strong": _strong_bid}[strength]
        amount = round(bid(Appraiser(edition, state, prompt.seat), state, prompt.seat, random))
        return Move(prompt.key, str(max(0, min(state.purses[prompt.seat], amount))))
    return None


def _gain(zoo: Appraiser, effect: Effect, random: Random) -> float:
    """A little luck chooses among equals."""
    exits = min(len(effect.open_exits), ENOUGH_EXITS) - min(len(zoo.layout.open_exits), ENOUGH_EXITS)
    prospects = BENCH_BONUS * effect.benches + STAR * effect.stars + OPEN_EXIT * exits
    return effect.won + effect.benches + prospects + random.random() / 100


def _lead(zoo: Appraiser, state: State, effect: Effect, random: Random) -> float:
    """The gain on the rivals."""
    ends = [outer for _, outer in effect.open_exits]
    near_rings = sum(abs(x - u) + abs(y - v) <= 1 for (x, y), (u, v) in combinations(ends, 2))
    return _gain(zoo, effect, random) + effect.lost_by_rivals / (len(state.names) - 1) + NEAR_RING * sqrt(near_rings)


def _best_spot(
    edition: Edition, state: State, spots: set[PlacedTile], random: Random, strength: Strength
) -> PlacedTile:
    zoo = Appraiser(edition, state, state.sales[-1].seat)
    effects = [effect for effect in zoo.effects(state.sales[-1].tile) if effect.spot in spots]
    if strength == "easy" and random.random() < ANY_SPOT:
        return random.choice(effects).spot
    return max(
        effects, key=lambda it: _lead(zoo, state, it, random) if strength == "strong" else _gain(zoo, it, random)
    ).spot


def _even_share(state: State, seat: str) -> float:
    """Of the purse, for each tile that the player may expect to win before long."""
    tiles_to_win = max(1.0, len(state.row) / len(state.names)) + (0.0 if state.round == ROUNDS else 1.0)
    return state.purses[seat] / tiles_to_win


def _easy_bid(zoo: Appraiser, state: State, seat: str, random: Random) -> float:
    return _even_share(state, seat) * random.uniform(0, 0.7)


def _usual_bid(zoo: Appraiser, state: State, seat: str, random: Random) -> float:
    gain = max((_gain(zoo, effect, random) for effect in zoo.effects(state.row[-1])), default=0.0)
    return _even_share(state, seat) * gain / USUAL_GAIN * random.uniform(0.6, 1.2)


def _strong_bid(zoo: Appraiser, state: State, seat: str, random: Random) -> float:
    """The row's going price, more for its better tiles, and never more than it takes to beat the richest rival."""
    income = INCOME * (ROUNDS - state.round)
    worths = [
        max((income + _lead(zoo, state, effect, random) for effect in zoo.effects(tile)), default=0.0)
        for tile in state.row
    ]
    if worths[-1] <= 0:
        return 0
    coins = {
        each: state.received(each) - sum(it.price for it in state.sales if it.seat == each) for each in state.names
    }
    price = sum(coins.values()) * (1 if state.round == ROUNDS else SPENT) / (len(state.row) + (state.round < ROUNDS))
    above = state.flagpole[: state.flagpole.index(seat)]
    enough = max(coins[rival] + (rival in above) for rival in coins if rival != seat)
    return min(enough, price * worths[-1] / mean(max(worth, 0) for worth in worths) * random.uniform(0.9, 1.1))
