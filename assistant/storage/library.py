"""The family's boxes and colors, in the data folder."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec

from assistant.device.folders import write_private
from assistant.rules.box import Box, BoxError
from assistant.storage import boxes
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

    def __init__(self, data: Path) -> None:
        self._folder, self._colors = data / BOXES, data / COLORS
        self._lock = threading.RLock()
        self.when_changed: Callable[[TaughtAssets], None] = lambda stock: None
        self.troubles: list[str] = []
        """Files that could not be read. They are left as they are."""
        self.stock = TaughtAssets(self._read_boxes(), self._read_shades())

    def _read_boxes(self) -> dict[str, Box]:
        found = {}
        for path in sorted(self._folder.glob("*.zip")):
            try:
                found[path.stem] = boxes.validate(boxes.load(path))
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
        if key not in self.stock.boxes:
            raise ValueError("That box is no longer here.")
        return self.stock.boxes[key]

    def shelve(self, key: str, box: Box) -> None:
        """Add a box, or replace the one with this id."""
        with self._lock:
            shelf = dict(sorted({**self.stock.boxes, key: boxes.validate(box)}.items()))
            size = sum(len(picture) for each in shelf.values() for picture in each.pictures.values())
            if len(shelf) > MOST_BOXES or size > MOST_BYTES:
                raise ValueError(
                    f"There is room for {MOST_BOXES} boxes, or {MOST_BYTES // 10**6} MB. Remove one first."
                )
            write_private(self._folder / f"{key}.zip", boxes.pack(box))
            self._change(TaughtAssets(shelf, self.stock.shades))

    def remove(self, key: str) -> None:
        with self._lock:
            self.box(key)
            (self._folder / f"{key}.zip").unlink(missing_ok=True)
            self._change(
                TaughtAssets({at: box for at, box in self.stock.boxes.items() if at != key}, self.stock.shades)
            )

    def learn(self, shade: Shade) -> None:
        with self._lock:
            shades = (*self._other_shades(shade.kind, shade.name), shade)
            if len(shades) > MOST_SHADES:
                raise ValueError(f"There is room for {MOST_SHADES} colors. Remove one first.")
            self._write_shades(shades)

    def forget(self, kind: str, name: str) -> None:
        with self._lock:
            self._write_shades(self._other_shades(kind, name))

    def _other_shades(self, kind: str, name: str) -> tuple[Shade, ...]:
        return tuple(shade for shade in self.stock.shades if (shade.kind, shade.name) != (kind, name))

    def _write_shades(self, shades: tuple[Shade, ...]) -> None:
        write_private(self._colors, msgspec.json.encode(_Colors(1, shades)))
        self._change(TaughtAssets(self.stock.boxes, shades))

    def _change(self, stock: TaughtAssets) -> None:
        self.stock = stock
        self.when_changed(stock)
