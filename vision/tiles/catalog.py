"""The reference pictures of a box, prepared for searching and comparing."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import decode_picture
from vision.sightings import Reference, TileWords, Watch
from vision.tiles.appearance import Floats, Matrix, Mipmap, pattern, tones, unit, window

CELL_PX = 24
"""Tiles are compared at 2 mm a pixel, which a camera at 1.2 px/mm delivers even when it is a little out of focus."""
SHARP_PX, SOFT_PX = 0.7, 1.6
"""The blur for telling tiles apart, and the blur for finding one's way to a tile from a few millimeters off."""
SEARCH_CELL_PX = 12
SEARCH_BLUR_PX = 0.7
ROUGH_BLUR_PX = 0.55
END_SHARE = 0.65
"""Of a start tile's free half: what stays in view when a tall marker leans over the rest, or shades it."""
GRASS_PX = 10
GRASS_SHARE = 0.2
"""Of a tile: its pixels that come closest to the commonest color in the box are taken for its grass."""
DISC_RADIUS_PX = 5
ANGLES = 24
"""A disc that is turned by half a step is off by less than a pixel at its rim."""
DIMENSIONS = 64
"""Principal components make the search three times as fast as whole discs do."""
EVENING = 0.25
"""The power by which strong components are toned down. They are a blob on a ground, as any tablecloth has."""

_SIDE = np.arange(-DISC_RADIUS_PX, DISC_RADIUS_PX + 1)
DISC = np.argwhere(np.hypot(*np.meshgrid(_SIDE, _SIDE)) <= DISC_RADIUS_PX + 0.4) - DISC_RADIUS_PX
"""Row and column of each pixel in the disc that is searched for: the middle of a cell, the same at any angle."""
_CHANNELS = np.tile(np.eye(3, dtype=np.float32), len(DISC))


