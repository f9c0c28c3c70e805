"""The board's picture: a garden of paths. Spaces stay pale, so that a pawn shows on its own color."""

import math
from collections.abc import Callable
from functools import cache
from random import Random

from assistant.games.zoob.board import Space
from assistant.games.zoob.edition import PrintedBoard
from assistant.games.zoob.printables import doodles
from assistant.games.zoob.printables.pieces import PAINT, piece
from assistant.printing.pen import INK, WHITE, Drawing, Pen, Point, blend, polar, rosette
from i18n import tr

MEADOW, SAND, SAND_EDGE = "#e4f5d3", "#ffe9b8", "#b98d57"
PURPLE, ORANGE, ROSE, TEAL = "#9a72e0", "#ff9d4d", "#f783b0", "#45c3c9"
PATH_MM = 15.0
WORD_MM = 29.0
"""The room for a word on a space."""

_SCENES = (
    (doodles.dinosaur, 101, 92, 1.95),
    (doodles.rocket, 420, 88, 1.9),
    (doodles.castle, 420, 274, 2.0),
    (doodles.pond, 98, 270, 2.0),
    (doodles.sun, 260, 133, 1.15),
    (doodles.tree, 260, 226, 1.1),
    (doodles.butterfly, 150, 180, 1.1),
    (doodles.toadstool, 370, 180, 1.1),
)
_SMALL_DOODLES = (doodles.flower, doodles.grass, doodles.star, doodles.grass, doodles.toadstool, doodles.butterfly)


def draw(pen: Pen, board: PrintedBoard) -> None:
    pen.rect(0, 0, board.width_mm, board.height_mm, MEADOW, None)
    centers = {space.id: (space.x, space.y) for space in board.spaces}
    ways = tuple((centers[one], centers[other]) for one, other in board.links)
    for doodle, x, y, turn, scale in _scattered_doodles(board, ways):
        with pen.at(x, y, turn=turn, scale=scale):
            doodle(pen)
    for color, width in ((SAND_EDGE, PATH_MM + 2), (SAND, PATH_MM)):
        for way in ways:
            pen.line(way, color, width)
    for way in ways:
        for x, y in _along(way, 5):
            pen.dot(x, y, 1.1, SAND_EDGE)
    for doodle, x, y, scale in _SCENES:
        with pen.at(x, y, scale=scale):
            doodle(pen)
    for space in board.spaces:
        with pen.at(space.x, space.y):
            draw_space(pen, space, board.space_radius_mm)


def _along(way: tuple[Point, Point], gap: float) -> list[Point]:
    (x1, y1), (x2, y2) = way
    count = round(math.dist(*way) / gap)
    return [(x1 + (x2 - x1) * step / count, y1 + (y2 - y1) * step / count) for step in range(count + 1)]


@cache
def _scattered_doodles(
    board: PrintedBoard, ways: tuple[tuple[Point, Point], ...]
) -> list[tuple[Drawing, float, float, float, float]]:
    """Flowers and such wherever there is room, each with its x, y, turn and scale. They tell the quarters apart."""
    random = Random("garden")
    placed: list[tuple[Drawing, float, float, float, float]] = []
    taken = [
        ((space.x, space.y), board.space_radius_mm + 7 * (space.kind in ("start", "finish"))) for space in board.spaces
    ]
    taken += [((x, y), 16.5 * scale) for _, x, y, scale in _SCENES]
    taken += [(point, PATH_MM / 2) for way in ways for point in _along(way, 8)]
    for _ in range(2500):
        x, y = random.uniform(8, board.width_mm - 8), random.uniform(8, board.height_mm - 8)
        if all(math.dist((x, y), point) > radius + 7.5 for point, radius in taken):
            taken.append(((x, y), 11))
            turn, scale = random.uniform(-20, 20), random.uniform(0.42, 0.58)
            placed.append((random.choice(_SMALL_DOODLES), x, y, turn, scale))
    return placed


def draw_space(pen: Pen, space: Space, radius: float) -> None:
    rings = {"free": PURPLE, "take": ORANGE, "swap": ROSE, "safe": TEAL, "finish": doodles.STYLE.ink}
    ring = PAINT[space.color] if space.color else rings[space.kind]
    if space.kind == "finish":
        _checkered(pen, radius + 8)
    elif space.kind == "start":
        pen.shape(rosette([radius + 6.5, radius + 1], 14), ring)
    pen.circle(0, 0, radius + 1, ring, INK, 0.7)
    pen.dot(0, 0, radius - 1.8, WHITE if space.kind == "finish" else blend(ring, WHITE, 0.9))
    _ICONS[space.kind](pen, ring, space.color or "")
    if space.id.isdigit():
        pen.circle(0, radius - 1.2, 3.4, WHITE, INK, 0.4)
        pen.label(0, radius + 0.2, space.id, 4)


