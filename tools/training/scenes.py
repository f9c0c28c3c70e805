"""Renders mats with pieces under many views and lights: python -m tools.training.scenes FOLDER FIRST LAST.

Each number makes one file of scenes and is its seed, so a set of numbers that training never sees is a held-out set.
"""

import time
from pathlib import Path

import click
import cv2
import numpy as np

from tools.training.arranging import Arrangement, arrange
from tools.training.tracer import BODY, STAGE, Array, Random, Tracer
from vision.mats import geometry
from vision.pieces import layout
from vision.pieces.layout import LEFT_MM, PX_PER_MM, TOP_MM, VIEW_HEIGHT_PX, VIEW_WIDTH_PX
from vision.sightings import COLORS, MATS

SCENES_PER_FILE = 100
STYLES = ("mixed", "crowded", "crossed", "shadows", "strangers", "as-played", "any", "few-colors", "trees")
"""Full mats of every kind; many stacked, pale and crossed pieces; only the crossed ZOOBs; black pyramids in long
colored shadows; sweets and bricks; mats as full as in a game, for measuring; mats of any fullness and habit; those
of mostly one color; and stacks of one color."""
HEADROOM = 2.2
"""Stored pixels are the square root of light, up to this many times the paper's."""
MAX_SPOTS = 64
SPOT = np.dtype(
    [
        ("center", "f4", 2),  # in the view's pixels, from its corner
        ("rest", "f4", 2),
        ("channel", "i1"),  # among layout.CENTERS
        ("count", "i1"),  # 0 in unused rows
        ("paints", "i1", layout.LEVELS),
        ("forms", "i1", layout.LEVELS),  # -1 for ZOOB pieces
    ]
)
SCENE = np.dtype(
    [
        ("picture", "u1", (VIEW_HEIGHT_PX, VIEW_WIDTH_PX, 3)),
        ("surface", "u1", (VIEW_HEIGHT_PX // 2, VIEW_WIDTH_PX // 2)),
        ("spots", SPOT, MAX_SPOTS),
    ]
)
SIZE = (VIEW_WIDTH_PX, VIEW_HEIGHT_PX)
CORNER = np.array([LEFT_MM, TOP_MM])


def clouds(random: Random, across: int, down: int, size: tuple[int, int] = SIZE) -> Array:
    """Smooth noise of about unit strength."""
    return cv2.resize(random.standard_normal((down, across), np.float32), size, interpolation=cv2.INTER_CUBIC)


def _table(random: Random) -> Array:
    first = random.uniform(0.1, 1, 3) ** 2 * random.uniform(0.1, 1) if random.random() < 0.8 else np.full(3, 0.8)
    second = random.uniform(0.6, 0.9, 3) if random.random() < 0.35 else first * random.uniform(0.4, 1)
    if random.random() < 0.35:
        y, x = np.ogrid[:VIEW_HEIGHT_PX, :VIEW_WIDTH_PX]
        angle, pitch = random.uniform(0, np.pi), random.uniform(4, 45)
        u, v = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
        mix = (np.floor(u / pitch).astype(int) % 2 + np.floor(v / pitch).astype(int) % 2) / 2
    else:
        mix = np.clip(0.5 + 0.4 * clouds(random, *random.choice([4, 12, 40, 150], 2)), 0, 1)
    return cv2.merge([(a + (b - a) * mix).astype(np.float32) for a, b in zip(first, second, strict=True)])


def _sheet(random: Random) -> Array:
    """The reflectance of the printed mat and the table around it."""

    def px(points: Array) -> Array:
        return np.rint((points - CORNER) * PX_PER_MM * 3).astype(np.int32)

    ink = np.full((VIEW_HEIGHT_PX * 3, VIEW_WIDTH_PX * 3), 255, np.uint8)
    gray, black = random.uniform(40, 190), random.uniform(3, 30)
    cv2.polylines(ink, [px(np.array(geometry.OUTLINE))], True, (gray,), int(random.integers(1, 3)))
    mat = random.choice(MATS)
    for place, marker_id in enumerate(geometry.marker_ids(mat)):
        (left, top), _, (right, bottom), _ = px(geometry.marker_corners(place))
        cells = np.where(geometry.marker_cells(marker_id), black, 255).astype(np.uint8)
        ink[top:bottom, left:right] = cv2.resize(cells, (right - left, bottom - top), interpolation=cv2.INTER_NEAREST)
    words = random.choice([f"Seat {mat}", "Center", "Umpire: print at 100 %"])
    at = tuple(px(random.uniform((60, 186), (130, 191))))
    cv2.putText(ink, words, at, int(random.integers(4)), random.uniform(0.6, 1.2), (gray,), int(random.integers(1, 4)))
    paper = cv2.resize(ink, SIZE, interpolation=cv2.INTER_AREA) * np.float32(random.uniform(0.78, 0.9) / 255)
    if random.random() < 0.3:
        paper *= 1 + 0.015 * clouds(random, *random.integers(4, 60, 2))
    margin = (np.array([(297, 210), (279.4, 215.9)])[random.integers(2)] / random.uniform(0.92, 1.03) - (260, 180)) / 2
    left, top = np.maximum((-margin - CORNER) * PX_PER_MM + random.normal(0, 1, 2), 0).astype(int)
    view = _table(random) if random.random() < 0.95 else cv2.merge([paper] * 3)
    inside = np.s_[top : VIEW_HEIGHT_PX - top, left : VIEW_WIDTH_PX - left]
    view[inside] = paper[inside][..., None]
    return view


def _direction(random: Random, tilt: float) -> Array:
    angle = random.uniform(0, 2 * np.pi)
    return np.array([np.sin(tilt) * np.cos(angle), np.sin(tilt) * np.sin(angle), np.cos(tilt)])


def _view(random: Random, mirror: Array | None) -> tuple[Array, Array | None]:
    """The way to the camera, and the way to a light that a face with this normal would mirror into it."""
    while True:
        view = _direction(random, np.radians(55 * random.beta(1.9, 2.1)))
        glint = None if mirror is None else 2 * (view @ mirror) * mirror - view
        if glint is None or 0.36 < glint[2] < 0.72:
            return view, glint


def _stage(random: Random, mirror: Array | None, windows: float) -> Array:
    stage = np.zeros((), STAGE)
    stage["left"], stage["top"], stage["px_per_mm"] = LEFT_MM, TOP_MM, PX_PER_MM
    stage["width"], stage["height"] = SIZE
    view, glint = _view(random, mirror)
    stage["camera"] = (130, 90, 0) + view / view[2] * random.uniform(550, 1050)
    stage["bounces"] = random.choice([7, 10, 14])
    stage["lights"] = count = random.choice([1, 2, 3], p=[0.55, 0.37, 0.08])
    ambient = random.uniform(0.04, 0.35) if random.random() < 0.85 else random.uniform(0.4, 0.9)
    warmth = np.array([-1.0, 0.0, 0.75])
    stage["ambient"] = ambient * np.exp(warmth * random.normal(0, 0.2) + random.normal(0, 0.04, 3))
    for light, share in zip(stage["light"], random.dirichlet([2.5] * count), strict=False):
        window = random.random() < windows
        light["direction"] = _direction(random, np.radians(random.uniform(38, 66) if window else random.uniform(0, 48)))
        light["radius"] = random.uniform(0.12, 0.42) if window else np.exp(random.uniform(-3.8, -1.3))
        if glint is not None:
            light["direction"], light["radius"], glint = glint, random.uniform(0.12, 0.3), None
        tint = np.exp(warmth * random.normal(0, 0.38) * (count > 1))
        light["color"] = (1 - ambient) * share * tint / light["direction"][2]
    return stage


def _reach(random: Random) -> Array:
    """How much of one light reaches each part of the mat, past players' heads and arms."""
    reach = np.exp(clouds(random, 2, 2) * random.uniform(0.02, 0.2))
    if random.random() < 0.3:
        edge = clouds(random, *random.integers(2, 5, 2)) * random.uniform(1, 8) + random.normal(1, 1)
        reach *= 1 - min(random.uniform(0.5, 1.3), 1) * np.clip(0.5 - edge / 2, 0, 1)
    return np.asarray(reach)


def _disc(random: Random, count: int) -> Array:
    """Evenly spread points in the unit disc."""
    radius, angle = np.sqrt((np.arange(count) + 0.5) / count), np.arange(count) * 2.39996 + random.uniform(0, 7)
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1)


def _light_on_paper(random: Random, tracer: Tracer, stage: Array, bodies: Array) -> Array:
    sky = _disc(random, 28) * 0.95
    sky = np.column_stack([sky, np.sqrt(1 - (sky**2).sum(axis=1))])
    total = tracer.shade(stage, bodies, sky, 3, 0.8) * stage["ambient"]
    columns, rows = np.clip((bodies["origin"][:, :2] - CORNER) * PX_PER_MM, 0, np.array(SIZE) - 1).astype(int).T
    for number, light in enumerate(stage["light"][: stage["lights"]]):
        toward, soft = light["direction"], light["radius"] > 0.12
        across = np.linalg.svd(toward[None])[2][1:]
        rays = toward + _disc(random, 22 if soft else 8) @ across * light["radius"]
        rays[:, 2] = np.maximum(rays[:, 2], 0.15)
        rays /= np.linalg.norm(rays, axis=1, keepdims=True)
        reach = _reach(random)
        bodies["lit"][:, number] = reach[rows, columns]
        shares = tracer.shade(stage, bodies, rays, 1 + soft, 0.6)
        total += shares * cv2.merge([reach * strength for strength in light["color"] * toward[2]])
    return np.asarray(total)


def _label(scene: Array, arrangement: Arrangement, camera: Array, seen: Array) -> None:
    surfaces = ["heap" if spot.heap else thing.paint for spot in arrangement.spots for thing in spot.things]
    scene["surface"] = np.array([layout.SURFACES.index(name) for name in (*surfaces, "bare")])[seen[::2, ::2]]
    for row, spot in zip(scene["spots"], (spot for spot in arrangement.spots if not spot.heap), strict=False):
        first = spot.things[0]
        ray = first.center - camera
        row["center"] = ((camera - ray * camera[2] / ray[2])[:2] - CORNER) * PX_PER_MM
        row["rest"] = (spot.rest - CORNER) * PX_PER_MM
        row["channel"] = 1 + COLORS["zoob"].index(first.paint) if first.form == "zoob" else 0
        row["count"] = len(spot.things)
        for level, thing in enumerate(spot.things[: layout.LEVELS]):
            row["paints"][level] = layout.PAINTS.index(thing.paint)
            row["forms"][level] = -1 if thing.form == "zoob" else layout.FORMS.index(thing.form)


def render(random: Random, tracer: Tracer, arrangement: Arrangement, *, windows: bool = False) -> Array:
    stage = _stage(random, arrangement.mirror, windows=0.8 if windows else 0.35)
    bodies = np.array([thing.body for thing in arrangement.things], BODY)
    light = _light_on_paper(random, tracer, stage, bodies)
    paper = _sheet(random) * light
    if random.random() < 0.15:
        paper += np.maximum(clouds(random, 3, 2), 0)[..., None] * random.uniform(0.05, 0.4)
    picture, seen = tracer.trace(stage, bodies, paper)
    white = np.percentile(paper[30:-30:6, 30:-30:6].reshape(-1, 3), 75, axis=0)
    scene = np.zeros((), SCENE)
    scene["picture"] = np.sqrt(np.clip(np.nan_to_num(picture) / np.float32(white * HEADROOM), 0, 1)) * 255 + 0.5
    _label(scene, arrangement, stage["camera"], seen)
    return scene


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("first", type=int)
@click.argument("last", type=int)
@click.option("--style", type=click.Choice(STYLES), default=STYLES[0], show_default=True)
def main(folder: Path, first: int, last: int, style: str) -> None:
    cv2.setNumThreads(1)
    folder.mkdir(parents=True, exist_ok=True)
    tracer = Tracer()
    for seed in range(first, last + 1):
        random, started = np.random.default_rng(seed), time.process_time()
        unfinished = folder / f"{seed}.part"
        with unfinished.open("wb") as file:
            mats = (arrange(random, style) for _ in range(SCENES_PER_FILE))
            np.save(file, np.array([render(random, tracer, mat, windows=style == "shadows") for mat in mats], SCENE))
        unfinished.replace(unfinished.with_suffix(".npy"))
        click.echo(f"{seed}: {time.process_time() - started:.1f} s")


if __name__ == "__main__":
    main()
