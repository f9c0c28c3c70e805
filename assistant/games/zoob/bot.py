"""A player who collects what their card lacks and then heads for FINISH. It looks at no other card."""

from random import Random

from assistant.games.zoob import paper, turns
from assistant.games.zoob.position import Position
from assistant.games.zoob.state import BOX, Trade
from assistant.rules.moves import Move, Prompt

_NEEDED = 10.0
"""The worth of a piece that the card lacks. All else is measured against it."""
_SPARE = 1.0
"""A spare can be swapped, and shields a needed piece from a friend's hand."""
_SAFE = 2.0
_STEP_NEARER = 1.0


def answer(position: Position, prompt: Prompt, random: Random) -> Move | None:
    turn, values = position.state.turn, [choice.value for choice in prompt.choices]
    if prompt.waits_for or prompt.fallback_question or prompt.kind in ("ready", "done", "shout"):
        return None
    if prompt.kind == "move":
        return None if position.turn.landing else Move(prompt.key, _best_space(position, random))
    if prompt.kind == "trade":
        best = max(position.trades, key=lambda trade: (_gain(position, trade), random.random()))
        return None if position.turn.trade else Move(prompt.key, best.value)
    if prompt.kind == "card" and turn:
        card = position.card(turn.seat)
        named = card.id if card.id in values else {"name": card.name, "pieces": card.pieces, "wild": card.wild}
        return Move(prompt.key, named if position.is_complete(turn.seat) else paper.NOT_YET)
    return Move(prompt.key, "yes" if prompt.kind == "judge" else random.choice(values))


def _best_space(position: Position, random: Random) -> str:
    board, complete = position.board, position.is_complete(position.turn.seat)
    if complete and (board.finish in position.exact or position.finish_is_near):
        return board.finish

    def worth(name: str) -> float:
        gain = max((_gain(position, trade) for trade in position.trades_on(board[name])), default=0.0)
        if complete:
            gain += _SAFE * board[name].protects - _STEP_NEARER * board.steps_to_finish(name)
        return gain + random.random() * _SPARE / 2

    return max(position.exact, key=worth, default=turns.STAY)


def _gain(position: Position, trade: Trade) -> float:
    seat = position.turn.seat
    needs, has = position.card(seat).pieces, position.state.mats[seat]
    take, give = trade.take or "", trade.give or ""
    gains, loses = has.get(take, 0) < needs.get(take, 0), 0 < has.get(give, 0) <= needs.get(give, 0)
    progress = 0 if take == give else gains - loses
    return _NEEDED * progress + _SPARE * (trade.give is None) + _SPARE / 4 * (trade.source != BOX)
