"""The family's boxes, with their earlier versions, and their colors, in the data folder."""

import copy
import hashlib
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec

from assistant.rules.box import Box, BoxError
from assistant.rules.contract import Games
from assistant.storage import boxes
from assistant.storage.boxes.versions import BoxVersion, count_parts
from assistant.storage.syncing import Content, write_private
from assistant.storage.taught_assets import TaughtAssets
from i18n import joined, tr
from vision.sightings import Shade

log = logging.getLogger(__name__)

BOXES = "boxes"
COLORS = "colors.json"
LEARNED_COLORS = "learned-colors.json"
DRAFTS = "drafts"
"""The folder in which teaching keeps a folder of files for each half-taught box."""
DRAFT = "draft.json"
"""A draft exists once this file does."""
MAX_BOXES = 12
MAX_BYTES = 60_000_000
"""Of all boxes, which stay in memory. A taught one takes about 2 MB."""
MAX_COLORS = 30
MAX_LEARNED = 2 * MAX_COLORS
"""More than all the known and the taught colors."""


class _Colors(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1, le=1)]
    shades: tuple[Shade, ...]


class Library:
    """Stores what the family has taught. No change destroys a box: the version before it is kept.

    Every change is on disk before `when_changed` hears of it. Refusals are ValueErrors, and a full disk OSError.
    """

    def __init__(self, data: Path, games: Games) -> None:
        self.data, self._games = data, games
        self._folder, self._colors = data / BOXES, data / COLORS
        self._earlier_folder = self._folder / "earlier"
        """A list of versions for each box id, and the files that the lists name."""
        self._lock = threading.RLock()
        self._write: Callable[[Path, Content], None] = write_private
        self.when_changed: Callable[[TaughtAssets], None] = lambda assets: None
        self.troubles: list[str] = []
        """Files that could not be read. They are left as they are."""
        self.assets = TaughtAssets(
            self._read_boxes(),
            self._read_shades(self._colors, tr("The taught colors cannot be read, so teach them again")),
            self._read_shades(
                data / LEARNED_COLORS, tr("The colors learned in play cannot be read, and are learned anew")
            ),
        )
        self._earlier = self._read_earlier()

    def _read_boxes(self) -> dict[str, Box]:
        found = {}
        for path in sorted(self._folder.glob("[!.]*.zip")):
            try:
                found[path.stem] = boxes.validate(boxes.load(path), self._games)
            except BoxError as error:
                self._note(joined(tr("The box {name} cannot be used.", name=path.name), str(error)))
        return found

    def _read_earlier(self) -> dict[str, list[BoxVersion]]:
        found = {}
        for path in sorted(self._earlier_folder.glob("[!.]*.json")):
            try:
                found[path.stem] = msgspec.json.decode(path.read_bytes(), type=list[BoxVersion])
            except (OSError, msgspec.DecodeError, UnicodeError) as error:
                self._note(
                    tr(
                        "The earlier versions of the box {name} cannot be read: {cause}.",
                        name=path.stem,
                        cause=str(error),
                    )
                )
        return found

    def _read_shades(self, path: Path, trouble: str) -> tuple[Shade, ...]:
        try:
            return tuple(shade for shade in msgspec.json.decode(path.read_bytes(), type=_Colors).shades if shade.tints)
        except FileNotFoundError:
            return ()
        except (OSError, msgspec.DecodeError, UnicodeError) as error:
            self._note(tr("{failure}: {cause}.", failure=trouble, cause=str(error)))
            return ()

    def _note(self, trouble: str) -> None:
        log.warning("%s", trouble)
        self.troubles.append(trouble)

    @contextmanager
    def batch(self, write: Callable[[Path, Content], None]) -> Iterator["Library"]:
        """A library that saves through `write`. This one takes over its changes if the block ends well."""
        with self._lock:
            batch = copy.copy(self)
            batch._write, batch.when_changed = write, lambda assets: None
            yield batch
            self._earlier = batch._earlier
            self._change(batch.assets)

    def _change(self, assets: TaughtAssets) -> None:
        self.assets = assets
        self.when_changed(assets)

    # Boxes

    def box(self, key: str) -> Box:
        if key not in self.assets.boxes:
            raise ValueError(tr("That box is no longer here."))
        return self.assets.boxes[key]

    def has_room(self, key: str, box: Box) -> bool:
        kept = {**self.assets.boxes, key: box}.values()
        return len(kept) <= MAX_BOXES and sum(len(file) for own in kept for file in own.pictures.values()) <= MAX_BYTES

    def save_box(self, key: str, box: Box) -> None:
        """Add a box, or replace the one with this id."""
        box = boxes.as_stored(boxes.validate(box, self._games))
        with self._lock:
            if not self.has_room(key, box):
                raise ValueError(
                    tr(
                        "There is room for {limit} boxes, or {size} MB. Remove one first.",
                        limit=MAX_BOXES,
                        size=MAX_BYTES // 10**6,
                    )
                )
            if (before := self.assets.boxes.get(key)) and before != box:
                self.keep_version(key, before)
            self._write(self._folder / f"{key}.zip", partial(boxes.pack_into, box))
            self._change(replace(self.assets, boxes=dict(sorted({**self.assets.boxes, key: box}.items()))))

    def delete_box(self, key: str) -> None:
        with self._lock:
            self.keep_version(key, self.box(key))
            (self._folder / f"{key}.zip").unlink(missing_ok=True)
            others = {own: box for own, box in self.assets.boxes.items() if own != key}
            self._change(replace(self.assets, boxes=others))

    # Their earlier versions

    def keep_version(self, key: str, box: Box, at: float | None = None) -> None:
        """Store an earlier version, as of now or of the time `at`."""

        def put(content: bytes) -> str:
            if not (path := self._earlier_folder / hashlib.sha256(content).hexdigest()).exists():
                self._write(path, content)
            return path.name

        with self._lock:
            others = [old for old in self._earlier.get(key, ()) if old.digest != box.digest]
            now = max([time.time(), *(old.at for old in others)])
            versions = sorted([*others, BoxVersion.of(box, put, at or now)], key=lambda version: version.at)
            self._write(self._earlier_folder / f"{key}.json", msgspec.json.encode(versions))
            self._earlier = {**self._earlier, key: versions}

    def versions(self, key: str) -> list[BoxVersion]:
        """The earlier versions of a box, which may have been deleted. The newest comes first."""
        now = self.assets.boxes.get(key)
        return [old for old in reversed(self._earlier.get(key, ())) if not now or old.digest != now.digest]

    def version(self, key: str, digest: str) -> Box:
        for old in self._earlier.get(key, ()):
            if old.digest == digest:
                return old.load(lambda sha: (self._earlier_folder / sha).read_bytes())
        raise ValueError(tr("That box has no such version."))

    def parts(self, version: BoxVersion) -> dict[str, int]:
        """Empty for a version whose file cannot be read."""
        try:
            return count_parts((self._earlier_folder / version.data).read_bytes())
        except (OSError, ValueError):
            return {}

    def deleted(self) -> dict[str, BoxVersion]:
        """The last version of each deleted box, by id."""
        return {key: old[-1] for key, old in self._earlier.items() if old and key not in self.assets.boxes}

    def bring_back(self, key: str, digest: str) -> None:
        self.save_box(key, self.version(key, digest))

    def ids(self) -> list[str]:
        """Of all boxes, the deleted ones last."""
        return [*self.assets.boxes, *self.deleted()]

    def digests(self, key: str) -> set[str]:
        """Of every version of a box. Two boxes that share one are the same box."""
        return {version.digest for version in (self.assets.boxes.get(key), *self.versions(key)) if version}

    def find(self, box: Box) -> str | None:
        """The id of the box, deleted or not, that has or once had this very content."""
        now = [key for key, own in self.assets.boxes.items() if own.digest == box.digest]
        return next((key for key in [*now, *self.ids()] if box.digest in self.digests(key)), None)

    # Colors

    def save_color(self, shade: Shade) -> None:
        with self._lock:
            shades = (*self._other_shades(shade.kind, shade.name), shade)
            if len(shades) > MAX_COLORS:
                raise ValueError(tr("There is room for {limit} colors. Remove one first.", limit=MAX_COLORS))
            self._write_shades(shades)

    def delete_color(self, kind: str, name: str) -> None:
        with self._lock:
            self._write_shades(self._other_shades(kind, name))

    def _other_shades(self, kind: str, name: str) -> tuple[Shade, ...]:
        return tuple(shade for shade in self.assets.shades if (shade.kind, shade.name) != (kind, name))

    def _write_shades(self, shades: tuple[Shade, ...]) -> None:
        self._write(self._colors, msgspec.json.encode(_Colors(1, shades)))
        self._change(replace(self.assets, shades=shades))

    def save_learned(self, shades: tuple[Shade, ...]) -> None:
        """Add colors that were learned in play, or replace those of the same name."""
        with self._lock:
            by_name = {(shade.kind, shade.name): shade for shade in (*self.assets.learned, *shades)}
            self._write_learned(tuple(by_name.values())[-MAX_LEARNED:])

    def delete_learned(self) -> None:
        with self._lock:
            self._write_learned(())

    def _write_learned(self, shades: tuple[Shade, ...]) -> None:
        self._write(self.data / LEARNED_COLORS, msgspec.json.encode(_Colors(1, shades)))
        self._change(replace(self.assets, learned=shades))
