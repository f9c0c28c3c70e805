"""All games, boxes and colors as one zip file. Restoring adds what is missing, and never takes anything away."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Annotated

import msgspec

from assistant.rules.box import Box
from assistant.rules.contract import Games
from assistant.rules.moves import Refused
from assistant.storage import boxes, export
from assistant.storage.boxes import zips
from assistant.storage.game_store import GameStore
from assistant.storage.history import History
from assistant.storage.journal import JournalError
from assistant.storage.library import MOST_BOXES, MOST_SHADES, Library
from vision.sightings import Shade

FORMAT = 1
MANIFEST = "backup.json"
MOST_BYTES = 30_000_000
"""What a page may upload: some 2,000 games."""
MOST_UNPACKED_BYTES = 4 * 2**30
MOST_MANIFEST_BYTES = 2**20
MOST_TINT = 10
"""Times as bright as white paper."""

_Key = Annotated[str, msgspec.Meta(pattern=r"^[0-9A-Za-z_-]{1,64}\Z")]


class _Manifest(msgspec.Struct):
    kind: str = ""
    format: int = 0
    games: list[str] = []
    """The files of the games, the oldest first."""
    library: Annotated[dict[_Key, str], msgspec.Meta(max_length=MOST_BOXES)] = {}
    """The digest of each of the family's boxes, by its id."""
    shades: Annotated[tuple[Shade, ...], msgspec.Meta(max_length=MOST_SHADES)] = ()


class Backups:
    """For the owner alone. Refusals are ValueErrors, in words for them."""

    def __init__(self, store: GameStore, history: History, library: Library, announce: Callable[[str], None]) -> None:
        self._store, self._history, self._announce = store, history, announce
        self._library = library

    def make(self) -> bytes:
        if self._store.prompts:
            raise ValueError("A backup holds every secret. Finish the game first, or put it away.")
        store, assets, content = self._store, self._library.assets, io.BytesIO()
        self._announce("The owner is downloading a backup of all games.")
        manifest = _Manifest("umpire-backup", FORMAT, shades=assets.shades)
        manifest.library = {key: box.digest for key, box in assets.boxes.items()}
        needed = {box.digest: box for box in assets.boxes.values()}
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file:
            try:
                for game, *_ in reversed(store.journal.games()):
                    if packed := export.without_box(store, game):
                        manifest.games.append(f"games/{game}.json")
                        file.writestr(manifest.games[-1], msgspec.json.encode(packed[0]))
                        needed |= {packed[1].digest: packed[1]} if packed[1] else {}
            except JournalError as error:
                raise ValueError(str(error)) from error
            for digest, box in needed.items():
                file.writestr(f"boxes/{digest}.zip", boxes.pack(box))
            file.writestr(MANIFEST, msgspec.json.encode(manifest))
        if content.tell() > MOST_BYTES:
            raise ValueError("There is too much for one backup. Delete some games, or copy the data folder instead.")
        return content.getvalue()

    def restore(self, content: bytes) -> int:
        """Returns how many games were added. A file with any fault changes nothing."""
        try:
            with zips.opened(content) as file:
                manifest = _manifest(file)

                @lru_cache(maxsize=4)
                def box_of(digest: str) -> Box:
                    return boxes.unpack(_read(file, f"boxes/{digest}.zip", boxes.MAX_BYTES))

                shelf = {
                    key: boxes.validate(box_of(digest), self._store.games) for key, digest in manifest.library.items()
                }
                for _ in _games(file, manifest, self._store.games, box_of):
                    pass
                self._restock(shelf, manifest.shades)
                return sum(map(self._adopt, _games(file, manifest, self._store.games, box_of)))
        except Refused as error:
            raise ValueError(str(error)) from error
        except zips.BadZip as error:
            raise ValueError(f"That file is not a backup: it is {error}.") from error
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise ValueError(f"That file is not a backup, or is damaged: {error}.") from error

    def _restock(self, shelf: dict[str, Box], shades: tuple[Shade, ...]) -> None:
        assets = self._library.assets
        for key in shelf.keys() - assets.boxes.keys():
            self._library.save_box(key, shelf[key])
        for shade in shades:
            if shade.tints and all((shade.kind, shade.name) != (known.kind, known.name) for known in assets.shades):
                self._library.save_color(shade)

    def _adopt(self, game: export.Archive) -> bool:
        with suppress(export.AlreadyKept):
            self._history.add(game)
            return True
        return False

    def delete(self, game: int) -> None:
        try:
            self._history.delete(game)
        except Refused as error:
            raise ValueError(str(error)) from error

    def games(self, page: int = 1) -> list[dict[str, object]]:
        listed: list[dict[str, object]] = self._history.overview(page)["games"]
        return listed


def _manifest(file: zipfile.ZipFile) -> _Manifest:
    if sum(member.file_size for member in file.infolist()) > MOST_UNPACKED_BYTES:
        raise ValueError("That file holds far more than a backup does.")
    manifest = msgspec.json.decode(_read(file, MANIFEST, MOST_MANIFEST_BYTES), type=_Manifest)
    if manifest.kind != "umpire-backup" or len(set(manifest.games)) < len(manifest.games):
        raise ValueError("That file is not a backup that Umpire made.")
    if manifest.format > FORMAT:
        raise ValueError("That backup was made by a newer Umpire. Upgrade to restore it.")
    if not all(0 <= part <= MOST_TINT for shade in manifest.shades for tint in shade.tints for part in tint):
        raise ValueError("That file holds a color that no piece can have.")
    return manifest


def _read(file: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    try:
        member = file.getinfo(name)
    except KeyError:
        raise ValueError(f"That file is not a whole backup: {name} is missing.") from None
    if member.file_size > most_bytes:
        raise ValueError(f"{name} in that file is too large.")
    return zips.read(file, member, member.file_size)


def _games(
    file: zipfile.ZipFile, manifest: _Manifest, games: Games, box_of: Callable[[str], Box]
) -> Iterator[export.Archive]:
    """One at a time: all of them would not fit in a Pi's memory."""
    return (export.read(_read(file, name, export.MOST_BYTES), games, box_of) for name in manifest.games)
