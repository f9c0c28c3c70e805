"""ZOOB The Game behind the contract that all games share."""

import math
from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from assistant.games.zoob import bot, decks, fouls, opening, paper, race, reading, turns, views
from assistant.games.zoob.board import Board
from assistant.games.zoob.checks import open_box
from assistant.games.zoob.edition import Card
from assistant.games.zoob.position import Position
from assistant.games.zoob.rules import RULES
from assistant.games.zoob.seen import SeatSighting
from assistant.games.zoob.state import State
from assistant.rules.box import Box
from assistant.rules.chance import Chance
from assistant.rules.contract import Creation, Game, Outcome, Record, Status, Step
from assistant.rules.moves import Move, Prompt
from assistant.rules.pieces import as_sightings, size
from assistant.rules.setup import HeadStart, Proposal, Setup, Strength
from assistant.rules.verdicts import Verdict
from i18n import tr, trn
from vision.sightings import BOARD, MATS, BoardSighting, Reference, Sighting, Watch

USUAL_CARD = 7
"""The pieces on a card, for a box that knows no card yet."""
_ANSWERS = {
    "youngest": opening.pick_youngest,
    "color": opening.pick_color,
    "ready": opening.table_is_laid,
    "roll": turns.roll,
    "move": turns.move_pawn,
    "trade": turns.trade_pieces,
    "done": turns.finish_turn,
    "card": paper.name_card,
    "spares": race.return_spares,
    "claim": race.claim,
    "shout": race.claim,
    "who": race.name_claimant,
    "judge": race.judge,
    "name": race.name_creation,
}


class Zoob(Game[State]):
    """The rules of ZOOB The Game, with one box."""

    name = "zoob"
    title = tr("ZOOB The Game")
    seats = opening.SEATS
    options = opening.OPTIONS
    rules = RULES
    head_start_rules = ("goal", "start-of-game", "finish", "home", "exact", "spares", "paper")
    has_strengths = True
    state_type = State

    def __init__(self, box: Box | None = None) -> None:
        super().__init__(box)
        self.edition = open_box(box)
        assert box
        printed = self.edition.board
        self.board = Board(printed.spaces, printed.links)
        self.reference = Reference(
            box.pictures[printed.picture],
            printed.width_mm,
            printed.height_mm,
            {space.id: (space.x, space.y) for space in printed.spaces},
            printed.space_radius_mm,
            {space.id: space.title for space in printed.spaces},
        )
        self._decks = {deck: decks.cards_of(self.edition, deck) for deck in decks.OPTION.values}

    def position(self, state: State) -> Position:
        return Position(self.board, self._decks[state.options.deck], state)

    def new_cards(self, state: State) -> tuple[Card, ...]:
        """The cards that players entered or kept in this game, for the box to learn."""
        return tuple(card for card in state.new_cards.values() if card.id != opening.STAND_IN)

    def setup_watch(self, setup: Setup) -> Watch:
        return Watch(pieces="zoob", mats=MATS, board=self.reference, pawns=tuple(self.board.starts))

    def propose(self, setup: Setup) -> Proposal:
        return opening.propose(self.edition, self.board, setup)

    def head_starts(self, setup: Setup) -> tuple[HeadStart, ...]:
        return opening.HEAD_STARTS

    def begin(self, setup: Setup, chance: Chance) -> Step[State]:
        return opening.begin(self.edition, setup, chance)

    def prompts(self, state: State) -> tuple[Prompt, ...]:
        position = self.position(state)
        if state.phase == "over":
            return ()
        if state.phase == "naming":
            return (race.naming_prompt(state),)
        if state.phase == "table":
            return (*turns.other_prompts(position), opening.prompt(position))
        if state.phase != "play":
            return (opening.prompt(position),)
        return (
            *race.judging_prompts(position),
            *paper.prompts(position),
            *turns.pressing_prompts(position),
            *race.building_prompts(position),
            *turns.other_prompts(position),
        )

    def apply(self, state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
        return _ANSWERS[prompt.kind](self.position(state), prompt, move, chance)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome((state.winner,), race.result(state)) if state.winner and state.phase == "over" else None

    def bot(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        return self.bot_at("usual", state, prompt, random)

    def bot_at(self, strength: Strength, state: State, prompt: Prompt, random: Random) -> Move | None:
        return bot.answer(self.position(state), prompt, random, strength)

    def can_hint(self, state: State, prompt: Prompt) -> bool:
        """The bot knows neither who is youngest or done, nor what a real die shows, nor a paper card."""
        unknown = [
            "youngest",
            "who",
            *["roll"] * state.options.own_die,
            *["move", "trade", "card"] * state.options.paper_cards,
        ]
        return prompt.kind not in unknown and super().can_hint(state, prompt)

    def status(self, state: State) -> Status:
        return views.status(self.position(state), self.prompts(state))

    def view(self, state: State) -> Mapping[str, Any]:
        return views.public(self.position(state), self.edition.board)

    def records(self, state: State) -> tuple[Record, ...]:
        rounds = math.ceil(state.turns / len(state.setup.seats))
        text = trn("{count} round", "{count} rounds", rounds)
        return (Record("quickest", tr("Quickest win"), state.winner, -rounds, text),) if state.winner else ()

    def creation(self, state: State) -> Creation | None:
        return Creation(state.winner, race.creation_title(state)) if state.winner else None

    def renamed(self, state: State, names: Mapping[str, str]) -> State:
        return replace(state, setup=state.setup.renamed(names))

    def scores(self, state: State) -> Mapping[str, int]:
        """A point for each ZOOB up to a card's worth, one for FINISH with a complete card, and one for the win."""
        position = self.position(state)
        most = max((size(card.pieces) for card in position.deck.values()), default=USUAL_CARD)
        return {
            seat: most + 1 + (seat == state.winner) if seat in state.builders else min(size(mat), most)
            for seat, mat in position.mats.items()
        }

    def secrets(self, state: State, seat: str) -> Mapping[str, Any]:
        return views.secret(self.position(state), seat)

    def watch(self, state: State) -> Watch:
        pawns = tuple(color for color in self.board.starts if color in state.colors.values())
        # A builder's mat no longer counts, but is where their creation is photographed.
        mats = state.setup.seats
        return Watch(
            pieces="zoob", colors=tuple(state.totals), mats=mats, board=self.reference, pawns=pawns, joints=True
        )

    def expected(self, state: State) -> Sighting:
        position = self.position(state)
        pawns = {state.colors[seat]: space for seat, space in position.pawns.items()}
        mats = as_sightings({seat: position.mats[seat] for seat in position.counted})
        return Sighting({**mats, BOARD: BoardSighting(pawns=pawns)})

    def explain(self, state: State, sighting: Sighting) -> Verdict:
        return reading.explain(*self._seen(state, sighting))

    def reminders(self, state: State, sighting: Sighting) -> tuple[str, ...]:
        return fouls.reminders(*self._seen(state, sighting)) if state.phase == "play" else ()

    def repair_steps(self, state: State, sighting: Sighting) -> tuple[str, ...]:
        return reading.repair_steps(*self._seen(state, sighting))

    def at_fault(self, state: State, sighting: Sighting) -> frozenset[str]:
        return fouls.at_fault(*self._seen(state, sighting))

    def adopt_table(self, state: State, sighting: Sighting) -> Step[State]:
        return reading.adopt_table(*self._seen(state, sighting))

    def _seen(self, state: State, sighting: Sighting) -> tuple[Position, SeatSighting]:
        position = self.position(state)
        return position, SeatSighting(position, sighting)
