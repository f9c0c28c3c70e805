"""Which device speaks. Choosing one silences the others, so that the table hears one voice."""

from collections.abc import Mapping
from typing import Any


class Voice:
    def __init__(self) -> None:
        self.chosen: str | None = None
        """The device that asked last. After a restart there is none, and the one that spoke goes on."""
        self.choices = 0
        """Rises with each choice, so that a stream notices even when the voice has come back to where it was."""

    def choose(self, device: str) -> None:
        self.chosen = device
        self.choices += 1

    def added_to(self, view: Mapping[str, Any], device: str) -> dict[str, Any]:
        return {**view, "voice_elsewhere": self.chosen not in (None, device)}
