"""Teaching loses no work, doubles none, and saves no guess as a fact."""

import json
import shutil
import threading
from pathlib import Path
from random import Random
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from assistant.games import GAMES
from assistant.games.zoob.edition import Card
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.optics import CameraPose
from assistant.simulator.room import hang_camera
from assistant.simulator.scene import Scene
from assistant.simulator.things import Print
from assistant.storage import boxes
from tests.assistant.teaching.driver import TeacherDriver, board_photo, jpeg, tiles_photo
from tests.vision.teaching import art, scoring

RELEASED_DRAFTS = Path(__file__).parents[2] / "stored/0.1.0/drafts.zip"
PENGUIN = Card("new-1", "Pengiun", {"red": 2, "blue": 3})


@pytest.fixture
def driver(tmp_path):
    return TeacherDriver(tmp_path / "data")


def end_game(driver, version=9, match=1):
    """The referee shows a finished game in which the penguin was entered."""
    game, state = GAMES["zoob"](driver.library.box("own")), SimpleNamespace(new_cards={PENGUIN.id: PENGUIN})
    snapshot = SimpleNamespace(match=SimpleNamespace(id=match, photo=None))
    driver.teacher.play_learner(
        SimpleNamespace(phase="over", version=version, game=game, state=state, snapshot=snapshot)
    )
    for thread in threading.enumerate():
        if thread.name == "learning":
            thread.join()


def added_cards(driver):
    ours = len(GAMES["zoob"](boxes.shipped(GAMES)["zoob"]).edition.cards)
    return [card.name for card in GAMES["zoob"](driver.library.box("own")).edition.cards[ours:]]


def test_a_card_learned_in_play_outlives_a_correction_that_was_left_open(driver):
    driver.correct("zoob").edit("write", name="Kite", pieces={"red": 1})
    end_game(driver)
    driver.edit("rename", name="Ours")
    driver.edit("undo")
    driver.edit("finish")
    assert added_cards(driver) == ["Kite", "Pengiun"]


@pytest.mark.parametrize(("edit", "left"), [({"name": "Penguin"}, ["Penguin"]), (None, [])])
def test_a_learned_card_that_is_renamed_or_removed_does_not_come_back(driver, edit, left):
    driver.correct("zoob")
    end_game(driver)
    number = driver.draft["cards"][-1]["id"]
    driver.edit("write", card=number, **edit) if edit else driver.edit("remove", part="card", id=number)
    driver.edit("finish")
    end_game(driver, version=10)
    end_game(restarted := TeacherDriver(driver.folder))
    assert added_cards(restarted) == left
    end_game(restarted, version=50, match=2)
    assert added_cards(restarted) == [*left, "Pengiun"]


def test_two_phones_keep_each_others_taps(driver):
    driver.begin("zoob").edit("write")
    for color, count in (("red", 2), ("blue", 3)):
        driver.edit("pieces", pieces={color: count + 4})
        draft = driver.edit("write", card=1, pieces={color: count})
    assert (draft["pieces"], draft["cards"][0]["pieces"]) == ({"red": 6, "blue": 7}, {"red": 2, "blue": 3})
    with pytest.raises(ValueError, match="Another phone"):
        driver.edit("undo", revision=draft["revision"] - 1)

    driver.correct("zoo").edit("mark", tile=1, stars=[5, None], colors=[None, "blue"])
    tile = driver.edit("mark", tile=1, stars=[None, 4], colors=["gray", None])["tiles"][0]
    assert (tile["stars"], tile["colors"]) == ((5, 4), ("gray", "blue"))


def test_a_double_tap_makes_one_draft_one_card_and_one_space(driver):
    assert driver.begin("zoob").key == driver.begin("zoob").key != driver.begin("zoo").key
    before = driver.correct("zoob").draft
    for _ in range(2):
        driver.edit("write")
        after = driver.edit("place", at=[0.17, 0.27])
    assert len(after["cards"]) == len(before["cards"]) + 1
    assert len(after["board"]["spaces"]) == len(before["board"]["spaces"]) + 1


def cards_photo(numbers, seed, turns=0):
    faces = [np.rot90(art.cards()[number][0], turns).copy() for number in numbers]
    things = art.spread(faces, (88, 63) if turns % 2 else (63, 88), 3, seed)
    return jpeg(art.photograph(things, seed, "felt", size=(1000, 750))[0])


def test_cards_left_for_later_keep_their_photos_and_are_not_entered_twice(driver, tmp_path):
    ours = len(driver.correct("zoob").draft["cards"])
    assert driver.show("cards", cards_photo([0, 1, 1], 1)).text == "I found 3 new cards."
    pictures = [card["cut"]["picture"] for card in driver.draft["cards"]]
    driver.edit("finish")
    assert added_cards(driver) == []

    other = TeacherDriver(tmp_path / "other")
    other.import_box(driver.teacher.export_box("own")[1])
    other.key = other.teacher.open_draft({"do": "correct", "box": next(iter(other.library.assets.boxes))})
    assert [card["cut"]["picture"] for card in other.draft["cards"]] == pictures
    work = other.show("cards", cards_photo([1, 2, 0, 1], 2, turns=1))
    assert work.text == "I found 1 new card. I left out 3 that you had entered already."
    assert len(other.draft["cards"]) == ours + 4


