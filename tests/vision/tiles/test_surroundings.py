"""A tile that cannot be named still shows by its grass."""

import math
from dataclasses import replace

import cv2
import numpy as np

from assistant.games.zoo.simulator import TREE
from tests.vision.tiles.table import ZOO, Table, catalog
from vision.tiles.appearance import carried
from vision.tiles.reader import TileReader, whole
from vision.tiles.surroundings import grassy_cells


def test_only_a_tile_that_was_not_named_is_noticed():
    picture, reader = Table(top="felt").picture(), TileReader(catalog())
    reader.read(picture, [whole(picture)])
    assert grassy_cells(picture, reader.catalog, reader.fits.values(), [whole(picture)]) == []
    missed = reader.fits.pop(ZOO[-1].tile)
    cells = grassy_cells(picture, reader.catalog, reader.fits.values(), [whole(picture)])
    assert cells
    assert all(math.dist(cell, missed.middle) < math.hypot(*missed.pose[:2, 0]) for cell in cells)
    assert grassy_cells(picture, reader.catalog, reader.fits.values(), [whole(picture[:50, :50])]) == []


def test_grass_shows_around_two_visitors_on_each_half():
    table = Table(top="felt")
    bare, reader = table.picture(), TileReader(catalog())
    reader.read(bare, [whole(bare)])
    missed = reader.fits.pop(ZOO[1].tile)
    for x in (-1.17, -0.83, -2.17, -1.83):
        table.scene.add(table.plot.at(replace(TREE, rgb=(246, 134, 42)), x, 0))
    assert grassy_cells(table.picture(), reader.catalog, reader.fits.values(), [reader.outline(missed)])


def test_a_shack_is_not_taken_for_the_color_of_grass():
    picture, reader = Table().picture(), TileReader(catalog())
    reader.read(picture, [whole(picture)])
    start = reader.fits["start-2"]
    # Brown all over, as the start tile is under a large shack, and so is one cell of the table beside it.
    for cell in ((-0.5, 0), (0.5, 0), (0.5, -1)):
        corners = carried(start.pose, cell + 0.5 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]))
        cv2.fillConvexPoly(picture, corners.astype(np.int32), (20, 40, 110))
    assert grassy_cells(picture, reader.catalog, [start], [whole(picture)]) == []
