"""Small pictures around the origin, about 20 units across, for the board's scenery and the cards."""

from assistant.printing.pen import INK, WHITE, Pen, PenStyle, polar, rosette

STYLE = PenStyle("#33304a", 0.6, rounded=True)
LEAF, PINK, LILAC, PEACH, SKY, WATER = "#8fd18a", "#ffb3cd", "#cdb8f5", "#ffc58f", "#d5efff", "#7cc4ee"
SUNNY, WOOD, STONE = "#ffe680", "#cf9f72", "#dcdae6"


def eye(pen: Pen) -> None:
    pen.circle(0, 0, 3.6, WHITE, INK, 0.5)
    pen.dot(0.8, 0.3, 1.9)
    pen.dot(1.4, -0.5, 0.6, WHITE)


def face(pen: Pen) -> None:
    for x in (-3.2, 3.2):
        pen.dot(x, -1.5, 1)
        pen.dot(1.75 * x, 1.3, 1.3, PINK)
    pen.line("M-2.6 1.6 Q0 4.6 2.6 1.6", INK, 0.7)


def sun(pen: Pen) -> None:
    pen.shape(rosette([13, 9], 12), PEACH)
    pen.circle(0, 0, 8, SUNNY)
    face(pen)


def star(pen: Pen) -> None:
    pen.shape(rosette([10, 4.8], 5), SUNNY, width=0.9)


def cloud(pen: Pen) -> None:
    pen.shape("M-8 5 C-14 5 -14 -3 -7.5 -2.5 C-7 -9 3 -10 4.5 -3.5 C13 -6 15 5 8 5 Z", WHITE)


def flower(pen: Pen) -> None:
    for step in range(5):
        pen.circle(*polar(5.5, 72 * step - 90), 4.2, PINK, INK, 0.8)
    pen.circle(0, 0, 3.4, SUNNY, INK, 0.8)


def grass(pen: Pen) -> None:
    pen.line("M-4 5 Q-5 0 -9 -3 M0 5 L0 -7 M4 5 Q5 0 9 -3", "#5aa862", 1.8)


def tree(pen: Pen) -> None:
    pen.shape("M-2 2 L-3 13 L3 13 L2 2 Z", WOOD)
    pen.shape("M-6 5 C-14 5 -14 -5 -8 -6 C-8 -15 8 -15 8 -6 C14 -5 14 5 6 5 Q0 8 -6 5 Z", LEAF)
    for x, y in ((-6, 0), (0, -7), (5, -1)):
        pen.circle(x, y, 1.6, PINK, INK, 0.4)


def toadstool(pen: Pen) -> None:
    pen.shape("M-3 0 L-4 9 Q0 11 4 9 L3 0 Z", WHITE, INK, 0.8)
    pen.shape("M-10 1 C-10 -12 10 -12 10 1 Q0 4 -10 1 Z", LILAC, INK, 0.8)
    for x, y in ((-5, -2), (1, -5), (5.5, -1)):
        pen.dot(x, y, 1.6, WHITE)


def butterfly(pen: Pen) -> None:
    for mirror in (False, True):
        with pen.at(0, 0, mirror=mirror):
            pen.shape("M0 0 C12 0 9 12 0 4 Z", PEACH, INK, 0.7)
            pen.shape("M0 -1 C6 -14 17 -2 0 1 Z", LILAC, INK, 0.7)
            pen.line("M0 -3 Q1 -7 3 -9", INK, 0.6)
    pen.oval(0, 1, 1.2, 5, INK, None)


def waves(pen: Pen) -> None:
    pen.line("M-12 0 Q-9 4 -6 0 Q-3 4 0 0 Q3 4 6 0 Q9 4 12 0", WATER, 1.1)


def wheel(pen: Pen) -> None:
    pen.circle(0, 0, 10, "#8b88a0")
    pen.circle(0, 0, 4.5, WHITE)


def duck(pen: Pen) -> None:
    pen.shape("M-11 -2 Q-6 1 0 -1 L8 0 C11 10 -11 11 -11 -2 Z", SUNNY)
    pen.shape("M8 -7 L14 -5 L8 -3 Z", PEACH)
    pen.circle(5, -5, 4.6, SUNNY)
    pen.dot(6.3, -6, 0.8)
    pen.line("M-5 2.5 Q-1 7 3 2.5")


def dinosaur(pen: Pen) -> None:
    pen.shape("M-14 2 L-13 -3 L-10 -1 L-8 -6 L-5 -3 L-2 -7 L0 -3 L3 -5 L3 3 Z", PEACH, INK, 0.35)
    body = "M-19 5 Q-14 4 -11 -1 Q-4 -6 3 -2 Q5 -4 4 -10 C4 -16 16 -15 15 -10 Q14 -7 10 -7.5 Q11 2 6 7 L6 12 L2 12 L2 9"
    pen.shape(body + " L-4 9 L-4 12 L-8 12 L-9 8 Q-15 9 -19 5 Z", LILAC, INK, 0.35)
    with pen.at(8.6, -11.5, scale=0.42):
        eye(pen)
    pen.line("M10.5 -9.3 Q12.5 -8.4 14 -9.8", INK, 0.3)
    for x, y in ((-6, 1), (-1, 2), (-3.5, 5)):
        pen.dot(x, y, 1.1, WHITE)


def rocket(pen: Pen) -> None:
    pen.shape("M-3 8 Q-4 13 0 18 Q4 13 3 8 Z", SUNNY, INK, 0.35)
    pen.shape("M-5 1 Q-10 5 -9 11 L0 6 L9 11 Q10 5 5 1 Z", PINK, INK, 0.35)
    pen.shape("M0 -16 Q9 -6 4.5 8 L-4.5 8 Q-9 -6 0 -16 Z", WHITE, INK, 0.35)
    pen.shape("M0 -16 Q3 -12.6 4.4 -9 L-4.4 -9 Q-3 -12.6 0 -16 Z", PINK, INK, 0.35)
    pen.circle(0, -2, 3.9, SKY, INK, 0.35)
    with pen.at(0, -2, scale=0.42):
        face(pen)


def castle(pen: Pen) -> None:
    pen.shape("M-8 12 L-8 -2 L-4 -2 L-4 0 L-1.5 0 L-1.5 -2 L1.5 -2 L1.5 0 L4 0 L4 -2 L8 -2 L8 12 Z", STONE, INK, 0.35)
    pen.shape("M-3 12 L-3 6 C-3 2 3 2 3 6 L3 12 Z", WOOD, INK, 0.35)
    for x in (-9.5, 9.5):
        with pen.at(x, 0):
            pen.shape("M-3.2 12 L-3.2 -4 L3.2 -4 L3.2 12 Z", WHITE, INK, 0.35)
            pen.shape("M0 -11 L0 -16 L4.5 -14.5 L0 -13", SUNNY, INK, 0.35)
            pen.shape("M-4.5 -4 L0 -11.5 L4.5 -4 Z", PINK, INK, 0.35)
            pen.rect(-1.1, -1, 2.2, 4, SKY, INK, 0.3, corner=1.1)


def pond(pen: Pen) -> None:
    pen.shape("M-16 2 C-17 -9 -4 -11 4 -9 C20 -10 20 8 6 10 C-2 13 -15 11 -16 2 Z", "#b5e2fb", INK, 0.35)
    for x, y, size in ((4, -3, 0.62), (-8, 2, 0.34)):
        with pen.at(x, y, scale=size):
            duck(pen)
    with pen.at(3, 6, scale=0.4):
        waves(pen)
