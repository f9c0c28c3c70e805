"""A USB camera, through OpenCV."""

import logging
import os
import queue
import struct
import sys
import threading
from functools import cache
from pathlib import Path

import cv2

from vision.cameras.stream import FRAME_TIMEOUT_S, FRAMES_PER_S, Pace, Timing, shrink
from vision.frames import SMALL_WIDTH_PX, CameraTrouble, Frame, Picture

log = logging.getLogger(__name__)

DEVICES = Path("/dev")
DEVICE_CLASS = Path("/sys/class/video4linux")
ON_LINUX = sys.platform == "linux"
WANTED_SIZE_PX = (2560, 1440)
"""The driver gives the nearest size that the camera has. Left alone, it gives 640 x 480."""
MJPEG = cv2.VideoWriter.fourcc(*"MJPG")
"""The only format in which USB 2 carries large frames at more than a few a second."""
FIRST_FRAME_TIMEOUT_S = 6.0
"""Webcams take a few seconds to wake."""
DAMAGED_FRAMES = 5
"""A damaged frame now and then is normal on USB. This many in a row are not."""
VIDIOC_S_CTRL, V4L2_CID_POWER_LINE_FREQUENCY = 0xC008561C, 0x00980918


def usb_cameras() -> list[int]:
    """The numbers of the USB cameras. A Pi has a dozen other video devices, and each webcam a second for metadata."""
    if not ON_LINUX:
        return [0]
    return sorted(
        int(device.name.removeprefix("video"))
        for device in DEVICE_CLASS.glob("video[0-9]*")
        if any(part.startswith("usb") for part in (device / "device").resolve().parts)
        and (device / "index").read_text().strip() == "0"
    )


class UsbCamera:
    """A thread takes every frame off the driver's queue, undecoded, so that a capture never gets an old one."""

    def __init__(self, number: int, mains_hz: int, timing: Timing) -> None:
        self._clock = timing.clock
        self._pace = Pace(1 / FRAMES_PER_S, timing)
        self._video = _open(number, mains_hz)
        self._width, height = (int(self._video.get(p)) for p in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        self.description = f"USB camera {number}, {self._width} x {height}"
        self._timeout_s = FIRST_FRAME_TIMEOUT_S
        self._wanted = threading.Event()
        self._frames: queue.SimpleQueue[tuple[float, Picture | None] | None] = queue.SimpleQueue()
        self._closed = False
        self._thread = threading.Thread(target=self._drain, name="usb camera", daemon=True)
        self._thread.start()

    def capture(self) -> Frame:
        self._pace.wait()
        for _ in range(DAMAGED_FRAMES):
            taken_at, data = self._next()
            if data is not None and (frame := self._decode(taken_at, data)):
                return frame
        raise CameraTrouble("The USB camera sends damaged pictures. Try another port, or a shorter cable.")

    def close(self) -> None:
        self._closed = True
        self._thread.join(FRAME_TIMEOUT_S / 2)

    def _next(self) -> tuple[float, Picture | None]:
        self._wanted.set()
        try:
            delivery = self._frames.get(timeout=self._timeout_s)
        except queue.Empty:
            raise CameraTrouble("The USB camera sends no pictures. Unplug it and plug it in again.") from None
        if delivery is None:
            raise CameraTrouble("The USB camera was unplugged. Plug it in again.")
        self._timeout_s = FRAME_TIMEOUT_S
        return delivery

    def _drain(self) -> None:
        try:
            previous_at = self._clock()
            while not self._closed and self._video.grab():
                # A frame is exposed and sent while the one before it arrives, so that is the honest time.
                taken_at, previous_at = previous_at, self._clock()
                if self._wanted.is_set():
                    self._wanted.clear()
                    retrieved, data = self._video.retrieve()
                    self._frames.put((taken_at, data if retrieved else None))
        finally:
            self._video.release()
            self._frames.put(None)

    def _decode(self, taken_at: float, data: Picture) -> Frame | None:
        if data.ndim == 3:
            return Frame(taken_at, shrink(data), lambda: data)
        # Still a JPEG, which can be decoded at a fraction of its size for a fraction of the cost.
        reduction = cv2.IMREAD_REDUCED_COLOR_4 if self._width >= 4 * SMALL_WIDTH_PX else cv2.IMREAD_REDUCED_COLOR_2
        reduced = cv2.imdecode(data, reduction) if data.size else None
        if reduced is None:
            return None
        return Frame(taken_at, shrink(reduced), cache(lambda: cv2.imdecode(data, cv2.IMREAD_COLOR)))


def _open(number: int, mains_hz: int) -> cv2.VideoCapture:
    device = DEVICES / f"video{number}"
    if ON_LINUX and not device.exists():
        raise CameraTrouble(f"USB camera {number} is not plugged in.")
    if ON_LINUX and not os.access(device, os.R_OK | os.W_OK):
        raise CameraTrouble(f"This user may not open {device}. Add it to the group `video` and log in again.")
    video = cv2.VideoCapture(number, cv2.CAP_V4L2 if ON_LINUX else cv2.CAP_ANY)
    if not video.isOpened():
        raise CameraTrouble(f"USB camera {number} cannot be opened. Is another program using it?")
    video.set(cv2.CAP_PROP_FOURCC, MJPEG)
    video.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE_PX[0])
    video.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE_PX[1])
    if ON_LINUX:
        if int(video.get(cv2.CAP_PROP_FOURCC)) == MJPEG:
            video.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        _avoid_flicker(device, mains_hz)
    return video


def _avoid_flicker(device: Path, mains_hz: int) -> None:
    """Tell the camera the mains frequency, for which OpenCV has no property."""
    import fcntl

    control = struct.pack("Ii", V4L2_CID_POWER_LINE_FREQUENCY, {50: 1, 60: 2}[mains_hz])
    try:
        with device.open("rb+", buffering=0) as file:
            fcntl.ioctl(file, VIDIOC_S_CTRL, control)
    except OSError as error:
        log.info("%s has no flicker setting: %s", device, error.strerror)
