"""Everything that can be wrong with a ZOOB box."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

import msgspec

from assistant.games.zoob.board import Board, Space
from assistant.games.zoob.edition import Edition, PrintedBoard
from assistant.rules.box import Box, BoxError
from assistant.rules.pieces import size, spoken
from i18n import listed, tr, trn
from vision.color_names import color_name
from vision.sightings import COLORS

PIECE_COLORS = COLORS["zoob"]
PAWN_COLORS = ("red", "orange", "yellow", "green", "cyan", "blue", "purple")
"""The camera tells pawns from print by their hue."""
MOST_LINKS = 6
"""At one space. The paths of a six grow with the sixth power of this."""


def open_box(box: Box | None) -> Edition:
    """The box's content. Raises BoxError, which names each fault."""
    if box is None or box.game != "zoob":
        raise BoxError([tr("ZOOB The Game needs a ZOOB box.")])
    try:
        edition = msgspec.json.decode(box.data, type=Edition)
    except msgspec.DecodeError as error:
        raise BoxError([tr("The box's data is not that of a ZOOB box: {error}.", error=str(error))]) from error
    pictures = [
        edition.board.picture,
        *(card.picture for card in edition.cards + edition.uncounted_cards if card.picture),
    ]
    faults = [
        *board_faults(edition.board),
        *card_faults(edition),
        *(tr("The picture {name} is not in the box.", name=name) for name in pictures if name not in box.pictures),
    ]
    if faults:
        raise BoxError(faults)
    return edition


def board_faults(board: PrintedBoard) -> list[str]:
    return [*_space_faults(board), *_link_faults(board)]


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def _space_faults(board: PrintedBoard) -> Iterator[str]:
    for name in _repeated(space.id for space in board.spaces):
        yield tr("There is more than one space {number}.", number=name)
    for space in board.spaces:
        if not (0 <= space.x <= board.width_mm and 0 <= space.y <= board.height_mm):
            yield tr("Space {number} lies outside the board.", number=space.id)
        if fault := _color_fault(space):
            yield fault
    for one, other in combinations(board.spaces, 2):
        if math.dist((one.x, one.y), (other.x, other.y)) < board.space_radius_mm:
            yield tr("Spaces {one} and {other} lie on top of each other.", one=one.id, other=other.id)
    if (finishes := sum(space.kind == "finish" for space in board.spaces)) != 1:
        yield tr("A board needs one FINISH, and this one has {number}.", number=finishes)
    starts = [space.color or "" for space in board.spaces if space.kind == "start"]
    if len(starts) < 2:
        yield tr("A board needs a START for each pawn, and at least two.")
    for color in _repeated(starts):
        yield tr("There is more than one {color} START.", color=color_name(color))


def _color_fault(space: Space) -> str:
    colors = {"piece": PIECE_COLORS, "start": PAWN_COLORS}.get(space.kind)
    if colors and space.color not in colors:
        names = listed(map(color_name, colors), "comma")
        return tr("Space {number} needs one of these colors: {colors}.", number=space.id, colors=names)
    if space.color and not colors:
        return tr("Space {number} has a color, which only a piece or a START can have.", number=space.id)
    return ""


def _link_faults(printed: PrintedBoard) -> Iterator[str]:
    known = {space.id for space in printed.spaces}
    links: list[tuple[str, str]] = []
    for one, other in printed.links:
        if unknown := [name for name in (one, other) if name not in known]:
            yield tr(
                "The link from {one} to {other} names space {number}, which does not exist.",
                one=one,
                other=other,
                number=unknown[0],
            )
        elif one == other:
            yield tr("Space {number} is linked to itself.", number=one)
        elif (one, other) in links or (other, one) in links:
            yield tr("The link from {one} to {other} is there twice.", one=one, other=other)
        else:
            links.append((one, other))
    board = Board(printed.spaces, links)
    for name, neighbors in board.neighbors.items():
        if len(neighbors) > MOST_LINKS:
            yield tr("Space {number} has more than {most} links.", number=name, most=MOST_LINKS)
    if board.finish and (apart := [name for name in board.spaces if name not in board.to_finish]):
        yield trn(
            "No path leads from space {numbers} to FINISH.",
            "No path leads from spaces {numbers} to FINISH.",
            len(apart),
            numbers=listed(apart),
        )


def card_faults(edition: Edition) -> Iterator[str]:
    for color in edition.pieces:
        if color not in PIECE_COLORS:
            names = listed(map(color_name, PIECE_COLORS), "or")
            yield tr("ZOOB pieces are {colors}, not {color}.", colors=names, color=color_name(color))
    for name in _repeated(card.id for card in edition.cards + edition.uncounted_cards):
        yield tr("There is more than one card {card}.", card=name)
    given = {space.color for space in edition.board.spaces if space.kind == "piece"}
    any_color = any(space.kind == "free" for space in edition.board.spaces)
    for card in edition.cards:
        if not size(card.pieces):
            yield tr("The card {card} takes no pieces.", card=card.title)
        elif lacking := card.lacking(edition.pieces):
            yield tr(
                "The card {card} takes {pieces} more than the box has.", card=card.title, pieces=spoken(lacking, "zoob")
            )
        elif not any_color and (colors := [color for color in +Counter(card.pieces) if color not in given]):
            names = listed(map(color_name, colors))
            yield tr("The card {card} takes {colors}, which no space gives.", card=card.title, colors=names)
