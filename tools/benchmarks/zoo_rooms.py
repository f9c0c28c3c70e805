"""Measure how well, and at what cost, single pictures of zoos are read in difficult rooms.

    python -m tools.benchmarks.zoo_rooms [--rooms 40] [--seed 0] [--barrel 0.25] [--hands] [--keep FOLDER]

Each room has its own shacks, up to 44 mm wide and 45 mm tall, and a lamp that may hang low. Half have a checked cloth,
and half have a player's hard, tinted shadow across a zoo. The camera is tilted by up to 25 degrees. Costs are CPU time
on one thread, against one pass of OpenCV's ArUco detector over the same pictures.
"""

import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np

from assistant.games import GAMES
from assistant.games.zoo import Zoo
from assistant.games.zoo.layout import STEPS, Cell, beside, cells_of
from assistant.games.zoo.simulator import PLOTS, SHACK
from assistant.games.zoo.simulator.plots import Plot
from assistant.simulator.camera import LARGE_NOISE, Sensor
from assistant.simulator.drawing.canvas import Canvas
from assistant.simulator.drawing.flats import TOPS
from assistant.simulator.drawing.solids import SQUARE
from assistant.simulator.drawing.stamps import cast
from assistant.simulator.optics import LARGE_PX, CameraPose, Floats, Lens
from assistant.simulator.room import BRIGHT_COLORS, any_light
from assistant.simulator.scene import Scene
from assistant.simulator.things import Block, Pawn, Print, turned
from assistant.storage import boxes
from tools.benchmarks.zoo_camera import summary, verdict
from vision.frames import Picture
from vision.lens import LensDistortion
from vision.mats.geometry import DICTIONARY
from vision.sightings import ROW, PlacedTile, Region, RowSighting, Watch
from vision.tiles import Catalog, read_still

CLOTH_MM = (2200, 1500)
VISITORS = ("red", "yellow", "blue", "orange", "green")


