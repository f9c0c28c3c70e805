"""A camera on the Pi's ribbon cable, through picamera2."""

import os
import time
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

import cv2
import numpy as np

from i18n import joined, tr
from vision.cameras.light import SteadyLight, flicker_period_us
from vision.cameras.stream import FRAME_TIMEOUT_S, FRAMES_PER_S, CameraStuck, Timing, small_size
from vision.frames import CameraTrouble, Frame, Picture

ENOUGH_WIDTH_PX = 2000
"""1.3 px/mm over a table of 1.3 m, with a margin for aiming."""
MOST_WIDTH_PX = 2464
"""Camera Module 2 has only a mode that is too coarse and one that is wasteful. The latter is scaled down to this."""
WHOLE_VIEW = 0.98
"""Modes that see the whole sensor still differ by a few border pixels."""
BUFFERS = 3
"""One that is being read and two for the sensor. More can exhaust a Pi 4's camera memory."""
FOCUS_TIMEOUT_S = 5.0
TABLE_DISTANCES_M = (0.35, 2.5)
"""Autofocus that ends outside these has found a hand, or nothing."""
USUAL_DISTANCE_M = 1.0
OLDEST_FRAME_S = 1.0
"""A frame that claims to be older has a timestamp from another clock."""
AF_MANUAL, FLICKER_MANUAL, DENOISE_FAST = 0, 1, 1
"""Values of libcamera's AfMode, AeFlickerMode and NoiseReductionMode."""
NO_INFRARED_FILTER = joined(
    tr("This NoIR camera has no infrared filter, so it confuses colors in daylight and under halogen lamps."),
    tr("Draw the curtains and use LED lamps only, or fit the standard camera."),
)


class NoPiCamera(CameraTrouble):
    """There is none to open, so another kind of camera may be tried."""


class PiCamera:
    """An open Pi camera, with its focus and exposure held still."""

    def __init__(self, mains_hz: int, focus_m: float | None, timing: Timing) -> None:
        self._clock = timing.clock
        self._request: Any = None
        index, model = _on_ribbon()
        self._warnings = model_warnings(model)
        self._camera = _acquire(index)
        try:
            self._configure(mains_hz)
            self._camera.start()
            self._focus(focus_m)
        except Exception:
            self.close()
            raise
        streams = self._camera.camera_configuration()
        self._small_size = streams["lores"]["size"]
        width, height = streams["main"]["size"]
        self._light = SteadyLight(mains_hz, self._camera.camera_controls["AnalogueGain"][:2], width)
        self.description = f"Pi camera {model}, {width} x {height}"

    def capture(self) -> Frame:
        self._release()
        self._request = request = self._next_request()
        metadata = request.get_metadata()
        age_s = (time.monotonic_ns() - metadata["SensorTimestamp"]) / 1e9 + metadata["ExposureTime"] / 1e6
        taken_at = self._clock() - (age_s if 0 <= age_s <= OLDEST_FRAME_S else 1 / FRAMES_PER_S)
        small = _from_yuv420(request.make_array("lores"), *self._small_size)
        self._set(self._light.controls(small, metadata, taken_at))

        @cache
        def large() -> Picture:
            if request is not self._request:
                raise CameraTrouble(tr("The camera has moved on from this frame."))
            return np.asarray(request.make_array("main"))

        return Frame(taken_at, small, large, self._warnings, partial(self._light.meter, taken_at))

    def close(self) -> None:
        self._release()
        self._camera.cancel_all_and_flush()  # Otherwise closing queues up behind a capture that timed out.
        self._camera.close()

    def _configure(self, mains_hz: int) -> None:
        from picamera2.allocators import DmaAllocator

        mode = _whole_view_mode(self._camera.sensor_modes)
        self._camera.allocator = DmaAllocator()
        width, height = mode["size"]
        if width > MOST_WIDTH_PX:
            width, height = MOST_WIDTH_PX, round(height * MOST_WIDTH_PX / width / 2) * 2
        configuration = self._camera.create_preview_configuration(
            main={"size": (width, height), "format": "RGB888"},  # The bytes of "RGB888" are blue, green, red.
            lores={"size": small_size(width, height), "format": "YUV420"},  # A Pi 4 offers no other format here.
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            buffer_count=BUFFERS,
            queue=False,
        )
        try:
            self._camera.configure(configuration)
        except OSError as error:
            raise CameraTrouble(
                tr(
                    "The camera gets too little memory ({error}). Take any `cma` or `gpu_mem` setting out of "
                    "config.txt, and restart.",
                    error=str(error.strerror),
                )
            ) from error
        frame_us = round(1_000_000 / min(FRAMES_PER_S, mode["fps"]))
        self._set(
            {
                "FrameDurationLimits": (frame_us, frame_us),
                "AeFlickerMode": FLICKER_MANUAL,
                "AeFlickerPeriod": round(flicker_period_us(mains_hz)),
                "NoiseReductionMode": DENOISE_FAST,
            }
        )

    def _focus(self, focus_m: float | None) -> None:
        """Focus once and stay there, as a lens that follows hands is never on the table when they leave."""
        if "AfMode" in self._camera.camera_controls:
            self._set({"AfMode": AF_MANUAL, "LensPosition": 1 / (focus_m or self._measure_distance_m())})

    def _measure_distance_m(self) -> float:
        try:
            focused = self._camera.autofocus_cycle(wait=FOCUS_TIMEOUT_S)
        except TimeoutError:
            self._camera.cancel_all_and_flush()
            return USUAL_DISTANCE_M
        self._request = self._next_request()
        diopters = float(self._request.get_metadata().get("LensPosition", 0))
        nearest_m, farthest_m = TABLE_DISTANCES_M
        return 1 / diopters if focused and 1 / farthest_m <= diopters <= 1 / nearest_m else USUAL_DISTANCE_M

    def _next_request(self) -> Any:
        try:
            return self._camera.capture_request(wait=FRAME_TIMEOUT_S)
        except TimeoutError as error:
            raise CameraStuck(
                tr(
                    "The camera sends no pictures. Its ribbon cable is probably loose: shut down, unplug the power, "
                    "and seat both ends again."
                )
            ) from error

    def _release(self) -> None:
        request, self._request = self._request, None
        if request is not None:
            request.release()

    def _set(self, controls: Mapping[str, Any]) -> None:
        """Set those controls that this camera has. picamera2 raises on any other."""
        if controls:
            offered = self._camera.camera_controls
            self._camera.set_controls({name: value for name, value in controls.items() if name in offered})


