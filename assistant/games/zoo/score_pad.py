"""Keeping score for a game whose tiles the umpire does not know: the players enter each round's counts."""

from collections.abc import Mapping
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from assistant.games.zoo.edition import ROUNDS
from assistant.games.zoo.state import Score, ScoreSheet
from assistant.games.zoo.wording import BOXED_RULES, RULES
from assistant.rules.chance import Chance
from assistant.rules.contract import Game, Outcome, Status, Step
from assistant.rules.moves import IllegalMove, InvalidMove, Move, Prompt
from assistant.rules.pieces import listed, numbered
from assistant.rules.setup import Option, Proposal, Setup

OPTION = Option(
    "score_pad",
    "Score pad only",
    "For tiles that I have not been taught: enter each round's visitors and benches, and I add up.",
)
NOTE = "Set the game up with your own tiles, coins and flagpole. After each round, enter the visitors and benches."
VISITORS, TREES, MOST_BENCHES = 15, 3, 50
"""Three visitors of each of five colors, and three trees."""


class RoundCounts(Struct, forbid_unknown_fields=True):
    """What stands in one zoo at the end of a round."""

    visitors: Annotated[int, Meta(ge=0)]
    benches: Annotated[int, Meta(ge=0, le=MOST_BENCHES)]
    trees: Annotated[int, Meta(ge=0)] = 0

    def score(self, times: int) -> Score:
        return Score(self.visitors, self.benches, self.trees, (self.visitors + self.benches + self.trees) * times, 0)


class ScorePad(Game[ScoreSheet]):
    """O Zoo le Mio with the option "Score pad only". It knows neither the tiles nor the coins nor the flags."""

    name = "zoo"
    title = "O Zoo le Mio"
    seats = range(2, 5)
    options = (BOXED_RULES, OPTION)
    rules = RULES
    state_type = ScoreSheet

    def propose(self, setup: Setup) -> Proposal:
        return replace(super().propose(setup), notes=(NOTE,))

    def begin(self, setup: Setup, chance: Chance) -> Step[ScoreSheet]:
        names = {seat: setup.name(seat) for seat in setup.seats}
        sheet = ScoreSheet(names=names, boxed_rules=bool(setup.options.get(BOXED_RULES.key, BOXED_RULES.default)))
        return Step(sheet, ("The umpire keeps the score.",))

    def prompts(self, state: ScoreSheet) -> tuple[Prompt, ...]:
        if state.over:
            return ()
        most = {"visitors": VISITORS, "benches": MOST_BENCHES} | ({"trees": TREES} if state.boxed_rules else {})
        form = {"most": most, "before": _latest(state)}
        return (Prompt(key=f"pad-{state.round}", kind="pad", seat=None, text=self.status(state).text, form=form),)

    def apply(self, state: ScoreSheet, prompt: Prompt, move: Move, chance: Chance) -> Step[ScoreSheet]:
        entered = move.read(dict[str, RoundCounts])
        _check(state, entered)
        sheet = {seat: entered[seat].score(state.round) for seat in state.names}
        after = replace(state, scores=(*state.scores, sheet))
        points = listed(f"{state.names[seat]} {score.points}" for seat, score in sheet.items())
        outcome = self.outcome(after)
        closing = outcome.text if outcome else "Everyone takes a coin for each tile that they have placed."
        return Step(after, (f"Points for round {state.round}: {points}.", closing))

    def outcome(self, state: ScoreSheet) -> Outcome | None:
        if not state.over:
            return None
        first, *others = leaders = state.leaders
        if not others:
            return state.won_by(first)
        # The flagpole is on the table only, so the tie is left to the players.
        names, points = listed(state.names[seat] for seat in leaders), numbered(state.totals[first], "point")
        return Outcome(leaders, f"{names} have {points} each. The higher flag wins.")

    def bot(self, state: ScoreSheet, prompt: Prompt, random: Random) -> Move:
        """A bot has no zoo to look at, so it enters the last round's counts."""
        counts = {seat: RoundCounts(it.visitors, it.benches, it.trees) for seat, it in _latest(state).items()}
        return Move(prompt.key, to_builtins(counts))

    def can_hint(self, state: ScoreSheet, prompt: Prompt) -> bool:
        return False

    def status(self, state: ScoreSheet) -> Status:
        if outcome := self.outcome(state):
            return Status(outcome.winners[0] if len(outcome.winners) == 1 else None, outcome.text, "score")
        return Status(None, f"Play round {state.round}, then enter what stands in each zoo.", "score")

    def view(self, state: ScoreSheet) -> Mapping[str, Any]:
        sheet = {"round": state.round, "rounds": ROUNDS, "scores": state.scores, "totals": state.totals}
        return sheet | {"pad": True, "boxed_rules": state.boxed_rules}

    def scores(self, state: ScoreSheet) -> Mapping[str, int]:
        return state.totals


def _latest(state: ScoreSheet) -> Mapping[str, Score]:
    return state.scores[-1] if state.scores else dict.fromkeys(state.names, Score(0, 0, 0, 0, 0))


def _check(state: ScoreSheet, entered: Mapping[str, RoundCounts]) -> None:
    if entered.keys() != state.names.keys():
        raise InvalidMove("Enter the counts of every player.")
    if sum(counts.visitors for counts in entered.values()) > VISITORS:
        raise IllegalMove(f"There are only {VISITORS} visitors.")
    if sum(counts.trees for counts in entered.values()) > TREES * state.boxed_rules:
        raise IllegalMove(f"There are only {TREES} trees." if state.boxed_rules else "Trees belong to the boxed rules.")
    for seat, before in _latest(state).items():
        if entered[seat].benches < before.benches:
            raise IllegalMove(f"Benches stay, and {state.names[seat]} had {before.benches}. Undo if that was wrong.")
