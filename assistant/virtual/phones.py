"""The bots' phones: what they read of the game, and how they answer."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from assistant.games.moves import Move, Prompt
from assistant.virtual.hands import FRAME_S, Gesture

NAMES = {"1": "Ana", "2": "Ben", "3": "Cleo", "4": "Dev", "5": "Emi", "6": "Finn"}


class Line(Protocol):
    """A way to the referee."""

    @property
    def state(self) -> Any:
        """The game as the referee tracks it; None in the lobby."""

    def view(self, device: str | None) -> Mapping[str, Any]: ...

    def send(self, device: str, command: Mapping[str, Any]) -> str | None:
        """Returns the refusal, if there is one."""

    def press(self, button: str) -> None: ...


class Phones:
    def __init__(self, line: Line) -> None:
        self.line = line

    @property
    def state(self) -> Any:
        return self.line.state

    @property
    def screen(self) -> Mapping[str, Any]:
        """What everyone sees."""
        return self.line.view(None)

    @property
    def call(self) -> Mapping[str, Any] | None:
        """The open call or question. Advice that blocks nothing is neither."""
        call: Mapping[str, Any] | None = self.screen["call"]
        return call if call and call["kind"] != "doubt" else None

    def send(self, phone: str, do: str, **details: Any) -> str | None:
        """Send a command from a seat's phone. Returns the refusal, if there is one."""
        return self.line.send(f"bot {phone}", {"do": do, **details})

    def answer(self, prompt: Prompt, move: Move) -> str | None:
        seat = prompt.seat or "1"
        for offered in self.line.view(f"bot {seat}")["game"]["prompts"]:
            if (offered["kind"], offered["seat"], offered["text"]) == (prompt.kind, prompt.seat, prompt.text):
                return self.send(seat, "answer", prompt=offered["id"], value=move.value)
        return "That moment has passed."

    def reply(self, value: str, seat: str = "1") -> str | None:
        """Answer the open call or question."""
        return self.send(seat, "answer", prompt=self.screen["call"]["id"], value=value)


def until(done: Callable[[], object], seconds: float) -> Gesture:
    """Keep still until something is so, but no longer than `seconds`."""
    for _ in range(round(seconds / FRAME_S)):
        if done():
            return
        yield
