"""Placement, groups and loops against the brute-force check, over hundreds of random zoos."""

from functools import partial
from random import Random

from assistant.games.zoo.edition import EXITS, Contents, Edition, Half, Tile
from assistant.games.zoo.layout import Layout
from tests.games.playing import make
from tests.games.zoo.brute_force import Raster
from vision.sightings import PlacedTile


def loops_with(layout, name, spot):
    return Layout(layout.edition, layout.start, (*layout.placed, PlacedTile(name, *spot))).loops


def grow(edition, random, most_tiles):
    """Yield a zoo and its raster after each tile. Spots that close loops are preferred, or there would be few."""
    start = next(iter(edition.start_tiles))
    layout, raster = Layout(edition, start, ()), Raster(edition[start])
    for name in random.sample(list(edition.tiles), most_tiles):
        spots = raster.legal_spots(edition[name])
        assert {(spot.x, spot.y, spot.turn) for spot in layout.legal_spots(name)} == spots
        if spots:
            x, y, turn = max(random.choices(sorted(spots), k=12), key=partial(loops_with, layout, name))
            raster.add(edition[name], x, y, turn)
            layout = Layout(edition, start, (*layout.placed, PlacedTile(name, x, y, turn)))
            assert sorted((group.color, group.stars) for group in layout.groups) == raster.groups()
            yield layout, raster


def test_zoos_of_our_tiles_agree_with_the_raster():
    edition, random, loops = make("zoo").edition, Random(1), []
    for _ in range(30):
        stood = ()
        for layout, raster in grow(edition, random, 13):
            areas, area_of = raster.areas()
            assert layout.loops == areas
            assert len({area_of(*corner) for corner in layout.benches} - {area_of(-20, -20)}) == areas
            assert layout.benches[: len(stood)] == stood
            stood = layout.benches
            loops.append(areas)
    assert len(loops) > 366
    assert sum(map(bool, loops)) > 100
    assert max(loops) >= 3


def any_tile(name, random):
    ways = random.sample(EXITS, random.randint(2, 6))
    cut = random.randint(1, len(ways))
    halves = tuple(Half(random.choice(("red", "blue")), random.randint(1, 3)) for _ in range(2))
    return Tile(name, name, "", tuple(tuple(path) for path in (ways[:cut], ways[cut:]) if path), halves)


def test_tiles_with_separate_paths_agree_with_linear_algebra():
    random, loops = Random(2), []
    for _ in range(24):
        tiles = tuple(any_tile(f"t{number}", random) for number in range(14))
        start = Tile("start", "start", "", (("n1", "e"), ("s1", "s2", "w")))
        for layout, raster in grow(Edition(Contents(48, {}, tiles, (start,))), random, 13):
            assert layout.loops == raster.independent_loops()
            assert len(layout.benches) <= layout.loops
            loops.append(layout.loops)
    assert len(loops) > 270
    assert sum(map(bool, loops)) > 30


def test_whole_long_sides_may_touch():
    start, tile = (
        Tile("start", "start", "", (("w", "s1"),)),
        Tile("tile", "tile", "", (("n1", "e"),), (Half("red", 1),) * 2),
    )
    layout = Layout(Edition(Contents(48, {}, (tile,), (start,))), "start", ())
    assert PlacedTile("tile", 0, 1, 0) in layout.legal_spots("tile")
