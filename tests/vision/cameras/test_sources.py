import queue
import re
import sys
import threading

import cv2
import numpy as np
import pytest

import vision.cameras
from vision.cameras import CameraStuck, connected_cameras, open_camera, reopening, usb
from vision.cameras.stream import Timing
from vision.frames import CameraTrouble, Frame


class Clock:
    now = 0.0

    def sleep(self, seconds):
        self.now += seconds

    def open(self, source):
        return open_camera(str(source), clock=lambda: self.now, sleep=self.sleep)


@pytest.fixture
def clock():
    return Clock()


def gray(level, size=(640, 360)):
    return np.full((size[1], size[0], 3), level, np.uint8)


def level(frame):
    assert frame.small.shape == (324, 576, 3)
    assert frame.small.mean() == pytest.approx(frame.large().mean(), abs=1)
    return round(frame.small.mean() / 10) * 10


def test_none_is_no_camera_and_nonsense_is_refused(tmp_path):
    assert open_camera("none") is None
    for source in ("pie", "", "-1", str(tmp_path / "gone.mp4")):
        with pytest.raises(ValueError, match="is not auto, pi, none"):
            open_camera(source)
    (tmp_path / "notes.mp4").write_text("no video")
    with pytest.raises(ValueError, match="neither a picture nor a video"):
        open_camera(str(tmp_path / "notes.mp4"))


def test_a_huge_picture_that_poses_as_a_video_is_refused(tmp_path):
    (tmp_path / "photo.dat").write_bytes(cv2.imencode(".png", np.zeros((3000, 4000), np.uint8))[1].tobytes())
    with pytest.raises(ValueError, match="larger than 4K"):
        open_camera(str(tmp_path / "photo.dat"))


def test_a_folder_holds_each_picture_in_natural_order_and_keeps_the_last(tmp_path, clock):
    for name, shade in (("move10.png", 30), ("Move2.JPG", 20), ("move1.png", 10), ("._move1.png", 99)):
        cv2.imwrite(str(tmp_path / name), gray(shade))
    (tmp_path / "truth.json").write_text("{}")
    camera = clock.open(tmp_path)
    levels = [level(camera.capture()) for _ in range(150)]
    assert levels == sorted(levels)
    assert [levels.count(shade) for shade in (10, 20, 30)] == pytest.approx([45, 45, 60], abs=2)
    cv2.imwrite(str(tmp_path / "added.png"), gray(50))
    assert level(camera.capture()) == 50


def test_a_slow_reader_misses_no_picture_and_a_broken_one_is_named(tmp_path, clock):
    camera = clock.open(tmp_path)
    with pytest.raises(CameraTrouble, match="no pictures"):
        camera.capture()
    (tmp_path / "a.jpg").write_bytes(b"")
    cv2.imwrite(str(tmp_path / "b.png"), gray(20))
    for _ in range(15):
        clock.now += 60
        with pytest.raises(CameraTrouble, match=r"a\.jpg cannot be shown"):
            camera.capture()
    assert level(camera.capture()) == 20
    assert level(clock.open(tmp_path / "b.png").capture()) == 20


def test_a_video_plays_at_its_own_pace_and_its_last_frame_stays(tmp_path, clock):
    writer = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 360))
    for shade in range(0, 200, 10):
        writer.write(gray(shade))
    writer.release()
    camera = clock.open(tmp_path / "game.avi")
    levels = []
    for pause in (50, 0.5, 1, 60, 60):
        clock.now += pause
        levels.append(level(camera.capture()))
    camera.close()
    assert levels == [0, 50, 150, 190, 190]


class Webcam:
    """Stands in for cv2.VideoCapture, with a queue of frames as in the driver."""

    def __init__(self):
        self.arriving = queue.Queue()
        self.properties = {}
        self.free = True
        self.opened = False
        self.release = lambda: setattr(self, "opened", False)
        self.isOpened = lambda: self.opened
        self.set, self.get = self.properties.__setitem__, self.properties.__getitem__
        self.shade = 10

    def open(self, _number, _backend):
        self.opened = self.free
        return self

    def grab(self):
        try:
            self.grabbed = self.arriving.get(timeout=0.005)
            self.arriving.task_done()
        except queue.Empty:
            self.grabbed = self.shade
        return self.grabbed is not None

    def retrieve(self):
        if self.grabbed == "damaged":
            return True, np.zeros((1, 100), np.uint8)
        if isinstance(self.grabbed, bytes):
            return True, np.frombuffer(self.grabbed, np.uint8).reshape(1, -1)
        picture = gray(self.grabbed, (self.get(cv2.CAP_PROP_FRAME_WIDTH), self.get(cv2.CAP_PROP_FRAME_HEIGHT)))
        undecoded = self.properties.get(cv2.CAP_PROP_CONVERT_RGB) == 0
        return True, cv2.imencode(".jpg", picture)[1].reshape(1, -1) if undecoded else picture


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    """A Pi's own video device as number 0, and a webcam as 2 with its metadata as 3. picamera2 is not installed."""
    for number, bus, index in ((0, "platform/csi", 0), (2, "pci/usb1/1-1", 0), (3, "pci/usb1/1-1", 1)):
        entry = tmp_path / f"class/video{number}"
        entry.mkdir(parents=True)
        (entry / "device").symlink_to(f"/nowhere/{bus}")
        (entry / "index").write_text(f"{index}\n")
        (entry / "name").write_text("C270 HD WEBCAM\n")
        (tmp_path / f"video{number}").touch()
    camera = Webcam()
    monkeypatch.setattr(usb, "ON_LINUX", True)
    monkeypatch.setattr(usb, "DEVICES", tmp_path)
    monkeypatch.setattr(usb, "DEVICE_CLASS", tmp_path / "class")
    monkeypatch.setattr(cv2, "VideoCapture", camera.open)
    monkeypatch.setitem(sys.modules, "picamera2", None)
    return camera


