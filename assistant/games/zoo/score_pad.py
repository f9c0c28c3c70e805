"""Keeping score for a game whose tiles the umpire does not know: the players enter each round's counts."""

from collections.abc import Mapping
from random import Random
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from assistant.games.zoo.edition import ROUNDS
from assistant.games.zoo.state import Score, ScoreSheet
from assistant.games.zoo.wording import BOXED_RULES, HEAD_STARTS, RULES, head_start_notes, with_number
from assistant.rules.chance import Chance
from assistant.rules.contract import Game, Outcome, Record, Status, Step
from assistant.rules.moves import Choice, IllegalMove, InvalidMove, Move, Prompt
from assistant.rules.setup import HeadStart, Option, Proposal, Setup
from i18n import joined, listed, tr, trn

OPTION = Option(
    "score_pad",
    tr("Score pad only"),
    tr("For tiles that I have not been taught: enter each round's visitors and benches, and I add up."),
)
NOTE = tr("Set the game up with your own tiles, coins and flagpole. After each round, enter the visitors and benches.")
Kind = Literal["visitors", "benches", "trees"]
MOST_IN_ALL: Mapping[Kind, int] = {"visitors": 15, "trees": 3}
"""Three visitors of each of five colors, and three trees."""
MOST_IN_A_ZOO: Mapping[Kind, int] = {"visitors": 10, "benches": 50, "trees": 2}
"""Of each three, a zoo holds two at most."""
THINGS: Mapping[Kind, str] = {"visitors": tr("visitors"), "benches": tr("benches"), "trees": tr("trees")}
SCORE = "score"


class CountChange(Struct, forbid_unknown_fields=True):
    """A tap on a plus or minus. It is a difference, so that quick taps and taps on several phones all count."""

    seat: str
    kind: Kind
    by: int


class PadSheet(ScoreSheet, frozen=True, kw_only=True):
    """The score sheet with the counts that are being entered, which every phone shares."""

    entered: Mapping[str, Mapping[Kind, int]] = {}
    """What has been changed since the last round."""
    asks_flag: bool = False
    """The game is tied, and the players have yet to say whose flag is higher."""
    higher_flag: str | None = None

    def scored(self, seat: str, kind: Kind) -> int:
        """The count in the last round."""
        return getattr(self.scores[-1][seat], kind) if self.scores else 0

    def count(self, seat: str, kind: Kind) -> int:
        return self.entered.get(seat, {}).get(kind, self.scored(seat, kind))


class ScorePad(Game[PadSheet]):
    """O Zoo le Mio with the option "Score pad only". It knows neither the tiles nor the coins nor the flags."""

    name = "zoo"
    title = "O Zoo le Mio"
    seats = range(2, 5)
    options = (BOXED_RULES, OPTION)
    rules = RULES
    head_start_rules = ("setup", "bid")
    state_type = PadSheet

    def propose(self, setup: Setup) -> Proposal:
        return replace(super().propose(setup), notes=(NOTE, *head_start_notes(setup)))

    def head_starts(self, setup: Setup) -> tuple[HeadStart, ...]:
        return HEAD_STARTS

    def begin(self, setup: Setup, chance: Chance) -> Step[PadSheet]:
        names = {seat: setup.name(seat) for seat in setup.seats}
        sheet = PadSheet(names=names, boxed_rules=bool(setup.options.get(BOXED_RULES.key, BOXED_RULES.default)))
        return Step(sheet, (tr("The umpire keeps the score."),))

    def prompts(self, state: PadSheet) -> tuple[Prompt, ...]:
        if state.asks_flag:
            choices = tuple(Choice(seat, state.names[seat]) for seat in state.leaders)
            text = joined(_tie(state), tr("Whose flag flies higher?"))
            return (Prompt(key="flag", kind="flag", seat=None, text=text, choices=choices),)
        if state.over:
            return ()
        most = {kind: most for kind, most in MOST_IN_A_ZOO.items() if kind != "trees" or state.boxed_rules}
        prompt = Prompt(
            key=f"pad-{state.round}",
            kind="pad",
            seat=None,
            text=tr("Play round {number}, then enter what stands in each zoo.", number=state.round),
            choices=(Choice(SCORE, tr("Score round {number}", number=state.round)),),
            form={
                "most": most,
                "counts": {seat: {kind: state.count(seat, kind) for kind in most} for seat in state.names},
            },
        )
        return (prompt,)

    def apply(self, state: PadSheet, prompt: Prompt, move: Move, chance: Chance) -> Step[PadSheet]:
        if prompt.kind == "flag":
            state = replace(state, asks_flag=False, higher_flag=move.choice(prompt))
            return Step(state, (_result(state).text,))
        if not isinstance(move.value, str):
            return _change(state, move.read(CountChange))
        move.choice(prompt)
        return _score_round(state)

    def outcome(self, state: PadSheet) -> Outcome | None:
        return _result(state) if state.over and not state.asks_flag else None

    def bot(self, state: PadSheet, prompt: Prompt, random: Random) -> Move:
        """A bot has no table to look at, so it scores the counts as they stand."""
        return Move(prompt.key, prompt.choices[0].value)

    def can_hint(self, state: PadSheet, prompt: Prompt) -> bool:
        return False

    def status(self, state: PadSheet) -> Status:
        if outcome := self.outcome(state):
            return Status(outcome.winners[0] if len(outcome.winners) == 1 else None, outcome.text, "score")
        return Status(None, self.prompts(state)[0].text, "close" if state.asks_flag else "score")

    def view(self, state: PadSheet) -> Mapping[str, Any]:
        sheet = {"round": state.round, "rounds": ROUNDS, "scores": state.scores, "totals": state.totals}
        return sheet | {"pad": True, "boxed_rules": state.boxed_rules}

    def records(self, state: PadSheet) -> tuple[Record, ...]:
        return state.records

    def renamed(self, state: PadSheet, names: Mapping[str, str]) -> PadSheet:
        return replace(state, names=names)

    def scores(self, state: PadSheet) -> Mapping[str, int]:
        return state.totals


