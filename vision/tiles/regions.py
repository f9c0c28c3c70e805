"""From the tiles that a reader knows to the regions of a sighting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from i18n import tr
from vision.positions import position_name
from vision.sightings import ROW, RowSighting, TileGroupSighting
from vision.tiles import arrangement
from vision.tiles.appearance import Matrix
from vision.tiles.arrangement import TablePose
from vision.tiles.plane import Plane
from vision.tiles.reader import TileReader
from vision.trouble import Trouble

REACH_CELLS = 0.6
"""How far around its tiles a region is watched: any tile that joins it comes this close."""
SUSPECT_CELLS = 1.9
"""From the middle of a half to the middle of a tile that touches it, at most."""
ROOM_CELLS = 2.0
"""A group with less than a tile's length around it may grow out of view with its next tile."""
COARSEST_PX_PER_MM = 1.0
UNNAMED = tr("a tile there is hard to make out. Take off what covers it, or shade it from glare")


@dataclass(frozen=True)
class TileRegion:
    """A group of tiles or the row, as it was read."""

    seen: TileGroupSighting | RowSighting
    tiles: tuple[str, ...]
    corners: Matrix
    """Its outline in pixels, with a margin."""
    cramped: bool = False
    """Whether it is about to grow out of view."""


def lies_of(reader: TileReader, plane: Plane) -> dict[str, TablePose]:
    placements = {name: plane.placement(found) for name, found in reader.fits.items()}
    headings = {name: complex(at[0, 0] + at[1, 1], at[1, 0] - at[0, 1]) for name, at in placements.items()}
    return {
        name: TablePose(complex(*at[:2, 2]), headings[name] / abs(headings[name])) for name, at in placements.items()
    }


def points(places: list[complex]) -> Matrix:
    return np.array([(place.real, place.imag) for place in places])


def tile_regions(reader: TileReader, shape: tuple[int, ...], homes: Mapping[str, str]) -> dict[str, TileRegion]:
    """By the name of the start tile, or ROW."""
    plane = reader.plane
    if plane is None:
        return {}
    lies = lies_of(reader, plane)
    suspects = [complex(*plane.cells(middle)) for middle in reader.suspects]

    def doubt(names: Sequence[str]) -> str:
        near = (abs(at - half) < SUSPECT_CELLS for at in suspects for name in names for half in lies[name].halves)
        return Trouble.COLORLESS if reader.colorless else UNNAMED if any(near) else ""

    def outline(names: Sequence[str], margin: float) -> Matrix:
        corners = [complex(x * (1 + margin), y * (0.5 + margin)) for x in (-1, 1) for y in (-1, 1)]
        around = [lies[name].middle + lies[name].heading * corner for name in names for corner in corners]
        return np.asarray(cv2.convexHull(plane.pixels(points(around)).astype(np.float32)), np.float64).reshape(-1, 2)

    found = {}
    for start, grid in arrangement.groups(lies, reader.catalog.starts, homes).items():
        why = doubt(grid.names)
        tiles = tuple(sorted(spot for spot in grid.tiles.values() if spot.tile != start))
        seen = TileGroupSighting(sure=not why, why=why, tiles=tiles, off_grid=tuple(grid.off_grid))
        around = [
            half + ROOM_CELLS * 1j**side for name in grid.tiles for half in lies[name].halves for side in range(4)
        ]
        room = plane.pixels(points(around))
        cramped = bool((room < 0).any() or (room > (shape[1], shape[0])).any())
        found[start] = TileRegion(seen, tuple(grid.names), outline(grid.names, REACH_CELLS), cramped)

    grouped = {name for region in found.values() for name in region.tiles}
    loose = {name: lie for name, lie in lies.items() if name not in grouped and homes.get(name, ROW) == ROW}
    middle = sum(lie.middle for lie in lies.values()) / max(len(lies), 1)
    if row := arrangement.row(loose, doubt, middle):
        why = doubt(row)
        found[ROW] = TileRegion(RowSighting(sure=not why, why=why, tiles=row), row, outline(row, REACH_CELLS))
    return found


def warnings(reader: TileReader, found: Mapping[str, TileRegion], shape: tuple[int, ...]) -> tuple[str, ...]:
    said = [
        # Translators: {group} is a game's word for one player's tiles, and {where} as in "at the top left".
        tr(
            "The {group} {where} of the camera's picture is about to grow out of view. Slide it toward the middle.",
            group=reader.catalog.words.group,
            where=position_name(*region.corners.mean(axis=0) / shape[1::-1]),
        )
        for region in found.values()
        if region.cramped
    ]
    areas = [abs(np.linalg.det(tile.pose)) for tile in reader.fits.values()]
    if areas and np.sqrt(np.median(areas)) < COARSEST_PX_PER_MM * reader.catalog.cell_mm:
        said.append(tr("The tiles are very small in the picture. Bring the camera closer."))
    return tuple(dict.fromkeys(said))
