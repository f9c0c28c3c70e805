"""Before the first roll: the set-up screen, who starts, the pawns' colors, and laying the table."""

from collections.abc import Mapping
from itertools import chain, repeat

import msgspec
from msgspec.structs import replace

from assistant.games.zoob import decks
from assistant.games.zoob.board import Board
from assistant.games.zoob.checks import PIECE_COLORS
from assistant.games.zoob.edition import Card, Edition
from assistant.games.zoob.position import Position
from assistant.games.zoob.state import Options, State
from assistant.rules.chance import Chance
from assistant.rules.contract import Step
from assistant.rules.die import OWN_DIE
from assistant.rules.moves import Choice, Move, Prompt
from assistant.rules.pieces import Counts, size, spoken, tidy
from assistant.rules.setup import HeadStart, Option, Proposal, Setup, seating_problems, with_defaults
from i18n import joined, listed, tr, trn
from vision.color_names import color_name

SEATS = range(2, 5)
OPTIONS = (
    Option("paper_cards", tr("Paper cards"), tr("No phone needed: tap your card's picture when you reach FINISH.")),
    OWN_DIE,
    decks.OPTION,
)
HEAD_STARTS = tuple(
    HeadStart(fewer, trn("{count} fewer to collect", "{count} fewer to collect", fewer), wins)
    for fewer, wins in {1: 7, 2: 8, 3: 9}.items()
)
STAND_IN = "stand-in"
"""The card that a bot collects when the box knows too few."""


def table_text(state: State) -> str:
    if pieces := decks.STARTING_PIECES[state.options.deck]:
        return tr(
            "Put each pawn on its START, {pieces} on each mat, and the other ZOOBs in the box.",
            pieces=spoken(pieces, "zoob"),
        )
    return tr("Put each pawn on its START, and all ZOOBs in the box.")


def _totals(edition: Edition, setup: Setup) -> Counts:
    return tidy({color: setup.pieces.get(color, 0) for color in PIECE_COLORS}) or tidy(edition.pieces)


def _options(edition: Edition, setup: Setup) -> dict[str, bool | int]:
    """A box that knows too few cards to deal is played with the family's own."""
    options = with_defaults(OPTIONS, setup.options)
    cards = decks.cards_of(edition, options["deck"])
    return options | ({"paper_cards": True} if len(cards) < max(len(setup.players), SEATS[0]) else {})


def fillable(cards: Mapping[str, Card], totals: Counts) -> list[Card]:
    return [card for card in cards.values() if not card.lacking(totals)]


def propose(edition: Edition, board: Board, setup: Setup) -> Proposal:
    options = _options(edition, setup)
    totals, players = _totals(edition, setup), max(len(setup.players), SEATS[0])
    cards, starting = decks.cards_of(edition, options["deck"]), decks.STARTING_PIECES[options["deck"]]
    left_out = [card.title for card in cards.values() if card.lacking(totals)]
    problems = seating_problems(setup, range(SEATS[0], min(SEATS[-1], len(board.starts)) + 1))
    pieces, whole = spoken(totals, "zoob"), size(edition.pieces)
    notes = [tr("Lay out the board and a mat for each player, with the mats' numbers rising clockwise.")]
    if totals == tidy(edition.pieces):
        notes.append(tr("You play with {pieces}, unless yours differ.", pieces=pieces))
    else:
        notes.append(
            joined(
                trn(
                    "You play with this {count} ZOOB alone: {pieces}.",
                    "You play with these {count} ZOOBs alone: {pieces}.",
                    size(totals),
                    pieces=pieces,
                ),
                tr(
                    "If that is not all, lay the rest on the mats too, or clear the mats to play with {number}.",
                    number=whole,
                ),
            )
        )
    if len(cards) - len(left_out) < min(players, len(cards)):
        problems.append(
            tr(
                "With {pieces}, too few cards can be built. Lay all your ZOOBs on the mats, enter the numbers, "
                "or clear the mats to play with {number}.",
                pieces=pieces,
                number=whole,
            )
        )
    elif left_out:
        notes.append(tr("Your ZOOBs cannot fill these cards, so they stay out: {cards}.", cards=listed(left_out)))
    if any(totals.get(color, 0) < count * players for color, count in starting.items()):
        problems.append(
            tr(
                "With the builder's deck everyone starts with {pieces}, and you have too few.",
                pieces=spoken(starting, "zoob"),
            )
        )
    elif starting:
        notes.append(
            tr("The builder's cards take ten ZOOBs, so everyone starts with {pieces}.", pieces=spoken(starting, "zoob"))
        )
    if options["paper_cards"]:
        notes.append(tr("Shuffle the paper cards and give everyone one, face down."))
    return Proposal(options, tuple(notes), tuple(problems))


