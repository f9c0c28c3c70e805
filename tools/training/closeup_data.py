"""Lists the detections in scenes, for close-ups to learn from: python -m tools.training.closeup_data SCENES."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import click
import cv2
import numpy as np

from tools.training.covers import Covers
from tools.training.samples import Sampler
from tools.training.scenes import CORNER
from tools.training.tracer import Array, Random
from vision.mats.geometry import MARKER_MM, MARKER_ORIGINS
from vision.pieces import MatReader, layout
from vision.pieces.peaks import Peak, sigmoid, softmax
from vision.pieces.scan import Scan
from vision.pieces.view import paper_color

FOLDER = "close-up-data"
MATCH_MM = {False: 9.0, True: 15.0}
"""How far a detection may be from the middle of its pyramid, and of its ZOOB."""
ORPHAN_MM = 18.0
"""A ZOOB that has no detection is counted with the nearest one of its color that is this near."""
BARE_MM = 24.0
DECOY_MISS = 0.04
TRUTH = (
    ("count", "i1"),  # 0 if no piece is there, or a stronger detection has it; -1 in a heap
    ("paints", "i1", layout.LEVELS),
    ("forms", "i1", layout.LEVELS),
)
EXAMPLE = np.dtype(
    [
        ("scene", "i2"),
        ("paper", "f4", 3),
        ("channel", "i1"),
        ("center", "f4", 2),
        ("up", "f4", 2),
        ("stronger", "i2"),  # how many of the rows before it are detections of the same scene and channel
        ("weaker", "i2"),  # and how many after it
        *TRUTH,
        ("miss", "f4"),  # the probability that the detector gave to wrong readings
    ]
)


def matched(peaks: Sequence[Peak], scene: Array) -> list[Array | None]:
    """For each peak the nearest spot that no stronger peak has."""
    # ZOOBs that are labelled as a stack may still have a peak each.
    spots = np.repeat(scene["spots"], np.where(scene["spots"]["channel"], scene["spots"]["count"], 1))
    spots = spots[spots["count"] > 0]
    spots["count"][spots["channel"] > 0] = 1
    centers, free = spots["center"] / layout.PX_PER_MM + CORNER, np.ones(len(spots), bool)
    owners: dict[int, int] = {}
    for at, peak in enumerate(peaks):
        gaps = np.where(free & (spots["channel"] == peak.channel), np.linalg.norm(centers - peak.center, axis=1), 99)
        if gaps.min(initial=99) < MATCH_MM[peak.channel > 0]:
            free[gaps.argmin()], owners[at] = False, int(gaps.argmin())
    for orphan in np.flatnonzero(free & (spots["channel"] > 0)):
        kin = ~free & (spots["channel"] == spots["channel"][orphan])
        gaps = np.where(kin, np.linalg.norm(centers - centers[orphan], axis=1), 99)
        if gaps.min() < ORPHAN_MM:
            spots["count"][gaps.argmin()] += 1
    return [spots[owners[at]] if at in owners else None for at in range(len(peaks))]


def _miss(peak: Peak, spot: Array | None) -> float:
    there = float(sigmoid(np.array(peak.logit)))
    if spot is None:
        return there
    stacked = float(sigmoid(peak.logits[layout.ABOVE])[0])
    if peak.channel:
        return 1 - there * (stacked if spot["count"] > 1 else 1 - stacked)
    if spot["count"] == 1:
        return float(1 - there * (1 - stacked) * softmax(peak.logits[layout.ALONE])[spot["paints"][0]])
    paints = softmax(peak.logits[layout.PAINT].reshape(layout.LEVELS, -1))
    return float(1 - there * stacked * paints[(0, 1), spot["paints"][:2]].prod())


def truths(peaks: Sequence[Peak], scene: Array) -> Iterator[tuple[Array | None, tuple[object, object, object]]]:
    """For each peak its spot, and its values for `TRUTH`."""
    heaps = cv2.dilate((scene["surface"] == layout.SURFACES.index("heap")).astype(np.uint8), np.ones((9, 9), np.uint8))
    for peak, spot in zip(peaks, matched(peaks, scene), strict=True):
        count, paints, forms = (0, 0, -1) if spot is None else (spot["count"], spot["paints"], spot["forms"])
        yield spot, (-1 if heaps[2 * peak.row, 2 * peak.column] else count, paints, forms)


def unlisted(scenes: Path, folder: str) -> Iterator[tuple[Path, BinaryIO]]:
    """Each file of scenes that has no list in the folder, and the list to write. Several processes share the work."""
    (scenes / folder).mkdir(exist_ok=True)
    for path in sorted(scenes.glob("*.npy")):
        listed = scenes / folder / path.name
        unfinished = listed.with_suffix(".part")
        if not listed.exists() and not unfinished.exists():
            with unfinished.open("wb") as file:
                yield path, file
            unfinished.replace(listed)


def _examples(number: int, scene: Array, scan: Scan) -> Iterator[tuple[object, ...]]:
    paper, peaks = paper_color(scene["picture"]), scan.peaks
    for at, (peak, (spot, truth)) in enumerate(zip(peaks, truths(peaks, scene), strict=True)):
        kin = (sum(other.channel == peak.channel for other in side) for side in (peaks[:at], peaks[at + 1 :]))
        where = (number, paper, peak.channel, peak.center, scan.ups[at], *kin)
        yield (*where, *truth, _miss(peak, spot))


def _decoys(random: Random, number: int, scene: Array) -> Iterator[tuple[object, ...]]:
    """Detections on bare markers. The detector makes few here, and more where a camera sharpens their edges."""
    center = np.add(MARKER_ORIGINS[random.integers(len(MARKER_ORIGINS))], MARKER_MM / 2) + random.normal(0, 3, 2)
    spots = scene["spots"][scene["spots"]["count"] > 0]
    if np.linalg.norm(spots["center"] / layout.PX_PER_MM + CORNER - center, axis=1).min(initial=99) > BARE_MM:
        yield number, paper_color(scene["picture"]), 0, center, random.normal(0, 2.5, 2), 0, 0, 0, 0, -1, DECOY_MISS


@click.command(help=__doc__)
@click.argument("scenes", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(scenes: Path) -> None:
    cv2.setNumThreads(1)
    random, reader = np.random.default_rng(), MatReader()
    sampler = Sampler(random, Covers(random, 0))
    for path, file in unlisted(scenes, FOLDER):
        rows = []
        for number, scene in enumerate(np.load(path)):
            view, _ = sampler.photograph(scene["picture"], scene["picture"])
            rows += list(_examples(number, scene, reader.scan(view, looks=1)))
            rows += list(_decoys(random, number, scene))
        np.save(file, np.array(rows, EXAMPLE))
        click.echo(f"{path.stem}: {len(rows)} detections")


if __name__ == "__main__":
    main()
