"""The course for the second network: close-ups, mostly of finds that the first one is unsure or wrong about."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from tools.training import views, weights
from tools.training.camera import Camera
from tools.training.course import Course, bet, choice, pixels
from tools.training.doubts import FOLDER, ORPHAN_MM
from tools.training.network import CloseUpNetwork
from tools.training.tracer import Array, Random
from vision.pieces import framing, layout
from vision.pieces.view import balance

BATCH = 128
LOSS_WEIGHTS = {"there": 1.5, "above": 1.5, "paint": 1.0, "stack": 0.7, "form": 0.2}
FIRST_WEIGHTS = Path(layout.__file__).with_name("network.npz")
LEAST_SHARE, MISS_GAIN = 0.05, 6.0
"""A find is drawn in proportion to the first, plus its `miss` times the second, up to 1."""
TALL_SHARE = 0.4
"""Stacks of three can seldom be promised, so they are drawn this much less."""
ZOOB_SHARE = 1.5
DIM_SHARE = 0.25
ORPHANED_SHARE = 0.15
"""ZOOBs without a find are rare, so this share of a ZOOB's near neighbors lose theirs."""


class CloseUp(NamedTuple):
    pixels: Array
    doubt: Array
    pieces: int


def _close_up(random: Random, camera: Camera, scenes: Array, doubts: Array, at: int) -> CloseUp:
    doubt = doubts[at]
    zoob, pieces = bool(doubt["channel"]), int(doubt["count"])
    x, y = (doubt["center"] + random.normal(0, 0.5, 2)).tolist()
    way = -1 if zoob and random.random() < 0.5 else 1
    across, down = (doubt["up"] * way + random.normal(0, 0.1 if zoob else 0.5, 2)).tolist()
    framed = framing.frame((x, y), (across, down), zoob=zoob, mirrored=random.random() < 0.5)
    middle = framed @ (x, y, 1)
    framed[:, 2] -= middle
    framed *= random.uniform(0.95, 1.05) * random.uniform(0.97, 1.03, (2, 1))
    framed[:, 2] += middle
    weaker = doubts[at + 1 : at + 1 + doubt["weaker"]]
    if zoob and pieces:
        near = (weaker["count"] > 0) & (np.linalg.norm(weaker["center"] - (x, y), axis=1) < ORPHAN_MM)
        orphaned = near & (random.random(len(weaker)) < ORPHANED_SHARE)
        pieces, weaker = pieces + int(weaker["count"][orphaned].sum()), weaker[~orphaned]
    interpolation = cv2.INTER_LINEAR if random.random() < 0.6 else cv2.INTER_CUBIC
    part = framing.cut(scenes["picture"][doubt["scene"]], framed, interpolation)
    stronger = doubts["center"][at - doubt["stronger"] : at].tolist()
    balanced = balance(*camera.photograph(part, doubt["paper"]))
    return CloseUp(framing.marked(balanced, framed, stronger, weaker["center"].tolist()), doubt, pieces)


def batches(scenes: Path, random: Random) -> Iterator[list[CloseUp]]:
    camera, paths = Camera(random, DIM_SHARE), sorted((scenes / FOLDER).glob("*.npy"))
    files = [(np.asarray(np.load(scenes / path.name, mmap_mode="r")), np.load(path)) for path in paths]
    every = np.concatenate([doubts for _, doubts in files])
    shares = np.minimum(LEAST_SHARE + MISS_GAIN * every["miss"], 1) * (every["count"] >= 0)
    ends = np.cumsum(shares * np.select([every["channel"] > 0, every["count"] > 2], [ZOOB_SHARE, TALL_SHARE], 1))
    places = np.concatenate([np.c_[np.full(len(of), file), np.arange(len(of))] for file, (_, of) in enumerate(files)])
    while True:
        picks = places[np.searchsorted(ends, random.uniform(0, ends[-1], BATCH))]
        yield [_close_up(random, camera, *files[file], at) for file, at in picks.tolist()]


def _losses(network: CloseUpNetwork, samples: list[CloseUp], *, half: bool) -> dict[str, Tensor]:
    doubts, count = np.array([sample.doubt for sample in samples]), torch.tensor([s.pieces for s in samples])[:, None]
    channel, paints, forms = (torch.from_numpy(doubts[name].astype(int)) for name in ("channel", "paints", "forms"))
    with torch.autocast("cpu", enabled=half):
        told = network(pixels(samples)).float()
    levels, colors = torch.arange(layout.LEVELS), len(layout.PAINTS)
    present = (count > levels) & (forms >= 0) & (channel == 0)[:, None]
    lowest, second, third = told[:, layout.PAINT].split(colors, dim=1)
    pairs = lowest[:, :, None] + second[:, None] + told[:, layout.PAIR].view(-1, colors, colors)
    stack = choice(pairs, paints[:, 0] * colors + paints[:, 1], present[:, 1])
    losses = {
        "there": bet(told[:, layout.CENTERS].gather(1, channel[:, None]), (count > 0).float()),
        "above": bet(told[:, layout.ABOVE], (count > 1 + levels).float(), (count > 0).float()),
        "paint": choice(told[:, layout.ALONE], paints[:, 0], present[:, 0] & ~present[:, 1]),
        "stack": stack + choice(third, paints[:, 2], present[:, 2]),
        "form": choice(told[:, layout.FORM], forms, present),
    }
    return {name: loss / len(samples) for name, loss in losses.items()}


def course(scenes: Path, resume: Path | None, *, half: bool) -> Course:
    network = CloseUpNetwork()
    if resume:
        typical = [sample for batch in islice(batches(scenes, np.random.default_rng()), 4) for sample in batch]
        weights.load(network, resume, pixels(typical))
    else:
        network.body.inherit(views.resumed(scenes, FIRST_WEIGHTS).body)

    def lessons(random: Random) -> Iterator[dict[str, Tensor]]:
        return (_losses(network, samples, half=half) for samples in batches(scenes, random))

    return Course(network, lessons, LOSS_WEIGHTS)
