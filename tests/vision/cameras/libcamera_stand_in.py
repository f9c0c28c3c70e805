"""A simulated libcamera with one sensor over a table, for the real picamera2 to run on.

libcamera's bindings exist only on a Pi. With these in their place, picamera2 itself checks our configurations and
controls, chooses the sensor mode, lays out the buffers and times out.
"""

import errno
import os
import threading
import time
from collections import deque, namedtuple
from dataclasses import dataclass, field
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np

Id = namedtuple("Id", "name type", defaults=[None])
SENSORS = {  # Bit depth, then each mode's size and the part of the sensor that it sees.
    "imx219": (
        10,
        {(640, 480): (1280, 960), (1640, 1232): (3280, 2464), (1920, 1080): (1920, 1080), (3280, 2464): (3280, 2464)},
    ),
    "imx708": (10, {(1536, 864): (3072, 1728), (2304, 1296): (4608, 2592), (4608, 2592): (4608, 2592)}),
    "imx477": (
        12,
        {(1332, 990): (2664, 1980), (2028, 1080): (4056, 2160), (2028, 1520): (4056, 3040), (4056, 3040): (4056, 3040)},
    ),
}
TABLE_BGR, PAPER_BGR = (40, 90, 160), (210, 210, 210)


@dataclass
class Size:
    width: int
    height: int


@dataclass
class Rectangle:
    x: int
    y: int
    width: int
    height: int


@dataclass(unsafe_hash=True)
class Transform:
    hflip: int = 0
    vflip: int = 0
    transpose: int = 0

    def __str__(self):
        return str(vars(self))


class ColorSpace:
    YcbcrEncoding = Range = MagicMock()

    def __init__(self, like):
        self.primaries = self.transferFunction = getattr(like, "primaries", like)
        self.ycbcrEncoding = self.range = None

    def __hash__(self):
        return hash(self.primaries)

    def __str__(self):
        return self.primaries


for _name in ("Sycc", "Smpte170m", "Rec709", "Raw"):
    setattr(ColorSpace, _name, staticmethod(lambda name=_name: ColorSpace(name)))


class Thing:
    """Attributes on something hashable."""

    def __init__(self, **attributes):
        self.__dict__.update(attributes)


class Configuration(list):
    sensor_config = None
    at = list.__getitem__

    def validate(self):
        for stream in self:
            row_bytes = stream.size.width * (3 if stream.pixel_format.endswith("888") else 1)
            stream.stride = (row_bytes // 64 + 1) * 64  # Always padded, to catch code that ignores the stride.
            stream.frame_size = stream.stride * stream.size.height


@dataclass
class Request:
    cookie: int
    status: object
    buffers: dict = field(default_factory=dict)
    controls: dict = field(default_factory=dict)
    metadata: dict = field(default_factory=dict)

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, control, value):
        self.controls[control] = value

    def reuse(self):
        self.controls = {}


class Allocator:
    free_bytes = 90_000_000
    """Too little for four raw frames of a whole 12-megapixel sensor."""

    def __init__(self):
        self.acquire = self.release = lambda _buffers: None

    def allocate(self, configuration, _use_case):
        if sum(2 * each.size.width * each.size.height * each.buffer_count for each in configuration) > self.free_bytes:
            raise OSError(errno.ENOMEM, "Cannot allocate memory")
        self._streams = {stream.stream: stream for stream in configuration}

    def buffers(self, stream):
        import libcamera

        settings = self._streams[stream]
        done = SimpleNamespace(status=libcamera.FrameMetadata.Status.Success)
        return [Thing(metadata=done, settings=settings) for _ in range(settings.buffer_count)]

    class sync:  # noqa: N801
        def __init__(self, _allocator, buffer, _write):
            self._buffer = buffer

        def __enter__(self):
            return getattr(self._buffer, "pixels", None)

        def __exit__(self, *_):
            pass