def begin(edition: Edition, setup: Setup, chance: Chance) -> Step[State]:
    totals, seats = _totals(edition, setup), setup.seats
    options = msgspec.convert(_options(edition, setup), Options)
    pile = chance.shuffled(card.id for card in fillable(decks.cards_of(edition, options.deck), totals))
    spare = (
        {} if len(pile) >= len(seats) else {STAND_IN: Card(STAND_IN, "Mystery", dict.fromkeys(totals, 1), wild=True)}
    )
    state = State(
        setup=setup,
        options=options,
        totals=totals,
        cards=dict(zip(seats, chain(pile, repeat(STAND_IN)), strict=False)),
        new_cards=spare,
        next_seat=seats[0],
        mats=dict.fromkeys(seats, decks.STARTING_PIECES[options.deck]),
    )
    names = listed(map(setup.name, seats))
    news = trn(
        "{names} play ZOOB with {count} piece.", "{names} play ZOOB with {count} pieces.", size(totals), names=names
    )
    return Step(state, (news,))


def prompt(position: Position) -> Prompt:
    state = position.state
    if state.phase == "youngest":
        choices = tuple(Choice(seat, state.name(seat)) for seat in state.setup.seats)
        return Prompt(key="youngest", kind="youngest", seat=None, text=tr("Who is the youngest?"), choices=choices)
    if state.phase == "colors":
        seat = next(seat for seat in (state.next_seat, *state.seats_after(state.next_seat)) if seat not in state.colors)
        choices = tuple(Choice(color, tr("{Color}", color=color_name(color))) for color in _free_colors(position))
        text: str = tr("{name}, pick your pawn.", name=state.name(seat))
        return Prompt(key=f"color.{seat}", kind="color", seat=seat, text=text, choices=choices)
    # The first roll waits for the camera to see the table laid. This is for a table that it misreads.
    choices = (Choice("ready", tr("The table is ready"), "confirm"),)
    text = table_text(state)
    return Prompt(key="ready", kind="ready", seat=None, text=text, choices=choices, on_table=True, optional=True)


def _free_colors(position: Position) -> list[str]:
    return [color for color in position.board.starts if color not in position.state.colors.values()]


def pick_youngest(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    state = replace(position.state, phase="colors", next_seat=move.choice(prompt))
    return Step(state, (tr("{name} will start.", name=state.name(state.next_seat)),))


def pick_color(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    state = position.state
    picked = {prompt.seat or "": move.choice(prompt)}
    waiting = [seat for seat in state.setup.seats if seat not in {**state.colors, **picked}]
    left = [color for color in _free_colors(position) if color not in picked.values()]
    if len(left) == len(waiting) == 1:
        picked[waiting.pop()] = left[0]
    colors = {**state.colors, **picked}
    pawns = {seat: position.board.starts[color] for seat, color in colors.items()}
    state = replace(state, colors=colors, pawns=pawns, phase="colors" if waiting else "table")
    news = (
        tr("{name} has the {color} pawn.", name=state.name(seat), color=color_name(picked[seat])) for seat in picked
    )
    return Step(state, tuple(news))


def table_is_laid(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    move.choice(prompt)
    return Step(replace(position.state, phase="play"), (tr("The table is ready."),))
