"""What a release stored opens whole in this one. Never change a file in tests/stored: add one for each new shape."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from assistant.games import GAMES
from assistant.referee import Referee
from assistant.referee.view import prompt_id
from assistant.storage.history import History
from assistant.storage.journal import Journal
from assistant.storage.journal.database import SCHEMA_VERSION

STORED = Path(__file__).parent / "stored"


@pytest.fixture(params=sorted(STORED.glob("journal-*.sqlite.xz")), ids=lambda path: path.name)
def referee(request, tmp_path):
    """Each journal has one unfinished game of each kind, and a finished Zoink!. One device, "table", has all seats."""
    path = tmp_path / "journal.sqlite"
    path.write_bytes(lzma.decompress(request.param.read_bytes()))
    return Referee(GAMES, Journal(path), lambda: 0.0)


def test_migrating_changes_no_event_and_ends_in_the_newest_schema(tmp_path):
    def read(query):
        with closing(sqlite3.connect(path)) as db:
            return db.execute(query).fetchall()

    path = tmp_path / "journal.sqlite"
    path.write_bytes(lzma.decompress((STORED / "journal-2.sqlite.xz").read_bytes()))
    events, schema = read("SELECT * FROM events"), "SELECT type, name FROM sqlite_master ORDER BY name"
    Journal(path).close()
    assert (read("PRAGMA user_version"), read("SELECT * FROM events")) == ([(SCHEMA_VERSION,)], events)
    assert read(schema) == Journal(None)._db.execute(schema).fetchall()


def test_every_step_of_every_game_can_be_shown(referee):
    games = History(referee.store).overview()["games"]
    assert sorted(game["game"] for game in games) == ["zoink", "zoink", "zoo", "zoob"]
    for game in games:
        steps = History(referee.store).record(game["id"])["steps"]
        assert len(steps) > 10
        assert all(History(referee.store).moment(step["version"])["table"] for step in steps)


@pytest.mark.parametrize("name", ["zoink", "zoob", "zoo"])
def test_an_unfinished_game_plays_on_with_its_own_box(referee, name):
    games = History(referee.store).overview()["games"]
    referee.send(
        "table", {"do": "resume", "game": next(g["id"] for g in games if g["game"] == name and not g["result"])}
    )
    view = referee.view
    assert isinstance(view.game, GAMES[name])
    assert len(view.json("table")["game"]["secrets"]) == 3
    prompt, move = next((p, m) for p in view.prompts if (m := view.game.bot(view.state, p, Random(1))))
    referee.send("table", {"do": "answer", "prompt": prompt_id(view.snapshot.match, prompt), "value": move.value})
    assert referee.view.version > view.version or referee.view.call


@pytest.mark.parametrize("path", sorted(STORED.glob("export-*.json.xz")), ids=lambda path: path.name)
def test_an_exported_game_imports(path):
    referee = Referee(GAMES, Journal(None), lambda: 0.0)
    game = History(referee.store).import_game(lzma.decompress(path.read_bytes()))
    assert "wins" in History(referee.store).record(game)["result"]
