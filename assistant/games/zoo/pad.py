"""Keeping score for a game whose tiles the umpire does not know: the players enter each round's counts."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from assistant.games.zoo.edition import ROUNDS
from assistant.games.zoo.result import result
from assistant.games.zoo.state import Score, State
from assistant.rules.contract import Status, Step
from assistant.rules.moves import IllegalMove, InvalidMove, Move, Prompt
from assistant.rules.pieces import listed
from assistant.rules.setup import Option

OPTION = Option(
    "score_pad",
    "Score pad only",
    "For tiles that I have not been taught: enter each round's visitors and benches, and I add up.",
)
NOTE = "Set the game up with your own tiles, coins and flagpole. After each round, enter the visitors and benches."
VISITORS, TREES, MOST_BENCHES = 15, 3, 50
"""Three visitors of each of five colors, and three trees."""


class Counts(Struct, forbid_unknown_fields=True):
    visitors: Annotated[int, Meta(ge=0)]
    benches: Annotated[int, Meta(ge=0, le=MOST_BENCHES)]
    trees: Annotated[int, Meta(ge=0)] = 0

    def score(self, times: int) -> Score:
        return Score(self.visitors, self.benches, self.trees, (self.visitors + self.benches + self.trees) * times, 0)


def latest(state: State) -> Mapping[str, Score]:
    return state.scores[-1] if state.scores else dict.fromkeys(state.names, Score(0, 0, 0, 0, 0))


def prompts(state: State) -> tuple[Prompt, ...]:
    if state.over:
        return ()
    most = {"visitors": VISITORS, "benches": MOST_BENCHES} | ({"trees": TREES} if state.boxed_rules else {})
    form = {"most": most, "before": latest(state)}
    return (Prompt(key=f"pad-{state.round}", kind="pad", seat=None, text=status(state).text, form=form),)


def status(state: State) -> Status:
    return Status(None, f"Play round {state.round}, then enter what stands in each zoo.", "score")


def view(state: State) -> dict[str, Any]:
    sheet = {"round": state.round, "rounds": ROUNDS, "scores": state.scores, "totals": state.totals}
    return sheet | {"pad": True, "boxed_rules": state.boxed_rules}


def enter(state: State, move: Move) -> Step[State]:
    entered = move.read(dict[str, Counts])
    if entered.keys() != state.names.keys():
        raise InvalidMove("Enter the counts of every player.")
    if sum(counts.visitors for counts in entered.values()) > VISITORS:
        raise IllegalMove(f"There are only {VISITORS} visitors.")
    if sum(counts.trees for counts in entered.values()) > TREES * state.boxed_rules:
        raise IllegalMove(f"There are only {TREES} trees." if state.boxed_rules else "Trees belong to the boxed rules.")
    for seat, before in latest(state).items():
        if entered[seat].benches < before.benches:
            raise IllegalMove(f"Benches stay, and {state.names[seat]} had {before.benches}. Undo if that was wrong.")
    sheet = {seat: entered[seat].score(state.round) for seat in state.names}
    after = replace(state, scores=(*state.scores, sheet))
    points = listed(f"{state.names[seat]} {score.points}" for seat, score in sheet.items())
    closing = result(after).text if after.over else "Everyone takes a coin for each tile that they have placed."
    return Step(after, (f"Points for round {state.round}: {points}.", closing))


def unchanged(state: State, prompt: Prompt) -> Move:
    """A bot has no zoo to look at, so it enters the last round's counts."""
    counts = {
        seat: {"visitors": it.visitors, "benches": it.benches, "trees": it.trees} for seat, it in latest(state).items()
    }
    return Move(prompt.key, counts)
