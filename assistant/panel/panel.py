"""The buttons, the LED die, the turn lights and the buzzer, on gpiozero."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

import gpiozero

from assistant.panel.check import WiringCheck
from assistant.panel.display import Display, Sound, blinked_pips, duration_s, is_moving, lit_lamps, pitch_hz
from assistant.panel.pins import Pins
from assistant.panel.presses import Press, PressDetector
from assistant.panel.titles import title
from firmware_cfg import PanelSettings

log = logging.getLogger(__name__)

TICK_S = 0.015
"""Between steps while something moves: a quarter of the shortest note. At rest the thread sleeps."""
SILENT_HZ = 100
"""The pulses are timed in software, which costs in proportion to their rate even while they have no width."""
RETRY_S = 5.0
"""Between steps while the pins fail, which keeps the log short."""


class Panel:
    """The driver of the physical panel: it reports presses, and shows a `Display`. It knows no game.

    Each button joins its pin to ground. Each LED and the buzzer lie, behind a resistor, between their pin and ground,
    or 3.3 V for common-anode LEDs.

    lgpio calls back for all buttons on one thread, which ends for good at the first exception. So the callbacks only
    note the time, and all else happens in `step`, on the thread that `start` begins.
    """

    def __init__(
        self,
        settings: PanelSettings,
        on_press: Callable[[Press], object],
        pins: Pins,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        parts = settings.parts()
        self.driver = pins.driver
        self.buttons = {part.name: title(part) for part in parts if part.kind == "button"}
        self.lamps = {part.name: title(part) for part in parts if part.kind != "button"}
        self._wake = threading.Event()
        self.check = WiringCheck(self.lamps, clock, self._wake.set)
        self._on_press = on_press
        self._clock = clock
        self._presses = PressDetector()
        self._contacts: deque[tuple[str, bool, float]] = deque()
        self._shown = Display("starting"), -math.inf
        self._serial: int | None = None
        self._code: tuple[Sequence[int], float, float] = (), 0.0, -math.inf
        self._sound: tuple[Sound, float] = "ack", -math.inf
        self._lit: frozenset[str] = frozenset()
        self._pitch_hz: float | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self._buttons: dict[str, Any] = {}
        self._leds: dict[str, Any] = {}
        self._buzzer: Any = None
        with ExitStack() as devices:
            devices.callback(pins.factory.close)
            self._claim(settings, pins, devices)
            self._devices = devices.pop_all()

    def _claim(self, settings: PanelSettings, pins: Pins, devices: ExitStack) -> None:
        for part in settings.parts():
            if part.kind == "button":
                button = gpiozero.DigitalInputDevice(
                    part.gpio, pull_up=True, bounce_time=pins.filter_s, pin_factory=pins.factory
                )
                self._buttons[part.name] = devices.enter_context(button)
                button.when_activated = partial(self._note_contact, part.name, True)
                button.when_deactivated = partial(self._note_contact, part.name, False)
            elif part.kind == "buzzer":
                self._buzzer = devices.enter_context(gpiozero.PWMOutputDevice(part.gpio, pin_factory=pins.factory))
            else:
                led = gpiozero.LED(part.gpio, active_high=not settings.common_anode, pin_factory=pins.factory)
                self._leds[part.name] = devices.enter_context(led)

    def start(self) -> None:
        self._thread.start()

    def show(self, display: Display) -> None:
        """Show this from now on. The first serial is that of an old roll, so it does not tumble."""
        rolled_at = self._shown[1]
        if self._serial not in (None, display.serial) and display.face is not None:
            rolled_at = self._clock()
            self.blink((), 0)
        if display.state != "starting":
            self._serial = display.serial
        self._shown = display, rolled_at
        self._wake.set()

    def blink(self, faces: Sequence[int], seconds: float) -> None:
        """Have the die repeat these faces for so long, or until the next roll."""
        now = self._clock()
        self._code = faces, now, now + seconds
        self._wake.set()

    def sound(self, sound: Sound) -> None:
        """Play a short sound. It does not cut a longer one short."""
        now, (playing, since) = self._clock(), self._sound
        if now + duration_s(sound) >= since + duration_s(playing):
            self._sound = sound, now
            self._wake.set()

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        if self._thread.is_alive() and threading.current_thread() is not self._thread:
            self._thread.join()
        self._devices.close()

    def step(self) -> bool:
        """Report the presses that are due and set the outputs. Return whether more will happen unprompted."""
        for press in self._take_presses():
            try:
                self._on_press(press)
            except Exception:
                log.exception("The %s press was lost", press)
        return self._closed or self._set_outputs() or bool(self._presses.held)

    def _run(self) -> None:
        while not self._closed:
            try:
                pause_s = TICK_S if self.step() else None
            except Exception:
                log.exception("The panel's pins failed")
                pause_s = RETRY_S
            self._wake.wait(pause_s)
            self._wake.clear()

    def _note_contact(self, name: str, closed: bool) -> None:
        self._contacts.append((name, closed, self._clock()))
        self._wake.set()

    def _take_presses(self) -> list[Press]:
        presses: list[Press] = []
        checking = self.check.active
        while self._contacts:
            name, closed, at = self._contacts.popleft()
            presses += self._presses.advance(at)
            if closed and name not in self._presses.held:
                self.check.note_push(name)
                checking |= self.check.active
            presses += self._presses.contact(name, closed, at)
        now = self._clock()
        for name in self._presses.held:  # A release that the driver lost must not pass for a hold.
            closed = self._buttons[name].is_active
            if not self._contacts:
                presses += self._presses.contact(name, closed, now)
        if checking:
            self._presses.forget()
            return []
        return presses

    def _set_outputs(self) -> bool:
        now, (display, rolled_at), (sound, sounded_at) = self._clock(), self._shown, self._sound
        lit, checking = lit_lamps(display, now - rolled_at, now), self.check.active
        faces, blinks_from, blinks_until = self._code
        if blinking := now < blinks_until:
            lit = blinked_pips(faces, now - blinks_from)
        if checking:
            lit = frozenset(filter(None, [self.check.lamp]))
            sound, sounded_at = "win", self.check.lit_at if "buzzer" in lit else -math.inf
        for name in (lit ^ self._lit) & self._leds.keys():
            self._leds[name].value = name in lit
        self._lit = lit
        hertz = pitch_hz(sound, now - sounded_at)
        if self._buzzer is not None and hertz != self._pitch_hz:
            self._buzzer.frequency = hertz or SILENT_HZ
            self._buzzer.value = 0 if hertz is None else 0.5
            self._pitch_hz = hertz
        return checking or blinking or is_moving(display, now - rolled_at) or now - sounded_at < duration_s(sound)
