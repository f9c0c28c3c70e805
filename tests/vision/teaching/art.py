"""Somebody else's edition, and a phone that photographs it.

Nothing here is shared with our own print-and-play art: a night sky with rounded squares on dotted lines, and painted
tiles whose stars carry the color and whose paths are dark.
"""

import io
import math
from dataclasses import dataclass
from functools import cache
from random import Random

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageDraw, ImageFont

PAINT = {
    "red": (205, 45, 50),
    "orange": (238, 132, 36),
    "yellow": (244, 214, 60),
    "green": (60, 160, 80),
    "blue": (50, 110, 205),
    "silver": (176, 180, 188),
    "gray": (165, 165, 170),
}
BOARD_MM = 480, 340
PX = 4
"""To a millimeter."""
TRACK = """
R-r-y-T-g-b-Y
|   |   |   |
s   F-Z-W   r
|   |   |   |
g-b-y-!-s-T-g
|   |   |   |
W   r-Z-F   y
|   |   |   |
B-y-s-g-b-r-G
"""
KINDS = {"r": "red", "y": "yellow", "g": "green", "b": "blue", "s": "silver", "F": "free", "T": "take", "W": "swap"}
KINDS |= {"Z": "safe", "!": "finish", "R": "start red", "Y": "start yellow", "G": "start green", "B": "start blue"}
EXITS = {"n1": (24, 0), "n2": (72, 0), "e": (96, 24), "s2": (72, 48), "s1": (24, 48), "w": (0, 24)}


@dataclass(frozen=True)
class Board:
    picture: np.ndarray
    spaces: list
    """Kind, and x and y in millimeters."""
    links: set
    size_mm: tuple = BOARD_MM


@dataclass(frozen=True)
class Tile:
    picture: np.ndarray
    paths: list
    halves: list
    """Color and stars; none on a start tile."""


