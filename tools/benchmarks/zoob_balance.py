"""How fair and how long ZOOB is among bots.

    python -m tools.benchmarks.zoob_balance [--games N] [--players N] [--box PATH] [--deck 0|1]

Who starts, the pawns and the cards are drawn by chance. A bot builds at once, so the first at FINISH wins.
"""

import statistics
from collections import Counter
from random import Random

import click
from tqdm import trange

from assistant.games import GAMES, Chance, Player, Setup
from assistant.games.zoob import Zoob
from assistant.games.zoob.state import State
from assistant.storage import boxes


def play(game: Zoob, players: int, seed: int, deck: int = 0) -> tuple[State, str]:
    """A finished game, and the seat that began it."""
    chance, random, first = Chance(seed), Random(seed), ""
    seated = tuple(Player(str(seat), str(seat)) for seat in range(1, players + 1))
    state = game.start(Setup(seated, {"deck": deck}), chance).state
    while not game.outcome(state):
        first = first if state.turns else state.next_seat
        prompt, move = next((each, move) for each in game.prompts(state) if (move := game.bot(state, each, random)))
        state = game.apply(state, prompt, move, chance).state
    return state, first


@click.command(help=__doc__)
@click.option("--games", default=10_000)
@click.option("--players", default=4)
@click.option("--box", "path")
@click.option("--deck", default=0, help="1 is the builder's deck.")
def main(games: int, players: int, path: str | None, deck: int) -> None:
    game = Zoob(boxes.load(path) if path else boxes.shipped(GAMES)["zoob"])
    played, won, turns = Counter[tuple[str, str]](), Counter[tuple[str, str]](), []
    for seed in trange(games, leave=False, disable=None):
        state, first = play(game, players, seed, deck)
        turns.append(state.turns)
        for place, seat in enumerate((first, *state.seats_after(first)[:-1]), 1):
            traits = [("START", state.colors[seat]), ("card", state.cards[seat]), ("place", str(place))]
            played.update(traits)
            won.update(traits if seat == state.winner else ())
    tenths = statistics.quantiles(turns, n=10)
    click.echo(
        f"Turns of all players together: median {tenths[4]:.0f}, 8 games in 10 from {tenths[0]:.0f} to {tenths[8]:.0f}"
    )
    click.echo(f"Share of games won, with its 95 % interval (fair is {100 / players:.1f} %):")
    for trait in sorted(played, key=lambda trait: (trait[0], won[trait] / played[trait])):
        share = won[trait] / played[trait]
        margin = 1.96 * (share * (1 - share) / played[trait]) ** 0.5
        click.echo(f"  {' '.join(trait):20} {100 * share:5.1f} ± {100 * margin:.1f} %")


if __name__ == "__main__":
    main()
