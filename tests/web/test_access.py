"""Who gets what: every route of the running program at every level, and each proof of being in the room."""

import re
import shlex
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from types import SimpleNamespace

import pytest

from assistant import app
from assistant.cli import demo
from assistant.device.owner import Owner
from assistant.panel import MockPanel
from assistant.simulator.demo.lobby import DemoRequest
from tests.browser.tables import PIN, open_table
from web import proofs
from web.access import ROUTES, Level
from web.device_auth import GUESSES_AT_ONCE
from web.join import ASKS_AT_ONCE
from web.proofs import DieCode, JoinRequests

ROUTES_PAGE = (Path(__file__).parents[2] / "docs/routes.md").read_text()
RELEASED_COOKIE = "umpire-882c8997", "IjM1MTM2Mzg4ZjJiMTE1NDhmMDA5NWM4MzU0ZWU1ZGI2Ig.doE96PN_0ZQMUIPwWDtGQ5mCWEo"
RELEASED_DEVICE, RELEASED_CODE = "9add91db493e0fff758720ca0f25756f", "PKPP"
"""What release 0.1.0 made of the tests' key."""
PHOTO = b"\xff\xd8 the living room"


@pytest.fixture
def program(tmp_path, monkeypatch):
    """program() runs the umpire on a folder with a PIN, and yields it with its Flask app."""
    apps = []
    monkeypatch.setattr(app, "create_app", lambda *a, make=app.create_app, **k: apps.append(make(*a, **k)) or apps[-1])
    Owner(tmp_path).set_pin(PIN)

    @contextmanager
    def run(is_demo=False):
        if is_demo:
            with demo.running(DemoRequest("zoink", 2), 1, tmp_path, "127.0.0.1", 0) as (umpire, _):
                yield umpire, apps[-1]
        else:
            with app.running(tmp_path, host="127.0.0.1", port=0, camera=None, panel=MockPanel) as umpire:
                yield umpire, apps[-1]

    return run


def phone(flask, address="127.0.0.1", **join):
    client = flask.test_client()
    client.environ_base["REMOTE_ADDR"] = address
    client.post("/api/join", json=join)
    return client


def is_in_room(client):
    return client.get("/api/camera/advice").status_code == 200


def requests_of(flask):
    for rule in flask.url_map.iter_rules():
        path = re.sub(r"<[^>]*>", "1", re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule))
        yield from ((method, path) for method in rule.methods - {"HEAD", "OPTIONS"})


def documented_level(method, path):
    rows = re.findall(r"^\| (?:Anyone|Joined|In the room|Owner) \|(.*)\|$", ROUTES_PAGE, re.MULTILINE)
    return max(
        level
        for level, row in zip(Level, rows, strict=True)
        for pattern in re.findall(r"`(.*?)`", row)
        if fnmatch(path, pattern) or fnmatch(f"{method} {path}", pattern)
    )


@pytest.mark.parametrize("is_demo", [False, True], ids=["run", "demo"])
def test_every_route_needs_the_level_that_the_manual_gives(program, is_demo):
    with program(is_demo) as (umpire, flask):
        listed = " ".join(ROUTES.values()).split()
        assert sorted(flask.view_functions) == sorted(name for name in listed if is_demo or "demo." not in name)
        joined, in_room = phone(flask), phone(flask, code=umpire.code)
        if not is_demo:
            assert [umpire.referee_thread.send(name, {"do": "sit", "name": name}) for name in ("Ana", "Ben")] == [
                None,
                None,
            ]
            assert umpire.referee_thread.send("Ana", {"do": "start"}) is None
        flask.view_functions.update(dict.fromkeys(flask.view_functions, lambda **_: ("", 299)))
        callers = [
            (Level.ANYONE, flask.test_client(use_cookies=False), PIN),
            (Level.JOINED, joined, PIN),
            (Level.IN_ROOM, in_room, None),
            (Level.OWNER, in_room, PIN),
        ]
        walked = list(requests_of(flask))
        assert len(walked) > 55
        for method, path in walked:
            needed = Level.JOINED if is_demo and "/camera" in path[:11] else documented_level(method, path)
            for level, client, pin in callers:
                headers = {"Accept": "application/json"} | ({"Umpire-Pin": pin} if pin else {})
                status = client.open(path, method=method, headers=headers).status_code
                let_in = 302 if is_demo and path == "/" else 299
                assert status == (let_in if level >= needed else 403 if level else 401), (method, path, level)


