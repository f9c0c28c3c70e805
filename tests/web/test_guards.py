import json

import pytest
from flask import Blueprint
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.browser.tables import PIN, open_table
from web import access, guards
from web.app import Page
from web.inputs import current_device

SIT = {"do": "sit", "name": "Ana"}
quick = settings(derandomize=True, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck))


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("192.168.1.20", "10.42.0.1:8080", "[fe80::1]:80", "umpire", "UMPIRE.local.")),
        *((host, 200) for host in ("umpire.fritz.box", "pi.home.arpa", "pi.lan:8000", "games.example.org")),
        *((host, 421) for host in ("example.org", "local.example.org", "10.0.0.1.example.org", "notfritz.box")),
        *((host, 421) for host in ("", "a b", "umpire@example.org", "umpire:x", "example.org.")),
    ],
)
def test_only_home_names_and_named_hosts_are_answered(host, status):
    with open_table(host_names=["Games.example.org"]) as table:
        client = table.app.test_client(use_cookies=False)
        assert client.get("/healthz", environ_overrides={"HTTP_HOST": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.org"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_cannot_send_commands(table, joined, headers):
    client = joined()
    assert client.post("/api/command", json=SIT, headers=headers).status_code == 403
    assert table.view["seats"] == []
    assert client.post("/api/command", json=SIT, headers={"Origin": "http://localhost"}).status_code == 200


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"", 400, "not JSON"),
        (b'{"do": "sit", "name": "\xff"}', 400, "not JSON"),
        (b'{"do": "sit", "name": "\\ud800"}', 400, "not JSON"),
        (b'{"do": "undo", "step": NaN}', 400, "not JSON"),
        (b"9" * 5000, 400, "not JSON"),
        (b"[" * 30_000 + b"]" * 30_000, 400, "JSON"),
        (b"[" * 13 + b"]" * 13, 400, "12 levels"),
        (b"[" * 12 + b"]" * 12, 409, "do not understand"),
        (b" " * 70_000, 413, "65536 bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_is_refused_by_its_cause(joined, body, status, words):
    response = joined().post("/api/command", data=body, content_type="application/json")
    assert response.status_code == status
    assert words in response.json["error"]


def test_commands_are_json_with_or_without_a_byte_order_mark(joined):
    body = json.dumps(SIT).encode("utf-8-sig")
    assert joined().post("/api/command", data=body, content_type="text/plain").status_code == 415
    assert joined().post("/api/command", data=body, content_type="application/json").status_code == 200


def test_one_device_cannot_use_up_anothers_commands(monkeypatch):
    monkeypatch.setattr(guards, "POSTS_AT_ONCE", 3)
    monkeypatch.setattr(guards, "POSTS_A_SECOND", 0)
    with open_table() as table:
        eager, other = table.app.test_client(), table.app.test_client()
        eager.get("/")
        other.get("/")
        codes = [eager.post("/api/command", json={"do": "choose"}).status_code for _ in range(4)]
        assert codes == [200, 200, 200, 429]
        assert other.post("/api/command", json=SIT).status_code == 200


@pytest.mark.parametrize("path", ["/", "/healthz", "/nowhere", "/static/dom.js"])
def test_every_response_has_the_content_policy(table, path):
    with table.app.test_client().get(path) as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_an_added_page_is_in_the_menu_but_refused_until_it_has_a_level(monkeypatch):
    routes = Blueprint("extra", __name__)
    routes.post("/extra", endpoint="act")(lambda: {"device": current_device()})
    with open_table(pages=[Page("Extra", "/extra", routes)]) as table:
        client, stranger = table.app.test_client(), table.app.test_client()
        assert '<a href="/extra">Extra</a>' in client.get("/").text
        assert client.post("/extra", json={"pin": PIN}).status_code == 403
        monkeypatch.setitem(access._LEVELS, "extra.act", access.Level.JOINED)
        assert stranger.post("/extra").status_code == 401
        assert len(client.post("/extra").json["device"]) == 32


def test_no_request_is_a_server_error(table, joined):
    table.start("Ana", "Ben")
    clients = [joined(), table.app.test_client()]
    prefixes = ["/", "/rules/", "/static/", "/history/", "/api/", "/api/pictures/", "/api/records/", "/api/records/3/"]
    latin = st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=30)
    names = st.sampled_from(["Accept", "Accept-Encoding", "Cookie", "Range", "Origin", "If-None-Match", "Content-Type"])

    @quick
    @given(
        st.sampled_from(["GET", "HEAD", "POST", "OPTIONS", "DELETE"]),
        st.sampled_from(prefixes),
        st.one_of(st.text(max_size=20), st.integers().map(str), st.sampled_from(["", "9" * 5000, "dom.js", "\0"])),
        st.text(max_size=10),
        st.dictionaries(names, latin),
    )
    def ask(method, prefix, rest, code, headers):
        path = (prefix + rest).encode().decode("latin-1")
        for client in clients:
            options = {"query_string": {"code": code}, "headers": headers, "environ_overrides": {"PATH_INFO": path}}
            with client.open(method=method, **options) as response:
                assert response.status_code < 500

    ask()


def test_no_command_is_a_server_error(monkeypatch, caplog):
    monkeypatch.setattr(guards, "POSTS_AT_ONCE", 10_000)
    scalars = st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=30))
    values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4)
    fields = st.sampled_from(["name", "seat", "game", "options", "pieces", "prompt", "value", "step", "on", "code"])
    verbs = st.sampled_from(["sit", "leave", "claim", "choose", "start", "answer", "undo", "pause", "end", "resume"])
    with open_table() as table:
        client = table.app.test_client()
        client.get("/")

        @quick
        @given(
            values | st.builds(lambda do, rest: {"do": do, **rest}, verbs, st.dictionaries(fields, values, max_size=2))
        )
        def send(body):
            for path in ("/api/command", "/api/join"):
                response = client.post(path, data=json.dumps(body), content_type="application/json")
                assert response.status_code in (200, 400, 409)

        send()
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
