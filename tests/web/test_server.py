"""The real server on loopback, with clients that come, go and outstay their welcome."""

import json
import socket
import threading
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from web import streams
from web.server import Server
from web.streams import MAX_STREAMS, MAX_STREAMS_A_DEVICE


class Phone:
    def __init__(self, port, opened, code=""):
        self._port, self._opened, self.cookie = port, opened, ""
        self.cookie = self.ask("/api/join", {"code": code}).getheader("Set-Cookie").split(";")[0]

    def ask(self, path, body=None):
        self.connection = self._opened.enter_context(closing(HTTPConnection("127.0.0.1", self._port, timeout=20)))
        headers = {"Cookie": self.cookie, "Content-Type": "application/json"}
        self.connection.request(
            "GET" if body is None else "POST", path, None if body is None else json.dumps(body), headers
        )
        return self._opened.enter_context(self.connection.getresponse())


def next_view(stream):
    return json.loads(next(line for line in stream if line.startswith(b'data: {"'))[6:])


def stream_when_free(phone):
    deadline = time.monotonic() + 20
    while (stream := phone.ask("/api/events")).status != 200:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return stream


@pytest.fixture
def server(table):
    server = Server(table.app, "127.0.0.1", 0)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def phone(server):
    with ExitStack() as opened:
        yield lambda: Phone(server.port, opened)


def test_with_every_stream_taken_commands_and_polling_still_work(phone):
    listening = [phone().ask("/api/events") for _ in range(MAX_STREAMS)]
    assert [next_view(stream)["seats"] for stream in listening] == [[]] * MAX_STREAMS
    late = phone()
    assert late.ask("/api/events").status == 503
    assert late.ask("/api/command", {"do": "sit", "name": "Ana"}).status == 200
    assert json.load(late.ask("/api/view"))["seats"][0]["yours"]
    assert [next_view(stream)["seats"][0]["yours"] for stream in listening] == [False] * MAX_STREAMS


def test_a_closed_page_gives_its_stream_back(phone):
    device = phone()
    for _ in range(MAX_STREAMS_A_DEVICE):
        stream = device.ask("/api/events")
    connection = device.connection
    assert device.ask("/api/events").status == 503
    stream.close()
    connection.close()
    assert next_view(stream_when_free(device))["phase"] == "lobby"


def test_streams_come_back_after_many_pages_have_come_and_gone(server, phone):
    threads = threading.active_count()
    for _ in range(3 * MAX_STREAMS):
        with ExitStack() as opened:
            assert next_view(stream_when_free(Phone(server.port, opened)))["phase"] == "lobby"
    assert [stream_when_free(phone()).status for _ in range(MAX_STREAMS)] == [200] * MAX_STREAMS
    assert threading.active_count() <= threads


def test_a_quiet_stream_beats_and_then_ends(phone, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_S", 0.05)
    monkeypatch.setattr(streams, "PATIENCE_S", 0.02)
    stream = phone().ask("/api/events")
    assert next(line for line in stream if line.startswith(b"event:")) == b"event: beat\n"
    monkeypatch.setattr(streams, "LIFETIME_S", 0)
    assert stream.read().endswith(b"event: again\ndata: {}\n\n")


def test_stopping_ends_open_streams_and_frees_port_and_threads(table, caplog):
    before = set(threading.enumerate())
    server = Server(table.app, "127.0.0.1", 0)
    server.start()
    with ExitStack() as opened:
        next_view(Phone(server.port, opened).ask("/api/events"))
        with pytest.raises(OSError, match="in use"):
            Server(table.app, "127.0.0.1", server.port)
        server.stop()
    for thread in set(threading.enumerate()) - before:
        thread.join(20)
        assert not thread.is_alive()
    assert caplog.records == []
    again = Server(table.app, "127.0.0.1", server.port)
    again.start()
    again.stop()


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_on_every_ipv6_adapter_it_also_answers_at_the_ipv4_numbers_that_are_announced(table):
    server = Server(table.app, "::", 0)
    server.start()
    with ExitStack() as opened:
        opened.callback(server.stop)
        assert Phone(server.port, opened).ask("/api/view").status == 200
