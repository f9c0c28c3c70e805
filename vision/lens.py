"""A lens's radial distortion, measured on flat things whose true shape is known."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.frames import Picture

Points = NDArray[np.float64]

BARRELS = np.linspace(-0.1, 0.6, 29)
"""From a little pincushion to well past a wide-angle camera's barrel."""
CLEARLY_BETTER = 0.6
"""A lens has to leave under this share of a straight one's misfit, since a warped sheet can mimic a slight one."""
MAP_STEP_PX = 8


@dataclass(frozen=True, slots=True)
class LensDistortion:
    """Converts between a picture's pixels and those of a lens that keeps lines straight."""

    size: tuple[int, ...] = (1, 1)
    """The picture's width and height."""
    barrel: float = 0.0
    """By what share a straight lens would show the picture's corners farther from its middle."""

    def straighten(self, pixels: ArrayLike) -> Points:
        middle, offsets, squared = self._from_middle(pixels)
        return middle + offsets * (1 + self.barrel * squared)

    def bend(self, straight: ArrayLike) -> Points:
        middle, offsets, squared = self._from_middle(straight)
        bulge, scale = np.maximum(self.barrel * squared, -0.14), np.ones_like(squared)
        for _ in range(4 if self.barrel else 0):  # Newton's method.
            scale -= (scale + bulge * scale**3 - 1) / (1 + 3 * bulge * scale**2)
        return middle + offsets * scale

    def warp(self, picture: Picture, homography: Points, size: tuple[int, int], shrunk: int = 1) -> Picture:
        """A view of this size, whose pixels `homography` takes to straight ones. The picture may have been `shrunk`."""
        shift = (1 - shrunk) / 2
        if not self.barrel:
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            to_shrunk = np.array([[1, 0, shift], [0, 1, shift], [0, 0, shrunk]]) @ homography
            return cv2.warpPerspective(picture, to_shrunk, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        step = MAP_STEP_PX  # The map is smooth, so a coarse one with a cell to spare on each side is enlarged.
        coarse = np.dstack(np.meshgrid(*(np.arange(-step, side + 2 * step, step) + (step - 1) / 2 for side in size)))
        sources = ((self.bend(cv2.perspectiveTransform(coarse, homography)) + shift) / shrunk).astype(np.float32)
        fine = cv2.resize(sources, None, fx=step, fy=step)[step : step + size[1], step : step + size[0]]
        return cv2.remap(picture, fine[..., 0], fine[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def _from_middle(self, pixels: ArrayLike) -> tuple[Points, Points, Points]:
        middle = np.array(self.size) / 2
        offsets = np.asarray(pixels, np.float64) - middle
        return middle, offsets, (offsets**2).sum(axis=-1, keepdims=True) / (middle @ middle)


def fit_lens(size: tuple[int, ...], things: Sequence[tuple[Points, Points]], slack_mm: float) -> LensDistortion:
    """The lens under which flat things look flattest. Each is its points in millimeters, and in the picture.

    Points that are farther off than `slack_mm` count as mismatched.
    """

    def misfit(lens: LensDistortion) -> float:
        errors = []
        for printed, seen in things:
            straight = lens.straighten(seen)
            found, _ = cv2.findHomography(straight, printed, cv2.RANSAC, slack_mm, maxIters=50)
            fitted = np.inf if found is None else cv2.perspectiveTransform(straight[None], found)[0]
            errors.append(np.minimum(np.linalg.norm(fitted - printed, axis=1), slack_mm))
        return float(np.concatenate(errors).mean())

    best = min((LensDistortion(size, float(barrel)) for barrel in BARRELS), key=misfit)
    return best if misfit(best) < CLEARLY_BETTER * misfit(LensDistortion()) else LensDistortion()
