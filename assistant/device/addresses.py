"""The addresses at which phones find the page."""

import io
import ipaddress
import socket

import ifaddr
import segno

EVERY_ADAPTER = frozenset({"", "0.0.0.0", "::"})

INTERNAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "tun", "tap", "tailscale", "wg", "utun")
"""Containers and tunnels have addresses too, but no phone in the room can reach them."""


def page_address(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


def local_name() -> str:
    """The name that this computer announces on its network, such as umpire.local."""
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


def network_numbers() -> list[str]:
    """This computer's IPv4 addresses on real networks, the likeliest to be reached first."""
    numbers = [
        ipaddress.IPv4Address(number.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.startswith(INTERNAL_ADAPTERS)
        for number in adapter.ips
        if isinstance(number.ip, str)
    ]
    reachable = [number for number in numbers if not number.is_loopback]
    return [str(number) for number in sorted(reachable, key=lambda number: number.is_link_local)]


def page_addresses(port: int, host: str = "0.0.0.0") -> list[str]:
    """Where a server on `host` is found. Numbers come first, since not every phone resolves `.local` names."""
    if host not in EVERY_ADAPTER:
        return [page_address(host, port)]
    numbers = network_numbers()
    return [page_address(name, port) for name in ([*numbers, local_name()] if numbers else ["localhost"])]


def invitation(address: str, code: str) -> str:
    """The link that lets a phone in, as being in the room."""
    return f"{address}/?code={code}" if code else address


def announcement(port: int, host: str = "0.0.0.0", code: str = "") -> str:
    """The addresses for a terminal, and the first as a QR code that carries the join code."""
    first, *others = page_addresses(port, host)
    picture = io.StringIO()
    segno.make_qr(invitation(first, code)).terminal(out=picture, compact=True, border=2)
    lines = [f"Open {first}", *(f"  or {other}" for other in others)]
    if code:
        lines.append(f"Join code: {code}. To see the camera too, scan this or open {invitation(first, code)}")
    return "\n".join([*lines, picture.getvalue().rstrip("\n")])
