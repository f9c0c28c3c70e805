"""Trains the network on rendered scenes for a set time: python -m training.train SCENES OUTPUT --minutes M."""

import copy
import time
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.covers import Covers
from training.network import Network, export
from training.samples import Sample, Sampler
from training.scenes import SCENES_PER_FILE
from vision.pieces import layout

BATCH = 10
REPORT_STEPS = 400
AVERAGING = 0.02
"""How far the saved weights move toward the trained ones every fourth step."""
LOSS_WEIGHTS = {"centers": 0.45, "rest": 0.25, "above": 2.0, "paint": 2.0, "stack": 0.6, "form": 0.3, "surface": 2.0}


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
            step = kernel.grad.lerp(momentum, 0.93).permute(0, 2, 3, 1)
            flat = step.reshape(len(kernel), -1)
            flat = (flat / (flat.norm() + 1e-7)).bfloat16()
            for _ in range(4):
                gram = flat @ flat.T
                flat = torch.addmm(flat, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), flat, beta=3.4445)
            kernel.mul_(1 - rate * decay).sub_(flat.view(step.shape).permute(0, 3, 1, 2), alpha=rate)


def _choice_loss(logits: Tensor, answers: Tensor, present: Tensor) -> Tensor:
    choices = logits.reshape(answers.numel(), -1)
    wanted = torch.where(present, answers, -1).flatten()
    return functional.cross_entropy(choices, wanted, ignore_index=-1, reduction="sum")


def losses(network: Network, samples: list[Sample]) -> dict[str, Tensor]:
    pixels, centers, weights, surface = (torch.from_numpy(np.stack([s[i] for s in samples])) for i in range(4))
    columns, rows = torch.from_numpy(np.concatenate([sample.cells for sample in samples])).T
    which = torch.repeat_interleave(torch.tensor([len(sample.cells) for sample in samples]))
    rests = torch.from_numpy(np.concatenate([sample.rests for sample in samples])).float()
    spots = np.concatenate([sample.spots for sample in samples])
    count, paints, forms = (torch.from_numpy(spots[name].astype(np.int64)) for name in ("count", "paints", "forms"))
    with torch.autocast("cpu", torch.bfloat16):
        features = network.features(pixels.permute(0, 3, 1, 2).bfloat16()).permute(0, 2, 3, 1)
        peaks, surfaces = network.maps(features)
        told = network.descriptions(features, which, rows, columns).float()
    found = functional.binary_cross_entropy_with_logits(peaks.float(), centers, weights[..., None], reduction="sum")
    # Surfaces are broad, so a quarter of the cells teaches them as well as all.
    row, column = torch.randint(2, (2,)).tolist()
    surfaces = surfaces[:, row::2, column::2].flatten(0, 2).float()
    present = (count[:, None] > torch.arange(layout.LEVELS)) & (forms >= 0)
    above = (count[:, None] > 1 + torch.arange(layout.LEVELS)).float()
    typical_cells = 80 * len(samples)
    return {
        "centers": found / typical_cells * 6,
        "rest": functional.smooth_l1_loss(told[:, layout.REST], rests, reduction="sum", beta=0.3) / typical_cells,
        "above": functional.binary_cross_entropy_with_logits(told[:, layout.ABOVE], above, reduction="sum")
        / typical_cells,
        "paint": _choice_loss(told[:, layout.ALONE], paints[:, 0], (count == 1) & present[:, 0]) / typical_cells,
        "stack": _choice_loss(told[:, layout.PAINT], paints, present & (count > 1)[:, None]) / typical_cells,
        "form": _choice_loss(told[:, layout.FORM], forms, present) / typical_cells,
        "surface": functional.cross_entropy(surfaces, surface[:, row::2, column::2].flatten().long()),
    }


@click.command(help=__doc__)
@click.argument("scenes", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
@click.option("--minutes", type=float, required=True)
@click.option("--resume", type=click.Path(exists=True, path_type=Path), help="Start from this .pt file.")
@click.option("--rates", type=(float, float), default=(1.0, 0.02), help="First and last share of the learning rate.")
@click.option("--fixed-stem", is_flag=True, help="Leave the first two layers as they are, which saves time.")
def main(
    scenes: Path, output: Path, minutes: float, resume: Path | None, rates: tuple[float, float], fixed_stem: bool
) -> None:
    started = time.monotonic()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    random = np.random.default_rng()
    sampler = Sampler(random, Covers(random))
    network = Network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    if resume:
        network.load_state_dict(torch.load(resume))
    average = copy.deepcopy(network)
    if fixed_stem:
        network.quarter[:2].eval().requires_grad_(False)
    trained = [p for p in network.parameters() if p.requires_grad]
    kernels = [p for p in trained if p.ndim == 4 and len(p) != layout.CHANNELS]
    others = [p for p in trained if p.ndim < 4 or len(p) == layout.CHANNELS]
    muon, adam = Muon(kernels), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    pairs = list(zip(average.state_dict().values(), network.state_dict().values(), strict=True))
    step, progress = 0, 0.0
    while progress < 1:
        files = [np.load(path, mmap_mode="r") for path in scenes.glob("*.npy")]
        sums = dict.fromkeys(LOSS_WEIGHTS, 0.0)
        for _ in range(REPORT_STEPS):
            step, progress = step + 1, min((time.monotonic() - started) / (60 * minutes), 1)
            rate = min(step / 60, 1) * (rates[0] + (rates[1] - rates[0]) * progress)
            picks = zip(
                random.integers(len(files), size=BATCH), random.integers(SCENES_PER_FILE, size=BATCH), strict=True
            )
            parts = losses(network, [sampler.sample(files[file][row]) for file, row in picks])
            network.zero_grad()
            torch.stack([LOSS_WEIGHTS[name] * part for name, part in parts.items()]).sum().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 8.0, foreach=True)
            adam.param_groups[0]["lr"] = 4e-3 * rate
            adam.step()
            muon.step(0.014 * rate)
            for name, part in parts.items():
                sums[name] += part.item() / REPORT_STEPS
            for kept, latest in pairs if step % 4 == 0 else ():
                kept.lerp_(latest, max(AVERAGING, 40 / (step + 40))) if kept.is_floating_point() else None
        torch.save(average.state_dict(), output.with_suffix(".pt"))
        export(copy.deepcopy(average), output.with_suffix(".onnx"))
        report = " ".join(f"{name} {value:.4f}" for name, value in sums.items())
        click.echo(f"{time.monotonic() - started:.0f} s, step {step}, {len(files) * SCENES_PER_FILE} scenes: {report}")


if __name__ == "__main__":
    main()
