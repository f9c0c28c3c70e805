"""Who has won."""

from assistant.games.zoo.state import State
from assistant.rules.contract import Outcome
from assistant.rules.pieces import listed, numbered


def result(state: State) -> Outcome:
    totals = state.totals
    top = max(totals.values())
    points = numbered(top, "point")
    best = tuple(seat for seat in state.flagpole if totals[seat] == top)
    if len(best) > 1 and state.pad:
        # The flagpole is on the table only, so the tie is left to the players.
        tied = tuple(sorted(best))
        names = listed(state.names[seat] for seat in tied)
        return Outcome(tied, f"{names} have {points} each. The higher flag wins.")
    how = ", by the higher flag" if len(best) > 1 else ""
    return Outcome(best[:1], f"{state.names[best[0]]} wins with {points}{how}.")
