"""The calls: what is wrong, by which rule, and how to mend it. Marks are spaces' ids, and "mat:SEAT"."""

from collections.abc import Iterable

from assistant.games.zoob import wording
from assistant.games.zoob.position import Position
from assistant.games.zoob.seen import SeatSighting
from assistant.rules.pieces import Mats, Transfer, size, spoken, transfers
from assistant.rules.verdicts import Foul
from i18n import joined, listed, tr, trn
from vision.color_names import color_name

BUILDING_JOINTS = 2
"""One joint is fidgeting, and gets a reminder. From two on, it is building early."""
MOST_NAMED_SPACES = 3
"""A child cannot follow a longer list, and the screens light them all."""


def _mat_marks(seats: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"mat:{seat}" for seat in seats)


def pawn_step(position: Position, seen: SeatSighting, seat: str) -> str:
    color, space = position.state.colors[seat], position.pawns[seat]
    text = tr("Put the {color} pawn on {space}.", color=color_name(color), space=position.board[space].title)
    return Transfer(text, "pawn", {color: 1}, seen.pawns.get(seat), space)


def wrong_space(position: Position, space: str) -> Foul:
    board, turn = position.board, position.turn
    name, origin = position.state.name(turn.seat), position.state.pawns[turn.seat]
    go = tr("Go to {spaces}.", spaces=listed((board[end].title for end in position.exact or [origin]), "or"))
    if len(position.exact) > MOST_NAMED_SPACES:
        go = tr("Go to one of the bright spaces on the screen.")
    if space == board.finish and board.stops_short(origin, turn.roll):
        text, rule = tr("{name} still needs ZOOBs, so FINISH takes the exact number.", name=name), "exact"
    else:
        rule = "move"
        text = trn(
            "{name} rolled {count}, and that is not {count} space away.",
            "{name} rolled {count}, and that is not {count} spaces away.",
            turn.roll,
            name=name,
        )
    target, *others = position.exact or [origin]
    step = Transfer(go, "pawn", {position.state.colors[turn.seat]: 1}, space, space if others else target)
    return Foul(text, rule, (step,), tuple(position.exact))


def out_of_turn(position: Position, seen: SeatSighting, seats: list[str]) -> Foul:
    state = position.state
    mover = state.turn.seat if state.turn and not state.turn.landing else state.next_seat
    if seats == [state.next_seat] and mover == state.next_seat:
        text = tr("{name}, roll first, and then move.", name=state.name(mover))
    else:
        colors = listed(color_name(state.colors[seat]) for seat in seats)
        text = trn(
            "The {colors} pawn moved, but it is {name}'s turn.",
            "The {colors} pawns moved, but it is {name}'s turn.",
            len(seats),
            colors=colors,
            name=state.name(mover),
        )
    steps = tuple(pawn_step(position, seen, seat) for seat in seats)
    return Foul(text, "turns", steps, tuple(position.pawns[seat] for seat in seats))


def wrong_pieces(position: Position, seen: SeatSighting, wanted: Mats) -> Foul:
    """Some mat holds more than `wanted`, which is the nearest that the rules allow."""
    state, steps = position.state, seen.steps(wanted)
    holder, extra = next(iter(seen.surplus(wanted).items()))
    name = state.name(holder)
    between = [(has, owner) for has, owner in transfers(seen.mats, wanted) if has and owner]
    involved = dict.fromkeys(seat for pair in between for seat in pair)
    aimed_at = position.sources(position.landing) if position.landing else []
    if safe := [seat for seat in involved if seat in aimed_at and position.is_safe(seat)]:
        text = tr(
            "{name} is safe on {space}.", name=state.name(safe[0]), space=position.board[position.pawns[safe[0]]].title
        )
        return Foul(text, "safe", steps, (position.pawns[safe[0]], *_mat_marks(involved)))
    if between:
        has, owner = between[0]
        text = tr("{name} has a ZOOB that belongs to {owner}.", name=state.name(has), owner=state.name(owner))
        return Foul(text, _rule_of_space(position), steps, _mat_marks(involved))
    # No other mat bears this count out, so it may be the camera's mistake.
    colors = {color: count for color, count in seen.mats[holder].items() if color in extra}
    asks = tr("Does {mat} hold {pieces}?", mat=state.place(holder), pieces=spoken(colors, "zoob"))
    space = position.landing if state.turn and state.turn.seat == holder else None
    if space is None or not position.trades:
        text = tr("{name} gets no ZOOB now.", name=name)
    elif size(wanted[holder]) > size(state.mats[holder]):
        text = tr("{name}, a turn gives only one ZOOB.", name=name)
    else:
        text = joined(tr("That is the wrong ZOOB."), wording.trade_text(position))
    return Foul(text, _rule_of_space(position), steps, _mat_marks([holder]), asks=asks)


def _rule_of_space(position: Position) -> str:
    return position.landing.kind if position.landing else "turns"


def early_builders(position: Position, seen: SeatSighting) -> list[str]:
    state = position.state
    excused = (*state.builders, *state.may_join)
    return [seat for seat, joints in seen.joints.items() if joints >= BUILDING_JOINTS and seat not in excused]


def late_with_spares(position: Position, seen: SeatSighting) -> list[str]:
    """Builders who have begun to build, or let the next player move, with spares still on their mat."""
    state = position.state
    moved_on = state.turns - (1 if state.turn and state.turn.landing is None else 0)
    return [
        seat
        for seat, arrived in state.unchecked.items()
        if seat in seen.mats
        and position.card(seat).spares(seen.mats[seat])
        and (moved_on > arrived or seen.joints[seat])
    ]


def building(position: Position, seen: SeatSighting) -> Foul | None:
    state = position.state
    if late := late_with_spares(position, seen):
        spares, name = position.card(late[0]).spares(seen.mats[late[0]]), state.name(late[0])
        put_back = tr("Put {pieces} back in the box.", pieces=spoken(spares, "zoob"))
        text = tr("{name}, spare ZOOBs go back before you build.", name=name)
        step = Transfer(put_back, "piece", spares, late[0], None)
        return Foul(text, "spares", (step,), _mat_marks(late[:1]))
    if early := early_builders(position, seen):
        name, steps = state.name(early[0]), (tr("Take your ZOOBs apart."),)
        asks = tr("Are {name}'s ZOOBs snapped together?", name=name)
        return Foul(
            tr("{name}, building starts at FINISH.", name=name), "early", steps, _mat_marks(early[:1]), asks=asks
        )
    return None


def at_fault(position: Position, seen: SeatSighting) -> frozenset[str]:
    """Whoever has a stray pawn, a piece too many, or lost one to another mat, or builds out of order."""
    builders = position.state.builders
    strays = (seat for seat, space in seen.pawns.items() if space != position.pawns[seat] and seat not in builders)
    robbed = (owner for has, owner in transfers(seen.mats, position.mats) if has and owner)
    building = (*early_builders(position, seen), *late_with_spares(position, seen))
    return frozenset((*strays, *seen.surplus(position.mats), *robbed, *building))


def reminders(position: Position, seen: SeatSighting) -> tuple[str, ...]:
    state = position.state
    fidgeting = [seat for seat, joints in seen.joints.items() if joints and seat not in state.builders]
    return tuple(
        tr("{name}, keep your ZOOBs apart until you reach FINISH.", name=state.name(seat)) for seat in fidgeting
    )
