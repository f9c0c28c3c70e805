from contextlib import suppress
from unittest.mock import Mock

import pytest

from assistant.device.camera_health import HealthCheckedCamera
from vision.cameras import CameraStuck
from vision.frames import CameraTrouble


@pytest.mark.parametrize(
    ("captures", "alive"),
    [
        (["frame", CameraStuck], False),
        ([CameraStuck, CameraStuck], True),
        (["frame", CameraTrouble], True),
        (["frame", CameraStuck, "frame"], True),
    ],
)
def test_only_a_camera_that_worked_and_then_stuck_asks_for_a_restart(captures, alive):
    camera = HealthCheckedCamera(Mock(capture=Mock(side_effect=captures)))
    for _ in captures:
        with suppress(CameraTrouble):
            camera.capture()
    assert camera.is_alive() == alive
