"""The bots' phones. All that a bot learns of the game is the JSON that its own phone's page would get."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

import msgspec

from assistant.referee import Referee, Refused, View
from assistant.rules.moves import Button, Move, Prompt
from assistant.rules.setup import Strength
from assistant.simulator.hands import FRAME_S, Gesture
from i18n.catalogs import using
from i18n.text import ENGLISH
from vision.sightings import CENTER

Json: TypeAlias = Mapping[str, Any]
NAMES = {"1": "Ana", "2": "Ben", "3": "Cleo", "4": "Dev", "5": "Emi", "6": "Finn"}


@dataclass(frozen=True)
class Screen:
    """What one phone shows: the JSON of `/api/state`, with its parts at hand."""

    json: Json = field(repr=False)

    @property
    def game(self) -> Json:
        """Empty in the lobby."""
        return self.json["game"] or {}

    @property
    def table(self) -> Json:
        """The game's own picture of the table."""
        table: Json = self.game.get("table", {})
        return table

    @property
    def head_starts(self) -> dict[str, int]:
        return {it["seat"]: it["head_start"]["amount"] if it["head_start"] else 0 for it in self.json["seats"]}

    def strength(self, seat: str) -> Strength:
        strength: Strength | None = next(it["strength"] for it in self.json["seats"] if it["seat"] == seat)
        return strength or "usual"

    @property
    def prompts(self) -> list[Prompt]:
        """Each has its id as its key."""
        return [msgspec.convert({**each, "key": each["id"]}, Prompt) for each in self.game.get("prompts", ())]

    @property
    def call(self) -> Json:
        """The open call, or a question other than the camera's; or else empty."""
        return {} if self.advice or self.question else self.json["call"] or {}

    @property
    def question(self) -> Json:
        """The camera's question about one place, or else empty."""
        call = self.json["call"]
        return call if call and "place" in call else {}

    @property
    def advice(self) -> str:
        """What the referee suggests when it has not been able to read the table for a while."""
        call = self.json["call"]
        return call["text"] if call and call["kind"] == "doubt" else ""

    @property
    def unreadable(self) -> Sequence[str]:
        """The regions that the referee says it cannot read."""
        camera = self.json["camera"]
        return camera["unsure"] if self.advice or camera["state"] == "unsure" else ()

    @property
    def names(self) -> dict[str, str]:
        return {seat["seat"]: seat["name"] for seat in self.json["seats"]}

    def named(self, text: str) -> list[str]:
        """The seats of the players that a sentence names, in its order."""
        seats = {name: seat for seat, name in self.names.items()}
        return [seats[word] for word in re.findall(r"\w+", text) if word in seats]

    def mat(self, words: str) -> str:
        """The mat that words such as "Ana's mat" mean. Raises LookupError."""
        return {"the center": CENTER, **{f"{name}'s mat": seat for seat, name in self.names.items()}}[words]


class RefereeLink(Protocol):
    """The way from the phones and the panel to the referee, such as its thread."""

    @property
    def current(self) -> View: ...

    def send(self, device: str, command: object) -> str | None:
        """Returns the refusal, if there is one."""

    def press(self, button: Button) -> None: ...


class DirectLink:
    """A link that calls the referee at once, with no thread."""

    def __init__(self, referee: Referee) -> None:
        self._referee, self.press = referee, referee.press

    @property
    def current(self) -> View:
        return self._referee.view

    def send(self, device: str, command: object) -> str | None:
        try:
            self._referee.send(device, command)
        except Refused as refusal:
            return str(refusal)
        return None


class Phones:
    """One phone for each seat."""

    def __init__(self, link: RefereeLink) -> None:
        self.link = link
        self._screens: tuple[View | None, dict[str, Screen]] = None, {}

    def screen(self, seat: str = "1") -> Screen:
        if (view := self.link.current) is not self._screens[0]:
            self._screens = view, {}
        screens, device = self._screens[1], self._device(seat)
        if device not in screens:
            with using(ENGLISH):  # Bots read the sentences, and a page's request may be the first to ask.
                screens[device] = Screen(view.json(device))
        return screens[device]

    def prompts(self) -> Iterator[tuple[Screen, Prompt]]:
        """Every open prompt, the secret ones last, with the screen of the player who answers it."""
        first = self.screen()
        yield from ((self.screen(prompt.seat or "1"), prompt) for prompt in first.prompts if not prompt.secret)
        for seat in first.names:
            own = self.screen(seat)
            yield from ((own, prompt) for prompt in own.prompts if prompt.secret and prompt.seat == seat)

    def send(self, phone: str, do: str, **details: Any) -> str | None:
        """Send a command from a seat's phone. Returns the refusal, if there is one."""
        return self.link.send(self._device(phone), {"do": do, **details})

    def answer(self, prompt: Prompt, move: Move) -> str | None:
        return self.send(prompt.seat or "1", "answer", prompt=prompt.key, value=move.value)

    def reply(self, value: str, seat: str = "1") -> str | None:
        """Answer the open call or question."""
        return self.send(seat, "answer", prompt=self.screen(seat).call.get("id", ""), value=value)

    def _device(self, seat: str) -> str:
        return next((each.device for each in self.link.current.snapshot.seats if each.seat == seat), f"phone {seat}")


def until(done: Callable[[], object], seconds: float) -> Gesture:
    """Keep still until something is so, but no longer than `seconds`."""
    for _ in range(round(seconds / FRAME_S)):
        if done():
            return
        yield
