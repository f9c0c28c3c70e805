"""Boxes on disk: a folder, or the same files in one zip. docs/boxes.md describes the format.

Reading extracts nothing to disk and follows no link.
"""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from assistant.rules.box import Box, BoxError
from assistant.rules.contract import Games, GameType
from assistant.rules.parts import folder_of
from assistant.storage.boxes import zips
from assistant.storage.boxes.manifest import MANIFEST, PICTURE_NAME, assemble, disassemble, misnamed
from i18n import joined, listed, tr

MAX_FILES = 500
"""A box with a picture of every card and tile has about 50."""
MAX_BYTES = 40_000_000
"""All files together, unpacked. A box stays in memory during play."""
MAX_PACKED_BYTES = MAX_BYTES + 200_000
"""Pictures do not shrink in a zip file, and each has a header."""
MAX_PIXELS = 16_000_000
"""In one picture. The table camera has 3 million."""
MAX_PIXELS_IN_ALL = 100_000_000
"""Every start decodes them. A taught box has about 10 million."""

_Openers: TypeAlias = Mapping[str, Callable[[int], bytes]]
"""By name; each reads up to so many bytes of its file."""
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")


def shipped(games: Games) -> dict[str, Box]:
    """Our own print-and-play edition of each game that has a box, by game."""
    return {name: box for name, game in games.items() if (box := _edition(game))}


def validate(box: Box, games: Games) -> Box:
    """The box, once its game has found no fault in it. Raises BoxError."""
    if box.game not in (known := sorted(shipped(games))):
        raise BoxError(
            [
                tr(
                    "This box is for {game}. The games that have a box are: {games}.",
                    game=repr(box.game),
                    games=listed(known, "comma"),
                )
            ]
        )
    games[box.game](box)
    return box


@cache
def _edition(game: GameType) -> Box | None:
    folder = folder_of(game, "box")
    return assemble({file.name: file.read_bytes() for file in folder.iterdir()}) if folder else None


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
            return unpack(file.read(MAX_PACKED_BYTES + 1))
    except OSError as error:
        raise BoxError([tr("{path} cannot be read: {cause}.", path=str(path), cause=str(error.strerror))]) from error


def unpack(packed: bytes) -> Box:
    """The box in a zip file's bytes. Raises BoxError."""
    if len(packed) > MAX_PACKED_BYTES:
        raise _too_large()
    try:
        with zips.opened(io.BytesIO(packed)) as archive:
            return _read(_in_archive(archive))
    except zips.BadZip as error:
        raise BoxError([joined(tr("This is not a box."), str(error))]) from error


def pack(box: Box) -> bytes:
    """A box as one zip file. The same box always gives the same bytes."""
    pack_into(box, packed := io.BytesIO())
    return packed.getvalue()


def pack_into(box: Box, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in disassemble(box).items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def as_stored(box: Box) -> Box:
    """The box as it would be read back from its file. Raises BoxError if it would not be."""
    return _read({name: io.BytesIO(content).read for name, content in disassemble(box).items()})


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
    return {file.name: partial(_read_file, file) for file in files}


def _read_file(file: Path, most_bytes: int) -> bytes:
    with file.open("rb") as opened:
        return opened.read(most_bytes)


def _in_archive(archive: zipfile.ZipFile) -> _Openers:
    """The files beside box.json, which is at the top or, as in a zipped folder, further down."""
    entries = {PurePosixPath(entry.filename.replace("\\", "/")): entry for entry in archive.infolist()}
    if len(entries) < len(archive.infolist()):
        raise BoxError([tr("This zip file holds two files of the same name.")])
    if outside := [path for path in entries if path.is_absolute() or ".." in path.parts]:
        raise BoxError([tr("{path} points outside the box.", path=repr(str(outside[0])))])
    homes = [path.parent for path in entries if path.name == MANIFEST]
    if len(homes) > 1:
        raise BoxError([tr("This zip file holds more than one box.")])
    ours = {path.name: entry for path, entry in entries.items() if path.parent in homes and _belongs(path.name)}
    return {name: partial(zips.read, archive, entry) for name, entry in ours.items()}


def _read(openers: _Openers) -> Box:
    if MANIFEST not in openers:
        return assemble({})
    if len(openers) > MAX_FILES:
        raise BoxError([tr("This box has more than {limit} files.", limit=MAX_FILES)])
    files: dict[str, bytes] = {}
    room = MAX_BYTES
    for name, opener in openers.items():
        files[name] = opener(room + 1)
        room -= len(files[name])
        if room < 0:
            raise _too_large()
    box = assemble(files)
    if faults := list(_picture_faults({name: files[name] for name in sorted(files) if name != MANIFEST})):
        raise BoxError(faults)
    return box


def _too_large() -> BoxError:
    return BoxError([tr("This box is larger than {limit} MB.", limit=MAX_BYTES // 1_000_000)])


def _picture_faults(pictures: Mapping[str, bytes]) -> Iterator[str]:
    from PIL import Image  # Not needed for the shipped boxes, with which every start begins.

    room = MAX_PIXELS_IN_ALL
    for name, content in pictures.items():
        if not PICTURE_NAME.fullmatch(name):
            yield misnamed(name)
            continue
        too_large = tr(
            "{name} has more than {limit} megapixels. Scale it down.", name=name, limit=MAX_PIXELS // 1_000_000
        )
        try:
            with warnings.catch_warnings(action="ignore"):
                picture = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
            if picture.width * picture.height > MAX_PIXELS:
                yield too_large
            elif (room := room - picture.width * picture.height) < 0:
                yield tr(
                    "The pictures together have more than {limit} megapixels.", limit=MAX_PIXELS_IN_ALL // 1_000_000
                )
                return
            else:
                picture.load()
                picture.getexif()  # The camera and the pages turn it upright by this.
        except Image.DecompressionBombError:
            yield too_large
        except (OSError, SyntaxError, ValueError):
            yield tr("{name} is not a PNG or JPEG picture, or it is damaged.", name=name)
