"""One mat from straight above, with the place of each piece: for a player who cannot tell the colors apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.mats.geometry import OUTLINE
from vision.sightings import Piece


@dataclass(frozen=True, slots=True)
class Portrait:
    jpeg: bytes
    pieces: Sequence[tuple[str, float, float]]
    """Each one's color, and its place as shares of the picture's width and height."""


def places(pieces: Sequence[Piece], margin_mm: float) -> list[tuple[str, float, float]]:
    """Where the pieces are in a picture of their mat's outline and this margin."""
    corner, size = np.min(OUTLINE, axis=0) - margin_mm, np.ptp(OUTLINE, axis=0) + 2 * margin_mm
    shares = ((piece.color, (np.array([piece.x, piece.y]) - corner) / size) for piece in pieces)
    return [(color, float(x), float(y)) for color, (x, y) in shares]
