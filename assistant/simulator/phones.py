"""The bots' phones: what they read of the game, and how they answer."""

from collections.abc import Callable
from typing import Any, Protocol

from assistant.referee.calls import Call
from assistant.referee.view import View, prompt_id
from assistant.rules.moves import Button, Move, Prompt
from assistant.simulator.hands import FRAME_S, Gesture

NAMES = {"1": "Ana", "2": "Ben", "3": "Cleo", "4": "Dev", "5": "Emi", "6": "Finn"}


class Line(Protocol):
    """A way to the referee, such as its desk."""

    @property
    def current(self) -> View: ...

    def send(self, device: str, command: object) -> str | None:
        """Returns the refusal, if there is one."""

    def press(self, button: Button) -> None: ...


class Phones:
    def __init__(self, line: Line) -> None:
        self.line = line

    @property
    def view(self) -> View:
        return self.line.current

    @property
    def state(self) -> Any:
        """The game as the referee tracks it; None in the lobby."""
        return self.view.state

    @property
    def call(self) -> Call | None:
        """The open call or question. Advice that blocks nothing is neither."""
        call = self.view.call
        return call if call and call.kind != "doubt" else None

    def send(self, phone: str, do: str, **details: Any) -> str | None:
        """Send a command from a seat's phone. Returns the refusal, if there is one."""
        devices = {seat.seat: seat.device for seat in self.view.snapshot.seats}
        return self.line.send(devices.get(phone, f"phone {phone}"), {"do": do, **details})

    def answer(self, prompt: Prompt, move: Move) -> str | None:
        match = self.view.snapshot.match
        return self.send(
            prompt.seat or "1", "answer", prompt=prompt_id(match, prompt) if match else "", value=move.value
        )

    def reply(self, value: str, seat: str = "1") -> str | None:
        """Answer the open call or question."""
        call = self.view.call
        return self.send(seat, "answer", prompt=call.id if call else "", value=value)


def until(done: Callable[[], object], seconds: float) -> Gesture:
    """Keep still until something is so, but no longer than `seconds`."""
    for _ in range(round(seconds / FRAME_S)):
        if done():
            return
        yield
