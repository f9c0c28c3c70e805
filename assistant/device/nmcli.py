"""NetworkManager, through `nmcli`. Every function raises ProgramFailed when NetworkManager refuses or is absent.

Profiles are named by UUID and a network's name is only ever a property's value, so no name can act as an option.
"""

import re
import uuid
from dataclasses import dataclass

from assistant.device.hotspot import HOTSPOT_NUMBER, Hotspot
from assistant.device.programs import QUICK_S, run

HOTSPOT_UUID = "6f1c1d0e-7a52-4c0b-9d57-756d70697265"
HOME_PREFIX = "Umpire home: "

ACTIVATION_S = 45
"""A right password takes some ten seconds, DHCP included; nmcli offers a wrong one until time is up."""

SCAN_S = 20.0
"""nmcli waits up to 15 seconds for a scan."""

NEEDED_PERMISSIONS = ("network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected")
"""What `systemd/umpire.rules` grants."""

FIELD = re.compile(r"((?:[^:\\]|\\.)*):")


@dataclass(frozen=True, slots=True)
class Adapter:
    """A network interface."""

    name: str
    kind: str
    """Either "wifi" or "ethernet"."""
    state: str
    """Such as "connected", "connecting", "disconnected", or "unavailable" when there is no cable or radio."""
    profile: str
    """The UUID of the profile in use, or nothing."""

    @property
    def usable(self) -> bool:
        return self.state not in {"unavailable", "unmanaged"}


@dataclass(frozen=True, slots=True)
class NearbyNetwork:
    """A Wi-Fi network in range."""

    name: str
    security: frozenset[str]
    """Of "WEP", "WPA1", "WPA2", "WPA3", "OWE" and "802.1X". Empty for an open network."""


@dataclass(frozen=True, slots=True)
class SavedNetwork:
    """A saved profile for joining a Wi-Fi network, whoever made it."""

    profile: str
    name: str
    hidden: bool
    ours: bool


def adapters() -> list[Adapter]:
    rows = _table("DEVICE,TYPE,STATE,CON-UUID", "device", "status")
    return [
        Adapter(name, kind, state.partition(" ")[0], profile)
        for name, kind, state, profile in rows
        if kind in {"wifi", "ethernet"}
    ]


def nearby(adapter: str, *, rescan: bool) -> list[NearbyNetwork]:
    """The named networks in range, strongest first."""
    command = ("device", "wifi", "list", "ifname", adapter, "--rescan", "yes" if rescan else "no")
    rows = _table("SSID-HEX,MODE,SIGNAL,SECURITY", *command, limit_s=SCAN_S)
    found: dict[str, NearbyNetwork] = {}
    for in_hex, mode, _, security in sorted(rows, key=lambda row: -int(row[2])):
        name = bytes.fromhex(in_hex).decode(errors="replace")
        if name.strip("\0") and mode == "Infra":
            found.setdefault(name, NearbyNetwork(name, frozenset(security.split())))
    return list(found.values())


def known() -> list[SavedNetwork]:
    """The Wi-Fi networks that the device joins by itself, the last used first."""
    rows = _table("UUID,TYPE,AUTOCONNECT,TIMESTAMP,NAME", "connection", "show")
    found = []
    for profile, kind, automatic, _, title in sorted(rows, key=lambda row: -int(row[3])):
        if kind == "802-11-wireless" and automatic == "yes":
            fields = "802-11-wireless.mode,802-11-wireless.hidden,802-11-wireless.ssid"
            values = run("nmcli", "--escape", "no", "--get-values", fields, "connection", "show", "uuid", profile)
            mode, _, rest = values.removesuffix("\n").partition("\n")
            hidden, _, name = rest.partition("\n")
            if mode != "ap":
                found.append(SavedNetwork(profile, name, hidden == "yes", ours=title.startswith(HOME_PREFIX)))
    return found


def missing_permissions() -> list[str]:
    granted = {name for name, value in _table("PERMISSION,VALUE", "general", "permissions") if value == "yes"}
    return [name for name in NEEDED_PERMISSIONS if f"org.freedesktop.NetworkManager.{name}" not in granted]


def add_home(name: str, key_management: str | None, *, hidden: bool) -> str:
    """Save a profile without its password and return its UUID. It is not joined unasked until `keep`."""
    profile = str(uuid.uuid4())
    settings = {
        "connection.id": HOME_PREFIX + name,
        "wifi.ssid": name,
        "wifi.hidden": "yes" if hidden else "no",
        "wifi.powersave": "disable",  # As in systemd/wifi-powersave.conf.
    }
    _add(profile, settings | ({"wifi-sec.key-mgmt": key_management} if key_management else {}), save=True)
    return profile


def open_hotspot(adapter: str, hotspot: Hotspot) -> None:
    """Make the hotspot's profile anew, in memory only, and start it."""
    if [HOTSPOT_UUID] in _table("UUID", "connection", "show"):
        delete(HOTSPOT_UUID)
    settings = {
        "connection.id": "Umpire hotspot",
        "wifi.ssid": hotspot.name,
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi.channel": "6",  # Allowed in every country.
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        "wifi-sec.pmf": "disable",  # The Pi's radio cannot host with it: raspberrypi/linux 3619 and 7247.
        "ipv4.method": "shared",
        "ipv4.addresses": f"{HOTSPOT_NUMBER}/24",
        "ipv6.method": "disabled",
    }
    _add(HOTSPOT_UUID, settings, save=False)
    activate(HOTSPOT_UUID, adapter, hotspot.password)


def activate(profile: str, adapter: str, password: str = "") -> None:
    """Start a profile and wait for it. NetworkManager keeps a password given here with the profile."""
    command = ("--wait", str(ACTIVATION_S), "connection", "up", "uuid", profile, "ifname", adapter)
    from_input = ("passwd-file", "/dev/stdin") if password else ()
    secret = f"802-11-wireless-security.psk:{escaped(password)}\n" if password else ""
    run("nmcli", *command, *from_input, secret=secret, limit_s=ACTIVATION_S + QUICK_S)


def escaped(password: str) -> str:
    """Every byte in octal, because a password file gives meaning to backslashes and drops outer spaces."""
    return "".join(f"\\{byte:03o}" for byte in password.encode())


def keep(profile: str) -> None:
    """Join this network from now on, in preference to older ones."""
    settings = ("connection.autoconnect", "yes", "connection.autoconnect-priority", "1")
    run("nmcli", "connection", "modify", "uuid", profile, *settings)


def deactivate(profile: str) -> None:
    run("nmcli", "connection", "down", "uuid", profile, limit_s=2 * QUICK_S)


def delete(profile: str) -> None:
    run("nmcli", "connection", "delete", "uuid", profile, limit_s=2 * QUICK_S)


def _add(profile: str, settings: dict[str, str], *, save: bool) -> None:
    every = {"connection.uuid": profile, "connection.autoconnect": "no"} | settings
    words = [word for pair in every.items() for word in pair]
    run("nmcli", "connection", "add", "save", "yes" if save else "no", "type", "wifi", *words)


def _table(fields: str, *command: str, limit_s: float = QUICK_S) -> list[list[str]]:
    """Terse output: colons part the fields, and a backslash escapes. A name with a line break loses its rest."""
    lines = run("nmcli", "--terse", "--fields", fields, *command, limit_s=limit_s).split("\n")
    rows = [[re.sub(r"\\(.)", r"\1", field) for field in FIELD.findall(f"{line}:")] for line in lines if line]
    return [row for row in rows if len(row) == fields.count(",") + 1]
