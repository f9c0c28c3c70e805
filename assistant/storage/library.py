"""The family's boxes and colors, in the data folder."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec

from assistant.rules.box import Box, BoxError
from assistant.rules.contract import Games
from assistant.storage import boxes
from assistant.storage.boxes.manifest import assemble, disassemble
from assistant.storage.boxes.versions import BoxVersion, BoxVersions
from assistant.storage.syncing import write_private
from assistant.storage.taught_assets import TaughtAssets
from vision.sightings import Shade

log = logging.getLogger(__name__)

BOXES = "boxes"
COLORS = "colors.json"
MOST_BOXES = 12
MOST_BYTES = 60_000_000
"""Of all boxes, which stay in memory. A taught one takes about 2 MB."""
MOST_SHADES = 30


class _Colors(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1, le=1)]
    shades: tuple[Shade, ...]


class Library:
    """Every change is on disk before `when_changed` hears of it. Refusals are ValueErrors, and a full disk OSError."""

    def __init__(self, data: Path, games: Games) -> None:
        self._folder, self._colors = data / BOXES, data / COLORS
        self._games, self._versions = games, BoxVersions(data / BOXES / "earlier")
        self._lock = threading.RLock()
        self.when_changed: Callable[[TaughtAssets], None] = lambda assets: None
        self.troubles: list[str] = []
        """Files that could not be read. They are left as they are."""
        self.assets = TaughtAssets(self._read_boxes(), self._read_shades())

    def _read_boxes(self) -> dict[str, Box]:
        found = {}
        for path in sorted(self._folder.glob("*.zip")):
            try:
                found[path.stem] = boxes.validate(boxes.load(path), self._games)
            except BoxError as error:
                self._note(f"The box {path.name} cannot be used. {error}")
        return found

    def _read_shades(self) -> tuple[Shade, ...]:
        try:
            return tuple(
                shade for shade in msgspec.json.decode(self._colors.read_bytes(), type=_Colors).shades if shade.tints
            )
        except FileNotFoundError:
            return ()
        except (OSError, msgspec.DecodeError, UnicodeError) as error:
            self._note(f"The taught colors cannot be read, so teach them again: {error}.")
            return ()

    def _note(self, trouble: str) -> None:
        log.warning("%s", trouble)
        self.troubles.append(trouble)

    def box(self, key: str) -> Box:
        if key not in self.assets.boxes:
            raise ValueError("That box is no longer here.")
        return self.assets.boxes[key]

    def save_box(self, key: str, box: Box) -> None:
        """Add a box, or replace the one with this id, which is kept as an earlier version."""
        with self._lock:
            box = assemble(disassemble(boxes.validate(box, self._games)))  # As the next start will read it.
            shelf = dict(sorted({**self.assets.boxes, key: box}.items()))
            size = sum(len(picture) for each in shelf.values() for picture in each.pictures.values())
            if len(shelf) > MOST_BOXES or size > MOST_BYTES:
                raise ValueError(
                    f"There is room for {MOST_BOXES} boxes, or {MOST_BYTES // 10**6} MB. Remove one first."
                )
            if (before := self.assets.boxes.get(key)) and before != box:
                self._versions.add(key, before)
            write_private(self._folder / f"{key}.zip", boxes.pack(box))
            self._change(TaughtAssets(shelf, self.assets.shades))

    def delete_box(self, key: str) -> None:
        with self._lock:
            self._versions.add(key, self.box(key))
            (self._folder / f"{key}.zip").unlink(missing_ok=True)
            self._change(
                TaughtAssets({at: box for at, box in self.assets.boxes.items() if at != key}, self.assets.shades)
            )

    def versions(self, key: str) -> list[BoxVersion]:
        """The earlier versions of a box, which may have been deleted. The newest comes first."""
        now = self.assets.boxes.get(key)
        return [version for version in reversed(self._versions.of(key)) if not now or version.digest != now.digest]

    def version(self, key: str, digest: str) -> Box:
        for version in self._versions.of(key):
            if version.digest == digest:
                return self._versions.load(version)
        raise ValueError("That box has no such version.")

    def deleted(self) -> dict[str, BoxVersion]:
        """The last version of each deleted box, by id."""
        keys = (key for key in self._versions.ids() if key not in self.assets.boxes)
        return {key: versions[0] for key in keys if (versions := self.versions(key))}

    def bring_back(self, key: str, digest: str) -> None:
        self.save_box(key, self.version(key, digest))

    def find(self, box: Box) -> str | None:
        """The id of the box, deleted or not, that has or once had this very content."""
        now = (key for key, own in self.assets.boxes.items() if own.digest == box.digest)
        once = (key for key in self._versions.ids() if any(old.digest == box.digest for old in self._versions.of(key)))
        return next(now, None) or next(once, None)

    def save_color(self, shade: Shade) -> None:
        with self._lock:
            shades = (*self._other_shades(shade.kind, shade.name), shade)
            if len(shades) > MOST_SHADES:
                raise ValueError(f"There is room for {MOST_SHADES} colors. Remove one first.")
            self._write_shades(shades)

    def delete_color(self, kind: str, name: str) -> None:
        with self._lock:
            self._write_shades(self._other_shades(kind, name))

    def _other_shades(self, kind: str, name: str) -> tuple[Shade, ...]:
        return tuple(shade for shade in self.assets.shades if (shade.kind, shade.name) != (kind, name))

    def _write_shades(self, shades: tuple[Shade, ...]) -> None:
        write_private(self._colors, msgspec.json.encode(_Colors(1, shades)))
        self._change(TaughtAssets(self.assets.boxes, shades))

    def _change(self, assets: TaughtAssets) -> None:
        self.assets = assets
        self.when_changed(assets)
