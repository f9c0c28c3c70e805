"""What a card allows a player to take and give."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

from assistant.games.zoink.state import Exchange, State, Turn
from assistant.rules.pieces import Counts, Mats, moved, size, tidy
from i18n import tr, trn
from vision.color_names import color_name
from vision.sightings import CENTER


def exchanged(mats: Mats, seat: str, exchange: Exchange) -> dict[str, Counts]:
    return moved(moved(mats, CENTER, seat, exchange.take), seat, CENTER, exchange.give)


def mats_before(state: State) -> Mats:
    """The mats without the move that is still open to change."""
    turn = state.turn
    if turn and turn.done and turn.is_open:
        return exchanged(state.mats, turn.seat, Exchange(take=turn.done.give, give=turn.done.take))
    return state.mats


@dataclass(frozen=True)
class Duty:
    """A turn's effect, as far as the pieces allow it."""

    turn: Turn
    take: int
    give: int
    center: Counts
    mine: Counts
    may_give: Counts

    @classmethod
    def of(cls, state: State) -> "Duty | None":
        """The duty that can be done or changed now."""
        if not state.open_turns:
            return None
        turn, mats = state.open_turns[0], mats_before(state)
        center, mine = mats[CENTER], mats[turn.seat]
        take, give = min(turn.effect.take, size(center)), min(turn.effect.give, size(mine))
        if turn.card == "zoink":
            take = give = min(take, give)
        may_give = dict(mine)
        if state.options.no_hoarding:
            own = state.colors[turn.seat]
            may_give[own] = give - (size(mine) - mine.get(own, 0))
        return cls(turn, take, give, center, mine, tidy(may_give))

    @property
    def is_empty(self) -> bool:
        return not (self.take or self.give)

    @property
    def equal_swap(self) -> Exchange | None:
        """A swap that leaves the table as it was, where there is one."""
        shared = sorted(self.center.keys() & self.may_give.keys()) if self.take and self.give else []
        return Exchange({shared[0]: 1}, {shared[0]: 1}) if shared else None

    def allows(self, exchange: Exchange) -> bool:
        """Whether this is the duty or a part of it."""
        return (
            size(exchange.take) <= self.take
            and size(exchange.give) <= self.give
            and Counter(exchange.take) <= Counter(self.center)
            and Counter(exchange.give) <= Counter(self.may_give)
        )

    def is_done_by(self, exchange: Exchange) -> bool:
        return self.allows(exchange) and (size(exchange.take), size(exchange.give)) == (self.take, self.give)

    def exchanges(self) -> Iterator[Exchange]:
        """Every way to do the duty or a part of it."""
        for take, give in product(_picks(self.center, self.take), _picks(self.may_give, self.give)):
            yield Exchange(take, give)


def _picks(pieces: Counts, most: int) -> list[Counts]:
    picks = (Counter(pick) for count in range(most + 1) for pick in combinations_with_replacement(pieces, count))
    return [tidy(pick) for pick in picks if pick <= Counter(pieces)]


def instruction(state: State, duty: Duty, begun: Exchange | None = None) -> str:
    """What is left to do, said to the player."""
    name = state.name(duty.turn.seat)
    begun = begun or Exchange()
    take, give = duty.take - size(begun.take), duty.give - size(begun.give)
    if take and give:
        return tr("{name}, swap one of yours with one from the center.", name=name)
    if duty.turn.card == "zoink":
        if take:
            return tr("{name}, now take one from the center.", name=name)
        return tr("{name}, now put one of yours in the center.", name=name)
    if begun and take:
        return trn(
            "{name}, take {count} more from the center.", "{name}, take {count} more from the center.", take, name=name
        )
    if begun:
        return trn(
            "{name}, put {count} more in the center.", "{name}, put {count} more in the center.", give, name=name
        )
    if take:
        return tr("{name}, take {pieces} from the center.", name=name, pieces=state.options.pieces(take))
    return tr("{name}, put {pieces} in the center.", name=name, pieces=state.options.pieces(give))


def report(state: State, seat: str, exchange: Exchange, *, revised: bool = False) -> str:
    """The news of an exchange. A `revised` one replaces the player's earlier one."""
    name, taken, given = state.name(seat), state.spoken(exchange.take), state.spoken(exchange.give)
    if exchange.take and exchange.give:
        if revised:
            return tr("{name} swapped {given} for {taken} instead.", name=name, given=given, taken=taken)
        return tr("{name} swapped {given} for {taken}.", name=name, given=given, taken=taken)
    if exchange.take:
        if revised:
            return tr("{name} took {pieces} instead.", name=name, pieces=taken)
        return tr("{name} took {pieces}.", name=name, pieces=taken)
    if revised:
        return tr("{name} put {pieces} in the center instead.", name=name, pieces=given)
    return tr("{name} put {pieces} in the center.", name=name, pieces=given)


def objection(state: State, duty: Duty, exchange: Exchange) -> tuple[str, str]:
    """Why the duty does not allow an exchange, and the key of the rule."""
    name, card, rule = state.name(duty.turn.seat), duty.turn.effect.title, duty.turn.effect.rule
    took, gave = size(exchange.take), size(exchange.give)
    if took and not duty.turn.effect.take:
        # Translators: {card} is a card's name, such as "Lose 2", and {took} and {gave} are numbers of pieces.
        return tr("{name} took {took}, and {card} means putting some in.", name=name, took=took, card=card), rule
    if gave and not duty.turn.effect.give:
        return tr("{name} put {gave} in, and {card} means taking some out.", name=name, gave=gave, card=card), rule
    if duty.is_empty:
        return tr("{card} does nothing this time.", card=card), "as-far-as-possible"
    if took > duty.take:
        return tr(
            "{name} took {took}, and {card} allows {most}.", name=name, took=took, card=card, most=duty.take
        ), rule
    if gave > duty.give:
        text = tr("{name} put {gave} in, and {card} asks for {most}.", name=name, gave=gave, card=card, most=duty.give)
        return text, rule
    if lacking := Counter(exchange.take) - Counter(duty.center):
        return tr("The center is short of {pieces}.", pieces=state.spoken(lacking)), rule
    if lacking := Counter(exchange.give) - Counter(duty.mine):
        return tr("{name} is short of {pieces}.", name=name, pieces=state.spoken(lacking)), rule
    color = color_name(state.colors[duty.turn.seat])
    return tr("{name} has to give up other colors before {color}.", name=name, color=color), "no_hoarding"
