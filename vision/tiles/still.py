"""Reading the tiles in one picture, with no earlier frame to go by."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from vision.frames import Picture
from vision.sightings import ROW, Region, RowSighting, Sighting
from vision.tiles.appearance import sample, window
from vision.tiles.catalog import Catalog
from vision.tiles.reader import TileReader, whole
from vision.tiles.regions import TileRegion, lies_of, points, tile_regions, warnings
from vision.tracking.tracker import Label

COVER_TINT = 0.22
COVER_SHADE = 0.75
"""On the logarithmic scale: how far a cell's hue or brightness may be from the table's before something lies there."""
COVERED = "something lies right beside it that may hide a tile"


@dataclass(frozen=True)
class Still:
    """What one picture shows of the tiles, and what to draw on it."""

    sighting: Sighting
    labels: tuple[Label, ...]


def read_still(picture: Picture, catalog: Catalog) -> Still:
    reader = TileReader(catalog)
    reader.read(picture, [whole(picture)])
    found = tile_regions(reader, picture.shape, {})
    for name, region in found.items():
        if name != ROW and region.seen.sure and _may_be_covered(picture, reader, region):
            found[name] = replace(region, seen=replace(region.seen, sure=False, why=COVERED))
    seen = {name: region.seen for name, region in found.items()}
    return Still(tile_sighting(seen, warnings(reader, found, picture.shape)), labels(reader, found))


def tile_sighting(seen: Mapping[str, Region], warnings: tuple[str, ...]) -> Sighting:
    """The groups, and then the row, which is reported even when it has no tiles."""
    groups = {name: region for name, region in seen.items() if name != ROW}
    return Sighting({**groups, ROW: seen.get(ROW, RowSighting())}, warnings=warnings)


def labels(reader: TileReader, found: dict[str, TileRegion]) -> tuple[Label, ...]:
    homes = {name: home for home, region in found.items() for name in region.tiles}
    doubted = {name for name, home in homes.items() if not found[home].seen.sure}
    return tuple(
        Label(name, reader.outline(tile).tolist(), name not in doubted, region=homes.get(name))
        for name, tile in reader.fits.items()
    )


def _may_be_covered(picture: Picture, reader: TileReader, region: TileRegion) -> bool:
    """A hand can hide whole tiles. It shows as a cell beside the group that looks unlike the others there."""
    plane = reader.plane
    if plane is None:
        return False
    lies = lies_of(reader, plane)
    taken = [half for lie in lies.values() for half in lie.halves]
    beside = (
        half + lies[name].heading * 1j**side for name in region.tiles for half in lies[name].halves for side in range(4)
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
