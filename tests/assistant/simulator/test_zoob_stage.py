from dataclasses import replace
from random import Random

from assistant.games.zoob.simulator.stage import ZoobStage
from assistant.simulator.rehearsal import rehearse
from assistant.simulator.scene import Scene
from tests.games.zoob.playing import BARN, GAME, answer, box_with, pieces, position


def shorten(data):
    for card in data["cards"]:
        card["pieces"] = {"red": 1, "yellow": 1, "green": 1}


def staged(state):
    stage = ZoobStage(Scene(Random(0), for_show=True), GAME, 3, {})
    list(stage.arrange(state, "1"))
    return stage


def test_a_short_game_rehearses_clean():
    tally = rehearse("zoob", 0, box=box_with(shorten))
    assert (tally.faults(), tally.incidents) == ([], [])
    assert tally.moves > 10


def test_any_state_is_laid_out_from_any_other():
    building = answer(position("9/finish/finish", f"{BARN}/rr/g", 1), "move", "finish")
    stage = staged(building)
    assert stage.shows(building)
    assert len(stage.table.joined("1")) >= 6
    earlier = position("7/7/start-red", "ss//rb")
    list(stage.arrange(earlier, "2"))
    assert stage.shows(earlier)


def test_a_visitor_takes_pieces_from_the_box_and_puts_them_back():
    stage = staged(position())
    scene, table = stage.scene, stage.table

    def drag(key, x, y):
        scene.move(key, z=30)
        scene.things[key] = stage.dropped(key, replace(scene[key], x=x, y=y, z=0))

    first = table.in_box("blue")
    drag(first, stage.places["1"].x, stage.places["1"].y)
    drag(table.in_box("blue"), stage.places["1"].x, stage.places["1"].y)
    assert table.owned()["1"] == pieces("bb")
    drag(first, 0, 0)
    assert (table.owned()["1"], table.in_box("blue")) == (pieces("b"), first)
    drag(table.pawns["red"], 5, -8)
    assert table.spaces()["red"] == "finish"
