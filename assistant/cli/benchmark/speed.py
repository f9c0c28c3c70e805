"""CPU time of watching, against one pass of OpenCV's ArUco detector at its defaults over the same pictures."""

import itertools
import time
from collections import Counter
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.simulator.hands import FRAME_S
from vision.frames import SMALL_WIDTH_PX, Frame, Picture
from vision.mats import MatPose, find_mats
from vision.pieces import MatReader
from vision.sightings import Piece, PieceKind, Watch
from vision.tracking.motion import REFRESH_S
from vision.watcher import Watcher

SETTLING_FRAMES = 3
"""From the first frame of a new picture to the one in which it is read."""
SECOND_LOOKS_S = 2.0
"""After a reading, the time left out in which doubtful mats are read again in quick succession."""
NOISE_LEVELS = 1.2
"""Added to the small frames, so that no two in a row are the same."""
ARUCO_PASSES = 3
PIECE_RADIUS_MM = 20.0


@dataclass(slots=True)
class Speed:
    """Seconds of CPU time, summed over the pictures."""

    pictures: int = 0
    mats: int = 0
    aruco_s: float = 0.0
    still_s: float = 0.0
    """One frame in which nothing moved: the mean over a minute, routine second readings included."""
    move_s: float = 0.0
    """The frames from a piece appearing on each of the two fullest mats until both are read."""
    cold_s: float = 0.0
    """The frames from the very first until every mat is found and read."""


class SpeedMeter:
    """Times the watcher on one picture after another. The network is loaded once, and not timed."""

    def __init__(self) -> None:
        self.speed = Speed()
        self._reader = MatReader()
        self._aruco = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))

    def time(self, picture: Picture, pieces: PieceKind) -> bool:
        """Add one picture's times. False if it has no two mats with pieces, which a move needs."""
        poses = find_mats(picture)
        mats = self._reader.read_all(picture, poses, pieces)
        fullest = sorted((name for name in mats if mats[name].pieces), key=lambda name: -len(mats[name].pieces))[:2]
        if len(fullest) < 2:
            return False
        # As after a game's set-up, the watcher is told the mats and the colors.
        totals = sum((mat.counts for mat in mats.values()), Counter())
        feed, speed = _FrameFeed(Watcher(self._reader), Watch(pieces, tuple(totals), mats=tuple(mats))), self.speed
        speed.pictures += 1
        speed.mats += len(poses)
        feed.show(picture)
        speed.cold_s += feed.play(SETTLING_FRAMES)
        started = time.process_time()
        for _ in range(ARUCO_PASSES):
            self._aruco.detectMarkers(picture)
        speed.aruco_s += (time.process_time() - started) / ARUCO_PASSES
        feed.play(round(SECOND_LOOKS_S / FRAME_S))
        still_frames = round(REFRESH_S / FRAME_S)
        speed.still_s += feed.play(still_frames) / still_frames
        feed.show(_without(picture, [(poses[name], mats[name].pieces[0]) for name in fullest]))
        feed.play(SETTLING_FRAMES)
        feed.show(picture)
        speed.move_s += feed.play(SETTLING_FRAMES)
        return True


def _without(picture: Picture, pieces: list[tuple[MatPose, Piece]]) -> Picture:
    """The picture with these pieces painted over in the color of the paper around them."""
    painted = picture.copy()
    for pose, piece in pieces:
        x, y = (round(value) for value in pose.to_pixels((piece.x, piece.y))[0])
        radius = round(PIECE_RADIUS_MM * pose.px_per_mm)
        around = picture[max(0, y - 2 * radius) : y + 2 * radius, max(0, x - 2 * radius) : x + 2 * radius]
        if around.size:
            cv2.circle(painted, (x, y), radius, np.percentile(around, 70, axis=(0, 1)).tolist(), cv2.FILLED)
    return painted


class _FrameFeed:
    """Pictures as a camera's frames."""

    def __init__(self, watcher: Watcher, watch: Watch) -> None:
        self._watcher, self._watch = watcher, watch
        self._times = itertools.count(0.0, FRAME_S)

    def show(self, picture: Picture) -> None:
        scale = SMALL_WIDTH_PX / picture.shape[1]
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        noise = np.random.default_rng(0).normal(0.5, NOISE_LEVELS, (4, *small.shape))
        self._picture, self._smalls = picture, itertools.cycle(np.clip(small + noise, 0, 255).astype(np.uint8))

    def play(self, frames: int) -> float:
        started = time.process_time()
        for _ in range(frames):
            self._watcher.see(Frame(next(self._times), next(self._smalls), lambda: self._picture), self._watch)
        return time.process_time() - started
