"""Positions on our own board, written in a line.

Near the red START: start-red, 1 yellow, 2 Take, 3 green; start-red, 4 blue, 5 ZOOB, 6 silver, 7 red, 8 Free.
Space 6 leads to 9 Swap and FINISH, and 7 to 2.
"""

from collections import Counter
from dataclasses import replace as changed

import msgspec
from msgspec.structs import replace

from assistant.games import GAMES, Chance, Move
from assistant.games.zoob import Zoob
from assistant.games.zoob.state import Turn
from assistant.rules.box import Box
from assistant.rules.pieces import as_sightings
from assistant.rules.verdicts import Moves, Partial
from assistant.storage import boxes
from tests.games.playing import setup_for
from vision.sightings import BOARD, BoardSighting, MatSighting

BOX = boxes.shipped(GAMES)["zoob"]
GAME = Zoob(BOX)
COLORS = {"1": "red", "2": "yellow", "3": "green"}
LETTERS = {"r": "red", "y": "yellow", "g": "green", "b": "blue", "s": "silver"}
BARN = "rryygbs"
"""Everybody's card, unless a test says otherwise."""


def pieces(letters):
    return dict(sorted(Counter(LETTERS[letter] for letter in letters).items()))


def box_with(change):
    """Our box after `change` has edited its data."""
    data = msgspec.json.decode(BOX.data)
    change(data)
    return Box("zoob", "Changed", msgspec.json.encode(data), BOX.pictures)


def position(pawns="start-red", mats="", roll=None, card="barn", totals=None, **options):
    """Ana, Ben and Cleo, with Ana to move. `pawns` and `mats` are in that order, divided by "/"."""
    state = GAME.start(setup_for(3, totals, **options), Chance(0)).state
    spaces = {seat: f"start-{color}" for seat, color in COLORS.items()} | dict(
        zip(COLORS, pawns.split("/"), strict=False)
    )
    return replace(
        state,
        phase="play",
        colors=COLORS,
        pawns=spaces,
        mats=state.mats | dict(zip(COLORS, map(pieces, mats.split("/")), strict=False)),
        cards=dict.fromkeys(COLORS, card),
        turns=1,
        turn=roll and Turn("1", roll),
        next_seat="2" if roll else "1",
    )


def prompt(state, kind, seat=None):
    return next((each for each in GAME.prompts(state) if each.kind == kind and seat in (None, each.seat)), None)


def step(state, kind, value=None, seat=None, ahead=False):
    asked = prompt(state, kind, seat)
    return GAME.play(state, Move(asked.key, asked.choices[0].value if value is None else value, ahead), Chance(0))


def answer(state, kind, value=None, seat=None, ahead=False):
    return step(state, kind, value, seat, ahead).state


def values(state, kind):
    return [choice.value for choice in prompt(state, kind).choices]


def table(state, mats=None, joints=None, **pawns):
    """The table as the state has it, but for these mats ("?" is under a hand) and pawns (None is in a hand)."""
    seen = GAME.expected(state)
    laid = seen.of(MatSighting)
    for seat, letters in zip(COLORS, mats.split("/") if mats is not None else (), strict=False):
        under_hand = MatSighting(sure=False, busy=True, why="a hand is over the mat")
        laid[seat] = under_hand if letters == "?" else as_sightings({seat: pieces(letters)})[seat]
    for seat, count in (joints or {}).items():
        laid[seat] = changed(laid[seat], joints=count)
    standing = {color: space for color, space in {**seen.regions[BOARD].pawns, **pawns}.items() if space}
    return seen.with_regions({**laid, BOARD: BoardSighting(pawns=standing)})


def follow(state, sighting):
    """Play what the table shows, as the referee does. Returns the state and what is left to say."""
    for _ in range(8):
        verdict = GAME.explain(state, sighting)
        moves = verdict.moves if isinstance(verdict, Moves) else ()
        moves = (verdict.retract,) if isinstance(verdict, Partial) and verdict.retract else moves
        if not moves:
            return state, verdict
        for move in moves:
            state = GAME.play(state, move, Chance(0)).state
    raise AssertionError("the table is explained for ever")


def mats_of(state):
    return GAME.view(state)["mats"]
