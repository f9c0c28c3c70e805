"""The box that players pass around: three buttons, an LED die, turn lights and a buzzer."""

from collections.abc import Callable

from assistant.panel.display import Display, Sound
from assistant.panel.mock import MockPanel
from assistant.panel.panel import Panel
from assistant.panel.pins import NoPins, PanelTrouble, find_pins, pi_model
from assistant.panel.presses import Press
from firmware_cfg import PanelSettings
from i18n import tr

__all__ = ["Display", "MockPanel", "NoPins", "Panel", "PanelTrouble", "Press", "Sound", "open_panel", "pi_model"]


def open_panel(settings: PanelSettings, on_press: Callable[[Press], object]) -> Panel:
    """Start the real panel. `on_press` is called on the panel's thread, and should do no more than queue the press."""
    if not settings.enabled:
        raise NoPins(tr("The panel is switched off in the settings."))
    pins = find_pins()
    try:
        panel = Panel(settings, on_press, pins)
    except Exception as error:
        if "busy" in str(error).lower():
            raise PanelTrouble(
                tr(
                    "A pin of the panel is in use by another program. If Umpire is already running, stop it first "
                    "with `sudo systemctl stop umpire`. `gpioinfo` lists who holds each pin."
                )
            ) from error
        raise PanelTrouble(
            tr("The panel's pins cannot be set up through {driver}: {cause}", driver=pins.driver, cause=str(error))
        ) from error
    panel.start()
    return panel
