"""Lets the doctor try each lamp and button, while a game goes on untouched."""

import math
import queue
from collections.abc import Callable, Collection

LEASE_S = 30.0
"""A phone that is put down in mid-check must not leave the buttons dead."""


class WiringCheck:
    """A wiring test in progress. While it is active it has the lamps and the buttons, and it ends by itself."""

    def __init__(self, lamps: Collection[str], clock: Callable[[], float], on_change: Callable[[], None]) -> None:
        self._lamps = lamps
        self._clock = clock
        self._on_change = on_change
        self._until = -math.inf
        self._pushed: queue.SimpleQueue[str] | None = None
        self.lamp: str | None = None
        self.lit_at = -math.inf

    @property
    def active(self) -> bool:
        return self._clock() < self._until

    def light(self, lamp: str | None) -> None:
        """Light one lamp alone, or none. The buzzer counts as a lamp, and plays a tune."""
        if lamp is not None and lamp not in self._lamps:
            raise ValueError(f"The panel has no {lamp!r}. It has {', '.join(self._lamps)}.")
        self.lamp, self.lit_at = lamp, self._clock()
        self._stay_active(LEASE_S)

    def wait_for_press(self, timeout_s: float) -> str | None:
        """Name the next button that goes down, whichever it is, so that swapped wires show."""
        pushed: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._pushed = pushed
        self.light(None)
        self._stay_active(timeout_s + LEASE_S)
        try:
            return pushed.get(timeout=timeout_s)
        except queue.Empty:
            return None
        finally:
            if self.active:
                self._stay_active(LEASE_S)

    def end(self) -> None:
        self._stay_active(-math.inf)

    def note_push(self, button: str) -> None:
        pushed, self._pushed = self._pushed, None
        if pushed is not None:
            pushed.put(button)

    def _stay_active(self, seconds: float) -> None:
        self._until = self._clock() + seconds
        self._on_change()
