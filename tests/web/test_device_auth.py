import pytest

from assistant.storage.history import History
from tests.browser.tables import KEY, open_table
from web.access import Level, needed_level
from web.app import create_app
from web.device_auth import GUESSERS, GUESSES_AT_ONCE
from web.rates import MAX_KEYS, RateLimiter


def test_opening_a_page_in_the_lobby_joins(table):
    client = table.app.test_client()
    assert client.get("/api/view").status_code == 401
    cookie = client.get("/").headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert client.get("/api/view").json["phase"] == "lobby"


def test_during_a_game_a_stranger_gets_the_join_page_and_nothing_else(table):
    table.start("Ana", "Ben")
    client = table.app.test_client()
    for rule in table.app.url_map.iter_rules():
        if needed_level(rule.endpoint) is not Level.ANYONE:
            path = rule.build(dict.fromkeys(rule.arguments, 1))[1]
            response = client.open(path, method="POST" if "POST" in rule.methods else "GET", json={})
            assert response.status_code == 401, path
            assert table.code not in response.text
            assert "Ana" not in response.text
    assert "Come in" in client.get("/").text
    assert table.code not in client.get("/rules/zoink").text
    assert client.get("/healthz").json == {"ok": True, "game": "zoink", "version": table.view["version"]}


@pytest.mark.parametrize("typed", [str, str.lower, " ".join, lambda code: "".join(chr(ord(c) + 0xFEE0) for c in code)])
def test_the_code_lets_a_phone_in_however_it_is_typed(table, typed):
    table.start("Ana", "Ben")
    client = table.app.test_client()
    response = client.get("/screen", query_string={"code": typed(table.code)})
    assert (response.status_code, response.location) == (303, "/screen")
    assert client.get("/api/view").status_code == 200


def guess(table, code, address="192.168.1.7"):
    return table.app.test_client().post("/api/join", json={"code": code}, environ_base={"REMOTE_ADDR": address})


def test_guessing_is_limited_but_right_codes_are_not(table):
    table.start("Ana", "Ben")
    assert {guess(table, table.code).status_code for _ in range(30)} == {200}
    assert {guess(table, "AAAA").status_code for _ in range(GUESSES_AT_ONCE)} == {403}
    assert guess(table, table.code).status_code == 429
    assert guess(table, table.code, "192.168.1.8").status_code == 200


def test_guessing_is_limited_over_all_addresses(table):
    table.start("Ana", "Ben")
    codes = [guess(table, "AAAA", f"192.168.1.{host}").status_code for host in range(50)]
    assert codes.count(403) == GUESSERS * GUESSES_AT_ONCE


def test_the_owners_pin_stands_in_for_the_code():
    with open_table(needs_proof=True) as table:
        table.start("Ana", "Ben")
        assert guess(table, "1111").json == {"error": "That is not the PIN."}
        assert guess(table, "2468").status_code == 200


def test_the_demo_needs_no_code():
    with open_table(demo=True) as table:
        table.start("Ana", "Ben")
        assert table.app.test_client().get("/").status_code == 200


def test_a_seat_outlasts_the_server_but_not_a_changed_cookie_or_key(table):
    client = table.app.test_client(use_cookies=False)
    cookie = client.get("/").headers["Set-Cookie"].split(";")[0]
    client.post("/api/command", json={"do": "sit", "name": "Ana"}, headers={"Cookie": cookie})

    def view(key, cookie):
        return (
            create_app(table.referee_thread, History(table.referee_thread.store, table.referee_thread.call), key)
            .test_client(use_cookies=False)
            .get("/api/view", headers={"Cookie": cookie})
        )

    assert view(KEY, cookie).json["seats"][0]["yours"]
    assert view(KEY, cookie.replace("=I", "=J")).status_code == 401
    assert view(b"another key", cookie).status_code == 401


def test_a_rate_limiter_refills_and_stays_small():
    now = 0.0
    limiter = RateLimiter(2, 0.5, lambda: now)
    assert [limiter.take("a") for _ in range(3)] == [True, True, False]
    now = 2.0
    assert [limiter.take("a") for _ in range(2)] == [True, False]
    for key in range(MAX_KEYS):
        limiter.take(str(key))
    assert limiter.take("a")
