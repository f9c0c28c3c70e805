"""Asking for a roll, in the roll-off or for a Wild."""

from typing import Literal

from assistant.games.zoink.state import State
from assistant.rules.die import roll_choices
from assistant.rules.moves import Prompt
from i18n import tr


def roll_prompt(state: State, key: str, seat: str, purpose: Literal["start", "tie", "wild"]) -> Prompt:
    name, own_die = state.name(seat), state.options.own_die
    if own_die:
        texts = {
            "start": tr("{name}, roll your die to see who starts, and enter the number.", name=name),
            "tie": tr("{name}, roll your die again to break the tie, and enter the number.", name=name),
            "wild": tr("{name}, roll your die for the Wild, and enter the number.", name=name),
        }
    else:
        texts = {
            "start": tr("{name}, roll to see who starts.", name=name),
            "tie": tr("{name}, roll again to break the tie.", name=name),
            "wild": tr("{name}, roll for the Wild.", name=name),
        }
    return Prompt(key=key, kind="roll", seat=seat, text=texts[purpose], choices=roll_choices(own_die))
