"""The name and password of the device's own Wi-Fi network. They are made once, since they get printed."""

import logging
import secrets
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from assistant.storage.syncing import write_private

log = logging.getLogger(__name__)

HOTSPOT_NUMBER = "10.42.0.1"
"""The device's address on its own network: the one that NetworkManager would choose, but fixed."""

LETTERS = "bcdfghjkmnpqrstvwxz"
"""One page of a phone's keyboard, with no look-alikes, and no vowels to spell words. Twelve hold 51 bits."""


class Hotspot(msgspec.Struct, frozen=True):
    """The network's name and password, as hotspot.json holds them."""

    name: Annotated[str, msgspec.Meta(pattern=r"\A[ -~]{1,32}\Z")]
    password: Annotated[str, msgspec.Meta(pattern=r"\A[ -~]{8,63}\Z")]
    version: Literal[1] = 1


def hotspot_of(data: Path) -> Hotspot:
    """Read the hotspot from the data folder, making one if there is none or it is damaged."""
    path = data / "hotspot.json"
    try:
        return msgspec.json.decode(path.read_bytes(), type=Hotspot)
    except FileNotFoundError:
        damaged = False
    except (msgspec.DecodeError, UnicodeError):
        log.warning("%s is damaged. The hotspot gets a new name and password: print the panel's labels again.", path)
        damaged = True
    password = "".join(secrets.choice(LETTERS) for _ in range(12))
    hotspot = Hotspot(name=f"Umpire-{secrets.randbelow(10_000):04}", password=password)
    try:
        write_private(path, msgspec.json.encode(hotspot), replace=damaged)
    except FileExistsError:  # The service and a command both made one; the first holds.
        return hotspot_of(data)
    return hotspot
