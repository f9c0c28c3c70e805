"""Where drafts lie between taps: a folder each, with its photos."""

import shutil
from collections import deque
from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from assistant.storage.library import DRAFT, DRAFTS
from assistant.storage.syncing import write_private
from assistant.teaching.drafts import FORMAT, Draft, Pictures
from i18n import stored, tr

MAX_DRAFTS = 8
MAX_UNDOS = 50
GONE = tr("That box is no longer being taught.")


class DraftStore:
    """The drafts on disk, read afresh each time because a restore may add some. For one thread at a time."""

    def __init__(self, data: Path, types: Mapping[str, type[Draft]]) -> None:
        self._folder, self._types = data / DRAFTS, types
        self._earlier: dict[str, deque[Draft]] = {}

    def ids(self) -> list[str]:
        """Also of those that cannot be read."""
        return sorted(path.parent.name for path in self._folder.glob(f"*/{DRAFT}"))

    def get(self, key: str) -> Draft | None:
        """None for one that is missing, damaged or from a later release. Its files are left as they are."""
        if key not in self.ids():
            return None
        try:
            content = (self._folder / key / DRAFT).read_bytes()
            draft = stored.decode(content, self._types[stored.decode(content, Draft).game])
        except (OSError, msgspec.DecodeError, UnicodeError, RecursionError, KeyError):
            return None
        if draft.format == 1:
            draft = replace(draft.from_format_1(msgspec.json.decode(content)), format=FORMAT, revision=1)
        return draft if (draft.format, draft.id) == (FORMAT, key) else None

    def all(self) -> list[Draft]:
        return [draft for key in self.ids() if (draft := self.get(key))]

    def pictures(self, key: str) -> Pictures:
        return Pictures(self._folder / key)

    def make_room(self, busy: str) -> None:
        """A draft that was opened and never changed holds no work, and gives way unless it is the `busy` one."""
        if len(drafts := self.all()) >= MAX_DRAFTS:
            if not (unchanged := [draft for draft in drafts if not draft.revision and draft.id != busy]):
                raise ValueError(tr("{number} boxes are half taught. Finish or discard one first.", number=MAX_DRAFTS))
            self.discard(unchanged[0].id)

    def write(self, draft: Draft) -> None:
        write_private(self._folder / draft.id / DRAFT, stored.encode(draft))

    def change(self, before: Draft, after: Draft) -> None:
        if after != before:
            self.write(replace(after, revision=before.revision + 1))
            self._earlier.setdefault(before.id, deque(maxlen=MAX_UNDOS)).append(before)

    def can_undo(self, key: str) -> bool:
        return bool(self._earlier.get(key))

    def undo(self, key: str) -> None:
        if not self.can_undo(key):
            raise ValueError(tr("There is nothing to undo."))
        self.write(self._earlier[key][-1])
        self._earlier[key].pop()

    def discard(self, key: str) -> None:
        # The draft goes first, so that a power cut leaves none without its pictures.
        (self._folder / key / DRAFT).unlink()
        shutil.rmtree(self._folder / key)
        self._earlier.pop(key, None)
