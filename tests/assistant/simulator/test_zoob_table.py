from dataclasses import replace
from random import Random

import msgspec

from assistant.games.zoob.simulator import ZoobTable
from assistant.simulator.phones import Screen
from assistant.simulator.rehearsal import rehearse
from assistant.simulator.scene import Scene
from tests.games.zoob.playing import BARN, GAME, answer, box_with, pieces, position


def shorten(data):
    for card in data["cards"]:
        card["pieces"] = {"red": 1, "yellow": 1, "green": 1}


def screen_of(state):
    return Screen({"game": {"table": msgspec.json.decode(msgspec.json.encode(GAME.view(state)))}})


def laid_out(state):
    table = ZoobTable(Scene(Random(0), for_demo=True), GAME, 3, {})
    list(table.arrange(screen_of(state), "1"))
    return table


def test_a_short_game_rehearses_clean():
    tally = rehearse(type(GAME), 3, box=box_with(shorten))
    assert (tally.faults(), tally.incidents) == ([], [])
    assert tally.moves > 10


def test_any_state_is_laid_out_from_any_other():
    building = answer(position("9/finish/finish", f"{BARN}/rr/g", 1), "move", "finish")
    table = laid_out(building)
    assert table.matches(screen_of(building))
    assert len(table.equipment.joined("1")) >= 6
    earlier = position("7/7/start-red", "ss//rb")
    list(table.arrange(screen_of(earlier), "2"))
    assert table.matches(screen_of(earlier))


def test_a_visitor_takes_pieces_from_the_box_and_puts_them_back():
    table = laid_out(position())
    scene, things = table.scene, table.equipment

    def drag(key, x, y):
        scene.move(key, z=30)
        scene.things[key] = table.dropped(key, replace(scene[key], x=x, y=y, z=0))

    first = things.in_box("blue")
    drag(first, table.places["1"].x, table.places["1"].y)
    drag(things.in_box("blue"), table.places["1"].x, table.places["1"].y)
    assert things.owned()["1"] == pieces("bb")
    drag(first, 0, 0)
    assert (things.owned()["1"], things.in_box("blue")) == (pieces("b"), first)
    drag(things.pawns["red"], 5, -8)
    assert things.spaces()["red"] == "finish"
