"""What was taught reaches the referee and the camera."""

from collections import Counter
from dataclasses import replace
from random import Random

import msgspec
import pytest

from assistant.games import GAMES
from assistant.games.zoob.edition import Card
from assistant.referee import Referee, Refused
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.drawing import reliefs, solids
from assistant.simulator.optics import CameraPose
from assistant.simulator.room import hang_camera
from assistant.simulator.scene import Scene
from assistant.simulator.things import Mat, Pawn, Print, Pyramid, ZoobPiece
from assistant.storage import boxes
from assistant.storage.journal import Journal
from tests.assistant.teaching.driver import TeacherDriver, jpeg
from tests.vision.teaching import art
from vision.sightings import MatSighting
from vision.watcher import Watcher

SIZES = ("small", "medium", "large")


class Table:
    """One mat under the camera, with a teacher and a referee."""

    def __init__(self, folder):
        self.scene, self.now = Scene(Random(0)), 0.0
        self.mat = self.scene.add(Mat("1"))
        hang_camera(self.scene, CameraPose(tilt=8), [(-550, -300), (550, 300)])
        self.camera = VirtualCamera(self.scene, lambda: self.now, 0)
        self.driver = TeacherDriver(folder, lambda: self.camera.capture().large())
        self.referee = Referee(
            GAMES, Journal(None), lambda: self.now, boxes.shipped(GAMES), "seed", assets=self.driver.library.assets
        )
        self.driver.library.when_changed = self.referee.set_assets

    def lay(self, *things):
        for key in self.scene.on(self.mat):
            self.scene.remove(key)
        for at, thing in enumerate(things):
            self.scene.add(replace(thing, x=72 * (at % 3 - 1), y=42 * (at // 3 - 1), angle=25 + 3 * at))

    def counts(self, **changes):
        watcher = Watcher()
        for _ in range(5):
            self.now += 0.1
            sighting = watcher.see(self.camera.capture(), replace(self.referee.watch, board=None, **changes))
        self.referee.see(sighting)
        assert sighting.of(MatSighting)["1"].sure, sighting.of(MatSighting)["1"].why
        return sighting.of(MatSighting)["1"].counts

    def send(self, do, device="Ana", **more):
        self.referee.send(device, {"do": do, **more})

    @property
    def view(self):
        return self.referee.view.json("Ana")


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


def trio(color):
    return [Pyramid(color, size) for size in SIZES]


def test_a_pink_pyramid_is_counted_and_named_pink(table, monkeypatch):
    monkeypatch.setitem(solids.TRANSLUCENT, "pink", (244, 140, 185))
    table.lay(*trio("pink"), *trio("pink"))
    assert table.driver.show("color", name=" Pink ").text.startswith("I learned pink from 6 pieces.")
    table.lay(*trio("pink"), *trio("red"), *trio("purple"))
    assert table.counts() == {"pink": 3, "red": 3, "purple": 3}
    assert table.counts(colors=("pink", "red", "purple"), mats=("1",)) == {"pink": 3, "red": 3, "purple": 3}
    assert table.view["lobby"]["pieces"]["pink"] == 3
    assert "pink" in table.view["paints"]
    assert "more than one color" in table.driver.show("color", name="mauve").text

    for name in ("Ana", "Ben"):
        table.send("sit", name=name)
    table.send("start")
    while (prompt := table.view["game"]["prompts"][0])["kind"] == "roll":
        table.send("answer", prompt=prompt["id"], value="roll")
    assert {choice["label"] for choice in prompt["choices"]} == {"Pink", "Red", "Purple"}
    assert [shade.name for shade in TeacherDriver(table.driver.folder).library.assets.shades] == ["pink"]


def test_faded_zoobs_keep_their_name_and_count_for_a_box_and_a_card(table, monkeypatch):
    monkeypatch.setitem(solids.OPAQUE, "blue", (140, 160, 200))
    forget_drawings()
    try:
        table.lay(*[ZoobPiece("blue")] * 4)
        assert not table.driver.show("color", kind="zoob", name="blue").failed
        table.lay(*[ZoobPiece("blue")] * 3, *[ZoobPiece("silver")] * 2, ZoobPiece("red"))
        table.driver.begin("zoob").edit("write")
        assert table.driver.show("pieces").text == "I counted 3 blue, 1 red and 2 silver."
        table.driver.show("counts", id="1")
        assert (
            table.driver.draft["cards"][0]["pieces"] == table.driver.draft["pieces"] == Counter(blue=3, red=1, silver=2)
        )
        assert table.driver.draft["guesses"] == ("pieces", "card 1")
    finally:
        forget_drawings()


def forget_drawings():
    reliefs._zoob_decal.cache_clear()


def test_a_board_is_measured_by_a_mat_and_tried_with_a_taught_pawn(table):
    board, scene = art.board(), table.scene
    scene.move(table.mat, x=400)
    sheet = scene[scene.add(Print(jpeg(board.picture), *art.BOARD_MM, x=-100, angle=4))]
    driver = table.driver.begin("zoob")
    assert "measured its size" in driver.show("board").text
    assert driver.draft["board"]["long_mm"] == pytest.approx(art.BOARD_MM[0], rel=0.03)
    driver.name_spaces(board)
    driver.edit("confirm", guesses=["corners", "spaces", "links"])
    assert driver.edit("pieces", pieces={"red": 7})["faults"] == []

    pawn = scene.add(Pawn("purple", x=400))
    assert driver.show("color", kind="pawn", name="red").text == "This pawn now plays for red."
    x, y = sheet.point(*next(space[1:] for space in board.spaces if space[0] == "finish"))
    scene.move(pawn, x=x, y=y)
    driver.show("trial")
    assert "The red pawn stands on FINISH." in driver.draft["trial"]["lines"]


def test_a_pawn_without_a_color_is_refused(table):
    table.lay(Pawn("black"))
    assert "black, gray or white" in table.driver.show("color", kind="pawn", name="blue").text


@pytest.mark.parametrize(
    ("kind", "name"), [("pyramid", ""), ("pyramid", "a;b"), ("pyramid", "silver"), ("zoob", "pink")]
)
def test_a_color_needs_a_name_that_the_games_can_use(tmp_path, kind, name):
    with pytest.raises(ValueError, match=r"name|play for"):
        TeacherDriver(tmp_path).show("color", kind=kind, name=name)


def test_the_lobby_offers_the_familys_box_and_a_game_keeps_the_one_it_began_with(table):
    driver = table.driver.correct("zoo")
    driver.edit("rename", name="Grandma's")
    driver.edit("finish")
    table.send("choose", game="zoo")
    assert table.view["lobby"]["boxes"] == {"chosen": "own", "taught": [{"id": "own", "name": "Grandma's"}]}
    table.send("choose", box="")
    assert table.referee.view.game.box == boxes.shipped(GAMES)["zoo"]
    with pytest.raises(Refused, match="no such box"):
        table.send("choose", game="zoob", box="own")
    table.send("choose", box="own")
    for name in ("Ana", "Ben"):
        table.send("sit", name=name)
    table.send("start")
    began_with = table.referee.view.game.box

    driver.teacher.open_draft({"do": "correct", "box": "own"})
    driver.edit("mark", tile=1, bushes=7)
    driver.edit("finish")
    assert table.referee.view.game.box == began_with != driver.library.box("own")
    table.send("end", game=(game := table.view["game"]["id"]))
    assert table.referee.view.game.edition["01"].bushes == 7
    driver.teacher.remove({"do": "drop", "box": "own"})
    assert table.view["lobby"]["boxes"] == {"chosen": "", "taught": []}
    table.send("resume", game=game)
    assert table.referee.view.game.box == began_with


def test_a_card_that_is_entered_in_play_joins_the_box_once(tmp_path):
    driver = TeacherDriver(tmp_path).correct("zoob")
    library = driver.library
    game, card = GAMES["zoob"](library.box("own")), Card("new-1", "Kite", {"red": 2, "blue": 3})
    for match in range(2):
        driver.teacher.play_learner.learn(match, game, (card,))
    cards = msgspec.json.decode(library.box("own").data)["cards"]
    assert (len(cards), cards[-1]["name"]) == (len(game.edition.cards) + 1, "Kite")
