"""Trains the network on rendered scenes for a set time: python -m training.train SCENES OUTPUT.npz --minutes M."""

import copy
import multiprocessing
import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training import weights
from training.covers import Covers
from training.network import Network
from training.samples import Sample, Sampler
from training.scenes import SCENES_PER_FILE
from vision.pieces import layout

BATCH = 16
REPORT_STEPS = 400
AVERAGING = 0.02
"""How far the saved weights move toward the trained ones every fourth step."""
LOSS_WEIGHTS = {"rough": 0.25, "centers": 0.35, "surface": 2.0}
LOSS_WEIGHTS |= {"rest": 0.2, "above": 2.0, "paint": 2.5, "stack": 0.6, "form": 0.2}
DESCRIBED_SHARE = 0.6
LEAST_CHECKED_SHARE = 0.1
"""The describer learns from a random share of its cells. A rough center is picked the more often the worse it is."""


class Muon:
    """Momentum whose steps are orthogonalized (Keller Jordan, 2024): it needs far fewer samples than Adam."""

    def __init__(self, kernels: list[torch.nn.Parameter]) -> None:
        self._kernels = kernels
        self._momenta = [torch.zeros_like(kernel) for kernel in kernels]

    @torch.no_grad()
    def step(self, rate: float, decay: float = 0.02) -> None:
        for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 0.07)
            flat = kernel.grad.lerp(momentum, 0.93).reshape(len(kernel), -1)
            flat = flat / (flat.norm() + 1e-7)
            for _ in range(4):
                gram = flat @ flat.T
                flat = torch.addmm(flat, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), flat, beta=3.4445)
            kernel.mul_(1 - rate * decay).sub_(flat.view(kernel.shape), alpha=rate)


def _choice_loss(logits: Tensor, answers: Tensor, present: Tensor) -> Tensor:
    choices = logits.reshape(answers.numel(), -1)
    wanted = torch.where(present, answers, -1).flatten()
    return functional.cross_entropy(choices, wanted, ignore_index=-1, reduction="sum")


def _pixels(samples: list[Sample]) -> Tensor:
    return torch.from_numpy(np.stack([sample.pixels for sample in samples])).permute(0, 3, 1, 2)


def losses(network: Network, samples: list[Sample], *, half: bool) -> dict[str, Tensor]:
    centers, counting, surface = (torch.from_numpy(np.stack([s[i] for s in samples])) for i in (1, 2, 3))
    which = np.repeat(np.arange(len(samples)), [len(sample.cells) for sample in samples])
    kept = np.random.default_rng().random(len(which)) < DESCRIBED_SHARE
    cells, rests, spots = (np.concatenate([s[i] for s in samples])[kept] for i in (4, 5, 6))
    count, paints, forms = (torch.from_numpy(spots[name].astype(np.int64)) for name in ("count", "paints", "forms"))

    with torch.autocast("cpu", enabled=half):
        features = network.body(_pixels(samples)).permute(0, 2, 3, 1)
        maps = network.maps(features)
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
    told, finer = answers.tensor_split([len(described)])

    def bet(logits: Tensor, truths: Tensor, stakes: Tensor | None = None) -> Tensor:
        return functional.binary_cross_entropy_with_logits(logits, truths, stakes, reduction="sum")

    present = (count[:, None] > torch.arange(layout.LEVELS)) & (forms >= 0)
    of_pieces = {
        "rest": functional.smooth_l1_loss(told[:, layout.REST], torch.tensor(rests).float(), reduction="sum", beta=0.3),
        "above": bet(told[:, layout.ABOVE], (count[:, None] > 1 + torch.arange(layout.LEVELS)).float()),
        "paint": _choice_loss(told[:, layout.ALONE], paints[:, 0], (count == 1) & present[:, 0]),
        "stack": _choice_loss(told[:, layout.PAINT], paints, present & (count > 1)[:, None]),
        "form": _choice_loss(told[:, layout.FORM], forms, present),
    }
    # Surfaces are broad, so a quarter of the cells teaches them as well as all.
    row, column = torch.randint(2, (2,)).tolist()
    surfaces = surfaces[:, row::2, column::2].flatten(0, 2)
    typical_cells = 80 * len(samples)
    stakes = (counting[checked] / chances[checked])[:, None]
    return {
        "rough": bet(rough, centers, counting[..., None]) / typical_cells * 6,
        "centers": bet(finer[:, layout.CENTERS], centers[checked], stakes) / typical_cells * 6,
        "surface": functional.cross_entropy(surfaces, surface[:, row::2, column::2].flatten().long()),
        **{name: loss / (typical_cells * DESCRIBED_SHARE) for name, loss in of_pieces.items()},
    }


