"""What the panel's printed label says about reaching this device."""

from assistant.device.addresses import invitation, local_name, page_address, page_addresses
from assistant.device.folders import INSTALLED_DATA, is_installed
from assistant.device.hotspot import HOTSPOT_NUMBER, Hotspot, hotspot_of
from assistant.printing import Access

SERVICE_PORT = 80


def access(port: int, host: str, code: str, hotspot: Hotspot | None) -> Access:
    """A label outlasts the number that a router hands out, so it carries the name, and the hotspot's fixed number."""
    if hotspot is None:
        return Access(url=invitation(page_addresses(port, host)[-1], code))
    return Access(
        url=invitation(page_address(local_name(), port), code),
        numeric_url=invitation(page_address(HOTSPOT_NUMBER, port), code),
        network=hotspot.name,
        password=hotspot.password,
    )


def panel_access(code: str = "") -> Access:
    """The installed service's label, or an empty one. Raises OSError without the right to read its data."""
    if not is_installed():
        return Access()
    return access(SERVICE_PORT, "0.0.0.0", code, hotspot_of(INSTALLED_DATA))
