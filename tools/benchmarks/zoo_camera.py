"""Measure how well, and at what cost, placements are read on the virtual table.

    python -m tools.benchmarks.zoo_camera [--games 12] [--seed 0] [--coarse] [--keep FOLDER]

Each game has its own table top, printer and camera, tilted by up to 35 degrees. The light changes with every round,
and the camera is bumped twice. A placement is right when its zoo is sure and every tile in it has the right name, cell
and direction. Costs are CPU time on one thread, against one pass of OpenCV's ArUco detector over the same pictures.
"""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np

from assistant.games import GAMES
from assistant.games.zoo import Zoo
from assistant.games.zoo.simulator import ZooTable
from assistant.referee import Referee
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.hands import FRAME_S
from assistant.simulator.optics import CameraPose
from assistant.simulator.phones import NAMES, DirectLink, Phones
from assistant.simulator.room import any_light, furnish, hang_camera
from assistant.simulator.scene import Scene
from assistant.storage import boxes
from assistant.storage.journal import Journal
from vision.frames import Frame, Picture
from vision.mats.geometry import DICTIONARY
from vision.sightings import ROW, Region, RowSighting, Sighting, TileGroupSighting
from vision.tiles import Catalog, read_still
from vision.tiles.tracker import TileTracker
from vision.tracking.comparing import ComparedFrame

STILL_FRAMES = 10
COARSE_PX_PER_MM = 1.2


def placements(table: ZooTable, seed: int) -> Iterator[str]:
    """Play a game, and stop whenever the table has changed: with the seat that placed a tile, or else with ""."""
    phones = Phones(DirectLink(Referee(GAMES, Journal(None), lambda: 0.0, boxes.shipped(GAMES), str(seed))))
    for seat in table.seats:
        phones.send(seat, "sit", name=NAMES[seat], seat=seat)
    phones.send("1", "choose", game=table.game.name, options=dict(table.options))
    phones.send("1", "start")
    while decision := next(table.decisions(phones), None):
        if refusal := phones.answer(decision.prompt, decision.move):
            raise click.ClickException(refusal)
        screen = phones.screen()
        if decision.prompt.kind == "row":
            table.scene.light = any_light(table.rng)
            if screen.table["round"] % 2 == 0:
                table.scene.view = table.scene.view.bumped(table.rng)
        if not table.matches(screen):
            list(table.arrange(screen, "1"))
            yield decision.seat if decision.prompt.kind == "place" else ""


def verdict(seen: Region | None, truth: Region | None) -> str:
    return "right" if seen == truth else "wrong" if seen and seen.sure else "not sure"


class FilmedTable:
    """One game's table under its own camera."""

    def __init__(self, game: Zoo, seed: int, coarse: bool) -> None:
        rng, players = Random(f"camera {seed}"), game.seats[seed % len(game.seats)]
        self.game, self.scene, self.now = game, Scene(rng), 0.0
        self.table = ZooTable(self.scene, game, players, ZooTable.random_options(rng, players))
        furnish(self.scene, self.table.bounds)
        view = CameraPose(tilt=(seed * 13) % 36, heading=rng.uniform(0, 360), roll=rng.uniform(-3, 3))
        hang_camera(self.scene, view, self.table.bounds)
        self.camera, self.tracker = VirtualCamera(self.scene, lambda: self.now, seed), TileTracker()
        self.zoom = min(1.0, COARSE_PX_PER_MM * self.scene.view.distance / 1774) if coarse else 1.0
        self.seen: ComparedFrame | None = None

    def settle(self) -> tuple[Sighting, Picture, float]:
        """The sighting after some still frames, their picture, and the CPU time that following them took."""
        self.now += 1
        large = cv2.resize(
            self.camera.capture().large(), None, fx=self.zoom, fy=self.zoom, interpolation=cv2.INTER_AREA
        )
        spent = 0.0
        for _ in range(STILL_FRAMES):
            self.now += FRAME_S
            small = self.camera.capture().small
            self.seen = ComparedFrame(Frame(self.now, small, lambda: large), self.seen)
            began = time.process_time()
            sighting = self.tracker.track(self.seen, self.game.references)
            spent += time.process_time() - began
        return sighting, large, spent


def summary(counts: dict[str, Counter[str]], costs: dict[str, list[float]]) -> str:
    read = (f"{what} {n['right']} right, {n['not sure']} not sure, {n['wrong']} wrong" for what, n in counts.items())
    means = {what: float(np.mean(seconds)) for what, seconds in costs.items()}
    spent = (f"{what} {1000 * mean:.0f} ms, {mean / means['yardstick']:.2f} x" for what, mean in means.items())
    return "; ".join([*read, *spent])


@click.command()
@click.option("--games", default=12)
@click.option("--seed", default=0)
@click.option("--coarse", is_flag=True, help="Shrink the pictures to 1.2 px/mm in their middle.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Save what was not read right here.")
def main(games: int, seed: int, coarse: bool, keep: Path | None) -> None:
    cv2.setNumThreads(1)
    game, detector = Zoo(boxes.shipped(GAMES)["zoo"]), cv2.aruco.ArucoDetector(DICTIONARY)
    catalog = Catalog.of(game.references)
    counts: dict[str, Counter[str]] = {what: Counter() for what in ("placements", "rows", "zoos from cold")}
    costs: dict[str, list[float]] = {"placement": [], "picture from cold": [], "yardstick": []}
    for number in range(seed, seed + games):
        filmed = FilmedTable(game, number, coarse)
        filmed.settle()
        for step, seat in enumerate(placements(filmed.table, number)):
            (sighting, picture, spent), truth = filmed.settle(), filmed.table.truth()
            zoos = truth.of(TileGroupSighting)
            start = filmed.table.plots[seat].start.name if seat else ""
            found = [("rows", verdict(sighting.of(RowSighting).get(ROW), truth.of(RowSighting).get(ROW)))]
            if seat:
                found = [("placements", verdict(sighting.of(TileGroupSighting).get(start), zoos[start]))]
                costs["placement"].append(spent)
            if step % 6 == 4:
                began = time.process_time()
                detector.detectMarkers(picture)
                between = time.process_time()
                cold = read_still(picture, catalog).sighting
                costs["yardstick"].append(between - began)
                costs["picture from cold"].append(time.process_time() - between)
                found += [
                    ("zoos from cold", verdict(cold.of(TileGroupSighting).get(name), zoo)) for name, zoo in zoos.items()
                ]
            for what, how in found:
                counts[what][how] += 1
                if keep and how != "right":
                    keep.mkdir(exist_ok=True)
                    cv2.imwrite(str(keep / f"{number}-{step}-{what}-{how}.png".replace(" ", "_")), picture)
        click.echo(f"After seed {number}: {summary(counts, costs)}")


if __name__ == "__main__":
    main()
