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
from tools.benchmarks import spoiling
from tools.benchmarks.zoo_rooms import bulged, checked_cloth, photographed
from vision.sightings import PlacedTile, RowSighting, TileGroupSighting
from vision.tiles import read_still
from vision.trouble import Trouble

AS_LAID = {"start-2": TileGroupSighting(tiles=ZOO), "row": RowSighting(tiles=ROW)}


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


@pytest.mark.parametrize(("height_mm", "depth"), [(32, 0.6), (45, 0.4)])
def test_a_tall_shack_may_lean_over_the_start_tile_and_shade_it(height_mm, depth):
    table = Table()
    (x, y), (east, south) = table.plot.point(0, 0), table.plot.point(-10, 0)
    table.scene.add(table.plot.at(Block((214, 180, 136), 42, 42, height_mm), 0, 0))
    table.scene.view = CameraPose(distance=1150, tilt=25, heading=table.plot.start.angle + 180, x=x / 2, y=y / 2)
    table.scene.light = Light(lamp=(east, south, 900))
    assert read_still(photographed(table.scene, [], depth), catalog()).sighting.regions == AS_LAID


@pytest.mark.parametrize(("check_mm", "rgb"), [(25, (40, 150, 70)), (55, (210, 40, 44))])
def test_a_checked_cloth_and_a_hard_shadow_hide_nothing(check_mm, rgb):
    table = Table()
    table.scene.add(checked_cloth(check_mm, rgb))
    shadow = np.array([(-340, 0), (150, 10), (150, 400), (-500, 400)])
    assert read_still(photographed(table.scene, [shadow], 0.6), catalog()).sighting.regions == AS_LAID


def test_a_zoo_at_the_edge_of_a_wide_lens_is_read():
    picture = bulged(Table(view=CameraPose(distance=950)).picture(), 0.35)
    assert read_still(picture, catalog()).sighting.regions == AS_LAID


def test_a_zoo_without_its_start_tile_is_not_the_row():
    table = Table()
    for name in ROW[2:]:
        table.scene.remove(table.keys[name])
    table.lay(table.plot.laid(printed(ROW[1]), PlacedTile(ROW[1], -1, 1, 180)))
    table.scene.remove(table.plot.key)
    seen = read_still(table.picture(), catalog()).sighting
    assert seen.regions == {"row": RowSighting(tiles=ROW[:1])}
    assert "in no zoo" in seen.warnings[-1]


def test_nothing_is_sure_in_a_gray_picture():
    gray = cv2.cvtColor(cv2.cvtColor(Table().picture(), cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    assert all("no color" in seen.why for seen in read_still(gray, catalog()).sighting.regions.values())


@pytest.mark.parametrize(
    ("cause", "spoil"),
    [
        (Trouble.BURNT, lambda picture: spoiling.exposed(picture, 5)),
        (Trouble.TORN, lambda picture: spoiling.torn(picture, 0.53)),
        (Trouble.TORN, lambda picture: spoiling.torn(picture, 0.4, 30)),
    ],
    ids=["washed out", "torn", "shifted"],
)
def test_a_fault_of_the_whole_picture_is_named(tmp_path, cause, spoil):
    cv2.imwrite(str(path := tmp_path / "table.bmp"), spoil(Table().picture()))
    seen = json.loads(CliRunner().invoke(main, ["see", str(path), "--game", "zoo", "--json"]).output)
    assert (seen["fault"], seen["row_sure"], seen["row_why"]) == (cause.advice, False, cause)
    assert not any(zoo["sure"] for zoo in seen["zoos"].values())


def test_a_doubt_under_infrared_names_the_camera():
    picture = spoiling.unfiltered(Table().picture(), 4)
    assert read_still(picture, catalog()).sighting.fault == Trouble.INFRARED.advice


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
