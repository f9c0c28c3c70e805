"""Training the close-up network: close-ups, mostly of detections that the first one is unsure or wrong about."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from tools.training import weights
from tools.training.camera import CameraEffects
from tools.training.closeup_data import FOLDER, ORPHAN_MM
from tools.training.network import CloseUpModel, DetectorModel
from tools.training.task import TrainingTask, bce_loss, choice_loss, pixels
from tools.training.tracer import Array, Random
from vision.pieces import framing, layout
from vision.pieces.view import balance

BATCH = 128
LOSS_WEIGHTS = {"there": 1.5, "above": 1.5, "paint": 1.0, "stack": 0.7, "form": 0.2}
LEAST_SHARE, MISS_GAIN = 0.05, 6.0
"""A detection is drawn in proportion to the first, plus its `miss` times the second, up to 1."""
ZOOB_SHARE = 1.5
DIM_SHARE = 0.25
ORPHANED_SHARE = 0.15
"""ZOOBs without a detection are rare, so this share of a ZOOB's near neighbors lose theirs."""


class CloseUp(NamedTuple):
    """One training sample: a close-up, its row of the examples, and how many pieces it should count."""

    pixels: Array
    example: Array
    pieces: int


def _close_up(random: Random, camera: CameraEffects, scenes: Array, examples: Array, at: int) -> CloseUp:
    example = examples[at]
    zoob, pieces = bool(example["channel"]), int(example["count"])
    x, y = (example["center"] + random.normal(0, 0.5, 2)).tolist()
    way = -1 if zoob and random.random() < 0.5 else 1
    across, down = (example["up"] * way + random.normal(0, 0.1 if zoob else 0.5, 2)).tolist()
    framed = framing.frame((x, y), (across, down), zoob=zoob, mirrored=random.random() < 0.5)
    middle = framed @ (x, y, 1)
    framed[:, 2] -= middle
    framed *= random.uniform(0.95, 1.05) * random.uniform(0.97, 1.03, (2, 1))
    framed[:, 2] += middle
    weaker = examples[at + 1 : at + 1 + example["weaker"]]
    if zoob and pieces:
        near = (weaker["count"] > 0) & (np.linalg.norm(weaker["center"] - (x, y), axis=1) < ORPHAN_MM)
        orphaned = near & (random.random(len(weaker)) < ORPHANED_SHARE)
        pieces, weaker = pieces + int(weaker["count"][orphaned].sum()), weaker[~orphaned]
    interpolation = cv2.INTER_LINEAR if random.random() < 0.6 else cv2.INTER_CUBIC
    part = framing.cut(scenes["picture"][example["scene"]], framed, interpolation)
    stronger = examples["center"][at - example["stronger"] : at].tolist()
    balanced = balance(*camera.photograph(part, example["paper"]))
    return CloseUp(framing.marked(balanced, framed, stronger, weaker["center"].tolist()), example, pieces)


def batches(scenes: Path, random: Random) -> Iterator[list[CloseUp]]:
    camera, paths = CameraEffects(random, DIM_SHARE), sorted((scenes / FOLDER).glob("*.npy"))
    files = [(np.asarray(np.load(scenes / path.name, mmap_mode="r")), np.load(path)) for path in paths]
    every = np.concatenate([examples for _, examples in files])
    shares = np.minimum(LEAST_SHARE + MISS_GAIN * every["miss"], 1) * (every["count"] >= 0)
    ends = np.cumsum(shares * np.where(every["channel"] > 0, ZOOB_SHARE, 1))
    places = np.concatenate([np.c_[np.full(len(of), file), np.arange(len(of))] for file, (_, of) in enumerate(files)])
    while True:
        picks = places[np.searchsorted(ends, random.uniform(0, ends[-1], BATCH))]
        yield [_close_up(random, camera, *files[file], at) for file, at in picks.tolist()]


def _losses(network: CloseUpModel, samples: list[CloseUp], *, half: bool) -> dict[str, Tensor]:
    examples, count = (
        np.array([sample.example for sample in samples]),
        torch.tensor([s.pieces for s in samples])[:, None],
    )
    channel, paints, forms = (torch.from_numpy(examples[name].astype(int)) for name in ("channel", "paints", "forms"))
    with torch.autocast("cpu", enabled=half):
        logits = network(pixels(samples)).float()
    levels, colors = torch.arange(layout.LEVELS), len(layout.PAINTS)
    present = (count > levels) & (forms >= 0) & (channel == 0)[:, None]
    lowest, second, third = logits[:, layout.PAINT].split(colors, dim=1)
    pairs = lowest[:, :, None] + second[:, None] + logits[:, layout.PAIR].view(-1, colors, colors)
    stack = choice_loss(pairs, paints[:, 0] * colors + paints[:, 1], present[:, 1])
    losses = {
        "there": bce_loss(logits[:, layout.CENTERS].gather(1, channel[:, None]), (count > 0).float()),
        "above": bce_loss(logits[:, layout.ABOVE], (count > 1 + levels).float(), (count > 0).float()),
        "paint": choice_loss(logits[:, layout.ALONE], paints[:, 0], present[:, 0] & ~present[:, 1]),
        "stack": stack + choice_loss(third, paints[:, 2], present[:, 2]),
        "form": choice_loss(logits[:, layout.FORM], forms, present),
    }
    return {name: loss / len(samples) for name, loss in losses.items()}


def task(scenes: Path, *, half: bool) -> TrainingTask:
    network = CloseUpModel()
    weights.load(first := DetectorModel(), Path(layout.__file__).parent)
    network.body.inherit(first.detector.body)

    def batch_losses(random: Random) -> Iterator[dict[str, Tensor]]:
        return (_losses(network, samples, half=half) for samples in batches(scenes, random))

    return TrainingTask(network, batch_losses, LOSS_WEIGHTS)
