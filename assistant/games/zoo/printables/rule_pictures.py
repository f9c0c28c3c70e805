"""The rules on the rules sheet, with a picture for most. Each is drawn around the origin, 16 mm across."""

from functools import partial

from assistant.games.zoo.printables import parts
from assistant.games.zoo.printables.faces import BADGES, CURB, ENCLOSURES, GRASS, SAND, STYLE, star
from assistant.printing.pen import INK, Drawing, Pen

CROSS = "#d7263d"


def _tile(pen: Pen, x: float, y: float, width: float, height: float) -> None:
    pen.styled(STYLE).rect(x, y, width, height, GRASS, INK, 0.25)


def _path(pen: Pen, outline: str) -> None:
    pen.line(outline, CURB, 1.7)
    pen.line(outline, SAND, 1.2)


def _row(pen: Pen) -> None:
    for at, enclosure in enumerate(ENCLOSURES.values()):
        _tile(pen, -8 + 3.3 * at, -1, 2.8, 5.6)
        pen.dot(-6.6 + 3.3 * at, 0.6, 1, enclosure.fill)
    pen.line("M6.6 -6.5 L6.6 -2 M5.2 -3.5 L6.6 -2 8 -3.5", INK, 0.5)


def _joined(pen: Pen, is_legal: bool) -> None:
    _tile(pen, -7.5, -5, 10, 5)
    _tile(pen, 2.5, -5, 5, 10)
    _path(pen, "M-7.5 -2.5 L5 -2.5 5 5" if is_legal else "M-7.5 -2.5 L2.4 -2.5")
    if is_legal:
        pen.line("M-6 4 L-4 6 0 1.5", "#176b34", 1)
    else:
        pen.line("M-5.5 2 L-1.5 6 M-1.5 2 L-5.5 6", CROSS, 1)


def _group(pen: Pen) -> None:
    for y, colors in ((-8, ("red", "blue")), (0, ("red", "yellow"))):
        _tile(pen, -8, y, 16, 8)
        for x, color in zip((-4, 4), colors, strict=True):
            pen.circle(x, y + 4, 3.2, ENCLOSURES[color].fill, INK, 0.25)
            star(pen, x, y + 4.2, 2.2)


def _ring(pen: Pen) -> None:
    for y in (-8, 0):
        _tile(pen, -8, y, 16, 8)
    _path(pen, "M-5.5 -5.5 L5.5 -5.5 5.5 5.5 -5.5 5.5 Z")
    with pen.at(0, -2.2, scale=0.5):
        parts.bench_figure(pen.styled(STYLE))


def _coin(pen: Pen) -> None:
    with pen.at(0, 0, scale=0.8), pen.at(-parts.COIN_MM / 2, -parts.COIN_MM / 2):
        parts.coin(pen.styled(STYLE))


def _flag(pen: Pen) -> None:
    with pen.at(-7.5, -4.5, scale=0.45):
        parts.flag(pen.styled(STYLE), BADGES[0])


PICTURES: dict[str, Drawing | None] = {
    "setup": None,
    "row": _row,
    "bid": _coin,
    "tie": _flag,
    "zero": None,
    "place": partial(_joined, is_legal=True),
    "grass": partial(_joined, is_legal=False),
    "aside": None,
    "visitors": _group,
    "groups": None,
    "benches": _ring,
    "score": None,
    "close": None,
    "score_pad": None,
}
"""By the rule's key."""
