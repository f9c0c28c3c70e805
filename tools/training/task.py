"""What the training of all networks has in common."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tools.training.network import Model
from tools.training.tracer import Array, Random


class TrainingTask(NamedTuple):
    """A network with its data and losses: all that the training loop needs."""

    network: Model
    batch_losses: Callable[[Random], Iterator[dict[str, Tensor]]]
    """The losses of one batch after another, from the scenes that are there when it is called."""
    loss_weights: dict[str, float]
    rate_scale: float = 1.0
    """Its share of the learning rates."""
    decay: float = 0.02


class HasPixels(Protocol):
    """A training sample with a picture."""

    @property
    def pixels(self) -> Array: ...


def pixels(samples: Sequence[HasPixels]) -> Tensor:
    return torch.from_numpy(np.stack([sample.pixels for sample in samples])).permute(0, 3, 1, 2)


def bce_loss(logits: Tensor, truths: Tensor, sample_weights: Tensor | None = None) -> Tensor:
    """The summed binary cross-entropy."""
    return functional.binary_cross_entropy_with_logits(logits, truths, sample_weights, reduction="sum")


def choice_loss(logits: Tensor, answers: Tensor, present: Tensor) -> Tensor:
    """The summed cross-entropy of those choices that are `present`."""
    wanted = torch.where(present, answers, -1).flatten()
    return functional.cross_entropy(logits.reshape(answers.numel(), -1), wanted, ignore_index=-1, reduction="sum")
