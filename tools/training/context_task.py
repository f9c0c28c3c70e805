"""Training the context network: whole mats, judged by each detection and by the count of each color."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tools.training.context_data import FOLDER
from tools.training.network import ContextModel
from tools.training.task import TrainingTask
from tools.training.tracer import Array, Random
from vision.pieces import features, layout
from vision.pieces.context import OUT_OF_PLAY, THERE, UNFOUND, context_input

BATCH_DETECTIONS = 640
LOSS_WEIGHTS = {
    "there": 0.5,
    "above": 0.55,
    "color": 0.6,
    "pair": 0.4,
    "form": 0.1,
    "pyramids": 0.3,
    "zoobs": 1.5,
    "unfound": 0.7,
}
ZOOB_DETECTION_WEIGHT = 0.3
"""Which of two detections has a ZOOB may be a toss-up while the count is plain, so ZOOBs learn mostly from counts."""
ORDER_WEIGHT = 0.12
OFF_MAT_WEIGHT = 0.15
STACKED_MAT_WEIGHT = 0.4
"""Half of the scenes' mats of pyramids have a stack. With this weight the network expects one on under a third."""
UNLISTED_SHARE, MISLISTED_SHARE = 0.15, 0.04
"""Of the mats: those with no list of the colors in play, and those whose list may lack some."""
SET_UP_DETECTIONS = 3
"""A mat with as many, all of one color, is at the set-up. It gets no list, or its lack of stacks misleads games."""
COLORS, STRANGER = len(layout.PAINTS), layout.FORMS.index("stranger")
MODULUS = 7
"""Counts are told apart modulo this, which is as good as exact, since no count is that far off."""


class Batch(NamedTuple):
    """Each part is by mat, and all but `out_of_play` then by detection."""

    given: list[Tensor]
    """What the network takes."""
    out_of_play: Tensor
    channels: Tensor
    pieces: Tensor
    paints: Tensor
    forms: Tensor
    unfound: Tensor
    sample_weights: Tensor


def _out_of_play(random: Random, examples: Array, zoobs: Array) -> Array:
    shown, mats = examples["shown"][:, 0], len(examples)
    listed = shown | (random.random(shown.shape) < random.uniform(-0.1, 0.45, (mats, 1)))
    listed &= (random.random((mats, 1)) > MISLISTED_SHARE) | (random.random(shown.shape) > 0.25)
    unlisted = (
        (random.random(mats) < UNLISTED_SHARE) | (zoobs & (examples["count"] > 0)).any(axis=1) | ~shown.any(axis=1)
    )
    unlisted |= (shown.sum(axis=1) == 1) & ((examples["count"] > 0).sum(axis=1) >= SET_UP_DETECTIONS)
    return np.asarray(~listed & ~unlisted[:, None], np.float32)


def _padded(random: Random, mats: Sequence[Array]) -> Batch:
    sizes = np.array([len(mat) for mat in mats])
    padding = np.arange(sizes.max()) >= sizes[:, None]
    examples = np.zeros(padding.shape, mats[0].dtype)
    for row, mat in zip(examples, mats, strict=True):
        row[: len(mat)] = mat
    rows = torch.from_numpy(np.ascontiguousarray(examples["features"])).float().numpy()
    # The reader weighs a mat first without close-ups, and then takes fewer than the examples have.
    unchecked = np.where(random.random(len(mats)) < 0.2, 1, random.uniform(-0.3, 0.2, len(mats)))
    rows[random.random(padding.shape) < unchecked[:, None], : features.CHECKED.stop] = 0
    channels = rows[..., features.CHANNEL].argmax(axis=-1)
    out_of_play = _out_of_play(random, examples, channels > 0)
    sample_weights = (~padding & (examples["count"] >= 0)) * np.where(examples["on_mat"] > 0, 1, OFF_MAT_WEIGHT)
    truth = (examples[name].astype(int) for name in ("count", "paints", "forms", "unfound"))
    given = [torch.from_numpy(part) for part in (*context_input(rows, out_of_play), padding)]
    return Batch(given, *map(torch.from_numpy, (out_of_play, channels, *truth, sample_weights.astype(np.float32))))


