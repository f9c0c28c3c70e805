"""Measure on real pictures how well the watcher tells hands, shadows, light and moves apart.

    python -m tools.benchmarks.real_motion FOLDER

FOLDER holds two sets, each with a truth.csv:

- hands/: clips of a chessboard. Columns: clip, first_frame, last_frame, state (hand, clear, shadow or skip).
- lights/: stills of a Scrabble board. Columns: picture, series, changed (since the series' previous picture).

Neither shows a mat, so the board stands in for one, and every reading that the watcher asks for is taken as sure
unless the watcher itself suspects an arm. In a game the mat's reader is a second guard.
"""

import copy
import csv
import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from vision.frames import SMALL_WIDTH_PX, Frame, Picture
from vision.tracking.comparing import ComparedFrame
from vision.tracking.motion import MotionTracker, PlaceStatus

FRAME_S = 1 / 15
HELD_FRAMES = 15
CHESSBOARD = ((0.18, 0.0), (0.79, 0.0), (0.79, 0.83), (0.18, 0.83))
"""The board's corners, as shares of the picture's width and height."""
SCRABBLE_BOARD = ((0.06, 0.06), (0.94, 0.06), (0.94, 0.94), (0.06, 0.94))


class Viewer:
    """Shows pictures to one motion tracker, as the camera would."""

    def __init__(self, first: Picture, corners: tuple[tuple[float, float], ...]) -> None:
        self.frame = ComparedFrame(_frame(first, 0.0))
        self.motion = MotionTracker(np.multiply(corners, first.shape[1::-1]), self.frame.scale)
        self.motion.was_read(self.frame)
        self.moves = 0

    def settled(self, picture: Picture) -> bool:
        self.frame = ComparedFrame(_frame(picture, self.frame.taken_at + FRAME_S), self.frame)
        state = self.motion.update(self.frame)
        if state is PlaceStatus.DUE:
            self.moves += self.motion.moved
            self.motion.was_read(self.frame, sure=not self.motion.hand)
        return state in (PlaceStatus.DUE, PlaceStatus.SAME) and not self.motion.hand

    def hold(self, picture: Picture) -> list[bool]:
        return [self.settled(picture) for _ in range(HELD_FRAMES)]


def _frame(picture: Picture, taken_at: float) -> Frame:
    scale = SMALL_WIDTH_PX / picture.shape[1]
    return Frame(taken_at, cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), lambda: picture)


def _truth(folder: Path) -> list[dict[str, str]]:
    with (folder / "truth.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _pictures(clip: Path) -> Iterator[Picture]:
    video = cv2.VideoCapture(str(clip))
    while (read := video.read())[0]:
        yield read[1]
    video.release()


def measure_hands(folder: Path) -> None:
    frames, playing, frozen = Counter[str](), Counter[str](), Counter[str]()
    for clip, rows in itertools.groupby(_truth(folder), key=lambda row: row["clip"]):
        states = [row["state"] for row in rows for _ in range(int(row["first_frame"]), int(row["last_frame"]) + 1)]
        shown = list(zip(states, _pictures(folder / clip), strict=False))[states.index("clear") :]
        viewer = Viewer(shown[0][1], CHESSBOARD)
        for state, picture in shown:
            frames[state] += 1
            frozen[state] += copy.deepcopy(viewer).hold(picture)[-1]
            playing[state] += viewer.settled(picture)
    for state in ("hand", "shadow", "clear"):
        click.echo(
            f"{state}: of {frames[state]} frames, {playing[state]} taken as settled as the clip plays, "
            f"and {frozen[state]} when the clip freezes on them for a second"
        )


def measure_lights(folder: Path) -> None:
    pairs, as_moves = Counter[str](), Counter[str]()
    for before, after in itertools.pairwise(_truth(folder)):
        if before["series"] == after["series"]:
            viewer = Viewer(cv2.imread(str(folder / before["picture"])), SCRABBLE_BOARD)
            viewer.hold(cv2.imread(str(folder / after["picture"])))
            pairs[after["changed"]] += 1
            as_moves[after["changed"]] += viewer.moves > 0
    click.echo(f"changes of light taken as a move: {as_moves['0']} of {pairs['0']}")
    click.echo(f"moves taken as a move: {as_moves['1']} of {pairs['1']}")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    cv2.setNumThreads(1)
    measure_hands(folder / "hands")
    measure_lights(folder / "lights")


if __name__ == "__main__":
    main()
