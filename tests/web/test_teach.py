"""The teaching routes, behind the guards."""

import pytest

from assistant.games import GAMES
from assistant.storage import boxes
from assistant.storage.library import Library
from assistant.teaching import Teacher
from tests.assistant.teaching.driver import PIN
from tests.browser.tables import open_table
from web.app import Page
from web.teach import MAX_BOX_BYTES, teaching_pages


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path, GAMES)


@pytest.fixture
def client(tmp_path, library):
    with open_table(pages=[Page("Your boxes", "/teach", teaching_pages(Teacher(tmp_path, library, GAMES)))]) as table:
        yield table.app.test_client()


def test_a_device_that_has_not_joined_gets_nothing(client):
    assert client.get("/api/teach").status_code == 401
    assert client.post("/api/teach/import", data=b"PK").status_code == 401


def test_an_oversized_file_is_refused_by_its_size(client):
    client.get("/teach")
    reply = client.post("/api/teach/import", data=bytes(MAX_BOX_BYTES + 1))
    assert (reply.status_code, reply.json["error"]) == (413, "That file is larger than 41 MB.")
    assert MAX_BOX_BYTES >= boxes.MAX_PACKED_BYTES


def test_only_a_drafts_pictures_are_served(client):
    client.get("/teach")
    key = client.post("/api/teach", json={"do": "begin", "game": "zoo"}).json["open"]
    assert client.get(f"/teach/{key}").status_code == 200
    for path in (f"{key}/draft.json", f"{key}/{'0' * 20}.jpg", f"../{'0' * 20}.jpg", "gone"):
        assert client.get(f"/api/teach/drafts/{path}").status_code == 404
    refusal = client.post(f"/api/teach/photo?draft={key}&at=board", data=b"")
    assert (refusal.status_code, refusal.json["error"]) == (409, "This game has no such part.")


def test_only_the_owner_removes_a_box(client, library):
    library.save_box("own", boxes.shipped(GAMES)["zoo"])
    client.get("/teach")
    drop = {"do": "drop", "box": "own"}
    assert client.post("/api/teach", json=drop).status_code == 409
    assert client.post("/api/teach/remove", json=drop).status_code == 403
    assert list(library.assets.boxes) == ["own"]
    assert client.post("/api/teach/remove", json=drop | {"pin": PIN}).status_code == 200
    assert not library.assets.boxes


def test_only_the_owner_discards_work(client, library):
    library.save_box("own", boxes.shipped(GAMES)["zoo"])
    client.get("/teach")
    blank = client.post("/api/teach", json={"do": "begin", "game": "zoo"}).json["open"]
    client.post("/api/teach", json={"do": "correct", "box": "own"})
    assert client.post(f"/api/teach/drafts/{blank}", json={"do": "discard"}).status_code == 200
    assert "owner's PIN" in client.post("/api/teach/drafts/own", json={"do": "discard"}).json["error"]
    scrap = {"do": "scrap", "draft": "own"}
    assert client.post("/api/teach/remove", json=scrap).status_code == 403
    assert [draft["id"] for draft in client.get("/api/teach").json["drafts"]] == ["own"]
    assert client.post("/api/teach/remove", json=scrap | {"pin": PIN}).status_code == 200
    assert not client.get("/api/teach").json["drafts"]
    assert list(library.assets.boxes) == ["own"]


def test_an_export_is_the_box_under_a_plain_file_name(client, library):
    ours = boxes.shipped(GAMES)["zoo"]
    box = type(ours)(ours.game, 'Zoë\'s "zoo"/;\\ 2', ours.data, ours.pictures)
    library.save_box("own", box)
    client.get("/teach")
    reply = client.get("/teach/boxes/own.zip")
    assert "filename=zoe-s-zoo-2.umpire.zip" in reply.headers["Content-Disposition"]
    assert boxes.unpack(reply.data).name == box.name