def _checkered(pen: Pen, radius: float) -> None:
    pen.circle(0, 0, radius, WHITE, INK, 0.7)
    for step in range(24):
        middle = radius - (1.75, 5.25)[step % 2]
        corners = [(middle + out, 15 * step + on) for out, on in ((-1.75, 0), (1.75, 0), (1.75, 15), (-1.75, 15))]
        pen.shape([polar(*corner) for corner in corners], INK, None)


def _piece(pen: Pen, ring: str, color: str) -> None:
    with pen.at(0, 0, turn=-35, scale=0.56):
        piece(pen, color)


def _start(pen: Pen, ring: str, color: str) -> None:
    pen.line("M-3 3 L-3 -15", INK, 1)
    pen.shape("M-3 -15 Q3 -16 9 -10.5 Q3 -8 -3 -6 Z", ring)
    pen.label(0, 11, tr("START"), 8.4, fit=WORD_MM)


def _free(pen: Pen, ring: str, color: str) -> None:
    pen.rect(-7.5, -6, 15, 11, doodles.LILAC, corner=1)
    pen.rect(-9, -9.5, 18, 4, doodles.LILAC, corner=1)
    pen.rect(-1.6, -9.5, 3.2, 14.5, WHITE, INK, 0.5)
    pen.shape("M0 -9.5 C-11 -11 -5 -20 0 -9.5 C5 -20 11 -11 0 -9.5 Z", WHITE)
    # Translators: FREE, TAKE and SWAP are printed on the board, one short word each.
    pen.label(0, 13, tr("board|FREE"), 7, fit=WORD_MM - 4)


def _take(pen: Pen, ring: str, color: str) -> None:
    fingers: list[tuple[Point, Point]]
    fingers = [((-4.2, -3), (-6, -11.5)), ((-1.2, -3), (-1.9, -14)), ((1.8, -3), (2.4, -14)), ((4.2, -2), (6.4, -11))]
    fingers.append(((-3, 1.5), (-9.5, -3.5)))
    for ink, extra in ((INK, 1.2), (WHITE, 0)):
        pen.dot(0, -1.5, 5.9 + extra / 2, ink)
        for finger in fingers:
            pen.line(finger, ink, 3 + extra)
    pen.rect(-5, 2.8, 10, 3, doodles.PEACH, corner=1)
    pen.label(0, 13.5, tr("board|TAKE"), 7, fit=WORD_MM - 4)


def _swap(pen: Pen, ring: str, color: str) -> None:
    for turn, fill in ((0, doodles.PINK), (180, WHITE)):
        with pen.at(0, -5, turn=turn):
            pen.shape("M-9 -6.4 L3 -6.4 L3 -9.6 L11 -4.6 L3 0.4 L3 -2.8 L-9 -2.8 Z", fill)
    pen.label(0, 13, tr("board|SWAP"), 7, fit=WORD_MM - 4)


def _safe(pen: Pen, ring: str, color: str) -> None:
    pen.shape("M0 -16.5 Q4 -13.5 9 -13.5 C10 -3 6 2 0 5.5 C-6 2 -10 -3 -9 -13.5 Q-4 -13.5 0 -16.5 Z", "#c4f0f0")
    with pen.at(0, -6.5, scale=0.85):
        doodles.face(pen)
    pen.label(0, 13.5, "ZOOB", 7)


def _finish(pen: Pen, ring: str, color: str) -> None:
    pen.line("M-6 -13 C-13 -14 -11 -5 -4 -5 M6 -13 C13 -14 11 -5 4 -5", INK, 0.9)
    pen.shape("M-6.5 -15 L6.5 -15 Q7 -4 1.3 -2.5 L1.3 0 L4.5 2.5 L-4.5 2.5 L-1.3 0 L-1.3 -2.5 Q-7 -4 -6.5 -15 Z", SAND)
    with pen.at(0, -9.5, scale=0.6):
        doodles.face(pen)
    pen.label(0, 11, tr("FINISH"), 8.2, fit=WORD_MM)


_ICONS: dict[str, Callable[[Pen, str, str], None]] = {
    "piece": _piece,
    "start": _start,
    "free": _free,
    "take": _take,
    "swap": _swap,
    "safe": _safe,
    "finish": _finish,
}