def pi_camera_model() -> str | None:
    """The sensor on the ribbon cable, such as "imx708_wide". The camera is not opened, and may be in use."""
    try:
        return _on_ribbon()[1]
    except NoPiCamera:
        return None


def model_warnings(model: str) -> tuple[str, ...]:
    """Camera Module 3 tells whether it lacks the infrared filter. Older modules do not."""
    return (NO_INFRARED_FILTER,) if "noir" in model.lower() else ()


def _on_ribbon() -> tuple[int, str]:
    """The first Pi camera's index and model. libcamera lists webcams too."""
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise NoPiCamera(
            tr(
                "The Pi camera's software is missing ({error}). Run `sudo apt install python3-picamera2`.",
                error=str(error),
            )
        ) from error
    except ValueError as error:
        raise NoPiCamera(
            tr(
                "The Pi camera's software does not fit the installed NumPy ({error}). Run Umpire's installer again.",
                error=str(error),
            )
        ) from error
    for index, info in enumerate(Picamera2.global_camera_info()):
        if "/usb" not in info["Id"]:
            return index, info["Model"]
    raise NoPiCamera(tr("No Pi camera is connected. Shut down, unplug the power, and check its ribbon cable."))


def _acquire(index: int) -> Any:
    """The camera with an allocator that allocates nothing, so that trying its modes needs no memory."""
    from picamera2 import Picamera2
    from picamera2.allocators import Allocator
    from picamera2.dma_heap import DmaHeap

    try:  # picamera2 opens the heap only once it holds the camera, and again as it lets go.
        DmaHeap().close()
    except (OSError, RuntimeError) as error:
        raise CameraTrouble(
            tr(
                "The camera's memory, /dev/dma_heap, cannot be opened ({error}). Add this user to the group `video`, "
                "update the system, and restart.",
                error=str(error),
            )
        ) from error
    # Built in two steps to get at what a failing Picamera2() leaves open: the camera, and a pipe. A busy camera is
    # tried every second, and would use up the process's file descriptors in a quarter of an hour.
    camera = Picamera2.__new__(Picamera2)
    try:
        camera.__init__(index, allocator=Allocator())
    except RuntimeError as error:
        if getattr(camera, "is_open", False):
            camera.is_open = False
            camera.camera.release()
        if hasattr(camera, "notifyme_w"):
            camera.notifymeread.close()
            os.close(camera.notifyme_w)
        cause = error.__context__ or error  # Older releases do not set __cause__.
        if "acquire" in str(cause) or "busy" in str(cause):
            raise CameraTrouble(tr("Another program is using the camera. Close it, and Umpire takes over.")) from error
        raise CameraTrouble(tr("The Pi camera cannot be opened: {error}", error=str(cause))) from error
    return camera


def _whole_view_mode(modes: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    """The cheapest mode that sees the whole sensor finely enough. picamera2's own choice is often cropped."""

    def view(mode: Mapping[str, Any]) -> int:
        _, _, width, height = mode["crop_limits"]
        return int(width * height)

    whole = [mode for mode in modes if view(mode) >= WHOLE_VIEW * max(map(view, modes))]
    enough_px = min(ENOUGH_WIDTH_PX, max(mode["size"][0] for mode in whole))
    fine = [mode for mode in whole if mode["size"][0] >= enough_px]
    return min(fine, key=lambda mode: (mode["size"][0], -mode["bit_depth"]))


def _from_yuv420(planes: Picture, width: int, height: int) -> Picture:
    """Convert padded, full-range YUV420. OpenCV's own I420 conversion assumes video range, and would clip paper."""
    stride = planes.shape[1]
    chroma = planes[height:].reshape(2, height // 2, stride // 2)[:, :, : width // 2]
    blue, red = (cv2.resize(plane, (width, height)) for plane in chroma)
    return cv2.cvtColor(cv2.merge([planes[:height, :width], red, blue]), cv2.COLOR_YCrCb2BGR)
