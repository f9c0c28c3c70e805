"""Server-sent events: each page's view, again whenever it changes."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from flask import Response, abort, request

from i18n import tr
from i18n.catalogs import current, to_json, using
from i18n.text import Language
from web.protocols import Table
from web.views import DeviceViews

MAX_STREAMS = 24
"""Each holds one of the server's threads. Pages beyond this poll instead."""
MAX_STREAMS_A_DEVICE = 4
"""A browser opens six connections to a host, and commands need some of them."""
LIFETIME_S = 20.0
"""A phone that vanishes says nothing, so its thread and its seat come free only because every stream ends."""
HEARTBEAT_S = 4.0
"""A page that hears nothing for more than two of these says that it is cut off."""
PATIENCE_S = 0.25
"""How long a stream waits for a change before it looks whether its page has gone or the server is stopping."""


class Streams:
    """The open event streams, within their limits."""

    def __init__(self, table: Table, views: DeviceViews) -> None:
        self._table = table
        self._views = views
        self._open: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._ending = threading.Event()

    def end(self) -> None:
        """End every stream, so that the server can stop."""
        self._ending.set()

    def open(self, device: str, read_view: Callable[[], Mapping[str, Any]], page: bool = False) -> Response:
        """A stream of what `read_view` gives, counted against `device`. Aborts with 503 when all are taken."""
        with self._lock:
            full = self._open.total() >= MAX_STREAMS or self._open[device] >= MAX_STREAMS_A_DEVICE
            if full or self._ending.is_set():
                abort(503, tr("All live connections are in use. Poll /api/view instead."))
            self._open[device] += 1
        gone = request.environ.get("waitress.client_disconnected", lambda: False)
        response = Response(self._events(device, page, read_view, gone, current.get()), mimetype="text/event-stream")
        response.call_on_close(lambda: self._close(device))
        return response

    def _close(self, device: str) -> None:
        with self._lock:
            self._open -= Counter([device])

    def _events(
        self,
        device: str,
        page: bool,
        read_view: Callable[[], Mapping[str, Any]],
        gone: Callable[[], bool],
        language: Language,
    ) -> Iterator[bytes]:
        began = last_sent = time.monotonic()
        tick = revision = None
        yield b"retry: 500\n\n"
        while not (self._ending.is_set() or gone()):
            self._table.heard_from(device, page)
            now = time.monotonic()
            if now - began > LIFETIME_S:
                yield b"event: again\ndata: {}\n\n"
                return
            if tick is None or self._table.wait(tick, PATIENCE_S) != tick or revision != self._views.revision():
                revision = self._views.revision()
                with using(language):
                    view = read_view()
                    data = to_json(view)
                tick, last_sent = view["tick"], now
                yield b"data: " + data + b"\n\n"
            elif now - last_sent > HEARTBEAT_S:
                last_sent = now
                yield b"event: beat\ndata: {}\n\n"
