"""Opening a zip file from outside: a box, or a backup that holds boxes."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from i18n import tr

MAX_ENTRIES = 20_000
"""Listing one takes a kilobyte of memory, and as little as 46 bytes of the file."""
USUAL_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The others unpack without a bound on memory."""
_ENTRY_MARK = b"PK\x01\x02"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


class BadZip(Exception):
    """A zip file that cannot be read. The message says why."""


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise BadZip(tr("It is no zip file, or a damaged or locked one.")) from error


def opened(file: IO[bytes], most_entries: int = MAX_ENTRIES) -> zipfile.ZipFile:
    if sum(chunk.count(_ENTRY_MARK) for chunk in iter(partial(file.read, 2**20), b"")) > most_entries:
        raise BadZip(tr("It is a zip file with more than {limit} entries.", limit=most_entries))
    with _naming_damage():
        return zipfile.ZipFile(file)


def read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most_bytes: int) -> bytes:
    with _entry(archive, entry) as file:
        return file.read(most_bytes)


def lines(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most_bytes: int) -> Iterator[bytes]:
    """A line of more than `most_bytes` comes in pieces."""
    with _entry(archive, entry) as file:
        yield from iter(partial(io.BufferedReader(file, 2**16).readline, most_bytes), b"")  # type: ignore[type-var]


@contextmanager
def _entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    if entry.compress_type not in USUAL_METHODS:
        raise BadZip(tr("It is a zip file with an unusual compression. Zip it again with the usual one, deflate."))
    with _naming_damage(), archive.open(entry) as file:
        yield file
