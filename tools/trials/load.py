"""Many live pages, reconnects, dead clients, slow uploads and PDFs: nobody is starved, and nothing leaks."""

import json
import os
import selectors
import socket
import statistics
import struct
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from assistant.device.heartbeat import answers_http
from tools.trials.server import LOOPBACK, PATIENCE_S, Phone, port_of, started
from web.connections import MAX_CONNECTIONS
from web.streams import MAX_STREAMS

PICTURES = Path(__file__).parents[2] / "tests/pictures"
PDF = "zoob"
"""The slowest to draw."""
COMMAND_PAUSE_S = 0.1
"""Ten commands a second: more than a table of children manages."""
COMMANDS_A_STREAM = 25
"""The server ends every stream after a while, so they are opened anew well before."""


def open_stream(phone: Phone) -> socket.socket | None:
    """A live page, or None if the server tells it to poll."""
    stream = socket.create_connection((LOOPBACK, phone.port), PATIENCE_S)
    stream.sendall(f"GET /api/events HTTP/1.1\r\nHost: {LOOPBACK}\r\nCookie: {phone.cookie}\r\n\r\n".encode())
    if b" 200 " in stream.recv(64):
        return stream
    stream.close()
    return None


def await_stream(phone: Phone) -> socket.socket:
    """Wait for a stream to come free, as a page does."""
    deadline = time.monotonic() + PATIENCE_S
    while (stream := open_stream(phone)) is None:
        assert time.monotonic() < deadline, "a page was starved of its stream"
        time.sleep(0.02)
    return stream


def wait_for(streams: Sequence[socket.socket], mark: bytes) -> None:
    with selectors.DefaultSelector() as selector:
        for stream in streams:
            selector.register(stream, selectors.EVENT_READ, bytearray())
        while selector.get_map():
            ready = selector.select(PATIENCE_S)
            assert ready, "a page never got the view"
            for key, _ in ready:
                data = os.read(key.fd, 2**20)
                assert data, "a stream ended early"
                key.data.extend(data)
                if mark in key.data:
                    selector.unregister(key.fileobj)


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def p95_ms(seconds: Sequence[float]) -> float:
    return round(1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1], 1)


