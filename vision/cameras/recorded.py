"""A video file or a folder of pictures in the camera's place."""

import re
from pathlib import Path

import cv2

from i18n import tr
from vision.cameras.stream import FRAMES_PER_S, Pace, Timing, shrink
from vision.frames import CameraTrouble, Frame, Picture
from vision.pictures import UnreadablePicture, load_picture

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".ppm")
HOLD_S = 3.0
"""Time for a picture to count as still, be read, and earn a call if it is wrong."""
HOLD_FRAMES = 15
"""A slow computer gets as long as it needs for this many frames."""
MAX_VIDEO_PIXELS = 4096 * 2304
"""Of a frame. A decoder holds several at once."""
USUAL_VIDEO_RATE = 30.0
"""Frames a second, for a file that does not say."""


class VideoFile:
    """Plays from the first capture on at the video's own pace, dropping frames like a camera. The last one stays."""

    def __init__(self, path: Path, timing: Timing) -> None:
        self._video = cv2.VideoCapture(str(path.resolve()))
        if self._video.get(cv2.CAP_PROP_FRAME_WIDTH) * self._video.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_VIDEO_PIXELS:
            raise ValueError(f"The frames of {path} are larger than 4K. Scale it down.")
        readable, picture = self._video.read()
        if not readable:
            raise ValueError(f"{path} is neither a picture nor a video that can be played.")
        rate = self._video.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 0 < rate <= 1000 else USUAL_VIDEO_RATE
        self._pace = Pace(1 / FRAMES_PER_S, timing)
        self._large, self._small = picture, shrink(picture)
        self._position = 0
        self._started_at: float | None = None

    def capture(self) -> Frame:
        now = self._pace.wait()
        if self._started_at is None:
            self._started_at = now
        self._play_to(round((now - self._started_at) * self._rate))
        large = self._large
        return Frame(now, self._small, lambda: large)

    def close(self) -> None:
        self._video.release()

    def _play_to(self, position: int) -> None:
        # A computer that cannot decode in real time falls behind by degrees, and never blocks for long.
        position = min(position, self._position + max(1, round(self._rate)))
        newest = None
        while self._position < position:
            readable, picture = self._video.read()
            if not readable:
                break
            newest, self._position = picture, self._position + 1
        if newest is not None:
            self._large, self._small = newest, shrink(newest)


class PictureFolder:
    """Shows each picture in the order of their names, and skips none. The last stays until another is added."""

    def __init__(self, path: Path, timing: Timing) -> None:
        self._path = path
        self._pace = Pace(1 / FRAMES_PER_S, timing)
        self._shown: set[Path] = set()
        self._current: Path | None = None
        self._pictures: tuple[Picture, Picture] | None = None
        self._since = 0.0
        self._frames = 0

    def capture(self) -> Frame:
        now = self._pace.wait()
        held = now - self._since >= HOLD_S and self._frames >= HOLD_FRAMES
        if (self._current is None or held) and (waiting := self._waiting()):
            self._current, self._pictures = waiting[0], None
            self._shown.add(self._current)
            self._since, self._frames = now, 0
        if self._current is None:
            raise CameraTrouble(tr("There are no pictures in {folder} yet.", folder=str(self._path)))
        self._frames += 1
        if self._pictures is None:
            try:
                picture = load_picture(self._current)
            except UnreadablePicture as error:
                raise CameraTrouble(
                    tr("{name} cannot be shown: {error}", name=self._current.name, error=str(error))
                ) from error
            self._pictures = shrink(picture), picture
        small, large = self._pictures
        return Frame(now, small, lambda: large)

    def close(self) -> None:
        self._pictures = None

    def _waiting(self) -> list[Path]:
        paths = pictures_in(self._path) if self._path.is_dir() else [self._path]
        return [path for path in paths if path not in self._shown]


def pictures_in(folder: Path) -> list[Path]:
    """In the order of their names, and without hidden files, such as those that macOS leaves beside each picture."""
    return sorted(
        (path for path in folder.glob("[!.]*") if path.suffix.lower() in PICTURE_SUFFIXES), key=_natural_order
    )


def _natural_order(path: Path) -> list[str | int]:
    """Puts "move2" before "move10"."""
    parts = re.split(r"([0-9]+)", path.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
