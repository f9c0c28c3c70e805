"""The fifteen animals, each within about 10 mm of the origin."""

from assistant.printing.pen import INK, WHITE, Drawing, Pen, scalloped

PINK, CREAM, GOLD, BROWN = "#f7a8b4", "#fbe6c4", "#ffc93c", "#7a4a24"


def _smile(pen: Pen, x: float, y: float, half_width: float) -> None:
    left, right, low = x - half_width, x + half_width, y + 0.7 * half_width
    pen.line(f"M{left} {y} C{left + half_width / 2} {low} {right - half_width / 2} {low} {right} {y}")


def _eye(pen: Pen, x: float, y: float, radius: float = 1.2) -> None:
    pen.circle(x, y, radius, WHITE)
    pen.dot(x, y + 0.1 * radius, 0.58 * radius)
    pen.dot(x + 0.22 * radius, y - 0.15 * radius, 0.2 * radius, WHITE)


def _eyes(pen: Pen, x: float, y: float, radius: float = 1.2) -> None:
    _eye(pen, -x, y, radius)
    _eye(pen, x, y, radius)


def _nostrils(pen: Pen, x: float, y: float, radius: float = 0.35) -> None:
    pen.dot(-x, y, radius)
    pen.dot(x, y, radius)


def monkey(pen: Pen) -> None:
    for side in (-1, 1):
        pen.oval(7.6 * side, -0.5, 2.8, 3, BROWN)
        pen.dot(7.9 * side, -0.5, 1.6, CREAM)
    pen.line("M0 -7 C0 -9 1.5 -9.6 2.4 -9 M-0.5 -7 C-1 -8.4 -1.8 -8.8 -2.4 -8.6", BROWN, 0.9)
    pen.oval(0, 0, 7, 7.2, BROWN)
    pen.dot(-2.3, -1.8, 3, CREAM)
    pen.dot(2.3, -1.8, 3, CREAM)
    pen.oval(0, 2.9, 5, 3.5, CREAM, None)
    _eyes(pen, 2.2, -1.7)
    _nostrils(pen, 0.6, 1.2)
    _smile(pen, 0, 3, 2.8)


def lemur(pen: Pen) -> None:
    tail = "M2 6.5 C9 8 10.5 1 8.2 -2.5 C6.6 -5.5 6.5 -8 8.5 -8.2"
    pen.outlined_line(tail, WHITE, 2.4)
    for x, y in ((5.4, 6.5), (8.6, 3.7), (8.9, -0.6), (7.2, -4.8), (8.4, -8.2)):
        pen.dot(x, y, 1.25)
    with pen.at(-2, 0):
        for side in (-1, 1):
            pen.shape(f"M{2 * side} -5 L{6.6 * side} -8.6 L{6.2 * side} -2 Z", WHITE)
        pen.shape("M-7 0 C-7 -8 7 -8 7 0 C7 4 3 7 0 7 C-3 7 -7 4 -7 0 Z", "#9c9aa3")
        pen.shape("M-6 0 C-6 -4.5 -1 -4.5 0 -2 C1 -4.5 6 -4.5 6 0 C6 3 2 6.4 0 6.4 C-2 6.4 -6 3 -6 0 Z", WHITE, None)
        for side in (-1, 1):
            pen.dot(2.8 * side, -0.4, 2.2)
            pen.dot(2.8 * side, -0.4, 1.4, GOLD)
            pen.dot(2.8 * side, -0.4, 0.7)
        pen.oval(0, 3.2, 1.3, 0.9, INK)
        _smile(pen, 0, 4.6, 1.2)


def gorilla(pen: Pen) -> None:
    fur, skin = "#3f3b45", "#a9a2ab"
    pen.shape("M-10 8 C-10.5 0 -6 -1 0 -1 C6 -1 10.5 0 10 8 Z", fur)
    pen.oval(-6.4, -1.8, 1.4, 1.7, skin)
    pen.oval(6.4, -1.8, 1.4, 1.7, skin)
    pen.shape("M-6.3 0 C-6.5 -6 -3 -9.8 0 -9.8 C3 -9.8 6.5 -6 6.3 0 C6.3 8.5 -6.3 8.5 -6.3 0 Z", fur)
    pen.oval(0, -2.4, 4.4, 2.4, skin, None)
    pen.oval(0, 2.2, 4.7, 3.5, skin, None)
    _eyes(pen, 2, -2.2, 1.05)
    pen.line("M-4 -3.8 C-2.5 -4.8 -1 -4.4 0 -3.7 C1 -4.4 2.5 -4.8 4 -3.8", INK, 0.8)
    _nostrils(pen, 1, 0.7, 0.65)
    _smile(pen, 0, 2.9, 2.6)


