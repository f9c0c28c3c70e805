"""Short sentences for young players. All of them are public."""

from assistant.games.zoob.edition import LONGEST_NAME
from assistant.games.zoob.position import Position
from assistant.games.zoob.state import BOX, State, Trade
from assistant.rules.moves import IllegalMove
from assistant.rules.names import as_meant
from assistant.rules.pieces import spoken
from i18n import tr, trn
from vision.color_names import color_name


def typed_name(text: str) -> str:
    """The name of a card or a creation, as a player typed it."""
    name = as_meant(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise IllegalMove(tr("Give it a name of 1 to {most} letters.", most=LONGEST_NAME))
    return name


def move_text(position: Position) -> str:
    name = position.state.name(position.turn.seat)
    return trn("{name}, move {count} space.", "{name}, move {count} spaces.", position.turn.roll, name=name)


def trade_text(position: Position) -> str:
    """What the mover's space asks of them."""
    state, space = position.state, position.landing
    assert space, "only a landing asks for anything"
    name = state.name(position.turn.seat)
    if space.kind == "start":
        return tr("{name}, you may take a ZOOB from {other}.", name=name, other=state.name(position.sources(space)[0]))
    if space.color:
        return tr("{name}, take a {color} ZOOB from the box.", name=name, color=color_name(space.color))
    if space.kind == "free":
        return tr("{name}, take any ZOOB from the box.", name=name)
    if space.kind == "take":
        return tr("{name}, take a ZOOB from a friend.", name=name)
    return tr("{name}, swap a ZOOB with a friend.", name=name)


def nothing_text(position: Position) -> str:
    """Why the mover's space does nothing."""
    space, seat = position.landing, position.turn.seat
    assert space, "only a landing does anything"
    name = position.state.name(seat)
    if space.protects:
        return tr("{name} is safe here.", name=name)
    if space.kind == "piece":
        return tr("The box has no {color} ZOOB left.", color=color_name(space.color or ""))
    if space.kind == "free":
        return tr("The box is empty.")
    if space.kind == "swap":
        return tr("There is nothing for {name} to swap.", name=name)
    if position.sources(space):
        return tr("There is nothing for {name} to take.", name=name)
    return tr("Nothing happens here.")


def trade_label(state: State, trade: Trade) -> str:
    take = color_name(trade.take or "")
    if trade.source == BOX:
        return tr("A {color} ZOOB", color=take)
    other = state.name(trade.source)
    if trade.give:
        # Translators: {give} and {take} are the colors of two ZOOBs.
        return tr("My {give} for {other}'s {take}", give=color_name(trade.give), other=other, take=take)
    # Translators: another player's ZOOB of this color.
    return tr("zoob|{other}'s {color}", other=other, color=take)


def trade_news(state: State, seat: str, trade: Trade, *, instead: bool = False) -> str:
    """`instead` is for a trade that replaces an earlier one."""
    words = {"name": state.name(seat), "take": color_name(trade.take or "")}
    if trade.source == BOX:
        if instead:
            return tr("{name} took a {take} ZOOB instead.", **words)
        return tr("{name} took a {take} ZOOB.", **words)
    words["other"] = state.name(trade.source)
    if not trade.give:
        if instead:
            return tr("{name} took a {take} ZOOB from {other} instead.", **words)
        # Translators: {take} and {give} are always colors.
        return tr("{name} took a {take} ZOOB from {other}.", **words)
    words["give"] = color_name(trade.give)
    if instead:
        return tr("{name} swapped a {give} ZOOB for {other}'s {take} one instead.", **words)
    return tr("{name} swapped a {give} ZOOB for {other}'s {take} one.", **words)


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
    return tr("{name}, put {pieces} back in the box.", name=position.state.name(seat), pieces=spoken(spares, "zoob"))
