"""Zoink! positions as short text: the center, then each player's mat, one letter a pyramid.

Ana collects red, Ben blue, Cleo green and Dev yellow. A mat written as ? has a hand over it.
"""

from collections import Counter

from msgspec.structs import replace

from assistant.games import Chance, Move, Zoink
from assistant.rules.pieces import as_sightings, tidy, totals
from tests.games.playing import setup_for
from vision.sightings import MATS, MatSighting, Sighting

GAME = Zoink()
COLORS = {"r": "red", "b": "blue", "g": "green", "y": "yellow"}


def counts(letters):
    return tidy(Counter(COLORS[letter] for letter in letters.strip()))


def mats(text):
    return {name: counts(letters) for name, letters in zip(MATS, text.split("|"), strict=False) if "?" not in letters}


def table(text, taken_at=0.0):
    covered = MatSighting(sure=False, busy=True, why="a hand is over the mat")
    hidden = {name: covered for name, letters in zip(MATS, text.split("|"), strict=False) if "?" in letters}
    return Sighting(as_sightings(mats(text)) | hidden, taken_at)


def position(text, *cards, **options):
    """Ana is about to draw, and these cards are on top of the pile."""
    laid = mats(text)
    seats = list(laid)[1:]
    state = GAME.start(setup_for(len(seats), **options), Chance(0)).state
    return replace(
        state,
        phase="play",
        share_open=False,
        rolls={seat: (7 - int(seat),) for seat in seats},
        colors=dict(zip(seats, COLORS.values(), strict=False)),
        goal=tidy(totals(laid)),
        mats=laid,
        deck=(*state.deck[len(cards) :], *reversed(cards)),
    )


def prompt(state, kind):
    return next(prompt for prompt in GAME.prompts(state) if prompt.kind == kind)


def answer(state, kind, value=None, ahead=False):
    asked = prompt(state, kind)
    value = asked.choices[0].value if value is None else value
    return GAME.play(state, Move(asked.key, value, ahead), Chance(0)).state


def drawn(text, *cards, **options):
    return answer(position(text, *cards, **options), "draw")


def move(state, take="", give=""):
    return answer(state, "effect", {"take": counts(take), "give": counts(give)})
