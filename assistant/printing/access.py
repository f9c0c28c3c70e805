"""What the printed QR codes say."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Access:
    """How phones reach this Umpire. What is not known is left off the sheet."""

    url: str | None = None
    numeric_url: str | None = None
    """The address on the hotspot, if there is one."""
    network: str | None = None
    password: str | None = field(default=None, repr=False)
