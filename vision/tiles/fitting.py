"""From a rough guess at a tile to its exact place and a name that no rival comes close to."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import cv2
import numpy as np

from vision.tiles.appearance import Floats, Matrix, Mipmap, blurred, energy, pattern, unit, window
from vision.tiles.catalog import CELL_PX, GRASS_SHARE, SHARP_PX, SOFT_PX, Catalog, turning

SLACK_PX = 8
"""How far a fit may wander from its guess: a third of a cell."""
STEPS = {SOFT_PX: 5, SHARP_PX: 3}
SETTLED_PX = {SOFT_PX: 0.5, SHARP_PX: 0.2}
OUTLIER_ENERGY = 0.6
"""A difference of this size, where a pattern's own energy is 1, quarters a pixel's say. Visitors get next to none."""
STIFFNESS = 0.01
"""Of a whole tile's evidence: the pull toward the guessed shape, which holds a tile that is half covered."""
PLAIN_MATCH = 0.75
"""No other tile could lie on the same ground and match better."""
RUNNERS_UP = 3
HOPELESS_MATCH = 0.3
"""After the soft steps. It saves the sharp ones for what might be a tile."""
ART_CONTRAST, FADED_SHARE = 0.3, 0.25
"""A pixel whose tone is this far from the grass is art. It is missing if under this share of that distance shows."""
MISSING_WEIGHT = 0.7
"""What a tile with all its art missing loses in match. Next to none is missing from the right one."""


@dataclass(frozen=True, eq=False)
class Fit:
    """A tile's reference picture, aligned with what the camera sees."""

    name: str
    pose: Matrix
    """From the tile's own cells to the picture's pixels."""
    match: float
    """The correlation with the reference: near 1 in plain view, and less by the share that is covered or missing."""
    lead: float
    """The same, taken only where the reference differs from its closest rival. Near 0 when the tile could be either."""
    cells: tuple[float, ...]
    """The correlation of each cell."""
    part: int | None = None
    """The one cell that `match` and `lead` go by, or its outer end, when the other may be under a marker."""

    @property
    def middle(self) -> Matrix:
        return self.pose[:2, 2]

    @property
    def resemblance(self) -> float:
        """The correlation, whatever is missing: how much it looks like some tile, if not this one."""
        return sum(self.cells) / len(self.cells) if self.part is None else self.match


def fit(picture: Mipmap, catalog: Catalog, name: str, guess: Matrix, part: int | None = None) -> Fit:
    """The tile that lies near `guess`, which may turn out to be another than `name`."""
    found = identify(picture, catalog, _align(picture, catalog, name, guess, part), part)
    if found.name != name and found.resemblance > HOPELESS_MATCH:
        return identify(picture, catalog, _align(picture, catalog, found.name, found.pose, found.part), found.part)
    return found


def refit(picture: Mipmap, catalog: Catalog, doubtful: Fit) -> Fit:
    """The best of the runners-up, each fitted in its turn. A fit to the wrong tile can end a little askew."""
    toned = picture.sample(doubtful.pose @ catalog.window, catalog.size)
    matches = _less_missing(catalog.rivals[catalog.whole] @ unit(pattern(toned, SHARP_PX).ravel()), toned, catalog)
    fits = [doubtful]
    for rival in np.argsort(matches)[-1 - RUNNERS_UP : -1]:
        tile, turn = divmod(int(rival), len(catalog.quarter_turns))
        guess = doubtful.pose @ turning(catalog.quarter_turns[turn] * math.pi / 2)
        fits.append(identify(picture, catalog, _align(picture, catalog, catalog.names[tile], guess, None)))
    return max(fits, key=lambda found: found.match)


def identify(
    picture: Mipmap, catalog: Catalog, pose: Matrix, part: int | None = None, elsewhere: Collection[str] = ()
) -> Fit:
    """The tile that best explains exactly this place. It needs no lead over those that lie `elsewhere`."""
    toned = picture.sample(pose @ catalog.window, catalog.size)
    seen = pattern(toned, SHARP_PX)
    views = [catalog.whole] if part is None else [catalog.halves[part], catalog.ends[part]]
    vectors = {columns: unit(seen[:, slice(*columns)].ravel()) for columns in (*views, *catalog.halves)}
    view, matches = max(((view, catalog.rivals[view] @ vectors[view]) for view in views), key=lambda at: at[1].max())
    matches = _less_missing(matches, toned, catalog) if part is None else matches
    best = int(matches.argmax())
    leads = (matches[best] - matches) / np.maximum(1 - catalog.likeness[view][best], 1e-3)
    leads[best] = 1
    leads.reshape(len(catalog.names), -1)[[catalog.names.index(name) for name in elsewhere]] = 1
    cells = tuple(float(catalog.rivals[half][best] @ vectors[half]) for half in catalog.halves)
    tile, turn = divmod(best, len(catalog.quarter_turns))
    if turn:
        pose, cells = pose @ turning(catalog.quarter_turns[turn] * math.pi / 2), cells[::-1]
        part = None if part is None else catalog.length - 1 - part
    return Fit(catalog.names[tile], pose, float(matches[best]), float(leads.min()), cells, part)


