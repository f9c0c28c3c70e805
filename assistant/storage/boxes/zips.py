"""Opening a zip file from outside: a box, or a backup that holds boxes."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

MOST_ENTRIES = 20_000
"""Listing one takes a kilobyte of memory, and as little as 46 bytes of the file."""
USUAL_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The others unpack without a bound on memory."""
_ENTRY_MARK = b"PK\x01\x02"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


class BadZip(ValueError):
    """The message completes "That file is ..."."""


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise BadZip("no zip file, or a damaged or locked one") from error


def opened(content: bytes) -> zipfile.ZipFile:
    if content.count(_ENTRY_MARK) > MOST_ENTRIES:
        raise BadZip(f"a zip file with more than {MOST_ENTRIES:,} entries")
    with _naming_damage():
        return zipfile.ZipFile(io.BytesIO(content))


def read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most_bytes: int) -> bytes:
    if entry.compress_type not in USUAL_METHODS:
        raise BadZip("a zip file with an unusual compression. Zip it again with the usual one, deflate")
    with _naming_damage(), archive.open(entry) as file:
        return file.read(most_bytes)
