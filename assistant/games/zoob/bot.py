"""A player who collects what their card lacks and then heads for FINISH. It looks at no other card.

The easy one often takes the first space that it thinks of. The strong one looks a roll ahead, and slows its rivals.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from random import Random

from assistant.games.zoob import paper, turns
from assistant.games.zoob.board import Board, Space
from assistant.games.zoob.position import Position
from assistant.games.zoob.state import BOX, Trade
from assistant.rules.die import FACES
from assistant.rules.moves import Move, Prompt
from assistant.rules.pieces import size
from assistant.rules.setup import Strength

_NEEDED = 10.0
"""The worth of a piece that the card lacks. All else is measured against it."""
_SPARE = 1.0
"""A spare can be swapped, and shields a needed piece from a friend's hand."""
_SAFE = 2.0
_STEP_NEARER = 1.0
_ANY_SPACE = 0.35
"""How often the easy bot moves without thinking."""

# What the strong bot reckons with, in turns.
_TURNS_A_PIECE = 1.3
_THEFT = 0.1
"""What taking a piece costs a rival, for each piece that they hold: with more, they are nearer the end."""
_EXPOSED = 0.05
"""What each needed piece risks on a space that does not protect."""


def answer(position: Position, prompt: Prompt, random: Random, strength: Strength = "usual") -> Move | None:
    turn, values = position.state.turn, [choice.value for choice in prompt.choices]
    if prompt.waits_for or prompt.fallback_question or prompt.kind in ("ready", "done", "shout"):
        return None
    if prompt.kind == "move":
        return None if position.turn.landing else Move(prompt.key, _best_space(position, random, strength))
    if prompt.kind == "trade":
        best = _best_trade(position, random, strength)
        return None if position.turn.trade else Move(prompt.key, best.value)
    if prompt.kind == "card" and turn:
        card = position.card(turn.seat)
        named = card.id if card.id in values else {"name": card.name, "pieces": card.pieces, "wild": card.wild}
        return Move(prompt.key, named if position.is_complete(turn.seat) else paper.NOT_YET)
    return Move(prompt.key, "yes" if prompt.kind == "judge" else random.choice(values))


def _best_space(position: Position, random: Random, strength: Strength) -> str:
    board, complete = position.board, position.is_complete(position.turn.seat)
    if complete and (board.finish in position.exact or position.finish_is_near):
        return board.finish
    if strength == "easy" and position.exact and random.random() < _ANY_SPACE:
        return random.choice(list(position.exact))

    def worth(name: str) -> float:
        if strength == "strong":
            trades: Sequence[Trade | None] = position.trades_on(board[name]) or (None,)
            return random.random() / 100 - min(_turns_behind(position, name, trade) for trade in trades)
        gain = max((_gain(position, trade) for trade in position.trades_on(board[name])), default=0.0)
        if complete:
            gain += _SAFE * board[name].protects - _STEP_NEARER * board.steps_to_finish(name)
        return gain + random.random() * _SPARE / 2

    return max(position.exact, key=worth, default=turns.STAY)


def _best_trade(position: Position, random: Random, strength: Strength) -> Trade:
    def worth(trade: Trade) -> float:
        space = position.pawns[position.turn.seat]
        return -_turns_behind(position, space, trade) if strength == "strong" else _gain(position, trade)

    return max(position.trades, key=lambda trade: (worth(trade), random.random()))


def _gain(position: Position, trade: Trade) -> float:
    seat = position.turn.seat
    needs, has = position.card(seat).pieces, position.state.mats[seat]
    take, give = trade.take or "", trade.give or ""
    gains, loses = has.get(take, 0) < needs.get(take, 0), 0 < has.get(give, 0) <= needs.get(give, 0)
    progress = 0 if take == give else gains - loses
    return _NEEDED * progress + _SPARE * (trade.give is None) + _SPARE / 4 * (trade.source != BOX)


def _turns_behind(position: Position, space: str, trade: Trade | None) -> float:
    """The turns to FINISH after this landing and trade, less those that it costs a rival. Each next roll is tried."""
    board, state, seat = position.board, position.state, position.turn.seat
    mats, card = trade.applied(state.mats, seat) if trade else state.mats, position.card(seat)
    to_collect, lacking = position.to_collect(seat, card, mats), card.lacking(mats[seat])
    robbed = size(state.mats[trade.source]) if trade and trade.source != BOX and trade.take != trade.give else 0
    held = size(card.pieces) - size(lacking)
    rivals = _EXPOSED * held * (not board[space].protects) - _THEFT * robbed / (len(mats) - 1)
    if not to_collect:
        return rivals + _turns_home(board.steps_to_finish(space))
    in_box = frozenset(lacking.keys() & position.in_box(mats).keys())
    holders = frozenset(state.colors[other] for other in mats if other != seat and lacking.keys() & mats[other].keys())
    return rivals + 1 + _turns_after_roll(board, to_collect, in_box, holders, size(mats[seat]) > held)(space)


@lru_cache(maxsize=32)
def _turns_after_roll(
    board: Board, to_collect: int, in_box: frozenset[str], holders: frozenset[str], has_spare: bool
) -> Callable[[str], float]:
    """For a space, the mean turns to FINISH after the next roll. Cached, since most trades leave the same needs.

    `in_box` has the needed colors that the box holds, and `holders` the pawn colors of rivals with a needed piece.
    """

    def helps(there: Space) -> bool:
        kinds = {"piece": there.color in in_box, "free": in_box, "start": there.color in holders, "take": holders}
        return bool(holders and has_spare if there.kind == "swap" else kinds.get(there.kind))

    @cache
    def turns_from(name: str) -> float:
        left = to_collect - helps(board[name])
        # The way home matters the more, the fewer pieces are left.
        home = _turns_home(board.steps_to_finish(name) or 1)
        return left * _TURNS_A_PIECE + (home + left * _turns_home(max(FACES))) / (left + 1)

    @cache
    def after_roll(space: str) -> float:
        return sum(min(map(turns_from, board.walks(space, roll) or [space])) for roll in FACES) / len(FACES)

    return after_roll


@cache
def _turns_home(steps: int) -> float:
    """The mean number of rolls that cover so many steps."""
    return 1 + sum(_turns_home(steps - roll) for roll in FACES) / len(FACES) if steps > 0 else 0
