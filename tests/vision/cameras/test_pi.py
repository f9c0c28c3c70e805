"""Our camera code on the real picamera2, which runs on a simulated libcamera."""

import importlib
import importlib.util
import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.device.doctor.table import check_camera
from tests.vision.cameras import libcamera_stand_in as stand_in
from vision.cameras import CameraStuck, connected_cameras, open_camera, pi
from vision.frames import CameraTrouble

needs_picamera2 = pytest.mark.skipif(
    sys.platform != "linux" or not importlib.util.find_spec("picamera2"),
    reason="needs Linux and `pip install --no-deps picamera2`",
)
pytestmark = [needs_picamera2, pytest.mark.filterwarnings("ignore::DeprecationWarning:picamera2")]


@pytest.fixture(scope="module")
def libcamera():
    modules = stand_in.modules()
    with pytest.MonkeyPatch.context() as patch:
        for name, module in modules.items():
            patch.setitem(sys.modules, name, module)
        for name in ("picamera2.picamera2", "picamera2.allocators"):
            patch.setattr(importlib.import_module(name), "DmaAllocator", stand_in.Allocator)
        patch.setattr("picamera2.dma_heap.heapNames", [os.devnull])
        yield modules["libcamera"]
    for name in [name for name in sys.modules if name.split(".")[0] == "picamera2"]:
        del sys.modules[name]


@pytest.fixture
def rig(libcamera):
    cameras = []

    def connect(model="imx708", source="pi", **options):
        sensor = stand_in.Camera(libcamera, model)
        libcamera.CameraManager.singleton().cameras[:] = [sensor]
        cameras.append(open_camera(source, sleep=lambda _: None, **options))
        return sensor, cameras[-1]

    yield connect
    for camera in cameras:
        camera.close()


@pytest.mark.parametrize(
    ("model", "mode", "size"),
    [
        ("imx219", (3280, 2464), (2464, 1852)),
        ("imx708", (2304, 1296), (2304, 1296)),
        ("imx477", (2028, 1520), (2028, 1520)),
    ],
)
def test_both_streams_show_the_whole_sensor_in_blue_green_red(rig, caplog, model, mode, size):
    caplog.set_level("INFO")
    sensor, camera = rig(model, "auto")
    frame = camera.capture()
    assert sensor.mode == mode
    assert f"Pi camera {model}, {size[0]} x {size[1]}" in caplog.text
    assert frame.large().shape == (size[1], size[0], 3)
    assert frame.small.shape[1] == 576
    assert frame.small.shape[0] == pytest.approx(576 * size[1] / size[0], abs=1)
    for picture in (frame.small, frame.large()):
        assert np.allclose(picture[:, :280], stand_in.TABLE_BGR, atol=2)
        assert np.allclose(picture[:, -280:], stand_in.PAPER_BGR, atol=2)


def test_frames_keep_coming_and_date_from_their_exposure(rig):
    _, camera = rig()
    camera.capture()
    first = camera.capture()
    for _ in range(10):
        frame = camera.capture()
    assert first.taken_at < frame.taken_at < time.monotonic() - 0.027
    with pytest.raises(CameraTrouble, match="moved on"):
        first.large()


@pytest.mark.parametrize(("mains_hz", "period_us", "exposure_us"), [(50, 10_000, 40_000), (60, 8333, 41_667)])
def test_exposure_and_white_balance_are_locked_free_of_flicker(rig, mains_hz, period_us, exposure_us):
    clock = SimpleNamespace(now=0.0)
    sensor, camera = rig(mains_hz=mains_hz, clock=lambda: clock.now)
    for _ in range(20):
        clock.now += 0.5
        camera.capture()
    assert (sensor.settings["AeFlickerMode"], sensor.settings["AeFlickerPeriod"]) == (1, period_us)
    assert sensor.settings["ExposureTime"] == exposure_us
    assert sensor.settings["AnalogueGain"] * exposure_us == pytest.approx(54_000, rel=0.001)
    assert (sensor.settings["AwbEnable"], sensor.settings["ColourGains"]) == (False, (1.9, 1.6))
    assert sensor.settings["FrameDurationLimits"] == (66_667, 66_667)


