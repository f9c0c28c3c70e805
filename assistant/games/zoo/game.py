"""O Zoo le Mio behind the contract that every game offers."""

from collections.abc import Mapping
from random import Random
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from assistant.games.zoo import bot, correction, play, prompts, reading, score_pad, views
from assistant.games.zoo.edition import Edition, Tile
from assistant.games.zoo.score_pad import ScorePad
from assistant.games.zoo.state import STARTING_COINS, State
from assistant.games.zoo.wording import BOXED_RULES, HEAD_STARTS, coins, head_start_notes
from assistant.rules.box import Box, BoxError
from assistant.rules.chance import Chance
from assistant.rules.contract import Game, Outcome, Record, Status, Step
from assistant.rules.moves import InvalidMove, Move, Prompt
from assistant.rules.setup import HeadStart, Proposal, Setup, Strength, seating_problems, with_defaults
from assistant.rules.verdicts import Verdict
from i18n import listed, tr, trn
from vision.sightings import PlacedTile, Reference, Sighting, TileWords, Watch


class TileSpot(Struct, forbid_unknown_fields=True):
    """The answer to a `place` prompt."""

    x: int
    y: int
    turn: Literal[0, 90, 180, 270]


class Zoo(Game[State]):
    """O Zoo le Mio with tiles that the umpire knows."""

    name = ScorePad.name
    title = ScorePad.title
    seats = ScorePad.seats
    options = ScorePad.options
    rules = ScorePad.rules
    head_start_rules = ScorePad.head_start_rules
    has_strengths = True
    state_type = State

    def __init__(self, box: Box | None = None) -> None:
        if box is None:
            raise BoxError([tr("O Zoo le Mio needs a box with its tiles.")])
        super().__init__(box)
        self._score_pad = ScorePad(box)
        self.edition = edition = Edition.of(box)

        def references(tiles: Mapping[str, Tile]) -> dict[str, Reference]:
            size = 2 * edition.half_mm, edition.half_mm
            return {name: Reference(box.pictures[tile.picture], *size) for name, tile in tiles.items()}

        self.references = Watch(
            mats=(),
            tiles=references(edition.tiles),
            start_tiles=references(edition.start_tiles),
            tile_words=TileWords(tr("zoo"), tr("shack")),
        )

    def variant(self, options: Mapping[str, bool | int]) -> Game[Any]:
        return self._score_pad if options.get(score_pad.OPTION.key) else self

    def setup_watch(self, setup: Setup) -> Watch:
        return self.references

    def propose(self, setup: Setup) -> Proposal:
        problems = seating_problems(setup, self.seats)
        if not problems and len(setup.players) > len(self.edition.start_tiles):
            most = len(self.edition.start_tiles)
            problems = [
                trn(
                    "This box has start tiles for {count} player.",
                    "This box has start tiles for {count} players.",
                    most,
                )
            ]
        notes = (
            *(
                tr("{name} takes {tile}.", name=setup.name(seat), tile=self.edition.the(start))
                for seat, start in self._starts(setup).items()
            ),
            tr("Leave two hands' width of free table around each start tile, and mix the other tiles face down."),
            tr("Whoever bids with a fist takes {coins}. A phone needs none.", coins=coins(STARTING_COINS)),
            *head_start_notes(setup),
        )
        return Proposal(with_defaults(self.options, setup.options), notes, tuple(problems))

    def head_starts(self, setup: Setup) -> tuple[HeadStart, ...]:
        return HEAD_STARTS

    def _starts(self, setup: Setup) -> dict[str, str]:
        return dict(zip(setup.seats, self.edition.start_tiles, strict=False))

    def begin(self, setup: Setup, chance: Chance) -> Step[State]:
        state = State(
            names={seat: setup.name(seat) for seat in setup.seats},
            starts=self._starts(setup),
            boxed_rules=bool(setup.options.get(BOXED_RULES.key, BOXED_RULES.default)),
            flagpole=chance.shuffled(setup.seats),
            purses={seat: STARTING_COINS + setup.head_start(seat) for seat in setup.seats},
            head_starts={player.seat: player.head_start for player in setup.players if player.head_start},
            zoos=dict.fromkeys(setup.seats, ()),
        )
        names = listed(state.names[seat] for seat in state.flagpole)
        return Step(state, (tr("The flags fly in this order: {names}.", names=names),))

    def prompts(self, state: State) -> tuple[Prompt, ...]:
        return tuple(prompts.open_prompts(self.edition, state))

    def apply(self, state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
        edition = self.edition
        if prompt.kind == "row":
            return self._answer_row(state, prompt, move, chance)
        if prompt.kind == "place":
            return self._answer_place(state, prompt, move)
        if prompt.kind == "bid" and prompt.seat is not None:
            amount = move.read(str)
            if not (amount.isascii() and amount.isdigit() and len(amount) < 10):
                raise InvalidMove(tr("A bid is a whole number of coins."))
            return play.seal_bid(edition, state, prompt.seat, int(amount))
        choice = move.choice(prompt)
        if prompt.kind == "confirm":
            return play.confirm(edition, state)
        if state.fist_price is None:
            return play.name_price(edition, state, int(choice))
        if choice == prompts.BACK:
            return play.name_price(edition, state, None)
        return play.name_fists(edition, state, choice.split("+"), state.fist_price)

    def _answer_row(self, state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
        if not isinstance(move.value, str):
            return play.set_row(self.edition, state, move.read(list[str]), dealt=False)
        if move.choice(prompt) == prompts.REVERSE:
            return play.set_row(self.edition, state, state.row[::-1], dealt=False)
        row = chance.shuffled(state.unsold(self.edition))[: state.row_length(self.edition)]
        return play.set_row(self.edition, state, row, dealt=True)

    def _answer_place(self, state: State, prompt: Prompt, move: Move) -> Step[State]:
        if move.value is None:
            return play.place(self.edition, state, None)
        if isinstance(move.value, str) and prompt.choices:
            move.choice(prompt)
            return play.place(self.edition, state, play.next_spot(self.edition, state), stepping=True)
        spot = move.read(TileSpot)
        return play.place(self.edition, state, PlacedTile(state.sales[-1].tile, spot.x, spot.y, spot.turn))

    def outcome(self, state: State) -> Outcome | None:
        return state.result if state.over else None

    def drumroll(self, before: State, state: State) -> str:
        revealed = len(state.sales) == len(before.sales) + 1 and state.sales[-1].sealed
        return tr("Three, two, one.") if revealed else ""

    def records(self, state: State) -> tuple[Record, ...]:
        return state.records

    def renamed(self, state: State, names: Mapping[str, str]) -> State:
        return replace(state, names=names)

    def scores(self, state: State) -> Mapping[str, int]:
        return state.totals

    def bot(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        return self.bot_at("usual", state, prompt, random)

    def bot_at(self, strength: Strength, state: State, prompt: Prompt, random: Random) -> Move | None:
        return bot.answer(self.edition, state, prompt, random, strength)

    def can_hint(self, state: State, prompt: Prompt) -> bool:
        return prompt.kind in ("bid", "place")

    def status(self, state: State) -> Status:
        if outcome := self.outcome(state):
            return Status(outcome.winners[0], outcome.text, "score")
        return prompts.status(self.edition, state)

    def view(self, state: State) -> Mapping[str, Any]:
        return views.public(self.edition, state)

    def secrets(self, state: State, seat: str) -> Mapping[str, Any]:
        return views.private(self.edition, state, seat)

    def watch(self, state: State) -> Watch:
        return self.references

    def expected(self, state: State) -> Sighting:
        return reading.expected(state)

    def explain(self, state: State, sighting: Sighting) -> Verdict:
        return reading.Reading(self.edition, state, sighting).verdict()

    def repair_steps(self, state: State, sighting: Sighting) -> tuple[str, ...]:
        return tuple(reading.Reading(self.edition, state, sighting).steps())

    def at_fault(self, state: State, sighting: Sighting) -> frozenset[str]:
        return reading.Reading(self.edition, state, sighting).at_fault()

    def adopt_table(self, state: State, sighting: Sighting) -> Step[State]:
        return correction.adopt_table(self.edition, state, sighting)
