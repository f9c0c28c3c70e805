"""Reading and writing boxes. Reading extracts nothing to disk and follows no link."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from assistant.boxes.manifest import MANIFEST, PICTURE_NAME, assemble, disassemble, misnamed
from assistant.games.box import Box, BoxError

MAX_FILES = 500
"""A box with a picture of every card and tile has about 50."""
MAX_BYTES = 40_000_000
"""All files together, unpacked. A box stays in memory during play."""
MAX_PIXELS = 16_000_000
"""In one picture. The table camera has 3 million."""

_Openers: TypeAlias = Mapping[str, Callable[[], IO[bytes]]]
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")


def load(path: Path | str) -> Box:
    """The box in a folder, given by its own path or its box.json, or in a zip file. Raises BoxError."""
    path = Path(path)
    try:
        if path.name == MANIFEST and path.is_file():
            path = path.parent
        if path.is_dir():
            return _read(_in_folder(path))
        if not path.is_file():
            raise BoxError([f"There is no box at {path}."])
        with path.open("rb") as file:
            return unpack(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BoxError([f"{path} cannot be read: {error.strerror}."]) from error


def unpack(packed: bytes) -> Box:
    """The box in a zip file's bytes. Raises BoxError."""
    if len(packed) > MAX_BYTES:
        raise _too_large()
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            return _read(_in_archive(archive))
    except BoxError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BoxError(["This is not a box: it is no zip file, or a damaged or locked one."]) from error


def pack(box: Box) -> bytes:
    """A box as one zip file. The same box always gives the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in disassemble(box).items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def save(box: Box, folder: Path) -> None:
    """Write a box's files into a folder, which is made if need be."""
    files = disassemble(box)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def _belongs(name: str) -> bool:
    """Notes, thumbnails and hidden files may lie in a box, and are passed over."""
    return not name.startswith(".") and (name == MANIFEST or name.lower().endswith(_PICTURE_SUFFIXES))


def _in_folder(folder: Path) -> _Openers:
    files = [file for file in folder.iterdir() if _belongs(file.name)]
    if odd := [file for file in files if file.is_symlink() or not file.is_file()]:
        raise BoxError([f"{file.name} is not a plain file. Put a copy in the box." for file in odd])
    return {file.name: partial(_open, file) for file in files}


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _in_archive(archive: zipfile.ZipFile) -> _Openers:
    """The files beside box.json, which is at the top or, as in a zipped folder, further down."""
    entries = {PurePosixPath(entry.filename.replace("\\", "/")): entry for entry in archive.infolist()}
    if len(entries) < len(archive.infolist()):
        raise BoxError(["This zip file holds two files of the same name."])
    if outside := [path for path in entries if path.is_absolute() or ".." in path.parts]:
        raise BoxError([f"{str(outside[0])!r} points outside the box."])
    homes = [path.parent for path in entries if path.name == MANIFEST]
    if len(homes) > 1:
        raise BoxError(["This zip file holds more than one box."])
    ours = {path.name: entry for path, entry in entries.items() if path.parent in homes and _belongs(path.name)}
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in ours.values()):
        raise BoxError(["This zip file uses an unusual compression. Zip the folder again with the usual one, deflate."])
    return {name: partial(archive.open, entry) for name, entry in ours.items()}


def _read(openers: _Openers) -> Box:
    if MANIFEST not in openers:
        return assemble({})
    if len(openers) > MAX_FILES:
        raise BoxError([f"This box has more than {MAX_FILES} files."])
    files: dict[str, bytes] = {}
    room = MAX_BYTES
    for name, opener in openers.items():
        with opener() as file:
            files[name] = file.read(room + 1)
        room -= len(files[name])
        if room < 0:
            raise _too_large()
    box = assemble(files)
    if faults := [fault for name in sorted(files) if name != MANIFEST and (fault := _picture_fault(name, files[name]))]:
        raise BoxError(faults)
    return box


def _too_large() -> BoxError:
    return BoxError([f"This box is larger than {MAX_BYTES // 1_000_000} MB."])


def _picture_fault(name: str, content: bytes) -> str:
    from PIL import Image  # Not needed for the shipped boxes, with which every start begins.

    if not PICTURE_NAME.fullmatch(name):
        return misnamed(name)
    too_large = f"{name} has more than {MAX_PIXELS // 1_000_000} megapixels. Scale it down."
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
        if picture.width * picture.height > MAX_PIXELS:
            return too_large
        picture.load()
    except Image.DecompressionBombError:
        return too_large
    except (OSError, SyntaxError, ValueError):
        return f"{name} is not a PNG or JPEG picture, or it is damaged."
    return ""
