"""The creation cards: a picture to build from, and the count of each color."""

from functools import partial

from assistant.games.zoob.edition import Card
from assistant.games.zoob.models.geometry import BALL, ENDS, SOCKET
from assistant.games.zoob.printables import doodles
from assistant.games.zoob.printables.creations import Creation, Paint, Sticker
from assistant.games.zoob.printables.pieces import PAINT, piece
from assistant.printing.pen import GRAY, INK, WHITE, Drawing, Pen, rosette
from vision.cards.geometry import CARD_MM

WIDTH_MM, HEIGHT_MM = CARD_MM
PICTURE_MM = 55.0
_BACKDROP, _PENCIL = "#f4faff", "#9a97b0"


def picture(pen: Pen, creation: Creation | None) -> None:
    """A square of PICTURE_MM from the origin: a creation, or the wild card's question mark."""
    pen.rect(0, 0, PICTURE_MM, PICTURE_MM, _BACKDROP, None)
    if creation is None:
        _wild(pen)
        return
    left, top, right, bottom = _bounds(creation)
    scale = (PICTURE_MM - 3) / max(right - left, bottom - top)
    with pen.at(PICTURE_MM / 2, PICTURE_MM / 2, scale=scale), pen.at(-(left + right) / 2, -(top + bottom) / 2):
        _scenery(pen, creation)
        _pieces(pen, creation)


def _bounds(creation: Creation) -> tuple[float, float, float, float]:
    joints = creation.joints
    discs = [(x, y, 16.0) for x, y in joints]
    for part in creation.scenery:
        x, y = joints[part.joint]
        if isinstance(part, Sticker):
            discs.append((x + part.x, y + part.y, 12 * part.scale))
        else:
            numbers = [float(word.strip("MLQC")) for word in part.outline.split() if word != "Z"]
            discs += [(x + across, y + down, 2) for across, down in zip(numbers[::2], numbers[1::2], strict=True)]
    lefts, tops, rights, bottoms = zip(*((x - r, y - r, x + r, y + r) for x, y, r in discs), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _scenery(pen: Pen, creation: Creation) -> None:
    joints = creation.joints
    if creation.ring:
        pen.shape(joints, creation.body, None)
    pen.line(joints, creation.body, 30)
    for part in creation.scenery:
        with pen.at(*joints[part.joint]):
            if isinstance(part, Paint):
                pen.shape(part.outline, part.fill, _PENCIL, 1.6)
            else:
                with pen.at(part.x, part.y, scale=part.scale):
                    part.doodle(pen)


def _pieces(pen: Pen, creation: Creation) -> None:
    joints = creation.joints
    for layer in (SOCKET, BALL):
        for at, (color, ends) in enumerate(zip(creation.colors, creation.ends, strict=True)):
            (x1, y1), (x2, y2) = joints[at : at + 2]
            with pen.at((x1 + x2) / 2, (y1 + y2) / 2, turn=creation.headings[at] + 180 * (ends != ENDS[color])):
                piece(pen, color, only=layer)


def _wild(pen: Pen) -> None:
    with pen.at(PICTURE_MM / 2, PICTURE_MM / 2):
        pen.shape(rosette([26, 18], 11), doodles.LILAC)
        pen.text(0, 12, "?", 34, WHITE, align="center", bold=True, halo=INK)
    for x, y in ((6, 7), (49, 8), (7, 48), (48, 49)):
        with pen.at(x, y, scale=0.42):
            doodles.star(pen)


def front(pen: Pen, card: Card, creation: Creation | None) -> None:
    face(pen, card, partial(picture, creation=creation))


def face(pen: Pen, card: Card, art: Drawing) -> None:
    """A card of either deck: its name, its picture, and the count of each color."""
    pen.rect(0, 0, WIDTH_MM, HEIGHT_MM, None, GRAY, 0.15)
    pen = pen.styled(doodles.STYLE)
    margin = (WIDTH_MM - PICTURE_MM) / 2
    pen.text(WIDTH_MM / 2, 9.5, card.title, 6.4, align="center", bold=True, fit=PICTURE_MM)
    with pen.at(margin, 12.5):
        art(pen)
        pen.rect(0, 0, PICTURE_MM, PICTURE_MM, None, _PENCIL, 0.3)
    for at, (color, count) in enumerate(card.pieces.items()):
        x = margin + PICTURE_MM * (at + 0.5) / len(card.pieces)
        with pen.at(x, 74, turn=-55, scale=0.19):
            piece(pen, color)
        pen.circle(x, 83, 2.9, WHITE, PAINT[color], 0.6)
        pen.label(x, 84.7, str(count), 4.8)
