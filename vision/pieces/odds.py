"""From what the networks say of each peak to probabilities."""

import numpy as np
from numpy.typing import NDArray

from vision.pieces import layout
from vision.pieces.briefing import THERE, UNFOUND, pair_logits
from vision.pieces.layout import LEVELS, PAINTS
from vision.pieces.network import Floats
from vision.pieces.peaks import sigmoid, softmax
from vision.sightings import COLORS, PieceKind


def stack_paints(pairs: Floats) -> tuple[Floats, Floats]:
    """The colors of the lowest piece and of the second. Which is which counts for nothing, so it leaves no doubt."""
    known = np.arange(pairs.shape[1])
    lowest, second = (best[:, None, None] for best in np.divmod(pairs.reshape(len(pairs), -1).argmax(1), len(known)))
    rows, columns = known[:, None], known
    swapped = 1 * (rows == second) + (columns == lowest) > 1 * (rows == lowest) + (columns == second)
    aligned = pairs * ~swapped + (pairs * swapped).transpose(0, 2, 1)
    return aligned.sum(axis=2), aligned.sum(axis=1)


class Odds:
    """By peak and by level of its stack: whether a piece is there, its color and its form."""

    def __init__(self, told: Floats, channels: NDArray[np.intp], kind: PieceKind) -> None:
        """`told` has the third network's answer for each peak, and `channels` its channel."""
        own, count = [PAINTS.index(color) for color in COLORS[kind]], len(told)
        steps = sigmoid(np.column_stack([told[:, THERE], told[:, layout.ABOVE]]))
        self.unfound = sigmoid(told[:, UNFOUND])
        """That it hides a piece which has no peak."""
        self.levels = steps.cumprod(axis=1)
        # A stack that is taller than the networks can describe gets a piece of any color, which nobody is sure of.
        self.paints = np.full((count, LEVELS + 1, len(own)), 1 / len(own), np.float32)
        self.paints[:, 0], self.paints[:, 1] = stack_paints(softmax(pair_logits(told)[:, own][:, :, own], axis=(1, 2)))
        self.paints[:, 2] = softmax(told[:, layout.PAINT].reshape(count, LEVELS, -1)[:, 2, own])
        single, zoobs = steps[:, 1] < 0.5, channels > 0
        self.paints[single, 0] = softmax(told[:, layout.ALONE][:, own])[single]
        if kind == "zoob":
            # Each ZOOB color has its own peaks, so a doubt between two colors shows as two doubtful candidates.
            self.paints[zoobs] = np.where(np.arange(len(own)) == channels[zoobs, None, None] - 1, 0.996, 0.001)
        self.forms = softmax(told[:, layout.FORM].reshape(count, LEVELS, -1))
