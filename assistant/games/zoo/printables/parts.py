"""Everything but the tiles, each drawn from the origin."""

from collections.abc import Iterator

from assistant.games.zoo.printables.animals import BROWN, CREAM, GOLD
from assistant.games.zoo.printables.faces import BUSH, ENCLOSURES, Badge, emblem
from assistant.printing.pen import INK, WHITE, Pen, scalloped
from i18n import tr

FOLD = "#9a9a9a"
ROOF_MM, WALL_MM = 32, 22
"""A shack covers its own half of a start tile only, so that a tilted camera still sees the other."""
COIN_MM = 15
STAND_MM = (13, 32)
BENCH_MM = (16, 18)
FLAG_MM = (34, 20)


def shack(pen: Pen, badge: Badge) -> None:
    """A roof with three walls, 76 x 54 mm. The open side faces its owner."""
    roof, wall = ROOF_MM, WALL_MM
    for mirror in (False, True):
        with pen.at(wall + roof / 2, wall, mirror=mirror):
            pen.shape(f"M{roof / 2} 0 L{roof / 2 + 3} -8 L{roof / 2 + wall - 2} -8 L{roof / 2 + wall} 0 Z", WHITE)
            pen.label(roof / 2 + wall / 2, -3, "" if mirror else tr("glue"), 3, FOLD, fit=15)
            with pen.at(roof / 2, 0, turn=-90):
                _wall(pen, -roof)
    with pen.at(wall + roof, wall, turn=180):
        _wall(pen, 0)
    pen.rect(wall, wall, roof, roof, badge.fill)
    for row in range(4, roof, 4):
        pen.line(f"M{wall} {wall + row} L{wall + roof} {wall + row}", INK, 0.2)
    with pen.at(wall + roof / 2, wall + roof / 2, scale=0.7):
        emblem(pen, badge)


def _wall(pen: Pen, left: float) -> None:
    pen.rect(left, 0, ROOF_MM, WALL_MM, "#d9a866")
    for plank in range(4, ROOF_MM, 4):
        pen.line(f"M{left + plank} 0 L{left + plank} {WALL_MM}", BROWN, 0.2)
    pen.rect(left + 11, 5, 10, 9, "#bfe4f7")
    pen.line(f"M{left + 16} 5 L{left + 16} 14 M{left + 11} 9.5 L{left + 21} 9.5")


def flag(pen: Pen, badge: Badge) -> None:
    width, height = FLAG_MM
    pen.shape(_pennant(width, height), badge.fill)
    with pen.at(13, height / 2):
        emblem(pen, badge)


def _pennant(width: float, height: float) -> str:
    return f"M0 0 L{width} 0 L{width - 7} {height / 2} L{width} {height} L0 {height} Z"


def flagpole(pen: Pen) -> None:
    """A card of 56 x 116 mm on which the flags lie."""
    pen.rect(0, 0, 56, 116, "#dff1fb")
    pen.rect(0, 106, 56, 10, "#8fca62")
    pen.outlined_line("M11 10 L11 108", BROWN, 2)
    pen.circle(11, 7, 3, GOLD)
    for place in range(4):
        with pen.at(13, 12 + 23 * place):
            pen.shape(_pennant(*FLAG_MM), WHITE, FOLD)
            pen.label(13, 13, str(place + 1), 8, FOLD)


def coin(pen: Pen, low_ink: bool = False) -> None:
    """Square, so that straight cuts will do."""
    pen.rect(0, 0, COIN_MM, COIN_MM, None if low_ink else GOLD, INK, 0.15)
    pen.rect(1.8, 1.8, COIN_MM - 3.6, COIN_MM - 3.6, None, "#c98f12", corner=1.5)
    pen.label(COIN_MM / 2, COIN_MM / 2 + 2.5, "1", 7, BROWN)


def _tent(pen: Pen, size: tuple[float, float], fill: str) -> Iterator[None]:
    """A strip to fold in the middle. Yields for each side, with the origin in the middle of the fold."""
    width, length = size
    pen.rect(0, 0, width, length, fill, INK, 0.15)
    pen.line(f"M0 {length / 2} L{width} {length / 2}", FOLD, 0.25)
    for turn in (0, 180):
        with pen.at(width / 2, length / 2, turn=turn):
            yield


def visitor(pen: Pen, color: str) -> None:
    enclosure = ENCLOSURES[color]
    for _ in _tent(pen, STAND_MM, enclosure.fill):
        pen.outlined_line("M-1.4 11 L-1.8 14.6 M1.4 11 L1.8 14.6 M-2.4 8 L-5 10 M2.4 8 L5 5.6", CREAM, 0.8)
        with pen.at(0, 9.4, scale=0.25):
            pen.shape(enclosure.shape, WHITE, INK, 1.8)
        pen.circle(0, 3.7, 2.4, CREAM)
        pen.dot(-0.8, 3.3, 0.3)
        pen.dot(0.8, 3.3, 0.3)
        pen.line("M-1 4.4 C-0.5 5.1 0.5 5.1 1 4.4", INK, 0.3)


def tree(pen: Pen) -> None:
    for _ in _tent(pen, STAND_MM, "#dff1fb"):
        pen.outlined_line("M0 9 L0 14.4", BROWN, 1.6)
        with pen.at(0, 6.4):
            pen.shape(scalloped(5.4, 1, 8), BUSH)


def bench(pen: Pen) -> None:
    for _ in _tent(pen, BENCH_MM, CREAM):
        bench_figure(pen)


def bench_figure(pen: Pen) -> None:
    pen.line("M-5 1.6 L-5 8 M5 1.6 L5 8", INK, 0.8)
    pen.outlined_line("M-6.4 2 L6.4 2 M-6.4 3.8 L6.4 3.8 M-6.8 5.8 L6.8 5.8", "#b5722e", 0.7)
