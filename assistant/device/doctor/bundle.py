"""The support bundle: a zip file to attach to a bug report. It holds no game, picture, PIN, code or password."""

import io
import json
import logging
import re
import zipfile
from collections import deque
from collections.abc import Iterable, Sequence
from importlib import metadata

import msgspec

from assistant.device.doctor.results import CheckResult, report
from assistant.device.programs import ProgramFailed, run
from firmware_cfg import SettingsError, load
from i18n.catalogs import using
from i18n.text import ENGLISH
from vision.cameras import shown_source

LOG_LINES = 500

JOIN_CODE = re.compile(r"(\bcode\W{1,3})[A-Z]{4}\b")
QR_CODE_ROW = re.compile(r"^.*[█▀▄].*\n?", re.MULTILINE)


class RecentLog(logging.Handler):
    """The service's last warnings and errors. It may not read the journal, which holds other programs' lines too."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        self._lines: deque[str] = deque(maxlen=LOG_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        self._lines.append(self.format(record))

    def text(self) -> str:
        return "\n".join(self._lines.copy())


def journal() -> str:
    """The service's last lines, earlier runs included."""
    try:
        return run("journalctl", "--unit", "umpire.service", "--lines", str(LOG_LINES), "--no-pager")
    except ProgramFailed as error:
        return f"The journal cannot be read: {error}"


def bundle(results: Sequence[CheckResult], log: str, secrets: Iterable[str] = ()) -> bytes:
    """Nothing is meant to log a secret. Should one get there, it is struck out."""
    log = JOIN_CODE.sub(r"\1[removed]", QR_CODE_ROW.sub("", log))
    for secret in secrets:
        log = log.replace(secret, "[removed]")
    packages = sorted({f"{each.name}=={each.version}" for each in metadata.distributions()}, key=str.lower)
    with using(ENGLISH):  # Developers read it, whoever downloads it.
        checks = report(results)
    files = {
        "doctor.json": json.dumps(checks, indent=2),
        "settings.json": _settings(),
        "packages.txt": "\n".join(packages),
        "log.txt": log,
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, f"{text}\n")
    return content.getvalue()


def _settings() -> str:
    """The values as read, without the camera's password or whatever somebody noted in the file's comments."""
    try:
        values = msgspec.to_builtins(load())
    except SettingsError as error:
        return json.dumps({"error": str(error)})
    values["camera"]["source"] = shown_source(values["camera"]["source"])
    return json.dumps(values, indent=2)