def batches(mats: Sequence[Array], random: Random) -> Iterator[Batch]:
    """Without end. `mats` are sorted by size, and a batch has some of about one size, so that little is padding."""
    ends, reach = np.cumsum([len(mat) for mat in mats]), len(mats) // 60
    while True:
        middle = int(np.searchsorted(ends, random.uniform(0, ends[-1])))
        first, last = max(middle - reach, 0), min(middle + reach, len(mats) - 1)
        yield _padded(
            random, [mats[at] for at in random.integers(first, last + 1, BATCH_DETECTIONS // len(mats[middle]))]
        )


def _cross_entropy(logits: Tensor, answers: Tensor) -> Tensor:
    return -logits.log_softmax(dim=-1).gather(-1, answers.clamp(min=0)[..., None])[..., 0]


def _count_loss(chances: Tensor, counts: Tensor) -> Tensor:
    """The surprise at each color's count, if detections are independent. Sums of those multiply in the Fourier domain.

    `chances` is by mat, detection, color, and whether the detection has one piece of that color, two or three.
    """
    waves = torch.arange(1, MODULUS // 2 + 1) * 2 * torch.pi / MODULUS
    angles = torch.arange(1, chances.shape[-1] + 1)[:, None] * waves
    spectrum = torch.complex(1 + chances @ (angles.cos() - 1), chances @ angles.sin()).prod(dim=1)
    right = (1 + 2 * (spectrum * torch.exp(-1j * counts[..., None] * waves)).real.sum(dim=-1)) / MODULUS
    return -right.clamp(min=1e-4).log()


def _losses(network: ContextModel, mats: Batch) -> dict[str, Tensor]:
    logits, pieces, paints = network(*mats.given)[:, 0], mats.pieces, mats.paints
    zoobs, strangers = mats.channels > 0, mats.forms[..., 0] == STRANGER
    pyramids, levels = mats.sample_weights * ~zoobs, torch.arange(layout.LEVELS + 1)
    reached = pieces[..., None] > levels
    steps = torch.cat([logits[..., THERE, None], logits[..., layout.ABOVE]], dim=-1)
    level_losses = functional.binary_cross_entropy_with_logits(steps, reached.float(), reduction="none")
    level_losses = (
        level_losses
        * (pieces[..., None] >= levels)
        * (pyramids + ZOOB_DETECTION_WEIGHT * mats.sample_weights * zoobs)[..., None]
    )
    # `Detection.chances` weighs a lone piece's colors by those in play, so the network must leave that to it.
    alone = logits[..., layout.ALONE] + np.log(OUT_OF_PLAY) * mats.out_of_play[:, None] * ~strangers[..., None]
    lowest, second, third = logits[..., layout.PAINT].split(COLORS, dim=-1)
    pairs = (lowest[..., None] + second[..., None, :]).flatten(2) + logits[..., layout.PAIR]
    ordered, swapped = (_cross_entropy(pairs, paints[..., at] * COLORS + paints[..., 1 - at]) for at in (0, 1))
    either = -torch.logaddexp(-ordered, -swapped - 99 * (paints[..., 0] == paints[..., 1]))
    stacked = either + ORDER_WEIGHT * (ordered + _cross_entropy(third, paints[..., 2]) * reached[..., 2])
    forms = _cross_entropy(logits[..., layout.FORM].unflatten(2, (layout.LEVELS, -1)), mats.forms) * reached[..., :-1]

    at_least = steps[..., :-1].sigmoid().cumprod(dim=-1)
    exactly = at_least - functional.pad(at_least[..., 1:], (0, 1))
    own = functional.one_hot(mats.channels, layout.CENTERS.stop)[..., 1:] * (mats.sample_weights == 1)[..., None]
    plain = ((pyramids == 1) & (pieces < 3) & ~strangers)[..., None]
    both = pairs.softmax(dim=-1).unflatten(2, (COLORS, COLORS)) * at_least[..., 1:2, None]
    twice = both.diagonal(dim1=2, dim2=3)
    once = exactly[..., :1] * alone.softmax(dim=-1) + both.sum(dim=2) + both.sum(dim=3) - 2 * twice
    painted = functional.one_hot(paints[..., :2], COLORS) * (reached[..., :2] & plain)[..., None]
    # The scenes tell only whether a mat has a piece without a detection, so the network infers which one hides it.
    all_found = (functional.logsigmoid(-logits[..., UNFOUND]) * (mats.sample_weights == 1)).sum(dim=1, keepdim=True)
    losses = {
        "unfound": -torch.where(mats.unfound[:, :1] > 0, (1e-4 - all_found.expm1()).log(), all_found),
        "there": level_losses[..., 0],
        "above": level_losses[..., 1:],
        "color": _cross_entropy(alone, paints[..., 0]) * pyramids * (pieces == 1),
        "pair": stacked * pyramids * reached[..., 1],
        "form": forms * pyramids[..., None],
        "pyramids": _count_loss(torch.stack([once * plain, twice * plain], dim=-1), painted.sum(dim=(1, 2))),
        "zoobs": _count_loss(own[..., None] * exactly[:, :, None], (own * pieces[..., None]).sum(dim=1)),
    }
    shares = torch.where((reached[..., 1] & ~zoobs).any(dim=1), STACKED_MAT_WEIGHT, 1) / BATCH_DETECTIONS
    return {name: loss.flatten(1).sum(dim=1) @ shares for name, loss in losses.items()}


def task(scenes: Path, *, half: bool) -> TrainingTask:
    """`half` gains nothing for so small a network."""
    files = (np.load(path) for path in sorted((scenes / FOLDER).glob("*.npy")))
    mats = sorted((mat for of in files for mat in np.split(of, np.flatnonzero(np.diff(of["scene"])) + 1)), key=len)
    typical = [batch.given for batch in islice(batches(mats, np.random.default_rng()), 60)]
    detections = torch.cat([given[0][:, 0][~given[-1]] for given in typical])
    network = ContextModel(detections, typical[0][1].shape[-1])

    def batch_losses(random: Random) -> Iterator[dict[str, Tensor]]:
        return (_losses(network, batch) for batch in batches(mats, random))

    return TrainingTask(network, batch_losses, LOSS_WEIGHTS, rate_scale=0.45, decay=0.15)