def giraffe(pen: Pen) -> None:
    coat = "#f2a33a"
    pen.shape("M-5.5 9 L-3.4 -3 L1 -2 L0.5 9 Z", coat)
    for x, y, radius in ((-2.9, 6.8, 1.3), (-1, 3.8, 1.1), (-2.8, 1.4, 1), (-0.6, 7.8, 0.7)):
        pen.dot(x, y, radius, BROWN)
    for x in (-2.2, 0.4):
        pen.outlined_line(f"M{x} -6 L{x - 0.3} -9", coat, 0.7)
        pen.circle(x - 0.3, -9.4, 0.9, BROWN)
    pen.shape("M-3.5 -5 C-5 -7.5 -7.5 -7 -8 -6.6 C-7.5 -4.5 -5 -3.8 -3.5 -5 Z", coat)
    pen.shape("M-4.2 -4 C-4 -8 1 -8 4 -5.4 L5 0.2 C1 0.6 -4.3 -0.5 -4.2 -4 Z", coat)
    pen.oval(5, -2.4, 3, 2.8, CREAM)
    _eye(pen, -0.2, -4.2)
    pen.dot(6, -3.4, 0.4)
    _smile(pen, 5, -1.6, 1.5)


def lion(pen: Pen) -> None:
    pen.shape(scalloped(9.8, 1.6, 11), "#a8481a")
    for side in (-1, 1):
        pen.circle(4.3 * side, -4.6, 1.7, "#f7b955")
    pen.oval(0, 0, 6, 5.9, "#f7b955")
    pen.oval(0, 3.7, 1.1, 1.2, PINK)
    for side in (-1, 1):
        pen.oval(1.5 * side, 2.2, 1.9, 1.5, WHITE)
    pen.shape("M-1.3 0.3 L1.3 0.3 L0 1.9 Z", INK)
    _eyes(pen, 2.4, -1.7, 1.1)


def elephant(pen: Pen) -> None:
    hide = "#8d96ad"
    for mirror in (False, True):
        with pen.at(0, 0, mirror=mirror):
            pen.shape("M3 -5 C7 -10 11.5 -6 10.5 -1 C10 4 6 6 3.5 2 Z", hide)
            pen.oval(7.2, -2, 2, 3.1, PINK, None)
            pen.shape("M2 1.5 C2.5 4 3.5 5.5 5 5.8 C4 4 4 2.5 3.8 1 Z", WHITE)
    trunk = "M0 0 C0 4 -0.5 7.6 2.8 7.4"
    pen.circle(0, -2.2, 5.2, hide)
    pen.outlined_line(trunk, hide, 2.5)
    pen.dot(0, -0.9, 2.7, hide)
    pen.line("M-0.7 3 L0.6 3 M-0.6 4.4 L0.7 4.3", INK, 0.3)
    _eyes(pen, 2.3, -2.8, 1.1)


def owl(pen: Pen) -> None:
    pen.outlined_line("M-8 7.6 L8 7", BROWN, 1)
    pen.shape("M-6 -8.8 L-3 -6.8 L3 -6.8 L6 -8.8 C7 -4 8.5 7 0 7 C-8.5 7 -7 -4 -6 -8.8 Z", "#6b4a35")
    pen.oval(0, 3.2, 3.7, 3.4, CREAM, None)
    for x, y in ((-1.4, 2.4), (1.4, 2.4), (0, 4.2)):
        _smile(pen, x, y, 0.8)
    for side in (-1, 1):
        pen.circle(2.8 * side, -2.9, 2.9, CREAM)
        pen.oval(2 * side, 7, 1.2, 0.8, GOLD)
    _eyes(pen, 2.7, -2.9, 1.8)
    pen.shape("M-1 -1.2 L1 -1.2 L0 1.2 Z", GOLD)


