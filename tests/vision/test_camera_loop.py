import queue
import threading

import numpy as np

from vision.camera_loop import UNEXPECTED, CameraLoop
from vision.frames import CameraTrouble, Frame
from vision.sightings import Watch
from vision.watcher import Watcher

PICTURE = np.full((36, 64, 3), 128, np.uint8)


class ScriptedCamera:
    """Each step is a frame's time or an error. After the last, it is unplugged."""

    def __init__(self, *steps):
        self.steps, self.closed = list(steps), False

    def capture(self):
        step = self.steps.pop(0) if self.steps else CameraTrouble("end")
        if isinstance(step, Exception):
            raise step
        return Frame(step, PICTURE, lambda: PICTURE)

    def close(self):
        self.closed = True


def reports(open_camera, seen=lambda sighting: None):
    heard = queue.SimpleQueue()

    def when_seen(sighting):
        seen(sighting)
        heard.put(sighting.taken_at)

    loop = CameraLoop(open_camera, Watcher(), watch=Watch, when_seen=when_seen, when_troubled=heard.put, retry_s=0.001)
    loop.start()
    try:
        return list(iter(lambda: heard.get(timeout=30), "end"))
    finally:
        loop.stop()


def test_trouble_is_told_once_and_taken_back():
    camera = ScriptedCamera(1.0, CameraTrouble("Unplugged."), CameraTrouble("Unplugged."), 2.0)
    assert reports(lambda: camera) == [1.0, "Unplugged.", None, 2.0]


def test_a_camera_that_is_missing_at_first_is_opened_later():
    attempts = []

    def open_camera():
        attempts.append(1)
        if len(attempts) < 3:
            raise CameraTrouble("No camera.")
        return ScriptedCamera(1.0)

    assert reports(open_camera) == ["No camera.", None, 1.0]


def test_an_unexpected_error_is_logged_once_and_survived(caplog):
    camera = ScriptedCamera(KeyError("oops"), KeyError("oops"), 1.0)
    assert reports(lambda: camera) == [UNEXPECTED, None, 1.0]
    assert caplog.text.count("KeyError: 'oops'") == 1


def test_a_failing_listener_does_not_end_the_thread():
    assert reports(lambda: ScriptedCamera(0.0, 1.0), lambda sighting: 1 / sighting.taken_at) == [UNEXPECTED, None, 1.0]


def test_stopping_closes_the_camera_and_ends_the_thread():
    camera, before = ScriptedCamera(1.0), set(threading.enumerate())
    reports(lambda: camera)
    assert camera.closed
    assert set(threading.enumerate()) <= before
