"""Fits the constants in vision/pieces/decoding.py on held-out scenes: python -m training.calibrate FOLDER WEIGHTS."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from training.covers import Covers
from training.measure import scenes
from training.samples import Sampler
from training.tracer import Array
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import MatReader, layout
from vision.pieces.decoding import APART_MM, ON_MAT_MM, Answers


def _lessons(answers: Answers, scene: Array) -> Iterator[tuple[str, tuple[float, ...], bool]]:
    """For each yes or no: its constant's name, the numbers that decide it, and the true answer."""
    spots = scene["spots"][scene["spots"]["count"] > 0]
    rests = spots["rest"] / layout.PX_PER_MM + (layout.LEFT_MM, layout.TOP_MM)
    free = np.ones(len(spots), bool)
    for peak in answers.peaks():
        if max(-peak.rest[0], -peak.rest[1], peak.rest[0] - WIDTH_MM, peak.rest[1] - HEIGHT_MM) > ON_MAT_MM:
            continue
        distances = np.where(free & (spots["channel"] == peak.channel), np.linalg.norm(rests - peak.rest, axis=1), 99)
        real = bool(len(spots) and distances.min() < 1.6 * APART_MM)
        yield "ZOOB_PEAK" if peak.channel else "PYRAMID_PEAK", (peak.logit,), real
        if real:
            free[distances.argmin()], spot = False, spots[distances.argmin()]
            if not peak.channel:
                yield "STACK", (float(peak.told[layout.ABOVE][0]),), bool(spot["count"] > 1)
            if not peak.channel and spot["count"] == 1:
                logits = peak.told[layout.ALONE][: layout.PAINTS.index("silver")]
                yield "COLOR_GAIN", (float(np.diff(np.sort(logits))[-1]),), bool(logits.argmax() == spot["paints"][0])


def _fit(inputs: Array, truths: Array) -> Array:
    """The weights of a logistic regression, by Newton's method."""
    line, damping = np.zeros(inputs.shape[1]), 0.01 * np.eye(inputs.shape[1])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-inputs @ line))
        line += np.linalg.solve(inputs.T * (chances * (1 - chances)) @ inputs + damping, inputs.T @ (truths - chances))
    return line


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("weights", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(folder: Path, weights: Path) -> None:
    cv2.setNumThreads(1)
    random, reader = np.random.default_rng(1), MatReader(weights.read_bytes())
    sampler, lessons = Sampler(random, Covers(random, 0)), defaultdict(list)
    for scene in scenes(folder):
        if (scene["surface"] != layout.SURFACES.index("heap")).all():
            view, _ = sampler.photograph(scene["picture"], scene["picture"])
            for name, numbers, true in _lessons(reader.answers(view, looks=2), scene):
                lessons[name].append((*numbers, 1, true))
    for name, rows in lessons.items():
        inputs, truths = np.array(rows)[:, :-1], np.array(rows)[:, -1]
        line = _fit(inputs, truths)
        errors = ((inputs @ line > 0) != truths).sum()
        click.echo(f"{name}: gain and bias {line.round(2).tolist()}, {errors} errors in {len(rows)}")


if __name__ == "__main__":
    main()
