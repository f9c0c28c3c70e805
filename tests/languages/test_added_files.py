"""A language's file as people really name, save and mistype it. No mistake in it takes a page away."""

import pytest

from i18n import catalogs
from tests.browser.tables import open_table

ITALIAN = """
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "Rules"
msgstr "Così si gioca"

msgid "{name} is already at the table."
msgstr "{name} è già qui."
"""
ENGLISH = ("Rules", "Ana is already at the table.")


@pytest.fixture
def visit(tmp_path, monkeypatch):
    """Adds a file, and gives what a phone in Swiss Italian then reads: a page, and a refusal."""

    def forget():
        catalogs.catalog_files.cache_clear()
        catalogs.language.cache_clear()

    def with_file(name, content):
        (tmp_path / name).write_bytes(content)
        with open_table() as table:
            table.send("another", do="sit", name="Ana")
            client = table.app.test_client()
            client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "it-CH"
            client.post("/api/join", json={})
            return client.get("/").text, client.post("/api/command", json={"do": "sit", "name": "Ana"}).json["error"]

    monkeypatch.setattr(catalogs, "FOLDERS", [tmp_path])
    forget()
    yield with_file
    forget()


@pytest.mark.parametrize(
    ("name", "content", "expected", "logged"),
    [
        ("it_CH.po", ITALIAN.replace("\n", "\r\n").encode("utf-8-sig"), ("Così si gioca", "Ana è già qui."), ""),
        (
            "it.po",
            ITALIAN.replace("{name} è", "{name è").encode(),
            ("Così si gioca", ENGLISH[1]),
            "it.po:8: the places",
        ),
        ("it.po", ITALIAN.encode("cp1252"), ENGLISH, "it.po has to be saved as UTF-8"),
        ("it.po", ITALIAN.replace("!=", "=").encode(), ENGLISH, "it.po cannot be read: invalid token in plural form"),
        ("it - Copy.po", ITALIAN.encode(), ENGLISH, "it - Copy.po is left out"),
        ("it.old.po", ITALIAN.encode(), ENGLISH, "it.old.po is left out"),
    ],
    ids=["Poedit on Windows", "brace", "ANSI", "plural", "copy", "old"],
)
def test_what_can_be_used_is_used_and_the_log_names_the_rest(visit, caplog, name, content, expected, logged):
    page, refusal = visit(name, content)
    assert f">{expected[0]}</a>" in page
    assert refusal == expected[1]
    assert logged in caplog.text
