"""Training the detector: crops of whole views."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tools.training.covers import Covers
from tools.training.network import DetectorModel
from tools.training.samples import Sample, Sampler
from tools.training.scenes import SCENES_PER_FILE
from tools.training.task import TrainingTask, bce_loss, choice_loss, pixels
from tools.training.tracer import Random
from vision.pieces import layout

BATCH = 16
LOSS_WEIGHTS = {"rough": 0.25, "centers": 0.35, "surface": 2.0}
LOSS_WEIGHTS |= {"rest": 0.2, "above": 2.0, "paint": 2.5, "stack": 0.6, "form": 0.2}
DESCRIBED_SHARE = 0.6
LEAST_CHECKED_SHARE = 0.1
"""The describer learns from a random share of its cells. A rough center is picked the more often the worse it is."""


def _losses(network: DetectorModel, samples: list[Sample], *, half: bool) -> dict[str, Tensor]:
    centers, counting, surface = (torch.from_numpy(np.stack([s[i] for s in samples])) for i in (1, 2, 3))
    which = np.repeat(np.arange(len(samples)), [len(sample.cells) for sample in samples])
    kept = np.random.default_rng().random(len(which)) < DESCRIBED_SHARE
    cells, rests, spots = (np.concatenate([s[i] for s in samples])[kept] for i in (4, 5, 6))
    count, paints, forms = (torch.from_numpy(spots[name].astype(np.int64)) for name in ("count", "paints", "forms"))

    with torch.autocast("cpu", enabled=half):
        features, maps = (part.permute(0, 2, 3, 1) for part in network.detector(pixels(samples)))
    rough, surfaces = maps.float().tensor_split([layout.CENTERS.stop], dim=-1)
    with torch.no_grad():
        lit = (rough.amax(dim=-1) > layout.LIT) & (counting > 0)
        chances = lit * ((rough.sigmoid() - centers).abs().amax(dim=-1) * counting + LEAST_CHECKED_SHARE).clamp(max=1)
        checked = torch.rand_like(chances) < chances
    described = torch.from_numpy(np.column_stack([which[kept], cells[:, ::-1]]))
    asked = torch.cat([described, checked.nonzero()])
    with torch.autocast("cpu", enabled=half):
        # PyTorch compiles a product anew for each shape, so the cells are padded to a round number.
        answers = network.describe(features, functional.pad(asked, (0, 0, 0, -len(asked) % 256)))[: len(asked)]
    logits, finer = answers.tensor_split([len(described)])

    present = (count[:, None] > torch.arange(layout.LEVELS)) & (forms >= 0)
    of_pieces = {
        "rest": functional.smooth_l1_loss(
            logits[:, layout.REST], torch.tensor(rests).float(), reduction="sum", beta=0.3
        ),
        "above": bce_loss(logits[:, layout.ABOVE], (count[:, None] > 1 + torch.arange(layout.LEVELS)).float()),
        "paint": choice_loss(logits[:, layout.ALONE], paints[:, 0], (count == 1) & present[:, 0]),
        "stack": choice_loss(logits[:, layout.PAINT], paints, present & (count > 1)[:, None]),
        "form": choice_loss(logits[:, layout.FORM], forms, present),
    }
    # Surfaces are broad, so a quarter of the cells teaches them as well as all.
    row, column = torch.randint(2, (2,)).tolist()
    surfaces = surfaces[:, row::2, column::2].flatten(0, 2)
    typical_cells = 80 * len(samples)
    sample_weights = (counting[checked] / chances[checked])[:, None]
    return {
        "rough": bce_loss(rough, centers, counting[..., None]) / typical_cells * 6,
        "centers": bce_loss(finer[:, layout.CENTERS], centers[checked], sample_weights) / typical_cells * 6,
        "surface": functional.cross_entropy(surfaces, surface[:, row::2, column::2].flatten().long()),
        **{name: loss / (typical_cells * DESCRIBED_SHARE) for name, loss in of_pieces.items()},
    }


def batches(scenes: Path, random: Random) -> Iterator[list[Sample]]:
    sampler = Sampler(random, Covers(random))
    files = [np.load(path, mmap_mode="r") for path in scenes.glob("*.npy")]
    while True:
        picks = random.integers((len(files), SCENES_PER_FILE), size=(BATCH, 2))
        yield [sampler.sample(files[file][row]) for file, row in picks]


def task(scenes: Path, *, half: bool) -> TrainingTask:
    network = DetectorModel()

    def batch_losses(random: Random) -> Iterator[dict[str, Tensor]]:
        return (_losses(network, samples, half=half) for samples in batches(scenes, random))

    return TrainingTask(network, batch_losses, LOSS_WEIGHTS)
