"""Where a mat lies in a picture."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.mats.geometry import OUTLINE


def project(homography: NDArray[np.float64], points: ArrayLike) -> NDArray[np.float64]:
    mapped = np.asarray(points, np.float64).reshape(-1, 2) @ homography[:, :2].T + homography[:, 2]
    return mapped[:, :2] / mapped[:, 2:]


@dataclass(frozen=True, slots=True, eq=False)
class MatPose:
    """One mat's position in a picture, as a homography."""

    name: str
    homography: NDArray[np.float64]
    """From the mat's millimeters to pixels. Over one mat it takes up a lens's distortion to about a millimeter."""
    markers: int = 4
    """How many of its markers were seen."""
    twice: bool = False
    """Another sheet with the same markers is in view."""

    def to_pixels(self, points_mm: ArrayLike) -> NDArray[np.float64]:
        return project(self.homography, points_mm)

    def outline(self, margin_mm: float = 0.0) -> NDArray[np.float64]:
        """The corners in pixels, clockwise from the mat's top left, of the outline grown by a margin."""
        return self.to_pixels(np.array(OUTLINE) + margin_mm * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]))

    @property
    def corners(self) -> NDArray[np.float64]:
        return self.outline()

    @property
    def px_per_mm(self) -> float:
        """The mean over the outline."""
        pixels, millimeters = (
            np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).sum()
            for corners in (self.corners, np.array(OUTLINE))
        )
        return float(pixels / millimeters)

    def scaled(self, factor: float) -> "MatPose":
        """The pose in the same picture resized by this factor."""
        shift = (factor - 1) / 2
        return replace(self, homography=np.array([[factor, 0, shift], [0, factor, shift], [0, 0, 1]]) @ self.homography)
