"""Draws the build guide's table layouts and stand, and prints its table of camera heights.

Run it after a change: `python docs/pictures/draw_table.py`. A test compares the results with the guide.
"""

import math
from dataclasses import dataclass
from pathlib import Path

from vision.cameras.pi import MOST_WIDTH_PX

AREA_MM = (1300, 750)
LEAST_PX_PER_MM = 1.3
AIMING_MARGIN = 1.08
CAMERAS = {  # Degrees across and down, and the width in pixels at which Umpire runs it.
    "Camera Module 3": (66, 41, 2304),
    "Camera Module 3 Wide": (102, 67, 2304),
    "Camera Module 2": (62, 49, MOST_WIDTH_PX),
    "HQ Camera, 6 mm lens": (55, 43, 2028),
    "USB, 1080p, 78° diagonal": (70, 43, 1920),
}
INK, WOOD, PAPER, SHARED, ZOO = "#1d232a", "#ecdcc0", "#ffffff", "#cfe3f5", "#cde8c5"


@dataclass(frozen=True)
class Spot:
    """A rectangle on the table. `x` and `y` are its middle, in mm from the point below the camera."""

    label: str
    x: int
    y: int
    width: int
    height: int
    color: str


def mats(*places: tuple[int, int, bool]) -> list[Spot]:
    """A4 sheets for seats 1 and up, each lying across or upright."""
    return [
        Spot(f"Seat {seat}", x, y, *((210, 297) if upright else (297, 210)), PAPER)
        for seat, (x, y, upright) in enumerate(places, start=1)
    ]


def zoos(width: int, height: int, *places: tuple[int, int]) -> list[Spot]:
    return [Spot(f"Zoo {seat}", x, y, width, height, ZOO) for seat, (x, y) in enumerate(places, start=1)]


CENTER = Spot("Center", 0, 0, 297, 210, SHARED)
BOARD = Spot("Board", 0, 0, 520, 360, SHARED)
LEFT, RIGHT, NEAR = (-500, 0, True), (500, 0, True), (0, 250, False)
FAR_LEFT, FAR_RIGHT, NEAR_RIGHT, NEAR_LEFT = (
    (x, y, False) for x, y in ((-220, -250), (220, -250), (220, 250), (-220, 250))
)
LAYOUTS = {
    "zoink": {
        2: [CENTER, *mats((-310, 0, True), (310, 0, True))],
        3: [CENTER, *mats((-310, 0, True), (310, 0, True), NEAR)],
        4: [CENTER, *mats(FAR_LEFT, FAR_RIGHT, NEAR_RIGHT, NEAR_LEFT)],
        5: [CENTER, *mats(LEFT, FAR_LEFT, FAR_RIGHT, RIGHT, NEAR)],
        6: [CENTER, *mats(LEFT, FAR_LEFT, FAR_RIGHT, RIGHT, NEAR_RIGHT, NEAR_LEFT)],
    },
    "zoob": {
        2: [BOARD, *mats((-400, 0, True), (400, 0, True))],
        3: [BOARD, *mats((-400, 0, True), (400, -165, True), (400, 165, True))],
        4: [BOARD, *mats((-400, -165, True), (400, -165, True), (400, 165, True), (-400, 165, True))],
    },
    "zoo": {
        2: [Spot("Row", 0, 0, 280, 100, SHARED), *zoos(480, 430, (-400, 0), (400, 0))],
        3: [Spot("Row", 0, -180, 280, 100, SHARED), *zoos(380, 340, (-440, -150), (440, -150), (0, 190))],
        4: [Spot("Row", 0, 0, 280, 100, SHARED), *zoos(340, 290, (-400, -190), (400, -190), (400, 190), (-400, 190))],
    },
}


def heights_table() -> str:
    rows = ["| Camera | Best height | Lowest to highest | Sees at the best height | px/mm |", "| --- " * 5 + "|"]
    for name, (across, down, pixels) in CAMERAS.items():
        spread_x, spread_y = (2 * math.tan(math.radians(angle / 2)) for angle in (across, down))
        lowest = max(AREA_MM[0] / spread_x, AREA_MM[1] / spread_y)
        highest = pixels / LEAST_PX_PER_MM / spread_x
        best = round(min(lowest * AIMING_MARGIN, (lowest + highest) / 2), -1)
        rows.append(
            f"| {name} | {best / 10:.0f} cm | {math.ceil(lowest / 10)} to {math.floor(highest / 10)} cm "
            f"| {best * spread_x / 10:.0f} x {best * spread_y / 10:.0f} cm | {pixels / best / spread_x:.2f} |"
        )
    return "\n".join(rows)


