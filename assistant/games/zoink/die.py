"""Asking for a roll, in the roll-off or for a Wild."""

from assistant.games.zoink.state import State
from assistant.rules.die import roll_choices
from assistant.rules.moves import Prompt


def roll_prompt(state: State, key: str, seat: str, purpose: str) -> Prompt:
    name, own_die = state.name(seat), state.options.own_die
    text = f"{name}, roll your die {purpose}, and enter the number." if own_die else f"{name}, roll {purpose}."
    return Prompt(key=key, kind="roll", seat=seat, text=text, choices=roll_choices(own_die))
