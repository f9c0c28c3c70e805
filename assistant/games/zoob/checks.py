"""Everything that can be wrong with a ZOOB box."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

import msgspec

from assistant.games.zoob.board import Board, Space
from assistant.games.zoob.edition import Edition, PrintedBoard
from assistant.rules.box import Box, BoxError
from assistant.rules.pieces import listed, size, spoken
from vision.sightings import COLORS

PIECE_COLORS = COLORS["zoob"]
PAWN_COLORS = ("red", "orange", "yellow", "green", "cyan", "blue", "purple")
"""The camera tells pawns from print by their hue."""
MOST_LINKS = 6
"""At one space. The paths of a six grow with the sixth power of this."""


def open_box(box: Box | None) -> Edition:
    """The box's content. Raises BoxError, which names each fault."""
    if box is None or box.game != "zoob":
        raise BoxError(["ZOOB The Game needs a ZOOB box."])
    try:
        edition = msgspec.json.decode(box.data, type=Edition)
    except msgspec.DecodeError as error:
        raise BoxError([f"The box's data is not that of a ZOOB box: {error}."]) from error
    pictures = [
        edition.board.picture,
        *(card.picture for card in edition.cards + edition.uncounted_cards if card.picture),
    ]
    faults = [
        *_space_faults(edition.board),
        *_link_faults(edition.board),
        *_card_faults(edition),
        *(f"The picture {name} is not in the box." for name in pictures if name not in box.pictures),
    ]
    if faults:
        raise BoxError(faults)
    return edition


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def _space_faults(board: PrintedBoard) -> Iterator[str]:
    for name in _repeated(space.id for space in board.spaces):
        yield f"There is more than one space {name}."
    for space in board.spaces:
        if not (0 <= space.x <= board.width_mm and 0 <= space.y <= board.height_mm):
            yield f"Space {space.id} lies outside the board."
        if fault := _color_fault(space):
            yield fault
    for one, other in combinations(board.spaces, 2):
        if math.dist((one.x, one.y), (other.x, other.y)) < board.space_radius_mm:
            yield f"Spaces {one.id} and {other.id} lie on top of each other."
    if (finishes := sum(space.kind == "finish" for space in board.spaces)) != 1:
        yield f"A board needs one FINISH, and this one has {finishes}."
    starts = [space.color or "" for space in board.spaces if space.kind == "start"]
    if len(starts) < 2:
        yield "A board needs a START for each pawn, and at least two."
    for color in _repeated(starts):
        yield f"There is more than one {color} START."


def _color_fault(space: Space) -> str:
    colors = {"piece": PIECE_COLORS, "start": PAWN_COLORS}.get(space.kind)
    if colors and space.color not in colors:
        return f"Space {space.id} needs one of these colors: {', '.join(colors)}."
    if space.color and not colors:
        return f"Space {space.id} has a color, which only a piece or a START can have."
    return ""


def _link_faults(printed: PrintedBoard) -> Iterator[str]:
    known = {space.id for space in printed.spaces}
    links: list[tuple[str, str]] = []
    for one, other in printed.links:
        if unknown := [name for name in (one, other) if name not in known]:
            yield f"The link from {one} to {other} names space {unknown[0]}, which does not exist."
        elif one == other:
            yield f"Space {one} is linked to itself."
        elif (one, other) in links or (other, one) in links:
            yield f"The link from {one} to {other} is there twice."
        else:
            links.append((one, other))
    board = Board(printed.spaces, links)
    for name, neighbors in board.neighbors.items():
        if len(neighbors) > MOST_LINKS:
            yield f"Space {name} has more than {MOST_LINKS} links."
    if board.finish and (apart := [name for name in board.spaces if name not in board.to_finish]):
        yield f"No path leads from {'space' if len(apart) == 1 else 'spaces'} {listed(apart)} to FINISH."


def _card_faults(edition: Edition) -> Iterator[str]:
    for color in edition.pieces:
        if color not in PIECE_COLORS:
            yield f"ZOOB pieces are {listed(PIECE_COLORS, 'or')}, not {color}."
    for name in _repeated(card.id for card in edition.cards + edition.uncounted_cards):
        yield f"There is more than one card {name}."
    given = {space.color for space in edition.board.spaces if space.kind == "piece"}
    any_color = any(space.kind == "free" for space in edition.board.spaces)
    for card in edition.cards:
        if not size(card.pieces):
            yield f"The card {card.name} takes no pieces."
        elif lacking := card.lacking(edition.pieces):
            yield f"The card {card.name} takes {spoken(lacking)} more than the box has."
        elif not any_color and (colors := [color for color in +Counter(card.pieces) if color not in given]):
            yield f"The card {card.name} takes {listed(colors)}, which no space gives."
