"""Where frames come from: a Pi camera, a USB camera, a phone on the network, a video file or a folder of pictures."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from i18n import tr
from vision.cameras.network import Address, is_address, open_network_camera
from vision.cameras.pi import NoPiCamera, PiCamera, pi_camera_model
from vision.cameras.recorded import PICTURE_SUFFIXES, PictureFolder, VideoFile
from vision.cameras.reopening import ReopeningCamera
from vision.cameras.stream import CameraStuck, DescribedCamera, Timing
from vision.cameras.usb import is_usb_source, open_usb_camera, usb_cameras
from vision.frames import Camera, CameraTrouble

__all__ = ["CameraStuck", "connected_cameras", "open_camera", "shown_source"]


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
    if is_usb_source(source.strip()):
        return ReopeningCamera(partial(open_usb_camera, source.strip(), mains_hz, timing), timing)
    if is_address(source):
        return ReopeningCamera(partial(open_network_camera, Address.parse(source), timing), timing)
    path = Path(source)
    try:
        exists = path.is_dir() or path.is_file()
    except OSError as error:  # The service may not look into /home.
        raise ValueError(f"The camera {source!r} cannot be opened: {error.strerror}.") from error
    if not word or not exists:
        raise ValueError(
            f"The camera {source!r} is not auto, pi, none, a USB camera's number, an http:// or rtsp:// address, "
            "a file or a folder."
        )
    if path.is_dir() or path.suffix.lower() in PICTURE_SUFFIXES:
        return PictureFolder(path, timing)
    return VideoFile(path, timing)


def connected_cameras() -> dict[str, str]:
    """The name of each camera that is plugged into this computer, by its source."""
    model = pi_camera_model()
    return ({"pi": tr("Pi camera {model}", model=model)} if model else {}) | usb_cameras()


def shown_source(source: str) -> str:
    """A source as logs and pages may show it: of an address, only the host and port."""
    try:
        return Address.parse(source).place if is_address(source) and not is_usb_source(source) else source
    except ValueError:
        return tr("a mistyped address")


def _any_camera(mains_hz: int, focus_m: float | None, timing: Timing) -> DescribedCamera:
    try:
        return PiCamera(mains_hz, focus_m, timing)
    except NoPiCamera as absence:
        if sources := list(usb_cameras()):
            return open_usb_camera(sources[0], mains_hz, timing)
        cause = absence.__cause__
        if cause is None:
            raise CameraTrouble(
                tr(
                    "No camera is connected. Plug in the USB camera, or, for a Pi camera, shut down, unplug the power, "
                    "and check its ribbon cable."
                )
            ) from absence
        if isinstance(cause, ModuleNotFoundError) and cause.name in ("picamera2", "libcamera"):
            raise CameraTrouble(
                tr("No camera was found. Plug in a USB camera, or enter the moves by hand.")
            ) from absence
        raise
