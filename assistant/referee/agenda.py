"""Whose move it is. Pages, lights, voice and bots all take that from here."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec import Struct

from assistant.referee.calls import Call
from assistant.rules.contract import Status
from assistant.rules.moves import Prompt
from assistant.storage.records import BOTS, PANEL, Match, Snapshot
from i18n import joined, listed, tr


class PiecesToMove(Struct, frozen=True):
    """With no camera: how the players make the real table follow a change that they did not make with their hands."""

    id: str
    steps: tuple[str, ...]
    text: str = tr("Move the pieces.")


class Waiting(Struct, frozen=True):
    """The one thing that the table waits for. Public, and the same on every screen."""

    kind: Literal["lobby", "over", "call", "paused", "pieces", "prompt"]
    seats: tuple[str, ...]
    text: str
    note: str = ""
    """Why it may be a long wait, and what would help."""


class Main(Struct, frozen=True):
    """The one main thing for a device to do."""

    kind: Literal["call", "paused", "pieces", "prompt"]
    id: str | None = None
    seat: str | None = None


def prompt_id(match: Match, prompt: Prompt) -> str:
    return f"{match.epoch}.{prompt.key}"


@dataclass(frozen=True)
class Agenda:
    """All that is open at the table, ranked: a call, a pause, pieces to move, and then the game's due prompts."""

    snapshot: Snapshot
    prompts: tuple[Prompt, ...]
    status: Status | None
    """None in the lobby."""
    call: Call | None
    pieces: PiecesToMove | None
    away: frozenset[str]
    """The seats whose device has gone."""

    def may_act(self, device: str | None) -> bool:
        """Players and the panel act, and others watch. Anyone may run a table of bots."""
        plays = device == PANEL or bool(self.snapshot.seats_of(device))
        return plays or (device is not None and all(seat.bot for seat in self.snapshot.seats))

    def may_answer(self, device: str | None, prompt: Prompt) -> bool:
        if device == PANEL:
            return not prompt.secret
        for_anyone = (
            prompt.seat is None
            or (prompt.bot_cannot_answer and prompt.seat in self.snapshot.seats_of(BOTS))
            or (prompt.seat in self._stranded and not prompt.secret and device != BOTS)
        )
        return self.may_act(device) if for_anyone else prompt.seat in self.snapshot.seats_of(device)

    def discards(self, prompt: Prompt) -> tuple[str, ...]:
        """Whose open choice an answer would end. For a player with no phone, it stands in for a secret one."""
        secret = {other.seat for other in self.prompts if other.secret}
        return tuple(seat for seat in prompt.discards if not (seat in self._phoneless and seat in secret))

    @cached_property
    def due(self) -> tuple[Prompt, ...]:
        """The prompts that the table waits for, the most pressing first."""
        ready = [prompt for prompt in self.prompts if not (prompt.optional or prompt.waits_for)]
        in_public = {seat for prompt in ready for seat in prompt.discards if seat not in self.discards(prompt)}
        return tuple(it for it in ready if not (self.discards(it) or (it.secret and it.seat in in_public)))

    @cached_property
    def waiting(self) -> Waiting:
        match, status = self.snapshot.match, self.status
        public = (prompt.seat for prompt in self.due if prompt.seat and prompt.kind == self.due[0].kind)
        # That somebody's secret prompt is open may itself be a secret, so only the game names such a seat.
        open_to_all = () if not self.due or self.due[0].secret else tuple(public)
        seats = (status.seat,) if status and status.seat else open_to_all
        if self.call and self.call.blocks:
            return Waiting("call", seats, self.call.text)
        if not (match and status):
            return Waiting("lobby", (), "")
        if not self.prompts:
            return Waiting("over", seats, status.text)
        if match.paused:
            return Waiting("paused", (), tr("The game is paused."))
        if self.pieces:
            return Waiting("pieces", (), self.pieces.text)
        return Waiting("prompt", seats, status.text, self._note())

    def main(self, device: str | None, *, secrets: bool = True) -> Main | None:
        """None for a device that only waits."""
        kind, match, call = self.waiting.kind, self.snapshot.match, self.call
        if kind == "call" and call:
            return (
                Main(kind, call.id) if (device in call.approvers if call.approvers else self.may_act(device)) else None
            )
        if kind in ("paused", "pieces") and self.may_act(device):
            return Main("pieces", self.pieces.id) if kind == "pieces" and self.pieces else Main("paused")
        own = [prompt for prompt in self.due if self.may_answer(device, prompt) and self._falls_to(device, prompt)]
        # A shared device goes first to the player whom every screen names.
        own.sort(key=lambda prompt: prompt.seat not in self.waiting.seats)
        prompt = next((prompt for prompt in own if secrets or not prompt.secret), None) if kind == "prompt" else None
        return Main("prompt", prompt_id(match, prompt), prompt.seat) if match and prompt else None

    def _falls_to(self, device: str | None, prompt: Prompt) -> bool:
        """The panel could answer for a bot, and any phone for those who have none. Neither is expected to."""
        if device == PANEL:
            return prompt.bot_cannot_answer or prompt.seat not in self.snapshot.seats_of(BOTS)
        holders = {*self.snapshot.seats_of(device), *self._stranded}
        return not prompt.discards or not holders.isdisjoint(prompt.discards)

    def _note(self) -> str:
        stuck = [prompt.seat for prompt in self.due if prompt.secret or prompt.seat not in self._stranded]
        names = [seat.name for seat in self.snapshot.seats if seat.seat in stuck and seat.seat in self.away]
        help_ = tr("Wake it up, take the seat over on another phone, or let a bot play on.")
        return joined(tr("The phone for {names} is not connected.", names=listed(names)), help_) if names else ""

    @cached_property
    def _phoneless(self) -> set[str]:
        return {seat.seat for seat in self.snapshot.seats if not (seat.phone or seat.bot)}

    @cached_property
    def _stranded(self) -> set[str]:
        """Players with no phone of their own, on a phone that has gone. Any player answers for them in public."""
        return self._phoneless & self.away
