"""Every route of the running program: who gets in, what bad input does, and many commands at once."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from urllib.parse import quote, urlencode

import pytest

from assistant import app
from assistant.games import GAMES
from assistant.panel import MockPanel
from assistant.referee import RefereeThread
from assistant.storage import boxes
from tests.assistant.referee.tables import START, Table
from tests.assistant.test_app import eventually
from tests.games.zoink.positions import table as sighting
from tests.trials.mutations import fuzz, spoiled_json, spoiled_value
from tests.trials.test_fuzzing import small_box
from tools.trials.server import LOOPBACK, Phone
from web import guards

SLOW = ("/api/events", "/api/device/checks", "/api/device/panel/press")
"""These wait on purpose, and have tests of their own."""
PARTS = ["1", "0", "9" * 30, "%00", "..%2f..%2fkey.v1", "zoink", "%ff%fe", "photo-1"]
BODIES = [
    b"",
    b"null",
    b"[]",
    b"{}",
    b'{"do":{}}',
    b'{"pin":1}',
    b"\xff" * 99,
    b"[" * 9999,
    b"PK\x03\x04",
    b"\xff\xd8\xff",
]


@pytest.fixture
def program(tmp_path, monkeypatch):
    """The running umpire, and the rules of its routes."""
    apps = []
    monkeypatch.setattr(guards, "POSTS_AT_ONCE", 10**6)
    monkeypatch.setattr(app, "create_app", lambda *a, make=app.create_app, **k: apps.append(make(*a, **k)) or apps[0])
    with app.running(tmp_path, host=LOOPBACK, port=0, camera=None, panel=MockPanel, seed="trial") as umpire:
        yield umpire, [rule for rule in apps[0].url_map.iter_rules() if rule.endpoint != "static"]


def seated(umpire, game="zoink"):
    phones = [Phone(umpire.port) for _ in range(2)]
    for phone, name in zip(phones, ("Ana", "Ben"), strict=True):
        phone.join(umpire.code)
        phone.send(do="sit", name=name)
    phones[0].send(do="choose", game=game)
    assert phones[0].send(do="start")
    return phones


def filled(rule, part):
    return re.sub(r"<[^>]*>", part, rule.rule)


def test_no_route_fails_on_bad_input_or_changes_the_game(program, caplog):
    umpire, rules = program
    ana, _ = seated(umpire)
    version = umpire.referee_thread.current.version
    for rule in (rule for rule in rules if rule.rule not in SLOW):
        paths = {filled(rule, part) + query for part in PARTS for query in ("", "?what=%00&paper=x&at=board&draft=..")}
        for path, body in product(paths, BODIES if "POST" in rule.methods else [None]):
            assert ana.request(path, body)[0] < 500, (path, body)
    assert umpire.referee_thread.current.version == version
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


CORNERS = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]]
EDITS = [
    {"do": "rename", "name": "Ours"},
    {"do": "measure", "mm": 180},
    {"do": "place", "at": [0.5, 0.5], "space": 3},
    {"do": "call", "space": 3, "kind": "free"},
    {"do": "link", "one": 3, "other": 9, "on": True},
    {"do": "pieces", "pieces": {"red": 9}},
    {"do": "write", "card": 1, "name": "Barn", "pieces": {"red": 2}, "wild": False},
    {"do": "mark", "tile": 1, "colors": ["red", "blue"], "stars": [1, 2], "paths": [["e", "w"]], "start": False},
    {"do": "remove", "part": "space", "id": 5},
    {"do": "recut", "part": "tile", "corners": CORNERS, "id": 1},
    {"do": "undo"},
]
FORMS = [
    ("/api/join", {"code": "BCDF"}),
    ("/api/command", {"do": "rewind", "version": 4}),
    ("/api/command", {"do": "claim", "seat": "2"}),
    ("/api/teach", {"do": "begin", "game": "zoo"}),
    ("/api/teach/remove", {"do": "forget", "kind": "pawn", "name": "pink", "pin": "1234"}),
    ("/api/device/panel/light", {"lamp": "center"}),
    ("/api/device/pin", {"pin": "1234"}),
    ("/api/device/wifi", {"pin": "1234", "name": "Home", "password": "password"}),
    ("/api/device/shutdown", {"pin": "1234"}),
    ("/api/device/bundle", {"pin": "1234"}),
]
"""No PIN is set, so none of the owner's forms gets through to this computer."""
QUERY = {"page": 1, "at": "card", "card": 1, "kind": "pawn", "name": "pink", "what": "none", "paper": "a4"}


