"""Where a board lies in a picture, and the board as if seen from straight above, at one pixel a millimeter."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.frames import Picture
from vision.lens import LensDistortion, fit_lens
from vision.mats.pose import project

Floats: TypeAlias = NDArray[np.float64]

SEARCH_WIDTHS_PX = (640, 1300)
"""The picture is searched at the first of these sizes, and at the second if that shows a hint of the board."""
DISTINCT = 0.8
"""A landmark counts when its best match is this much nearer than its second best. Repeated icons drop out."""
BOARD_LANDMARKS, TABLE_LANDMARKS = 1500, 20_000
"""A checked tablecloth has some ten thousand that are stronger than the board's."""
FEWEST_MATCHES = 8
HINT_MATCHES = 6
"""Any four matches fit some pose, and five often do."""
GRID_MM = 20
"""Between the points at which the board is tracked. Sheets joined askew and a bending lens show at this scale."""
FITS_MM = 4.0
"""How far a point may be from where one flat board would have it."""
STRAIGHT_MM = 1.2
"""If the points lie this near to one flat board's on average, the lens needs no measuring."""
FEWEST_FITTING = 0.3
"""The share of points that have to fit. Arms and pawns hide many, while a wrong place fits next to none."""
USUAL_FOCAL = 0.77
"""In picture widths: Camera Module 3, and most phones."""


@dataclass(frozen=True, eq=False)
class BoardPose:
    """The board's position in a picture, as a homography."""

    homography: Floats
    """From the board's millimeters to the pixels of a straight lens."""
    size_mm: tuple[int, int]
    lens: LensDistortion = field(default_factory=LensDistortion)

    def to_pixels(self, points_mm: ArrayLike) -> Floats:
        return self.lens.bend(project(self.homography, points_mm))

    @property
    def corners(self) -> Floats:
        """Clockwise from the board's top left."""
        return self.to_pixels(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * self.size_mm)

    @property
    def px_per_mm(self) -> float:
        return float(np.sqrt(cv2.contourArea(self.corners.astype(np.float32)) / np.prod(self.size_mm)))

    def below_camera(self, picture_shape: tuple[int, ...]) -> Floats:
        """The point on the board's plane from which all that stands seems to lean away."""
        height, width = picture_shape[:2]
        centered = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]]) @ self.homography

        def axes(focal: float) -> Floats:
            rays = np.diag([1, 1, focal * max(width, height)]) @ centered
            return np.asarray(rays / np.linalg.norm(rays[:, 0]))

        def misfit(focal: float) -> float:
            across, down, _ = axes(focal).T
            # From straight above every focal length fits, and then the usual one is as good as any.
            return float((across @ down) ** 2 + (down @ down - 1) ** 2 + (0.02 * np.log(focal / USUAL_FOCAL)) ** 2)

        across, down, origin = axes(min(np.geomspace(0.35, 2.0, 25).tolist(), key=misfit)).T
        return np.asarray(-np.linalg.solve(np.column_stack([across, down, np.cross(across, down)]), origin)[:2])


def relief(picture: Picture) -> Picture:
    """A picture's detail, the same in any light."""
    gray = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return cv2.divide(cv2.GaussianBlur(gray, (3, 3), 0), cv2.blur(gray, (21, 21)), scale=150)