def test_a_board_is_not_saved_until_it_is_measured_and_each_guess_is_confirmed(driver):
    draft = driver.begin("zoob").show("board", jpeg(board_photo())) and driver.draft
    with pytest.raises(ValueError, match="between 15 and 100 cm"):
        driver.edit("measure", mm=5200)
    assert (driver.draft["board"]["long_mm"], driver.draft["faults"][0]) == (
        None,
        "The board has not been measured yet.",
    )
    driver.name_spaces(art.board())
    driver.edit("pieces", pieces={"red": 7})
    assert driver.edit("measure", mm=520)["faults"] == []
    assert draft["guesses"] == ("spaces", "links", "corners")
    for guess in draft["guesses"]:
        with pytest.raises(ValueError, match="Check the"):
            driver.edit("finish")
        driver.edit("confirm", guesses=[guess])
    driver.edit("finish")
    assert GAMES["zoob"](driver.library.box(driver.key)).edition.board.width_mm == 520


def test_a_tile_is_not_saved_until_what_was_read_is_confirmed(driver):
    driver.correct("zoo").show("tiles", tiles_photo([0, 1]))
    for tile in (30, 31):
        driver.edit("exit", tile=tile, exit="w", path=0)
    assert (driver.draft["faults"], driver.draft["guesses"]) == ([], ("tile 30", "tile 31"))
    driver.edit("confirm", guesses=["tile 30"])
    with pytest.raises(ValueError, match="Check what I read"):
        driver.edit("finish")
    driver.edit("confirm", guesses=["tile 31"])
    assert driver.edit("finish") is None


def test_the_table_camera_reads_stars_from_high_up_and_asks_for_those_it_cannot_see(tmp_path):
    tiles, scene = scoring.our_tiles()[:6], Scene(Random(3))
    hang_camera(scene, CameraPose(tilt=6), [(-700, -390), (700, 390)])
    for at, tile in enumerate(tiles):
        scene.add(Print(jpeg(tile.picture), 96, 48, x=115 * (at % 3 - 1), y=70 * (at // 3), angle=at))
    picture = VirtualCamera(scene, lambda: 0, 0).capture().large()
    driver = TeacherDriver(tmp_path, lambda: picture)
    driver.begin("zoo").show("tiles")
    read = [stars for tile in driver.draft["tiles"] for stars in tile["stars"]]
    printed = [stars for tile in tiles for _, stars in tile.halves]
    assert sum(one != other for one, other in zip(read, printed, strict=True)) <= 1
    assert len(driver.draft["guesses"]) == len(tiles)

    picture = cv2.GaussianBlur(picture, (0, 0), 2)
    assert "could not count the stars on 6" in driver.begin("zoo").show("tiles").text
    draft = driver.edit("confirm", guesses=driver.draft["guesses"])
    assert {(tile["stars"], tile["start"]) for tile in draft["tiles"]} == {((0, 0), False)}
    assert "Stars are missing on tiles 01, 02, 03, 04, 05 and 06." in draft["faults"]


def test_a_gutted_box_and_a_removed_one_are_brought_back(driver):
    for card in driver.correct("zoob").draft["cards"]:
        driver.edit("remove", part="card", id=card["id"])
    driver.edit("finish")
    gutted = driver.teacher.overview()["boxes"][0]
    (version,) = gutted["versions"]
    assert (gutted["parts"], version["parts"]) == ("41 spaces, 0 cards", "41 spaces, 24 cards")
    driver.teacher.open_draft({"do": "correct", "box": "own"})
    driver.edit("rename", name="Unsaved")
    with pytest.raises(ValueError, match="not saved yet"):
        driver.teacher.bring_back({"box": "own", "version": version["digest"]})
    driver.edit("undo")
    driver.teacher.bring_back({"box": "own", "version": version["digest"]})
    assert (driver.library.box("own"), driver.draft) == (boxes.shipped(GAMES)["zoob"], None)

    driver.teacher.remove({"do": "drop", "box": "own"})
    driver.teacher.bring_back({"box": "own", "version": driver.teacher.overview()["removed"]["own"]["digest"]})
    assert driver.library.box("own") == boxes.shipped(GAMES)["zoob"]


def test_drafts_of_release_0_1_0_open_whole_with_their_guesses_marked(driver):
    shutil.unpack_archive(RELEASED_DRAFTS, driver.folder)
    paths = sorted(driver.folder.glob("drafts/*/draft.json"))
    old_zoob, old_zoo = (json.loads(path.read_bytes()) for path in paths)
    old_zoo["tiles"][1]["guessed"] = True
    paths[1].write_text(json.dumps(old_zoo))
    zoob, zoo = (json.loads(json.dumps(driver.teacher.draft(old["id"]))) for old in (old_zoob, old_zoo))
    assert (zoob["cards"], zoob["pieces"]) == (old_zoob["cards"], old_zoob["pieces"])
    for key in ("cut", "links", "radius"):
        assert zoob["board"][key] == old_zoob["board"][key]
    for key in ("at", "kind", "told"):
        assert [one[key] for one in zoob["board"]["spaces"]] == [one[key] for one in old_zoob["board"]["spaces"]]
    assert (zoob["board"]["long_mm"], zoob["guesses"]) == (None, ["corners", "spaces", "links"])
    for key in ("cut", "paths", "colors", "start"):
        assert [tile[key] for tile in zoo["tiles"]] == [tile[key] for tile in old_zoo["tiles"]]
    assert [tile["stars"] for tile in zoo["tiles"][:2]] == [[2, 2], [0, 3]]
    assert zoo["guesses"] == ["tile 1", "tile 2", "tile 3"]


def test_only_games_with_a_teaching_part_can_be_taught(driver):
    assert driver.teacher.overview()["games"].keys() == {"zoob", "zoo"}
    with pytest.raises(ValueError, match="cannot be taught"):
        driver.begin("zoink")