def toucan(pen: Pen) -> None:
    pen.outlined_line("M-8.5 6.8 L5 6.2", BROWN, 1)
    pen.shape("M-6 3 L-7 9.2 L-3.5 8.8 L-3 4 Z", INK)
    pen.shape("M-7 -3 C-7 -10 0.5 -9.5 0.5 -4 C2 2 0 6 -3.5 6 C-8 6 -7.5 1 -7 -3 Z", "#26262e")
    pen.shape("M-4.4 -5 C-4 -8 0 -8 0.3 -4 C1 -1 0.8 1 -0.8 1.4 C-3.5 1.2 -4.8 -2 -4.4 -5 Z", WHITE, None)
    pen.shape("M-0.4 -7.4 C5 -9 10 -6.5 10 -1.6 C7 -3.2 3 -2.6 0.2 -2.6 Z", GOLD)
    pen.shape("M7 -6.7 C9 -5.6 10 -3.8 10 -1.6 C9 -2.1 8 -2.5 7 -2.6 Z", INK)
    pen.line("M0.2 -4.4 C3 -4.8 5 -4.6 7 -4", INK, 0.3)
    pen.dot(-2.2, -5, 1.5, "#54b8ec")
    pen.dot(-2.2, -5, 0.75)
    pen.oval(-2.4, 6.2, 1.4, 0.7, GOLD)


def flamingo(pen: Pen) -> None:
    feathers = "#ffc4d2"
    pen.line("M-2 4 L-2 9.6 L-0.6 9.6 M-3.4 4 L-6 6.4 L-2 7.2", INK, 0.6)
    pen.outlined_line("M1 2 C6 1 3.6 -2 2 -4 C0 -7 2 -9.4 4 -8", feathers, 1.7)
    pen.shape("M-9.6 0.4 C-6 -4.4 0 -3.6 2.2 0.8 C2.4 5.6 -5.5 6 -9.6 0.4 Z", feathers)
    pen.shape("M-6.6 0.4 C-4 -1.8 -1 -1.4 -0.4 0.8 C-1 3.2 -4.5 3 -6.6 0.4 Z", WHITE)
    pen.shape("M5.4 -8.4 C8.2 -7.8 8.6 -5.6 7.6 -3.8 C7 -5.4 6 -5.8 4.8 -6 Z", INK)
    pen.oval(4, -7.5, 2.1, 1.9, feathers)
    pen.dot(4.3, -7.8, 0.5)


def snake(pen: Pen) -> None:
    scales = "#9bd13b"
    pen.outlined_line("M8.6 4.6 C7 7.6 -8.6 8 -7.6 3.8 C-7 0.4 6 3.4 5.4 -0.8 C5 -3.6 -4 -1 -3 -6", scales, 2.7)
    for x, y in ((4.6, 6.3), (0, 6.7), (-4.6, 6.2), (-7.2, 3.1), (-2.6, 2), (2.4, 1.6), (4.6, -1.9), (0, -2.7)):
        pen.dot(x, y, 0.8, "#1f6b35")
    pen.line("M2 -6.4 L4.6 -6.2 L5.6 -7 M4.6 -6.2 L5.6 -5.4", "#d7263d", 0.55)
    pen.oval(-1.4, -6.8, 3.7, 2.5, scales)
    _eye(pen, -2.4, -7.9)
    _eye(pen, 0, -8)
    _smile(pen, 0, -6, 1.4)


def turtle(pen: Pen) -> None:
    skin = "#c4dd6b"
    for x in (-5, 2.4):
        pen.outlined_line(f"M{x} 2 L{x - 0.3} 5", skin, 2.3)
    pen.shape("M-7.5 0.6 L-10.4 2.6 L-7 2.8 Z", skin)
    pen.outlined_line("M4 1.5 L7 -1.4", skin, 2.4)
    pen.oval(7.5, -2.6, 2.9, 2.6, skin)
    pen.shape("M-8 2 C-8 -10 5.6 -10 5.6 2 Z", "#8a5a22")
    pen.shape("M-3 -4.6 L0.6 -4.6 L1.8 -2 L0.6 0.4 L-3 0.4 L-4.2 -2 Z", "#e0a845")
    pen.line("M-3 -4.6 L-4 -6.3 M0.6 -4.6 L1.6 -6.3 M1.8 -2 L5 -2 M-4.2 -2 L-7.4 -2")
    pen.outlined_line("M-8 2.2 L5.6 2.2", "#e0a845", 1)
    _eye(pen, 7.8, -3.3, 0.95)
    _smile(pen, 8.3, -1.7, 1.1)