def test_nothing_that_a_device_without_proof_can_fetch_holds_the_code_or_a_picture():
    camera = SimpleNamespace(annotated_jpeg=lambda: PHOTO, advice=tuple, portrait=lambda mat: None)
    with open_table(needs_proof=True, camera=camera) as table:
        stranger, player = phone(table.app), phone(table.app, code=table.code)
        table.start("Ana", "Ben")
        assert stranger.post("/api/join", json={}).json == {"ok": True, "code": None}
        assert player.post("/api/join", json={}).json == {"ok": True, "code": table.code}
        for method, path in requests_of(table.app):
            if path != "/api/events":
                reply = stranger.open(path, method=method, json={})
                assert table.code.encode() not in reply.data, path
                assert PHOTO not in reply.data, path
        assert player.get("/api/camera/picture").data == PHOTO
        assert table.code in player.get("/screen").text


@pytest.mark.parametrize("folder", ["/api/pictures", "/api/records/1/pictures"])
@pytest.mark.parametrize("name", ["photo-7", "photo-007", "photo%2D7", "/photo-7", "photo-" + "9" * 15])
def test_a_photo_is_not_given_as_a_picture_of_the_box(table, folder, name):
    reply = phone(table.app).get(f"{folder}/{name}", follow_redirects=True)
    assert (reply.status_code, "at the table" in reply.json["error"]) == (403, True)


def test_a_released_cookie_keeps_its_seat_and_a_released_label_proves_it(table):
    table.send(RELEASED_DEVICE, do="sit", name="Ana")
    table.start("Ben")
    client = table.app.test_client()
    client.set_cookie(*RELEASED_COOKIE)
    assert client.get("/").status_code == 200
    assert (client.get("/api/view").json["seats"][0]["yours"], is_in_room(client)) == (True, False)
    client.get(f"/?code={RELEASED_CODE}")
    assert (client.get("/api/view").json["seats"][0]["yours"], is_in_room(client)) == (True, True)


def test_a_new_code_forgets_the_other_devices_for_good_but_not_their_seats(program):
    with program() as (umpire, flask):
        old = umpire.code
        owner, guest = phone(flask, code=PIN), phone(flask, code=old)
        guest.post("/api/command", json={"do": "sit", "name": "Ana"})
        assert owner.post("/api/join/new-code", json={"pin": PIN}).status_code == 200
        new = owner.post("/api/join", json={}).json["code"]
        assert (is_in_room(owner), is_in_room(guest)) == (True, False)
    with program() as (umpire, flask):
        owner.application = guest.application = flask
        assert umpire.code == new != old
        assert (is_in_room(owner), is_in_room(guest), is_in_room(phone(flask, code=old))) == (True, False, False)
        assert guest.get("/api/view").json["seats"][0]["yours"]


def test_a_stranger_can_neither_set_the_pin_nor_lock_the_owner_out(program, tmp_path):
    with program() as (umpire, flask):
        stranger, owner = phone(flask, "192.168.1.66"), phone(flask, code=umpire.code)
        umpire.panel._on_press("owner")
        assert stranger.post("/api/device/pin", json={"pin": "1111"}).status_code == 403
        assert {stranger.post("/api/join", json={"code": "1111"}).status_code for _ in range(7)} == {403}
        assert "Too many" in stranger.post("/api/join", json={"code": PIN}).json["error"]
        assert owner.post("/api/join/new-code", json={"pin": PIN}).status_code == 200
        assert shlex.split(owner.get("/api/device").json["pin_command"]) == ["umpire", "pin", "--data", str(tmp_path)]


