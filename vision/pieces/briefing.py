"""From the clues on a mat and the colors in play to what the third network takes.

Training passes many mats at once, so every array here may have more axes in front.
"""

from typing import NamedTuple

import numpy as np

from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import clues, layout
from vision.pieces.layout import FORMS, LEVELS, PAINTS
from vision.pieces.network import Floats
from vision.pieces.peaks import sigmoid, softmax

OUT_OF_PLAY = 0.003
"""How likely a color that is not in play is to turn up on a mat, against one that is."""
THERE = layout.CENTERS.start
"""The column of an answer that says whether the find is a piece, whatever its channel."""
UNFOUND = THERE + 1
"""The one in which the third network says whether this find hides a piece that has no find of its own."""
USUAL_GAINS = np.array([(1, 0, 4), (0.45, 0.6, 4)], np.float32)
"""On the three `Brief.sources`, without and with a close-up. The network learns what to add to them for each find."""


class Brief(NamedTuple):
    """The context network's input for one mat."""

    finds: Floats
    """A row for each find."""
    relations: Floats
    """A row for each find and each other one, the same however the mat is turned."""
    sources: Floats
    """For each find three rows laid out as a close-up's answer: the two networks', and -1 for colors out of play."""
    gains: Floats
    """For each find, its row of `USUAL_GAINS`."""


def pair_logits(told: Floats) -> Floats:
    """By the colors of a stack's lowest piece and of its second."""
    lowest, second = np.split(told[..., layout.PAINT], LEVELS, axis=-1)[:2]
    return told[..., layout.PAIR].reshape(*lowest.shape, -1) + lowest[..., None] + second[..., None, :]


def brief(rows: Floats, out_of_play: Floats) -> Brief:
    """`out_of_play` has 1 or 0 for each of `PAINTS`; all 0 if the colors are not known."""
    out = np.broadcast_to(out_of_play[..., None, :], (*rows.shape[:-1], len(PAINTS)))
    sources, gains = _sources(rows, out), USUAL_GAINS[rows[..., clues.CHECKED.start].astype(int)]
    both = sources[..., :2, :]
    told = (gains[..., None, :2] @ both)[..., 0, :]
    priors = 1 - (1 - OUT_OF_PLAY) * out
    alone = softmax(told[..., layout.ALONE]) * priors
    pairs = softmax(pair_logits(told), axis=(-2, -1)) * priors[..., None] * priors[..., None, :]
    # Red on cyan looks black, so where black is not in play a stack fits better than one piece.
    fit_alone, fit_stacked = alone.sum(axis=-1, keepdims=True), pairs.sum(axis=(-2, -1))[..., None]
    alone, pairs = alone / fit_alone, pairs / fit_stacked[..., None]
    outside = np.abs(rows[..., clues.CENTER] - (WIDTH_MM / 2, HEIGHT_MM / 2)) - (WIDTH_MM / 2, HEIGHT_MM / 2)
    parts = [
        rows[..., : clues.CENTER.start],
        rows[..., clues.UP.stop :],
        sigmoid(both[..., THERE]),
        sigmoid(both[..., layout.ABOVE.start]),
        softmax(told[..., layout.FORM][..., : len(FORMS)]),
        alone,
        pairs.sum(axis=-1) + pairs.sum(axis=-2),
        np.trace(pairs, axis1=-2, axis2=-1)[..., None],
        np.log(fit_alone),
        np.log(fit_stacked),
        out,
        np.linalg.norm(rows[..., clues.UP], axis=-1, keepdims=True),
        outside.max(axis=-1, keepdims=True, initial=-30),
    ]
    return Brief(np.concatenate(parts, axis=-1, dtype=np.float32), _relations(rows, told, alone), sources, gains)


def _sources(rows: Floats, out: Floats) -> Floats:
    sources = np.zeros((*rows.shape[:-1], 3, layout.PAIR.stop), np.float32)
    first, close, unplayed = (sources[..., at, :] for at in range(3))
    first[..., layout.DESCRIBED], close[...] = rows[..., clues.FIRST], rows[..., clues.CLOSE]
    first[..., THERE] = rows[..., clues.PEAK.start]
    close[..., THERE] = (close[..., layout.CENTERS] * rows[..., clues.CHANNEL]).sum(axis=-1)
    sources[..., UNFOUND] = 0
    unplayed[..., layout.PAINT] = -np.tile(out, LEVELS)
    return sources


def _gaps(values: Floats) -> Floats:
    """From each find's value to each other's."""
    return values[..., None, :] - values[..., None]


def _likeness(rows: Floats) -> Floats:
    return rows @ rows.swapaxes(-1, -2)


def _relations(rows: Floats, told: Floats, colors: Floats) -> Floats:
    """Each is about 1 where it matters."""

    def gaps(part: slice) -> list[Floats]:
        return [_gaps(rows[..., column]) for column in range(part.start, part.stop)]

    up, zoob = clues.unit(rows[..., clues.UP]), rows[..., clues.CHANNEL][..., :1] == 0
    (x, y), (lean_x, lean_y), tints = gaps(clues.CENTER), gaps(clues.UP), gaps(clues.TINT)
    apart, along, turned = np.sqrt(x * x + y * y), x * up[..., :1] + y * up[..., 1:], _likeness(up)
    near = np.exp(apart / -25)
    parts = np.broadcast_arrays(
        2 * near,
        2 * np.exp(apart / -8),
        2 * (apart == 0),
        apart / 100,
        np.where(zoob, np.abs(along), along) * near / 5,
        np.abs(y * up[..., :1] - x * up[..., 1:]) * near / 5,
        np.where(zoob, np.abs(turned), turned),
        np.tanh((lean_x * up[..., :1] + lean_y * up[..., 1:]) / 2),
        np.tanh(np.sqrt(lean_x * lean_x + lean_y * lean_y) / 2),
        2 * np.where(zoob, _likeness(rows[..., clues.CHANNEL]), _likeness(colors)),
        *(2 * np.tanh(tint) for tint in tints),
        2 * np.exp(-4 * np.sqrt(sum(tint * tint for tint in tints))),
        np.tanh(2 * _gaps(rows[..., clues.AREAS.start + 1])),
        np.tanh(_gaps(told[..., THERE]) / 3),
        2 * sigmoid(told[..., None, :, THERE]),
        2 * sigmoid(told[..., None, :, layout.ABOVE.start]),
    )
    return np.stack(parts, axis=-1, dtype=np.float32)
