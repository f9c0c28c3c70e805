"""The game of docs/adding-a-game.md, played as that page says: by its bot, and on the real camera code and page."""

import sys
import time
from importlib import import_module
from random import Random

import pytest
from playwright.sync_api import expect

from assistant import app, games
from assistant.games import GAMES, Chance, Move
from assistant.rules.pieces import as_sightings
from assistant.rules.verdicts import Doubt, Foul, Moves, Same
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.optics import CameraPose
from assistant.simulator.room import hang_camera, lay_mats
from assistant.simulator.scene import Scene
from assistant.simulator.things import Pyramid
from tests.browser.phones import HOST
from tests.games.playing import TUTORIAL_CODE, playthrough, setup_for
from vision.sightings import Sighting

HEAPS = {"red": 3, "yellow": 4, "blue": 5}


@pytest.fixture
def nim(tmp_path, monkeypatch):
    (tmp_path / "nim").mkdir()
    (tmp_path / "nim/__init__.py").write_text(TUTORIAL_CODE)
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(tmp_path)])
    yield import_module("assistant.games.nim").Nim
    del sys.modules["assistant.games.nim"]


def test_it_is_short_and_not_in_the_lobby():
    assert len(TUTORIAL_CODE.splitlines()) < 150
    assert "nim" not in GAMES


@pytest.mark.parametrize("seed", range(5))
def test_its_bot_wins_from_the_winning_start(nim, seed):
    *_, (_, _, last) = playthrough(nim(), setup_for(2), seed)
    assert nim().outcome(last.state).text == "Ana wins!"


def test_the_four_methods_alone_make_a_game(nim):
    game = sys.modules["assistant.games.nim"].NimByPhone()
    *_, (state, _, last) = playthrough(game, setup_for(2), 0)
    assert last.state.mats["center"] == {}
    assert game.status(state).text.endswith("end your turn.")
    assert (game.watch(state).mats, game.explain(state, Sighting())) == ((), Same())


@pytest.mark.parametrize(
    ("mats", "verdict"),
    [
        ({"center": HEAPS, "1": {}, "2": {}}, Same()),
        ({"center": HEAPS | {"red": 1}, "1": {"red": 2}, "2": {}}, Moves((Move("take-0", "2 red"),))),
        (
            {"center": HEAPS | {"red": 2}, "1": {}, "2": {"red": 1}},
            Foul("That is not a legal move.", "take", ("Move 1 red from Ben's mat to the center.",)),
        ),
        (
            {"center": HEAPS | {"red": 2}, "1": {}, "2": {}},
            Doubt("The mats should hold 5 blue, 3 red and 4 yellow, and I see 5 blue, 2 red and 4 yellow."),
        ),
        (
            {"center": HEAPS, "1": {}},
            Doubt("I cannot find Ben's mat (number 2). Lay it where the camera sees its corners.", region="2"),
        ),
    ],
)
def test_the_table_is_read_from_the_rules_alone(nim, mats, verdict):
    state = nim().start(setup_for(2), Chance(0)).state
    assert nim().explain(state, Sighting(as_sightings(mats))) == verdict


class PacedCamera(VirtualCamera):
    def capture(self):
        time.sleep(0.1)
        return super().capture()


def test_the_camera_referees_it_on_the_default_page(nim, tmp_path, monkeypatch, phone):
    monkeypatch.setitem(GAMES, "nim", nim)
    scene = Scene(Random(1))
    mats = lay_mats(scene, 2)
    hang_camera(scene, CameraPose(tilt=8, heading=40))
    heaps = {
        color: [scene.add(scene.fit(Pyramid(color, "medium"), mats["center"])) for _ in range(count)]
        for color, count in HEAPS.items()
    }

    def move(keys, mat):
        scene.things.update(scene.plan(dict.fromkeys(keys, mats[mat])))

    with app.running(tmp_path / "data", host="127.0.0.1", port=0, camera=PacedCamera(scene, time.monotonic)) as umpire:
        ana, ben = (phone(f"http://{HOST}:{umpire.port}/?code={umpire.code}") for _ in range(2))
        for page, name in ((ana, "Ana"), (ben, "Ben")):
            page.get_by_role("textbox").first.fill(name)
            page.keyboard.press("Enter")
            expect(page.locator("main")).to_contain_text(name)
        ana.get_by_role("button", name="Nim").click()
        expect(ana.locator("main")).to_contain_text("Put 5 blue, 3 red and 4 yellow pyramids on the center mat.")
        ana.get_by_role("button", name="Start Nim").click()
        expect(ana.locator("h1")).to_have_text("Ana, take any number of one color.")

        move([*heaps["red"], heaps["blue"][0]], "1")
        expect(ben.locator("main")).to_contain_text("That is not a legal move.")
        move(heaps["blue"][:1], "center")
        for page, seat, color in ((ana, "1", "red"), (ben, "2", "yellow"), (ana, "1", "blue")):
            move([key for key in heaps[color] if key not in scene.on(mats[seat])], seat)
            expect(page.locator(f'[data-mat="{seat}"]')).to_contain_text(f"{HEAPS[color]} {color}")
            page.get_by_role("button", name="End my turn").click()
            expect(page.get_by_role("button", name="End my turn")).to_be_hidden()
        expect(ben.locator("h1")).to_have_text("Ana wins!")
