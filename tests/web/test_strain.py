"""The real server on loopback under slow requests and slow uploads: play and the watchdog's check go on."""

import hashlib
import json
import queue
import socket
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import pytest
from flask import Flask, request
from waitress import buffers

from assistant.device import heartbeat
from assistant.device.heartbeat import answers_http
from tests.web.test_server import Phone, next_view
from web import connections
from web.server import PLAY_THREADS, Server
from web.streams import MAX_STREAMS

MB = 1_000_000


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def port(table, opened):
    return serve(table.app, opened)


def serve(app, opened):
    server = Server(app, "127.0.0.1", 0)
    server.start()
    opened.callback(server.stop)
    return server.port


def begin(opened, port, line, *headers, body=b""):
    client = opened.enter_context(socket.create_connection(("127.0.0.1", port), timeout=20))
    client.sendall("\r\n".join((f"{line} HTTP/1.1", "Host: localhost", *headers, "", "")).encode() + body)
    return client


def reply(client):
    with closing(HTTPResponse(client)) as response:
        response.begin()
        return response.status, json.load(response)["error"]


def stall(table, monkeypatch, endpoint):
    """Make a route hang until the returned event is set."""
    release = threading.Event()
    monkeypatch.setitem(table.app.view_functions, endpoint, lambda: str(release.wait(20)))
    return release


def test_slow_requests_beside_every_stream_starve_neither_play_nor_the_watchdog(table, port, opened, monkeypatch):
    opened.callback(stall(table, monkeypatch, "history.overview").set)
    for _ in range(MAX_STREAMS):
        next_view(Phone(port, opened).ask("/api/events"))
    phone = Phone(port, opened)
    for _ in range(PLAY_THREADS):
        begin(opened, port, "GET /history", f"Cookie: {phone.cookie}")
    assert answers_http(port)
    assert phone.ask("/api/command", {"do": "sit", "name": "Ana"}).status == 200


def test_the_watchdog_notices_when_play_hangs(table, port, opened, monkeypatch):
    opened.callback(stall(table, monkeypatch, "api.view").set)
    phone = Phone(port, opened)
    for _ in range(PLAY_THREADS):
        begin(opened, port, "GET /api/view", f"Cookie: {phone.cookie}")
    monkeypatch.setattr(heartbeat, "HTTP_LIMIT_S", 0.3)
    assert not all(answers_http(port) for _ in range(50))


def test_trickling_uploads_give_way_to_play_and_the_watchdog(port, opened, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 40)
    phone = Phone(port, opened)
    stream = phone.ask("/api/events")
    next_view(stream)
    uploads = [begin(opened, port, "POST /api/join", f"Content-Length: {30 * MB}", body=b"{") for _ in range(100)]
    assert answers_http(port)
    assert phone.ask("/api/command", {"do": "sit", "name": "Ana"}).status == 200
    assert next_view(stream)["seats"][0]["name"] == "Ana"
    assert uploads[0].recv(1) == b""


def test_an_upload_without_a_cookie_is_refused_before_its_end_and_never_stored(port, opened, monkeypatch):
    monkeypatch.delattr(buffers, "TempfileBasedBuffer")
    client = begin(opened, port, "POST /api/records", f"Content-Length: {30 * MB}", body=bytes(29 * MB))
    assert reply(client) == (401, "This device has not joined the table.")


@pytest.mark.parametrize("ending", ["keep-alive", "close"])
def test_a_body_past_the_limit_gets_its_routes_sentence(table, port, opened, ending):
    headers = f"Cookie: {Phone(port, opened, table.code).cookie}", f"Content-Length: {40 * MB}", f"Connection: {ending}"
    client = begin(opened, port, "POST /api/command", "Content-Type: application/json", *headers, body=bytes(40 * MB))
    assert reply(client) == (413, "That is more than the 65536 bytes that a request may have.")


def test_a_stalled_upload_is_given_up_and_the_next_has_its_turn(table, port, opened, monkeypatch):
    monkeypatch.setattr(connections, "STALL_S", 0.3)
    headers = f"Cookie: {Phone(port, opened, table.code).cookie}", f"Content-Length: {MB}"
    for _ in range(2):
        status, error = reply(begin(opened, port, "POST /api/records", *headers, body=bytes(MB - 1)))
        assert (status, error) == (408, "The upload stalled. Move closer to the Wi-Fi, and try again.")


@pytest.fixture
def digests(opened):
    """The port of an app that streams any upload into a hash, and the errors that it has met."""
    app, errors = Flask(__name__), queue.Queue()
    app.extensions["streams"] = type("NoStreams", (), {"end": lambda _: None})()

    @app.post("/")
    def digest():
        hashed = hashlib.sha256()
        while chunk := request.stream.read(MB):
            hashed.update(chunk)
        return hashed.hexdigest()

    app.register_error_handler(Exception, lambda error: errors.put(error) or error)
    return serve(app, opened), errors


def test_bodies_of_any_size_arrive_whole_on_one_connection(digests, opened):
    client = opened.enter_context(closing(HTTPConnection("127.0.0.1", digests[0], timeout=20)))
    for size in (0, 5, connections.BUFFER_BYTES, connections.BUFFER_BYTES + 1, 40 * MB, 5):
        body = (bytes(range(251)) * (size // 251 + 1))[:size]
        client.request("POST", "/", body)
        assert client.getresponse().read().decode() == hashlib.sha256(body).hexdigest()
    for size, status in ((5, 200), (MB, 411)):
        client.request("POST", "/", iter([bytes(size)]))
        with client.getresponse() as response:
            assert (response.status, bool(response.read())) == (status, True)


def test_an_upload_that_is_cut_short_is_never_taken_as_whole(digests, opened):
    port, errors = digests
    begin(opened, port, "POST /", f"Content-Length: {30 * MB}", body=bytes(20 * MB)).close()
    assert errors.get(timeout=10).description == "The upload was cut short. Try again."
