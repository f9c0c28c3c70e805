"""The easy deck: chains and rings of seven pieces, each ball in a socket of its own, bent at most at right angles."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from assistant.games.zoob.models.geometry import BALL, ENDS, SPAN_MM
from assistant.games.zoob.printables import doodles as d
from assistant.games.zoob.printables.pieces import PAINT
from assistant.printing.pen import WHITE, Drawing, Point, polar

_COLORS = {color[0]: color for color in PAINT}


@dataclass(frozen=True)
class Paint:
    """A soft shape behind the pieces, in millimeters from one of the joints."""

    joint: int
    outline: str
    fill: str | None


@dataclass(frozen=True)
class Sticker:
    """A doodle behind the pieces, placed in millimeters from one of the joints."""

    joint: int
    doodle: Drawing
    x: float
    y: float
    scale: float


@dataclass(frozen=True)
class Creation:
    """What one card asks a player to build: a chain or ring of pieces, and the scenery around it."""

    name: str
    letters: str
    """The pieces from the first joint on, by the initials of their colors."""
    headings: tuple[float, ...]
    """Where each piece points, in degrees clockwise from the right."""
    body: str
    """The color that fills a ring, or that cushions a chain."""
    scenery: tuple[Paint | Sticker, ...] = ()
    ring: bool = False

    @property
    def id(self) -> str:
        return self.name.lower().replace(" ", "-")

    @property
    def colors(self) -> list[str]:
        return [_COLORS[letter] for letter in self.letters]

    @property
    def joints(self) -> list[Point]:
        points = accumulate((complex(*polar(SPAN_MM, heading)) for heading in self.headings), initial=0j)
        return [(point.real, point.imag) for point in points]

    @property
    def ends(self) -> list[tuple[str, str]]:
        """Each piece's two ends in the order of the chain. Raises ValueError if the pieces do not snap together."""
        for ball_first in (True, False):
            ends, wants_ball = [], ball_first
            for color in self.colors:
                near, far = ENDS[color] if (ENDS[color][0] == BALL) == wants_ball else ENDS[color][::-1]
                if (near == BALL) != wants_ball:
                    break
                ends.append((near, far))
                wants_ball = far != BALL
            if len(ends) == len(self.letters) and (wants_ball == ball_first or not self.ring):
                return ends
        raise ValueError(f"The pieces of the {self.name} do not snap together.")


def counts(letters: str) -> dict[str, int]:
    found = Counter(_COLORS[letter] for letter in letters)
    return {color: found[color] for color in PAINT if found[color]}


_GREEN, _GRAY = "#cdeec0", "#e6e4ef"

