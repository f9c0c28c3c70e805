"""The production server: waitress, in the one process that also owns the camera and the pins."""

import logging
import re
import socket
import sys
import threading
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from web.connections import BUFFER_BYTES, MAX_CONNECTIONS, Connection
from web.streams import MAX_STREAMS

PLAY_THREADS = MAX_STREAMS + 8
"""So that some are left for commands, pages, polling and the watchdog's check while every stream is taken."""
SLOW_THREADS = 6
SLOW_PATHS = re.compile(r"/+(api/)?(backup|device|history|print|records|teach)")
"""These may draw, pack or wait for seconds. They and all uploads queue for threads of their own."""
MAX_HEADER_BYTES = 32 * 1024
IDLE_S = 30
"""A connection that is silent, or whose phone takes no more data, is dropped after this long."""
STOP_CHECK_S = 0.1


class _Waitress(TcpWSGIServer):
    """Waitress with a second thread pool, so that slow requests never keep play waiting."""

    channel_class = Connection
    active_channels: Any

    def __init__(self, app: Flask, channels: dict[int, Any], listener: socket.socket, **settings: Any) -> None:
        address: Any = (listener.family, listener.type, listener.proto, listener.getsockname())
        super().__init__(app, channels, _sock=listener, sockinfo=address, bind_socket=False, **settings)
        self._slow_pool = ThreadedTaskDispatcher()
        self._slow_pool.set_thread_count(SLOW_THREADS)

    def add_task(self, task: Any) -> None:
        request = task.requests[0]
        is_slow = len(request.body) > BUFFER_BYTES or (not request.error and SLOW_PATHS.match(request.path))
        (self._slow_pool if is_slow else self.task_dispatcher).add_task(task)

    def end_threads(self) -> None:
        for connection in self.active_channels.values():
            connection.end_upload()
        self._slow_pool.shutdown()
        self.task_dispatcher.shutdown()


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
        self._waitress = _Waitress(
            app,
            self._channels,
            listener,
            threads=PLAY_THREADS,
            channel_request_lookahead=1,
            connection_limit=2 * MAX_CONNECTIONS,  # Never reached: there, waitress would accept no one.
            recv_bytes=BUFFER_BYTES,
            channel_timeout=IDLE_S,
            cleanup_interval=IDLE_S // 3,
            max_request_body_size=sys.maxsize,  # Each route has its own limit, and its own words for it.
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
            self._waitress.end_threads()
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