def _change(state: PadSheet, change: CountChange) -> Step[PadSheet]:
    seat, kind = change.seat, change.kind
    if seat not in state.names:
        raise InvalidMove(tr("Nobody sits there."))
    if kind == "trees" and not state.boxed_rules:
        raise IllegalMove(tr("Trees belong to the boxed rules."))
    count = state.count(seat, kind) + change.by
    if not 0 <= count <= MOST_IN_A_ZOO[kind]:
        raise IllegalMove(tr("One zoo holds from 0 to {most} {things}.", most=MOST_IN_A_ZOO[kind], things=THINGS[kind]))
    if kind == "benches" and count < (had := state.scored(seat, kind)):
        raise IllegalMove(
            tr("Benches stay, and {name} had {count}. Undo if that was wrong.", name=state.names[seat], count=had)
        )
    entered = {**state.entered, seat: {**state.entered.get(seat, {}), kind: count}}
    # Translators: {things} is "visitors", "benches" or "trees".
    news = tr("{name}'s {things}: {count}.", name=state.names[seat], things=THINGS[kind], count=count)
    return Step(replace(state, entered=entered), (news,))


def _score_round(state: PadSheet) -> Step[PadSheet]:
    for kind, most in MOST_IN_ALL.items():
        if sum(state.count(seat, kind) for seat in state.names) > most:
            raise IllegalMove(tr("There are only {most} {things}.", most=most, things=THINGS[kind]))

    def score(seat: str) -> Score:
        visitors, benches, trees = (state.count(seat, kind) for kind in MOST_IN_A_ZOO)
        return Score(visitors, benches, trees, (visitors + benches + trees) * state.round, 0)

    sheet = {seat: score(seat) for seat in state.names}
    after = replace(state, scores=(*state.scores, sheet), entered={})
    points = listed(with_number(name, sheet[seat].points) for seat, name in state.names.items())
    news = tr("Points for round {number}: {points}.", number=state.round, points=points)
    if not after.over:
        return Step(after, (news, tr("Everyone takes a coin for each tile that they have placed.")), important=True)
    if len(after.leaders) > 1:
        return Step(replace(after, asks_flag=True), (news,), important=True)
    return Step(after, (news, _result(after).text))


def _tie(state: PadSheet) -> str:
    names = listed(state.names[seat] for seat in state.leaders)
    return trn(
        "{names} have {count} point each.", "{names} have {count} points each.", max(state.totals.values()), names=names
    )


def _result(state: PadSheet) -> Outcome:
    if state.higher_flag:
        return state.won_by(state.higher_flag, by_flag=True)
    if len(state.leaders) == 1:
        return state.won_by(state.leaders[0])
    # Release 0.1.0 stored a tie without asking for the flags.
    return Outcome(state.leaders, joined(_tie(state), tr("The higher flag wins.")))