def _less_missing(matches: Floats, toned: Floats, catalog: Catalog) -> Floats:
    """Each rival's match, less for the share of its art in whose place there is bare grass. No cover explains that."""
    if not HOPELESS_MATCH < matches.max() < PLAIN_MATCH:
        return matches
    pixels = toned.reshape(-1, 3)
    grass = np.argsort(catalog.art[matches.argmax()])[: round(GRASS_SHARE * len(pixels))]
    shown = np.linalg.norm(pixels - np.median(pixels[grass], axis=0), axis=1)
    art = catalog.art > ART_CONTRAST
    missing = (art & (shown < FADED_SHARE * catalog.art)).sum(axis=1) / np.maximum(art.sum(axis=1), 1)
    return np.asarray(matches - MISSING_WEIGHT * missing, np.float32)


def _align(picture: Mipmap, catalog: Catalog, name: str, guess: Matrix, part: int | None) -> Matrix:
    """Inverse compositional Lucas-Kanade, with weights that leave out what covers the tile."""
    width, height = catalog.size
    surround = window(-(width / 2 + SLACK_PX) / CELL_PX, -(height / 2 + SLACK_PX) / CELL_PX, CELL_PX)
    toned = picture.sample(guess @ surround, (width + 2 * SLACK_PX, height + 2 * SLACK_PX))
    to_toned, reach = np.linalg.inv(surround), np.array([catalog.length / 2, 0.5, 1])
    shift, columns = np.eye(3), slice(*(catalog.whole if part is None else catalog.halves[part]))
    for sigma, steps in STEPS.items():
        wanted = catalog.patterns[sigma][catalog.names.index(name)]
        slopes, wanted = _slopes(wanted, catalog)[:, :, columns].reshape(6, -1), wanted[:, columns]
        stiffness = STIFFNESS * np.einsum("ij,ij->i", slopes, slopes) * (1, 1, 0.1, 1, 1, 0.1)
        for _ in range(steps):
            cut = cv2.warpAffine(
                toned,
                (to_toned @ shift @ catalog.window)[:2],
                catalog.size,
                flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
                borderMode=cv2.BORDER_REPLICATE,
            )
            seen = pattern(np.asarray(cut, np.float32), sigma)[:, columns]
            error = seen - wanted
            say = 1 / (1 + blurred(energy(error), 1.5) / OUTLIER_ENERGY) ** 2
            weighted = slopes * np.repeat(say.ravel(), 3)
            pull = stiffness * _strain(shift)
            step = cv2.solve(weighted @ slopes.T + np.diag(stiffness + 1e-6), weighted @ error.ravel() + pull)[1]
            update = np.eye(3)
            update[:2] += step.reshape(2, 3)
            shift = shift @ cv2.invert(update)[1]
            if (np.abs(step).reshape(2, 3) @ reach).max() < SETTLED_PX[sigma] / CELL_PX:
                break
        if unit(seen.ravel()) @ unit(wanted.ravel()) < HOPELESS_MATCH:
            break
    return np.asarray(guess @ shift)


def _strain(shift: Matrix) -> Matrix:
    """How a transform stretches and shears, leaving out how it moves and turns."""
    shear = (shift[0, 1] + shift[1, 0]) / 2
    return np.array([shift[0, 0] - 1, shear, 0, shear, shift[1, 1] - 1, 0])


def _slopes(wanted: Floats, catalog: Catalog) -> Floats:
    """How the pattern changes with each of the six numbers of an affine transform."""
    width, height = catalog.size
    x = np.repeat((np.arange(width, dtype=np.float32) + 0.5 - width / 2) / CELL_PX, 3).reshape(width, 3)
    y = ((np.arange(height, dtype=np.float32) + 0.5 - height / 2) / CELL_PX)[:, None, None]
    across, down = (cv2.Sobel(wanted, -1, dx, 1 - dx, ksize=1, scale=CELL_PX / 2) for dx in (1, 0))
    return np.array([across * x, across * y, across, down * x, down * y, down], np.float32)
