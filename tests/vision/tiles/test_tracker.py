"""Tiles from frame to frame."""

from dataclasses import replace

import numpy as np
import pytest

from assistant.simulator.hands import FRAME_S, Arm
from assistant.simulator.optics import LARGE_PX, Light
from assistant.simulator.things import Block
from tests.vision.tiles.table import ROW, ZOO, Table, catalog, printed, watch
from vision.frames import mirrored
from vision.pictures import decode_picture
from vision.sightings import PlacedTile, TileGroupSighting
from vision.tiles import reader
from vision.tiles.appearance import Mipmap
from vision.tiles.catalog import turning
from vision.watcher import Watcher

NEW = PlacedTile(ROW[-1], 0, -1, 0)
AS_LAID = {"start-2": TileGroupSighting(tiles=ZOO)}


@pytest.fixture
def table():
    table = Table()
    assert table.settle().of(TileGroupSighting) == AS_LAID
    return table


def test_a_placement_is_read_at_once_by_searching_only_what_changed(table, monkeypatch):
    searched, guesses = [], reader.guesses
    monkeypatch.setattr(reader, "guesses", lambda *given: searched.append(given[3]) or guesses(*given))
    table.settle(20)
    assert not searched
    table.lay(table.plot.laid(printed(NEW.tile), NEW))
    seen = table.settle(4)
    assert seen.regions["start-2"] == TileGroupSighting(tiles=tuple(sorted((*ZOO, NEW))))
    assert seen.regions["row"].tiles == ROW[:-1]
    assert 0 < max(np.ptp(area, axis=0).max() for area in searched) < 400


def test_what_another_lamp_changed_is_not_searched_again_with_each_placement(monkeypatch):
    table = Table(top="gingham")
    table.settle()
    table.scene.light = Light(brightness=0.6, warmth=1, shade=(-0.3, 0, 0.4), glare=(0.3, 0.2, 0.2))
    table.settle(12)
    searched, guesses = [], reader.guesses
    monkeypatch.setattr(reader, "guesses", lambda *given: searched.append(given[3]) or guesses(*given))
    table.lay(table.plot.laid(printed(NEW.tile), NEW))
    assert NEW in table.settle(4).regions["start-2"].tiles
    assert 0 < max(np.ptp(area, axis=0).max() for area in searched) < 400


def test_a_hand_that_rests_on_a_zoo_never_changes_what_is_sure(table):
    zoos = [seen.regions["start-2"] for seen in table.film(Arm(table.scene, 0).linger(*table.plot.point(1, 0), 2.5))]
    assert all(zoo.busy or zoo == AS_LAID["start-2"] for zoo in zoos)
    assert sum(zoo.busy for zoo in zoos) > 35
    assert table.settle().of(TileGroupSighting) == AS_LAID


def test_a_tile_that_was_fitted_askew_under_a_hand_is_fitted_anew_and_its_neighbors_are_found():
    picture, tiles = Table().picture(), reader.TileReader(catalog())
    tiles.read(picture, [reader.whole(picture)])
    true = tiles.fits["start-2"]
    tiles.fits = {"start-2": replace(true, pose=true.pose @ turning(0.09, 0, -0.045), match=0.5)}
    tiles.read(picture, [], also=["start-2"])
    assert np.abs(tiles.outline(tiles.fits["start-2"]) - tiles.outline(true)).max() < 2
    assert ZOO[0].tile in tiles.fits


def test_a_weak_fit_of_the_wrong_tile_gives_way_to_the_right_one():
    picture, tiles = Table().picture(), reader.TileReader(catalog())
    tiles.read(picture, [reader.whole(picture)])
    true = tiles.fits.pop(ROW[0])
    tiles.fits["turtle-whale"] = replace(true, name="turtle-whale", match=0.55)
    assert tiles._try(Mipmap(picture), tiles.plane, tiles.outline(true), reader.MOST_STRETCH)
    assert (ROW[0] in tiles.fits, "turtle-whale" in tiles.fits) == (True, False)


def test_coins_at_a_shack_are_in_no_picture():
    table, watcher = Table(), Watcher()
    table.scene.add(table.plot.at(Block((255, 0, 255), 15, 15, 30), 0, 0))
    for _ in range(5):
        table.now += FRAME_S
        watcher.see(table.camera.capture(), watch())

    def coins(picture):
        return np.count_nonzero(picture[..., [0, 2]].min(axis=2) > 3 * picture[..., 1].astype(int) + 50)

    assert coins(table.picture()) > 200
    for jpeg in (watcher.plain_jpeg(), watcher.annotated_jpeg(), watcher.cutout_jpeg(["start-2"])):
        assert coins(decode_picture(jpeg)) == 0


def test_a_zoo_is_followed_across_the_table_a_bump_and_another_lamp(table):
    start = table.plot.start
    list(table.plot.slide(Arm(table.scene, 0, speed=1e6), replace(start, x=start.x + 60, y=90, angle=start.angle + 50)))
    table.scene.things = {key: thing for key, thing in table.scene.things.items() if not hasattr(thing, "skin")}
    assert table.settle().of(TileGroupSighting) == AS_LAID
    table.scene.view, table.scene.light = table.scene.view.bumped(table.scene.rng), Light(brightness=0.6, warmth=1)
    seen = table.settle()
    assert (seen.of(TileGroupSighting), seen.regions["row"].tiles) == (AS_LAID, ROW)


@pytest.mark.parametrize("by_chance", [True, False], ids=["some tiles pass for others", "no tile is found"])
def test_a_mirrored_camera_is_read(by_chance):
    table, watcher, zoos = Table(), Watcher(), []
    if not by_chance:
        for key in (table.plot.key, *(key for name, key in table.keys.items() if name not in ROW[:2])):
            table.scene.remove(key)
    for _ in range(8):
        table.now += FRAME_S
        seen = watcher.see(mirrored(table.camera.capture(), LARGE_PX[0]), watch())
        zoos += [group for group in seen.of(TileGroupSighting).values() if group.sure]
        assert seen.regions["row"].tiles in ((), ROW, ROW[:2])
    assert seen.regions["row"].tiles == (ROW if by_chance else ROW[:2])
    assert set(zoos) == ({AS_LAID["start-2"]} if by_chance else set())