WILD = {"Wild 1": "grybsyg", "Wild 2": "bsrygrs"}
CREATIONS = (
    Creation(
        "Barn", "ryrbsyg", (-90, -60, 0, 60, 90, 180, 180), "#ffd9d2",
        (Paint(0, "M25 0 L25 -48 L69 -48 L69 0 L25 -48 M69 -48 L25 0", WHITE), Sticker(0, d.tree, -42, -24, 2.3),
         Sticker(4, d.sun, 30, -45, 1.5)),
        ring=True,
    ),
    Creation(
        "Rocket", "gysrbsy", (-108.16, -84, -45, 45, 84, 108.16, 180), d.SKY,
        (Paint(0, "M2 0 Q-4 34 14 30 L24 56 L33 30 Q52 34 45 0 Z", d.SUNNY),
         Paint(1, "M0 0 Q-34 20 -28 58 L15 44 Z", d.PINK), Paint(5, "M0 0 Q34 20 28 58 L-15 44 Z", d.PINK),
         Sticker(3, d.face, 0, 56, 2.6), Sticker(2, d.star, -42, -10, 1.2), Sticker(4, d.star, 44, 6, 0.9)),
        ring=True,
    ),
    Creation(
        "Jewel", "rbrygsy", (0, 45, 120, 135, -135, -120, -45), "#e9defc",
        (Paint(6, "M0 0 L113 0 M33 -33 L40 0 L57 74 L73 0 L80 -33", None), Sticker(0, d.star, -48, -4, 1.2),
         Sticker(3, d.star, 42, 14, 1)),
        ring=True,
    ),
    Creation(
        "Balloon", "sybsygr", tuple(180 + 360 / 7 * side for side in range(7)), "#ffe3ee",
        (Paint(1, "M0 0 L8 34 M47 0 L39 34", None), Paint(1, "M6 34 L41 34 L37 56 L10 56 Z", d.WOOD),
         Sticker(1, d.face, 23, -48, 3.4), Sticker(2, d.cloud, -28, 48, 1.7), Sticker(6, d.cloud, 30, 30, 1.3)),
        ring=True,
    ),
    Creation(
        "Fish", "ygrybrs", (-90, -18.16, 6, 45, 135, 174, 198.16), "#ffe6c9",
        (Paint(1, "M0 6 L-44 -16 Q-30 24 -44 63 L0 41 Z", d.PEACH), Sticker(4, d.eye, -36, -10, 2.4),
         Paint(1, "M56 12 Q22 24 56 38", d.PEACH), Sticker(6, d.waves, 10, 28, 2.6)),
        ring=True,
    ),
    Creation(
        "Kitten", "bsyrgsy", tuple(360 / 7 * side for side in range(7)), "#fff1d6",
        (Paint(0, "M0 0 L-32 -26 L-29 37 Z", d.PINK), Paint(1, "M0 0 L32 -26 L29 37 Z", d.PINK),
         Sticker(0, d.face, 23, 48, 4), Paint(0, "M-4 58 L-62 50 M-4 66 L-62 74 M51 58 L109 50 M51 66 L109 74", None)),
        ring=True,
    ),
    Creation(
        "Sailboat", "grybsyg", (0, 60, 0, 0, 0, -60, 0), "#f3dfc8",
        (Paint(3, "M23 0 L23 -140", None), Paint(3, "M23 -134 Q80 -100 88 -40 L23 -40 Z", WHITE),
         Paint(3, "M15 -120 L-40 -40 L15 -40 Z", d.PINK), Sticker(2, d.waves, 14, 22, 3),
         Sticker(5, d.waves, -14, 22, 3)),
    ),
    Creation(
        "Snake", "gsrybrs", (35, -35, 35, -35, -85, -120, -30), _GREEN,
        (Paint(7, "M8 0 L36 4 L44 -4 M36 4 L44 12", None), Sticker(7, d.eye, -10, -17, 2.4),
         Sticker(1, d.grass, -10, -60, 1.6), Sticker(2, d.flower, 6, -50, 1.4)),
    ),
    Creation(
        "Swan", "bsygryb", (55, 5, -15, -90, -120, -50, 30), WHITE,
        (Paint(0, "M0 0 Q30 4 50 -22 Q60 -6 112 6 L130 30 L74 43 L27 38 Z", WHITE),
         Paint(7, "M2 -8 L30 16 L-6 9 Z", d.PEACH), Sticker(6, d.eye, 20, -8, 1.9), Sticker(1, d.waves, 0, 24, 3),
         Sticker(3, d.waves, 0, 32, 3)),
    ),
    Creation(
        "Dinosaur", "rgsyrbs", (0, -45, -5, 20, -60, -88, 0), _GREEN,
        (Paint(1, "M0 0 L33 -33 L80 -37 L124 -21 L112 22 L112 56 L90 56 L88 28 L56 28 L54 56 L32 56 L30 18 Z", _GREEN),
         Sticker(7, d.eye, -22, -18, 2.2), Sticker(0, d.tree, 16, -70, 2.4)),
    ),
    Creation(
        "Lightning", "yrbsygs", (130, 130, 40, 130, 40, 130, 130), "#fff3b8",
        (Sticker(0, d.cloud, 0, -18, 5), Sticker(0, d.face, 0, -24, 2.2), Sticker(4, d.star, -46, 0, 1.3),
         Sticker(5, d.star, 46, 0, 1.3)),
    ),
    Creation(
        "Stairs", "gybsygr", (0, -90, 0, -90, 0, -90, 0), _GRAY,
        (Paint(1, "M0 0 L0 -47 L47 -47 L47 -94 L94 -94 L94 -141 L141 -141 L141 0 Z", _GRAY),
         Sticker(2, d.duck, 16, -30, 2), Sticker(7, d.star, -22, -30, 1.6)),
    ),
    Creation(
        "Rainbow", "brygsyb", (-78, -52, -26, 0, 26, 52, 78), "#ffe3ee",
        (Sticker(0, d.cloud, 0, 14, 3), Sticker(7, d.cloud, 0, 14, 3), Sticker(3, d.sun, 23, 66, 2.4)),
    ),
    Creation(
        "Snail", "bygsryg", (-110, -180, 110, 50, 5, 0, -65), "#ffe6c9",
        (Paint(7, "M0 0 L-12 -34 M0 0 L18 -32", None), Sticker(7, d.eye, -12, -34, 2), Sticker(7, d.eye, 18, -32, 2),
         Sticker(3, d.flower, -34, 30, 1.3)),
    ),
    Creation(
        "Mountains", "bsrygyb", (-50, -40, 45, -45, 45, 50, 0), _GRAY,
        (Paint(0, "M0 0 L30 -36 L66 -66 L99 -33 L133 -66 L166 -33 L196 3 Z", _GRAY), Sticker(3, d.sun, 0, -70, 2),
         Sticker(6, d.tree, 26, -44, 2)),
    ),
    Creation(
        "Slide", "srbysgr", (-90, -90, 0, 50, 50, 25, 0), d.SKY,
        (Paint(3, "M0 0 L0 94 M-47 24 L0 24 M-47 47 L0 47 M-47 70 L0 70", None), Sticker(4, d.duck, 30, -14, 2.2)),
    ),
    Creation(
        "Candy Cane", "brysgyb", (-70, -70, -70, -60, -5, 60, 120), "#ffe3ee",
        (Sticker(2, d.star, -44, -20, 1.4), Sticker(1, d.star, 56, 10, 1.6), Sticker(4, d.star, -40, -12, 1)),
    ),
    Creation(
        "Top Hat", "gsybryg", (0, -90, -90, 0, 90, 90, 0), "#e9defc",
        (Paint(1, "M0 0 L0 -94 L47 -94 L47 0 Z", d.LILAC), Sticker(1, d.face, 23, 34, 4),
         Sticker(3, d.star, -40, 14, 1.3), Sticker(4, d.star, 40, 30, 1.6)),
    ),
    Creation(
        "Elephant", "rsbyrgs", (-90, -55, -5, 10, 70, 65, -15), _GRAY,
        (Paint(0, "M0 0 L0 -47 L27 -85 L120 -82 L134 -36 L104 -22 L102 14 L76 14 L74 -10 L28 -10 L26 14 L0 14", _GRAY),
         Paint(3, "M14 16 C-34 0 -24 76 14 52", d.PINK), Sticker(4, d.eye, -14, 26, 2)),
    ),
    Creation(
        "Race Car", "gyrbsyb", (-90, 0, -45, 0, 45, 0, 90), "#ffd9d2",
        (Paint(0, "M0 0 L0 -47 L47 -47 L80 -80 L127 -80 L160 -47 L207 -47 L207 0 Z", "#ffd9d2"),
         Sticker(0, d.wheel, 50, 0, 2.2), Sticker(7, d.wheel, -50, 0, 2.2), Sticker(3, d.face, 23, 34, 2.6)),
    ),
    Creation(
        "Bird", "grybsyg", (-40, 10, 55, 0, -55, -10, 40), d.SKY,
        (Paint(3, "M23 8 C-8 4 -8 -48 23 -48 C55 -48 55 4 23 8 Z", d.SKY),
         Paint(3, "M15 -20 L31 -20 L23 -8 Z", d.PEACH),
         Sticker(3, d.eye, 13, -31, 1.7), Sticker(3, d.eye, 33, -31, 1.7), Sticker(1, d.cloud, -6, 66, 2.2),
         Sticker(6, d.cloud, 6, 70, 1.8)),
    ),
    Creation(
        "Crocodile", "bsrygrs", (170, 170, 170, 90, 10, 10, 10), _GREEN,
        (Paint(2, "M0 0 L10 22 L20 -3 L32 18 L42 -7 L54 14 L64 -11 L76 10 L86 -15 Z", WHITE),
         Paint(5, "M0 0 L10 -22 L20 3 L32 -18 L42 7 L54 -14 L64 11 L76 -10 L86 15 Z", WHITE),
         Sticker(3, d.eye, 18, -24, 3), Sticker(5, d.waves, 20, 40, 3.4)),
    ),
)  # fmt: skip
