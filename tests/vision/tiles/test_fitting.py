"""Naming one tile whose place is roughly known."""

import cv2
import numpy as np
import pytest

from tests.vision.tiles.table import catalog, printed
from vision.pictures import decode_picture
from vision.tiles.appearance import Mipmap, pattern, patterns
from vision.tiles.fitting import identify
from vision.tiles.reader import NEW_TILE

POSE = np.array([[96, 0, 95.5], [0, 96, 47.5], [0, 0, 1]])


@pytest.mark.parametrize("covered", [True, False], ids=["covered", "bare grass"])
def test_art_may_be_covered_but_not_missing(covered):
    tile = cv2.resize(decode_picture(printed("snake-whale").picture), (192, 96), interpolation=cv2.INTER_AREA)
    tile[60:] = (40, 40, 200) if covered else np.median(tile[:8], axis=(0, 1))
    found = identify(Mipmap(tile), catalog(), POSE)
    assert found.name == "snake-whale"
    assert NEW_TILE.met_by(found) == covered


def test_many_patterns_at_once_are_each_patch_s_own():
    patches = np.random.default_rng(0).random((3, 12, 24, 3), np.float32)
    assert np.allclose(patterns(patches, 0.55), [pattern(patch, 0.55) for patch in patches], atol=1e-4)
