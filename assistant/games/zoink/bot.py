"""A friendly player: it goes for its own color and hoards nobody else's."""

from random import Random

from msgspec import to_builtins
from msgspec.structs import replace

from assistant.games.zoink.cards import WILD
from assistant.games.zoink.effects import Duty
from assistant.games.zoink.state import Exchange, State
from assistant.rules.moves import Move, Prompt
from assistant.rules.pieces import size


def answer(state: State, prompt: Prompt, random: Random) -> Move | None:
    duty = Duty.of(state)
    if prompt.kind == "effect" and duty and not duty.turn.done:
        return Move(prompt.key, to_builtins(_best(state, duty, random)))
    if prompt.waits_for or prompt.bot_cannot_answer or prompt.kind == "confirm" or not prompt.choices:
        return None
    values = [choice.value for choice in prompt.choices]
    random.shuffle(values)
    if prompt.kind == "card":
        values.sort(key=lambda card: -_worth(state, card, random))
    if prompt.kind == "seed":
        values.sort(key=lambda color: color == state.colors[prompt.seat or ""])
    return Move(prompt.key, values[0])


def _gain(state: State, seat: str, exchange: Exchange) -> float:
    """Own pieces won, and a little for each of another color that is let go."""
    own = state.colors[seat]
    won = exchange.take.get(own, 0) - exchange.give.get(own, 0)
    return won + (size(exchange.give) - size(exchange.take) + won) / 4


def _best(state: State, duty: Duty, random: Random) -> Exchange:
    ways = [exchange for exchange in duty.exchanges() if duty.is_done_by(exchange)]
    random.shuffle(ways)
    return max(ways, key=lambda exchange: _gain(state, duty.turn.seat, exchange))


def _worth(state: State, card: str, random: Random) -> float:
    assert state.turn, "a card is chosen within a turn"
    turns = [replace(state.turn, card=card, roll=roll) for roll in (WILD if card == "wild" else [None])]
    duties = [duty for turn in turns if (duty := Duty.of(replace(state, turn=turn, owed=())))]
    return sum(_gain(state, duty.turn.seat, _best(state, duty, random)) for duty in duties) / len(turns)
