"""Moves on the virtual table: how soon each is seen, and what the watching does to memory."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random

from assistant.cli.benchmark.watcher_process import WatcherProcess
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.hands import FRAME_S, Arm, pause
from assistant.simulator.mats import MatsOnTable
from assistant.simulator.room import SEAT_ANGLES, furnish, lay_mats
from assistant.simulator.scene import Scene
from assistant.simulator.things import Hand, Pyramid, Sheet, ZoobPiece
from vision.frames import Picture
from vision.sightings import CENTER, COLORS, MatSighting, PieceKind, Sighting, Watch

SEATS = 6
PIECES_A_MAT = 6
THINKING_S = 3.0
"""Between moves. A move that is not seen by then counts as missed."""
WARM_SHARE = 0.2
"""Of the frames: by then every buffer has been used."""


@dataclass(slots=True)
class MoveTimings:
    """The delays of a run of moves, and the watcher's memory early on and at its peak."""

    frames: int = 0
    delays: list[int] = field(default_factory=list)
    """For each move that was seen: frames from the last with the hand over one of its mats until it was."""
    missed: int = 0
    warm_mb: float = 0.0
    peak_mb: float = 0.0


class FullTable:
    """A full virtual table: seven mats, with pieces on each."""

    def __init__(self, pieces: PieceKind, seed: int) -> None:
        self.scene = scene = Scene(Random(seed))
        self.mats = lay_mats(scene, SEATS)
        furnish(scene)
        colors = COLORS[pieces][:SEATS]
        for mat in self.mats.values():
            for index in range(PIECES_A_MAT):
                color, size = colors[index % len(colors)], scene.rng.choice(("small", "medium", "large"))
                scene.add(scene.fit(Pyramid(color, size) if pieces == "pyramid" else ZoobPiece(color), mat))
        self.watch = Watch(pieces, colors, sum(map(self.counts, self.mats), Counter()))
        self.now = 0.0
        self.camera = VirtualCamera(scene, lambda: self.now, seed)

    def picture(self) -> Picture:
        return self.camera.capture().large()

    def counts(self, mat: str) -> Counter[str]:
        return Counter(MatsOnTable(self.scene).pieces(mat).values())

    def move(self) -> tuple[tuple[str, str], Iterator[None]]:
        """A player carries a piece between the center and their own mat, from the fuller to the other."""
        scene, seat = self.scene, self.scene.rng.randrange(SEATS)
        target, source = sorted((CENTER, str(seat + 1)), key=lambda mat: self.counts(mat).total())
        key = scene.rng.choice(scene.on(self.mats[source]))
        load = key, scene.fit(scene[key], self.mats[target])
        return (source, target), Arm(scene, SEAT_ANGLES[SEATS][seat]).carry([load])

    def hand_over(self, mat: str) -> bool:
        sheet = self.scene.get(self.mats[mat], Sheet)
        return any(sheet.holds(hand.x, hand.y) for hand in self.scene.all(Hand).values())

    def shown_by(self, sighting: Sighting, mat: str) -> bool:
        seen = sighting.of(MatSighting).get(mat)
        return seen is not None and seen.sure and seen.counts == self.counts(mat)


def time_moves(pieces: PieceKind, frames: int, progress: Callable[[int], object]) -> MoveTimings:
    """Watch whole moves until at least that many frames have passed."""
    table = FullTable(pieces, seed=0)
    result = MoveTimings()

    def see() -> Sighting:
        table.now += FRAME_S
        result.frames += 1
        progress(1)
        return watcher.see(table.camera.capture(), table.watch)

    with WatcherProcess() as watcher:
        for _ in pause(1.0):
            see()
        while result.frames < frames:
            mats, gesture = table.move()
            left_at, seen_at = 0, None
            for part in (gesture, pause(THINKING_S)):
                for _ in part:
                    sighting = see()
                    if any(map(table.hand_over, mats)):
                        left_at, seen_at = result.frames, None
                    elif seen_at is None and all(table.shown_by(sighting, mat) for mat in mats):
                        seen_at = result.frames
            if seen_at is None:
                result.missed += 1
            else:
                result.delays.append(seen_at - left_at)
            result.peak_mb = watcher.peak_mb
            if not result.warm_mb and result.frames >= WARM_SHARE * frames:
                result.warm_mb = result.peak_mb
    return result
