"""What a check found."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from i18n.catalogs import to_plain

Status = Literal["ok", "warning", "failed", "skipped"]


class CheckResult(msgspec.Struct, frozen=True):
    """How one check went, and what to do about it."""

    check: str
    status: Status
    """A warning leaves play possible as intended. Skipped: it does not apply here, or an earlier check failed."""
    detail: str
    remedy: str = ""


def all_passed(results: Sequence[CheckResult]) -> bool:
    return all(result.status != "failed" for result in results)


def report(results: Sequence[CheckResult]) -> dict[str, Any]:
    """The JSON of `umpire doctor --json`."""
    return {"ok": all_passed(results), "checks": to_plain(results)}
