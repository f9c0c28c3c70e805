"""CPU time of watching, against one pass of OpenCV's ArUco detector at its defaults over the same pictures."""

import itertools
import time
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.virtual.hands import FRAME_S
from vision.frames import SMALL_WIDTH_PX, Frame, Picture
from vision.mats import find_mats
from vision.pieces import MatReader
from vision.sightings import Watch
from vision.watching import Watcher
from vision.watching.spot import REFRESH_S

SETTLING_FRAMES = 3
"""From the first frame of a new picture to the one in which it is read."""
SECOND_LOOKS_S = 2.0
"""After a reading, the time left out in which doubtful mats are read again in quick succession."""
NOISE_LEVELS = 1.2
"""Added to the small frames, so that no two in a row are the same."""
ARUCO_PASSES = 3
SLEEVE_BGR = (150, 84, 52)


@dataclass(slots=True)
class Speed:
    """Seconds of CPU time, summed over the pictures."""

    pictures: int = 0
    mats: int = 0
    aruco_s: float = 0.0
    still_s: float = 0.0
    """One frame in which nothing moved: the mean over a minute, routine second readings included."""
    move_s: float = 0.0
    """The frames from a hand leaving two mats until both are read."""
    cold_s: float = 0.0
    """The frames from the very first until every mat is found and read."""


class Stopwatch:
    """Times the watcher on one picture after another. The network is loaded once, and not timed."""

    def __init__(self) -> None:
        self.speed = Speed()
        self._reader = MatReader()
        self._aruco = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))

    def time(self, picture: Picture, watch: Watch) -> bool:
        """Add one picture's times. False if it has no two mats, which a move needs."""
        poses = list(find_mats(picture).values())
        if len(poses) < 2 or watch.pieces is None:
            return False
        self._reader.examine(picture, poses[0], watch.pieces)
        film, speed = _Film(picture, Watcher(self._reader), watch), self.speed
        speed.pictures += 1
        speed.mats += len(poses)
        speed.cold_s += film.play(SETTLING_FRAMES)
        started = time.process_time()
        for _ in range(ARUCO_PASSES):
            self._aruco.detectMarkers(picture)
        speed.aruco_s += (time.process_time() - started) / ARUCO_PASSES
        film.play(round(SECOND_LOOKS_S / FRAME_S))
        still_frames = round(REFRESH_S / FRAME_S)
        speed.still_s += film.play(still_frames) / still_frames
        film.reach_over([pose.to_pixels(np.array([(130.0, 90.0)]))[0] for pose in poses[:2]], 50 * poses[0].px_per_mm)
        speed.move_s += film.play(SETTLING_FRAMES)
        return True


class _Film:
    """One picture as a camera's frames."""

    def __init__(self, picture: Picture, watcher: Watcher, watch: Watch) -> None:
        self._picture, self._watcher, self._watch = picture, watcher, watch
        self._scale = SMALL_WIDTH_PX / picture.shape[1]
        small = cv2.resize(picture, None, fx=self._scale, fy=self._scale, interpolation=cv2.INTER_AREA)
        noise = np.random.default_rng(0).normal(0.5, NOISE_LEVELS, (4, *small.shape))
        self._smalls = itertools.cycle(np.clip(small + noise, 0, 255).astype(np.uint8))
        self._times = itertools.count(0.0, FRAME_S)

    def play(self, frames: int) -> float:
        started = time.process_time()
        for _ in range(frames):
            self._show(next(self._smalls))
        return time.process_time() - started

    def reach_over(self, places: list[Picture], radius_px: float) -> None:
        small = next(self._smalls).copy()
        for x, y in np.multiply(places, self._scale):
            cv2.circle(small, (round(x), round(y)), round(radius_px * self._scale), SLEEVE_BGR, cv2.FILLED)
        self._show(small)

    def _show(self, small: Picture) -> None:
        self._watcher.see(Frame(next(self._times), small, lambda: self._picture), self._watch)
