"""A player that bids what a tile is worth to it, and places it where it earns most."""

from random import Random

from msgspec.structs import replace

from assistant.games.zoo.edition import ROUNDS, Edition
from assistant.games.zoo.prompts import DEAL, DONE
from assistant.games.zoo.reading import spot_move
from assistant.games.zoo.standing import standing, with_tile
from assistant.games.zoo.state import Sale, State
from assistant.rules.moves import Move, Prompt
from vision.sightings import PlacedTile

# What a zoo's prospects are worth, in visitors.
BENCH_BONUS = 0.5
"""Unlike a visitor, a bench cannot be lost."""
STAR = 0.2
OPEN_EXIT = 0.15
ENOUGH_EXITS = 4
USUAL_GAIN = 3.0
"""A tile that gains this much gets an even share of the purse."""


def answer(edition: Edition, state: State, prompt: Prompt, random: Random) -> Move | None:
    if prompt.kind == "row" and state.needs_row:
        return Move(prompt.key, DEAL)
    if prompt.kind == "place" and prompt.form and not state.tried:
        spots = [PlacedTile(prompt.form["tile"], spot["x"], spot["y"], spot["turn"]) for spot in prompt.form["spots"]]
        return spot_move(state, max(zip(_gains(edition, state, spots, random), spots, strict=True))[1])
    if prompt.kind == "confirm" and state.tried:
        return Move(prompt.key, DONE)
    if prompt.kind == "bid" and prompt.seat is not None and prompt.seat in state.waiting:
        return Move(prompt.key, str(_bid(edition, state, prompt.seat, random)))
    return None


def _prospects(edition: Edition, state: State, seat: str) -> float:
    now, layout = standing(edition, state), state.layout(edition, seat)
    stars = sum(claim.size for claims in now.colors.values() for claim in claims if claim.seat == seat)
    exits = min(len(layout.open_exits), ENOUGH_EXITS)
    return now.worth(seat) + BENCH_BONUS * layout.loops + STAR * stars + OPEN_EXIT * exits


def _gains(edition: Edition, state: State, spots: list[PlacedTile], random: Random) -> list[float]:
    """Of putting the tile just sold at each spot. A little luck chooses among equals."""
    seat = state.sales[-1].seat
    before = _prospects(edition, state, seat)
    return [_prospects(edition, with_tile(state, spot), seat) - before + random.random() / 100 for spot in spots]


def _bid(edition: Edition, state: State, seat: str, random: Random) -> int:
    won = replace(state, sales=(*state.sales, Sale(tile=state.row[-1], seat=seat, price=0, bids={})), placing=True)
    gain = max(_gains(edition, won, state.layout(edition, seat).legal_spots(state.row[-1]), random), default=0.0)
    purse = state.purses[seat]
    tiles_to_win = max(1.0, len(state.row) / len(state.names)) + (0.0 if state.round == ROUNDS else 1.0)
    return max(0, min(purse, round(purse / tiles_to_win * gain / USUAL_GAIN * random.uniform(0.6, 1.2))))
