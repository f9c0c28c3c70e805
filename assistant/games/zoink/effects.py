"""What a card allows a player to take and give."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

from assistant.games.zoink.state import Exchange, State, Turn
from assistant.rules.pieces import Counts, Mats, moved, size, spoken, tidy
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
        return f"{name}, swap one of yours with one from the center."
    if duty.turn.card == "zoink":
        return f"{name}, now take one from the center." if take else f"{name}, now put one of yours in the center."
    amount = f"{take or give} more" if begun else state.pieces(take or give)
    return f"{name}, take {amount} from the center." if take else f"{name}, put {amount} in the center."


def report(state: State, seat: str, exchange: Exchange) -> str:
    name = state.name(seat)
    if exchange.take and exchange.give:
        return f"{name} swapped {spoken(exchange.give)} for {spoken(exchange.take)}."
    if exchange.take:
        return f"{name} took {spoken(exchange.take)}."
    return f"{name} put {spoken(exchange.give)} in the center."


def objection(state: State, duty: Duty, exchange: Exchange) -> tuple[str, str]:
    """Why the duty does not allow an exchange, and the key of the rule."""
    name, effect = state.name(duty.turn.seat), duty.turn.effect
    took, gave = size(exchange.take), size(exchange.give)
    if took and not effect.take:
        return f"{name} took {took}, and {effect.title} means putting some in.", effect.rule
    if gave and not effect.give:
        return f"{name} put {gave} in, and {effect.title} means taking some out.", effect.rule
    if duty.is_empty:
        return f"{effect.title} does nothing this time.", "as-far-as-possible"
    if took > duty.take:
        return f"{name} took {took}, and {effect.title} allows {duty.take}.", effect.rule
    if gave > duty.give:
        return f"{name} put {gave} in, and {effect.title} asks for {duty.give}.", effect.rule
    if lacking := Counter(exchange.take) - Counter(duty.center):
        return f"The center is short of {spoken(lacking)}.", effect.rule
    if lacking := Counter(exchange.give) - Counter(duty.mine):
        return f"{name} is short of {spoken(lacking)}.", effect.rule
    return f"{name} has to give up other colors before {state.colors[duty.turn.seat]}.", "no_hoarding"