def turning(radians: float, x: float = 0.0, y: float = 0.0) -> Matrix:
    """Turn clockwise, and then move."""
    cos, sin = math.cos(radians), math.sin(radians)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def discs(toned: Floats, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Floats:
    """The disc around each of these pixels, as a unit vector without its mean tone."""
    width = toned.shape[1]
    places = (rows * width + columns)[:, None] + (DISC[:, 0] * width + DISC[:, 1])
    cut = toned.reshape(-1, 3).take(places, axis=0).reshape(len(rows), 3 * len(DISC))
    cut -= (cut @ _CHANNELS.T / len(DISC)) @ _CHANNELS
    return unit(cut)


class RoughView(NamedTuple):
    """Some columns of some tiles' patterns."""

    columns: slice
    rivals: NDArray[np.intp]
    """Which they are, counting every tile at each of its turns."""
    vectors: Floats


class Catalog:
    """Tiles of one size, one or two cells long. A tile's own coordinates are cells from its middle."""

    def __init__(
        self, references: Mapping[str, Reference], starts: Collection[str] = (), words: TileWords | None = None
    ) -> None:
        self.names, self.words = list(references), words or TileWords()
        self.starts = frozenset(starts)
        first = references[self.names[0]]
        self.cell_mm = first.height_mm
        self.length = round(first.width_mm / first.height_mm)
        self.size = self.length * CELL_PX, CELL_PX
        self.window = window(-self.length / 2, -0.5, CELL_PX)
        self.cells = np.array([(cell - (self.length - 1) / 2, 0) for cell in range(self.length)])
        self.corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (self.length / 2, 0.5)
        self.quarter_turns = (0, 1, 2, 3) if self.length == 1 else (0, 2)
        """The turns after which a tile covers the same ground."""

        doubled = 2 * self.size[0], 2 * self.size[1]
        pictures = [
            cv2.resize(decode_picture(reference.picture), doubled, interpolation=cv2.INTER_AREA)
            for reference in references.values()
        ]
        toned = [tones(cv2.resize(picture, self.size, interpolation=cv2.INTER_AREA)) for picture in pictures]
        self.patterns = {sigma: [pattern(tile, sigma) for tile in toned] for sigma in (SOFT_PX, SHARP_PX)}
        turned = self._turned(self.patterns[SHARP_PX])
        end = round(END_SHARE * CELL_PX)
        self.halves = [(cell * CELL_PX, (cell + 1) * CELL_PX) for cell in range(self.length)]
        self.ends = [(0, end), (self.size[0] - end, self.size[0])]
        self.whole = 0, self.size[0]
        self.rivals = {
            (left, right): unit(turned[:, :, left:right].reshape(len(turned), -1))
            for left, right in (self.whole, *self.halves, *self.ends)
        }
        """Every tile at every one of `quarter_turns`, by the columns that are compared."""
        self.likeness = {columns: rivals @ rivals.T for columns, rivals in self.rivals.items()}
        self.rough = dict(self._rough_views(pictures))
        """As small as they are searched for: all tiles whole, and start tiles by the end of either cell."""

        grass, grass_tones = self._grass_of(toned)
        self.grass = dict(zip(self.names, grass, strict=True))
        """For each tile, which of its pixels show plain ground, cell after cell at GRASS_PX."""
        art = self._turned([np.linalg.norm(tile - tone, axis=2) for tile, tone in zip(toned, grass_tones, strict=True)])
        self.art = art.reshape(len(art), -1)
        """For each of the `rivals`, how far each pixel's tone is from its grass."""

        flat = np.vstack([self._discs_of(Mipmap(picture)) for picture in pictures])
        variances, axes = np.linalg.eigh(flat.T @ flat)
        self._basis = np.ascontiguousarray(axes[:, -DIMENSIONS:], np.float32)
        self._emphasis = ((variances[-DIMENSIONS] + 1e-6) / (variances[-DIMENSIONS:] + 1e-6)) ** EVENING
        self.discs = unit(self.describe(flat)).reshape(len(pictures), self.length, ANGLES, DIMENSIONS)
        """By tile, cell and angle."""

    def _turned(self, tiles: list[Floats]) -> Floats:
        return np.array([np.rot90(tile, -turn) for tile in tiles for turn in self.quarter_turns])

    def describe(self, cut: Floats) -> Floats:
        """Discs in few numbers, whose dot products are correlations."""
        reduced = cut @ self._basis
        left_out = np.maximum(1 - np.einsum("ij,ij->i", reduced, reduced), 1e-3)
        reduced *= self._emphasis
        reduced /= np.sqrt(np.einsum("ij,ij->i", reduced, reduced) + left_out)[:, None]
        return reduced

    @classmethod
    def of(cls, watch: Watch) -> Self:
        return cls({**watch.tiles, **watch.start_tiles}, watch.start_tiles, watch.tile_words)

    def _rough_views(self, pictures: Sequence[cv2.typing.MatLike]) -> Iterator[tuple[int | None, RoughView]]:
        size, end = (self.length * SEARCH_CELL_PX, SEARCH_CELL_PX), round(END_SHARE * SEARCH_CELL_PX)
        small = [tones(cv2.resize(picture, size, interpolation=cv2.INTER_AREA)) for picture in pictures]
        turned = self._turned([pattern(tile, ROUGH_BLUR_PX) for tile in small])
        starts = np.flatnonzero(np.repeat([name in self.starts for name in self.names], len(self.quarter_turns)))
        yield None, RoughView(slice(None), np.arange(len(turned)), unit(turned.reshape(len(turned), -1)))
        for cell, columns in enumerate((slice(end), slice(-end, None)) if self.starts else ()):
            yield cell, RoughView(columns, starts, unit(turned[starts, :, columns].reshape(len(starts), -1)))

    def _grass_of(self, toned: list[Floats]) -> tuple[NDArray[np.intp], Floats]:
        """Each tile's pixels of grass, and their tone."""
        cells = [tile[:, left:right] for tile in toned for left, right in self.halves]
        small = np.array([cv2.resize(cell, (GRASS_PX, GRASS_PX), interpolation=cv2.INTER_AREA) for cell in cells])
        pixels = small.reshape(len(toned), -1, 3)
        bins, counts = np.unique(np.rint(10 * pixels.reshape(-1, 3)), axis=0, return_counts=True)
        apart = np.linalg.norm(pixels - bins[counts.argmax()] / 10, axis=2)
        grass = np.argsort(apart, axis=1)[:, : round(GRASS_SHARE * pixels.shape[1])]
        return grass, np.median(np.take_along_axis(pixels, grass[..., None], axis=1), axis=1)

    def _discs_of(self, picture: Mipmap) -> Floats:
        to_picture = np.linalg.inv(window(-self.length / 2, -0.5, 2 * CELL_PX))
        reach = DISC_RADIUS_PX + 2
        around = window(-(reach + 0.5) / SEARCH_CELL_PX, -(reach + 0.5) / SEARCH_CELL_PX, SEARCH_CELL_PX)
        side = 2 * reach + 1
        views = [
            pattern(
                picture.sample(to_picture @ turning(-math.tau * step / ANGLES, *cell) @ around, (side, side)),
                SEARCH_BLUR_PX,
            )
            for cell in self.cells
            for step in range(ANGLES)
        ]
        rows = reach + side * np.arange(len(views))
        return discs(np.vstack(views), rows, np.full(len(views), reach))