@pytest.mark.parametrize(("on_linux", "number"), [(True, 2), (False, 0)])
def test_auto_finds_the_webcam_and_gives_its_newest_frame(webcam, clock, monkeypatch, caplog, on_linux, number):
    caplog.set_level("INFO")
    monkeypatch.setattr(usb, "ON_LINUX", on_linux)
    camera = clock.open("auto")
    assert level(camera.capture()) == 10
    assert f"USB camera {number}, 2560 x 1440" in caplog.text
    for shade in (20, 30, 40, 50, 50):
        webcam.arriving.put(shade)
    webcam.shade = 50
    webcam.arriving.join()
    assert level(camera.capture()) == 50
    camera.close()
    assert not webcam.opened


def test_a_webcam_in_trouble_is_reported_and_picked_up_again(webcam, clock, tmp_path):
    camera = clock.open(2)
    camera.capture()
    for shade, words in (("damaged", "damaged pictures"), (None, "was unplugged")):
        webcam.shade = shade
        with pytest.raises(CameraTrouble, match=words):
            [camera.capture() for _ in range(2)]
    (tmp_path / "video2").unlink()
    with pytest.raises(CameraTrouble, match="not plugged in"):
        camera.capture()
    (tmp_path / "video2").touch()
    webcam.shade, webcam.free = 70, False
    with pytest.raises(CameraTrouble, match="another program"):
        camera.capture()
    webcam.free = True
    assert level(camera.capture()) == 70
    camera.close()


def test_padded_frames_are_taken_quietly_and_those_with_a_gray_bottom_are_not(webcam, clock, capfd):
    whole = cv2.imencode(".jpg", gray(50), [cv2.IMWRITE_JPEG_RST_INTERVAL, 40])[1].tobytes()
    webcam.shade = re.sub(rb"(?=\xff[\xd0-\xd7])", bytes(range(1, 12)), whole) + bytes(99)
    camera = clock.open(2)
    assert level(camera.capture()) == 50
    assert capfd.readouterr().err == ""
    for ending in (b"\xff\xd9", b""):
        webcam.shade = whole[: len(whole) * 9 // 10] + ending
        with pytest.raises(CameraTrouble, match="damaged pictures"):
            [camera.capture() for _ in range(2)]


def test_a_listed_webcam_is_found_again_under_another_number(webcam, clock, tmp_path):
    assert connected_cameras() == {"2": "C270 HD WEBCAM"}
    link = tmp_path / "v4l/by-id/usb-046d_0825-video-index0"
    link.parent.mkdir(parents=True)
    link.symlink_to("../../video2")
    assert connected_cameras() == {str(link): "C270 HD WEBCAM"}
    camera = clock.open(link)
    link.unlink()
    with pytest.raises(CameraTrouble, match="not plugged in"):
        camera.capture()
    link.symlink_to("../../video3")
    assert level(camera.capture()) == 10
    camera.close()


def test_on_macos_a_refusal_is_not_blamed_on_another_program(webcam, clock, monkeypatch):
    monkeypatch.setattr(usb, "ON_LINUX", False)
    webcam.free = False
    with pytest.raises(CameraTrouble, match="Privacy & Security"):
        clock.open("auto").capture()


def test_without_any_camera_the_retries_are_paced(webcam, clock, monkeypatch):
    monkeypatch.setattr(vision.cameras, "usb_cameras", list)
    camera = clock.open("auto")
    for _ in range(4):
        with pytest.raises(CameraTrouble, match="No camera was found"):
            camera.capture()
    assert clock.now == 3
    with pytest.raises(CameraTrouble, match="apt install python3-picamera2"):
        clock.open("pi").capture()


def test_a_driver_that_hangs_or_crashes_does_not_take_the_caller_with_it(monkeypatch):
    unblocked = threading.Event()
    attempts = []

    class Driver:
        description = "stand-in"

        def capture(self):
            attempts.append(self)
            unblocked.wait()
            if len(attempts) == 2:
                raise OSError("Input/output error")
            return Frame(len(attempts), gray(0), lambda: gray(0))

        def close(self):
            pass

    camera = reopening.ReopeningCamera(Driver, Timing(sleep=lambda _: None))
    with monkeypatch.context() as patch:
        patch.setattr(reopening, "OPEN_TIMEOUT_S", 0.02)
        patch.setattr(reopening, "RETRY_S", 0.02)
        for _ in range(3):
            with pytest.raises(CameraStuck):
                camera.capture()
    unblocked.set()
    with pytest.raises(CameraTrouble, match="The camera failed: Input/output error"):
        [camera.capture() for _ in range(2)]
    assert camera.capture().taken_at == 3
    assert attempts[0] is attempts[1] is not attempts[2]


@pytest.mark.parametrize("name", ["table.heif", "table.GIF", "table.ppm"])
def test_a_folder_shows_every_kind_of_picture_that_can_be_read(tmp_path, clock, name):
    (tmp_path / name).write_bytes(cv2.imencode(".png", gray(50))[1].tobytes())
    assert level(clock.open(tmp_path).capture()) == 50
