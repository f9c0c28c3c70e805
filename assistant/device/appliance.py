"""The device as its page, its panel and systemd see it."""

import logging
import os
import shlex
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from assistant.device.addresses import page_addresses
from assistant.device.camera_choice import SwitchableCamera
from assistant.device.doctor.bundle import RecentLog, bundle
from assistant.device.doctor.checks import run_checks, service_checks
from assistant.device.doctor.results import CheckResult, report
from assistant.device.doctor.service_socket import serving_results
from assistant.device.doctor.table import PictureSource
from assistant.device.folders import data_folder
from assistant.device.heartbeat import Heartbeat
from assistant.device.hotspot import hotspot_of
from assistant.device.join_details import JoinDetails, join_details
from assistant.device.owner import Owner
from assistant.device.programs import run
from assistant.device.wifi import Wifi
from assistant.panel import Panel, PanelTrouble
from firmware_cfg import SettingsError, load, wiring_svg
from i18n import tr
from vision.frames import Camera

RESULTS_CACHE_S = 3.0
"""The checks' results are reused this long, so that a few phones on the page cannot keep a game's processor busy."""

PRESS_WAIT_S = 8.0

NOT_THE_SERVICE = tr("Umpire does that only where it is installed as a service. Use this computer's own settings.")


def is_the_service() -> bool:
    """Only `umpire.service` sets this, so a run on a laptop never touches its Wi-Fi or power."""
    return os.environ.get("UMPIRE_APPLIANCE") == "1"


class Appliance:
    """The computer's PIN, camera, Wi-Fi, power and checks. `code` gives the join code for the panel's sheet."""

    def __init__(
        self,
        data: Path,
        *,
        host: str,
        port: Callable[[], int],
        code: Callable[[], str],
        get_picture: PictureSource = lambda: None,
        panel: Panel | PanelTrouble | None = None,
        camera: Camera | None = None,
    ) -> None:
        self.owner = Owner(data)
        self.wifi = Wifi(hotspot_of(data)) if is_the_service() else None
        self._data = data
        self._host = host
        self._port = port
        self._code = code
        self._get_picture = get_picture
        self._panel = panel
        self._camera = camera if isinstance(camera, SwitchableCamera) else None
        self._log = RecentLog()
        self._checking = threading.Lock()
        self._checked: tuple[float, list[CheckResult]] | None = None
        self._listening = threading.Lock()

    @contextmanager
    def running(self, alive: Mapping[str, Callable[[], bool]]) -> Iterator[None]:
        """Report to systemd for as long as all the named parts are alive, and look after the Wi-Fi."""
        with ExitStack() as stack:
            logging.getLogger().addHandler(self._log)
            stack.callback(logging.getLogger().removeHandler, self._log)
            if self.wifi:
                stack.enter_context(self.wifi.watching())
                stack.enter_context(serving_results(self._results))
            stack.enter_context(Heartbeat(alive).beating())
            yield

    def addresses(self) -> list[str]:
        return page_addresses(self._port(), self._host)

    def status(self) -> dict[str, Any]:
        panel, wifi = self._panel, self.wifi
        return {
            "addresses": self.addresses(),
            "owner": {"has_pin": self.owner.has_pin, "takes_new_pin": self.owner.takes_new_pin},
            "pin_command": self._pin_command(),
            "panel": {"lamps": list(panel.lamps.items()), "buttons": list(panel.buttons.items())}
            if isinstance(panel, Panel)
            else None,
            "camera": self._camera and self._camera.status(),
            "wifi": wifi and wifi.status(),
        }

    def _pin_command(self) -> str:
        """The shell command that sets this table's PIN, from any folder."""
        data = self._data.absolute()
        elsewhere = [] if data == data_folder() else ["--data", str(data)]
        return shlex.join([*(["sudo"] if self.wifi else []), "umpire", "pin", *elsewhere])

    def choose_pin(self, pin: str) -> None:
        self.owner.choose_pin(pin)

    def choose_camera(self, source: str) -> None:
        if self._camera is None:
            raise ValueError(tr("Umpire was started without a camera to choose. Check --camera and the settings."))
        self._camera.choose(source)

    def join_wifi(self, name: str, password: str) -> None:
        if self.wifi is None:
            raise ValueError(NOT_THE_SERVICE)
        self.wifi.join(name, password)

    def shut_down(self) -> None:
        """Have systemd stop the service and power off. ValueError or OSError says why not."""
        if not is_the_service():
            raise ValueError(NOT_THE_SERVICE)
        run("systemctl", "poweroff", "--no-ask-password", "--no-wall")

    def checks(self) -> dict[str, Any]:
        return report(self._results())

    def support_bundle(self) -> bytes:
        secrets = [self._code(), *([self.wifi.hotspot.password] if self.wifi else [])]
        return bundle(self._results(), self._log.text(), secrets)

    def join_details(self) -> JoinDetails:
        return join_details(self._port(), self._host, self._code(), self.wifi.hotspot if self.wifi else None)

    def wiring_picture(self) -> str:
        try:
            return wiring_svg(load())
        except SettingsError as error:
            raise ValueError(str(error)) from error

    def light(self, lamp: str | None) -> None:
        self._working_panel().check.light(lamp)

    def wait_for_press(self) -> str | None:
        panel = self._working_panel()
        if not self._listening.acquire(blocking=False):  # Each wait holds one of the web server's threads.
            raise ValueError(tr("Another phone is trying the buttons. Try again in a moment."))
        try:
            return panel.check.wait_for_press(PRESS_WAIT_S)
        finally:
            self._listening.release()

    def release_panel(self) -> None:
        self._working_panel().check.end()

    def _working_panel(self) -> Panel:
        if not isinstance(self._panel, Panel):
            raise ValueError(str(self._panel or tr("There is no panel.")))
        return self._panel

    def _results(self) -> list[CheckResult]:
        with self._checking:
            if self._checked is None or time.monotonic() - self._checked[0] > RESULTS_CACHE_S:
                results = run_checks(self._data, self._get_picture, self._panel, needs_camera=False)
                if self.wifi:
                    results += service_checks(self.wifi.trouble)
                self._checked = time.monotonic(), results
            return self._checked[1]
