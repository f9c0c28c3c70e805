"""Reading a turn from the table.

The box is out of view and children fidget, so a pawn or piece that is missing is presumed to be in a hand. Only what
shows up where it should not be needs explaining.
"""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from assistant.games.zoob import fouls, race, turns, wording
from assistant.games.zoob.position import Position
from assistant.games.zoob.seen import SeatSighting
from assistant.games.zoob.state import BOX, State, Trade
from assistant.rules.contract import Step
from assistant.rules.die import FACES
from assistant.rules.moves import IllegalMove, Move
from assistant.rules.pieces import Mats, spoken, tidy, totals, transfers
from assistant.rules.verdicts import Moves, Partial, Same, Stories, Story, Verdict
from i18n import joined, tr
from vision.color_names import color_name


def explain(position: Position, seen: SeatSighting) -> Verdict:
    state = position.state
    if state.phase == "table":
        return _laying(position, seen)
    if state.phase != "play":
        return Same()
    return (
        _spares_returned(position, seen)
        or _mover(position, seen)
        or _other_pawns(position, seen)
        or _pieces(position, seen)
        or fouls.building(position, seen)
        or _pawn_on_its_way(position, seen)
        or seen.doubt
        or Same()
    )


def _laying(position: Position, seen: SeatSighting) -> Verdict:
    steps = repair_steps(position, seen)
    return Partial(joined(*steps)) if steps else seen.doubt or Same()


def _spares_returned(position: Position, seen: SeatSighting) -> Verdict | None:
    for seat in position.state.unchecked:
        if seat in seen.mats and not position.card(seat).spares(seen.mats[seat]):
            return Moves((Move(race.spares_key(seat), "done"),))
    return None


def _mover(position: Position, seen: SeatSighting) -> Verdict | None:
    state, turn = position.state, position.state.turn
    if turn is None or (space := seen.pawns.get(turn.seat)) in (None, position.pawns[turn.seat]):
        return None
    assert space
    if space == state.pawns[turn.seat]:
        return Partial(wording.move_text(position), Move(turns.move_key(state), turns.TAKE_BACK))
    if position.may_land(space):
        return Moves((Move(turns.move_key(state), space),))
    return fouls.wrong_space(position, space)


def _other_pawns(position: Position, seen: SeatSighting) -> Verdict | None:
    state = position.state
    strays = [seat for seat in seen.pawns if seen.pawns[seat] != position.pawns[seat] and seat not in state.builders]
    if not strays:
        return None
    if state.options.own_die and state.next_seat in strays and (story := _unentered_roll(position, seen)):
        return story
    return fouls.out_of_turn(position, seen, strays)


def _unentered_roll(position: Position, seen: SeatSighting) -> Verdict | None:
    """The next player rolled the table's own die and moved. The turn before has to be over first."""
    state, board, seat = position.state, position.board, position.state.next_seat
    if state.claims or turns.awaits_card(position):
        return None
    if state.turn and not state.turn.trade and len(shown := _shown_trades(position, seen)) == 1:
        return Moves((Move(turns.trade_key(position), shown[0].value),))
    origin, space = position.pawns[seat], seen.pawns[seat]
    faces = [face for face in FACES if space in board.walks(origin, face)]
    faces += [face for face in FACES if space == board.finish and board.stops_short(origin, face)]
    if not faces or turns.left_to_do(position):
        return None
    stories = tuple(Story(str(face), (Move(turns.roll_key(state), str(face)),)) for face in faces)
    return Stories(tr("What did {name} roll?", name=state.name(seat)), stories)


def _after(position: Position, trade: Trade | None) -> Mats:
    return trade.applied(position.state.mats, position.turn.seat) if trade else position.state.mats


def _shown_trades(position: Position, seen: SeatSighting) -> list[Trade]:
    """The trades whose own mats are in plain view, show what was gained, and show nothing more."""
    seat = position.turn.seat

    def is_shown(trade: Trade) -> bool:
        after = _after(position, trade)
        gains = {seat: trade.take, trade.source: trade.give}
        return all(
            mat in seen.mats
            and not Counter(seen.mats[mat]) - Counter(after[mat])
            and (color is None or seen.mats[mat].get(color) == after[mat][color])
            for mat, color in gains.items()
            if mat != BOX
        )

    return [trade for trade in position.trades if trade.take != trade.give and is_shown(trade)]


def _halves(trades: list[Trade]) -> list[Trade]:
    """Swaps in which one piece has changed hands so far."""
    swaps = [trade for trade in trades if trade.give]
    return [half for swap in swaps for half in (replace(swap, give=None), replace(swap, take=None))]


