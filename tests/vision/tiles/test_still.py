"""Tiles in single pictures."""

import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.simulator.optics import CameraPose, Light
from assistant.simulator.things import Block
from tests.vision.tiles.table import ROW, ZOO, Table, catalog, printed
from vision.sightings import TileGroupSighting
from vision.tiles import read_still


@pytest.mark.parametrize(
    ("top", "view", "light"),
    [
        ("gingham", CameraPose(distance=1150), Light(warmth=1)),
        ("felt", CameraPose(distance=1250, tilt=35, heading=200, roll=8), Light(brightness=0.5, glare=(-0.4, 0, 0.2))),
        ("walnut", CameraPose(distance=1480), Light(shade=(-0.4, 0, 0.4))),
    ],
    ids=["on a pattern", "tilted and dim", "at 1.2 px a mm"],
)
def test_a_zoo_and_the_row_are_read(top, view, light):
    table = Table(seed=len(top), top=top, view=view)
    table.scene.light = light
    seen = read_still(table.picture(), catalog()).sighting
    assert seen.of(TileGroupSighting) == {"start-2": TileGroupSighting(tiles=ZOO)}
    assert seen.regions["row"].tiles == ROW


def test_a_tile_between_two_spots_is_off_the_grid():
    table = Table()
    table.lay(table.plot.at(printed("lemur-crab"), 0.95, -1))
    zoo = read_still(table.picture(), catalog()).sighting.regions["start-2"]
    assert (zoo.tiles, zoo.off_grid) == (ZOO, ("lemur-crab",))


def test_a_zoo_with_a_hidden_tile_is_not_sure():
    table = Table()
    table.scene.add(table.plot.at(Block((40, 60, 160), 100, 50, 4), -1.5, 0))
    assert not read_still(table.picture(), catalog()).sighting.regions["start-2"].sure


def test_a_zoo_near_the_edge_of_the_picture_is_warned_of():
    assert not read_still(Table().picture(), catalog()).sighting.warnings
    (warning,) = read_still(Table(view=CameraPose(distance=1000, x=200)).picture(), catalog()).sighting.warnings
    assert "at the left" in warning


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (300, 400)])
def test_noise_and_tiny_pictures_show_no_tile(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert read_still(cv2.blur(noise, (5, 5)), catalog()).labels == ()


def test_the_command_prints_the_row_and_the_zoos(tmp_path):
    cv2.imwrite(str(path := tmp_path / "table.jpg"), Table().picture())
    result = CliRunner().invoke(main, ["see", str(path), "--game", "zoo", "--json"])
    tiles = [{"tile": spot.tile, "x": spot.x, "y": spot.y, "turn": spot.turn} for spot in ZOO]
    zoos = {"start-2": {"sure": True, "tiles": tiles}}
    assert json.loads(result.output) == {"picture": str(path), "row": list(ROW), "zoos": zoos}