def _clouds(rng, size, cell_px):
    coarse = np.random.default_rng(rng.randrange(2**32)).normal(size=(size[1] // cell_px + 2, size[0] // cell_px + 2))
    return cv2.resize(coarse.astype(np.float32), size, interpolation=cv2.INTER_CUBIC)[..., None]


def _ground(rng, size, rgb, mottle):
    wash = np.float32(rgb) + _clouds(rng, size, 90) * np.float32(mottle) + _clouds(rng, size, 9) * 4
    return Image.fromarray(wash.clip(0, 255).astype(np.uint8))


def _star(x, y, radius, turn, points=5, waist=0.45):
    steps = ((turn + step * math.pi / points, radius * (waist if step % 2 else 1)) for step in range(2 * points))
    return [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle, reach in steps]


def _bgr(image):
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def _space_face(kind):
    face = Image.new("RGBA", (40 * PX, 40 * PX))
    pen, font = ImageDraw.Draw(face), ImageFont.load_default(9 * PX)
    grounds = {"free": (150, 220, 215), "take": (235, 170, 200), "swap": (190, 160, 230), "safe": (250, 245, 225)}
    fill = PAINT[kind[6:]] if kind.startswith("start") else grounds.get(kind, (232, 226, 208))
    pen.rounded_rectangle((0, 0, 40 * PX - 1, 40 * PX - 1), 9 * PX, fill, (250, 250, 245), PX)
    if kind in PAINT:
        pen.line((12 * PX, 20 * PX, 28 * PX, 20 * PX), PAINT[kind], 5 * PX)
        for x in (10, 30):
            pen.ellipse(((x - 5) * PX, 15 * PX, (x + 5) * PX, 25 * PX), PAINT[kind], (40, 40, 50), 2)
    else:
        word = {"safe": "ZOOB", "finish": "FINISH"}.get(kind, kind.split()[0].upper())
        pen.text((20 * PX, 20 * PX), word, (30, 30, 50), font, "mm", stroke_width=1)
    return face


@cache
def board(seed=0):
    rng, size = Random(seed), (BOARD_MM[0] * PX, BOARD_MM[1] * PX)
    sky = _ground(rng, size, (44, 48, 104), (9, 5, 12))
    pen = ImageDraw.Draw(sky)
    for _ in range(260):
        x, y, radius = rng.uniform(0, size[0]), rng.uniform(0, size[1]), rng.uniform(1, 4.5) * PX
        color = rng.choice([(240, 240, 250), (150, 190, 240), (230, 150, 160)])
        pen.polygon(_star(x, y, radius, rng.uniform(0, 6), rng.choice([4, 5, 6]), 0.35), color)
    rows = TRACK.strip().splitlines()
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != " "}
    cells = [cell for cell, mark in marks.items() if mark in KINDS]
    spaces = [
        (KINDS[marks[x, y]], 39 + 33.5 * x + rng.uniform(-5, 5), 36 + 33.5 * y + rng.uniform(-5, 5)) for x, y in cells
    ]
    steps = {"-": (1, 0), "|": (0, 1)}
    links = {
        (cells.index((x - steps[mark][0], y - steps[mark][1])), cells.index((x + steps[mark][0], y + steps[mark][1])))
        for (x, y), mark in marks.items()
        if mark in steps
    }
    for one, other in links:
        (_, x1, y1), (_, x2, y2), bow = spaces[one], spaces[other], rng.uniform(-0.06, 0.06)
        for share in np.linspace(0, 1, 17):
            aside = bow * math.sin(math.pi * share)
            x, y = x1 + share * (x2 - x1) + aside * (y2 - y1), y1 + share * (y2 - y1) - aside * (x2 - x1)
            pen.ellipse(((x - 2) * PX, (y - 2) * PX, (x + 2) * PX, (y + 2) * PX), (240, 190, 90))
    for kind, x, y in spaces:
        face = _space_face(kind).rotate(rng.uniform(-25, 25), Image.Resampling.BICUBIC, expand=True)
        sky.paste(face, (round(x * PX - face.width / 2), round(y * PX - face.height / 2)), face)
    return Board(_bgr(sky), spaces, links)


def _beast(pen, rng, x, y):
    coat = rng.choice([(120, 84, 50), (70, 60, 60), (225, 215, 190), (40, 90, 70), (200, 150, 90), (150, 90, 130)])
    for _ in range(9):
        dx, dy, wide, high = rng.uniform(-7, 7), rng.uniform(-6, 6), rng.uniform(1.5, 5), rng.uniform(1.5, 5)
        shade = tuple(min(round(value * rng.uniform(0.6, 1.3)), 255) for value in coat)
        pen.ellipse(
            [5 * value for value in (x + dx - wide, y + dy - high, x + dx + wide, y + dy + high)], shade, "black"
        )


def _tile(rng, paths, halves, flag=None):
    image = _ground(rng, (480, 240), (150, 178, 96), (9, 7, 6))
    pen = ImageDraw.Draw(image)
    for number, path in enumerate(paths):
        hub = np.mean([EXITS[way] for way in path], axis=0) * 0.5 + (24, 12) if len(paths) > 1 else (48, 24)
        for way in path:
            edge = np.array(EXITS[way], float)
            inward = np.array([min(max(edge[0], 13), 83), min(max(edge[1], 13), 35)])
            bend = [
                (1 - t) ** 2 * edge + 2 * t * (1 - t) * inward + t**2 * np.array(hub) for t in np.linspace(0, 1, 40)
            ]
            for x, y in bend:
                pen.ellipse([5 * value for value in (x - 3.5, y - 3.5, x + 3.5, y + 3.5)], (104 + number, 78, 66))
    for half, (color, stars) in enumerate(halves):
        top = rng.random() < 0.5
        _beast(pen, rng, 14 + 68 * half + rng.uniform(-1, 1), 33 if top else 15)
        for star in range(stars):
            x = 9 + 11.5 * star if half == 0 else 87 - 11.5 * star
            points = _star(5 * x, 5 * (13 if top else 35), 27, rng.uniform(0, 6))
            pen.polygon(points, PAINT[color], (35, 30, 30), 2)
    if flag:
        pen.polygon(
            _star(120, 120, 85, rng.uniform(0, 6), 3 + list(PAINT).index(flag), 0.8), (225, 215, 190), "black", 4
        )
        _beast(pen, rng, rng.uniform(62, 80), 12)
        pen.regular_polygon(
            (rng.uniform(300, 400), 165, 52), 3 + list(PAINT).index(flag), rng.uniform(0, 90), PAINT[flag]
        )
    return Tile(_bgr(image), paths, halves)


@cache
def tiles(seed=0):
    """Twenty-five, and four start tiles."""
    rng, colors = Random(seed), ["orange", "yellow", "red", "gray", "blue"]
    made = []
    for number in range(25):
        ways = sorted(rng.sample(list(EXITS), rng.choice([2, 3, 3, 4])), key=list(EXITS).index)
        paths = [["n1", "w"], ["e", "s2"]] if number % 12 == 5 else [ways]
        made.append(_tile(rng, paths, [(color, rng.randint(1, 3)) for color in rng.sample(colors, 2)]))
    return made + [_tile(rng, [["n2", "e"]], [], flag) for flag in ("red", "yellow", "green", "blue")]


@cache
def cards(seed=0, count=24):
    """Each card's picture, and the pieces that it takes."""
    rng, made = Random(seed), []
    for _ in range(count):
        pieces = {color: rng.randint(1, 2) for color in rng.sample(["red", "yellow", "green", "blue", "silver"], 3)}
        image = _ground(rng, (63 * PX, 88 * PX), (236, 240, 246), (3, 3, 2))
        pen = ImageDraw.Draw(image)
        for row, (color, number) in enumerate(pieces.items()):
            pen.text((30 + 75 * row, 300), f"{number}x", PAINT[color], ImageFont.load_default(36), stroke_width=1)
            for _ in range(number):
                pen.line([rng.uniform(30, 220) for _ in range(4)], PAINT[color], 16)
        made.append((_bgr(image), pieces))
    return made


def spread(pictures, size_mm, columns, seed=0, gap_mm=16):
    """Pictures laid out by hand in rows: each with its middle, its size and its turn."""
    rng = Random(seed)
    pitch = np.array(size_mm) + gap_mm
    return [
        (picture, np.array([at % columns, at // columns]) * pitch + [rng.uniform(-2, 2) for _ in "xy"], size_mm, turn)
        for at, picture in enumerate(pictures)
        for turn in [rng.uniform(-4, 4)]
    ]


TABLES = {
    "oak": ((176, 132, 84), 13),
    "walnut": ((84, 58, 44), 8),
    "white": ((226, 224, 218), 2),
    "felt": ((40, 98, 70), 3),
}


def photograph(things, seed=0, table="oak", tilt=24, size=(2400, 1800), shadow=0.6):
    """The things from an angle, with the photographer's shadow across them. Also the corners of each."""
    rng = Random(seed)
    outlines = []
    for _, middle, (width, height), turn in things:
        spin = cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2]
        outlines.append(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2) @ spin.T + middle)
    outlines = np.array(outlines) - np.mean(outlines, axis=(0, 1))
    pose = cv2.Rodrigues(np.radians([-tilt, rng.uniform(-0.4, 0.4) * tilt, rng.uniform(-7, 7)]))[0]
    lens = np.array([[0.8 * size[0], 0, size[0] / 2], [0, 0.8 * size[0], size[1] / 2], [0, 0, 1]])
    for distance in np.geomspace(150, 3000, 120):
        view = lens @ np.column_stack([pose[:, :2], (0, 0, distance)])
        corners = cv2.perspectiveTransform(outlines.reshape(1, -1, 2), view).reshape(-1, 4, 2)
        if distance > np.abs(outlines).max() and (np.abs(corners / size - 0.5) < 0.45).all():
            break
    rgb, grain = TABLES[table]
    wood = cv2.resize(_clouds(rng, (60, size[1]), 7), size)[..., None] + 0.3 * _clouds(rng, size, 3)
    photo = (np.float32(rgb[::-1]) * (1 + wood * grain / 150)).astype(np.float32)
    for (picture, *_), at in zip(things, corners, strict=True):
        _lay(photo, picture, at)
    shade = np.ones((size[1] // 10, size[0] // 10), np.float32)
    middle = round(rng.uniform(0.3, 0.7) * shade.shape[1]), shade.shape[0]
    cv2.ellipse(shade, middle, (shade.shape[1] // 6, shade.shape[0] * 3 // 5), rng.uniform(-25, 25), 0, 360, shadow, -1)
    light = cv2.resize(
        cv2.GaussianBlur(shade, (0, 0), 3) * np.linspace(1.03, 0.88, shade.shape[1], dtype=np.float32), size
    )
    photo = cv2.GaussianBlur(photo * light[..., None] * np.float32([0.93, 1, 1.04]), (0, 0), 0.9)
    return (photo + _clouds(rng, size, 1) * 2.5).clip(0, 255).astype(np.uint8), corners


def _lay(photo, picture, corners):
    left, top = np.maximum(corners.min(axis=0).astype(int) - 8, 0)
    part = photo[top : int(corners[:, 1].max()) + 8, left : int(corners[:, 0].max()) + 8]
    own = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * picture.shape[1::-1]
    warp = cv2.getPerspectiveTransform(np.float32(own - 0.5), np.float32(corners - (left, top) - 0.5))
    cover = cv2.warpPerspective(np.ones(picture.shape[:2], np.float32), warp, part.shape[1::-1])
    part *= 1 - 0.4 * cv2.GaussianBlur(np.roll(cover, (3, 2), (0, 1)), (0, 0), 1.5)[..., None]
    face = cv2.warpPerspective(picture, warp, part.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    part += cover[..., None] * (face - part)


def as_phone_file(photo, kind="JPEG"):
    """Stored on its side, with the note that says which way is up."""
    pillow_heif.register_heif_opener()
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    image = Image.fromarray(np.rot90(cv2.cvtColor(photo, cv2.COLOR_BGR2RGB)))
    options = {"enc_params": {"preset": "ultrafast"}, "quality": 60} if kind == "HEIF" else {"quality": 88}
    image.save(file, kind, exif=exif.tobytes(), **options)
    return file.getvalue()


def with_pawn(board, kind="finish", color="red"):
    """The board from above, with a round pawn on the first space of this kind."""
    _, x, y = next(space for space in board.spaces if space[0] == kind)
    return cv2.circle(
        board.picture.copy(), (round(x * PX), round((y + 4) * PX)), 8 * PX, PAINT[color][::-1], cv2.FILLED
    )
