"""Waitress's connections, changed so that no client can hold the server's disk, memory or last free socket.

Left to itself, waitress stores a whole upload in a temporary file before the app may refuse it. Here a small body
is collected without a thread, and a large one streams to the app, which reads it or refuses it.
"""

import io
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from werkzeug.exceptions import BadRequest, HTTPException, LengthRequired, RequestTimeout

from i18n import tr

MAX_CONNECTIONS = 400
"""A browser keeps up to six open, and a process may open 1024 files. One more takes the place of another."""
BUFFER_BYTES = 64 * 1024
"""A body up to this size has arrived whole before its request gets a thread."""
STALL_S = 15.0
SLOWEST_BYTES_A_SECOND = 10_000
"""An upload is given up once it has fallen `STALL_S` behind this pace."""


class RequestBody(io.RawIOBase):
    """A bounded pipe from the server's loop, which appends, to the request's thread, which reads."""

    def __init__(self, wake_loop: Callable[[], None]) -> None:
        self.received = 0
        self._wake_loop = wake_loop
        self._buffer = bytearray()
        self._changed = threading.Condition()
        self._complete = False
        self._failure: HTTPException | None = None
        self._patience_s = STALL_S

    def __len__(self) -> int:
        return self.received

    @property
    def is_full(self) -> bool:
        return len(self._buffer) > BUFFER_BYTES

    def getfile(self) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def append(self, data: bytes) -> None:
        with self._changed:
            self.received += len(data)
            self._patience_s = min(STALL_S, self._patience_s + len(data) / SLOWEST_BYTES_A_SECOND)
            if not self._failure:
                self._buffer += data
                self._changed.notify()

    def complete(self) -> None:
        with self._changed:
            self._complete = True
            self._changed.notify()

    def fail(self, failure: HTTPException) -> None:
        """Reading raises `failure` from now on. The rest is discarded: a browser shows no reply until it is sent."""
        with self._changed:
            self._failure = self._failure or failure
            self._buffer.clear()
            self._changed.notify()

    def close(self) -> None:
        self.fail(BadRequest(tr("The upload was cut short. Try again.")))

    def readinto(self, target: Any) -> int:
        with self._changed:
            began = time.monotonic()
            if not self._changed.wait_for(lambda: self._buffer or self._complete or self._failure, self._patience_s):
                self.fail(RequestTimeout(tr("The upload stalled. Move closer to the Wi-Fi, and try again.")))
            self._patience_s -= time.monotonic() - began
            if self._failure:
                raise self._failure
            was_full, size = self.is_full, min(len(target), len(self._buffer))
            target[:size] = self._buffer[:size]
            del self._buffer[:size]
        if was_full:
            self._wake_loop()
        return size


class Request(HTTPRequestParser):
    """A request whose body goes into a `RequestBody`."""

    headers: dict[str, str]

    def __init__(self, adj: Adjustments, wake_loop: Callable[[], None]) -> None:
        super().__init__(adj)
        self.body = RequestBody(wake_loop)
        self.is_streamed = False

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = self.body  # type: ignore[assignment]

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self.chunked and self.body.received > BUFFER_BYTES:
            self.body.fail(LengthRequired(tr("A file has to be sent with its length.")))
        if self.completed:
            self.body.complete()
        return consumed

    def start_streaming(self) -> None:
        self.is_streamed = True
        self.empty = True  # Or waitress would queue it again once it is complete.
        self.headers.pop("CONNECTION", None)  # Closing before the body's end would lose the reply.


class Connection(HTTPChannel):
    """One client's socket."""

    request: Request | None
    requests: list[Any]
    requests_lock: threading.Lock
    server: Any

    def __init__(self, server: Any, *arguments: Any, **options: Any) -> None:
        if len(server.active_channels) >= MAX_CONNECTIONS:
            _least_needed(list(server.active_channels.values())).handle_close()
        super().__init__(server, *arguments, **options)

    def parser_class(self, adj: Adjustments) -> Request:  # type: ignore[override]
        return Request(adj, self.server.pull_trigger)

    def readable(self) -> bool:
        request = self.request
        return super().readable() and not (request and request.body.is_full)

    def received(self, data: bytes) -> bool:
        taken = super().received(data)
        with self.requests_lock:
            if self.request and self.request.body.received > BUFFER_BYTES and not self.request.is_streamed:
                self.request.start_streaming()
                self.requests.append(self.request)
                if len(self.requests) == 1:
                    self.server.add_task(self)
        return taken

    def end_upload(self) -> None:
        if self.request:
            self.request.body.close()

    def handle_close(self) -> None:
        self.end_upload()
        super().handle_close()


def _least_needed(connections: list[Connection]) -> Connection:
    """Of the address that has the most: one with half a request, else an idle one, else any. The oldest first."""
    crowd = Counter(each.addr[0] for each in connections)
    return max(
        connections,
        key=lambda each: (crowd[each.addr[0]], bool(each.request), not each.requests, -each.creation_time),
    )
