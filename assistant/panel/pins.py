"""Chooses the library that reaches the pins on this board and kernel."""

import os
import platform
import re
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from i18n import joined, tr

MODEL_PATH = Path("/proc/device-tree/model")
DEVICES = Path("/dev")
HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
"""The header's chip on Pi 5, Pi 4 and older boards. Its number changes between kernels; its label does not."""
RP1_BOARDS = re.compile(r"Raspberry Pi (Compute Module )?5")
NO_SYSFS_EDGES_FROM = (6, 6)
"""From this kernel on, the original RPi.GPIO cannot watch a button."""
LGPIO_FILTER_S = 0.02
"""lgpio drops pulses shorter than this, such as the noise on a long lead. Much more would swallow taps."""


class PanelTrouble(Exception):
    """The pins cannot be used. The message names the cause and the remedy."""


class NoPins(PanelTrouble):
    """No panel is to be expected here."""


@dataclass(frozen=True, slots=True)
class Pins:
    """A gpiozero pin factory that works here, and its name for the log."""

    factory: Any
    driver: str
    filter_s: float | None = None
    """gpiozero's `bounce_time`. RPi.GPIO gets none: it would go deaf for that long, and miss releases."""


def find_pins() -> Pins:
    model = pi_model()
    if model is None:
        raise NoPins(tr("This computer is not a Raspberry Pi, so it has no pins for a panel."))
    causes: list[str] = []
    for name, opener in (("lgpio", _open_lgpio), ("RPi.GPIO", lambda: _open_rpi_gpio(model))):
        try:
            return opener()
        except ImportError as error:
            package = "python3-lgpio" if name == "lgpio" else "python3-rpi-lgpio"
            causes.append(
                tr(
                    "{name}: it cannot be imported ({cause}); run `sudo apt install {package}`.",
                    name=name,
                    cause=str(error),
                    package=package,
                )
            )
        except Exception as error:  # noqa: BLE001  (The libraries' errors share no base class. All are reported.)
            causes.append(tr("{failure}: {cause}.", failure=name, cause=str(error)))
    raise PanelTrouble(joined(tr("No library can use the pins of this {model}.", model=model), *causes))


def pi_model() -> str | None:
    """The board's name, or None on a computer that is no Pi."""
    try:
        model = MODEL_PATH.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return None
    return model if "Raspberry Pi" in model else None


def _open_lgpio() -> Pins:
    # On import, lgpio makes a pipe in the working directory.
    with chdir("." if os.access(".", os.W_OK) else gettempdir()):
        import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    chips = {int(path.name.removeprefix("gpiochip")): path for path in DEVICES.glob("gpiochip[0-9]*")}
    allowed = sorted(number for number, path in chips.items() if os.access(path, os.R_OK | os.W_OK))
    for number in allowed:
        handle = lgpio.gpiochip_open(number)
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_CHIPS:
            return Pins(LGPIOFactory(chip=number), f"lgpio on gpiochip{number} ({label})", LGPIO_FILTER_S)
    if len(allowed) < len(chips):
        raise PanelTrouble(tr("this user may not open /dev/gpiochip*; add it to the group `gpio` and log in again"))
    raise PanelTrouble(tr("none of the {count} devices /dev/gpiochip* is the header's chip", count=len(chips)))


def _open_rpi_gpio(model: str) -> Pins:
    from RPi import GPIO

    # The rpi-lgpio package offers the same module on top of lgpio, without the original's limits.
    if not hasattr(GPIO, "lgpio"):
        if RP1_BOARDS.match(model):
            raise PanelTrouble(tr("it does not work on a Pi 5"))
        kernel = platform.release()
        if tuple(map(int, re.findall(r"\d+", kernel)[:2])) >= NO_SYSFS_EDGES_FROM:
            raise PanelTrouble(tr("it cannot watch buttons on kernel {version}", version=kernel))
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    return Pins(RPiGPIOFactory(), "RPi.GPIO")
