"""Short sentences for young players. All of them are public."""

from assistant.games.zoob.edition import LONGEST_NAME
from assistant.games.zoob.position import Position
from assistant.games.zoob.state import BOX, State, Trade
from assistant.rules.moves import IllegalMove
from assistant.rules.names import as_meant
from assistant.rules.pieces import numbered, spoken
from i18n import tr


def typed_name(text: str) -> str:
    """The name of a card or a creation, as a player typed it."""
    name = as_meant(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise IllegalMove(f"Give it a name of 1 to {LONGEST_NAME} letters.")
    return name


def move_text(position: Position) -> str:
    return f"{position.state.name(position.turn.seat)}, move {numbered(position.turn.roll, 'space')}."


def trade_text(position: Position) -> str:
    """What the mover's space asks of them."""
    state, space = position.state, position.landing
    assert space, "only a landing asks for anything"
    name = state.name(position.turn.seat)
    if space.kind == "start":
        return f"{name}, you may take a ZOOB from {state.name(position.sources(space)[0])}."
    asks = {
        "piece": f"take a {space.color} ZOOB from the box",
        "free": "take any ZOOB from the box",
        "take": "take a ZOOB from a friend",
        "swap": "swap a ZOOB with a friend",
    }
    return f"{name}, {asks[space.kind]}."


def nothing_text(position: Position) -> str:
    """Why the mover's space does nothing."""
    space, seat = position.landing, position.turn.seat
    assert space, "only a landing does anything"
    name = position.state.name(seat)
    if space.protects:
        return f"{name} is safe here."
    if space.kind in ("piece", "free"):
        return f"The box has no {space.color} ZOOB left." if space.color else "The box is empty."
    if space.kind == "swap":
        return f"There is nothing for {name} to swap."
    return f"There is nothing for {name} to take." if position.sources(space) else "Nothing happens here."


def trade_label(state: State, trade: Trade) -> str:
    if trade.source == BOX:
        return f"A {trade.take} ZOOB"
    theirs = f"{state.name(trade.source)}'s {trade.take}"
    return f"My {trade.give} for {theirs}" if trade.give else theirs


def trade_news(state: State, seat: str, trade: Trade) -> str:
    name = state.name(seat)
    if trade.give:
        return f"{name} swapped a {trade.give} ZOOB for {state.name(trade.source)}'s {trade.take} one."
    return f"{name} took a {trade.take} ZOOB{'' if trade.source == BOX else f' from {state.name(trade.source)}'}."


def gift_text(state: State, seat: str) -> str:
    pieces = spoken(state.gifts[seat], "zoob")
    return tr("{name} gets the head start from the box: {pieces}.", name=state.name(seat), pieces=pieces)


def build_text(state: State, seat: str) -> str:
    if seat in state.gifts and seat not in state.shown:
        pieces = spoken(state.gifts[seat], "zoob")
        return tr("{name}, take {pieces} from the box, and build!", name=state.name(seat), pieces=pieces)
    return tr("{name}, build!", name=state.name(seat))


def spares_text(position: Position, seat: str) -> str:
    spares = position.card(seat).spares(position.state.mats[seat])
    return f"{position.state.name(seat)}, put {spoken(spares)} back in the box."
