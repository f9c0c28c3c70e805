"""Which language a device gets."""

import json

import pytest

from tests.browser.tables import open_table
from tests.languages.pseudo import CODE, pseudo, pseudo_language

TOO_FEW = "This game needs at least 2 players."


@pytest.fixture(scope="module", autouse=True)
def fifth_language():
    with pseudo_language():
        yield


@pytest.fixture
def client():
    with open_table() as table:
        client = table.app.test_client()
        client.post("/api/join", json={})
        yield client


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        ("", "en"),
        ("*", "en"),
        ("xx", "en"),
        ("eo-AT,en;q=0.9", CODE),
        ("en;q=0.5, EO", CODE),
        ("eo;q=0", "en"),
        ("xx, en-GB;q=0.9, eo;q=0.8", "en"),
        ("../../eo, ÿ;q=x", "en"),
    ],
)
def test_pages_json_streams_and_refusals_follow_the_browser(client, wishes, code):
    headers, expected = {"Accept-Language": wishes}, pseudo(TOO_FEW) if code == CODE else TOO_FEW
    assert f'<html lang="{code}"' in client.get("/", headers=headers).text
    assert client.get("/api/view", headers=headers).json["lobby"]["problems"] == [expected]
    assert client.post("/api/command", json={"do": "start"}, headers=headers).json == {"error": expected}
    with client.get("/api/events", headers=headers) as stream:
        first = next(chunk for chunk in stream.response if chunk.startswith(b"data:"))
    assert json.loads(first[5:])["lobby"]["problems"] == [expected]
    assert client.get("/api/view").json["lobby"]["problems"] == [TOO_FEW]


def test_the_choice_in_the_menu_outranks_the_browser_and_leads_back_to_this_site(client):
    reply = client.post("/language", data={"language": CODE, "back": "//elsewhere.example/history?page=2"})
    assert reply.location == "/elsewhere.example/history?page=2"
    assert client.get("/api/view", headers={"Accept-Language": "en"}).headers["Content-Language"] == CODE
    assert client.post("/language", data={"language": "xx"}).status_code == 400


def test_a_script_brings_its_own_translations_and_is_cached_by_language(client):
    english = client.get("/static/colors.js")
    headers = {"Accept-Language": CODE, "If-None-Match": english.headers["ETag"]}
    other = client.get("/static/colors.js", headers=headers)
    assert pseudo("purple") in other.text
    assert pseudo("Roll") not in other.text
    assert "translations" not in english.text
    assert (
        client.get("/static/colors.js", headers=headers | {"If-None-Match": other.headers["ETag"]}).status_code == 304
    )
