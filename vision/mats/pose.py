"""Where a mat lies in a picture."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.mats.geometry import OUTLINE

FOCAL_LENGTHS = np.geomspace(0.35, 1.3, 12)
"""In lengths of the picture: from a wide-angle camera to a narrow webcam."""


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
    overlaps: bool = False
    """Its field overlaps another mat's, so that a piece could be counted on both."""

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

    def squeeze(self, picture_shape: tuple[int, ...]) -> float:
        """By what factor the picture must at least have been stretched one way. A camera's tilt alone gives 1."""
        height, width = picture_shape[:2]
        axes = (np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]]) @ self.homography)[:, :2]
        lenses = np.ones((len(FOCAL_LENGTHS), 3, 1))
        lenses[:, 2, 0] = FOCAL_LENGTHS * max(width, height)
        long, short = np.linalg.svd(lenses * axes, compute_uv=False).T
        return float((long / short).min())


def with_overlaps(poses: Mapping[str, MatPose]) -> dict[str, MatPose]:
    """The same poses, each with `overlaps` set. Margins may overlap."""
    fields = {name: pose.corners.astype(np.float32) for name, pose in poses.items()}
    pairs = ((a, b) for a, b in combinations(fields, 2) if cv2.intersectConvexConvex(fields[a], fields[b])[0] > 0)
    names = {name for pair in pairs for name in pair}
    return {name: replace(pose, overlaps=name in names) for name, pose in poses.items()}
