"""Only the service can use the camera and pins that it holds, so `umpire doctor` asks it over a Unix socket.

The service answers each connection with its findings, which hold no secret, and reads nothing from it.
"""

import socket
import socketserver
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from assistant.device.doctor.findings import Finding

SERVICE_SOCKET = Path("/run/umpire/doctor.sock")

ANSWER_S = 30.0
"""The service reads a picture and runs a few programs first."""


@contextmanager
def answering(examine: Callable[[], list[Finding]], path: Path = SERVICE_SOCKET) -> Iterator[None]:
    class Answer(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            self.request.settimeout(ANSWER_S)
            self.request.sendall(msgspec.json.encode(examine()))

    path.unlink(missing_ok=True)
    with socketserver.UnixStreamServer(str(path), Answer) as server:
        path.chmod(0o666)
        threading.Thread(target=server.serve_forever, name="doctor", daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


def ask_service(path: Path = SERVICE_SOCKET) -> list[Finding] | None:
    """The service's findings, or None if it is not running or does not answer."""
    try:
        with socket.socket(socket.AF_UNIX) as line:
            line.settimeout(ANSWER_S)
            line.connect(str(path))
            with line.makefile("rb") as answer:
                return msgspec.json.decode(answer.read(), type=list[Finding])
    except (OSError, msgspec.DecodeError):
        return None
