"""How likely each pyramid is to carry another, given that players either stack their pyramids or hardly ever do."""

import numpy as np

from vision.pieces.network import Floats

TRAINED_SHARE = 0.12
"""Of the places with a pyramid in the training pictures, those with a stack. The network's odds assume it."""
SHARES = np.array([0.015, 0.22])
HABITS = np.array([0.75, 0.25])
"""The share of stacks on a mat whose owner does not stack and on one whose owner does, and how common each owner is."""


def stack_chances(logits: Floats, presence: Floats) -> Floats:
    """From each find's own logit for being a stack, and the probability that it is a pyramid at all."""
    evidence = np.exp(np.clip(logits, -20, 20)) * (1 - TRAINED_SHARE) / TRAINED_SHARE
    stacked = SHARES[:, None] * evidence
    either = stacked + 1 - SHARES[:, None]
    fits = np.log(HABITS) + (presence * np.log(either)).sum(axis=1)
    habits = np.exp(fits - fits.max())
    return np.asarray(habits @ (stacked / either) / habits.sum(), np.float32)
