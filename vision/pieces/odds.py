"""From what the networks say of each peak to probabilities that can be trusted."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from vision.pieces import layout
from vision.pieces.kinship import among_kin
from vision.pieces.layout import LEVELS, PAINTS
from vision.pieces.network import Floats
from vision.pieces.peaks import Peak, sigmoid, softmax
from vision.pieces.stacks import pairs_in_play, stack_chances, stack_paints
from vision.sightings import COLORS, PieceKind


class Blend(NamedTuple):
    """The gains on the first network's logit and on the close-up's, and a bias."""

    first: float
    close: float
    bias: float = 0.0


UNCHECKED = {
    "pyramid": Blend(1.37, 0.0, 0.38),
    "zoob": Blend(1.26, 0.0, -0.45),
    "stack": Blend(0.98, 0.0, -0.44),
    "taller": Blend(0.7, 0.0, -0.16),
    "twin": Blend(1.39, 0.0, 1.64),
    "color": Blend(0.98, 0.0),
    "pair": Blend(1.02, 0.0),
}
CHECKED = {
    "pyramid": Blend(0.84, 0.61, -0.35),
    "zoob": Blend(0.57, 0.64, -0.56),
    "stack": Blend(0.36, 0.77, -0.73),
    "taller": Blend(0.0, 0.87, 0.6),
    "twin": Blend(1.11, 0.66, 1.72),
    "color": Blend(0.45, 0.59),
    "pair": Blend(0.15, 0.79),
}
"""For a peak without and with a close-up, as `python -m training.calibrate` fits them on held-out scenes."""

TWIN_MM = 16.0
THERE = layout.CENTERS.start
"""The column of `logits` that holds a peak's own logit, whatever its channel."""


def _columns(question: str, *, zoob: bool) -> list[int]:
    """Those of `logits` that one of the blends is for; none if it is not about this kind of peak."""
    every = list(range(layout.PAIR.stop))
    above, pairs = every[layout.ABOVE], every[layout.PAINT] + every[layout.PAIR]
    if zoob:
        return {"zoob": [THERE], "twin": above}.get(question, [])
    asked = {"pyramid": [THERE], "stack": above[:1], "taller": above[1:], "color": every[layout.ALONE], "pair": pairs}
    return asked.get(question, [])


def _gains(blends: Mapping[str, Blend], rest: Blend, *, zoob: bool) -> Floats:
    gains = np.tile(np.array(rest, np.float32), (layout.PAIR.stop, 1))
    for question, blend in blends.items():
        gains[_columns(question, zoob=zoob)] = blend
    return gains.T


_GAINS = np.array(
    [
        [_gains(blends, rest, zoob=zoob) for zoob in (False, True)]
        for blends, rest in ((UNCHECKED, Blend(1, 0)), (CHECKED, Blend(0.5, 0.5)))
    ]
)


def _twin_logit(peak: Peak, peaks: Sequence[Peak]) -> float:
    """That a ZOOB which the first network sees on top of this one has a peak of its own, and is counted there."""
    kin = (other for other in peaks if other.channel == peak.channel and other is not peak)
    return max((other.logit for other in kin if math.dist(other.center, peak.center) < TWIN_MM), default=-math.inf)


def logits(peaks: Sequence[Peak], close_ups: Mapping[int, Floats]) -> tuple[Floats, Floats]:
    """What each network says, with a row for each peak and the columns of a close-up's answer. Zeros say nothing."""
    first, close = np.zeros((2, len(peaks), layout.PAIR.stop), np.float32)
    for at, peak in enumerate(peaks):
        first[at, layout.DESCRIBED] = peak.told
        first[at, THERE] = peak.logit
        if peak.channel:
            first[at, layout.ABOVE] = np.minimum(peak.told[layout.ABOVE], -_twin_logit(peak, peaks))
    for at, told in close_ups.items():
        close[at] = told
        close[at, THERE] = told[layout.CENTERS][peaks[at].channel]
    return first, close


def pair_logits(told: Floats, own: Sequence[int]) -> Floats:
    """By peak, and by which of these paints the lowest and the second piece of its stack have."""
    paints = told[:, layout.PAINT].reshape(len(told), LEVELS, -1)[:, :, own]
    pairs = told[:, layout.PAIR].reshape(len(told), len(PAINTS), -1)[:, own][:, :, own]
    return np.asarray(pairs + paints[:, 0, :, None] + paints[:, 1, None])


class Odds:
    """By peak and by level of its stack: whether a piece is there, its color and its form."""

    def __init__(
        self, peaks: Sequence[Peak], close_ups: Mapping[int, Floats], kind: PieceKind, colors: Collection[str]
    ) -> None:
        channels = np.array([peak.channel for peak in peaks], int)
        zoobs, checked = channels > 0, np.array([at in close_ups for at in range(len(peaks))], int)
        first, close = logits(peaks, close_ups)
        gains = _GAINS[checked, zoobs.astype(int)]
        told = gains[:, 0] * first + gains[:, 1] * close + gains[:, 2]
        own = [PAINTS.index(color) for color in COLORS[kind]]
        alone, above = softmax(told[:, layout.ALONE][:, own]), told[:, layout.ABOVE]
        pairs = softmax(pair_logits(told, own).reshape(len(peaks), -1)).reshape(len(peaks), len(own), -1)
        in_play, lift = [color in colors for color in COLORS[kind]], np.zeros(len(peaks), np.float32)
        # A taught color may look like any, so with one in play the list says nothing.
        known = kind == "pyramid" and 0 < len(colors) == sum(in_play)
        if known:
            pairs, lift = pairs_in_play(pairs, alone, in_play)
        there = sigmoid(told[:, THERE])
        self.raw_stacked = sigmoid(above[:, 0] + lift * ~zoobs)
        """Before the habits of this mat's owner are weighed in."""
        stacked = np.where(zoobs, self.raw_stacked, stack_chances(above[:, 0] + lift, there * ~zoobs))
        # The levels past the second are no matter of habit, so they keep their odds against it.
        further = np.minimum.accumulate(sigmoid(above), axis=1) / sigmoid(above[:, :1])
        self.levels = there[:, None] * np.column_stack([np.ones(len(peaks)), stacked[:, None] * further])
        # A stack that is taller than the networks can describe gets a piece of any color, which nobody is sure of.
        self.paints = np.full((len(peaks), LEVELS + 1, len(own)), 1 / len(own), np.float32)
        self.paints[:, 0], self.paints[:, 1] = stack_paints(pairs)
        self.paints[:, 2] = softmax(told[:, layout.PAINT].reshape(len(peaks), LEVELS, -1)[:, 2, own])
        if known:
            alone = among_kin(alone, there * (1 - stacked) * ~zoobs, in_play)
        self.paints[stacked < 0.5, 0] = alone[stacked < 0.5]
        if kind == "zoob":
            # Each ZOOB color has its own peaks, so a doubt between two colors shows as two doubtful candidates.
            self.paints[zoobs] = np.where(np.arange(len(own)) == channels[zoobs, None, None] - 1, 0.996, 0.001)
        self.forms = softmax(told[:, layout.FORM].reshape(len(peaks), LEVELS, -1))
