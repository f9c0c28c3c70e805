"""What is known about stacks beyond the picture: the habits of players, and the colors in play."""

from collections.abc import Sequence

import numpy as np

from vision.pieces.network import Floats

TRAINED_SHARE = 0.12
"""Of the places with a pyramid in the training pictures, those with a stack. The network's odds assume it."""
SHARES = np.array([0.015, 0.22])
HABITS = np.array([0.75, 0.25])
"""The share of stacks on a mat whose owner does not stack and on one whose owner does, and how common each owner is."""
TRAINED_TWINS = 0.27
"""Of the stacks in the training pictures, those whose lowest two pieces have one color."""
MISNAMED = 0.02
"""How likely a piece is to look like a color that is not in play, against one that is."""


def stack_chances(logits: Floats, presence: Floats) -> Floats:
    """From each find's own logit for being a stack, and the probability that it is a pyramid at all.

    Players either stack their pyramids or hardly ever do, so one plain stack makes the others likelier.
    """
    evidence = np.exp(np.clip(logits, -20, 20)) * (1 - TRAINED_SHARE) / TRAINED_SHARE
    stacked = SHARES[:, None] * evidence
    either = stacked + 1 - SHARES[:, None]
    fits = np.log(HABITS) + (presence * np.log(either)).sum(axis=1)
    habits = np.exp(fits - fits.max())
    return np.asarray(habits @ (stacked / either) / habits.sum(), np.float32)


def pairs_in_play(pairs: Floats, alone: Floats, in_play: Sequence[bool]) -> tuple[Floats, Floats]:
    """Each find's pairs of colors given those in play, and what that adds to its logit for being a stack.

    Red on cyan looks black, so where black is not in play it is a stack.
    """
    known = len(in_play)
    priors = np.where(in_play, 1, MISNAMED).astype(np.float32) / np.float32(sum(in_play))
    trained = np.where(np.eye(known), TRAINED_TWINS / known, (1 - TRAINED_TWINS) / known / (known - 1))
    weighed = pairs * (np.outer(priors, priors) / trained).astype(np.float32)
    totals = weighed.sum(axis=(1, 2))
    return weighed / totals[:, None, None], np.log(totals / (alone @ priors * known))


def stack_paints(pairs: Floats) -> tuple[Floats, Floats]:
    """The colors of the lowest piece and of the second. Which is which counts for nothing, so it leaves no doubt."""
    known = np.arange(pairs.shape[1])
    lowest, second = (best[:, None, None] for best in np.divmod(pairs.reshape(len(pairs), -1).argmax(1), len(known)))
    rows, columns = known[:, None], known
    swapped = 1 * (rows == second) + (columns == lowest) > 1 * (rows == lowest) + (columns == second)
    aligned = pairs * ~swapped + (pairs * swapped).transpose(0, 2, 1)
    return aligned.sum(axis=2), aligned.sum(axis=1)
