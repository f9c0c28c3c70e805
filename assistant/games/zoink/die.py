"""Rolling the umpire's die, or entering what the table's own die shows."""

from assistant.games.chance import Chance
from assistant.games.moves import Choice, Move, Prompt
from assistant.games.zoink.state import State


def roll_prompt(state: State, key: str, seat: str, purpose: str) -> Prompt:
    if state.options.own_die:
        text = f"{state.name(seat)}, roll your die {purpose}, and enter the number."
        choices = tuple(Choice(str(face), str(face)) for face in range(1, 7))
    else:
        text = f"{state.name(seat)}, roll {purpose}."
        choices = (Choice("roll", "Roll", "roll"),)
    return Prompt(key=key, kind="roll", seat=seat, text=text, choices=choices)


def rolled(prompt: Prompt, move: Move, chance: Chance) -> int:
    answer = move.choice(prompt)
    return chance.roll() if answer == "roll" else int(answer)
