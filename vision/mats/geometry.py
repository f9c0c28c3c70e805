"""The printed mat, in millimeters from its outline's top-left corner, x right and y down.

Mats that people have printed must keep working, so nothing here may change.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.sightings import MATS

WIDTH_MM = 260.0
HEIGHT_MM = 180.0
OUTLINE_MM = 0.5
"""The width of the gray line."""
OUTLINE = ((0.0, 0.0), (WIDTH_MM, 0.0), (WIDTH_MM, HEIGHT_MM), (0.0, HEIGHT_MM))
MARKER_MM = 24.0
"""A marker's side, with its black border."""
MARKER_ORIGINS = ((4.0, 4.0), (232.0, 4.0), (232.0, 152.0), (4.0, 152.0))
"""Each marker's top-left corner, clockwise from the mat's top left."""
MARKER_CELLS = 6
DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)


def marker_ids(mat: str) -> range:
    """The ArUco ids of a mat, in the order of `MARKER_ORIGINS`."""
    first = len(MARKER_ORIGINS) * MATS.index(mat)
    return range(first, first + len(MARKER_ORIGINS))


def marker_cells(marker_id: int) -> NDArray[np.bool_]:
    """A marker's six rows of six cells, border included; True is black."""
    return ~np.asarray(DICTIONARY.generateImageMarker(marker_id, MARKER_CELLS), np.bool_)


def marker_corners(place: int) -> NDArray[np.float64]:
    """The corners of a mat's first to fourth marker (0 to 3), clockwise from the marker's top left."""
    return np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64) * MARKER_MM + MARKER_ORIGINS[place]