def footprint(pid: int) -> dict[str, int]:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    files, temporary = list(Path(f"/proc/{pid}/fd").iterdir()), 0
    for file in files:
        with suppress(FileNotFoundError):
            temporary += file.stat().st_size if file.readlink().name.endswith("(deleted)") else 0
    mb = int(status["VmRSS"].split()[0]) // 1024
    return {"threads": int(status["Threads"]), "files": len(files), "mb": mb, "temporary_mb": temporary // 2**20}


class LoadTrial:
    """One game with a phone for every stream and one more, against a running server."""

    def __init__(self, port: int, bare_port: int, code: str, data: Path) -> None:
        self.phones = [Phone(port) for _ in range(MAX_STREAMS + 1)]
        self._bare, self._scratch = Phone(bare_port), data / "sync"
        for phone in self.phones:
            phone.join(code)
        for phone, name in zip(self.phones, ("Ana", "Ben", "Cleo", "Dev"), strict=False):
            phone.send(do="sit", name=name)
        self.phones[0].send(do="choose", pieces=dict.fromkeys(("red", "blue", "green", "yellow"), 15))
        view = self.phones[0].send(do="start")
        assert view, "the game did not start"
        self._version, self._paused = view["version"], False

    def command(self, streams: Sequence[socket.socket]) -> None:
        """An event that is synced, and then drawn for every page."""
        self._version, self._paused = self._version + 1, not self._paused
        assert self.phones[0].send(do="pause", on=self._paused)
        wait_for(streams, b'"version":%d,"phase"' % self._version)

    def _sync(self) -> None:
        with self._scratch.open("ab") as file:
            file.write(bytes(4096))
            file.flush()
            os.fsync(file.fileno())

    def delays(self, commands: int) -> dict[str, float]:
        reach, bare, sync = [], [], []
        for done in range(0, commands, COMMANDS_A_STREAM):
            with ExitStack() as stack:
                streams = [stack.enter_context(await_stream(phone)) for phone in self.phones[:MAX_STREAMS]]
                assert open_stream(self.phones[-1]) is None, "a page beyond the limit should be told to poll"
                for _ in range(min(COMMANDS_A_STREAM, commands - done)):
                    reach.append(timed(partial(self.command, streams)))
                    assert self.phones[-1].get("/api/view")["version"] == self._version
                    time.sleep(COMMAND_PAUSE_S / 2)
                    bare.append(timed(lambda: self._bare.get("/")))
                    sync.append(timed(self._sync))
                    time.sleep(COMMAND_PAUSE_S / 2)
        allowed = round(10 * p95_ms(bare) + p95_ms(sync), 1)
        return {"reach_ms": p95_ms(reach), "bare_ms": p95_ms(bare), "sync_ms": p95_ms(sync), "allowed_ms": allowed}

    def churn(self, reconnects: int) -> None:
        """Pages come and go, half of them by a reset, while some have stopped reading or sent half a request."""
        with ExitStack() as stack:
            for phone in self.phones[1:9]:
                stack.enter_context(await_stream(phone))
                stack.enter_context(socket.create_connection((LOOPBACK, phone.port))).sendall(b"GET /api/vi")
            for count in range(reconnects):
                with await_stream(self.phones[9 + count % 16]) as stream:
                    if count % 2:
                        stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                    if count % 10 == 0:
                        self.command([stream])
                        time.sleep(COMMAND_PAUSE_S / 4)

    def strain(self, pid: int, pdfs: int) -> dict[str, Any]:
        """With every stream taken: uploads with no cookie that stall or trickle, and then PDFs, all at once."""
        phone, health, reach = self.phones[-1], list[float](), list[float]()
        upload = f"POST /api/records HTTP/1.1\r\nHost: {LOOPBACK}\r\nContent-Length: 30000000\r\n\r\n".encode()

        def check_health() -> None:
            assert answers_http(phone.port), "the watchdog's check was starved"

        with ThreadPoolExecutor(pdfs or 1) as printers, ExitStack() as stack:
            pages, uploads = stack.enter_context(ExitStack()), []
            for sent in [60_000] * MAX_CONNECTIONS + [29_000_000] * 10:
                uploads.append(stack.enter_context(socket.create_connection((LOOPBACK, phone.port), PATIENCE_S)))
                uploads[-1].sendall(upload + bytes(sent))
            with_uploads = footprint(pid)
            replies = [printers.submit(phone.request, f"/print/pdf?what={PDF}") for _ in range(pdfs)]
            while len(health) < 2 or not all(reply.done() for reply in replies):
                if len(health) % COMMANDS_A_STREAM == 0:
                    pages.close()
                    streams = [pages.enter_context(await_stream(each)) for each in self.phones[:MAX_STREAMS]]
                for each in uploads:
                    with suppress(ConnectionError):
                        each.send(b" ")
                health.append(timed(check_health))
                reach.append(timed(partial(self.command, streams)))
                time.sleep(COMMAND_PAUSE_S)
        slowest = {"health_max_ms": round(1000 * max(health)), "reach_max_ms": round(1000 * max(reach))}
        return {
            **slowest,
            "checks": len(health),
            "pdfs": sorted(reply.result()[0] for reply in replies),
            **with_uploads,
        }


def run(data: Path, commands: int, reconnects: int, pdfs: int = 0) -> dict[str, Any]:
    """The figures. Raises AssertionError when a page was starved."""
    with started(["tools.trials.loaded_server", str(data), str(PICTURES)]) as process:
        assert process.stdout
        trial = LoadTrial(port_of(process), port_of(process), process.stdout.readline().strip(), data)
        delays = trial.delays(commands)
        time.sleep(1)
        before = footprint(process.pid)
        trial.churn(reconnects)
        trial.delays(2)
        time.sleep(1)
        after = footprint(process.pid)
        strain = trial.strain(process.pid, pdfs)
        return {"pages": MAX_STREAMS, **delays, "before": before, "after": after, "strain": strain}


@click.command(help=__doc__)
@click.option("--commands", type=click.IntRange(min=2), default=200, show_default=True)
@click.option("--reconnects", type=click.IntRange(min=0), default=1000, show_default=True)
def main(commands: int, reconnects: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        click.echo(json.dumps(run(Path(folder), commands, reconnects, pdfs=8)))


if __name__ == "__main__":
    main()