def test_the_dies_faces_let_in_only_the_phone_that_repeats_them():
    shown = []
    die = DieCode(lambda faces, seconds: shown.append(list(faces)))
    with open_table(needs_proof=True, die=die) as table:
        stranger, ana, late = (phone(table.app, f"192.168.1.{host}") for host in (66, 7, 8))

        def tap(client, faces):
            return client.post("/api/join/die", json={"faces": faces}).status_code

        assert [tap(stranger, []) for _ in range(GUESSES_AT_ONCE + 1)][-2:] == [403, 429]
        stranger.post("/api/join/ask", json={"name": "Eve"})
        die.show()
        (faces,) = shown
        assert {tap(stranger, faces) for _ in range(20)} == {429}
        assert (tap(ana, faces[:-1]), tap(ana, faces), tap(late, faces)) == (403, 200, 403)
        assert [is_in_room(client) for client in (stranger, ana, late)] == [False, True, False]
        assert shown[-1] == []


@pytest.mark.parametrize(
    ("misses", "seconds", "works"), [(4, 89, True), (proofs.DIE_MISSES, 0, False), (0, proofs.DIE_CODE_S + 1, False)]
)
def test_the_dies_faces_run_out(misses, seconds, works):
    shown, now = [], 0
    die = DieCode(lambda faces, seconds: shown.append(faces), lambda: now)
    die.show()
    assert not any(die.redeem([0]) for _ in range(misses))
    now = seconds
    assert die.redeem(shown[0]) == works


def test_a_yes_lets_in_the_one_who_asked_and_only_a_device_in_the_room_gives_it(table):
    player, watcher = phone(table.app, code=table.code), phone(table.app)
    table.start("Ana", "Ben")
    gran, stranger = phone(table.app, "192.168.1.7"), phone(table.app, "192.168.1.66")
    hers, theirs = (client.post("/api/join/ask", json={"name": "Gran"}).json for client in (gran, stranger))
    first, second = player.get("/api/view").json["asking"]
    assert first == {"id": first["id"], "name": "Gran"}
    assert watcher.get("/api/view").json["asking"] == []
    yes = {"id": first["id"], "number": hers["number"]}
    assert player.post("/api/join/answer", json=yes | {"id": second["id"]}).status_code == 409
    assert watcher.post("/api/join/answer", json=yes).status_code == 403
    assert gran.post("/api/join/wait", json=hers).json == {"admitted": False}
    assert player.post("/api/join/answer", json=yes).status_code == 200
    assert stranger.post("/api/join/wait", json={"ticket": yes["id"]}).status_code == 410
    assert stranger.post("/api/join/wait", json=theirs).json == {"admitted": False}
    player.post("/api/join/answer", json={"id": second["id"], "number": None})
    assert stranger.post("/api/join/wait", json=theirs).json == {"error": "A player said no."}
    assert gran.post("/api/join/wait", json=hers).json == {"admitted": True}
    assert (is_in_room(gran), is_in_room(stranger), player.get("/api/view").json["asking"]) == (True, False, [])


def test_asking_all_the_time_shows_one_request_and_soon_none(table):
    player, stranger = phone(table.app, code=table.code), phone(table.app, "192.168.1.66")
    statuses = [stranger.post("/api/join/ask", json={"name": "Eve"}).status_code for _ in range(10)]
    assert (statuses.count(200), len(player.get("/api/view").json["asking"])) == (ASKS_AT_ONCE, 1)
    now = 0
    requests = JoinRequests(lambda: now)
    assert sum(bool(requests.open(str(address), "Eve")) for address in range(9)) == proofs.MAX_REQUESTS
    now = proofs.REQUEST_S
    assert requests.waiting() == []


def test_an_upload_is_refused_by_its_announced_size_and_a_form_gets_a_page(joined):
    client = joined()
    assert client.post("/api/records", headers={"Upload-Length": "99"}).status_code == 204
    refusal = client.post("/api/records", headers={"Upload-Length": str(10**12)})
    assert re.fullmatch(r"That file is larger than [\d,]+ MB\.", refusal.json["error"])
    page = client.post("/api/join/new-code", data={"pin": "1"}, headers={"Accept": "text/html,*/*;q=0.8"})
    assert (page.mimetype, "That is not the PIN." in page.text) == ("text/html", True)
