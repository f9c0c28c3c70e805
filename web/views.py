"""The referee's view as one device gets it: with which device speaks, and who asks to come in."""

from typing import Any

from web.proofs import JoinRequests
from web.protocols import Table


class DeviceViews:
    """Adds to the table's views what only the web server knows."""

    def __init__(self, table: Table, requests: JoinRequests, demo: bool) -> None:
        self._demo = demo
        self._table = table
        self._requests = requests
        self._voice: str | None = None
        """The device that asked last to speak. After a restart there is none, and the one that spoke goes on."""
        self._voice_changes = 0

    def choose_voice(self, device: str) -> None:
        """This silences the other devices, so that the table hears one voice."""
        self._voice = device
        self._voice_changes += 1

    def revision(self) -> object:
        """Differs whenever the additions have changed, even if the voice has come back to where it was."""
        return self._voice_changes, self._requests.waiting()

    def is_panel(self, in_room: bool, public: bool) -> bool:
        """A table screen acts for everyone once it has shown that it is in the room, and until then as its device."""
        return public and (in_room or self._demo)

    def view(self, device: str, in_room: bool, public: bool, page: bool) -> dict[str, Any]:
        """A `public` view is for a shared screen, and holds no secret even if its device has a seat."""
        self._table.heard_from(device, page)
        view = dict(self._table.view(device, public=public, as_panel=self.is_panel(in_room, public)))
        view["voice_elsewhere"] = self._voice not in (None, device)
        view["asking"] = self._requests.waiting() if in_room else []
        if view["game"] and not in_room:
            view["game"] = {**view["game"], "photo": None}
        return view
