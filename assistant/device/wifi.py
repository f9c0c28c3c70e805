"""Keeping the device within reach: on a known network if there is one, else on its own hotspot."""

import logging
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from assistant.device import nmcli
from assistant.device.hotspot import Hotspot
from assistant.device.programs import ProgramFailed, run
from i18n import joined, tr

log = logging.getLogger(__name__)

STEP_INTERVAL_S = 10.0

HOTSPOT_AFTER_S = 40.0
"""How long NetworkManager gets to join a known network, or to rejoin it, before the hotspot opens."""

RESCAN_AFTER_S = 120.0
"""After a power cut the router starts later than we do. Looking closes the hotspot for some seconds."""

REPLY_DELAY_S = 2.0
"""Joining cuts off the phone that asked for it, so its answer has to be out by then."""

NAME_LIMIT_BYTES = 32

WRONG_PASSWORD = tr("The password seems to be wrong, or the router is too far away.")
WPA3_FAILED = tr(
    "That network uses WPA3, which a Pi often fails to join even with the right password. "
    "Check the password, and then set the router to WPA2, or use a network cable."
)
"""NetworkManager reports this like a wrong password, and picks WPA3 too where a router offers both."""


@dataclass(frozen=True, slots=True)
class NetworkRequest:
    """A network that the owner has asked to join."""

    name: str
    password: str = field(repr=False)


