import http.server
import socket
import threading
import uuid

import pytest

from assistant.device.heartbeat import Heartbeat, answers_http


@pytest.fixture
def systemd():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind(f"\0umpire-test-{uuid.uuid4()}")
        line.settimeout(10)
        yield line


def environment(systemd):
    return {"NOTIFY_SOCKET": f"@{systemd.getsockname()[1:].decode()}", "WATCHDOG_USEC": "60000"}


def test_ready_and_watchdog_need_every_part(systemd):
    web = iter([False, True, True, False, True])
    heartbeat = Heartbeat({"referee": lambda: True, "web server": lambda: next(web)}, environment(systemd))
    heard = []
    for _ in range(5):
        heartbeat.beat()
        heard.append(systemd.recv(999).decode().split("\n")[0])
    assert heard == [
        "STATUS=Waiting for the web server",
        "READY=1",
        "WATCHDOG=1",
        "STATUS=No answer from the web server",
        "WATCHDOG=1",
    ]


def test_it_beats_by_itself_and_announces_the_stop(systemd):
    with Heartbeat({"referee": lambda: True}, environment(systemd)).beating():
        assert systemd.recv(999).startswith(b"READY=1")
        assert systemd.recv(999).startswith(b"WATCHDOG=1")
    while systemd.recv(999) != b"STOPPING=1":
        pass


def test_without_systemd_nothing_runs():
    threads = threading.active_count()
    with Heartbeat({"referee": pytest.fail}, {}).beating():
        assert threading.active_count() <= threads


@pytest.mark.parametrize(("status", "alive"), [(200, True), (503, False)])
def test_the_web_server_counts_as_alive_only_when_healthy(status, alive):
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status if self.path == "/healthz" else 404)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.handle_request).start()
        assert answers_http(server.server_port) is alive


def test_a_port_that_takes_no_connection_is_not_alive():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert not answers_http(deaf.getsockname()[1])
