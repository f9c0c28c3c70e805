"""All the checks in order, for the running service and for the command alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.device.camera_choice import chosen_source
from assistant.device.doctor import computer, network, table
from assistant.device.doctor.results import CheckResult
from assistant.device.doctor.service_socket import service_results
from assistant.device.folders import is_installed
from assistant.panel import Panel, PanelTrouble, open_panel, pi_model
from firmware_cfg import Settings, SettingsError, load
from i18n import tr
from vision.cameras import open_camera


def run_checks(
    data: Path, get_picture: table.PictureSource, panel: Panel | PanelTrouble | None, *, needs_camera: bool
) -> list[CheckResult]:
    """What any computer that runs Umpire is checked for."""
    model = pi_model()
    return [
        computer.check_versions(model),
        _check_settings(),
        *table.check_camera(get_picture, expected=needs_camera or model is not None),
        table.check_panel(panel),
        computer.check_power(model),
        computer.check_heat(model),
        computer.check_disk(data),
        network.check_network(),
    ]


def service_checks(wifi_trouble: str) -> list[CheckResult]:
    """What the installed service adds about itself."""
    return [network.check_name(), network.check_wifi(wifi_trouble), CheckResult("service", "ok", tr("It is running."))]


def check_from_command_line(data: Path, camera: str | None) -> list[CheckResult]:
    """Ask the service, which holds the camera and the pins. Where none answers, try them here."""
    installed = is_installed()
    if installed and camera is None and (results := service_results()):
        return results
    try:
        settings = load()
    except SettingsError:
        return [computer.check_versions(pi_model()), _check_settings()]
    with opened_panel(settings) as panel:
        source = camera or chosen_source(data, settings.camera)
        results = run_checks(
            data, lambda: table.capture_once(settings.camera, source), panel, needs_camera=bool(camera)
        )
    if installed and camera is None:
        remedy = "Run sudo systemctl restart umpire. If it stops again, journalctl -u umpire says why."
        results.append(CheckResult("service", "failed", "It is not running, or does not answer.", remedy))
    return results


@contextmanager
def opened_panel(settings: Settings) -> Iterator[Panel | PanelTrouble]:
    """The panel with its presses going nowhere, or why it cannot be had."""
    try:
        panel = open_panel(settings.panel, lambda _: None)
    except PanelTrouble as trouble:
        yield trouble
        return
    try:
        yield panel
    finally:
        panel.close()


def _check_settings() -> CheckResult:
    try:
        if camera := open_camera(load().camera.source):  # Only a capture would reach for a real one.
            camera.close()
    except (SettingsError, ValueError) as error:
        return CheckResult(
            "settings", "failed", str(error), tr("Correct the file, then run sudo systemctl restart umpire.")
        )
    return CheckResult("settings", "ok", tr("The hardware settings are in order."))
