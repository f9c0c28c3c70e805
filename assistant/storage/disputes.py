"""Keeping the picture behind each overruling of the camera, with the true counts, ready to become a test."""

import json
import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from assistant.storage.syncing import write_private
from vision.sightings import BOARD, PILE, ROW, MatSighting, Sighting, TileGroupSighting

log = logging.getLogger(__name__)

FOLDER = "disputes"
FORMAT = 1
MAX_KEPT = 200
"""About 100 MB. Past it, the oldest make room."""


class Disputes:
    """A folder of disputed pictures, each named by the version at which it was disputed."""

    def __init__(self, folder: Path, picture: Callable[[], bytes | None]) -> None:
        self._folder = folder
        self._picture = picture

    def keep(self, dispute: Mapping[str, Any]) -> None:
        """A dispute that comes again has a better truth: the players have entered the move that was misread."""
        picture = self._folder / f"{dispute['id']:010}.jpg"
        try:
            if not picture.exists():
                if (jpeg := self._picture()) is None:
                    return
                write_private(picture, jpeg)
            write_private(picture.with_suffix(".json"), json.dumps(_truth(dispute), indent=1).encode())
            for old in sorted(self._folder.glob("*.jpg"))[:-MAX_KEPT]:
                old.unlink()
                old.with_suffix(".json").unlink(missing_ok=True)
        except OSError as error:
            log.warning("The disputed picture could not be kept: %s", error)


def delete(folder: Path, matches: Callable[[int], bool]) -> None:
    """Remove the files of each dispute whose version `matches`, and what a power cut has left of them."""
    for path in list(folder.glob("*")):
        if (number := path.name.lstrip(".").partition(".")[0]).isdecimal() and matches(int(number)):
            path.unlink(missing_ok=True)


def as_stored(sighting: Sighting) -> dict[str, Any]:
    """A sighting under the keys of a dispute file, where `zoos` holds the groups of tiles of any game."""
    stored = {
        "taken_at": sighting.taken_at,
        "mats": sighting.of(MatSighting),
        "board": sighting.regions.get(BOARD),
        "row": sighting.regions.get(ROW),
        "zoos": sighting.of(TileGroupSighting),
        "alike": sighting.alike,
        "warnings": sighting.warnings,
        "pile": sighting.regions.get(PILE),
    }
    return dict(to_builtins(stored, enc_hook=str.__str__))


def _truth(dispute: Mapping[str, Any]) -> dict[str, Any]:
    """In the shape of the truth files in tests/pictures, where `game` is "zoob" for any game with ZOOB pieces."""
    true = dispute["true"]
    mats = {
        name: {"covered": False, "pieces": [{"color": piece["color"]} for piece in mat["pieces"]]}
        for name, mat in true["mats"].items()
    }
    return {
        "format": FORMAT,
        "game": "zoob" if dispute["pieces"] == "zoob" else dispute["game"],
        "tier": "disputed",
        "colors": dispute["colors"],
        "mats": mats,
        **{part: true[part] for part in ("board", "row", "zoos", "pile") if true[part]},
        "call": dispute["call"],
        "seen": dispute["seen"],
    }
