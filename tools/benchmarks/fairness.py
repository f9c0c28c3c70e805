"""What each head start and each bot's strength is worth, in games among bots.

    python -m tools.benchmarks.fairness GAME [--games N] [--players N] [--option KEY=NUMBER] [--only KIND]

One player has the head start or the strength, and the others are usual bots without one. That player's seat goes round,
every row plays the same seeds, and a shared win counts in part. A bot builds at once, so in ZOOB the first at FINISH
wins. The last column is that player's slowest answer, in CPU time.
"""

import gc
import statistics
from collections.abc import Mapping
from random import Random
from time import process_time
from typing import Any, NamedTuple
from unittest.mock import patch

import click
from tqdm import trange

from assistant.games import GAMES, Chance, Player, Setup
from assistant.games.zoo.edition import Edition
from assistant.games.zoo.state import State
from assistant.rules.contract import Game
from assistant.rules.setup import Strength
from assistant.storage import boxes


class Contender(NamedTuple):
    """The player who differs from the rest."""

    label: str
    head_start: int = 0
    strength: Strength = "usual"


def play(
    game: Game[Any], players: int, options: Mapping[str, int], contender: Contender, seed: int
) -> tuple[float, float]:
    """The contender's share of the win, and their slowest answer in seconds."""
    seats, own = [str(seat + 1) for seat in range(players)], str(seed % players + 1)
    setup = Setup(tuple(Player(seat, seat, contender.head_start * (seat == own)) for seat in seats), options)
    chance, random, slowest = Chance(seed), Random(seed), 0.0
    state = game.start(setup, chance).state
    while not (outcome := game.outcome(state)):
        for prompt in game.prompts(state):
            began = process_time()
            move = game.bot_at(contender.strength if prompt.seat == own else "usual", state, prompt, random)
            slowest = max(slowest, (process_time() - began) * (prompt.seat == own))
            if move:
                state = game.apply(state, prompt, move, chance).state
                break
    return (own in outcome.winners) / len(outcome.winners), slowest


def bare_spots(edition: Edition, state: State) -> list[dict[str, int]]:
    """The zoo's spots without the captions for the screen, which no bot reads and which take most of a game's time."""
    spots = state.settled_layout(edition, state.sales[-1].seat).legal_spots(state.sales[-1].tile)
    return [{"x": spot.x, "y": spot.y, "turn": spot.turn} for spot in spots]


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(GAMES)))
@click.option("--games", default=400)
@click.option("--players", default=2)
@click.option("--option", "chosen", multiple=True)
@click.option("--only", type=click.Choice(["head-starts", "strengths"]))
@patch("assistant.games.zoo.prompts._offers", bare_spots)
def main(name: str, games: int, players: int, chosen: tuple[str, ...], only: str | None) -> None:
    game = GAMES[name](boxes.shipped(GAMES).get(name))
    options = {key: int(value) for key, value in (option.split("=") for option in chosen)}
    contenders = []
    if only != "strengths":
        contenders += [Contender(step.label, step.amount) for step in game.head_starts(Setup((), options))]
    if only != "head-starts" and game.has_strengths:
        contenders += [Contender("easy bot", strength="easy"), Contender("strong bot", strength="strong")]
    gc.freeze()  # Or a collection of all that the imports made would be charged to one answer.
    click.echo(f"Share of {games} games won, with its 95 % interval (fair is {100 / players:.1f} %):")
    for contender in contenders:
        results = [play(game, players, options, contender, seed) for seed in trange(games, leave=False, disable=None)]
        shares, seconds = zip(*results, strict=True)
        mean, margin = statistics.mean(shares), 1.96 * statistics.pstdev(shares) / games**0.5
        click.echo(f"  {contender.label:20} {100 * mean:5.1f} ± {100 * margin:.1f} %  {1000 * max(seconds):5.1f} ms")


if __name__ == "__main__":
    main()
