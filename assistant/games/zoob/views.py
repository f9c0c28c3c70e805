"""What everyone may know, and what one seat may. A card is secret until it is claimed, or built in steps."""

from typing import Any

from assistant.games.zoob import opening, race
from assistant.games.zoob.decks import ModelCard
from assistant.games.zoob.edition import PrintedBoard
from assistant.games.zoob.position import Position
from assistant.rules.contract import Status
from assistant.rules.moves import Prompt
from assistant.rules.pieces import tidy
from i18n import joined, tr

_RULES = {
    "youngest": "start-of-game",
    "color": "start-of-game",
    "roll": "move",
    "move": "move",
    "card": "paper",
    "spares": "spares",
    "name": "wild",
}


def status(position: Position, prompts: tuple[Prompt, ...]) -> Status:
    state = position.state
    if not prompts:
        return Status(state.winner, race.result(state), "goal")
    first = prompts[0]
    if first.kind == "judge":
        builder = state.claims[0].seat or ""
        return Status(
            builder, tr("{name}, show what you built! Lay it on your mat.", name=state.name(builder)), "claim"
        )
    rule = position.landing.kind if first.kind == "trade" and position.landing else _RULES.get(first.kind, "claim")
    text: str = first.text
    if state.phase == "table":
        # Translators: {prompt} is a whole sentence that begins with a name, as in "Ana, roll!".
        text = joined(opening.table_text(state), tr("Then, {prompt}", prompt=text))
    if first.kind in ("spares", "claim", "shout") and (roll := [each for each in prompts if each.kind == "roll"]):
        return Status(roll[0].seat, joined(first.text, roll[0].text), rule)
    return Status(first.seat, text, rule)


def public(position: Position, board: PrintedBoard) -> dict[str, Any]:
    state, turn = position.state, position.state.turn
    return {
        "phase": state.phase,
        "board": board,
        "paper_cards": state.options.paper_cards,
        "deck": state.options.deck,
        "colors": state.colors,
        "pawns": position.pawns,
        "mats": position.mats,
        "box": position.in_box(position.mats),
        "safe": [seat for seat in position.pawns if position.is_safe(seat)],
        "turns": state.turns,
        "next": state.next_seat,
        "turn": turn and _turn(position),
        "builders": state.builders,
        "spares": {seat: tidy(position.card(seat).spares(state.mats[seat])) for seat in state.unchecked},
        "gifts": state.gifts,
        "building": {
            seat: card.for_readers() for seat in state.builders if isinstance(card := position.card(seat), ModelCard)
        },
        "claims": [claim.seat for claim in state.claims],
        "shown": {seat: position.card(seat).for_readers() for seat in state.shown},
        "winner": state.winner,
        "creation": race.creation_title(state),
    }


def _turn(position: Position) -> dict[str, Any]:
    turn = position.turn
    return {
        "seat": turn.seat,
        "roll": turn.roll,
        "origin": position.state.pawns[turn.seat],
        "reach": position.exact,
        "finish_is_near": position.finish_is_near,
        "idle": [name for name in position.exact if not position.trades_on(position.board[name])],
        "landing": turn.landing,
        "trade": turn.trade and turn.trade.value,
    }


def secret(position: Position, seat: str) -> dict[str, Any]:
    state, turn = position.state, position.state.turn
    if state.options.paper_cards and seat not in state.builders:
        return {}
    card = position.card(seat)
    return {
        "card": card.for_readers(),
        "missing": tidy(card.lacking(position.mats[seat])),
        "to_collect": position.to_collect(seat, card, position.mats),
        "may_finish": bool(turn and turn.seat == seat and position.finish_is_near and position.is_complete(seat)),
    }
