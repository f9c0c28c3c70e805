"""How well pawns are read on virtual tables.

    python -m tools.benchmarks.zoob_board [--tables N] [--first SEED] [--solid]

Each table has its own top, printer, sheets joined askew, light, tilt and lens, and shows several placings of four pawns
or pyramids, often on their own color or on one space. Between placings the board is knocked. The last has a hand on it.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import click
import cv2
import numpy as np

from assistant.games import GAMES
from assistant.games.zoob import Zoob
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.drawing.solids import OPAQUE
from assistant.simulator.hands import SKINS, SLEEVES
from assistant.simulator.optics import LARGE_PX, CameraPose
from assistant.simulator.room import furnish, hang_camera
from assistant.simulator.scene import Scene
from assistant.simulator.things import PYRAMID_MM, Hand, Pawn, Print, Pyramid, Thing, turned
from assistant.storage import boxes
from vision.board import BoardReader
from vision.frames import Picture
from vision.sightings import Reference

PLACINGS = 5
COLORS = ("red", "yellow", "green", "blue")


def solid_board(game: Zoob) -> Reference:
    """The same spaces in another style, as a retail board may have it: solid colors on a dark ground."""
    rng, scale = Random(0), 2
    picture = np.full((360 * scale, 520 * scale, 3), (90, 50, 40), np.uint8)
    for _ in range(260):
        corners = np.array([(rng.gauss(0, 12), rng.gauss(0, 12)) for _ in range(3)])
        corners += (rng.uniform(0, 520 * scale), rng.uniform(0, 360 * scale))
        cv2.fillPoly(picture, [corners.astype(np.int32)], [rng.randint(60, 220) for _ in range(3)], cv2.LINE_AA)
    for space in game.board.spaces.values():
        x, y = round(space.x * scale), round(space.y * scale)
        cv2.circle(picture, (x, y), 23 * scale, (245, 245, 245), -1, cv2.LINE_AA)
        cv2.circle(picture, (x, y), 21 * scale, OPAQUE[space.color or "white"][::-1], -1, cv2.LINE_AA)
        cv2.putText(picture, space.kind[:4], (x - 28, y + 8), cv2.FONT_HERSHEY_DUPLEX, 0.8, (20, 20, 20), 2)
    return replace(game.reference, picture=cv2.imencode(".png", picture)[1].tobytes())


def _joined_askew(reference: Reference, rng: Random) -> bytes:
    picture = cv2.imdecode(np.frombuffer(reference.picture, np.uint8), cv2.IMREAD_COLOR)
    height, width = picture.shape[:2]
    joined = np.empty_like(picture)
    for top in (0, height // 2):
        for left in (0, width // 2):
            shift = cv2.getRotationMatrix2D((width / 4, height / 4), rng.uniform(-0.4, 0.4), 1)
            shift[:, 2] += [rng.uniform(-1.5, 1.5) * width / reference.width_mm for _ in range(2)]
            sheet = np.s_[top : top + height // 2, left : left + width // 2]
            joined[sheet] = cv2.warpAffine(picture[sheet], shift, (width // 2, height // 2), borderValue=(250,) * 3)
    return cv2.imencode(".jpg", joined)[1].tobytes()


class RoomEffects:
    """What the virtual camera leaves out: a bending lens, blur, two lamps of different colors, and a hard shadow."""

    def __init__(self, rng: Random) -> None:
        width, height = LARGE_PX
        inner = np.array([[1775, 0, width / 2], [0, 1775, height / 2], [0, 0, 1]])
        bend = np.array([rng.uniform(-0.04, 0.04), 0, 0, 0])
        self._maps = cv2.initUndistortRectifyMap(inner, bend, np.eye(3), inner, LARGE_PX, cv2.CV_16SC2)
        self._blur = rng.uniform(0.4, 1.5)
        dice = np.random.default_rng(rng.getrandbits(32))
        warmth, shade = (cv2.resize(dice.normal(size=(3, 4)), (144, 81), interpolation=cv2.INTER_CUBIC) for _ in "ab")
        shadow = np.clip(6 * shade - 3, 0, 1)[..., None] * rng.uniform(0, 0.5)
        gain = np.exp(rng.uniform(0, 0.12) * warmth[..., None] * (-1, 0, 0.7) + shadow * (0.15, 0, -0.15)) * (
            1 - shadow
        )
        self._gain = cv2.resize(np.clip(128 * gain, 0, 255).astype(np.uint8), LARGE_PX)

    def __call__(self, picture: Picture) -> Picture:
        bent = cv2.GaussianBlur(cv2.remap(picture, *self._maps, cv2.INTER_LINEAR), (5, 5), self._blur)
        return cv2.multiply(bent, self._gain, scale=1 / 128)


def _place(scene: Scene, game: Zoob, board: Print, shapes: dict[str, Thing]) -> dict[str, str]:
    """Stand the pawns on spaces. Now and then one is left in a hand."""
    rng, spaces, placed = scene.rng, list(game.board.spaces.values()), dict[str, str]()
    for color in rng.sample(COLORS, rng.choice((3, 4, 4, 4))):
        shared = [game.board[name] for name, count in Counter(placed.values()).items() if count == 1]
        own = [space for space in spaces if space.color == color]
        space = rng.choice(rng.choices((spaces, own, shared or spaces), (5, 3, 2))[0])
        others = [circle for thing in scene.things.values() for circle in thing.circles()]
        for _ in range(50):
            dx, dy = turned(rng.uniform(0, 18), 0, rng.uniform(0, 360))
            x, y = board.point(space.x + dx, space.y + dy)
            if all(math.dist((x, y), (u, v)) > 0.8 * (r + shapes[color].footprint[0][1]) for u, v, r in others):
                scene.add(replace(shapes[color], x=x, y=y, angle=rng.uniform(0, 90)))
                placed[color] = space.id
                break
    return placed


def pictures(game: Zoob, reference: Reference, seed: int) -> Iterator[tuple[Picture, dict[str, str] | None]]:
    """One table's pictures, each with the pawns' true spaces, or None while a hand is on the board."""
    rng = Random(seed)
    scene = Scene(rng)
    x, y, angle = rng.uniform(-200, 200), rng.uniform(-30, 30), rng.uniform(0, 360)
    picture = _joined_askew(reference, rng)
    key = scene.add(Print(picture, reference.width_mm, reference.height_mm, printer=seed, x=x, y=y, angle=angle))
    furnish(scene)
    table = [(x * rng.uniform(450, 650), y * rng.uniform(280, 375)) for x in (-1, 1) for y in (-1, 1)]
    hang_camera(scene, CameraPose(tilt=rng.uniform(0, 35), heading=rng.uniform(0, 360), roll=rng.uniform(-2, 2)), table)
    glare = (rng.uniform(-0.4, 0.4), rng.uniform(-0.4, 0.4), rng.choice((0, rng.uniform(0.1, 0.35))))
    scene.light = replace(scene.light, brightness=rng.uniform(0.35, 1.05), glare=glare)
    pawn, pyramids = (rng.uniform(14, 20), rng.uniform(24, 36)), rng.random() < 0.5
    shapes: dict[str, Thing] = {
        color: Pyramid(color, rng.choice(list(PYRAMID_MM))) if pyramids else Pawn(color, *pawn) for color in COLORS
    }
    camera, lens = VirtualCamera(scene, time.monotonic, seed), RoomEffects(rng)
    for _ in range(PLACINGS):
        for standing in scene.on(key):
            scene.remove(standing)
        truth = _place(scene, game, scene.get(key, Print), shapes)
        yield lens(camera.capture().large()), truth
        scene.shove(key, rng.uniform(-6, 6), rng.uniform(-6, 6), rng.uniform(-1.5, 1.5))
    x, y = scene.get(key, Print).point(*rng.choice(list(reference.spots.values())))
    scene.add(Hand(rng.choice(SKINS), rng.choice(SLEEVES), x=x, y=y, angle=math.degrees(math.atan2(x, -y))))
    yield lens(camera.capture().large()), None


@click.command(help=__doc__)
@click.option("--tables", default=60)
@click.option("--first", default=1000, help="The first table's seed.")
@click.option("--solid", is_flag=True, help="A board in another style, whose spaces are solid colors.")
def main(tables: int, first: int, solid: bool) -> None:
    cv2.setNumThreads(1)
    game, tally, seconds = Zoob(boxes.shipped(GAMES)["zoob"]), Counter[str](), dict[str, list[float]]()
    reference = solid_board(game) if solid else game.reference
    reader = BoardReader(reference)
    for seed in range(first, first + tables):
        pose = None
        for number, (picture, truth) in enumerate(pictures(game, reference, seed)):
            began, work = time.process_time(), "read again" if pose else "find and read"
            pose = (pose and reader.locator.refind(picture, pose)) or reader.locator.find(picture)
            seen = pose and reader.read(picture, pose, COLORS).sighting
            seconds.setdefault(work, []).append(time.process_time() - began)
            if truth is None:
                result = "with a hand, sure" if seen and seen.sure else "with a hand, not sure"
            elif not (seen and seen.sure):
                result = "not sure" if seen else "not found"
            elif seen.pawns == truth:
                result = "sure and right"
            else:
                result = "sure, a pawn left out" if seen.pawns.items() < truth.items() else "sure and wrong"
            tally[result] += 1
            if result not in ("sure and right", "with a hand, not sure"):
                click.echo(f"table {seed}, picture {number}: {result}: {truth}: {seen and (seen.why or seen.pawns)}")
        if (seed - first) % 10 == 0:
            began = time.process_time()
            cv2.aruco.ArucoDetector().detectMarkers(picture)
            seconds.setdefault("one ArUco pass", []).append(time.process_time() - began)
    for result, count in tally.most_common():
        click.echo(f"{result:24}{count:5} of {tables if 'hand' in result else tables * PLACINGS}")
    for work, times in seconds.items():
        click.echo(f"{work:24}{1000 * np.median(times):5.0f} ms of CPU")


if __name__ == "__main__":
    main()
