"""What needs another player's yes: going back past a secret, and taking a seat from a phone that is connected."""

import threading
from collections.abc import Callable

from msgspec import Struct

from assistant.rules.moves import Refused
from assistant.storage.records import BOTS, PANEL, Seat, Snapshot, UndoPoint, Veto

GONE_AFTER_S = 15.0
"""A device that has been silent this long is gone. A page that loses its line is back well before that."""


class Presence:
    """Which devices are connected. Any thread may use it."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._heard_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def heard_from(self, device: str) -> None:
        with self._lock:
            self._heard_at = self._recent() | {device: self._clock()}

    def connected(self) -> set[str]:
        return set(self._recent()) - {BOTS}

    def _recent(self) -> dict[str, float]:
        return {device: at for device, at in self._heard_at.items() if self._clock() - at < GONE_AFTER_S}


class Handover(Struct, frozen=True):
    """A seat going to another device, or to the bots."""

    seat: Seat
    to: str


class ConsentRequest(Struct, frozen=True):
    """A change that one device asks for, and that others may have to agree to."""

    asker: str
    change: UndoPoint | Handover
    warning: str = ""
    """What those who are asked should know. With one, even a harmless undo needs their yes."""

    @property
    def seat(self) -> str | None:
        """The seat that it is about; None for an undo."""
        return self.change.seat.seat if isinstance(self.change, Handover) else None

    def approvers(self, snapshot: Snapshot, connected: set[str]) -> frozenset[str]:
        """The devices of which one has to say yes; none when the change can be made at once."""
        asker, change, vetoes = self.asker, self.change, snapshot.match.vetoes if snapshot.match else ()
        people = [seat.device for seat in snapshot.seats if not seat.bot]
        if isinstance(change, Handover):
            owner = change.seat.owner
            # A no outlasts the owner's phone, which may only be asleep. A bot can still play on for whoever has left.
            vetoed = change.to != BOTS and any((veto.asker, veto.seat) == (asker, self.seat) for veto in vetoes)
            attended = any(seat.owner in connected for seat in snapshot.seats)
            if asker != owner and (owner in connected or (vetoed and attended)):
                return frozenset({*people, owner} - {asker, BOTS})
            return frozenset()
        # A no to an undo stays with the devices that were asked, whatever has become of the seats since.
        crossed = (veto for veto in vetoes if veto.seat is None and change.to < veto.version)
        if standing := [frozenset(veto.approvers) for veto in crossed if asker not in veto.approvers]:
            if agreed := frozenset.intersection(*standing):
                return agreed
            raise Refused("The answer to that was no. Only a player who said so can ask again.")
        if not (change.needs_consent or self.warning) or len(people) < 2 or asker == BOTS:
            return frozenset()
        # Where all share one screen, the second player answers on it too.
        return frozenset((set(people) - {asker} or {asker}) | {PANEL, BOTS})

    def question(self, snapshot: Snapshot) -> str:
        who, change = snapshot.name_on(self.asker), self.change
        if isinstance(change, UndoPoint):
            return f"{who} wants to undo this: {f'{change.text} {self.warning}'.strip()} Does a second player agree?"
        if change.to == BOTS:
            return f"{who} wants a bot to play on for {change.seat.name}. Does another player agree?"
        return f"{who} wants to play as {change.seat.name} on another phone. Does another player agree?"

    def veto(self, refuser: str, approvers: frozenset[str], version: int) -> Veto:
        """What to remember of a no. Anyone can press the panel, the asker too, so it cannot overrule a phone."""
        others = set() if self.asker == PANEL else approvers - {PANEL, BOTS, self.asker}
        return Veto(version, self.asker, self.seat, tuple(sorted({refuser, *others})))
