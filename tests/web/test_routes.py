import gzip
import json
import re
from types import SimpleNamespace

import pytest

from assistant.storage.history import GAMES_A_PAGE
from tests.browser.tables import is_over, open_table
from web import guards

MARKUP = "<img src=x>&amp;{{7*7}}"


def test_a_seats_secrets_reach_that_seat_alone(table, joined):
    ana, ben, watcher = joined("Ana"), joined("Ben"), joined()
    table.send("anyone", do="choose", options={"choose_from_hand": True})
    table.start()
    table.play_until(lambda view: view["game"]["status"]["text"] == "Ana, choose a card to play.")

    def seen(client, query=""):
        with client.get(f"/api/events{query}") as stream:
            first = next(event for event in stream.response if event.startswith(b"data: "))
        view = client.get(f"/api/view{query}").json
        assert json.loads(first[6:]) == view
        return list(view["game"]["secrets"]), [prompt["kind"] for prompt in view["game"]["prompts"]]

    assert seen(ana) == (["1"], ["card"])
    assert seen(ben) == (["2"], [])
    assert seen(watcher) == seen(ana, "?public") == ([], [])
    (prompt,) = ana.get("/api/view").json["game"]["prompts"]
    answer = {"do": "answer", "prompt": prompt["id"], "value": prompt["choices"][0]["value"]}
    assert ben.post("/api/command", json=answer).json == {"error": "That moment has passed."}
    assert watcher.post("/api/command", json=answer).status_code == 409
    assert ana.get("/api/hint").json["prompt"] == prompt["id"]
    assert ben.get("/api/hint").json == watcher.get("/api/hint").json == {"text": "I have no hint just now."}
    game = table.view["game"]["id"]
    steps = len(watcher.get(f"/api/records/{game}").json["steps"])
    assert '"hand"' not in watcher.get(f"/api/records/{game}/{steps - 1}").text
    assert watcher.post(f"/api/records/{game}/export").status_code == 404


def test_the_history_keeps_names_as_text_and_exports_a_finished_game(table, joined):
    client = joined(MARKUP)
    table.send("anyone", do="choose", options={"trios": 1})
    table.start("Ben")
    game = table.play_until(is_over)["game"]["id"]
    page = client.get("/history").text
    assert "&lt;img src=x&gt;&amp;amp;{{7*7}}" in page
    assert "<img src=x" not in page
    exported = client.post(f"/api/records/{game}/export")
    assert exported.headers["Content-Disposition"] == f"attachment; filename=umpire-game-{game}.json"
    with open_table() as elsewhere:
        other = elsewhere.app.test_client()
        other.get("/")
        imported = other.post("/api/records", data=exported.data).json["id"]
        assert other.get(f"/api/records/{imported}").json["players"][0]["name"] == MARKUP
        assert other.post("/api/records", data=exported.data[:100]).status_code == 400
    assert client.get(f"/api/records/{game}/99999").status_code == client.get("/history/999").status_code == 404


def test_the_rules_page_has_every_rule_and_marks_ours(table):
    page = table.app.test_client().get("/rules/").text
    for rule in table.referee_thread.rules("zoink")["rules"]:
        heading = page.split(f'id="{rule["key"]}"')[1].split("</h3>")[0]
        assert ("Our ruling" in heading, "House rule" in heading) == (
            rule["origin"] == "ruling",
            rule["origin"] == "option",
        )
    assert table.app.test_client().get("/rules/chess").status_code == 404


@pytest.mark.parametrize(
    ("host", "shown"),
    [
        ("localhost:8000", "http://192.168.1.20"),
        ("127.0.0.1:8000", "http://192.168.1.20"),
        ("umpire.local", "http://192.168.1.20"),
        ("10.42.0.1", "http://10.42.0.1"),
    ],
)
def test_the_invitation_has_an_address_that_another_phone_can_reach(host, shown):
    with open_table(addresses=lambda: ["http://192.168.1.20"]) as table:
        assert f'data-address="{shown}"' in table.app.test_client().get("/", base_url=f"http://{host}").text


def test_the_camera_routes_pass_on_picture_and_advice():
    pictures = [b"\xff\xd8 a picture", None]
    with open_table(camera=SimpleNamespace(annotated_jpeg=pictures.pop, advice=lambda: ("Add light.",))) as table:
        client = table.app.test_client()
        client.get("/camera")
        assert client.get("/api/camera/picture").status_code == 204
        assert client.get("/api/camera/picture").data == b"\xff\xd8 a picture"
        assert client.get("/api/camera/advice").json == {"advice": ["Add light."]}


def test_scripts_are_gzipped_on_request_and_not_sent_twice(table):
    client = table.app.test_client()
    with (
        client.get("/static/dom.js") as plain,
        client.get("/static/dom.js", headers={"Accept-Encoding": "gzip"}) as packed,
    ):
        assert gzip.decompress(packed.data) == plain.data
    with client.get(
        "/static/dom.js", headers={"Accept-Encoding": "gzip", "If-None-Match": packed.headers["ETag"]}
    ) as again:
        assert again.status_code == 304


def test_every_game_can_be_reached_page_by_page(table, joined):
    client = joined("Ana")
    table.start("Ben")
    games = [table.view["game"]["id"]]
    for _ in range(GAMES_A_PAGE):
        games.append(client.post("/api/command", json={"do": "rematch", "game": games[-1]}).json["view"]["game"]["id"])
    pages = [client.get(f"/history?page={page}").text for page in (1, 2)]
    assert [int(game) for page in pages for game in re.findall(r'"/history/(\d+)"', page)] == games[::-1]
    assert ["Older games" in page for page in pages] == [True, False]


def test_one_large_file_is_read_at_a_time(table, joined, monkeypatch):
    monkeypatch.setattr(guards, "LARGE_FILE_WAIT_S", 0)
    client, large = joined(), bytes(guards.MAX_BODY_BYTES + 1)
    with table.app.extensions["large_files"]:
        assert client.post("/api/records", data=large).status_code == 429
        assert client.post("/api/command", json={"do": "choose"}).status_code == 200
    assert [client.post("/api/records", data=large).status_code for _ in range(2)] == [400, 400]


def test_a_table_screen_is_the_panel_only_with_proof_and_never_holds_a_secret(table, joined):
    ana, outsider = joined("Ana"), table.app.test_client()
    outsider.get("/screen")
    assert ana.post("/api/command?public", json={"do": "sit", "name": "Mia", "phone": False}).status_code == 200
    table.start("Ben")
    view, watched = ana.get("/api/view?public").json, outsider.get("/api/view?public").json
    assert (view["game"]["secrets"], [seat["here"] for seat in view["seats"]]) == ({}, [True, True, False])
    assert (watched["acts"], watched["main"]) == (False, None)
    bens = next(prompt for prompt in view["game"]["prompts"] if prompt["seat"] == "3")
    roll = {"do": "answer", "prompt": bens["id"], "value": "roll"}
    asked = ((outsider, "?public"), (ana, ""), (ana, "?public"))
    assert [client.post(f"/api/command{query}", json=roll).status_code for client, query in asked] == [409, 409, 200]
