"""Reading the tiles in one picture, with no earlier frame to go by."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from i18n import tr
from vision.faults import is_blocky, shows_infrared, tears, why_nothing_shows
from vision.frames import Picture
from vision.sightings import ROW, Region, RowSighting, Sighting, TileWords
from vision.tiles.catalog import Catalog
from vision.tiles.reader import TileReader, whole
from vision.tiles.regions import TileRegion, tile_regions, warnings
from vision.tiles.surroundings import is_washed_out, may_hide_a_tile
from vision.tracking.tracker import Label
from vision.trouble import Cause, Trouble

COVERED = tr("something lies right beside it that may hide a tile")


@dataclass(frozen=True)
class Still:
    """What one picture shows of the tiles, and what to draw on it."""

    sighting: Sighting
    labels: tuple[Label, ...]
    upright: bool
    """Whether tiles are plain to see, and not mirrored."""


def read_still(picture: Picture, catalog: Catalog) -> Still:
    reader = TileReader(catalog)
    reader.read(picture, [whole(picture)])
    found = tile_regions(reader, picture.shape, {})
    for name, region in found.items():
        group = [reader.fits[tile] for tile in region.tiles]
        if is_washed_out(picture, catalog, group):
            found[name] = _doubted(region, Trouble.BURNT)
        elif name != ROW and region.seen.sure and may_hide_a_tile(picture, catalog, reader.fits.values(), group):
            found[name] = _doubted(region, COVERED)
    strays = len(reader.fits) > 1 + sum(len(region.tiles) for region in found.values())
    fault = _fault(picture, reader, strays or not all(region.seen.sure for region in found.values()))
    said = warnings(reader, found, picture.shape)
    if fault:
        found = {name: _doubted(region, fault) for name, region in found.items()}
        seen = {ROW: RowSighting(sure=False, why=fault)} | {name: region.seen for name, region in found.items()}
        sighting = replace(tile_sighting(seen, said), fault=fault.advice)
    else:
        said += (strays_warning(catalog.words),) if strays else ()
        sighting = tile_sighting({name: region.seen for name, region in found.items()}, said)
    return Still(sighting, labels(reader, found), reader.mirrored is False)


def _fault(picture: Picture, reader: TileReader, in_doubt: bool) -> Cause | None:
    """What spoils all of the picture. Where it has cost one tile, it may have hidden another without a trace."""
    if reader.colorless:
        return Trouble.COLORLESS
    if in_doubt or not reader.fits:
        return why_nothing_shows(picture) or (Trouble.INFRARED if reader.fits and shows_infrared(picture) else None)
    # Two frames that meet between tiles show a table that never was.
    return Trouble.TORN if any(tears(picture)) and not is_blocky(picture) else None


def _doubted(region: TileRegion, why: str) -> TileRegion:
    return replace(region, seen=replace(region.seen, sure=False, why=why))


def strays_warning(words: TileWords) -> str:
    # Translators: {group} is a game's word for one player's tiles, and {marker} for what stands on the first.
    return tr(
        "Some tiles are in no {group} and not in the row. Stand each {marker} on one half of its tile, and "
        "keep the other clear.",
        group=words.group,
        marker=words.marker,
    )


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
