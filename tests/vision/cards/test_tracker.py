"""The discard pile on the virtual table, through the watcher."""

import cv2
import numpy as np

from assistant.games.zoink.paper import card_of
from assistant.simulator.things import Print
from tests.vision.cards.test_reader import PX_PER_MM, card, page
from tests.vision.table import Table
from vision.cards.geometry import CARD_MM
from vision.sightings import PILE, PileSighting, Watch
from vision.watcher import Watcher

PLACE = {"x": 225.0, "y": 0.0}


def printed(picture, size_mm, name, height_mm):
    return Print(cv2.imencode(".png", picture)[1].tobytes(), *size_mm, name, height_mm, **PLACE)


def test_a_twin_that_lands_exactly_on_its_card_with_no_hand_in_view_is_seen():
    twins = 115, 116
    assert card_of(twins[0]) == card_of(twins[1])
    table, watcher = Table(), Watcher()
    table.scene.add(printed(page(-1), np.array(page(-1).shape[1::-1]) / PX_PER_MM, "discards", 0.1))

    def pile():
        return [watcher.see(table.frame(), Watch(pile=True)) for _ in range(8)][-1].regions.get(PILE)

    assert pile() == PileSighting(top=0)
    for layer, number in enumerate(twins):
        table.scene.add(printed(card(number), CARD_MM, str(number), 0.3 + layer / 100))
        assert pile() == PileSighting(top=number)


def test_the_sheet_is_lost_when_carried_off_and_found_again_elsewhere():
    table, watcher = Table(), Watcher()
    sheet = printed(page(-1), np.array(page(-1).shape[1::-1]) / PX_PER_MM, "discards", 0.1)

    def pile():
        return [watcher.see(table.frame(), Watch(pile=True)) for _ in range(12)][-1].regions.get(PILE)

    key = table.scene.add(sheet)
    assert pile() == PileSighting(top=0)
    table.scene.remove(key)
    assert pile() is None
    table.scene.shove(table.scene.add(sheet), 20, 60)
    assert pile() == PileSighting(top=0)
