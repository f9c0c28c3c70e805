"""Stand-ins for nmcli, iw, systemctl and vcgencmd, so that no test touches this computer's network or power.

Each is a real program on PATH: a few lines of shell that hand arguments and input to `System`, in this process.
`System` follows nmcli(1): its terse output, its exit statuses, and its password file with backslash escapes.
The trials in tests/systemd/trial run the same commands against the real NetworkManager.
"""

import re
import threading
from dataclasses import dataclass, field
from pathlib import Path

PROGRAMS = ("nmcli", "iw", "systemctl", "vcgencmd", "journalctl")

SCRIPT = """#!/bin/sh
folder=${0%/*}
printf '%s\\0' "${0##*/}" "$@" >"$folder/arguments"
/bin/cat >"$folder/input"
echo >"$folder/asked"
read -r status <"$folder/answered"
if [ "$status" = 0 ]; then /bin/cat "$folder/output"; else /bin/cat "$folder/output" >&2; fi
exit "$status"
"""


class Failure(Exception):
    def __init__(self, status, message):
        super().__init__(f"Error: {message}")
        self.status = status


@dataclass
class Router:
    password: str
    security: str = "WPA2"
    hidden: bool = False


@dataclass
class System:
    routers: dict = field(default_factory=dict)
    profiles: dict = field(default_factory=dict)
    active: str = ""
    radio: bool = True
    cable: bool = False
    phones: int = 0
    running: bool = True
    permitted: bool = True
    country: str = "DE"
    throttled: str = "0x0"
    journal: str = ""
    powered: bool = True
    commands: list = field(default_factory=list)

    @property
    def network(self):
        return self.profiles[self.active]["wifi.ssid"] if self.active else None

    def remember(self, name, password):
        """A profile as Raspberry Pi Imager leaves it."""
        self.profiles["imager"] = {
            "connection.id": "preconfigured",
            "connection.autoconnect": "yes",
            "wifi.ssid": name,
            "wifi-sec.key-mgmt": "wpa-psk",
            "psk": password,
        }

    def answer(self, words, given):
        self.commands.append(words)
        match words:
            case ["nmcli", *_] if not self.running:
                raise Failure(8, "NetworkManager is not running.")
            case ["nmcli", "--terse", "--fields", fields, *command]:
                rows = [[row[name] for name in fields.split(",")] for row in self.rows(command)]
                return "".join(":".join(re.sub(r"[:\\]", r"\\\g<0>", each) for each in row) + "\n" for row in rows)
            case ["nmcli", *command]:
                return self.nmcli(command, given) or ""
            case ["iw", "dev", "wlan0", "station", "dump"]:
                return "Station 02:00:00:00:00:01 (on wlan0)\n" * self.phones
            case ["iw", "reg", "get"]:
                return f"global\ncountry {self.country}: DFS-UNSET\n\nphy#0\ncountry 99: DFS-UNSET\n"
            case ["vcgencmd", "get_throttled"]:
                return f"throttled={self.throttled}\n"
            case ["journalctl", *_]:
                return self.journal
            case ["systemctl", "is-active", *_]:
                return ""
            case ["systemctl", "poweroff", *_] if self.permitted:
                self.powered = False
                return ""
        raise Failure(1, "Access denied" if "poweroff" in words else f"unknown command {words}")

    def rows(self, command):
        match command:
            case ["device", "status"]:
                wifi = "unavailable" if not self.radio else "connected" if self.active else "disconnected"
                rows = [
                    ("wlan0", "wifi", wifi, self.active),
                    ("eth0", "ethernet", "connected" if self.cable else "unavailable", "wired" * self.cable),
                    ("lo", "loopback", "connected (externally)", "loop"),
                    ("p2p-dev-wlan0", "wifi-p2p", "disconnected", ""),
                ]
                return [dict(zip(("DEVICE", "TYPE", "STATE", "CON-UUID"), row, strict=True)) for row in rows]
            case ["device", "wifi", "list", "ifname", "wlan0", "--rescan", "yes" | "no"]:
                hosting = self.active and self.profiles[self.active].get("wifi.mode") == "ap"
                return [
                    {
                        "SSID-HEX": "" if router.hidden else name.encode().hex().upper(),
                        "MODE": "Infra",
                        "SIGNAL": "70",
                        "SECURITY": router.security,
                    }
                    for name, router in self.routers.items()
                    if not hosting
                ]
            case ["connection", "show"]:
                return [
                    {
                        "UUID": uuid,
                        "TYPE": "802-11-wireless",
                        "AUTOCONNECT": profile["connection.autoconnect"],
                        "TIMESTAMP": "0",
                        "NAME": profile["connection.id"],
                    }
                    for uuid, profile in self.profiles.items()
                ]
            case ["general", "permissions"]:
                names = ("network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected")
                value = "yes" if self.permitted else "auth"
                return [{"PERMISSION": f"org.freedesktop.NetworkManager.{name}", "VALUE": value} for name in names]
        raise Failure(2, f"argument '{command}' not understood.")

    def nmcli(self, command, given):
        match command:
            case ["--escape", "no", "--get-values", _, "connection", "show", "uuid", uuid]:
                profile = {"wifi.mode": "infrastructure", "wifi.hidden": "no"} | self.profiles[uuid]
                return "".join(f"{profile[f'wifi.{name}']}\n" for name in ("mode", "hidden", "ssid"))
            case ["connection", "add", "save", "yes" | "no", "type", "wifi", *pairs]:
                profile = dict(zip(pairs[::2], pairs[1::2], strict=True))
                if profile["connection.uuid"] in self.profiles:
                    raise Failure(4, "A connection with this UUID already exists.")
                self.profiles[profile["connection.uuid"]] = profile
            case ["connection", "modify", "uuid", uuid, *pairs]:
                self.profiles[uuid] |= dict(zip(pairs[::2], pairs[1::2], strict=True))
            case ["--wait", _, "connection", "up", "uuid", uuid, "ifname", "wlan0", *more]:
                self.bring_up(uuid, given if more == ["passwd-file", "/dev/stdin"] else "")
            case ["connection", "down", "uuid", uuid] if uuid == self.active:
                self.active = ""
            case ["connection", "delete", "uuid", uuid] if uuid in self.profiles:
                del self.profiles[uuid]
                self.active = "" if uuid == self.active else self.active
            case _:
                raise Failure(2, f"argument '{command}' not understood.")
        return None

    def bring_up(self, uuid, password_file):
        self.active = ""
        profile = self.profiles[uuid]
        if password_file:
            written = password_file.removeprefix("802-11-wireless-security.psk:").strip()
            profile["psk"] = written.encode().decode("unicode_escape").encode("latin-1").decode()
        if profile.get("wifi.mode") != "ap":
            router = self.routers.get(profile["wifi.ssid"])
            if router is None or (router.hidden and profile.get("wifi.hidden") != "yes"):
                raise Failure(4, "Connection activation failed: The Wi-Fi network could not be found")
            way_in = {"": None, "WPA3": "sae"}.get(router.security, "wpa-psk")
            if (profile.get("psk", ""), profile.get("wifi-sec.key-mgmt")) != (router.password, way_in):
                raise Failure(3, "Timeout expired (45 seconds)")
        self.active = uuid


def serve(system: System, folder: Path, stop: threading.Event) -> None:
    """Answer the programs in `folder`, one at a time."""
    while (folder / "asked").read_text() and not stop.is_set():
        words = (folder / "arguments").read_text().split("\0")[:-1]
        try:
            status, output = 0, system.answer(words, (folder / "input").read_text())
        except Failure as failure:
            status, output = failure.status, str(failure)
        (folder / "output").write_text(output)
        (folder / "answered").write_text(f"{status}\n")
