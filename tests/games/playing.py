"""Playing any game without a referee."""

import re
from pathlib import Path
from random import Random

from assistant.games import GAMES, Chance, Player, Setup
from assistant.storage import boxes

NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay")
TUTORIAL = (Path(__file__).parents[2] / "docs/adding-a-game.md").read_text()
TUTORIAL_CODE = "\n".join(re.findall(r"```python\n(.*?)```", TUTORIAL, re.DOTALL))


def make(name):
    return GAMES[name](boxes.shipped(GAMES).get(name))


def setup_for(players, pieces=None, **options):
    return Setup(tuple(Player(str(at + 1), NAMES[at]) for at in range(players)), options, pieces or {})


def bot_move(game, state, random):
    return next(move for prompt in game.prompts(state) if (move := game.bot(state, prompt, random)))


def playthrough(game, setup, seed, most_moves=5000):
    """Yield (state, move, step) for each move of a game among bots."""
    chance, random = Chance(seed), Random(seed)
    state = game.start(setup, chance).state
    for _ in range(most_moves):
        if game.outcome(state):
            return
        move = bot_move(game, state, random)
        step = game.play(state, move, chance)
        yield state, move, step
        state = step.state
    raise AssertionError(f"no end after {most_moves} moves")
