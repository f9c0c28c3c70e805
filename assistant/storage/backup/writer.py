"""All that a family has stored, as one zip file, written as a stream. This is a stored format."""

import hashlib
import io
import logging
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from assistant.rules.box import Box
from assistant.storage.boxes.versions import LAST_DATE, BoxVersion, Sha256
from assistant.storage.export import StoredStep
from assistant.storage.game_store import GameStore
from assistant.storage.journal import JournalError, Listing
from assistant.storage.library import DRAFT, DRAFTS, MAX_BOXES, MAX_COLORS, MAX_LEARNED, Library
from assistant.storage.profiles import MAX_STORED, Profile
from i18n import tr
from vision.sightings import Shade

log = logging.getLogger(__name__)

KIND = "umpire-backup"
FORMAT = 2
MANIFEST = "backup.json"

_Key = Annotated[str, Meta(pattern=r"^[^/\\.\x00-\x1f][^/\\\x00-\x1f]{0,199}\Z")]
"""A name in a folder, which leads nowhere else."""
Progress = Callable[[str, float], None]
"""Is told what is being done, and the share of it that is done."""


class Manifest(msgspec.Struct):
    """What a backup holds. Format 1 ends with `shades`, and has a JSON file for each game and a zip for each box."""

    kind: str = ""
    format: int = 0
    games: list[str] = []
    """Files with one step on each line."""
    library: Annotated[dict[_Key, Sha256], Meta(max_length=MAX_BOXES)] = {}
    """The digest of each of the family's boxes, by its id. `boxes/DIGEST.json` describes it."""
    shades: Annotated[tuple[Shade, ...], Meta(max_length=MAX_COLORS)] = ()
    earlier: dict[_Key, dict[Sha256, Annotated[float, Meta(ge=0, le=LAST_DATE)]]] = {}
    """By box id: the digest of each earlier version, and when it was replaced."""
    drafts: dict[_Key, dict[_Key, Sha256]] = {}
    """By id: each file's name, and the hash under which it lies in `files/`."""
    unreadable: int = 0
    """How many games, boxes and drafts were left out because they were damaged."""
    learned: Annotated[tuple[Shade, ...], Meta(max_length=MAX_LEARNED)] = ()
    profiles: Annotated[tuple[Profile, ...], Meta(max_length=MAX_STORED)] = ()


class _Draft(msgspec.Struct):
    revision: int = 1


def holds_work(draft: Path) -> bool:
    """False for the file of a draft that is missing, or was opened and never changed."""
    try:
        return msgspec.json.decode(draft.read_bytes(), type=_Draft).revision > 0
    except (OSError, ValueError):
        return draft.exists()


class _ChunkBuffer(io.RawIOBase):
    """Collects what the zip file writes, until it is taken."""

    def __init__(self) -> None:
        self.chunks: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.chunks.append(data)
        return len(data)

    def take(self) -> bytes:
        taken, self.chunks = b"".join(self.chunks), []
        return taken


class BackupWriter:
    """Iterating gives the file's bytes. It holds one step or one box at a time, and stores each picture once."""

    def __init__(self, store: GameStore, library: Library, progress: Progress) -> None:
        self._store, self._library, self._progress = store, library, progress
        self._games = store.journal.games()
        self._buffer = _ChunkBuffer()
        self._zip = zipfile.ZipFile(self._buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=3)
        self._manifest = Manifest(KIND, FORMAT, unreadable=len(library.troubles), profiles=store.profiles.current.all)
        self._written: set[str] = set()

    def __iter__(self) -> Iterator[bytes]:
        parts = [*map(self._game, reversed(self._games)), *self._boxes_and_drafts()]
        for done, part in enumerate(parts):
            self._progress(tr("Writing the backup"), done / len(parts))
            try:
                for _ in part:
                    if self._buffer.chunks:
                        yield self._buffer.take()
            except (JournalError, OSError, ValueError) as error:
                log.warning("The backup leaves something out: %s", error)
                self._manifest.unreadable += 1
        with self._zip:
            self._zip.writestr(MANIFEST, msgspec.json.encode(self._manifest))
        yield self._buffer.take()

    # Each part is a generator, which pauses wherever what it has written may be sent.

    def _game(self, game: Listing) -> Iterator[None]:
        journal, photos, name = self._store.journal, self._store.photos, f"games/{game.id}.jsonl"
        hashes, box, last = {}, None, 0
        for version, _ in journal.events(game.id):
            if photos and (photo := photos.photo(version)):
                hashes[version] = self._put(photo)
                yield
        with self._zip.open(name, "w") as file:
            for entry in journal.entries(game.id, until=game.version):
                step, last = StoredStep.of(entry), entry.version
                step.photo_file = hashes.get(entry.version)
                box = box if entry.version > game.id else step.parts()[2].box
                file.write(msgspec.json.encode(step) + b"\n")
                yield
        if last == game.version:  # Or else it has been deleted meanwhile.
            if box and box not in self._written:
                yield from self._box(journal.box(box))
            self._manifest.games.append(name)

    def _boxes_and_drafts(self) -> list[Iterator[None]]:
        library, assets = self._library, self._library.assets
        self._manifest.shades, self._manifest.library = assets.shades, {k: b.digest for k, b in assets.boxes.items()}
        self._manifest.learned = assets.learned
        earlier = [(key, old) for key in [*assets.boxes, *library.deleted()] for old in library.versions(key)[::-1]]
        drafts = sorted(path.parent.name for path in (library.data / DRAFTS).glob(f"*/{DRAFT}") if holds_work(path))
        return [
            *map(self._box, assets.boxes.values()),
            *(self._earlier(*pair) for pair in earlier),
            *map(self._draft, drafts),
        ]

    def _box(self, box: Box) -> Iterator[None]:
        if box.digest not in self._written:
            for picture in box.pictures.values():
                self._put(picture)
                yield
            self._zip.writestr(f"boxes/{box.digest}.json", msgspec.json.encode(BoxVersion.of(box, self._put, 0)))
            self._written.add(box.digest)

    def _earlier(self, key: str, version: BoxVersion) -> Iterator[None]:
        if version.digest not in self._written:
            yield from self._box(self._library.version(key, version.digest))
        self._manifest.earlier.setdefault(key, {})[version.digest] = version.at

    def _draft(self, key: str) -> Iterator[None]:
        folder = self._library.data / DRAFTS / key
        # The draft comes first: the pictures that it names are older, and are never changed.
        files = {DRAFT: self._put((folder / DRAFT).read_bytes())}
        for path in sorted(set(folder.glob("[!.]*")) - {folder / DRAFT}):
            files[path.name] = self._put(path.read_bytes())
            yield
        self._manifest.drafts[key] = files

    def _put(self, content: bytes) -> str:
        if (sha := hashlib.sha256(content).hexdigest()) not in self._written:
            self._zip.writestr(f"files/{sha}", content, compresslevel=0)
            self._written.add(sha)
        return sha
