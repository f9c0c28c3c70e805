"""How phones reach this device, as the panel's printed card and `umpire address` give it."""

from dataclasses import dataclass, field
from pathlib import Path

from assistant.device.addresses import invitation, local_name, page_address, page_addresses
from assistant.device.folders import INSTALLED_DATA, is_installed
from assistant.device.hotspot import HOTSPOT_NUMBER, Hotspot, hotspot_of
from assistant.storage.syncing import write_private

SERVICE_PORT = 80
CODE_SALT = "code.v1"


@dataclass(frozen=True, slots=True)
class JoinDetails:
    """The page's addresses and the hotspot's Wi-Fi. What is not known is None."""

    url: str | None = None
    numeric_url: str | None = None
    """The address on the hotspot, if there is one."""
    network: str | None = None
    password: str | None = field(default=None, repr=False)


def join_details(port: int, host: str, code: str, hotspot: Hotspot | None) -> JoinDetails:
    """Paper outlasts the number that a router hands out, so it carries the name, and the hotspot's fixed number."""
    if hotspot is None:
        return JoinDetails(url=invitation(page_addresses(port, host)[-1], code))
    return JoinDetails(
        url=invitation(page_address(local_name(), port), code),
        numeric_url=invitation(page_address(HOTSPOT_NUMBER, port), code),
        network=hotspot.name,
        password=hotspot.password,
    )


def code_salt(data: Path) -> bytes:
    """What gives the join code together with the folder's key. Empty until the owner first changes the code."""
    try:
        return (data / CODE_SALT).read_bytes()
    except FileNotFoundError:
        return b""


def save_code_salt(data: Path, salt: bytes) -> None:
    write_private(data / CODE_SALT, salt)


def service_join_details(code: str = "") -> JoinDetails:
    """The installed service's details, or empty ones. Raises OSError without the right to read its data."""
    if not is_installed():
        return JoinDetails()
    return join_details(SERVICE_PORT, "0.0.0.0", code, hotspot_of(INSTALLED_DATA))
