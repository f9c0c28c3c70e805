"""Checks of the computer itself: versions, power, heat and disk."""

import importlib
import os
import platform
import re
import shutil
from importlib import metadata
from pathlib import Path

from assistant.device.doctor.results import CheckResult
from assistant.device.programs import ProgramFailed, run
from i18n import joined, tr

REINSTALL = tr("Run sudo systemd/install.sh again in your clone of Umpire.")

UNDERVOLTAGE_NOW = 1 << 0
UNDERVOLTAGE_SINCE_BOOT = 1 << 16

WARM_C = 75.0
HOT_C = 80.0
"""From here on a Pi slows its processor."""

LOW_DISK_BYTES = 500_000_000
"""An upgrade builds a second venv beside the first."""
FULL_DISK_BYTES = 50_000_000


def check_versions(model: str | None) -> CheckResult:
    """Import the compiled libraries, since a version that is installed may still not load."""
    versions = [f"Umpire {metadata.version('table-umpire')}", f"Python {platform.python_version()}"]
    libraries = {"numpy": "NumPy", "cv2": "OpenCV"} | ({"picamera2": "picamera2"} if model else {})
    for module, name in libraries.items():
        try:
            loaded = importlib.import_module(module)
        except (ImportError, ValueError) as error:  # ValueError: built for another NumPy.
            return CheckResult(
                "versions", "failed", tr("{name} does not load: {cause}", name=name, cause=str(error)), REINSTALL
            )
        versions.append(f"{name} {getattr(loaded, '__version__', None) or metadata.version(module)}")
    return CheckResult(
        "versions",
        "ok",
        tr(
            "{versions} on {computer} ({machine}).",
            versions=", ".join(versions),
            computer=model or platform.system(),
            machine=platform.machine(),
        ),
    )


def check_power(model: str | None) -> CheckResult:
    if model is None:
        return CheckResult("power", "skipped", tr("This is not a Raspberry Pi."))
    try:
        answer = run("vcgencmd", "get_throttled")
    except ProgramFailed as error:
        answer = str(error)
    if not (found := re.search(r"throttled=(0x[0-9a-f]+)", answer)):
        return CheckResult(
            "power",
            "warning",
            tr("The supply cannot be read: {cause}", cause=answer.strip()),
            tr("Run sudo umpire doctor."),
        )
    flags = int(found[1], 16)
    remedy = tr("Use the official power supply (Pi 4: 15 W, Pi 5: 27 W) with no extension, not a phone charger.")
    if flags & UNDERVOLTAGE_NOW:
        return CheckResult("power", "failed", tr("The voltage is too low. That can damage saved games."), remedy)
    if flags & UNDERVOLTAGE_SINCE_BOOT:
        return CheckResult("power", "warning", tr("The voltage has been too low since the Pi started."), remedy)
    return CheckResult("power", "ok", tr("The voltage has held since the Pi started."))


def check_heat(model: str | None, root: Path = Path("/")) -> CheckResult:
    if model is None:
        return CheckResult("heat", "skipped", tr("This is not a Raspberry Pi."))
    try:
        celsius = int((root / "sys/class/thermal/thermal_zone0/temp").read_text()) / 1000
    except (OSError, ValueError) as error:
        return CheckResult("heat", "skipped", tr("The temperature cannot be read: {cause}", cause=str(error)))
    detail = tr("The processor is at {degrees} °C.", degrees=round(celsius))
    remedy = tr("Give the Pi air, move it away from the lamp, or fit a heat sink or fan.")
    if celsius >= HOT_C:
        return CheckResult("heat", "failed", joined(detail, tr("It slows down to cool.")), remedy)
    return CheckResult("heat", "warning", detail, remedy) if celsius >= WARM_C else CheckResult("heat", "ok", detail)


def check_disk(data: Path) -> CheckResult:
    folder = next(each for each in (data.absolute(), *data.absolute().parents) if os.access(each, os.F_OK))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        remedy = tr("Run sudo umpire doctor. If it says the same, the card may be worn out: back it up and replace it.")
        return CheckResult("disk", "failed", tr("Games cannot be saved in {path}.", path=str(data)), remedy)
    free = shutil.disk_usage(folder).free
    detail = tr("{size} GB are free for {path}.", size=round(free / 1e9, 2), path=str(data))
    remedy = tr("Delete files that you do not need (sudo apt clean is a start), or use a larger card.")
    if free < FULL_DISK_BYTES:
        return CheckResult("disk", "failed", detail, remedy)
    return (
        CheckResult("disk", "warning", detail, remedy) if free < LOW_DISK_BYTES else CheckResult("disk", "ok", detail)
    )
