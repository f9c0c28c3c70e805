"""Whether a camera mirrors its pictures. Mirrored tiles can pass for other ones, but match their own far better."""

from collections.abc import Collection

import numpy as np

from vision.tiles.appearance import Mipmap
from vision.tiles.catalog import Catalog
from vision.tiles.fitting import PLAIN_MATCH, Fit, identify

MOST_VOTERS = 6
"""The best fits: every start tile, and two more."""
CLEAR_GAIN = 0.04
"""In match. A start tile with a digit gains 0.05 to 0.15 from being seen the right way round, and other tiles more."""

_FLIP = np.diag([1.0, -1.0, 1.0])


def is_mirrored(picture: Mipmap, catalog: Catalog, fits: Collection[Fit]) -> bool | None:
    """None when no tile is plain to see either way."""
    best = sorted(fits, key=lambda found: -found.match)[:MOST_VOTERS]
    matches = [[identify(picture, catalog, pose, at.part).match for pose in (at.pose, at.pose @ _FLIP)] for at in best]
    gains = [flipped - direct for direct, flipped in matches if max(direct, flipped) > PLAIN_MATCH]
    return sum(gains) > CLEAR_GAIN if gains else None
