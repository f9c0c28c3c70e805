"""Pyramids of one color are of one plastic, so they look alike, even where it is open which color that is."""

from collections.abc import Sequence

import numpy as np

from vision.pieces.network import Floats

FAINTEST_LOG = -10.0
"""A color that is less likely than this, against the likeliest, says no more about a piece's looks."""
ALIKE = 2.5
"""Between two pieces' lists of log probabilities: the distance at which their likeness falls to a third."""
LEAST_LIKENESS = 0.01
UNSEEN = 0.3
"""Each color has this much of one more piece, of the usual likeness. One that is not on the mat so gains nothing."""
GAIN = 1.5
"""With these, held-out scenes have a tenth fewer misnamed pyramids."""


def among_kin(paints: Floats, single: Floats, in_play: Sequence[bool]) -> Floats:
    """Each find's colors, weighed by how like it the others of each color are. `single`: it is one lone pyramid.

    A red that could be orange is red when it looks more like the reds beside it. Colors out of play are left alone.
    """
    logs = np.log(paints + 1e-12)
    looks = np.maximum(logs - logs.max(axis=1, keepdims=True), FAINTEST_LOG)
    likeness = np.exp(-np.linalg.norm(looks[:, None] - looks, axis=2) / ALIKE) + LEAST_LIKENESS
    played = paints[:, in_play] + 1e-12
    totals = played.sum(axis=1, keepdims=True)
    shares, others = played / totals, 1 - np.eye(len(paints))
    members = shares * single[:, None]
    alike, counts = (likeness * others) @ members, others @ members
    usual = ((shares * alike).sum(axis=1, keepdims=True) + 1e-9) / ((shares * counts).sum(axis=1, keepdims=True) + 1e-9)
    weighed = played * ((alike + UNSEEN * usual) / (counts + UNSEEN)) ** GAIN
    named = paints.copy()
    named[:, in_play] = weighed / weighed.sum(axis=1, keepdims=True) * totals
    return named
