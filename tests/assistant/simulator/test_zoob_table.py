import math
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import msgspec
import numpy as np
import pytest

from assistant.games.zoob.decks import BUILDER_CARDS
from assistant.games.zoob.models import MODELS
from assistant.games.zoob.printables.creations import CREATIONS
from assistant.games.zoob.simulator import ZoobTable
from assistant.games.zoob.simulator.building import as_built
from assistant.simulator.drawing.reliefs import ZOOB_SHAPES
from assistant.simulator.phones import Screen
from assistant.simulator.rehearsal import rehearse
from assistant.simulator.scene import Scene
from assistant.simulator.things import ZoobPiece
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


@pytest.mark.parametrize("card", [*GAME.edition.cards[:22], *BUILDER_CARDS[:16]], ids=lambda card: card.id)
def test_a_builder_builds_what_the_card_shows(card):
    table = ZoobTable(Scene(Random(0), for_demo=True), GAME, 2, {})
    for color in Counter(card.pieces).elements():
        table.mats.add(ZoobPiece(color), "1")
    list(table.equipment.build("1", as_built(card, table.scene[table.mats.keys["1"]]), table.arm("1")))
    assert table.mats.counts()["1"] == card.pieces
    lying = [table.scene[key] for key in table.mats.pieces("1")]
    if made := next((made for made in CREATIONS if made.id == card.id), None):
        pictured = [np.mean(ends, axis=0) for ends in pairwise(made.joints)]
    else:
        pictured = [piece.middle[:2] for model in MODELS if model.id == card.id for piece in model.pictured]
    assert distances([(piece.x, piece.y) for piece in lying]) == pytest.approx(distances(pictured), abs=0.1)
    ends = [(it.circles()[-at][:2], ZOOB_SHAPES[it.color][at]) for it in lying for at in (0, 1)]
    joints = [{one, other} for (a, one), (b, other) in combinations(ends, 2) if math.dist(a, b) < 1.5]
    assert len(joints) >= 6
    assert all(joint == {"ball", "socket"} for joint in joints)


def distances(points):
    return sorted(math.dist(*pair) for pair in combinations(points, 2))
