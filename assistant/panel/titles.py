"""What the wiring check calls the panel's parts."""

from firmware_cfg import header
from firmware_cfg.settings import Part
from i18n import tr

_NAMES = {
    "roll": tr("the roll button"),
    "confirm": tr("the confirm button"),
    "undo": tr("the undo button"),
    "top_left": tr("the top left pip"),
    "top_right": tr("the top right pip"),
    "middle_left": tr("the middle left pip"),
    "center": tr("the center pip"),
    "middle_right": tr("the middle right pip"),
    "bottom_left": tr("the bottom left pip"),
    "bottom_right": tr("the bottom right pip"),
    "buzzer": tr("the buzzer"),
}


def title(part: Part) -> str:
    """As in "the top left pip (GPIO 5, pin 29)"."""
    name = _NAMES.get(part.name) or tr("the seat {number} light", number=part.name.removeprefix("seat_"))
    return tr("{part} (GPIO {gpio}, pin {pin})", part=name, gpio=part.gpio, pin=header.POSITION[part.gpio])
