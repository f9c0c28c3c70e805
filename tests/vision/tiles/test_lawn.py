"""A tile that cannot be named still shows by its grass."""

import math

from tests.vision.tiles.table import ZOO, Table, catalog
from vision.tiles.lawn import grassy_cells
from vision.tiles.reader import TileReader, whole


def test_only_a_tile_that_was_not_named_is_noticed():
    picture, reader = Table(top="felt").picture(), TileReader(catalog())
    reader.read(picture, [whole(picture)])
    assert grassy_cells(picture, reader.catalog, reader.fits.values()) == []
    missed = reader.fits.pop(ZOO[-1].tile)
    cells = grassy_cells(picture, reader.catalog, reader.fits.values())
    assert cells
    assert all(math.dist(cell, missed.middle) < math.hypot(*missed.pose[:2, 0]) for cell in cells)
