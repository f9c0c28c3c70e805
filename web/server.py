"""The production server: waitress, in the one process that also owns the camera and the pins."""

import logging
import socket
import threading
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from web.streams import MAX_STREAMS

SPARE_THREADS = 8
"""For commands, pages and polling while every stream is taken."""
MAX_CONNECTIONS = 400
"""A browser keeps up to six open, and a process may open 1024 files."""
MAX_UPLOAD_BYTES = 32 * 1024 * 1024
"""A phone's largest photograph. Each route has a lower limit of its own."""
MAX_HEADER_BYTES = 32 * 1024
IDLE_S = 30
"""A connection that is silent, or whose phone takes no more data, is dropped after this long."""
STOP_CHECK_S = 0.1


class Server:
    """Serves an app from `create_app`. Binds at once, and raises OSError when it cannot."""

    def __init__(self, app: Flask, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both_families = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both_families)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, IDLE_S * 1000)
        self.port: int = listener.getsockname()[1]
        self._streams = app.extensions["streams"]
        self._stopping = False
        self._thread: threading.Thread | None = None
        self._channels: dict[int, Any] = {}
        # Requests that wait a moment for a thread are no news, and a line for each would wear the SD card.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._waitress = create_server(
            app,
            map=self._channels,
            sockets=[listener],
            threads=MAX_STREAMS + SPARE_THREADS,
            channel_request_lookahead=1,
            connection_limit=MAX_CONNECTIONS,
            channel_timeout=IDLE_S,
            cleanup_interval=IDLE_S // 3,
            max_request_body_size=MAX_UPLOAD_BYTES,
            max_request_header_size=MAX_HEADER_BYTES,
            log_socket_errors=False,
            ident="Umpire",
        )

    def run(self) -> None:
        """Serve until `stop`."""
        try:
            while not self._stopping:
                wasyncore.loop(timeout=STOP_CHECK_S, use_poll=True, map=self._channels, count=1)
        finally:
            self._streams.end()
            self._waitress.task_dispatcher.shutdown()
            wasyncore.close_all(self._channels)

    def start(self) -> None:
        """Serve on a thread of its own."""
        self._thread = threading.Thread(target=self.run, name="web", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Safe in a signal handler. After `start`, it returns once the port is free."""
        self._stopping = True
        if self._thread:
            self._thread.join()
