"""Drafts are saved, checked, corrected and refused."""

import errno
import io
import threading
import zipfile

import msgspec
import numpy as np
import pytest

from assistant.games import GAMES
from assistant.rules.box import Box
from assistant.storage import boxes
from assistant.teaching import draft_store
from i18n.catalogs import using
from i18n.text import Language
from tests.assistant.teaching.driver import TeacherDriver, board_photo, jpeg, tiles_photo
from tests.vision.teaching import art


@pytest.fixture
def driver(tmp_path):
    return TeacherDriver(tmp_path / "data")


@pytest.fixture(scope="module")
def untouched(tmp_path_factory):
    return TeacherDriver(tmp_path_factory.mktemp("data")).correct("zoob")


def test_the_table_camera_photographs_a_board_and_the_work_outlives_a_restart(tmp_path):
    driver = TeacherDriver(tmp_path, board_photo).begin("zoob")
    assert not driver.show("board").failed
    board = driver.edit("call", space=2, kind="red")["board"]
    assert board["aspect"] == pytest.approx(art.BOARD_MM[0] / art.BOARD_MM[1], rel=0.02)
    assert 1 < sum(space["kind"] == "red" for space in board["spaces"]) <= 4
    assert TeacherDriver(tmp_path).teacher.draft(driver.key)["board"] == board


def test_spaces_keep_their_place_when_the_board_is_turned(driver):
    driver.begin("zoob").show("board", jpeg(board_photo()))
    before = driver.edit("call", space=1, kind="start red")["board"]
    corners = before["cut"]["corners"]
    after = driver.edit("recut", part="board", corners=[*corners[1:], corners[0]])["board"]
    x, y = before["spaces"][0]["at"]
    assert after["spaces"][0]["at"] == pytest.approx((y, 1 - x), abs=0.002)
    assert after["radius"] == pytest.approx(before["radius"] * before["aspect"], rel=0.03)
    assert (after["links"], after["spaces"][0]["kind"]) == (before["links"], "start red")
    assert driver.edit("recut", part="board", corners=corners[::-1])["board"] == after
    assert "crossed" in driver.done().text


def test_an_unreachable_space_is_named_and_marked_until_it_is_linked(driver):
    draft = driver.correct("zoob").edit("place", at=[0.17, 0.27])
    new = draft["board"]["spaces"][-1]
    assert new["cut_off"]
    assert draft["faults"] == ["One space has no kind yet.", f"No path leads from space {new['id']} to FINISH."]
    assert draft["board"]["faults"] == draft["faults"]
    with pytest.raises(ValueError, match="no kind"):
        driver.edit("finish")
    driver.edit("call", space=new["id"], kind="free")
    assert driver.edit("link", one=1, other=new["id"], on=True)["faults"] == []
    assert driver.edit("undo")["faults"] != []


def test_a_card_that_the_pieces_cannot_fill_is_named(driver):
    draft = driver.correct("zoob").edit("write", name="Whale", pieces={"blue": 30})
    assert "The card Whale takes 23 blue more than the box has." in draft["faults"]
    assert {card: faults for card, faults in draft["card_faults"].items() if faults} == {25: draft["faults"]}
    assert draft["board"]["faults"] == []


class Shouting(Language):
    def wording(self, message, form=""):
        return super().wording(message, form).upper()


def test_a_stored_trial_comes_back_in_each_readers_language(driver):
    driver.correct("zoob").show("trial", jpeg(np.full((300, 400, 3), 200, np.uint8)))
    assert driver.draft["trial"]["lines"][0].startswith("I cannot find the board.")
    with using(Shouting()):
        assert driver.draft["trial"]["lines"][0].startswith("I CANNOT FIND THE BOARD.")


def test_a_tile_is_not_entered_twice(driver):
    driver.begin("zoo").show("tiles", tiles_photo([0, 1, 2, 1]))
    assert "Tiles 02 and 04 look the same. If one was entered twice, remove it." in driver.draft["faults"]
    assert driver.edit("remove", part="tile", id=4)["twins"] == ()
    assert (
        driver.show("tiles", tiles_photo([2, 3], 1)).text
        == "I found 1 new tile. I left out 1 that you had entered already."
    )


@pytest.mark.parametrize("game", ["zoob", "zoo"])
def test_a_box_that_is_opened_and_saved_plays_the_same(driver, game):
    def essence(box):
        data = msgspec.json.decode(box.data)
        if game == "zoo":
            parts = data["tiles"] + data["start_tiles"]
            return [{**tile, "name": "", "picture": box.pictures[tile["picture"]]} for tile in parts]
        order = [space["id"] for space in data["board"]["spaces"]]
        links = {frozenset(map(order.index, link)) for link in data["board"]["links"]}
        cards = [{**card, "id": "", "picture": box.pictures[card["picture"]]} for card in data["cards"]]
        return [{**space, "id": ""} for space in data["board"]["spaces"]], links, cards, data["pieces"]

    assert driver.correct(game).edit("finish") is None
    assert essence(TeacherDriver(driver.folder).library.box("own")) == essence(boxes.shipped(GAMES)[game])


