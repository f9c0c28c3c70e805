"""Where frames come from: a Pi camera, a USB camera, a video file or a folder of pictures."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from vision.cameras.pi import NoPiCamera, PiCamera
from vision.cameras.recorded import PICTURE_SUFFIXES, PictureFolder, VideoFile
from vision.cameras.reopening import ReopeningCamera
from vision.cameras.stream import CameraStuck, DescribedCamera, Timing
from vision.cameras.usb import UsbCamera, usb_cameras
from vision.frames import Camera, CameraTrouble

__all__ = ["CameraStuck", "open_camera"]


def open_camera(
    source: str = "auto",
    *,
    mains_hz: int = 50,
    focus_m: float | None = None,
    clock: Callable[[], float] = time.monotonic,
    sleep: Callable[[float], object] = time.sleep,
) -> Camera | None:
    """The camera that `--camera` names, or None for "none". ValueError says why a source makes no sense.

    A real camera need not be there yet. Each capture tries to open it, and raises CameraTrouble until that works.
    """
    timing = Timing(clock, sleep)
    word = source.strip().lower()
    if word == "none":
        return None
    if word == "auto":
        return ReopeningCamera(partial(_any_camera, mains_hz, focus_m, timing), timing)
    if word == "pi":
        return ReopeningCamera(partial(PiCamera, mains_hz, focus_m, timing), timing)
    if (number := word.removeprefix("/dev/video")).isdecimal():
        return ReopeningCamera(partial(UsbCamera, int(number), mains_hz, timing), timing)
    path = Path(source)
    try:
        exists = path.is_dir() or path.is_file()
    except OSError as error:  # The service may not look into /home.
        raise ValueError(f"The camera {source!r} cannot be opened: {error.strerror}.") from error
    if not word or not exists:
        raise ValueError(f"The camera {source!r} is not auto, pi, none, a USB camera's number, a file or a folder.")
    if path.is_dir() or path.suffix.lower() in PICTURE_SUFFIXES:
        return PictureFolder(path, timing)
    return VideoFile(path, timing)


def _any_camera(mains_hz: int, focus_m: float | None, timing: Timing) -> DescribedCamera:
    try:
        return PiCamera(mains_hz, focus_m, timing)
    except NoPiCamera as absence:
        if numbers := usb_cameras():
            return UsbCamera(numbers[0], mains_hz, timing)
        cause = absence.__cause__
        if cause is None:
            raise CameraTrouble(
                "No camera is connected. Plug in the USB camera, or, for a Pi camera, "
                "shut down, unplug the power, and check its ribbon cable."
            ) from absence
        if isinstance(cause, ModuleNotFoundError) and cause.name in ("picamera2", "libcamera"):
            raise CameraTrouble("No camera was found. Plug in a USB camera, or enter the moves by hand.") from absence
        raise
