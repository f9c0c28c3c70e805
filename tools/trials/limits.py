"""Gives each parser the worst files that we know of, in a process with a cap on memory and time."""

import io
import json
import multiprocessing
import resource
import struct
import time
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from PIL import Image

from assistant.referee import Referee, RefereeThread, Refused
from assistant.storage import backup as backups
from assistant.storage import boxes
from assistant.storage import export as archive
from assistant.storage.boxes import files
from assistant.storage.journal import Journal
from assistant.teaching import Library
from firmware_cfg import SettingsError, reading
from vision.pictures import UnreadablePicture, decode_picture

CAP_MB = 600
"""On top of what the program already has: what a Pi with 1 GB can spare."""
CAP_S = 10
"""Of CPU time."""
_GAME = b'{"kind":"umpire-game","format":1,"summary":%b,"box":%b,"steps":[%b]}'
_SUMMARY = b'{"game":"zoink","players":[%b],"winners":[],"result":"won"}'


def _png(width: int, height: int, bits: int, kind: int) -> bytes:
    """Black, and made without holding the picture."""

    def chunk(name: bytes, content: bytes) -> bytes:
        return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))

    packer, size = zlib.compressobj(1), height * (1 + width * bits * {0: 1, 6: 4}[kind] // 8)
    rows = b"".join(packer.compress(bytes(min(2**20, size - at))) for at in range(0, size, 2**20)) + packer.flush()
    header = struct.pack(">IIBBBBB", width, height, bits, kind, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def _jpeg(width: int, height: int, *, progressive: bool) -> bytes:
    Image.new("RGB", (width, height)).save(file := io.BytesIO(), "JPEG", progressive=progressive, subsampling=0)
    return file.getvalue()


def _zip(entries: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, content in entries.items():
            packed.writestr(name, content)
    return file.getvalue()


def _endless_listing() -> bytes:
    one = _zip({"a": b""})
    listing = one[one.index(b"PK\x01\x02") : one.index(b"PK\x05\x06")] * 600_000
    return listing + struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, 0, 0, len(listing), 0, 0)


def _many(part: bytes) -> bytes:
    return (part + b",") * ((archive.MOST_BYTES - 1000) // (len(part) + 1)) + part


def _box(pictures: Mapping[str, bytes]) -> bytes:
    return _zip({"box.json": b'{"format":1,"game":"zoo","name":"Large","data":{}}', **pictures})


def _game(players: bytes = b"", box: bytes = b"null", steps: bytes = b"") -> bytes:
    return _GAME % (_SUMMARY % players, box, steps)


def _restore(content: bytes) -> None:
    with TemporaryDirectory() as folder:
        backups.Backups(RefereeThread(Referee(Journal(None), time.monotonic)), Library(Path(folder))).restore(content)


def _settings(content: bytes) -> None:
    reading.parse(content.decode())


CASES: dict[str, tuple[Callable[[bytes], object], Callable[[], bytes]]] = {
    "transparent-60mp": (decode_picture, partial(_png, 9000, 6600, 8, 6)),
    "16-bit-60mp": (decode_picture, partial(_png, 9000, 6600, 16, 0)),
    "one-pixel-wide": (decode_picture, partial(_png, 1, 59_000_000, 8, 0)),
    "jpeg-120mp": (decode_picture, partial(_jpeg, 12600, 9500, progressive=False)),
    "progressive-60mp": (decode_picture, partial(_jpeg, 9000, 6600, progressive=True)),
    "box-bomb": (boxes.unpack, lambda: _box({"a.png": bytes(2 * files.MAX_BYTES)})),
    "box-of-huge-pictures": (
        boxes.unpack,
        lambda: _box(dict.fromkeys((f"{at}.png" for at in range(files.MAX_FILES - 1)), _png(4000, 4000, 1, 0))),
    ),
    "box-listing": (boxes.unpack, _endless_listing),
    "backup-listing": (_restore, _endless_listing),
    "backup-manifest": (_restore, lambda: _zip({"backup.json": b'{"games":[%b]}' % _many(b'"ab"')})),
    "game-nesting": (archive.read, lambda: b'{"steps":' + b"[" * (archive.MOST_BYTES - 9)),
    "game-players": (archive.read, lambda: _game(players=_many(b'"ab"'))),
    "game-steps": (archive.read, lambda: _game(steps=_many(b'{"at":0,"event":0,"snapshot":0}'))),
    "game-move": (
        archive.read,
        lambda: _game(steps=b'{"at":0,"snapshot":0,"event":{"move":{"prompt":"","value":[%b]}}}' % _many(b"[]")),
    ),
    "settings-dots": (_settings, lambda: b"a." * (reading.MAX_BYTES // 2 - 2) + b"a=1"),
}


def _status_mb(key: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{key}:")) // 1024


def _under_cap(name: str, content: bytes) -> dict[str, Any]:
    before, began, outcome = _status_mb("VmRSS"), time.process_time(), "read"
    resource.setrlimit(resource.RLIMIT_AS, ((_status_mb("VmSize") + CAP_MB) * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_S, CAP_S))
    try:
        CASES[name][0](content)
    except (ValueError, Refused, UnreadablePicture, SettingsError) as refusal:
        outcome = str(refusal)[:120]
    return {"mb": _status_mb("VmHWM") - before, "cpu_s": round(time.process_time() - began, 2), "outcome": outcome}


def measure(name: str) -> dict[str, Any]:
    """Raises MemoryError or BrokenProcessPool when the parser runs into a cap."""
    content = CASES[name][1]()
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        return child.submit(_under_cap, name, content).result()


@click.command(help=__doc__)
@click.argument("cases", nargs=-1, type=click.Choice(list(CASES)))
def main(cases: Sequence[str]) -> None:
    click.echo(json.dumps({name: measure(name) for name in cases or CASES}))


if __name__ == "__main__":
    main()
