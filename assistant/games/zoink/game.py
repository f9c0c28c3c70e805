"""Zoink! behind the contract that all games share."""

import math
from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from assistant.games.zoink import bot, opening, paper_reading, proposal, reading, turns, views
from assistant.games.zoink.rules import RULES
from assistant.games.zoink.state import State
from assistant.rules.chance import Chance
from assistant.rules.contract import Game, Outcome, Record, Status, Step
from assistant.rules.moves import Move, Prompt
from assistant.rules.pieces import as_sightings
from assistant.rules.setup import HeadStart, Proposal, Setup
from assistant.rules.verdicts import Verdict
from i18n import trn
from vision.sightings import CENTER, Sighting, Watch

_ANSWERS = {
    "color": opening.pick_color,
    "share": opening.share_out,
    "seed": opening.seed_center,
    "draw": turns.draw,
    "card": turns.choose_card,
    "roll": turns.roll_wild,
    "effect": turns.carry_out,
    "confirm": turns.confirm,
}


class Zoink(Game[State]):
    """The rules of Zoink!"""

    name = "zoink"
    title = "Zoink!"
    seats = proposal.SEATS
    options = proposal.OPTIONS
    rules = RULES
    head_start_rules = ("goal", "share", "win", "win-check", "turn_limit")
    state_type = State

    def setup_watch(self, setup: Setup) -> Watch:
        return Watch(pieces=proposal.chosen_options(setup).kind)

    def propose(self, setup: Setup) -> Proposal:
        return proposal.propose(setup)

    def head_starts(self, setup: Setup) -> tuple[HeadStart, ...]:
        return proposal.head_starts(proposal.chosen_options(setup))

    def begin(self, setup: Setup, chance: Chance) -> Step[State]:
        return opening.begin(setup, proposal.chosen_options(setup), chance)

    def prompts(self, state: State) -> tuple[Prompt, ...]:
        if state.phase == "over":
            return ()
        return (*opening.prompts(state), *(turns.prompts(state) if state.mats else ()))

    def apply(self, state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
        answer = opening.roll_off if state.phase == "rolloff" else _ANSWERS[prompt.kind]
        return answer(state, prompt, move, chance)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome(state.winners, turns.result(state)) if state.winners else None

    def bot(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        return bot.answer(state, prompt, random)

    def can_hint(self, state: State, prompt: Prompt) -> bool:
        return not (prompt.kind == "roll" and state.options.own_die)

    def status(self, state: State) -> Status:
        return views.status(state, self.prompts(state))

    def view(self, state: State) -> Mapping[str, Any]:
        return views.public(state)

    def scores(self, state: State) -> Mapping[str, int]:
        return {seat: state.score(seat) for seat in state.setup.seats}

    def records(self, state: State) -> tuple[Record, ...]:
        """One for each size of game. A win on the turn limit is no quick one."""
        trios, rounds = state.options.trios, math.ceil(state.turn_number / len(state.setup.seats))
        if not rounds or 0 < state.options.turn_limit <= state.turn_number:
            return ()
        title = trn("Quickest win with {count} trio", "Quickest win with {count} trios", trios)
        text = trn("{count} round", "{count} rounds", rounds)
        return tuple(Record(f"quickest-{trios}", title, seat, -rounds, text) for seat in state.winners)

    def renamed(self, state: State, names: Mapping[str, str]) -> State:
        return replace(state, setup=state.setup.renamed(names))

    def secrets(self, state: State, seat: str) -> Mapping[str, Any]:
        return views.secret(state, seat)

    def watch(self, state: State) -> Watch:
        mats = (CENTER, *state.setup.seats)
        return Watch(
            pieces=state.options.kind,
            colors=tuple(state.goal),
            totals=state.goal,
            mats=mats,
            pile=state.options.paper_deck,
        )

    def expected(self, state: State) -> Sighting:
        return Sighting({**as_sightings(state.mats), **paper_reading.expected(state)})

    def explain(self, state: State, sighting: Sighting) -> Verdict:
        return reading.explain(state, sighting)

    def repair_steps(self, state: State, sighting: Sighting) -> tuple[str, ...]:
        return reading.repair_steps(state, sighting)

    def at_fault(self, state: State, sighting: Sighting) -> frozenset[str]:
        return reading.at_fault(state, sighting)

    def adopt_table(self, state: State, sighting: Sighting) -> Step[State]:
        return reading.adopt_table(state, sighting)
