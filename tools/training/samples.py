"""Turns a rendered scene into one of endless training samples: a crop, a cover, a camera, and the right answers."""

from typing import NamedTuple

import cv2
import numpy as np

from tools.training.camera import CameraEffects
from tools.training.covers import Covers
from tools.training.tracer import Array, Random
from vision.pieces import layout
from vision.pieces.layout import CELL_PX, VIEW_HEIGHT_PX, VIEW_WIDTH_PX
from vision.pieces.view import balance, paper_color

CROP = (256, 192)
PEAK_CELLS, FOOT_CELLS = 1.0, 1.9
"""A center's target is 1 this near to it, and falls to 0 at the foot. The flat top makes the peak a probability."""
ZOOB_SLACK = 1.25
"""A shaft's middle is less plain than a pyramid's, so its peak is wider."""
DESCRIBING_CELLS = 1.45
"""Cells this near to a center also learn what rests there."""
COVER, HEAP = layout.SURFACES.index("cover"), layout.SURFACES.index("heap")
NEIGHBORS = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3)])


class Sample(NamedTuple):
    """One crop for the detector, with its targets."""

    pixels: Array
    centers: Array
    weights: Array
    """How much each cell's `centers` count."""
    surface: Array
    cells: Array
    """The column and row of each describing cell; `rests` and `spots` have one row for each."""
    rests: Array
    spots: Array


class Sampler:
    """Draws random samples from scenes."""

    def __init__(self, random: Random, covers: Covers) -> None:
        self._random = random
        self._camera = CameraEffects(random)
        self._covers = covers

    def _crop(self) -> Array:
        """From the view's pixels to the crop's, both counted from the corner."""
        random = self._random
        scale = random.uniform(0.93, 1.07) * random.uniform(0.98, 1.02, 2) * random.choice([-1, 1], 2)
        angle = random.normal(0, 0.015) + (np.pi / 2) * (random.random() < 0.35)
        linear = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) * scale
        room = np.maximum((VIEW_WIDTH_PX, VIEW_HEIGHT_PX) - np.abs(np.linalg.inv(linear)) @ CROP, 0) / 2
        middle = np.array([VIEW_WIDTH_PX, VIEW_HEIGHT_PX]) / 2 + room * np.clip(random.uniform(-1.15, 1.15, 2), -1, 1)
        return np.column_stack([linear, np.divide(CROP, 2) - linear @ middle])

    def photograph(self, whole: Array, part: Array) -> tuple[Array, Array]:
        """A part of a scene as a camera shows it, and the paper's color."""
        return self._camera.photograph(part, paper_color(whole))

    def sample(self, scene: Array) -> Sample:
        crop, draw = self._crop(), self._random.random()
        centered = crop.copy()
        centered[:, 2] += crop[:, :2].sum(axis=1) / 2 - 0.5
        picture = cv2.warpAffine(scene["picture"], centered, CROP, borderMode=cv2.BORDER_REPLICATE)
        to_cells = np.column_stack([crop[:, :2] * 2 / CELL_PX, centered[:, 2] / CELL_PX - 0.375])
        grid = (CROP[0] // CELL_PX, CROP[1] // CELL_PX)
        surface = cv2.warpAffine(
            scene["surface"], to_cells, grid, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
        )
        if draw < 0.16:
            picture, hidden = self._covers.cover(picture)
            surface[hidden[2::CELL_PX, 2::CELL_PX]] = COVER
        elif draw < 0.28:
            picture = self._covers.shadow(picture)
        return _answers(balance(*self.photograph(scene["picture"], picture)), surface, scene["spots"], crop)


def _answers(pixels: Array, surface: Array, spots: Array, crop: Array) -> Sample:
    spots = spots[spots["count"] > 0]
    centers, rests = ((spots[name] @ crop[:, :2].T + crop[:, 2]) / CELL_PX - 0.5 for name in ("center", "rest"))
    cells = np.rint(centers).astype(int)[:, None] + NEIGHBORS
    distances = np.linalg.norm(cells - centers[:, None], axis=2) / np.where(spots["channel"], ZOOB_SLACK, 1)[:, None]
    which, neighbor = np.nonzero((distances < FOOT_CELLS) & ((cells >= 0) & (cells < surface.shape[::-1])).all(axis=2))
    nearest_last = np.argsort(-distances[which, neighbor])
    which, neighbor = which[nearest_last], neighbor[nearest_last]
    cells, distances = cells[which, neighbor], distances[which, neighbor]
    columns, rows = cells.T

    weights = 1 - cv2.dilate((surface >= COVER).astype(np.uint8), np.ones((3, 3), np.uint8)).astype(np.float32)
    weights[surface == COVER] = 0.1
    visible = weights[rows, columns] == 1
    targets = np.zeros((*surface.shape, layout.CENTERS.stop), np.float32)
    heights = np.minimum((FOOT_CELLS - distances) / (FOOT_CELLS - PEAK_CELLS), 1)
    targets[rows, columns, spots["channel"][which]] = heights * (surface[rows, columns] != COVER)
    weights[rows, columns] = visible * np.where(heights < 1, 0.35, 1)
    # The crop cuts the pieces at its edge, and guessing at those would drown out what can be learned.
    inward = [np.minimum(np.arange(side), np.arange(side)[::-1]) for side in surface.shape]
    inset = np.minimum.outer(*inward)
    weights *= np.clip((inset - 0.5) / 3.5, 0.04, 1)

    describing = visible & (inset[rows, columns] >= 2) & (distances < DESCRIBING_CELLS)
    ways = (rests[which] - cells) * layout.CELL_MM / layout.REST_UNIT_MM
    return Sample(pixels, targets, weights, surface, cells[describing], ways[describing], spots[which[describing]])
