"""Only the service can use the camera and pins that it holds, so `umpire doctor` asks it over a Unix socket.

The service answers each connection with its results, which hold no secret, and reads nothing from it.
"""

import socket
import socketserver
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from assistant.device.doctor.results import CheckResult
from i18n.catalogs import to_json

SERVICE_SOCKET = Path("/run/umpire/doctor.sock")

ANSWER_S = 30.0
"""The service reads a picture and runs a few programs first."""


@contextmanager
def serving_results(run_checks: Callable[[], list[CheckResult]], path: Path = SERVICE_SOCKET) -> Iterator[None]:
    class Answer(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            self.request.settimeout(ANSWER_S)
            self.request.sendall(to_json(run_checks()))

    path.unlink(missing_ok=True)
    with socketserver.UnixStreamServer(str(path), Answer) as server:
        path.chmod(0o666)
        threading.Thread(target=server.serve_forever, name="doctor", daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


def service_results(path: Path = SERVICE_SOCKET) -> list[CheckResult] | None:
    """The service's results, or None if it is not running or does not answer."""
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(ANSWER_S)
            connection.connect(str(path))
            with connection.makefile("rb") as answer:
                return msgspec.json.decode(answer.read(), type=list[CheckResult])
    except (OSError, msgspec.DecodeError):
        return None
