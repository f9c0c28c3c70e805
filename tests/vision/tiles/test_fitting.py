"""Naming one tile whose place is roughly known."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.tiles.table import Table, catalog, printed
from vision.pictures import decode_picture
from vision.tiles.appearance import Mipmap, pattern, patterns
from vision.tiles.catalog import turning
from vision.tiles.fitting import identify
from vision.tiles.reader import NEW_TILE, TileReader, whole

POSE = np.array([[96, 0, 95.5], [0, 96, 47.5], [0, 0, 1]])


@pytest.mark.parametrize("covered", [True, False], ids=["covered", "bare grass"])
def test_art_may_be_covered_but_not_missing(covered):
    tile = cv2.resize(decode_picture(printed("snake-whale").picture), (192, 96), interpolation=cv2.INTER_AREA)
    tile[60:] = (40, 40, 200) if covered else np.median(tile[:8], axis=(0, 1))
    found = identify(Mipmap(tile), catalog(), POSE)
    assert found.name == "snake-whale"
    assert NEW_TILE.met_by(found) == covered


def test_a_start_tile_that_was_nudged_is_not_kept_beside_its_place():
    picture, reader = Table(top="gingham").picture(), TileReader(catalog())
    reader.read(picture, [whole(picture)])
    start = reader.fits["start-2"]
    for nudge in ((-0.3, 0, -0.1), (-0.15, 0.3, 0.1), (0.3, 0, 0.1)):
        reader.fits["start-2"] = replace(start, pose=start.pose @ turning(*nudge))
        reader.read(picture, [reader.outline(start, 0.5)])
        assert np.allclose(reader.fits["start-2"].pose, start.pose, atol=5)


def test_many_patterns_at_once_are_each_patch_s_own():
    patches = np.random.default_rng(0).random((3, 12, 24, 3), np.float32)
    assert np.allclose(patterns(patches, 0.55), [pattern(patch, 0.55) for patch in patches], atol=1e-4)
