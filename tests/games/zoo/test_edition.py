"""Our own box, and the check of any box."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from assistant.games import GAMES
from assistant.games.zoo import Zoo
from assistant.rules.box import BoxError
from assistant.storage import boxes
from tests.games.playing import make, playthrough, setup_for


def edited(change):
    box = boxes.shipped(GAMES)["zoo"]
    data = json.loads(box.data)
    change(data)
    return replace(box, data=json.dumps(data).encode())


def test_our_tiles_are_fair_to_every_color():
    edition = make("zoo").edition
    halves = [half for tile in edition.tiles.values() for half in tile.halves]
    assert (len(edition.tiles), len(edition.start_tiles)) == (25, 4)
    for color in edition.colors:
        assert Counter(half.stars for half in halves if half.color == color) == {1: 3, 2: 4, 3: 3}
    assert all(tile.halves[0].color != tile.halves[1].color for tile in edition.tiles.values())
    assert len({frozenset(tile.halves) for tile in edition.tiles.values()}) == 25


def test_every_fault_of_a_box_is_named():
    def spoil(data):
        first, second, third, fourth, *_ = data["tiles"]
        first["paths"] = [["e"], ["e", "w"]]
        second["halves"][0]["color"] = "pink"
        third["picture"] = first["picture"]
        fourth.update(name="row", picture="none.jpg", halves=[])
        del data["start_tiles"][1:]

    with pytest.raises(BoxError) as caught:
        Zoo(edited(spoil))
    expected = ["2 start tiles", "named row", "two halves", "exit twice", "color pink", "entered twice", "is missing"]
    assert all(words in fault for words, fault in zip(expected, caught.value.faults, strict=True))


def test_data_of_another_shape_is_refused_with_its_place():
    with pytest.raises(BoxError, match=r"tiles\[0\]\.paths"):
        Zoo(edited(lambda data: data["tiles"][0].update(paths=[["north"]])))


def test_a_box_that_lost_a_tile_plays_a_short_last_row():
    game = Zoo(edited(lambda data: data["tiles"].pop()))
    *_, (_, _, last) = playthrough(game, setup_for(2), seed=0)
    assert (len(last.state.sales), len(last.state.scores)) == (24, 5)