def crocodile(pen: Pen) -> None:
    hide = "#2f8f46"
    pen.shape("M-9.6 2 L-10.6 -1 L-8.6 -1.4 L-9 -4 L-6.6 -3.6 Z", "#1b5e2c")
    pen.shape("M-3 0 L8.4 -3.4 L8.4 3.6 L-3 3 Z", PINK, None)
    pen.shape("M0 -0.6 L1.2 1 L2.2 -1.2 L3.6 0.3 L4.6 -2 L6 -0.4 L7 -2.7 L8.4 -1.2 L9 -3.4 Z", WHITE)
    pen.shape("M2 3.2 L3.2 1.7 L4.2 3.4 L5.6 1.9 L6.4 3.6 L7.8 2.1 L8.6 3.8 Z", WHITE)
    pen.shape(
        "M-9.4 7 C-10.4 -3 -6 -5 -2 -4.2 L6 -6 C9 -8.4 11.4 -4.6 9.2 -3.2 L-3 1.2 C0 3.2 5 3 9 3.6 "
        "C10 6.4 4 6.6 -1 6.2 L-1.4 7 Z",
        hide,
    )
    pen.oval(-3.8, -4.8, 2.4, 2.5, hide)
    _eye(pen, -3.7, -4.9, 1.5)
    pen.dot(8, -5.4, 0.45)
    for x, y in ((-7, 1), (-5.4, 3.4), (-7.4, 4.6)):
        pen.dot(x, y, 0.6, "#c4dd6b")


def crab(pen: Pen) -> None:
    shell = "#ff7043"
    for mirror in (False, True):
        with pen.at(0, 0, mirror=mirror):
            pen.outlined_line("M4 2 L8 2.2 L9.2 4.2 M4 3.4 L6.8 4.4 L7.4 6.4 M3 4.4 L4.6 6 L4.6 7.4", shell, 0.7)
            pen.outlined_line("M4 0.6 L7 -2.4 M1.8 -1 L2 -4", shell, 0.9)
            pen.shape("M7 -2 C3.6 -3 4 -7.4 6 -8 L7 -5 L8.8 -7.6 C10.8 -6 10.2 -2.4 7 -2 Z", shell)
    pen.oval(0, 1.8, 5.8, 3.9, shell)
    _eyes(pen, 2, -4.2, 1.4)
    _smile(pen, 0, 1.6, 2.4)


def octopus(pen: Pen) -> None:
    skin = "#e9a3ec"
    for mirror in (False, True):
        with pen.at(0, 0, mirror=mirror):
            pen.outlined_line("M3.6 0 C6 3 10 2 9 -1.6 M2.6 1 C3.6 6 8 7 8.2 4.6 M1 1 C0.8 6 2 8.4 4 7.8", skin, 1.7)
    pen.shape("M-4.6 1 C-9.6 -12.4 9.6 -12.4 4.6 1 C3 3 -3 3 -4.6 1 Z", skin)
    for x, y, radius in ((-2, -6.8, 0.8), (0.6, -7.6, 0.55), (2.8, -6.2, 0.7)):
        pen.dot(x, y, radius, "#b45cbb")
    _eyes(pen, 2.2, -2.8, 1.4)
    _smile(pen, 0, -0.2, 1.6)


def whale(pen: Pen) -> None:
    pen.line("M3 -4.4 L3 -7 C3 -9.4 0.4 -9.4 0 -7.8 M3 -7 C3 -9.4 5.6 -9.4 6 -7.8", WHITE, 1)
    pen.shape(
        "M10 1.6 C10 -6.4 -1 -6 -3.6 -0.6 C-5.6 1.6 -6.6 -1 -6.4 -2.6 C-4.6 -3.4 -4.2 -5 -4.4 -6.2 L-7.2 -4.6 "
        "L-10 -5.8 C-10.2 -4 -9.6 -3 -8.6 -2.4 C-9 9 10 9.6 10 1.6 Z",
        "#14264f",
    )
    pen.shape("M-4.4 5 C0 3.4 5 4 9.8 2.6 C8.4 7.4 0 7.6 -4.4 5 Z", WHITE, None)
    pen.shape("M-0.6 2.6 C-1.4 5 -0.6 7 0.4 7.6 C2 6.4 2.4 4.4 2 2.8 Z", "#14264f", None)
    _eye(pen, 5.4, -0.2)


ANIMALS: dict[str, tuple[Drawing, ...]] = {
    "orange": (monkey, lemur, gorilla),
    "yellow": (giraffe, lion, elephant),
    "red": (owl, toucan, flamingo),
    "gray": (snake, turtle, crocodile),
    "blue": (crab, octopus, whale),
}
"""For each color, the animals worth one, two and three stars."""
