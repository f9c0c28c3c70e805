"""A USB camera, or a laptop's own, through OpenCV."""

import logging
import os
import struct
import sys
from pathlib import Path

import cv2

from i18n import tr
from vision.cameras.draining import DrainingCamera, Troubles
from vision.cameras.stream import Timing
from vision.frames import CameraTrouble

log = logging.getLogger(__name__)

DEVICES = Path("/dev")
DEVICE_CLASS = Path("/sys/class/video4linux")
ON_LINUX = sys.platform == "linux"
WANTED_SIZE_PX = (2560, 1440)
"""The driver gives the nearest size that the camera has. Left alone, it gives 640 x 480."""
MJPEG = cv2.VideoWriter.fourcc(*"MJPG")
"""The only format in which USB 2 carries large frames at more than a few a second."""
VIDIOC_S_CTRL, V4L2_CID_POWER_LINE_FREQUENCY = 0xC008561C, 0x00980918
TROUBLES = Troubles(
    damaged=tr("The USB camera sends damaged pictures. Try another port, or a shorter cable."),
    silent=tr("The USB camera sends no pictures. Unplug it and plug it in again."),
    ended=tr("The USB camera was unplugged. Plug it in again."),
)


def usb_cameras() -> dict[str, str]:
    """Each USB camera's name, by a source that outlasts replugging where there is one."""
    if not ON_LINUX:  # OpenCV cannot list them.
        # Translators: a laptop's cameras, in a list to choose from.
        return {"0": tr("The first camera"), "1": tr("The second camera, if any"), "2": tr("The third camera, if any")}
    links = {link.resolve().name: str(link) for link in (DEVICES / "v4l/by-id").glob("*")}
    # A Pi has a dozen other video devices, and each webcam a second for metadata.
    return {
        links.get(device.name, device.name.removeprefix("video")): (device / "name").read_text().strip()
        for device in sorted(DEVICE_CLASS.glob("video[0-9]*"), key=lambda device: (len(device.name), device.name))
        if any(part.startswith("usb") for part in (device / "device").resolve().parts)
        and (device / "index").read_text().strip() == "0"
    }


def is_usb_source(source: str) -> bool:
    return source.isdecimal() or source.startswith((f"{DEVICES}/video", f"{DEVICES}/v4l/"))


def open_usb_camera(source: str, mains_hz: int, timing: Timing) -> DrainingCamera:
    device = DEVICES / f"video{int(source)}" if source.isdecimal() else Path(source).resolve()
    number = device.name.removeprefix("video")
    if not number.isdecimal() or (ON_LINUX and not device.exists()):
        raise CameraTrouble(tr("USB camera {number} is not plugged in.", number=Path(source).name))
    if ON_LINUX and not os.access(device, os.R_OK | os.W_OK):
        raise CameraTrouble(
            tr("This user may not open {device}. Add it to the group `video` and log in again.", device=str(device))
        )
    video = cv2.VideoCapture(int(number), cv2.CAP_V4L2 if ON_LINUX else cv2.CAP_ANY)
    if not video.isOpened() and ON_LINUX:
        raise CameraTrouble(tr("USB camera {number} cannot be opened. Is another program using it?", number=number))
    if not video.isOpened():  # macOS lets programs share a camera, and OpenCV does not tell a refusal from an absence.
        raise CameraTrouble(
            tr(
                "Camera {number} is not allowed, or not plugged in. In System Settings, under Privacy & Security and "
                "Camera, allow the terminal that runs Umpire, and then start both anew.",
                number=number,
            )
        )
    video.set(cv2.CAP_PROP_FOURCC, MJPEG)
    video.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE_PX[0])
    video.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE_PX[1])
    if ON_LINUX:
        if int(video.get(cv2.CAP_PROP_FOURCC)) == MJPEG:
            video.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        _avoid_flicker(device, mains_hz)
    return DrainingCamera(video, f"USB camera {number}", TROUBLES, timing)


def _avoid_flicker(device: Path, mains_hz: int) -> None:
    """Tell the camera the mains frequency, for which OpenCV has no property."""
    import fcntl

    control = struct.pack("Ii", V4L2_CID_POWER_LINE_FREQUENCY, {50: 1, 60: 2}[mains_hz])
    try:
        with device.open("rb+", buffering=0) as file:
            fcntl.ioctl(file, VIDIOC_S_CTRL, control)
    except OSError as error:
        log.info("%s has no flicker setting: %s", device, error.strerror)