def _draw(stream):
    """A brown table with paper on its right half, in the stream's own layout."""
    width, height, stride = stream.size.width, stream.size.height, stream.stride
    picture = np.full((height, width, 3), TABLE_BGR, np.uint8)
    picture[:, width // 2 :] = PAPER_BGR

    def padded(plane, stride):
        return np.pad(plane, ((0, 0), (0, stride - plane.shape[1]))).ravel()

    if stream.pixel_format == "YUV420":
        luma, red, blue = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
        return np.concatenate([padded(luma, stride), *(padded(c[::2, ::2], stride // 2) for c in (blue, red))])
    in_memory = {"RGB888": picture, "BGR888": picture[..., ::-1]}[stream.pixel_format]
    return padded(in_memory.reshape(height, -1), stride)


class Camera:
    def __init__(self, libcamera, model):
        self._libcamera = libcamera
        self._bit_depth, self._modes = SENSORS[model.partition("_")[0]]
        self.id = f"/base/soc/i2c0mux/i2c@1/{model}@1a"
        self.properties = {Id("Model"): model, Id("ColorFilterArrangement"): 0}
        self.has_motor = model.startswith("imx708")
        self.busy = self.cable_loose = self.acquired = self.running = False
        self.finds_diopters = 1.25
        self.settings = {}
        self.mode = max(self._modes)
        self._queued = deque()

    @property
    def controls(self):
        names = "ExposureTime AnalogueGain FrameDurationLimits AeFlickerMode AeFlickerPeriod NoiseReductionMode"
        names += " AwbEnable ColourGains" + " AfMode AfTrigger LensPosition" * self.has_motor
        offered = {Id(name): SimpleNamespace(min=1.0, max=16.0, default=1.0) for name in names.split()}
        view = Rectangle(0, 0, *self._modes[self.mode])
        return offered | {Id("ScalerCrop"): SimpleNamespace(min=view, max=view, default=view)}

    def acquire(self):
        if self.busy or self.acquired:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.acquired = True

    def release(self):
        self.acquired = False

    def generate_configuration(self, roles):
        sizes = [Size(*size) for size in self._modes]
        formats = SimpleNamespace(pixel_formats=[f"SRGGB{self._bit_depth}_CSI2P"], sizes=lambda _: sizes)
        return Configuration(Thing(formats=formats, stream=Thing()) for _ in roles)

    def configure(self, configuration):
        self.configuration = configuration
        self.mode = configuration.sensor_config.output_size.to_tuple()

    def create_request(self, cookie):
        return Request(cookie, self._libcamera.Request.Status.Complete)

    def queue_request(self, request):
        self._queued.append(request)

    def start(self, controls):
        self._apply(controls)
        self.running = True
        self._sensor = threading.Thread(target=self._expose, daemon=True)
        self._sensor.start()

    def stop(self):
        self.running = False
        self._sensor.join()
        self._queued.clear()

    def _apply(self, controls):
        self.settings |= {key.name: value for key, value in controls.items() if isinstance(key, Id)}

    def _expose(self):
        states, manager = self._libcamera.controls.AfStateEnum, self._libcamera.CameraManager.singleton()
        pixels = {stream.stream: _draw(stream) for stream in self.configuration[:2]}
        scanning = 0
        while self.running:
            time.sleep(0.005)
            if self.cable_loose or not self._queued:
                continue
            request = self._queued.popleft()
            self._apply(request.controls)
            scanning = 3 if self.settings.pop("AfTrigger", None) else max(0, scanning - 1)
            for stream, data in pixels.items():
                request.buffers[stream].pixels = data
            metadata = {
                "SensorTimestamp": time.monotonic_ns(),
                "ExposureTime": 27_000,
                "AnalogueGain": 2.0,
                "ColourGains": (1.9, 1.6),
                "LensPosition": self.finds_diopters or 0.0,
                "AfState": states.Scanning if scanning else states.Focused if self.finds_diopters else states.Failed,
            }
            request.metadata = {Id(name): value for name, value in metadata.items()}
            manager.complete(request)


class CameraManager:
    def __init__(self):
        self.cameras = []
        self._ready = []
        self._lock = threading.Lock()
        self.event_fd, self._signal = os.pipe()

    def complete(self, request):
        with self._lock:
            self._ready.append(request)
            os.write(self._signal, b"\0")

    def get_ready_requests(self):
        with self._lock:
            ready, self._ready = self._ready, []
            if ready:
                os.read(self.event_fd, len(ready))
            return ready


def modules():
    """What to put in `sys.modules` before picamera2 is imported."""
    libcamera = MagicMock(Size=Size, Rectangle=Rectangle, Transform=Transform, ColorSpace=ColorSpace, PixelFormat=str)
    libcamera.SensorConfiguration = Thing
    libcamera._libcamera = libcamera
    libcamera.CameraManager.singleton.return_value = CameraManager()
    unused = "pykms kms prctl pidng pidng.camdefs pidng.core piexif simplejpeg videodev2 av"
    return {"libcamera": libcamera, "libcamera._libcamera": libcamera} | {name: MagicMock() for name in unused.split()}
