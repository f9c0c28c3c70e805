"""Show by simulation how well a box of zoo tiles plays.

    python -m tools.benchmarks.zoo_tiles [--games 200] [--box PATH]

For each number of players, bots play whole games. A second series has careless players, who bid and place at random.
"""

from collections import Counter
from pathlib import Path
from random import Random

import click
from tqdm import tqdm

from assistant.games import GAMES, Chance, Move, Player, Setup
from assistant.games.zoo import Zoo
from assistant.games.zoo.state import State
from assistant.storage import boxes


def play(game: Zoo, players: int, seed: int, careless: bool) -> State:
    random, chance = Random(seed), Chance(seed)
    state = game.start(Setup(tuple(Player(str(seat), str(seat)) for seat in range(1, players + 1))), chance).state
    while not state.over:
        prompt = game.prompts(state)[0]
        if careless and prompt.kind == "bid":
            move: Move | None = Move(prompt.key, random.choice(prompt.choices).value)
        elif careless and prompt.kind == "place" and prompt.form:
            spot = random.choice(prompt.form["spots"])
            move = Move(prompt.key, {key: spot[key] for key in ("x", "y", "turn")})
        else:
            move = game.bot(state, prompt, random)
        if move is None:
            raise click.ClickException(f"The bot has no answer to {prompt.key}.")
        state = game.apply(state, prompt, move, chance).state
    return state


def tally(game: Zoo, state: State) -> Counter[str]:
    loops = [state.layout(game.edition, seat).loops for seat in state.names]
    return Counter(
        tiles=len(state.sales),
        aside=sum(sale.set_aside for sale in state.sales),
        zoos=len(loops),
        benched=sum(map(bool, loops)),
        benches=sum(loops),
    )


@click.command()
@click.option("--games", default=200, help="For each line of the table.")
@click.option("--box", type=click.Path(exists=True, path_type=Path), help="Ours by default.")
def main(games: int, box: Path | None) -> None:
    game = Zoo(boxes.load(box) if box else boxes.shipped(GAMES)["zoo"])
    click.echo("| Players | Tiles that fit nowhere | Zoos with a bench | Benches a zoo |\n| --- | --- | --- | --- |")
    for careless in (False, True):
        for players in game.seats:
            seeds = tqdm(range(games), leave=False, disable=None)
            sums = sum((tally(game, play(game, players, seed, careless)) for seed in seeds), Counter())
            click.echo(
                f"| {players} {'at random' if careless else 'bots'} | {sums['aside'] / sums['tiles']:.2%} "
                f"| {sums['benched'] / sums['zoos']:.0%} | {sums['benches'] / sums['zoos']:.1f} |"
            )


if __name__ == "__main__":
    main()