@pytest.mark.parametrize(
    ("finds", "focus_m", "diopters"), [(1.25, None, 1.25), (None, None, 1.0), (8.0, None, 1.0), (1.25, 0.5, 2.0)]
)
def test_the_lens_is_fixed_on_the_table(rig, finds, focus_m, diopters):
    sensor, camera = rig(focus_m=focus_m)
    sensor.finds_diopters = finds
    for _ in range(6):
        camera.capture()
    assert (sensor.settings["AfMode"], sensor.settings["LensPosition"]) == (0, pytest.approx(diopters))


def test_a_loose_cable_is_reported_and_the_camera_comes_back(rig, monkeypatch):
    sensor, camera = rig()
    camera.capture()
    sensor.cable_loose = True
    with monkeypatch.context() as patch:
        patch.setattr(pi, "FRAME_TIMEOUT_S", 0.05)
        patch.setattr(pi, "FOCUS_TIMEOUT_S", 0.05)
        with pytest.raises(CameraStuck, match="ribbon cable is probably loose"):
            [camera.capture() for _ in range(4)]
        assert not sensor.acquired
        with pytest.raises(CameraStuck, match="ribbon cable is probably loose"):
            camera.capture()
    sensor.cable_loose = False
    assert camera.capture().large().any()


def test_a_busy_camera_is_waited_for_without_leaking_files(rig):
    sensor, camera = rig()
    sensor.busy = True
    open_files = len(list(Path("/proc/self/fd").iterdir()))
    for _ in range(20):
        with pytest.raises(CameraTrouble, match="Another program is using the camera"):
            camera.capture()
    assert len(list(Path("/proc/self/fd").iterdir())) <= open_files + 2
    sensor.busy = False
    assert camera.capture().small.any()
    camera.close()
    assert not sensor.acquired


@pytest.mark.parametrize(
    ("target", "value", "why"),
    [
        ("picamera2.dma_heap.heapNames", [], "/dev/dma_heap, cannot be opened"),
        ("tests.vision.cameras.libcamera_stand_in.Allocator.free_bytes", 1000, "too little memory"),
        ("picamera2.Picamera2.create_still_configuration", None, "cannot be opened"),
    ],
)
def test_a_failed_start_keeps_naming_its_cause_and_lets_go_of_the_camera(rig, monkeypatch, target, value, why):
    sensor, camera = rig()
    with monkeypatch.context() as patch:
        patch.setattr(target, value)
        for _ in range(2):
            with pytest.raises(CameraTrouble, match=why):
                camera.capture()
            assert not sensor.acquired
    assert camera.capture().small.any()


@pytest.mark.parametrize(("model", "status"), [("imx708_wide_noir", "warning"), ("imx708_wide", "ok")])
def test_a_module_without_an_infrared_filter_is_known_by_its_name(rig, model, status):
    _, camera = rig(model)
    frame = camera.capture()
    assert any("LED lamps" in warning for warning in frame.warnings) == (status == "warning")
    assert check_camera(lambda: frame.small, expected=True)[0].status == status
    assert connected_cameras()["pi"] == f"Pi camera {model}"


def test_a_webcam_is_not_taken_for_a_pi_camera(rig):
    sensor, camera = rig()
    sensor.id = "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825"
    with pytest.raises(CameraTrouble, match="No Pi camera is connected"):
        camera.capture()


def test_a_pi_without_any_camera_names_the_remedy_for_both_kinds(rig, libcamera, monkeypatch):
    monkeypatch.setattr("vision.cameras.usb_cameras", list)
    _, camera = rig(source="auto")
    libcamera.CameraManager.singleton().cameras.clear()
    with pytest.raises(CameraTrouble, match=r"Plug in the USB camera.*ribbon cable"):
        camera.capture()
