"""What a check found."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

Status = Literal["ok", "warning", "failed", "skipped"]


class Finding(msgspec.Struct, frozen=True):
    check: str
    status: Status
    """A warning leaves play possible as intended. Skipped: it does not apply here, or an earlier check failed."""
    detail: str
    remedy: str = ""


def all_well(findings: Sequence[Finding]) -> bool:
    return all(finding.status != "failed" for finding in findings)


def report(findings: Sequence[Finding]) -> dict[str, Any]:
    """The JSON of `umpire doctor --json`."""
    return {"ok": all_well(findings), "checks": msgspec.to_builtins(list(findings))}
