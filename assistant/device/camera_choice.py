"""The camera that the owner has chosen on the device page."""

import logging
import threading
from pathlib import Path
from typing import Any, Literal

import msgspec

from assistant.storage.syncing import write_private
from firmware_cfg import CameraSettings
from i18n import tr
from vision.cameras import connected_cameras, open_camera, shown_source
from vision.cameras.network import Address
from vision.frames import Camera, CameraTrouble, Frame

log = logging.getLogger(__name__)

AUTO: dict[str, str] = {"auto": tr("The first camera found")}


class StoredChoice(msgspec.Struct, frozen=True):
    """As camera.json holds it. An address may include a password."""

    source: str
    instead_of: str
    """The settings' source at the time. Once that is edited, the choice has lapsed."""
    version: Literal[1] = 1


def chosen_source(data: Path, settings: CameraSettings) -> str:
    """The owner's choice, or else the settings' source."""
    try:
        choice = msgspec.json.decode((data / "camera.json").read_bytes(), type=StoredChoice)
    except OSError:
        return settings.source
    except (msgspec.DecodeError, UnicodeError):
        log.warning("camera.json is damaged, so the settings choose the camera.")
        return settings.source
    return choice.source if choice.instead_of == settings.source else settings.source


def open_source(source: str, settings: CameraSettings) -> Camera | None:
    return open_camera(source, mains_hz=settings.mains_hz, focus_m=settings.focus_m)


class SwitchableCamera:
    """Wraps a camera, which any thread may have replaced by another. The change happens at the next capture."""

    def __init__(self, camera: Camera, source: str, settings: CameraSettings, data: Path) -> None:
        self._camera, self._source, self._settings, self._data = camera, source, settings, data
        self._next: Camera | None = None
        self._trouble: str | None = tr("Waiting for the first picture…")
        self._names = dict(AUTO)
        self._lock = threading.Lock()

    def capture(self) -> Frame:
        with self._lock:
            chosen, self._next = self._next, None
        try:
            if chosen:
                self._camera.close()
                self._camera = chosen
                raise CameraTrouble(tr("Changing to another camera…"))  # So that the table is read afresh.
            frame = self._camera.capture()
        except CameraTrouble as trouble:
            self._trouble = str(trouble)
            raise
        self._trouble = None
        return frame

    def close(self) -> None:
        self._camera.close()

    def status(self) -> dict[str, Any]:
        """For the page. It holds no password."""
        connected = AUTO | connected_cameras()
        self._names |= connected
        return {
            "name": self._names.get(self._source) or shown_source(self._source),
            "trouble": tr("Changing to another camera…") if self._next else self._trouble,
            "connected": list(connected.items()),
        }

    def choose(self, source: str) -> None:
        """A connected camera or an address, never a file. Raises ValueError."""
        if source not in AUTO | connected_cameras():
            Address.parse(source)
        with self._lock:
            camera = open_source(source, self._settings)
            write_private(self._data / "camera.json", msgspec.json.encode(StoredChoice(source, self._settings.source)))
            self._next, self._source = camera, source
