"""What the camera is doing, in a line for the players."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from assistant.storage.records import Snapshot
from vision.sightings import BOARD, CENTER, MATS, PILE, ROW, Sighting


class CameraReport(Struct, frozen=True):
    state: Literal["none", "trouble", "watching", "busy", "unsure"]
    text: str
    warnings: tuple[str, ...] = ()
    unsure: tuple[str, ...] = ()


def without_camera(trouble: str) -> CameraReport:
    if trouble:
        return CameraReport("trouble", f"{trouble} Until it is back, enter the moves on a phone.")
    return CameraReport("none", "No camera: enter the moves on a phone.")


def report(sighting: Sighting, needed: Iterable[str], snapshot: Snapshot) -> CameraReport:
    """`needed` names the regions that the game is played on."""
    alike = (
        f"In this light I cannot tell {a} from {b}. Add light, or use only one of them." for a, b in sighting.alike
    )
    warnings = (*alike, *sighting.warnings)
    regions = sighting.regions
    unsure = tuple(name for name in needed if name not in regions or not regions[name].sure)
    for name in unsure:
        if name not in regions:
            return CameraReport("unsure", f"I cannot find {_place(name, snapshot)}.", warnings, unsure)
        if not regions[name].busy:
            text = f"Not sure about {_place(name, snapshot)}: {regions[name].why.rstrip('.')}."
            return CameraReport("unsure", text, warnings, unsure)
    if unsure:
        return CameraReport("busy", "A hand is in the way.", warnings, unsure)
    return CameraReport(
        "watching", "Watching the table." if regions else "Watching. Nothing is laid out yet.", warnings
    )


def _place(region: str, snapshot: Snapshot) -> str:
    places = {mat: f"mat {mat}" for mat in MATS} | {seat.seat: f"{seat.name}'s mat" for seat in snapshot.seats}
    places |= {CENTER: "the center mat", BOARD: "the board", ROW: "the row", PILE: "the discards"}
    return places.get(region, "a player's tiles")
