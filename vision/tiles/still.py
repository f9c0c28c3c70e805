"""Reading the tiles in one picture, with no earlier frame to go by."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision.frames import Picture
from vision.sightings import ROW, RowSighting, Sighting
from vision.tiles.appearance import sample, window
from vision.tiles.catalog import Catalog
from vision.tiles.reader import TileReader, whole
from vision.tiles.regions import Patch, lies_of, patches, points, warnings

COVER_TINT = 0.22
COVER_SHADE = 0.75
"""On the logarithmic scale: how far a cell's hue or brightness may be from the table's before something lies there."""
COVERED = "something lies right beside it that may hide a tile"


class TileLabel(NamedTuple):
    text: str
    points: list[tuple[float, float]]
    sure: bool
    region: str | None


@dataclass(frozen=True)
class Still:
    sighting: Sighting
    labels: tuple[TileLabel, ...]


def read_still(picture: Picture, catalog: Catalog) -> Still:
    reader = TileReader(catalog)
    reader.read(picture, [whole(picture)])
    found = patches(reader, picture.shape, {})
    for name, patch in found.items():
        if name != ROW and patch.seen.sure and _may_be_covered(picture, reader, patch):
            found[name] = replace(patch, seen=replace(patch.seen, sure=False, why=COVERED))
    sighting = with_patches(Sighting(warnings=warnings(reader, found, picture.shape)), found)
    return Still(sighting, labels(reader, found))


def with_patches(sighting: Sighting, found: dict[str, Patch]) -> Sighting:
    regions = {name: patch.seen for name, patch in found.items()}
    row = regions.pop(ROW, RowSighting())
    return sighting.with_regions({**regions, ROW: row})


def labels(reader: TileReader, found: dict[str, Patch]) -> tuple[TileLabel, ...]:
    regions = {name: region for region, patch in found.items() for name in patch.tiles}
    doubted = {name for name, region in regions.items() if not found[region].seen.sure}
    return tuple(
        TileLabel(name, [(x, y) for x, y in reader.outline(tile).tolist()], name not in doubted, regions.get(name))
        for name, tile in reader.fits.items()
    )


def _may_be_covered(picture: Picture, reader: TileReader, patch: Patch) -> bool:
    """A hand can hide whole tiles. It shows as a cell beside the zoo that looks unlike the others there."""
    plane = reader.plane
    if plane is None:
        return False
    lies = lies_of(reader, plane)
    taken = [half for lie in lies.values() for half in lie.halves]
    beside = (
        half + lies[name].heading * 1j**side for name in patch.tiles for half in lies[name].halves for side in range(4)
    )
    free = points([cell for cell in beside if min(abs(cell - half) for half in taken) > 0.8])
    looks = np.array(
        [
            sample(picture, plane.to_picture @ window(x - 0.3, y - 0.3, 10), (6, 6)).mean(axis=(0, 1))
            for x, y in free.reshape(-1, 2)
        ]
    ).reshape(-1, 3)
    if not len(looks):
        return False
    apart = looks - np.median(looks, axis=0)
    return bool((np.abs(apart[:, 0]) > COVER_SHADE).any() or (np.hypot(*apart[:, 1:].T) > COVER_TINT).any())