class Locator:
    """Finds one board in pictures by the features of its reference picture."""

    def __init__(self, flat: Picture) -> None:
        """`flat` is the reference picture at one pixel a millimeter."""
        self._flat = flat
        self.relief = relief(flat)
        height, width = flat.shape[:2]
        self._size = width, height
        self._pixels = np.stack(np.meshgrid(np.arange(width), np.arange(height)), axis=-1).astype(np.float32)
        self._grid_shape = max(height // GRID_MM, 3), max(width // GRID_MM, 3)
        self._grid = cv2.resize(self._pixels, self._grid_shape[::-1]).reshape(-1, 1, 2)
        cornerness = cv2.cornerMinEigenVal(self.relief, GRID_MM)
        detail = cornerness[tuple(self._grid[:, 0, ::-1].astype(int).T)]
        self._trackable = detail > 0.15 * np.median(detail)

    @cached_property
    def _landmarks(self) -> tuple[Floats, Picture | None]:
        return _landmarks(self._flat, 1.0, BOARD_LANDMARKS)

    def find(self, picture: Picture) -> BoardPose | None:
        """Search the whole picture."""
        on_board, known = self._landmarks
        for width in SEARCH_WIDTHS_PX:
            in_picture, found = _landmarks(picture, min(width / max(picture.shape), 1), TABLE_LANDMARKS)
            if known is None or found is None or len(found) < FEWEST_MATCHES:
                return None
            pairs = cv2.BFMatcher().knnMatch(known, found, k=2)
            distinct = sorted((a for a, b in pairs if a.distance < DISTINCT * b.distance), key=lambda a: -a.distance)
            matches = np.array(list({match.trainIdx: (match.queryIdx, match.trainIdx) for match in distinct}.values()))
            if len(matches) < HINT_MATCHES:
                return None
            slack_px = 4 * max(picture.shape) / width
            homography, fits = cv2.findHomography(
                on_board[matches[:, 0]], in_picture[matches[:, 1]], cv2.RANSAC, slack_px
            )
            if homography is None:
                return None
            if pose := self.refind(picture, BoardPose(np.asarray(homography), self._size)):
                return pose
            if fits.sum() < HINT_MATCHES:
                return None
        return None

    def refind(self, picture: Picture, pose: BoardPose) -> BoardPose | None:
        """The board within a few centimeters of where it was."""
        for _ in range(4):
            if not _is_plausible(pose, picture):
                return None
            points, found = self._grid[self._trackable][::2].copy(), relief(self._view(picture, pose, smooth=False))
            tracked, fits = self._track(found, points, levels=3)
            if fits.sum() < FEWEST_MATCHES:
                return None
            printed, seen = points[fits, 0].astype(np.float64) + 0.5, pose.to_pixels(tracked[fits] + 0.5)
            before, (fitted, misfits) = pose, _fitted(pose, printed, seen)
            if np.minimum(misfits, FITS_MM).mean() > STRAIGHT_MM:
                lens = fit_lens(picture.shape[1::-1], [(printed, seen)], FITS_MM)
                fitted, misfits = _fitted(replace(pose, lens=lens), printed, seen)
            if fitted is None:
                return None
            pose = fitted
            if np.abs(pose.corners - before.corners).max() < FITS_MM * before.px_per_mm:
                return pose if (misfits < FITS_MM).sum() >= FEWEST_FITTING * len(points) else None
        return None

    def aligned(self, picture: Picture, pose: BoardPose) -> Picture:
        """The board from above, with each part shifted onto its place in the reference picture."""
        view = self._view(picture, pose, smooth=True)
        tracked, fits = self._track(relief(view), self._grid, levels=1)
        shifts = (tracked - self._grid)[:, 0]
        shifts[~(fits & self._trackable) | (np.abs(shifts).max(axis=1) > 1.5 * FITS_MM)] = np.nan
        padded = np.pad(shifts.reshape(*self._grid_shape, 2), ((1, 1), (1, 1), (0, 0)), constant_values=np.nan)
        around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), axis=(0, 1)).reshape(*self._grid_shape, 2, 9)
        around = np.where(np.isnan(around).all(axis=-1, keepdims=True), 0, around)
        field = np.nanmedian(around, axis=-1).astype(np.float32)
        sources = self._pixels + cv2.resize(field, self._size)
        return cv2.remap(view, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def _track(self, found: Picture, points: Picture, levels: int) -> tuple[Picture, NDArray[np.bool_]]:
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.1)
        tracked, status, _ = cv2.calcOpticalFlowPyrLK(
            self.relief, found, points, points.copy(), winSize=(17, 17), maxLevel=levels, criteria=stop
        )
        # Where there is nothing to see, a point stays put, which would pass for a perfect fit.
        energy = cv2.blur(cv2.absdiff(found, cv2.blur(found, (7, 7))), (17, 17))
        return tracked, (status.ravel() == 1) & (energy[tuple(points[:, 0, ::-1].astype(int).T)] >= 2)

    def _view(self, picture: Picture, pose: BoardPose, *, smooth: bool) -> Picture:
        """With `smooth`, a finer picture is sampled finely and averaged down, which lowers its noise."""
        fine = int(np.clip(np.ceil(pose.px_per_mm - 0.3), 1, 4)) if smooth or pose.px_per_mm > 2.5 else 1
        to_mm = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, fine]])
        view = pose.lens.warp(picture, pose.homography @ to_mm, (self._size[0] * fine, self._size[1] * fine))
        return cv2.resize(view, self._size, interpolation=cv2.INTER_AREA)


def _fitted(pose: BoardPose, printed: Floats, seen: Floats) -> tuple[BoardPose | None, Floats]:
    """The pose with the same lens that puts most `printed` points where they are `seen`, and each one's misfit."""
    straight = pose.lens.straighten(seen)
    to_mm, _ = cv2.findHomography(straight, printed, cv2.RANSAC, FITS_MM)
    if to_mm is None or not np.linalg.det(to_mm):
        return None, np.full(len(seen), np.inf)
    misfits = np.linalg.norm(project(np.asarray(to_mm), straight) - printed, axis=1)
    return replace(pose, homography=np.linalg.inv(to_mm).astype(np.float64)), misfits


def _landmarks(picture: Picture, scale: float, most: int) -> tuple[Floats, Picture | None]:
    reduced = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    gray = cv2.cvtColor(reduced, cv2.COLOR_BGR2GRAY)
    even = cv2.divide(gray, cv2.blur(gray, (61, 61)), scale=170)
    points, descriptors = cv2.SIFT.create(most).detectAndCompute(even, np.full_like(even, 255))
    return (np.array([point.pt for point in points]).reshape(-1, 2) + 0.5) / scale, descriptors


def _is_plausible(pose: BoardPose, picture: Picture) -> bool:
    """Face up, in one piece, and neither a speck nor far larger than the picture."""
    corners = pose.corners.astype(np.float32)
    if not np.isfinite(corners).all() or np.abs(corners).max() > 3 * max(picture.shape):
        return False
    return cv2.isContourConvex(corners) and cv2.contourArea(corners, oriented=True) > 100**2
