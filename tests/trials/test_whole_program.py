"""Every route of the running program: who gets in, what bad input does, and many commands at once."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from assistant import app
from assistant.games import GAMES
from assistant.panel import MockPanel
from trials.server import LOOPBACK, Phone
from web import guards

OPEN = {"/healthz", "/api/join", "/favicon.ico"}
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
        phone.join()
        phone.send(do="sit", name=name)
    phones[0].send(do="choose", game=game)
    assert phones[0].send(do="start")
    return phones


def filled(rule, part):
    return re.sub(r"<[^>]*>", part, rule.rule)


def test_during_a_game_a_stranger_is_refused_everywhere(program):
    umpire, rules = program
    seated(umpire)
    guarded = [rule for rule in rules if rule.rule not in OPEN and not rule.rule.startswith("/rules")]
    answers = {
        Phone(umpire.port).request(filled(rule, "1"), {} if "POST" in rule.methods else None)[0] for rule in guarded
    }
    assert len(guarded) > 30
    assert answers == {401}


def test_no_route_fails_on_bad_input_or_changes_the_game(program, caplog):
    umpire, rules = program
    ana, _ = seated(umpire)
    version = umpire.desk.current.version
    for rule in (rule for rule in rules if rule.rule not in SLOW):
        paths = {filled(rule, part) + query for part in PARTS for query in ("", "?what=%00&paper=x&at=board&draft=..")}
        for path, body in product(paths, BODIES if "POST" in rule.methods else [None]):
            assert ana.request(path, body)[0] < 500, (path, body)
    assert umpire.desk.current.version == version
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_watcher_is_given_no_secret_by_any_route(program, game):
    umpire, rules = program
    seated(umpire, game)
    watcher, view = Phone(umpire.port), umpire.desk.current
    watcher.join(umpire.code)
    secrets = [
        json.dumps(secret, sort_keys=True)
        for secret in view.json(view.snapshot.seats[0].device)["game"]["secrets"].values()
    ]
    secrets += [view.snapshot.match.tape.seed, view.snapshot.seats[0].device]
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
    assert umpire.desk.current.version == before["version"] + 1


def test_commands_and_presses_at_once_each_act_once(program):
    umpire, _ = program
    phones = [Phone(umpire.port) for _ in range(6)]
    for phone in phones:
        phone.join()
    with ThreadPoolExecutor(6) as taps:
        versions = list(taps.map(lambda at: phones[at].send(do="sit", name=f"Player {at}")["version"], range(6)))
        phones[0].send(do="start")
        list(taps.map(umpire.desk.press, ["roll"] * 6))
    phones[0].send(do="pause", on=True)
    assert max(versions) == 6
    assert [len(rolls) for rolls in umpire.desk.current.state.rolls.values()] == [1] * 6