class Wifi:
    """Manages the Wi-Fi. One thread calls `step` and alone changes it; any may `join`, and read the public fields."""

    def __init__(self, hotspot: Hotspot, clock: Callable[[], float] = time.monotonic) -> None:
        self.hotspot = hotspot
        self.on_hotspot = False
        self.nearby: list[nmcli.NearbyNetwork] = []
        """From the last scan. A radio that hosts a network cannot look for others."""
        self.news = ""
        """How the last request to join went, for the page."""
        self.trouble = ""
        """Why the last step failed, for the doctor."""
        self._clock = clock
        self._needed_at = clock()
        """When there last was a network, or a phone on the hotspot."""
        self._requested: NetworkRequest | None = None
        self._failed = False
        self._cut_off = False
        """A failed request has just cut the network, and somebody is waiting: reconnect at once."""
        self._lock = threading.Lock()
        self._wake = threading.Event()

    def status(self) -> dict[str, object]:
        """For the page. It holds no password."""
        return {
            "hotspot": self.hotspot.name,
            "on_hotspot": self.on_hotspot,
            "nearby": [each.name for each in self.nearby],
            "joining": self._requested is not None,
            "failed": self._requested is None and self._failed,
            "news": self.news,
        }

    def join(self, name: str, password: str) -> None:
        """Ask for a network, and return at once. Raises ValueError for what cannot work."""
        if not name or not name.isprintable() or len(name.encode()) > NAME_LIMIT_BYTES:
            raise ValueError(tr("A network's name has 1 to 32 characters, fewer with accents or emoji."))
        if password and not _is_password(password):
            raise ValueError(tr("A Wi-Fi password has 8 to 63 characters. Leave it empty only for an open network."))
        _key_management(self._in_range(name), password)
        with self._lock:
            if self._requested is not None:
                raise ValueError(tr("Umpire is still trying to join “{name}”.", name=self._requested.name))
            self.news = tr("Joining “{name}”…", name=name)
            self._requested = NetworkRequest(name, password)
        self._wake.set()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Step in the background. The network stays as it is afterwards, so a restart drops no phone."""
        stop = threading.Event()
        threading.Thread(target=self._step_until, args=(stop,), name="wifi", daemon=True).start()
        try:
            yield
        finally:
            stop.set()
            self._wake.set()

    def step(self) -> None:
        if requested := self._requested:
            try:
                self._join_requested(requested)
            finally:
                self._requested = None
        try:
            self._keep_connected()
        except ProgramFailed as error:
            if not self.trouble:
                log.warning("Wi-Fi: %s", error)
            self.trouble = str(error)
            self._needed_at = self._clock()
        else:
            self.trouble = ""

    def _step_until(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                self.step()
            except Exception as error:  # Without this thread the device could stay out of reach for good.
                if self.trouble != repr(error):
                    log.exception("Looking after the Wi-Fi failed")
                self.trouble = repr(error)
            if self._wake.wait(STEP_INTERVAL_S):
                self._wake.clear()
                stop.wait(REPLY_DELAY_S)

    def _radio(self, adapters: list[nmcli.Adapter]) -> str | None:
        radio = next((each for each in adapters if each.kind == "wifi" and each.usable), None)
        self.on_hotspot = radio is not None and radio.profile == nmcli.HOTSPOT_UUID
        return radio.name if radio else None

    def _keep_connected(self) -> None:
        adapters = nmcli.adapters()
        radio = self._radio(adapters)
        cut_off, self._cut_off = self._cut_off, False
        if radio is None:
            self._needed_at = self._clock()
        elif self.on_hotspot:
            self._check_hotspot(radio)
        elif any(each.state == "connected" for each in adapters):
            self._needed_at = self._clock()
            self.nearby = nmcli.nearby(radio, rescan=False) or self.nearby
        elif cut_off or self._clock() - self._needed_at >= HOTSPOT_AFTER_S:
            self._join_saved_or_open_hotspot(radio)

    def _check_hotspot(self, radio: str) -> None:
        if run("iw", "dev", radio, "station", "dump").strip():
            self._needed_at = self._clock()
        elif self._clock() - self._needed_at >= RESCAN_AFTER_S:
            self._needed_at = self._clock()
            if nmcli.known():
                self._close_hotspot()
                self._join_saved_or_open_hotspot(radio)

    def _join_saved_or_open_hotspot(self, radio: str) -> None:
        self._scan(radio)
        for network in nmcli.known():
            if network.hidden or self._in_range(network.name):
                try:
                    nmcli.activate(network.profile, radio)
                except ProgramFailed as error:
                    log.info("A known network did not let us in: %s", _reason(error))
                else:
                    self._needed_at = self._clock()
                    return
        self._open_hotspot(radio)

    def _join_requested(self, requested: NetworkRequest) -> None:
        try:
            radio = self._radio(nmcli.adapters())
            if radio is None:
                raise ValueError(tr("Its Wi-Fi is missing or switched off. The checks say what to do."))
            if self.on_hotspot:
                self._close_hotspot()
            self._scan(radio)
            self._connect(radio, requested)
        except (ProgramFailed, ValueError) as error:
            self.news = joined(tr("Umpire could not join “{name}”.", name=requested.name), _reason(error))
            log.warning("The new network was not joined. %s", _reason(error))
            self._failed = self._cut_off = True
        else:
            self.news = tr("Umpire has joined “{name}”.", name=requested.name)
            self._failed = False

    def _connect(self, radio: str, requested: NetworkRequest) -> None:
        """Join with a new profile, so that a mistyped password never spoils one that works."""
        seen = self._in_range(requested.name)
        older = [each.profile for each in nmcli.known() if each.ours and each.name == requested.name]
        profile = nmcli.add_home(requested.name, _key_management(seen, requested.password), hidden=seen is None)
        try:
            nmcli.activate(profile, radio, requested.password)
            nmcli.keep(profile)
        except ProgramFailed as error:
            nmcli.delete(profile)
            if seen and "WPA3" in seen.security and _reason(error) == WRONG_PASSWORD:
                raise ValueError(WPA3_FAILED) from error
            raise
        for each in older:
            nmcli.delete(each)

    def _open_hotspot(self, radio: str) -> None:
        nmcli.open_hotspot(radio, self.hotspot)
        self.on_hotspot = True
        self._needed_at = self._clock()
        log.info("The hotspot is open.")

    def _close_hotspot(self) -> None:
        nmcli.deactivate(nmcli.HOTSPOT_UUID)
        self.on_hotspot = False

    def _scan(self, radio: str) -> None:
        """A scan that is already under way answers in place of ours, and may have missed everything."""
        try:
            self.nearby = nmcli.nearby(radio, rescan=True) or nmcli.nearby(radio, rescan=True)
        except ProgramFailed as error:  # Going on with the older list beats staying off the air.
            log.warning("The scan for networks failed: %s", error)

    def _in_range(self, name: str) -> nmcli.NearbyNetwork | None:
        return next((each for each in self.nearby if each.name == name), None)


def _is_password(password: str) -> bool:
    """WPA takes a phrase of 8 to 63 bytes, or the key itself as 64 hexadecimal digits."""
    return password.isprintable() and (
        8 <= len(password.encode()) <= 63 or re.fullmatch(r"[0-9a-fA-F]{64}", password) is not None
    )


def _key_management(seen: nmcli.NearbyNetwork | None, password: str) -> str | None:
    """NetworkManager's name for the way in, or None for an open network. Out of sight, the password decides."""
    if seen is None:
        return "wpa-psk" if password else None
    if seen.security & {"802.1X", "WEP"}:
        raise ValueError(tr("That network needs a user name or uses WEP. Umpire joins WPA networks with one password."))
    if not any(each.startswith("WPA") for each in seen.security):
        if password:  # Whoever types a password expects protection, and this may be an impostor.
            raise ValueError(tr("That network is open. Leave the password empty if you mean to join it."))
        return "owe" if "OWE" in seen.security else None
    if not password:
        raise ValueError(tr("That network needs a password."))
    return "sae" if seen.security == {"WPA3"} else "wpa-psk"


def _reason(error: Exception) -> str:
    """NetworkManager's reason in a family's words."""
    if isinstance(error, ValueError):
        return str(error)
    words = str(error).lower()
    if "could not be found" in words or "no suitable device" in words:
        return tr("No network of that name is in range.")
    if "ip configuration" in words:
        return tr("The router gave it no address.")
    if any(sign in words for sign in ("timeout", "secrets were required", "supplicant")):
        return WRONG_PASSWORD
    return str(error).splitlines()[0]
