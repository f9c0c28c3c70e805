"""Telling systemd that Umpire is ready and still alive (sd_notify(3)). Without systemd it does nothing."""

import http.client
import logging
import os
import socket
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager

log = logging.getLogger(__name__)

STARTING_INTERVAL_S = 0.2
"""How often to look for readiness: the panel and the installer are waiting."""

BEATS_PER_DEADLINE = 6
"""So that several slow answers in a row cost no restart."""

NO_WATCHDOG_INTERVAL_S = 10.0

HTTP_LIMIT_S = 5.0


def answers_http(port: int, host: str = "127.0.0.1") -> bool:
    """Whether our own web server takes a connection, finds a free thread, and calls itself healthy."""
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=HTTP_LIMIT_S)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == http.HTTPStatus.OK
    except (OSError, http.client.HTTPException):
        return False


class Heartbeat:
    """Reports ready once every part is alive, and feeds the watchdog only while they all are."""

    def __init__(self, alive: Mapping[str, Callable[[], bool]], environment: Mapping[str, str] = os.environ) -> None:
        self._alive = alive
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        deadline_s = int(environment.get("WATCHDOG_USEC", 0)) / 1e6
        self._interval_s = deadline_s / BEATS_PER_DEADLINE or NO_WATCHDOG_INTERVAL_S
        self._ready = False

    def beat(self) -> None:
        silent = " and the ".join(name for name, is_alive in self._alive.items() if not is_alive())
        if not silent:
            self._notify("WATCHDOG=1" if self._ready else "READY=1", "STATUS=Ready")
            self._ready = True
        elif self._ready:
            log.error("No answer from the %s. If it stays so, systemd restarts Umpire.", silent)
            self._notify(f"STATUS=No answer from the {silent}")
        else:
            self._notify(f"STATUS=Waiting for the {silent}")

    @contextmanager
    def beating(self) -> Iterator[None]:
        if not self._address:
            yield
            return
        stop = threading.Event()
        threading.Thread(target=self._beat_until, args=(stop,), name="heartbeat", daemon=True).start()
        try:
            yield
        finally:
            stop.set()
            self._notify("STOPPING=1")

    def _beat_until(self, stop: threading.Event) -> None:
        while not stop.wait(self._interval_s if self._ready else STARTING_INTERVAL_S):
            self.beat()

    def _notify(self, *lines: str) -> None:
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as connection:
                connection.sendto("\n".join(lines).encode(), self._address)
        except OSError as error:
            log.warning("systemd did not take %s: %s", lines[0], error)
