"""Trains a network on rendered scenes for a set time.

python -m tools.training.train NETWORK SCENES FOLDER --minutes M
"""

import copy
import multiprocessing
import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor

from tools.training import closeup_task, context_task, detector_task, weights
from tools.training.task import TrainingTask

TASKS = {"detector": detector_task.task, "close-up": closeup_task.task, "context": context_task.task}
INNER_LAYERS = tuple(f"{name}.weight" for name in ("embed", "mlp", "qkv", "out_proj", "mlp_in", "mlp_out"))
"""The linear layers that Muon steps. Those that give answers do better with Adam."""
REPORT_STEPS = 400
"""After so many steps the weights are saved, and scenes that were rendered meanwhile are taken up."""
AVERAGING = 0.02
"""How far the saved weights move toward the trained ones every fourth step."""


class Muon:
    """Momentum whose steps are orthogonalized (Keller Jordan, 2024): it needs far fewer samples than Adam."""

    def __init__(self, kernels: list[torch.nn.Parameter]) -> None:
        self._kernels = kernels
        self._momenta = [torch.zeros_like(kernel) for kernel in kernels]

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 0.07)
            flat = kernel.grad.lerp(momentum, 0.93).reshape(len(kernel), -1)
            flat = flat / (flat.norm() + 1e-7)
            for _ in range(4):
                gram = flat @ flat.T
                flat = torch.addmm(flat, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), flat, beta=3.4445)
            kernel.mul_(1 - rate * decay).sub_(flat.view(kernel.shape), alpha=rate)


def _steps(task: TrainingTask, rate_now: Callable[[], float], *, half: bool) -> Iterator[dict[str, Tensor]]:
    """Trains for as long as it is asked for more, and gives each step's losses."""
    network, random = task.network, np.random.default_rng()
    torch.manual_seed(random.integers(2**31))
    learning = [p for p in network.parameters() if p.requires_grad]
    inner = [p for name, p in network.named_parameters() if name.endswith(INNER_LAYERS)]
    kernels = [p for name, p in network.named_parameters() if p.requires_grad and p.ndim == 4 and "body" in name]
    kernels += inner
    others = [p for p in learning if not any(p is kernel for kernel in kernels)]
    muon, adam = Muon(kernels), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    batch_losses = chain.from_iterable(islice(task.batch_losses(random), REPORT_STEPS) for _ in count())
    for step, parts in enumerate(batch_losses, start=1):
        rate = min(step / 60, 1) * rate_now() * task.rate_scale
        network.zero_grad()
        torch.stack([task.loss_weights[name] * part for name, part in parts.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 8.0, foreach=True)
        adam.param_groups[0]["lr"] = 4e-3 * rate
        adam.step()
        with torch.autocast("cpu", enabled=half):
            muon.step(0.014 * rate, task.decay)
        yield parts


@click.command(help=__doc__)
@click.argument("which", metavar="NETWORK", type=click.Choice(list(TASKS)))
@click.argument("scenes", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", metavar="FOLDER", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--minutes", type=float, required=True)
@click.option("--resume", type=click.Path(exists=True, path_type=Path), help="Start from the weights in this folder.")
@click.option("--rates", type=(float, float), default=(1.0, 0.02), help="First and last share of the learning rate.")
@click.option("--cores", type=click.IntRange(1, 4), default=1, help="Processes that step the same weights, unlocked.")
@click.option("--half", is_flag=True, help="Compute in bfloat16: twice as fast with AMX, and slow without it.")
def main(
    *,
    which: str,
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
    task = TASKS[which](scenes, half=half)
    if resume:
        weights.load(task.network, resume)
    network = task.network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = copy.deepcopy(network)
    pairs = list(zip(average.state_dict().values(), network.share_memory().state_dict().values(), strict=True))

    def progress() -> float:
        return min((time.monotonic() - started) / (60 * minutes), 1)

    steps = _steps(task, lambda: rates[0] + (rates[1] - rates[0]) * progress(), half=half)
    for _ in range(cores - 1):
        multiprocessing.get_context("fork").Process(target=deque, args=(steps, 0), daemon=True).start()
    step = 0
    while progress() < 1:
        sums, first = dict.fromkeys(task.loss_weights, 0.0), step
        for parts in islice(steps, REPORT_STEPS):
            step += 1
            for name, part in parts.items():
                sums[name] += part.item()
            for kept, latest in pairs if step % 4 == 0 else ():
                kept.lerp_(latest, max(AVERAGING, 40 / (step + 40))) if kept.is_floating_point() else None
            if progress() == 1:
                break
        weights.save(copy.deepcopy(average), output)
        report = " ".join(f"{name} {total / (step - first):.4f}" for name, total in sums.items())
        click.echo(f"{time.monotonic() - started:.0f} s, step {step} on each core: {report}")


if __name__ == "__main__":
    main()
