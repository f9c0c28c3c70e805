"""Where drafts lie between taps: a folder each, with its photos."""

import hashlib
import logging
import re
import secrets
import shutil
import time
from collections import deque
from collections.abc import Iterable
from pathlib import Path

import msgspec

from assistant.storage.syncing import write_private
from assistant.teaching.drafts import FORMAT, Draft

log = logging.getLogger(__name__)

DRAFTS = "drafts"
MOST_DRAFTS = 8
MOST_BYTES = 80_000_000
"""Of one draft's pictures: about forty photos."""
MOST_UNDOS = 50
_DRAFT = "draft.json"
_ID = re.compile(r"[0-9a-f]{16}")
_PICTURE = re.compile(r"[0-9a-f]{20}\.(jpg|png)")


def new_id(taken: Iterable[str]) -> str:
    """It sorts after the earlier ones, also on a Pi whose clock has gone back in a power cut."""
    last_ms = max((int(key[:12], 16) for key in taken if _ID.fullmatch(key)), default=0)
    return f"{max(time.time_ns() // 10**6, last_ms + 1):012x}{secrets.token_hex(2)}"


class DraftStore:
    """For one thread at a time, except for reading and keeping pictures."""

    def __init__(self, data: Path) -> None:
        self._folder = data / DRAFTS
        self._earlier: dict[str, deque[Draft]] = {}
        self.drafts: dict[str, Draft] = {}
        for path in sorted(self._folder.glob(f"*/{_DRAFT}")):
            try:
                draft = msgspec.json.decode(path.read_bytes(), type=Draft)
            except (OSError, msgspec.DecodeError, UnicodeError) as error:
                log.warning("The draft %s cannot be read: %s", path, error)
                continue
            if draft.format <= FORMAT and draft.id == path.parent.name:
                self.drafts[draft.id] = draft

    def __getitem__(self, key: str) -> Draft:
        if key not in self.drafts:
            raise ValueError("That box is no longer being taught.")
        return self.drafts[key]

    def check_room(self) -> None:
        if len(self.drafts) >= MOST_DRAFTS:
            raise ValueError(f"{MOST_DRAFTS} boxes are half taught. Finish or discard one first.")

    def save(self, draft: Draft) -> None:
        before = self.drafts.get(draft.id)
        if draft != before:
            self._write(draft)
            if before:
                self._earlier.setdefault(draft.id, deque(maxlen=MOST_UNDOS)).append(before)

    def _write(self, draft: Draft) -> None:
        write_private(self._folder / draft.id / _DRAFT, msgspec.json.encode(draft))
        self.drafts[draft.id] = draft

    def can_undo(self, key: str) -> bool:
        return bool(self._earlier.get(key))

    def undo(self, key: str) -> None:
        if not self.can_undo(key):
            raise ValueError("There is nothing to undo.")
        self._write(self._earlier[key][-1])
        self._earlier[key].pop()

    def discard(self, key: str) -> None:
        # The draft goes first, so that a power cut leaves none without its pictures.
        (self._folder / self[key].id / _DRAFT).unlink(missing_ok=True)
        shutil.rmtree(self._folder / key)
        del self.drafts[key]
        self._earlier.pop(key, None)

    def keep(self, key: str, picture: bytes) -> str:
        """Store a picture under a name that stands for its content, so that undoing finds the old one still there."""
        folder = self._folder / key
        name = hashlib.sha256(picture).hexdigest()[:20] + (".png" if picture.startswith(b"\x89PNG") else ".jpg")
        if sum(file.stat().st_size for file in folder.glob("[!.]*")) + len(picture) > MOST_BYTES:
            raise ValueError("This box has too many photos. Save it and then correct it, which clears them away.")
        write_private(folder / name, picture)
        return name

    def read(self, key: str, name: str) -> bytes:
        if not _PICTURE.fullmatch(name):
            raise FileNotFoundError(name)
        return (self._folder / self[key].id / name).read_bytes()
