"""One mat's picture, for the record of a game."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture
from vision.mats import MatPose
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM

MARGIN_MM = 10.0
"""Enough for the tips of pieces by the outline, and nothing of the room."""
WIDTH_PX = 640


@dataclass(frozen=True, slots=True)
class Closeup:
    """Cut out when a mat is read, and straightened only when somebody asks."""

    cutout: Picture
    homography: NDArray[np.float64]

    @classmethod
    def of(cls, picture: Picture, pose: MatPose) -> Self:
        x, y, width, height = cv2.boundingRect(np.maximum(pose.outline(MARGIN_MM), 0).astype(np.float32))
        return cls(
            picture[y : y + height, x : x + width].copy(),
            np.array([[1, 0, -x], [0, 1, -y], [0, 0, 1]]) @ pose.homography,
        )

    def straightened(self) -> Picture:
        mm_per_px = (WIDTH_MM + 2 * MARGIN_MM) / WIDTH_PX
        to_mm = np.array([[mm_per_px, 0, -MARGIN_MM], [0, mm_per_px, -MARGIN_MM], [0, 0, 1]])
        size = WIDTH_PX, round((HEIGHT_MM + 2 * MARGIN_MM) / mm_per_px)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(self.cutout, self.homography @ to_mm, size, flags=flags)