def test_separate_paths_bushes_and_start_tiles_reach_the_game(driver):
    driver.correct("zoo").edit("mark", tile=1, bushes=2, stars=[1, 1])
    for way, path in (("w", 0), ("n1", 0), ("n2", None), ("s1", None), ("e", 1), ("s2", 1)):
        driver.edit("exit", tile=1, exit=way, path=path)
    driver.edit("mark", tile=2, start=True, title=" the  gate\n")
    driver.edit("finish")
    edition = GAMES["zoo"](driver.library.box("own")).edition
    assert (edition["01"].paths, edition["01"].bushes) == ((("n1", "w"), ("e", "s2")), 2)
    assert edition.start_tiles["02"].title == "the gate"


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"do": "rename", "name": " \u202e "}, "Type a name"),
        ({"do": "rename", "name": "x" * 41}, "too long"),
        ({"do": "measure", "mm": 5}, "between 15 and 100 cm"),
        ({"do": "place", "at": [2, 0]}, "do not understand"),
        ({"do": "call", "space": 999, "kind": "red"}, "no longer in this box"),
        ({"do": "call", "space": 1, "kind": "lava"}, "no such kind"),
        ({"do": "link", "one": 1, "other": 1, "on": True}, "two different"),
        ({"do": "pieces", "pieces": {"pink": 1}}, "ZOOB pieces are"),
        ({"do": "write", "card": 99}, "no longer in this box"),
        ({"do": "mark", "tile": 1}, "do not understand"),
        ({"do": "undo"}, "nothing to undo"),
        ([], "do not understand"),
    ],
)
def test_an_edit_that_cannot_be_changes_nothing(untouched, edit, words):
    driver = untouched
    before = driver.files()
    with pytest.raises(ValueError, match=words):
        driver.teacher.edit(driver.key, edit)
    assert driver.files() == before


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "not a JPEG"),
        (jpeg(np.full((600, 800, 3), 99, np.uint8))[:700], "damaged"),
        (jpeg(np.full((600, 800, 3), 99, np.uint8)), "no tiles"),
        (jpeg(np.zeros((1, 1, 3), np.uint8)), "no tiles"),
    ],
    ids=["empty", "foreign", "cut", "blank", "tiny"],
)
def test_a_useless_photo_is_refused_and_changes_nothing(driver, content, words):
    before = driver.begin("zoo").files()
    work = driver.show("tiles", content)
    assert (work.failed, words in work.text, driver.files()) == (True, True, before), work.text


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (boxes.pack(Box("zoo", "Cut", b"{}", {}))[:60], "damaged"),
        (zipped({"letter.txt": "Hello"}), "not a box"),
        (zipped({"box.json": "{}", "../outside.png": ""}), "points outside"),
        (zipped({"box.json": '{"format": 2}'}), "Update Umpire"),
        (boxes.pack(Box("chess", "Chess", b"{}", {})), "games that have a box"),
        (boxes.pack(Box("zoob", "Hollow", b"{}", {})), "not that of a ZOOB box"),
    ],
    ids=["cut", "foreign", "outside", "newer", "chess", "hollow"],
)
def test_a_file_that_is_no_sound_box_is_refused_and_changes_nothing(driver, tmp_path, content, words):
    work = driver.import_box(content)
    assert (work.failed, words in work.text) == (True, True), work.text
    assert list(tmp_path.rglob("*")) == []


def test_a_box_is_imported_once_and_a_damaged_one_is_reported_at_the_next_start(driver):
    content = boxes.pack(boxes.shipped(GAMES)["zoo"])
    assert "ready" in driver.import_box(content).text
    assert "already" in driver.import_box(content).text
    (file,) = driver.files()
    file.write_bytes(content[:-40])
    overview = TeacherDriver(driver.folder).teacher.overview()
    assert (overview["boxes"], file.name in overview["troubles"][0]) == ([], True)


def test_a_full_disk_is_named_and_loses_nothing(driver, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = driver.begin("zoo").draft
    monkeypatch.setattr(draft_store, "write_private", full)
    with pytest.raises(ValueError, match="No space left"):
        driver.edit("rename", name="Mine")
    assert driver.draft == before


def test_heavy_work_shows_its_progress_and_holds_nothing_else_up(tmp_path):
    go_on = threading.Event()
    driver = TeacherDriver(tmp_path, lambda: go_on.wait() and None).begin("zoo")
    driver.teacher.read_photo({"at": "tiles", "draft": driver.key}, None)
    try:
        assert driver.draft["work"]["running"]
        assert driver.teacher.open_draft({"do": "begin", "game": "zoob"})
        with pytest.raises(ValueError, match="still busy"):
            driver.teacher.edit(driver.key, {"do": "discard"})
    finally:
        go_on.set()
    assert "gives no picture" in driver.done().text


def test_the_box_that_came_last_is_the_newest_though_the_clock_went_back(driver, monkeypatch):
    driver.import_box(boxes.pack(ours := boxes.shipped(GAMES)["zoo"]))
    monkeypatch.setattr("time.time_ns", lambda: 0)
    driver.import_box(boxes.pack(Box("zoo", "Later", ours.data, ours.pictures)))
    assets = driver.library.assets
    assert assets.boxes[assets.chosen("zoo", None)].name == "Later"
    assert driver.begin("zoo").key > max(assets.boxes)
