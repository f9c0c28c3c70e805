"""The outlines of everything that is printed in one color."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.tiles.appearance import Floats

Contour = cv2.typing.MatLike

LEVELS_APART = (0.11, 0.08, 0.08)
"""In brightness and the two hues, on the logarithmic scale: a shape that stands out by this much is met once."""


def contours(toned: Floats, least_px2: float, most_px2: float) -> Iterator[Contour]:
    """Each shape at every level that separates it from its surroundings, so that plain ones come many times."""
    for plane, step in zip(cv2.split(toned), LEVELS_APART, strict=True):
        for level in np.arange(plane.min() + step / 2, plane.max(), step):
            mask = cv2.compare(plane, float(level), cv2.CMP_GT)  # type: ignore[call-overload]
            for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
                if len(contour) ** 2 > 7 * least_px2 and least_px2 < cv2.contourArea(contour) < most_px2:
                    yield contour


def middle(contour: Contour) -> tuple[float, float]:
    moments = cv2.moments(contour)
    return moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
