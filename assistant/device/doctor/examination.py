"""All the checks in order, for the running service and for the command alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.device.doctor import computer, network, table
from assistant.device.doctor.findings import Finding
from assistant.device.doctor.service_socket import ask_service
from assistant.device.folders import is_installed
from assistant.panel import Panel, PanelTrouble, open_panel, pi_model
from firmware_cfg import Settings, SettingsError, load
from vision.cameras import open_camera


def examine(data: Path, look: table.Look, panel: Panel | PanelTrouble | None, *, needs_camera: bool) -> list[Finding]:
    """What any computer that runs Umpire is checked for."""
    model = pi_model()
    return [
        computer.check_versions(model),
        _check_settings(),
        *table.check_camera(look, expected=needs_camera or model is not None),
        table.check_panel(panel),
        computer.check_power(model),
        computer.check_heat(model),
        computer.check_disk(data),
        network.check_network(),
    ]


def examine_service(wifi_trouble: str) -> list[Finding]:
    """What the installed service adds about itself."""
    return [network.check_name(), network.check_wifi(wifi_trouble), Finding("service", "ok", "It is running.")]


def examine_from_outside(data: Path, camera: str | None) -> list[Finding]:
    """Ask the service, which holds the camera and the pins. Where none answers, try them here."""
    installed = is_installed()
    if installed and camera is None and (findings := ask_service()):
        return findings
    try:
        settings = load()
    except SettingsError:
        return [computer.check_versions(pi_model()), _check_settings()]
    with borrowed_panel(settings) as panel:
        findings = examine(data, lambda: table.look_once(settings.camera, camera), panel, needs_camera=bool(camera))
    if installed and camera is None:
        remedy = "Run sudo systemctl restart umpire. If it stops again, journalctl -u umpire says why."
        findings.append(Finding("service", "failed", "It is not running, or does not answer.", remedy))
    return findings


@contextmanager
def borrowed_panel(settings: Settings) -> Iterator[Panel | PanelTrouble]:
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


def _check_settings() -> Finding:
    try:
        if camera := open_camera(load().camera.source):  # Only a capture would reach for a real one.
            camera.close()
    except (SettingsError, ValueError) as error:
        return Finding("settings", "failed", str(error), "Correct the file, then run sudo systemctl restart umpire.")
    return Finding("settings", "ok", "The hardware settings are in order.")
