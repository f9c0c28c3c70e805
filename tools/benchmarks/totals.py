"""Measure what knowing the totals adds to one picture, and what harm wrong totals do.

    python -m tools.benchmarks.totals FOLDER

FOLDER holds pictures, each with a JSON file of the same name:
{"game": "zoink", "colors": [...], "mats": {"1": {"covered": false, "pieces": [{"color": "red"}, ...]}}}
"""

import json
from collections import Counter, defaultdict
from pathlib import Path

import click
import cv2
from tqdm import tqdm

from vision.frames import SMALL_WIDTH_PX, Frame, Picture
from vision.pictures import load_picture
from vision.pieces import MatReader
from vision.sightings import MatSighting, Sighting, Watch
from vision.watcher import Watcher

FRAMES = 3


def _cases(totals: Counter[str]) -> dict[str, Counter[str]]:
    one, other = (Counter([color]) for color, _ in totals.most_common(2))
    return {
        "no totals": Counter(),
        "true totals": totals,
        "a piece in a hand": totals + one,
        "a spare piece": totals - one,
        "a piece swapped": totals + one - other,
    }


def _see(reader: MatReader, picture: Picture, watch: Watch) -> Sighting:
    scale, watcher = SMALL_WIDTH_PX / picture.shape[1], Watcher(reader)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return [watcher.see(Frame(index / 15, small, lambda: picture), watch) for index in range(FRAMES)][-1]


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    cv2.setNumThreads(1)
    reader, tallies = MatReader(), defaultdict[str, Counter[str]](Counter)
    for file in tqdm(sorted(folder.glob("*.jpg")), leave=False, disable=None):
        truth, picture = json.loads(file.with_suffix(".json").read_bytes()), load_picture(file)
        counts = {
            name: Counter(piece["color"] for piece in mat["pieces"])
            for name, mat in truth["mats"].items()
            if not mat["covered"]
        }
        for case, totals in _cases(sum(counts.values(), Counter())).items():
            watch = Watch("zoob" if truth["game"] == "zoob" else "pyramid", tuple(truth["colors"]), totals, (*counts,))
            for name, mat in _see(reader, picture, watch).of(MatSighting).items():
                tallies[case]["unsure" if not mat.sure else "right" if mat.counts == counts[name] else "wrong"] += 1
    for case, tally in tallies.items():
        click.echo(
            f"{case}: {tally['right']} sure and right, {tally['unsure']} unsure, {tally['wrong']} sure and wrong"
        )


if __name__ == "__main__":
    main()
