"""Fits the blends in vision/pieces/odds.py on held-out scenes: python -m training.calibrate FOLDER."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import cv2
import numpy as np

from training.covers import Covers
from training.doubts import matched
from training.measure import folder_argument, scenes, weights_option
from training.samples import Sampler
from training.tracer import Array
from vision.pieces import MatReader, layout, odds
from vision.pieces.decoding import on_mat
from vision.pieces.peaks import softmax
from vision.sightings import COLORS, PieceKind

OWN = range(len(COLORS["pyramid"]))


class Lesson(NamedTuple):
    question: str
    options: Array
    """A row for each possible answer: the first network's logit, the close-up's, and 1 where a bias counts."""
    answer: int


def _lessons(told: Array, spot: Array | None, *, zoob: bool) -> Iterator[Lesson]:
    """`told` has the row of `odds.logits` of each network for one peak."""

    def yes_or_no(question: str, column: int, *, yes: bool) -> Lesson:
        return Lesson(question, np.array([(0, 0, 0), (*told[:, column], 1)]), int(yes))

    def which(question: str, logits: Array, answer: int) -> Lesson:
        return Lesson(question, np.column_stack([*logits, np.zeros(logits.shape[1])]), answer)

    yield yes_or_no("zoob" if zoob else "pyramid", odds.THERE, yes=spot is not None)
    if spot is None:
        return
    yield yes_or_no("twin" if zoob else "stack", layout.ABOVE.start, yes=spot["count"] > 1)
    lowest, second, _ = spot["paints"].tolist()
    if not zoob and spot["count"] == 1:
        yield which("color", told[:, layout.ALONE][:, OWN], lowest)
    elif not zoob:
        yield yes_or_no("taller", layout.ABOVE.start + 1, yes=spot["count"] > 2)
        yield which("pair", odds.pair_logits(told, OWN).reshape(2, -1), lowest * len(OWN) + second)


def _fit(options: Array, answers: Array) -> tuple[Array, float, int]:
    """The gains of a logistic regression by Newton's method, its mean loss, and how many answers it gets wrong."""
    gains, damping, rows = np.zeros(options.shape[2]), 0.05 * np.eye(options.shape[2]), np.arange(len(answers))
    for _ in range(40):
        chances = softmax(options @ gains)
        apart = options - np.einsum("no,nog->ng", chances, options)[:, None]
        curvature = np.einsum("no,nog,noh->gh", chances, apart, apart) + damping
        step = np.linalg.solve(curvature, apart[rows, answers].sum(axis=0) - damping @ gains)
        gains += np.clip(step, -0.2, 0.2)
    return gains, float(-np.log(chances[rows, answers]).mean()), int((chances.argmax(axis=1) != answers).sum())


def _report(title: str, lessons: Sequence[Lesson], used: tuple[int, int, int]) -> None:
    click.echo(title)
    for question in odds.UNCHECKED:
        asked = [lesson for lesson in lessons if lesson.question == question]
        gains, loss, errors = _fit(np.array([of.options for of in asked]) * used, np.array([of.answer for of in asked]))
        blend = tuple(gains.round(2).tolist())
        click.echo(f'    "{question}": Blend{blend},  # loss {loss:.3f}, {errors} errors in {len(asked)}')


@click.command(help=__doc__)
@folder_argument
@weights_option
def main(folder: Path, weights: Path | None) -> None:
    cv2.setNumThreads(1)
    random, reader = np.random.default_rng(1), MatReader(weights)
    sampler, lessons = Sampler(random, Covers(random, 0)), defaultdict(list)
    for scene in scenes(folder):
        if (scene["surface"] == layout.SURFACES.index("heap")).any():
            continue
        kind: PieceKind = "zoob" if scene["spots"]["channel"].any() else "pyramid"
        view, _ = sampler.photograph(scene["picture"], scene["picture"])
        answers = reader.answers(view, looks=1)
        close_ups = reader.close_ups(answers, answers.doubts(kind), both_ways=False)
        told = np.stack(odds.logits(answers.peaks, close_ups), axis=1)
        for at, (peak, spot) in enumerate(zip(answers.peaks, matched(answers.peaks, scene), strict=True)):
            if on_mat(peak):
                lessons[at in close_ups] += _lessons(told[at], spot, zoob=peak.channel > 0)
    _report("UNCHECKED", lessons[False] + lessons[True], (1, 0, 1))
    _report("CHECKED", lessons[True], (1, 1, 1))
    _report("The checked peaks by the first network alone", lessons[True], (1, 0, 1))
    _report("and by the close-up alone", lessons[True], (0, 1, 1))


if __name__ == "__main__":
    main()
