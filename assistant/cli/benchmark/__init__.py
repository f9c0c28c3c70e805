"""`umpire benchmark`: how fast the camera's work is on this machine."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median

import click
import cv2
from tqdm import tqdm

from assistant.cli.benchmark.moves import FullTable, MoveTimings, time_moves
from assistant.cli.benchmark.speed import Speed, SpeedMeter
from assistant.games import GAMES, Setup
from assistant.simulator.hands import FRAME_S
from assistant.storage import boxes
from vision.cameras.recorded import pictures_in
from vision.frames import Picture
from vision.pictures import UnreadablePicture, load_picture
from vision.sightings import PieceKind

VIRTUAL_TABLES = 5
MAX_FRAMES = 1_000_000


@dataclass(frozen=True, slots=True)
class Figure:
    """One measured value, and its target."""

    name: str
    value: float | None
    unit: str
    at_most: float
    ms: float | None = None

    def line(self) -> str:
        value = "none" if self.value is None else f"{self.value:.3g} {self.unit}"
        time = "" if self.ms is None else f"{self.ms:.1f} ms"
        verdict = "ok" if self.value is not None and self.value <= self.at_most else "over"
        return f"{self.name:<16}{value:>10}{time:>12}   {verdict}: at most {self.at_most:g} {self.unit}"


@click.command()
@click.argument("pictures", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--game", type=click.Choice(list(GAMES)), default=next(iter(GAMES)), show_default=True, help="Whose pieces."
)
@click.option(
    "--frames",
    type=click.IntRange(100, MAX_FRAMES),
    default=1500,
    show_default=True,
    help="How long to play on the virtual table, for delay and memory.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(pictures: tuple[Path, ...], game: str, frames: int, as_json: bool) -> None:
    """Measure the camera's speed, delay and memory on this machine.

    Speed is measured on PICTURES (files or folders) of a table with two or more mats, or else on the virtual table.
    """
    if not (pieces := GAMES[game](boxes.shipped(GAMES).get(game)).setup_watch(Setup(())).pieces):
        raise click.BadParameter(f"{GAMES[game].title} has no pieces on mats to measure with.", param_hint="--game")
    files = _files(pictures)
    cv2.setNumThreads(1)
    with tqdm(total=frames, desc="Playing", unit="frame", leave=False, disable=None) as bar:
        played = time_moves(pieces, frames, bar.update)
    meter = SpeedMeter()
    tables = _tables(files, pieces)
    for name, picture in tqdm(tables, "Timing", len(files) or VIRTUAL_TABLES, leave=False, disable=None):
        if not meter.time(picture, pieces):
            click.echo(f"Left out {name}: it shows fewer than two mats with pieces.", err=True)
    if not meter.speed.pictures:
        raise click.ClickException(
            "No picture shows two mats with pieces. Leave PICTURES out to use the virtual table."
        )
    _report(meter.speed, played, as_json)


def _files(paths: Sequence[Path]) -> list[Path]:
    files: list[Path] = []
    for path in paths:
        found = pictures_in(path) if path.is_dir() else [path]
        if not found:
            raise click.ClickException(f"{path} holds no JPEG or PNG pictures, nor any other that Umpire reads.")
        files += found
    for file in files[:1]:
        _load(file)
    return files


def _load(file: Path) -> Picture:
    try:
        return load_picture(file)
    except UnreadablePicture as error:
        raise click.ClickException(f"{file}: {error}") from error


def _tables(files: Sequence[Path], pieces: PieceKind) -> Iterator[tuple[str, Picture]]:
    for file in files:
        yield str(file), _load(file)
    for seed in range(0 if files else VIRTUAL_TABLES):
        yield f"virtual table {seed + 1}", FullTable(pieces, seed).picture()


def _report(speed: Speed, played: MoveTimings, as_json: bool) -> None:
    def ratio(name: str, seconds: float, at_most: float) -> Figure:
        return Figure(name, seconds / speed.aruco_s, "x", at_most, 1000 * seconds / speed.pictures)

    figures = {
        "still": ratio("Still frame", speed.still_s, 0.02),
        "move": ratio("Two mats", speed.move_s, 0.5),
        "cold": ratio("From cold", speed.cold_s, 2.5),
        "delay": Figure("Median delay", median(played.delays) * FRAME_S if played.delays else None, "s", 0.4),
        "memory": Figure("Peak memory", played.peak_mb, "MB", 200),
        "growth": Figure("Memory growth", played.peak_mb - played.warm_mb, "MB", 10),
    }
    aruco_ms, moves = 1000 * speed.aruco_s / speed.pictures, len(played.delays) + played.missed
    if as_json:
        counts = {"pictures": speed.pictures, "mats": speed.mats, "frames": played.frames, "moves": moves}
        measured = {key: asdict(figure) for key, figure in figures.items()}
        click.echo(json.dumps({**counts, "moves_missed": played.missed, "aruco_ms": aruco_ms, **measured}))
        return
    click.echo(f"{speed.pictures} pictures with {speed.mats} mats. 1 x is one ArUco pass: {aruco_ms:.1f} ms of CPU.")
    click.echo(f"{played.frames} frames of play with {moves} moves, of which {played.missed} were not seen.\n")
    for figure in figures.values():
        click.echo(figure.line())
