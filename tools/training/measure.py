"""Measures the reader: python -m tools.training.measure COMMAND FOLDER. The figures are in docs/recognition.md."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from tools.training.covers import Covers
from tools.training.samples import Sampler
from tools.training.tracer import Array
from vision.frames import Picture
from vision.mats import find_mats
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pictures import load_picture
from vision.pieces import Detection, MatEvidence, MatReader, decide_alone, layout
from vision.pieces.deciding import decision_on
from vision.pieces.peaks import OFF_MAT_MM, ON_MAT_MM, outside_mm
from vision.sightings import COLORS, PieceKind

THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9)
folder_argument = click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
weights_option = click.option(
    "--weights",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with networks to use in place of the package's.",
)


@click.group(help=__doc__)
@weights_option
@click.pass_context
def main(context: click.Context, weights: Path | None) -> None:
    cv2.setNumThreads(1)
    context.obj = MatReader(weights)


def scenes(folder: Path) -> Iterator[Array]:
    for path in sorted(folder.glob("*.npy")):
        yield from np.load(path)


def _truth(scene: Array) -> tuple[str, PieceKind, Counter[str], tuple[str, ...]] | None:
    """A scene's group, kind, counts and colors in play; None if it has no one right answer."""
    spots = scene["spots"][scene["spots"]["count"] > 0]
    outside = outside_mm(spots["rest"] / layout.PX_PER_MM + (layout.LEFT_MM, layout.TOP_MM))
    heaped = (scene["surface"] == layout.SURFACES.index("heap")).any()
    if heaped or ((outside > ON_MAT_MM - 2) & (outside < OFF_MAT_MM + 2)).any():
        return None
    counts: Counter[str] = Counter()
    for spot in spots[outside < ON_MAT_MM]:
        counts.update(layout.PAINTS[spot["paints"][min(level, layout.LEVELS - 1)]] for level in range(spot["count"]))
    if spots["channel"].any():
        return "ZOOB", "zoob", counts, ()
    group = "stacked" if (spots["count"] > 1).any() else "pale" if counts.keys() & {"white", "clear"} else "colored"
    return f"{group} pyramids", "pyramid", counts, tuple(counts)


@main.command("held-out")
@folder_argument
@click.pass_obj
def held_out(reader: MatReader, folder: Path) -> None:
    """Sure and right, and sure and wrong, at each threshold, on scenes rendered with --style as-played."""
    random = np.random.default_rng(0)
    covers = Covers(random, 100)
    sampler, groups, covered = Sampler(random, covers), defaultdict(list), Counter[bool]()
    for number, scene in enumerate(scenes(folder)):
        if not (truth := _truth(scene)):
            continue
        group, kind, counts, colors = truth
        view = sampler.photograph(scene["picture"], scene["picture"])[0]
        evidence = reader.examine_view(view, kind, colors, thorough=True)
        seen, confidence = decide_alone(evidence, colors), decision_on(evidence, colors).confidence
        levels = [seen.sure, *(evidence.is_usable and confidence >= least for least in THRESHOLDS)]
        groups[group].append((levels, seen.counts == counts))
        picture, hidden = covers.cover(scene["picture"])
        if number % 3 == 0 and hidden[layout.FIELD].mean() > 0.005:
            evidence = reader.examine_view(sampler.photograph(picture, picture)[0], kind, colors, thorough=True)
            covered[decide_alone(evidence, colors).sure] += 1
    click.echo(f"{'right/wrong':24}" + "".join(f"{title:>11}" for title in ("as decided", *THRESHOLDS)))
    for group, readings in sorted(groups.items()):
        tallies = [Counter(right for levels, right in readings if levels[i]) for i in range(1 + len(THRESHOLDS))]
        click.echo(f"{len(readings):4} {group:19}" + "".join(f"{tally[True]:8}/{tally[False]:<2}" for tally in tallies))
    click.echo(f"{covered[True]} of {covered.total()} covered mats are sure")


def _rows(folder: Path) -> Iterator[tuple[dict[str, str], Picture]]:
    with (folder / "truth.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            yield row, load_picture(folder / row["picture"])


def _things(reader: MatReader, photo: Picture, kind: PieceKind) -> list[Detection]:
    """What is found on a photograph of plain paper, scaled to fit a mat's field."""
    if photo.shape[0] > photo.shape[1]:
        photo = cv2.rotate(photo, cv2.ROTATE_90_CLOCKWISE)
    scale = layout.PX_PER_MM * min(WIDTH_MM / photo.shape[1], HEIGHT_MM / photo.shape[0])
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    down, across = layout.VIEW_HEIGHT_PX - small.shape[0], layout.VIEW_WIDTH_PX - small.shape[1]
    margins = (down // 2, down - down // 2, across // 2, across - across // 2)
    view = cv2.copyMakeBorder(small, *margins, cv2.BORDER_REPLICATE)
    evidence = reader.describe(MatEvidence(kind=kind), reader.scan(view), strangers=True)
    return [detection for detection in evidence.detections if detection.score >= 0.5]


def _name(detection: Detection, colors: tuple[str, ...]) -> str:
    return max(detection.among(colors).items(), key=lambda item: item[1])[0]


@main.command()
@folder_argument
@click.pass_obj
def colors(reader: MatReader, folder: Path) -> None:
    """Names the parts in photographs of one color each. truth.csv has `picture` and `color`; gray counts as silver."""
    parts, photos = Counter[tuple[str, str]](), Counter[bool]()
    for row, photo in _rows(folder):
        color = row["color"].replace("gray", "silver")
        kind: PieceKind = "zoob" if color == "silver" else "pyramid"
        names = Counter(_name(thing, COLORS[kind]) for thing in _things(reader, photo, kind))
        parts.update({(color, name): count for name, count in names.items()})
        photos[names[color] > names.total() / 2] += 1
    wrong = Counter({pair: count for pair, count in parts.items() if pair[0] != pair[1]})
    click.echo(f"{parts.total() - wrong.total()} of {parts.total()} parts found are named right")
    click.echo(f"{photos[True]} of {photos.total()} photographs are named right by most of their parts")
    click.echo(", ".join(f"{true} as {named}: {count}" for (true, named), count in wrong.most_common()))


@main.command()
@folder_argument
@click.pass_obj
def counts(reader: MatReader, folder: Path) -> None:
    """Counts small things by color. truth.csv has `picture` and one column for each color."""
    photos, things, missed, extra = Counter[bool](), 0, 0, 0
    for row, photo in _rows(folder):
        true = Counter({color: int(count) for color, count in row.items() if color != "picture"})
        seen = Counter(_name(thing, tuple(true)) for thing in _things(reader, photo, "pyramid"))
        photos[seen == true] += 1
        things, missed, extra = things + true.total(), missed + (true - seen).total(), extra + (seen - true).total()
    click.echo(
        f"{photos[True]} of {photos.total()} photographs exact; of {things} things {missed} missed, {extra} extra"
    )


@main.command("false-mats")
@folder_argument
def false_mats(folder: Path) -> None:
    """Looks for mats in all JPEG and PNG pictures under a folder, none of which shows one."""
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() in (".jpg", ".png")]
    found = [f"{path.name}: {name}" for path in paths for name in find_mats(load_picture(path))]
    click.echo("\n".join([*found, f"{len(found)} false mats in {len(paths)} pictures"]))


if __name__ == "__main__":
    main()
