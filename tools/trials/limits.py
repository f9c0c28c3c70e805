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
from typing import Any, TypeVar

import click
import pillow_heif
from PIL import ExifTags, Image

from assistant.games import GAMES
from assistant.referee import Refused
from assistant.storage import backup as backups
from assistant.storage import boxes, export
from assistant.storage.game_store import GameStore
from assistant.storage.history import History
from assistant.storage.journal import Journal
from assistant.storage.library import Library
from firmware_cfg import SettingsError, reading
from vision.pictures import UnreadablePicture, decode_picture
from web.previews import preview

Result = TypeVar("Result")

PICTURE_MB = 300
"""No picture may take more memory than this."""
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


def _saved(kind: str, mode: str, width: int, height: int, orientation: int = 6, **options: Any) -> bytes:
    """Gray, and lying on its side, since turning it takes memory too."""
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    Image.new(mode, (width, height), "gray").save(file := io.BytesIO(), kind, exif=exif.tobytes(), **options)
    return file.getvalue()


def _previewed(content: bytes) -> None:
    preview(boxes.unpack(_box({"a.png": content})).pictures["a.png"], 720)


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
    return (part + b",") * ((export.MAX_BYTES - 1000) // (len(part) + 1)) + part


def _box(pictures: Mapping[str, bytes]) -> bytes:
    return _zip({"box.json": b'{"format":1,"game":"zoo","name":"Large","data":{}}', **pictures})


def _game(players: bytes = b"", box: bytes = b"null", steps: bytes = b"") -> bytes:
    return _GAME % (_SUMMARY % players, box, steps)


def _restore(content: bytes) -> None:
    with TemporaryDirectory() as folder:
        store = GameStore(GAMES, Journal(None), {})
        backups.Backups(store, History(store), Library(Path(folder), GAMES), print).restore(io.BytesIO(content))


def _settings(content: bytes) -> None:
    reading.parse(content.decode())


_heic = partial(_saved, "HEIF", quality=30, enc_params={"preset": "ultrafast"})
PICTURES: dict[str, Callable[[], bytes]] = {
    "jpeg-12mp": partial(_saved, "JPEG", "RGB", 4032, 3024),
    "jpeg-50mp": partial(_saved, "JPEG", "RGB", 8160, 6144),
    "jpeg-120mp": partial(_saved, "JPEG", "RGB", 12600, 9500, subsampling=0),
    "progressive-50mp": partial(_saved, "JPEG", "RGB", 8160, 6144, progressive=True),
    "progressive-cmyk-30mp": partial(_saved, "JPEG", "CMYK", 6700, 4500, progressive=True),
    "progressive-cmyk-60mp": partial(_saved, "JPEG", "CMYK", 9000, 6600, progressive=True),
    "heic-50mp": partial(_heic, "RGB", 8160, 6144),
    "heic-444-30mp": partial(_heic, "RGB", 6700, 4500, chroma=444),
    "webp-17mp": partial(_saved, "WEBP", "RGBA", 4600, 3700, lossless=True, method=0),
    "webp-60mp": partial(_saved, "WEBP", "RGB", 9000, 6600, method=0),
    "tiff-34mp": partial(_saved, "TIFF", "RGB", 7000, 4900, compression="tiff_lzw"),
    "tiff-one-strip-17mp": partial(_saved, "TIFF", "CMYK", 4600, 3700, 1, compression="tiff_lzw", strip_size=2**30),
    "tiff-60mp": partial(_saved, "TIFF", "RGB", 9000, 6600, compression="tiff_lzw"),
    "gif-90mp": partial(_saved, "GIF", "P", 10000, 9000, transparency=0, disposal=2, optimize=False),
    "transparent-58mp": partial(_png, 9000, 6500, 8, 6),
    "transparent-wide": partial(_png, 65535, 1000, 8, 6),
    "16-bit-60mp": partial(_png, 9000, 6600, 16, 0),
    "one-pixel-wide": partial(_png, 1, 59_000_000, 8, 0),
}
"""What phones take, the largest of each kind that is still read, and larger ones."""
CASES: dict[str, tuple[Callable[[bytes], object], Callable[[], bytes]]] = {
    **{name: (decode_picture, make) for name, make in PICTURES.items()},
    "box-picture-cmyk": (_previewed, partial(_saved, "JPEG", "CMYK", 4000, 4000, progressive=True)),
    "box-picture-transparent": (_previewed, partial(_saved, "PNG", "RGBA", 4000, 4000)),
    "box-picture-16-bit": (_previewed, partial(_png, 4000, 4000, 16, 0)),
    "box-bomb": (boxes.unpack, lambda: _box({"a.png": bytes(2 * boxes.MAX_BYTES)})),
    "box-of-huge-pictures": (
        boxes.unpack,
        lambda: _box(dict.fromkeys((f"{at}.png" for at in range(boxes.MAX_FILES - 1)), _png(4000, 4000, 1, 0))),
    ),
    "box-listing": (boxes.unpack, _endless_listing),
    "backup-listing": (_restore, _endless_listing),
    "backup-manifest": (_restore, lambda: _zip({"backup.json": b'{"games":[%b]}' % _many(b'"ab"')})),
    "game-nesting": (partial(export.read, games=GAMES), lambda: b'{"steps":' + b"[" * (export.MAX_BYTES - 9)),
    "game-players": (partial(export.read, games=GAMES), lambda: _game(players=_many(b'"ab"'))),
    "game-steps": (partial(export.read, games=GAMES), lambda: _game(steps=_many(b'{"at":0,"event":0,"snapshot":0}'))),
    "game-move": (
        partial(export.read, games=GAMES),
        lambda: _game(steps=b'{"at":0,"snapshot":0,"event":{"move":{"prompt":"","value":[%b]}}}' % _many(b"[]")),
    ),
    "settings-dots": (_settings, lambda: b"a." * (reading.MAX_BYTES // 2 - 2) + b"a=1"),
}


def _status_mb(key: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{key}:")) * 1024 // 10**6


def _under_cap(name: str, content: bytes) -> dict[str, Any]:
    before, began, outcome = _status_mb("VmRSS"), time.process_time(), "read"
    resource.setrlimit(resource.RLIMIT_AS, ((_status_mb("VmSize") + CAP_MB) * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_S, CAP_S))
    try:
        CASES[name][0](content)
    except (ValueError, Refused, UnreadablePicture, SettingsError) as refusal:
        outcome = str(refusal)[:120]
    return {"mb": _status_mb("VmHWM") - before, "cpu_s": round(time.process_time() - began, 2), "outcome": outcome}


def _in_new_process(work: Callable[..., Result], *arguments: object) -> Result:
    """So that no case finds memory that an earlier step has freed."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        return child.submit(work, *arguments).result()


def _made(name: str) -> bytes:
    return CASES[name][1]()


def measure(name: str) -> dict[str, Any]:
    """Raises MemoryError or BrokenProcessPool when the parser runs into a cap."""
    return _in_new_process(_under_cap, name, _in_new_process(_made, name))


@click.command(help=__doc__)
@click.argument("cases", nargs=-1, type=click.Choice(list(CASES)))
def main(cases: Sequence[str]) -> None:
    figures = {name: measure(name) for name in cases or CASES}
    click.echo(json.dumps(figures))
    if over := [
        name for name in figures if (name in PICTURES or "picture" in name) and figures[name]["mb"] > PICTURE_MB
    ]:
        raise click.ClickException(f"More than {PICTURE_MB} MB: {', '.join(over)}.")


if __name__ == "__main__":
    main()
