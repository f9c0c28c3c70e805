"""The requests that wait for a yes: asking, answering and granting them."""

from collections.abc import Callable

from assistant.referee import lobby
from assistant.referee.calls import NO, YES, Call
from assistant.referee.consent import ConsentRequest, Handover, Presence
from assistant.rules.moves import Choice
from assistant.storage.game_store import GameStore
from assistant.storage.records import BOTS, UndoPoint, UndoRequest, source_of
from i18n import tr

_ON_UNDO = (Choice(YES, tr("Yes, undo it"), "confirm"), Choice(NO, tr("No, keep it")))
_ON_HANDOVER = (Choice(YES, tr("Yes, hand the seat over")), Choice(NO, tr("No, leave it")))


class OpenRequests:
    """At most one request for each seat, and one undo. The undo is stored with the game, and lapses with a move."""

    def __init__(
        self,
        store: GameStore,
        presence: Presence,
        announce: Callable[[str], None],
        undo: Callable[[UndoPoint, str], None],
    ) -> None:
        self._store, self._presence, self._announce, self._undo = store, presence, announce, undo
        self._handovers: dict[str, tuple[int | None, Call]] = {}
        """By seat: the game on the table when it was asked for, and the call that asks the others."""

    @property
    def current(self) -> Call | None:
        """The call for the request that is to be answered first."""
        return next(iter(self._calls()), None)

    def ask(self, request: ConsentRequest) -> None:
        """Make a change at once, or ask those who have to agree. Asking twice changes nothing."""
        if not self._approvers(request):
            self._grant(request, request.asker)
        elif isinstance(request.change, Handover):
            self._handovers[request.change.seat.seat] = self._game, self._call(request, self._store.version)
        else:
            self._store.ask_to_undo(UndoRequest(request.asker, request.change, request.warning))

    def settle(self) -> None:
        """Grant what needs nobody's yes any more, as when a seat's phone has gone in the meantime."""
        for call in self._calls():
            if call.request and not self._approvers(call.request):
                self._grant(call.request, call.request.asker)

    def answer(self, device: str, call: Call, request: ConsentRequest, *, agrees: bool) -> None:
        store = self._store
        if agrees:
            self._grant(request, device)
            return
        if device in call.approvers and device != request.asker:
            news = tr("{who} said no.", who=store.snapshot.name_on(device))
            if store.snapshot.match:
                store.keep_veto(request.veto(device, call.approvers, store.version + 1), news, source_of(device))
            self._announce(news)
        elif not request.seat:
            store.withdraw_undo(source_of(device))
        self._handovers.pop(request.seat or "", None)

    def _grant(self, request: ConsentRequest, device: str) -> None:
        if isinstance(request.change, UndoPoint):
            self._undo(request.change, device)
            return
        self._handovers.pop(request.change.seat.seat, None)
        news = lobby.hand_over(self._store, request.change)
        if request.change.to != BOTS:
            self._announce(news)

    def _calls(self) -> list[Call]:
        """A handover lapses when its seat or the game on the table changes."""
        snapshot = self._store.snapshot
        self._handovers = {
            seat: (game, call)
            for seat, (game, call) in self._handovers.items()
            if call.request and isinstance(change := call.request.change, Handover)
            if game == self._game and change.seat in snapshot.seats
        }
        calls = [call for _, call in self._handovers.values()]
        if asked := snapshot.undo_request:
            calls.append(self._call(ConsentRequest(asked.asker, asked.undo, asked.warning), asked.version))
        return calls

    def _call(self, request: ConsentRequest, version: int) -> Call:
        identity = f"consent.{version}.{hash(repr(request)):x}" if request.seat else f"consent.{version}"
        text, choices = request.question(self._store.snapshot), _ON_HANDOVER if request.seat else _ON_UNDO
        return Call(identity, "consent", text, choices, request=request, approvers=self._approvers(request))

    def _approvers(self, request: ConsentRequest) -> frozenset[str]:
        return request.approvers(self._store.snapshot, self._presence.connected())

    @property
    def _game(self) -> int | None:
        return self._store.snapshot.match.id if self._store.snapshot.match else None
