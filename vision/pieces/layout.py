"""What the network is shown and what it answers. Training and reading share these, so a change needs new weights."""

import numpy as np

from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.sightings import COLORS

PX_PER_MM = 1.28
"""The smallest pyramid is 18 pixels wide, and the edges of a clear one still show."""
VIEW_WIDTH_PX = 384
VIEW_HEIGHT_PX = 288
LEFT_MM = (WIDTH_MM - VIEW_WIDTH_PX / PX_PER_MM) / 2
TOP_MM = (HEIGHT_MM - VIEW_HEIGHT_PX / PX_PER_MM) / 2
"""The view reaches some 20 mm past the outline, for the tips of leaning pyramids and for hands."""
FIELD = np.s_[
    round(-TOP_MM * PX_PER_MM) : round((HEIGHT_MM - TOP_MM) * PX_PER_MM),
    round(-LEFT_MM * PX_PER_MM) : round((WIDTH_MM - LEFT_MM) * PX_PER_MM),
]
"""The part of a view inside the outline."""
CELL_PX = 4
"""The network answers once for every square of this side."""
CELL_MM = CELL_PX / PX_PER_MM
VIEW_CELLS = (VIEW_HEIGHT_PX // CELL_PX, VIEW_WIDTH_PX // CELL_PX)

PAINTS = (*COLORS["pyramid"], "silver")
SIZES = ("small", "medium", "large")
FORMS = (*SIZES, "stranger")
"""A stranger is a small thing that is no piece: a sweet, a die, a brick."""
SURFACES = (*PAINTS, "bare", "cover", "heap")
LEVELS = 3
"""The tallest stack of pyramids that is counted."""


def side_by_side(*widths: int) -> list[slice]:
    return [slice(sum(widths[:i]), sum(widths[: i + 1])) for i in range(len(widths))]


CENTERS, REST, ABOVE, PAINT, FORM, ALONE, SURFACE = side_by_side(
    1 + len(COLORS["zoob"]),  # a center is here: of a pyramid or stranger, then of a ZOOB piece of each color
    2,  # from this cell to where that piece rests, in units of REST_UNIT_MM
    LEVELS,  # one more piece is on top of it, two more, three more
    LEVELS * len(PAINTS),  # of a stack, from the lowest piece up
    LEVELS * len(FORMS),
    len(PAINTS),  # of a piece that is no part of a stack
    len(SURFACES),  # what is seen in this cell
)
CHANNELS = SURFACE.stop
DESCRIBED = slice(0, SURFACE.start)
REST_UNIT_MM = 4.0

FEATURES = 48
"""The network's body gives every cell this many features, a rough guess at `CENTERS`, and `SURFACE`."""
LIT = -4.0
"""The rough logit, 2 %, from which a cell is handed to the describer, which answers all of `DESCRIBED`."""
TAPS = ((0, 0), *((y * far, x * far) for far in (2, 4, 7) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y))
"""The cells around it whose features the describer takes, in steps down and across."""

CLOSE_UP_PX = (64, 80)
"""Width and height. The close-up network sees one detection at this size: blue, green, red, and marks on the others."""
PAIR = slice(DESCRIBED.stop, DESCRIBED.stop + len(PAINTS) ** 2)
"""It answers `DESCRIBED` and this: what adds to `PAINT` for each pair of colors of a stack's lowest two pieces."""