def test_no_route_fails_on_a_spoiled_request(program, caplog):
    umpire, rules = program
    ana, _ = seated(umpire)
    forms, rules = list(FORMS), [rule for rule in rules if rule.rule not in SLOW]
    for game in ("zoob", "zoo"):
        ana.request("/api/teach/import", boxes.pack(small_box(game)))
        eventually(lambda: not ana.get("/api/teach")["work"]["running"])
    keys = [
        ana.request("/api/teach", {"do": "correct", "box": box["id"]})[1]["open"]
        for box in ana.get("/api/teach")["boxes"]
    ]
    forms += [(f"/api/teach/drafts/{key}", edit) for key in keys for edit in EDITS]
    parts, statuses = [*keys, umpire.referee_thread.current.snapshot.match.id, 0, "zoo"], set()

    def ask(random):
        path, form = random.choice(forms)
        statuses.add(ana.request(path, spoiled_json(json.dumps(form).encode(), random))[0])
        rule, query = random.choice(rules), spoiled_value(QUERY | {"draft": keys[0]}, random)
        part = random.choice(parts) if random.random() < 0.7 else spoiled_value(0, random)
        path = f"{filled(rule, quote(str(part)))}?{urlencode(query) if isinstance(query, dict) else ''}"
        statuses.add(ana.request(path, b"{}" if "POST" in rule.methods else None)[0])
        assert max(statuses) < 500

    fuzz(ask, 120)
    assert {200, 400, 403, 404, 409} <= statuses
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_watcher_is_given_no_secret_by_any_route(program, game):
    umpire, rules = program
    seated(umpire, game)
    watcher, view = Phone(umpire.port), umpire.referee_thread.current
    watcher.join(umpire.code)
    secrets = [
        json.dumps(secret, sort_keys=True)
        for secret in view.json(view.snapshot.seats[0].device)["game"]["secrets"].values()
        if secret
    ]
    secrets += [view.snapshot.match.rng.seed, view.snapshot.seats[0].device]
    for rule in (rule for rule in rules if rule.rule not in SLOW and rule.rule != "/api/command"):
        _, reply = watcher.request(filled(rule, str(view.snapshot.match.id)), {} if "POST" in rule.methods else None)
        text = reply.decode(errors="replace") if isinstance(reply, bytes) else json.dumps(reply, sort_keys=True)
        assert [secret for secret in secrets if secret in text] == [], rule


def test_the_same_answer_from_many_taps_at_once_acts_once(program):
    umpire, _ = program
    ana, _ = seated(umpire)
    before = ana.get("/api/view")
    prompt = before["game"]["prompts"][0]["id"]
    with ThreadPoolExecutor(12) as taps:
        replies = list(taps.map(lambda _: ana.send(do="answer", prompt=prompt, value="roll"), range(12)))
    assert sum(reply is not None for reply in replies) == 1
    assert umpire.referee_thread.current.version == before["version"] + 1


def test_camera_button_and_phone_at_once_make_one_move_in_one_order():
    table = Table.playing("gain1", "skip")
    table.press("roll", START)
    before, referee_thread, moved = table.view.version, RefereeThread(table.referee), "rbg | rrbg | rbbg | rbgg"
    answer = {"do": "answer", "prompt": table.prompt_id("Ana", "effect"), "value": {"take": {"red": 1}}}
    deeds = [
        lambda: referee_thread.see(sighting(moved, 9.0)),
        lambda: referee_thread.press("confirm"),
        lambda: referee_thread.send("Ana", answer),
    ]
    versions = []
    referee_thread.listeners.append(lambda view: versions.append(view.version))
    referee_thread.start()
    with ThreadPoolExecutor(3) as hands:
        list(hands.map(lambda deed: deed(), deeds))
    referee_thread.send("Ana", {"do": "pause", "on": False})
    referee_thread.stop()
    assert (table.tracks(moved), table.turn) == (True, 1)
    assert sorted(versions) == versions
    assert table.journal.version == versions[-1] > before


def test_commands_and_presses_at_once_each_act_once(program):
    umpire, _ = program
    phones = [Phone(umpire.port) for _ in range(6)]
    for phone in phones:
        phone.join()
    with ThreadPoolExecutor(6) as taps:
        versions = list(taps.map(lambda at: phones[at].send(do="sit", name=f"Player {at}")["version"], range(6)))
        phones[0].send(do="start")
        list(taps.map(umpire.referee_thread.press, ["roll"] * 6))
    phones[0].send(do="pause", on=True)
    assert max(versions) == 6
    assert [len(rolls) for rolls in umpire.referee_thread.current.state.rolls.values()] == [1] * 6