def _batches(scenes: Path) -> Iterator[list[Sample]]:
    """Scenes that are rendered meanwhile are taken up too."""
    random = np.random.default_rng()
    torch.manual_seed(random.integers(2**31))
    sampler = Sampler(random, Covers(random))
    while True:
        files = [np.load(path, mmap_mode="r") for path in scenes.glob("*.npy")]
        for _ in range(REPORT_STEPS):
            picks = random.integers((len(files), SCENES_PER_FILE), size=(BATCH, 2))
            yield [sampler.sample(files[file][row]) for file, row in picks]


def _steps(network: Network, scenes: Path, rate_now: Callable[[], float], *, half: bool) -> Iterator[dict[str, Tensor]]:
    """Trains for as long as it is asked for more, and gives each step's losses."""
    kernels = [p for p in network.body.parameters() if p.ndim == 4] + [network.gather.weight, network.ponder.weight]
    others = [p for p in network.parameters() if not any(p is kernel for kernel in kernels)]
    muon, adam = Muon(kernels), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    for step, samples in enumerate(_batches(scenes), start=1):
        rate = min(step / 60, 1) * rate_now()
        parts = losses(network, samples, half=half)
        network.zero_grad()
        torch.stack([LOSS_WEIGHTS[name] * part for name, part in parts.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 8.0, foreach=True)
        adam.param_groups[0]["lr"] = 4e-3 * rate
        adam.step()
        with torch.autocast("cpu", enabled=half):
            muon.step(0.014 * rate)
        yield parts


@click.command(help=__doc__)
@click.argument("scenes", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
@click.option("--minutes", type=float, required=True)
@click.option("--resume", type=click.Path(exists=True, path_type=Path), help="Start from these weights.")
@click.option("--rates", type=(float, float), default=(1.0, 0.02), help="First and last share of the learning rate.")
@click.option("--cores", type=click.IntRange(1, 4), default=1, help="Processes that step the same weights, unlocked.")
@click.option("--half", is_flag=True, help="Compute in bfloat16: twice as fast with AMX, and slow without it.")
def main(
    *,
    scenes: Path,
    output: Path,
    minutes: float,
    resume: Path | None,
    rates: tuple[float, float],
    cores: int,
    half: bool,
) -> None:
    started = time.monotonic()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    typical = _pixels([sample for batch in islice(_batches(scenes), 4) for sample in batch])
    network = weights.load(resume, typical) if resume else Network()
    network = network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = copy.deepcopy(network)
    pairs = list(zip(average.state_dict().values(), network.share_memory().state_dict().values(), strict=True))

    def progress() -> float:
        return min((time.monotonic() - started) / (60 * minutes), 1)

    steps = _steps(network, scenes, lambda: rates[0] + (rates[1] - rates[0]) * progress(), half=half)
    for _ in range(cores - 1):
        multiprocessing.get_context("fork").Process(target=deque, args=(steps, 0), daemon=True).start()
    step = 0
    while progress() < 1:
        sums = dict.fromkeys(LOSS_WEIGHTS, 0.0)
        for parts in islice(steps, REPORT_STEPS):
            step += 1
            for name, part in parts.items():
                sums[name] += part.item() / REPORT_STEPS
            for kept, latest in pairs if step % 4 == 0 else ():
                kept.lerp_(latest, max(AVERAGING, 40 / (step + 40))) if kept.is_floating_point() else None
        weights.save(copy.deepcopy(average), output)
        report = " ".join(f"{name} {value:.4f}" for name, value in sums.items())
        click.echo(f"{time.monotonic() - started:.0f} s, step {step} on each core: {report}")


if __name__ == "__main__":
    main()
