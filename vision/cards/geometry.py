"""The printed cards and the sheet that they are discarded on, in millimeters from the top left.

Decks that people have printed must keep working, so nothing here may change.
"""

from itertools import combinations

MARKER_MM = 22.0

CARD_MM = (63.0, 88.0)
CARD_ORIGINS = ((7.0, 60.0), (34.0, 60.0))
"""Of a card's two markers. Both lie well inside it, so that a card dropped askew still hides those below."""
CARD_MARKERS = dict(enumerate(combinations(range(28, 45), 2), start=1))
"""Each card has a number and a pair of markers of its own, so that it is told from its twin."""

SHEET_MM = 160.0
SHEET_ORIGINS = {46: (4.0, 4.0), 47: (134.0, 4.0), 48: (134.0, 134.0), 49: (4.0, 134.0)}
"""Only cards on this sheet are read, and never those in a hand. Its markers stay clear of a card at any angle."""
EMPTY_MARKER = 45
EMPTY_ORIGIN = (69.0, 69.0)
"""Any card hides this marker, which tells an empty pile from one that cannot be read."""
