"""The direction in which a ZOOB piece lies, chosen among evenly spread ones."""

import numpy as np
from numpy.typing import NDArray


def headings(step_degrees: float) -> NDArray[np.float64]:
    """Unit vectors over half a turn, one to a row."""
    angles = np.radians(np.arange(0, 180, step_degrees))
    return np.column_stack([np.cos(angles), np.sin(angles)])


def best_heading(fits: NDArray[np.floating]) -> int:
    """The row of `headings` that fits best together with its two neighbors. The last lies next to the first."""
    return int((np.roll(fits, -1) + fits + np.roll(fits, 1)).argmax())