def _pieces(position: Position, seen: SeatSighting) -> Verdict | None:
    turn = position.state.turn
    if not seen.surplus(position.mats):
        return None
    if turn is None:
        return seen.hand or fouls.wrong_pieces(position, seen, position.mats)
    if turn.landing is None:
        return _pieces_before_pawn(position, seen)

    def fits(trade: Trade | None) -> bool:
        return not seen.surplus(_after(position, trade))

    key, text = turns.trade_key(position), wording.trade_text(position) if position.trades else ""
    retract = Move(key, turns.TAKE_BACK) if turn.trade else None
    if retract and fits(None):
        return Partial(text, retract)
    shown = [trade for trade in _shown_trades(position, seen) if fits(trade)]
    if len(shown) == 1:
        return Moves((Move(key, shown[0].value),))
    if shown:
        question = tr("Whose {color} ZOOB was that?", color=color_name(shown[0].take or ""))
        return Partial(joined(question, tr("Everyone, lay all your ZOOBs on your mat.")), retract)
    if any(map(fits, [*position.trades, *_halves(position.trades)])):
        return seen.doubt or Partial(joined(text, tr("Both go on the mats.")), retract)
    nearest = min([turn.trade, *position.trades], key=lambda trade: seen.distance(_after(position, trade)))
    return seen.hand or fouls.wrong_pieces(position, seen, _after(position, nearest))


def _pieces_before_pawn(position: Position, seen: SeatSighting) -> Verdict:
    """Taking the piece first and moving the pawn after is no foul."""
    trades = [trade for name in position.exact for trade in position.trades_on(position.board[name])]
    if any(not seen.surplus(_after(position, trade)) for trade in {*trades, *_halves(trades)}):
        return seen.doubt or Partial(wording.move_text(position))
    return seen.hand or fouls.wrong_pieces(position, seen, position.mats)


def _pawn_on_its_way(position: Position, seen: SeatSighting) -> Verdict | None:
    turn = position.state.turn
    if turn and turn.landing is None and seen.board and turn.seat not in seen.pawns:
        return Partial(tr("{name}, stand your pawn on a space.", name=position.state.name(turn.seat)))
    return None


def repair_steps(position: Position, seen: SeatSighting) -> tuple[str, ...]:
    state = position.state
    if state.phase not in ("table", "play"):
        return ()
    astray = [seat for seat, space in position.pawns.items() if seen.board and seen.pawns.get(seat) != space]
    pawns = (fouls.pawn_step(position, seen, seat) for seat in astray if seat not in state.builders)
    return (*pawns, *seen.steps(position.mats, exactly=True))


def adopt_table(position: Position, seen: SeatSighting) -> Step[State]:
    state, turn = position.state, position.state.turn
    if state.phase not in ("table", "play"):
        raise IllegalMove(tr("Nothing is on the table to correct now."))
    mats = _as_seen(position, seen)
    pawns = {**position.pawns, **{seat: space for seat, space in seen.pawns.items() if seat not in state.builders}}
    state = replace(state, may_join=tuple(sorted({*state.may_join, *fouls.early_builders(position, seen)})))
    state = replace(state, phase="play", totals=tidy(Counter(state.totals) | totals(mats)))
    step = _adopted(position.at(state), pawns, mats) if turn else Step(replace(state, pawns=pawns, mats=mats))
    state = _with_spares_allowed(position.at(step.state), seen)
    changed = [
        tr("{name} now has {pieces}.", name=state.name(seat), pieces=spoken(mat, "zoob"))
        for seat, mat in mats.items()
        if mat != position.mats[seat]
    ]
    return Step(state, (tr("I count the pieces as they lie."), *changed, *step.news))


def _as_seen(position: Position, seen: SeatSighting) -> Mats:
    """A mat with a piece too many counts as it lies. Another loses only what turns up there: the rest is in a hand."""
    surplus, builders = seen.surplus(position.mats), position.state.builders
    mats = {**position.mats, **{seat: seen.mats[seat] for seat in surplus}}
    # A builder's card stays complete.
    mats |= {seat: tidy(Counter(position.mats[seat]) + extra) for seat, extra in surplus.items() if seat in builders}
    for (holder, owner), pieces in transfers(seen.mats, position.mats).items():
        if holder in surplus and owner and owner not in (*surplus, *builders):
            mats[owner] = tidy(Counter(mats[owner]) - pieces)
    return mats


def _adopted(position: Position, pawns: Mapping[str, str], mats: Mats) -> Step[State]:
    """The open turn goes on from the table as it is, unless the mover has taken something, which ends it."""
    state, turn = position.state, position.turn
    origin, space = state.pawns[turn.seat], pawns[turn.seat]
    has_taken = turn.trade or Counter(mats[turn.seat]) - Counter(state.mats[turn.seat])
    if has_taken and space not in (origin, position.board.finish):
        return Step(replace(state, pawns=pawns, mats=mats, turn=None))
    state = replace(state, pawns={**pawns, turn.seat: origin}, mats=mats)
    if space == origin:
        return Step(replace(state, turn=turns.landed(turn, None)))
    return Step(state) if space == turn.landing else turns.land(position.at(state), space)


def _with_spares_allowed(position: Position, seen: SeatSighting) -> State:
    for seat in fouls.late_with_spares(position, seen):
        position = position.at(race.without_spares(position, seat))
    return position.state
