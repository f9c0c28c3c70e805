"""What is known of each detection on a mat, as a row of numbers for the context network."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from vision.pieces import layout
from vision.pieces.layout import CELL_MM, LEFT_MM, PAINTS, TOP_MM, VIEW_CELLS
from vision.pieces.network import Floats
from vision.pieces.peaks import PLACES, Peak
from vision.pieces.tints import TINT_FLOOR
from vision.pieces.view import LitView
from vision.sightings import COLORS

_GRID = np.stack(np.meshgrid(np.arange(-4, 5), np.arange(-2, 3))).reshape(2, -1)
SAMPLES_MM = np.array([_GRID * [[5], [5]] + [[5], [0]], _GRID * [[9], [7]]], np.float32)
"""Where a pyramid's and a ZOOB's colors are sampled: along the way that a close-up turns to the top, and across it."""
AROUND_MM = np.array([14, 30, 300], np.float32)
"""How far around a detection the area of its color is summed. Two pieces that make one detection have more of it."""

CLOSE, CHECKED, FIRST, PEAK, CHANNEL, CENTER, UP, TINT, AREAS, SAMPLES, NOISE, AGAIN = layout.side_by_side(
    layout.PAIR.stop,  # the close-up's logits, or zeros
    1,  # whether there is one
    layout.DESCRIBED.stop,  # the detector's
    1,  # and its logit for this peak
    layout.CENTERS.stop,  # 1 for its channel
    2,  # in millimeters
    2,  # what a close-up turns to the top
    3,  # this, the areas and the noise as logarithms
    len(AROUND_MM),
    4 * _GRID.shape[1],  # the tint at each, and how likely the detection's own color shows there
    1,
    1,  # whether the logits are the mean of several looks
)
WIDTH = AGAIN.stop
_ZOOB_SURFACES = np.array([0, *map(PAINTS.index, COLORS["zoob"])])


def unit(ways: Floats) -> Floats:
    return np.asarray(ways / (np.linalg.norm(ways, axis=-1, keepdims=True) + 1e-3), np.float32)


def features(
    view: LitView, surfaces: Floats, peaks: Sequence[Peak], ups: ArrayLike, tints: ArrayLike, *, again: bool
) -> Floats:
    """A row for each peak, without a close-up. `surfaces` has the probability of each of `SURFACES` in each cell."""
    rows, channels = np.zeros((len(peaks), WIDTH), np.float32), np.array([peak.channel for peak in peaks])
    rows[:, FIRST], rows[:, PEAK] = [peak.logits for peak in peaks], [[peak.logit] for peak in peaks]
    rows[:, CHANNEL] = channels[:, None] == np.arange(layout.CENTERS.stop)
    rows[:, CENTER], rows[:, UP] = [peak.center for peak in peaks], ups
    rows[:, TINT] = np.log(np.add(tints, TINT_FLOOR))
    rows[:, NOISE], rows[:, AGAIN] = np.log(view.noise + 0.003), again

    x, y = rows[:, CENTER].T[..., None]
    own = np.where(channels, _ZOOB_SURFACES[channels], rows[:, FIRST][:, layout.ALONE].argmax(axis=1))
    across, down = (
        np.exp(-0.5 * (gaps[:, None] / AROUND_MM[:, None]) ** 2) for gaps in (PLACES[0, 0] - x, PLACES[1, :, 0] - y)
    )
    rows[:, AREAS] = np.log((down @ surfaces[own] * across).sum(axis=2) + 5)

    (along, aside), (up_x, up_y) = (
        SAMPLES_MM[np.minimum(channels, 1)].transpose(1, 0, 2),
        unit(rows[:, UP]).T[..., None],
    )
    column = ((x + along * up_x - aside * up_y - LEFT_MM) / CELL_MM).astype(int).clip(0, VIEW_CELLS[1] - 1)
    row = ((y + along * up_y + aside * up_x - TOP_MM) / CELL_MM).astype(int).clip(0, VIEW_CELLS[0] - 1)
    sampled = np.log(view.tints.of_cells(row, column) + TINT_FLOOR).reshape(len(peaks), -1)
    rows[:, SAMPLES] = np.hstack([sampled, surfaces[own[:, None], row, column]])
    return rows


def with_close_ups(rows: Floats, close_ups: Mapping[int, Floats]) -> Floats:
    rows = rows.copy()
    for at, logits in close_ups.items():
        rows[at, CLOSE], rows[at, CHECKED] = logits, 1
    return rows
