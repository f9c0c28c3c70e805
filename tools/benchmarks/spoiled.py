"""Spoil pictures in many ways, and count how often a mat is sure and wrong, or names another cause than the true one.

    python -m tools.benchmarks.spoiled [PICTURE...]

Each PICTURE has a JSON file of the same name, as in tests/pictures, which are the default. Only the mats that are sure
and right before the spoiling count.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import cv2
import numpy as np
from tqdm import tqdm

from tools.benchmarks import spoiling
from vision.faults import picture_fault, why_nothing_shows
from vision.frames import Picture
from vision.mats import MatPose, find_mats
from vision.pictures import load_picture
from vision.pieces import MatReader
from vision.trouble import Cause, Trouble

OURS = Path(__file__).parents[2] / "tests" / "pictures"
VERDICTS = ("right", "true cause", "other cause", "doubt", "not found", "wrong")
CAUSES = [cause for cause in vars(Trouble).values() if isinstance(cause, Cause)]
ON_THE_LINE_MM = 12.0
"""A piece that rests so near the outline of a small print may count either way."""


class Spoiling(NamedTuple):
    """One kind of fault, at each of several strengths."""

    cause: Cause | None
    """None where Umpire has no name for it."""
    strengths: Sequence[Any]
    spoil: Callable[[Picture, Any, Sequence[MatPose]], Picture]


def _all_over(cause: Cause | None, spoil: Callable[[Picture, Any], Picture], *strengths: float) -> Spoiling:
    return Spoiling(cause, strengths, lambda picture, strength, _: spoil(picture, strength))


def _glare(picture: Picture, strength: float, poses: Sequence[MatPose]) -> Picture:
    spots = np.concatenate([pose.to_pixels((160, 100)) for pose in poses])
    return spoiling.glare(picture, strength, spots, 25 * poses[0].px_per_mm)


def _torn(picture: Picture, shift_px: int, poses: Sequence[MatPose]) -> Picture:
    return spoiling.torn(picture, poses[0].corners[:, 1].mean() / len(picture), shift_px)


KINDS = {
    "infrared": _all_over(Trouble.INFRARED, spoiling.unfiltered, 0.15, 0.3, 0.6, 1.5),
    "infrared through dyes": _all_over(Trouble.INFRARED, spoiling.infrared, 0.12, 0.4),
    "infrared with no cast": _all_over(
        Trouble.INFRARED, lambda it, by: spoiling.unfiltered(it, by, (1, 1, 1)), 0.3, 0.8
    ),
    "little color": _all_over(Trouble.COLORLESS, spoiling.dull, 0, 0.2),
    "overexposure": _all_over(Trouble.BURNT, spoiling.exposed, 3),
    "haze": _all_over(Trouble.GLARE, spoiling.hazy, 0.2),
    "glare": Spoiling(Trouble.GLARE, (0.3, 0.6), _glare),
    "bands": _all_over(Trouble.BANDS, lambda it, count: spoiling.banded(it, 0.3, count, steepness=3), 7, 30),
    "tear": Spoiling(Trouble.TORN, (0, 40), _torn),
    "interlacing": _all_over(Trouble.INTERLACED, spoiling.interlaced, 6),
    "ghost": _all_over(Trouble.BLURRED, lambda it, shift_px: spoiling.ghosted(it, 0.35, shift_px), 8),
    "compression": _all_over(Trouble.BLOCKY, spoiling.compressed, 13),
    "few pixels": _all_over(Trouble.FEW_PIXELS, spoiling.narrowed, 900),
    "oversharpening": _all_over(None, spoiling.sharpened, 2),
    "color bleed": _all_over(None, spoiling.bled, 6),
    "colored paper": Spoiling(
        Trouble.TINTED,
        ((0.62, 0.72, 1), (1, 0.84, 0.92)),
        lambda it, color, poses: spoiling.tinted(it, color, [pose.outline(12) for pose in poses]),
    ),
    "faint print": Spoiling(
        Trouble.FAINT_PRINT, (0.7,), lambda it, loss, poses: spoiling.faded(it, loss, spoiling.markers(poses))
    ),
    "small print": Spoiling(
        Trouble.SMALL_PRINT, (0.8, 0.65), lambda it, scale, poses: spoiling.printed_small(it, poses, scale)
    ),
}


def _within(pieces: Sequence[Mapping[str, Any]], scale: float | None, margin_mm: float) -> Counter[str]:
    reach = None if scale is None else spoiling.MIDDLE_MM * scale + margin_mm
    return Counter(
        piece["color"]
        for piece in pieces
        if reach is None or (np.abs((piece["x"], piece["y"]) - spoiling.MIDDLE_MM) < reach).all()
    )


def verdicts(
    reader: MatReader,
    picture: Picture,
    truth: Mapping[str, Any],
    cause: Cause | None = None,
    scale: float | None = None,
) -> Iterator[tuple[str, str]]:
    """Each mat's name, and one of `VERDICTS`. A `scale` is that of a small print, which leaves pieces outside."""
    poses = {name: pose for name, pose in find_mats(picture).items() if name in truth["mats"]}
    mats = reader.read_all(picture, poses, "zoob" if truth["game"] == "zoob" else "pyramid", truth["colors"])
    whole = picture_fault(picture) if poses else why_nothing_shows(picture)
    for name, true in truth["mats"].items():
        mat = mats.get(name)
        if mat and mat.sure:
            fewest, most = (_within(true["pieces"], scale, way * ON_THE_LINE_MM) for way in (-1, 1))
            yield name, "right" if fewest <= mat.counts <= most else "wrong"
        elif named := [said for said in (whole, mat and mat.why) if said in CAUSES]:
            yield name, "true cause" if cause in named else "other cause"
        else:
            yield name, "doubt" if mat else "not found"


@click.command(help=__doc__)
@click.argument("pictures", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--kind", "kinds", multiple=True, type=click.Choice(list(KINDS)), help="Only this. May be repeated.")
def main(pictures: Sequence[Path], kinds: Sequence[str]) -> None:
    cv2.setNumThreads(1)
    reader, tallies = MatReader(), defaultdict[str, Counter[str]](Counter)
    for file in tqdm(pictures or sorted(OURS.glob("*.jpg")), leave=False, disable=None):
        truth, picture = json.loads(file.with_suffix(".json").read_bytes()), load_picture(file)
        poses = list(find_mats(picture).values())
        right = [name for name, verdict in verdicts(reader, picture, truth) if verdict == "right"]
        truth["mats"] = {name: truth["mats"][name] for name in right}
        for kind in (kinds or KINDS) if right else ():
            cause, strengths, spoil = KINDS[kind]
            for strength in strengths:
                spoiled = spoiling.compressed(spoil(picture, strength, poses), 92)
                scale = strength if cause is Trouble.SMALL_PRINT else None
                for name, verdict in verdicts(reader, spoiled, truth, cause, scale):
                    tallies[kind][verdict] += 1
                    if verdict == "wrong":
                        click.echo(f"Sure and wrong: mat {name} of {file.name}, with {kind} at {strength}")
    for kind, tally in {**tallies, "all": sum(tallies.values(), Counter[str]())}.items():
        click.echo(f"{kind}: " + ", ".join(f"{tally[verdict]} {verdict}" for verdict in VERDICTS if tally[verdict]))


if __name__ == "__main__":
    main()
