"""Earlier versions of the family's boxes. Their files are named by content, so a picture is stored once."""

import hashlib
import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec

from assistant.rules.box import Box
from assistant.storage.syncing import write_private

log = logging.getLogger(__name__)

Sha256 = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]


class BoxVersion(msgspec.Struct, frozen=True):
    """A box without its content: `data` and each of `pictures` name a file by its hash. This is a stored format."""

    digest: Sha256
    game: str
    name: str
    at: Annotated[float, msgspec.Meta(ge=0, le=2**37)]
    """When it was replaced or deleted, in seconds since 1970."""
    data: Sha256
    pictures: dict[str, Sha256]

    @classmethod
    def of(cls, box: Box, put: Callable[[bytes], str]) -> "BoxVersion":
        """`put` stores a file and returns its hash."""
        pictures = {name: put(picture) for name, picture in box.pictures.items()}
        return cls(box.digest, box.game, box.name, time.time(), put(box.data), pictures)

    def load(self, read: Callable[[str], bytes]) -> Box:
        box = Box(self.game, self.name, read(self.data), {name: read(sha) for name, sha in self.pictures.items()})
        if box.digest != self.digest:
            raise ValueError(f"That version of {self.name} is damaged.")
        return box


class BoxVersions:
    """A folder with a list of versions for each box id, and the files that the lists name."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def ids(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob("*.json"))

    def of(self, key: str) -> list[BoxVersion]:
        """The oldest first."""
        try:
            stored = (self._folder / f"{key}.json").read_bytes() if key in self.ids() else b"[]"
            return msgspec.json.decode(stored, type=list[BoxVersion])
        except (msgspec.DecodeError, UnicodeError) as error:
            log.warning("The earlier versions of the box %s cannot be read: %s", key, error)
            return []

    def load(self, version: BoxVersion) -> Box:
        return version.load(lambda sha: (self._folder / sha).read_bytes())

    def add(self, key: str, box: Box) -> None:
        versions = [*(old for old in self.of(key) if old.digest != box.digest), BoxVersion.of(box, self._put)]
        write_private(self._folder / f"{key}.json", msgspec.json.encode(versions))

    def _put(self, content: bytes) -> str:
        path = self._folder / hashlib.sha256(content).hexdigest()
        if not path.exists():
            write_private(path, content)
        return path.name
