"""Asks systemd for a new process when that is the only way to get the camera back."""

from vision.cameras import CameraStuck
from vision.frames import Camera, Frame


class HealthCheckedCamera:
    """Wraps a camera, to report when it is stuck. One that never worked counts as alive: a restart would not help."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._has_worked = self._is_stuck = False

    def capture(self) -> Frame:
        try:
            frame = self._camera.capture()
        except CameraStuck:
            self._is_stuck = True
            raise
        self._has_worked, self._is_stuck = True, False
        return frame

    def close(self) -> None:
        self._camera.close()

    def is_alive(self) -> bool:
        return not (self._has_worked and self._is_stuck)
