"""What needs another player's yes: going back past a secret, and taking a seat from a phone that is connected."""

import threading
from collections.abc import Callable

from msgspec import Struct

from assistant.rules.moves import Refused
from assistant.storage.records import BOTS, PANEL, Seat, Snapshot, UndoPoint, Veto
from i18n import joined, tr

GONE_AFTER_S = 15.0
"""A device that has been silent this long is gone. A page that loses its line is back well before that."""


class Presence:
    """Which devices are connected. Any thread may use it."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._began = clock()
        self._heard_at: dict[tuple[str, bool], float] = {}
        self._lock = threading.Lock()

    def heard_from(self, device: str, page: bool = False) -> None:
        """A `page` has a person in front of it. Any other device may be a program."""
        with self._lock:
            self._heard_at = self._recent() | {(device, page): self._clock()}

    def connected(self) -> set[str]:
        return {device for device, _ in self._recent()} - {BOTS}

    def pages(self) -> set[str]:
        return {device for device, page in self._recent() if page}

    def away(self, snapshot: Snapshot) -> frozenset[str]:
        """The seats whose device is gone, or whose phone's owner has left the game. After a start, all get time."""
        people, left = [seat for seat in snapshot.seats if not seat.bot], {seat.left_by for seat in snapshot.seats}
        here = self.connected() if self._clock() - self._began >= GONE_AFTER_S else {seat.device for seat in people}
        return frozenset(it.seat for it in people if it.device not in here or (it.device in left and not it.phone))

    def _recent(self) -> dict[tuple[str, bool], float]:
        return {key: at for key, at in self._heard_at.items() if self._clock() - at < GONE_AFTER_S}


class Handover(Struct, frozen=True):
    """A seat going to another device, or to the bots."""

    seat: Seat
    to: str
    phone: bool = True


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
            raise Refused(tr("The answer to that was no. Only a player who said so can ask again."))
        # A sealed answer is its player's own, for as long as they are there to be asked.
        sealed_by = {seat.device for seat in snapshot.seats if seat.seat == change.secret_of} - {asker, BOTS}
        if sealed_by & connected:
            return frozenset(sealed_by)
        if not (change.needs_consent or sealed_by or self.warning) or len(people) < 2 or asker == BOTS:
            return frozenset()
        # Where all share one screen, the second player answers on it too.
        return frozenset((set(people) - {asker} or {asker}) | {PANEL, BOTS})

    def question(self, snapshot: Snapshot) -> str:
        who, change = snapshot.name_on(self.asker), self.change
        if isinstance(change, UndoPoint):
            wish = tr("{who} wants to undo this: {step}", who=who, step=change.step)
            return joined(wish, self.warning, tr("Does a second player agree?"))
        if change.to == BOTS:
            return tr(
                "{who} wants a bot to play on for {name}. Does another player agree?", who=who, name=change.seat.name
            )
        return tr(
            "{who} wants to play as {name} on another phone. Does another player agree?", who=who, name=change.seat.name
        )

    def veto(self, refuser: str, approvers: frozenset[str], version: int) -> Veto:
        """What to remember of a no. Anyone can press the panel, the asker too, so it cannot overrule a phone."""
        others = set() if self.asker == PANEL else approvers - {PANEL, BOTS, self.asker}
        return Veto(version, self.asker, self.seat, tuple(sorted({refuser, *others})))
