"""What the training of all networks has in common."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tools.training.network import Trainee
from tools.training.tracer import Array, Random


class Course(NamedTuple):
    network: Trainee
    lessons: Callable[[Random], Iterator[dict[str, Tensor]]]
    """The losses of one batch after another, from the scenes that are there when it is called."""
    loss_weights: dict[str, float]
    pace: float = 1.0
    """Its share of the learning rates."""
    decay: float = 0.02


class Pictured(Protocol):
    @property
    def pixels(self) -> Array: ...


def pixels(samples: Sequence[Pictured]) -> Tensor:
    return torch.from_numpy(np.stack([sample.pixels for sample in samples])).permute(0, 3, 1, 2)


def bet(logits: Tensor, truths: Tensor, stakes: Tensor | None = None) -> Tensor:
    """The summed loss of yes-or-no answers."""
    return functional.binary_cross_entropy_with_logits(logits, truths, stakes, reduction="sum")


def choice(logits: Tensor, answers: Tensor, present: Tensor) -> Tensor:
    """The summed loss of those choices that are `present`."""
    wanted = torch.where(present, answers, -1).flatten()
    return functional.cross_entropy(logits.reshape(answers.numel(), -1), wanted, ignore_index=-1, reduction="sum")