def layouts_svg(game: str) -> str:
    """One unit is one millimeter."""
    width, height = AREA_MM
    cells = [_layout(players, spots) for players, spots in LAYOUTS[game].items()]
    legend = [
        _line("M-500 -200v30h1000v-30M0 -200v30", width=6),
        _text(0, -100, "1 m"),
        _text(0, 20, f"Dashed: the {width // 10} x {height // 10} cm that the camera sees"),
        _text(0, 100, "Black dot: the stand"),
    ]
    cells.append("".join(legend))
    shapes = [
        f'<g transform="translate({750 + index % 2 * 1500} {540 + index // 2 * 1000})">{cell}</g>'
        for index, cell in enumerate(cells)
    ]
    return _svg(3000, math.ceil(len(cells) / 2) * 1000, shapes)


def _layout(players: int, spots: list[Spot]) -> str:
    width, height = AREA_MM
    shapes = [
        _text(-700, -450, f"{players} players", anchor="start"),
        f'<rect x="-700" y="-425" width="1400" height="850" rx="30" fill="{WOOD}"/>',
        _line(f"M{-width // 2} {-height // 2}h{width}v{height}h{-width}z", dashes="24 16"),
        f'<circle cy="-425" r="26" fill="{INK}"/>',
    ]
    for spot in spots:
        corner = f'x="{spot.x - spot.width / 2:g}" y="{spot.y - spot.height / 2:g}"'
        size = f'width="{spot.width}" height="{spot.height}"'
        shapes.append(f'<rect {corner} {size} fill="{spot.color}" stroke="#68717b" stroke-width="3"/>')
        shapes.append(_text(spot.x, spot.y + 18, spot.label))
    return "".join(shapes)


def stand_svg() -> str:
    """The table from its short end, with Camera Module 3. One unit is one millimeter."""
    shapes = [
        '<path d="M0 -1080L-404 0H404z" fill="#cfe3f5"/>',
        f'<path d="M-425 0h850v40h-850zM-360 40h50v160h-50zM310 40h50v160h-50z" fill="{WOOD}" stroke="{INK}"/>',
        _line("M-440 70V-1120H20", width=26),
        _line("M-440 -10h80M-440 62h80M-385 62v70", width=20),
        f'<rect x="-30" y="-1108" width="60" height="28" fill="{INK}"/>',
        '<rect x="-420" y="-1180" width="95" height="46" rx="8" fill="#2e7d32"/>',
        _line("M-420 -1160H-475V-60Q-475 -20 -300 -60T-120 -30", color="#1565c0", width=7),
        '<rect x="-120" y="-45" width="100" height="45" rx="8" fill="#1565c0"/>',
        '<circle cx="1000" cy="-1080" r="80" fill="#f9d71c"/>',
        _line("M950 -1010L250 -10", color="#d9a400", dashes="20 14"),
        _line("M0 -1250v30M1000 -1250v30M0 -1235H1000"),
        _text(500, -1260, "1 m or more"),
        _line("M-600 -1080h30M-600 0h30M-585 -1080V0"),
        _text(-610, -520, "108 cm", anchor="end"),
        _text(-372, -1205, "Pi"),
        _text(60, -1075, "camera, facing down", anchor="start"),
        _text(1110, -1065, "lamp", anchor="start"),
        _text(-480, 110, "clamp", anchor="end"),
        _text(0, -70, "panel"),
    ]
    return _svg(2200, 1550, [f'<g transform="translate(870 1340)">{"".join(shapes)}</g>'])


def _svg(width: int, height: int, shapes: list[str]) -> str:
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="Arial, sans-serif">'
    return "\n".join([head, f'<rect width="{width}" height="{height}" fill="#fff"/>', *shapes, "</svg>\n"])


def _text(x: int, y: int, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" font-size="52" text-anchor="{anchor}" fill="{INK}">{words}</text>'


def _line(path: str, *, color: str = INK, width: int = 4, dashes: str = "none") -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}" stroke-dasharray="{dashes}"/>'


def pictures() -> dict[str, str]:
    return {"stand.svg": stand_svg()} | {f"table-{game}.svg": layouts_svg(game) for game in LAYOUTS}


if __name__ == "__main__":
    for name, svg in pictures().items():
        Path(__file__).with_name(name).write_text(svg, encoding="utf-8")
    print(heights_table())
