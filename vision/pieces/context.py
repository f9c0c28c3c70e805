"""The context network's input, from the features of a mat's detections and the colors in play.

That network weighs all detections together: pieces of one color are of one plastic, upright ones lean alike, players
stack often or never, and two detections may be one piece.

Training passes many mats at once, so every array here may have more axes in front.
"""

from typing import NamedTuple

import numpy as np

from vision.pieces import features, layout
from vision.pieces.layout import FORMS, LEVELS, PAINTS
from vision.pieces.network import Floats
from vision.pieces.peaks import outside_mm, sigmoid, softmax

OUT_OF_PLAY = 0.003
"""How likely a color that is not in play is to turn up on a mat, against one that is."""
THERE = layout.CENTERS.start
"""The column of the logits that says whether the detection is a piece, whatever its channel."""
UNFOUND = THERE + 1
"""The one in which the context network says whether the detection hides a piece that has none of its own."""
USUAL_GAINS = np.array([(1, 0, 4), (0.45, 0.6, 4)], np.float32)
"""On the three `ContextInput.sources`, without and with a close-up. The network adds to them."""


class ContextInput(NamedTuple):
    """For one mat, each part has three axes."""

    detections: Floats
    """A row for each."""
    relations: Floats
    """A row for each detection and each other one, the same however the mat is turned."""
    sources: Floats
    """Three rows for each detection: the detector's logits, the close-up's, and -1 for colors out of play."""
    gains: Floats
    """`USUAL_GAINS` for each of those rows."""


def pair_logits(logits: Floats) -> Floats:
    """By the colors of a stack's lowest piece and of its second."""
    lowest, second = np.split(logits[..., layout.PAINT], LEVELS, axis=-1)[:2]
    return logits[..., layout.PAIR].reshape(*lowest.shape, -1) + lowest[..., None] + second[..., None, :]


def context_input(rows: Floats, out_of_play: Floats) -> ContextInput:
    """`out_of_play` has 1 or 0 for each of `PAINTS`; all 0 if the colors are not known."""
    out = np.broadcast_to(out_of_play[..., None, :], (*rows.shape[:-1], len(PAINTS)))
    sources, gains = _sources(rows, out), USUAL_GAINS[rows[..., features.CHECKED.start].astype(int)]
    both = sources[..., :2, :]
    logits = (gains[..., None, :2] @ both)[..., 0, :]
    priors = 1 - (1 - OUT_OF_PLAY) * out
    alone = softmax(logits[..., layout.ALONE]) * priors
    pairs = softmax(pair_logits(logits), axis=(-2, -1)) * priors[..., None] * priors[..., None, :]
    # Red on cyan looks black, so where black is not in play a stack fits better than one piece.
    fit_alone, fit_stacked = alone.sum(axis=-1, keepdims=True), pairs.sum(axis=(-2, -1))[..., None]
    alone, pairs = alone / fit_alone, pairs / fit_stacked[..., None]
    parts = [
        rows[..., : features.CENTER.start],
        rows[..., features.UP.stop :],
        sigmoid(both[..., THERE]),
        sigmoid(both[..., layout.ABOVE.start]),
        softmax(logits[..., layout.FORM][..., : len(FORMS)]),
        alone,
        pairs.sum(axis=-1) + pairs.sum(axis=-2),
        np.trace(pairs, axis1=-2, axis2=-1)[..., None],
        np.log(fit_alone),
        np.log(fit_stacked),
        out,
        np.linalg.norm(rows[..., features.UP], axis=-1, keepdims=True),
        np.maximum(outside_mm(rows[..., None, features.CENTER]), -30),
    ]
    detections = np.concatenate(parts, axis=-1, dtype=np.float32)[..., None, :, :]
    relations = _relations(rows, logits, alone)
    return ContextInput(detections, relations, sources.swapaxes(-2, -3), gains.swapaxes(-1, -2)[..., None])


def _sources(rows: Floats, out: Floats) -> Floats:
    sources = np.zeros((*rows.shape[:-1], 3, layout.PAIR.stop), np.float32)
    first, close, unplayed = (sources[..., at, :] for at in range(3))
    first[..., layout.DESCRIBED], close[...] = rows[..., features.FIRST], rows[..., features.CLOSE]
    first[..., THERE] = rows[..., features.PEAK.start]
    close[..., THERE] = (close[..., layout.CENTERS] * rows[..., features.CHANNEL]).sum(axis=-1)
    sources[..., UNFOUND] = 0
    unplayed[..., layout.PAINT] = -np.tile(out, LEVELS)
    return sources


def _gaps(values: Floats) -> Floats:
    """From each detection's value to each other's."""
    return values[..., None, :] - values[..., None]


def _likeness(rows: Floats) -> Floats:
    return rows @ rows.swapaxes(-1, -2)


def _relations(rows: Floats, logits: Floats, colors: Floats) -> Floats:
    """Each is about 1 where it matters."""

    def gaps(part: slice) -> list[Floats]:
        return [_gaps(rows[..., column]) for column in range(part.start, part.stop)]

    up, zoob = features.unit(rows[..., features.UP]), rows[..., features.CHANNEL][..., :1] == 0
    (x, y), (lean_x, lean_y), tints = gaps(features.CENTER), gaps(features.UP), gaps(features.TINT)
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
        2 * np.where(zoob, _likeness(rows[..., features.CHANNEL]), _likeness(colors)),
        *(2 * np.tanh(tint) for tint in tints),
        2 * np.exp(-4 * np.sqrt(sum(tint * tint for tint in tints))),
        np.tanh(2 * _gaps(rows[..., features.AREAS.start + 1])),
        np.tanh(_gaps(logits[..., THERE]) / 3),
        2 * sigmoid(logits[..., None, :, THERE]),
        2 * sigmoid(logits[..., None, :, layout.ABOVE.start]),
    )
    return np.stack(parts, axis=-1, dtype=np.float32)
