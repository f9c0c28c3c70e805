"""The panel on gpiozero's mock pins, for the demo: the same code, pressed and read through methods."""

import threading
import time
from collections.abc import Callable
from typing import Any, TypedDict

from gpiozero.pins.mock import MockFactory, MockPWMPin

from assistant.panel.display import FACES, PIPS
from assistant.panel.panel import Panel
from assistant.panel.pins import Pins
from assistant.panel.presses import UNDO_HOLD_S, Press
from firmware_cfg import PanelSettings, default_text, parse

UNDO_TAP_S = UNDO_HOLD_S + 0.1


class MockOutputs(TypedDict):
    """What the mock panel's output pins show."""

    pips: list[bool]
    """In reading order."""
    face: int | None
    seats: list[int]
    buzzing: bool


class MockPanel(Panel):
    """A panel on mock pins. It runs by itself on the real clock, and on another only when `step` is called."""

    def __init__(
        self,
        on_press: Callable[[Press], object],
        settings: PanelSettings | None = None,
        clock: Callable[[], float] | None = None,
    ) -> None:
        self._settings = settings or parse(default_text()).panel
        factory = MockFactory(pin_class=MockPWMPin)
        super().__init__(self._settings, on_press, Pins(factory, "mock pins"), clock or time.monotonic)
        self.pins: dict[str, Any] = {part.name: factory.pin(part.gpio) for part in self._settings.parts()}
        if clock is None:
            self.start()

    def push(self, button: str) -> None:
        self._button_pin(button).drive_low()

    def release(self, button: str) -> None:
        self._button_pin(button).drive_high()

    def tap(self, button: str) -> None:
        """Push a button for as long as it needs, without waiting for that."""
        self.push(button)
        if button == "undo":
            threading.Timer(UNDO_TAP_S, self.release, [button]).start()
        else:
            self.release(button)

    def lit(self) -> MockOutputs:
        """Read the pins' levels, as the LEDs do."""
        on = {name for name in self.lamps if bool(self.pins[name].state) != self._settings.common_anode}
        return MockOutputs(
            pips=[pip in on for pip in PIPS],
            face=next((face for face, pips in FACES.items() if pips == on & set(PIPS)), None),
            seats=[seat for seat in range(1, len(self._settings.turn_lights) + 1) if f"seat_{seat}" in on],
            buzzing="buzzer" in self.pins and self.pins["buzzer"].state > 0,
        )

    def _button_pin(self, button: str) -> Any:
        if button not in self.buttons:
            raise ValueError(f"The panel has no button {button!r}. It has {', '.join(self.buttons)}.")
        return self.pins[button]
