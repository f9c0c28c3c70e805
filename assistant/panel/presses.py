"""Turns the buttons' ups and downs into what people meant by them. Pure: time comes in as a number."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

Press: TypeAlias = Literal["roll", "confirm", "undo", "shutdown", "owner", "join"]

BOUNCE_S = 0.03
"""Contacts chatter for up to some 20 ms. A button is up only once it has been up for longer."""
REST_S = 0.5
"""A child drums three to six times a second. Reading a card and pressing again takes longer than this."""
UNDO_HOLD_S = 1.0
"""A brush of the sleeve must not take a move back."""
JOIN_HOLD_S = 3.0
"""Confirm held for this long asks for the code that lets a phone in, and confirms nothing."""
CHORDS: dict[frozenset[str], tuple[Press, float]] = {
    frozenset({"confirm", "undo"}): ("shutdown", 5.0),
    frozenset({"roll", "undo"}): ("owner", 10.0),
}
"""Two buttons held together, and for how many seconds: longer than anyone leans on them by accident."""


@dataclass(slots=True)
class _Button:
    down_since: float | None = None
    """Stays set through bounces, until the button is surely up."""
    closed: bool = False
    opened_at: float = -math.inf
    may_act: bool = False
    """Whether this push can still become a press."""


class PressDetector:
    """Debounces the buttons, and detects presses, holds and chords.

    Roll acts on the way down. Confirm waits for its release, as undo may yet join it to shut down.
    """

    def __init__(self) -> None:
        self._roll, self._confirm, self._undo = _Button(), _Button(), _Button()
        self._buttons = {"roll": self._roll, "confirm": self._confirm, "undo": self._undo}
        self._chord_since: float | None = None

    @property
    def held(self) -> list[str]:
        return [name for name, button in self._buttons.items() if button.down_since is not None]

    def contact(self, name: str, closed: bool, now: float) -> list[Press]:
        """Note that a button's contact is closed or open, and return the presses that are complete."""
        presses = self.advance(now)
        button = self._buttons[name]
        if closed == button.closed:
            return presses
        button.closed = closed
        if not closed:
            button.opened_at = now
        elif button.down_since is None:
            button.down_since = now
            # Undo's hold is proof enough of intent, and people who tapped it in vain hold it right away.
            button.may_act = button is self._undo or now - button.opened_at >= REST_S
            if any(chord <= set(self.held) for chord in CHORDS):
                self.forget()
                self._chord_since = now
            if button is self._roll and button.may_act:
                presses.append("roll")
        return presses

    def advance(self, now: float) -> list[Press]:
        """Return the presses that time alone has completed."""
        presses: list[Press] = []
        if self._undo.may_act and _lasted(self._undo.down_since, now, self._undo) >= UNDO_HOLD_S:
            self._undo.may_act = False
            presses.append("undo")
        if self._confirm.may_act and _lasted(self._confirm.down_since, now, self._confirm) >= JOIN_HOLD_S:
            self._confirm.may_act = False
            presses.append("join")
        if (held := frozenset(self.held)) in CHORDS:
            press, hold_s = CHORDS[held]
            if _lasted(self._chord_since, now, *(self._buttons[name] for name in held)) >= hold_s:
                self._chord_since = None
                presses.append(press)
        for button in self._buttons.values():
            if button.down_since is not None and not button.closed and now - button.opened_at >= BOUNCE_S:
                if button is self._confirm and button.may_act:
                    presses.append("confirm")
                button.down_since, button.may_act = None, False
                self._chord_since = None
        return presses

    def forget(self) -> None:
        """Let nothing come of the buttons that are down now."""
        self._chord_since = None
        for button in self._buttons.values():
            button.may_act = False


def _lasted(since: float | None, now: float, *buttons: _Button) -> float:
    """For how long all the buttons stayed down from `since`."""
    return 0.0 if since is None else min(now if button.closed else button.opened_at for button in buttons) - since