def checked_cloth(check_mm: float, rgb: tuple[int, int, int], angle: float = 0.0) -> Print:
    across, down = (np.arange(0, side, 2) // check_mm % 2 for side in CLOTH_MM)
    dye = (across + down[:, None])[..., None] / 2
    woven = (1 - dye) * 245 + dye * rgb[::-1]
    return Print(cv2.imencode(".png", woven.astype(np.uint8))[1].tobytes(), *CLOTH_MM, thickness_mm=0.1, angle=angle)


def photographed(scene: Scene, shadows: list[Floats], depth: float, blur_px: int = 5, tint: float = 0.0) -> Picture:
    """With hard shadows: these polygons on the table, and those of the blocks. They take `depth` of the brightness.

    Other lamps light them, so they take the share `tint` less of the blue, and more of the red.
    """
    lens, shade = Lens(scene.view), np.zeros(LARGE_PX[::-1], np.uint8)

    def fill(points: Floats, level: int) -> None:
        cv2.fillConvexPoly(shade, cv2.convexHull(np.rint(lens.project(points)).astype(np.int32)), (level,))

    for block in scene.all(Block).values():
        base = [turned(x * block.length_mm / 2, y * block.width_mm / 2, block.angle) for x, y in SQUARE]
        corners = np.array([(block.x + x, block.y + y, z) for x, y in base for z in (0, block.height_mm)])
        fill(cast(corners, scene.light.lamp), round(255 * depth))
        fill(corners, 0)
    for shadow in shadows:
        fill(np.column_stack([shadow, np.zeros(len(shadow))]), round(255 * depth))
    taken = cv2.transform(cv2.blur(shade, (blur_px, blur_px)), np.array([[1 - tint], [1], [1 + 0.7 * tint]]))
    light = cv2.bitwise_not(taken)
    drawn = Canvas(LARGE_PX).draw(scene.things, scene.view, scene.light, scene.top)
    return Sensor(LARGE_PX, LARGE_NOISE, 0).expose(cv2.multiply(drawn, light, scale=1 / 255))


def bulged(picture: Picture, barrel: float) -> Picture:
    """Through a lens with barrel distortion."""
    pixels = np.dstack(np.meshgrid(*map(np.arange, LARGE_PX)))
    sources = LensDistortion(LARGE_PX, barrel).straighten(pixels).astype(np.float32)
    return cv2.remap(picture, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def grow(scene: Scene, plot: Plot, tiles: list[Print]) -> None:
    """Lay these tiles wherever they touch the zoo, the first at the start tile's path, and stand visitors on some."""
    rng, cells = scene.rng, list[Cell]([(0, 0), (1, 0)])
    for tile in tiles:
        rim = [beside(cell, angle) for cell in cells for angle in STEPS] if cells[2:] else [(-1, 0), (2, 0)]
        spots = [PlacedTile(tile.name, *cell, turn) for cell in rim for turn in STEPS]
        spot = rng.choice([at for at in spots if not {*cells_of(at)} & {*cells} and plot.overflow(cells_of(at)) < -15])
        scene.add(plot.laid(tile, spot))
        cells += cells_of(spot)
        for x, y in cells_of(spot):
            color = rng.choice(VISITORS)
            for side in (-0.15, 0.15)[: rng.choice((0, 0, 0, 0, 1, 2))]:
                scene.add(plot.at(Pawn(color, 13, 22), x + side, y + rng.uniform(-0.15, 0.15)))


def room(watch: Watch, seed: int, hands: bool = False) -> tuple[Picture, dict[str, Region]]:
    """A picture, and what it truly shows."""
    rng = Random(f"room {seed}")
    scene, printer = Scene(rng), rng.randrange(1, 50)
    tiles, starts = (
        [Print(tile.picture, tile.width_mm, tile.height_mm, name, 2, printer) for name, tile in kind.items()]
        for kind in (watch.tiles, watch.start_tiles)
    )
    rng.shuffle(tiles)
    rng.shuffle(starts)
    side, truth, plots = rng.uniform(32, 44), dict[str, Region](), []
    shack = Block(rng.choice((SHACK.rgb, (214, 180, 136))), side, side, rng.uniform(22, 45))
    for (bounds, _), start in zip(PLOTS[2 + seed % 3], starts, strict=False):
        plots.append(plot := Plot(scene, bounds, start))
        grow(scene, plot, [tiles.pop() for _ in range(rng.randint(1, (10, 7, 6)[seed % 3]))])
        scene.add(plot.at(shack, rng.uniform(-0.06, 0.06), rng.uniform(-0.06, 0.06), rng.uniform(-8, 8)))
        truth[start.name] = plot.truth()
    angle, pitch, most = rng.choice(((90, 57, 5), (0, 108, 3)))
    row = tiles[: rng.randint(1, most)]
    for slot, tile in enumerate(row):
        turn = angle + rng.choice((0, 180)) + rng.uniform(-3, 3)
        scene.add(replace(tile, x=(slot - (len(row) - 1) / 2) * pitch, y=rng.uniform(-4, 4), angle=turn))
    truth[ROW] = RowSighting(tiles=tuple(tile.name for tile in row))

    lamp = rng.uniform(-900, 900), rng.uniform(-900, 900), rng.uniform(700, 1600)
    scene.top, scene.light = rng.choice(TOPS), replace(any_light(rng), lamp=lamp)
    view = CameraPose(tilt=rng.uniform(0, 25), heading=rng.uniform(0, 360), roll=rng.uniform(-3, 3))
    scene.view = view.framing([(x * 637, y * 358) for x, y in SQUARE])
    if seed % 2:
        scene.add(checked_cloth(rng.uniform(10, 60), rng.choice(BRIGHT_COLORS), rng.uniform(-5, 5)))
    edge, heading = plots[0].point(rng.uniform(-2, 2), rng.uniform(-2, 2)), rng.uniform(0, 360)
    player = np.array([turned(x, y, heading) for x, y in ((0, 0), (90, -130), (900, -300), (900, 300), (90, 130))])
    depth, blur_px = rng.uniform(0.3, 0.7), rng.choice((5, 15, 31))
    if hands:
        for plot in plots:
            last = [tile for tile in scene.all(Print).values() if tile.name and plot.holds(tile)][-1]
            skin = rng.choice(((236, 188, 160), (198, 140, 102), (120, 78, 54)))
            scene.add(replace(Block(skin, 110, 75, 12), x=last.x, y=last.y, angle=last.angle))
    shadows = [player + edge] if seed % 4 > 1 else []
    return photographed(scene, shadows, depth, blur_px, rng.uniform(-0.08, 0.08)), truth


@click.command()
@click.option("--rooms", default=40)
@click.option("--seed", default=0)
@click.option("--barrel", default=0.0, help="Barrel distortion in the picture's corners, such as 0.25.")
@click.option("--hands", is_flag=True, help="Hide a tile of each zoo under a slab of skin: none should be sure.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Save what was not read right here.")
def main(rooms: int, seed: int, barrel: float, hands: bool, keep: Path | None) -> None:
    cv2.setNumThreads(1)
    watch, detector = Zoo(boxes.shipped(GAMES)["zoo"]).references, cv2.aruco.ArucoDetector(DICTIONARY)
    catalog = Catalog.of(watch)
    counts: dict[str, Counter[str]] = {"zoos": Counter(), "rows": Counter()}
    costs: dict[str, list[float]] = {"picture from cold": [], "yardstick": []}
    for number in range(seed, seed + rooms):
        picture, truth = room(watch, number, hands)
        picture = bulged(picture, barrel) if barrel else picture
        began = time.process_time()
        detector.detectMarkers(picture)
        between = time.process_time()
        seen = read_still(picture, catalog).sighting.regions
        costs["yardstick"].append(between - began)
        costs["picture from cold"].append(time.process_time() - between)
        for name in sorted({*truth, *seen}):
            how = verdict(seen.get(name), truth.get(name))
            counts["rows" if name == ROW else "zoos"][how] += 1
            if keep and how != "right":
                keep.mkdir(exist_ok=True)
                cv2.imwrite(str(keep / f"{number}-{name}-{how}.png".replace(" ", "_")), picture)
    click.echo(summary(counts, costs))


if __name__ == "__main__":
    main()
