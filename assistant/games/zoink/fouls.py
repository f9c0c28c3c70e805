"""Calling a table that the turn does not allow: what is wrong, and the fewest steps that mend it."""

from collections import Counter
from collections.abc import Mapping

from assistant.games.zoink.effects import Duty, exchanged, mats_before, objection
from assistant.games.zoink.state import Exchange, State
from assistant.rules.pieces import Counts, Mats, Transfer, size, steps, transfers
from assistant.rules.verdicts import Foul
from i18n import tr
from vision.sightings import CENTER

# Translators: how many pieces, as in "Put two back in the center."
_NUMBERS = {1: tr("pieces|one"), 2: tr("pieces|two"), 3: tr("pieces|three")}


def may_follow(state: State, seat: str, change: Exchange) -> bool:
    """Whether a change may belong to a turn that cannot be judged yet."""
    turn = state.turn
    if turn and turn.seat == seat and turn.undecided:
        return turn.card is None or state.options.own_die
    return any(
        later.seat == seat and size(change.take) <= later.effect.take and size(change.give) <= later.effect.give
        for later in state.open_turns[1:]
    )


def foul(state: State, table: Mats, changes: Mapping[str, Exchange]) -> Foul:
    duty = Duty.of(state)
    target = _nearest_legal(state, duty, table, changes)
    marks = tuple(name for name in table if table[name] != target[name])
    mending = steps(table, target, state.place, state.options.kind)
    actor = duty.turn.seat if duty else None
    others = [seat for seat in changes if seat != actor and seat in marks]
    # A player who has yet to tell their card or roll may move all the same: the fault lies with the rest.
    turn = state.turn
    early = turn.seat if turn and turn.undecided and may_follow(state, turn.seat, changes[turn.seat]) else None
    if early in others and (duty or len(others) > 1):
        actor, others = actor or early, [seat for seat in others if seat != early]
    if duty and not others:
        change = changes[duty.turn.seat]
        return Foul(*objection(state, duty, change), _any_color_will_do(duty, change) or mending, marks)
    return Foul(*_out_of_place(state, actor, others, changes), mending, marks)


def _nearest_legal(state: State, duty: Duty | None, table: Mats, changes: Mapping[str, Exchange]) -> Mats:
    """The legal table that is the fewest pieces away; of equals, the one that finishes the turn."""
    if duty is None:
        return state.mats

    def after(exchange: Exchange) -> Mats:
        mats = exchanged(mats_before(state), duty.turn.seat, exchange)
        for later in state.open_turns[1:]:
            change = changes[later.seat]
            if may_follow(state, later.seat, change) and Counter(change.take) <= Counter(mats[CENTER]):
                mats = exchanged(mats, later.seat, change)
        return mats

    def effort(exchange: Exchange) -> tuple[int, int]:
        return sum(map(size, transfers(table, after(exchange)).values())), -size(exchange.take) - size(exchange.give)

    return after(min(duty.exchanges(), key=effort))


def some_of(pieces: Counts, count: int) -> Counts:
    """What to picture for a step that leaves the colors to the player."""
    return Counter(sorted(Counter(pieces).elements())[:count])


def _any_color_will_do(duty: Duty, change: Exchange) -> tuple[str, ...]:
    """For simply too many, the player chooses which go back."""
    if not (change.give or duty.give) and (extra := size(change.take) - duty.take) > 0:
        text = tr("Put {number} back in the center.", number=_NUMBERS.get(extra, extra))
        return (Transfer(text, "piece", some_of(change.take, extra), duty.turn.seat, CENTER),)
    free_choice = duty.may_give == duty.mine
    if free_choice and not (change.take or duty.take) and (extra := size(change.give) - duty.give) > 0:
        text = tr("Take {number} back from the center.", number=_NUMBERS.get(extra, extra))
        return (Transfer(text, "piece", some_of(change.give, extra), CENTER, duty.turn.seat),)
    return ()


def _out_of_place(
    state: State, actor: str | None, others: list[str], changes: Mapping[str, Exchange]
) -> tuple[str, str]:
    """What is wrong when the mat of someone without a duty changed, and the key of the rule."""
    turn, noun = state.turn, state.options.noun
    seat = turn.seat if turn and turn.seat in others else others[0]
    name, theirs = state.name(seat), changes[seat]
    if actor and Counter(theirs.give) & Counter(changes[actor].take):
        player = state.name(actor)
        # Translators: {things} is "pyramids" or "pieces".
        text = tr(
            "{player} took from {name}'s mat, and {things} come from the center.", player=player, name=name, things=noun
        )
        return text, "center"
    if actor and Counter(theirs.take) & Counter(changes[actor].give):
        return _given_away(state, state.name(actor), name), "center"
    if turn and turn.seat == seat:
        if turn.undecided and not state.options.own_die:
            return tr("{name} has to roll for the Wild first.", name=name), "wild"
        if turn.undecided:
            return tr("No roll of the Wild allows what {name} did.", name=name), "wild"
        if turn.is_open:
            return tr("{name} moved more than {card} allows.", name=name, card=turn.effect.title), turn.effect.rule
        return tr("{name} has no more {things} to move this turn.", name=name, things=noun), "turn"
    if turn and (turn.undecided or (turn.is_open and not turn.done)):
        return tr("{name}'s mat changed, and it is {player}'s turn.", name=name, player=state.name(turn.seat)), "turn"
    if seat == state.next_seat:
        return tr("{name}'s mat changed before {name} drew a card.", name=name), "turn"
    return tr("{name}'s mat changed, and {player} is next.", name=name, player=state.name(state.next_seat)), "turn"


def _given_away(state: State, player: str, name: str) -> str:
    if state.options.zoob_pieces:
        return tr("A piece of {player}'s went to {name}'s mat, and it belongs in the center.", player=player, name=name)
    return tr("A pyramid of {player}'s went to {name}'s mat, and it belongs in the center.", player=player, name=name)
