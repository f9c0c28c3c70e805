"""The umpire as a process of its own, and a phone that talks to it."""

import http.client
import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"
PATIENCE_S = 60
CUT_OFF = (OSError, http.client.HTTPException)
"""What a request raises when the server dies under it."""


def umpire_run(data: Path) -> list[str]:
    return ["assistant", "run", "--camera", "none", "--host", LOOPBACK, "--port", "0", "--data", str(data)]


@contextmanager
def started(module: Sequence[str], under: Sequence[str] = ()) -> Iterator[subprocess.Popen[str]]:
    """Runs `python -m` until the block ends, and then kills it without warning."""
    command = [*under, sys.executable, "-m", *module]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def port_of(process: subprocess.Popen[str]) -> int:
    """Waits for the line with the address."""
    line = process.stdout.readline() if process.stdout else ""
    if not line:
        raise ChildProcessError("The server ended without serving.")
    return int(line.rpartition(":")[2])


class Phone:
    """Keeps its cookie, also when the server comes back on another port."""

    def __init__(self, port: int = 0) -> None:
        self.port = port
        self.cookie = ""

    def request(self, path: str, body: object = None) -> tuple[int, Any]:
        headers = {"Cookie": self.cookie, "Content-Type": "application/json"}
        content = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        with closing(http.client.HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE_S)) as connection:
            connection.request("GET" if body is None else "POST", path, content, headers)
            response = connection.getresponse()
            reply = response.read()
        self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return response.status, json.loads(reply) if "json" in response.getheader("Content-Type", "") else reply

    def get(self, path: str) -> Any:
        status, reply = self.request(path)
        if status != 200:
            raise AssertionError(f"{path} gave {status}: {reply}")
        return reply

    def join(self, code: str = "") -> None:
        status, reply = self.request("/api/join", {"code": code})
        if status != 200:
            raise AssertionError(f"Joining gave {status}: {reply}")

    def send(self, **command: object) -> dict[str, Any] | None:
        """The view that acknowledges a command, or None if the referee refused it."""
        status, reply = self.request("/api/command", command)
        if status not in (200, 409):
            raise AssertionError(f"{command} gave {status}: {reply}")
        view: dict[str, Any] | None = reply.get("view")
        return view
