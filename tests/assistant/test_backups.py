import io
import zipfile
from contextlib import contextmanager
from random import Random

import pytest

from assistant.games import GAMES
from assistant.referee import Referee, RefereeThread
from assistant.referee.view import prompt_id
from assistant.storage import boxes
from assistant.storage.backup import Backups
from assistant.storage.history import History
from assistant.storage.journal import Journal
from assistant.storage.library import Library
from tests.browser.tables import PIN, make_app
from vision.sightings import Shade
from web.app import Page
from web.backups import backup_pages

PINK = Shade("pink", "pyramid", ((0.7, 0.5, 0.9),))


@contextmanager
def home(folder, editions=None):
    folder.mkdir(exist_ok=True)
    library = Library(folder, GAMES)
    desk = RefereeThread(Referee(GAMES, Journal(None), lambda: 0.0, editions, seed="backups"))
    desk.start()
    try:
        yield desk, library, Backups(desk.store, History(desk.store, desk.call), library, desk.announce)
    finally:
        desk.stop()


def play(desk, game, moves):
    """Start a game and put it away after some moves."""
    for name in ("Ana", "Ben"):
        desk.send("phone", {"do": "sit", "name": name})
    assert desk.send("phone", {"do": "choose", "game": game}) is None
    assert desk.send("phone", {"do": "start"}) is None
    go_on(desk, moves)
    state = desk.current.state
    desk.send("phone", {"do": "end", "game": desk.current.snapshot.match.id})
    return state


def go_on(desk, moves):
    random = Random(1)
    for _ in range(moves):
        view = desk.current
        if view.call:
            assert desk.send("phone", {"do": "answer", "prompt": view.call.id, "value": "yes"}) is None
        elif view.prompts:
            prompt, move = next((p, m) for p in view.prompts if (m := view.game.bot(view.state, p, random)))
            command = {"do": "answer", "prompt": prompt_id(view.snapshot.match, prompt), "value": move.value}
            assert desk.send("phone", command) is None


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    with home(tmp_path_factory.mktemp("old")) as (desk, library, backups):
        states = {game: play(desk, game, 12) for game in GAMES}
        library.save_box("ours", boxes.shipped(GAMES)["zoob"])
        library.save_color(PINK)
        return backups.make(), states


def test_a_restored_backup_has_every_game_to_play_on_and_restores_once(backup, tmp_path):
    content, states = backup
    with home(tmp_path) as (desk, library, backups):
        assert (backups.restore(content), backups.restore(content)) == (3, 0)
        assert (list(library.assets.boxes), library.assets.shades) == (["ours"], (PINK,))
        for game in backups.games():
            assert desk.send("phone", {"do": "resume", "game": game["id"]}) is None
            assert desk.current.state == states[game["game"]]
            for seat in "12":
                desk.send("phone", {"do": "claim", "seat": seat})
            go_on(desk, 4)
            desk.send("phone", {"do": "end", "game": game["id"]})


def test_a_backup_with_one_bad_game_changes_nothing(backup, tmp_path):
    spoiled = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(backup[0])) as source, zipfile.ZipFile(spoiled, "w") as target:
        last = [name for name in source.namelist() if name.startswith("games/")][-1]
        for name in source.namelist():
            target.writestr(name, b"{}" if name == last else source.read(name))
    with home(tmp_path) as (desk, library, backups):
        for content in (spoiled.getvalue(), backup[0][:-99], b"", b"PK\x05\x06" + bytes(18)):
            with pytest.raises(ValueError, match="That file"):
                backups.restore(content)
        assert (desk.current.version, library.assets.boxes) == (0, {})


def test_the_page_needs_the_pin_and_gives_no_backup_during_a_game(backup, tmp_path):
    with home(tmp_path) as (desk, _, backups):
        page = Page("Backup", "/backup", backup_pages(backups))
        client = make_app(desk, pages=[page]).test_client()
        client.post("/api/join", json={})

        def post(do, pin=PIN, **more):
            return client.post("/backup", data={"do": do, "pin": pin, **more})

        assert [post(do, pin="0").status_code for do in ("download", "restore", "delete")] == [403] * 3
        assert "3 games were missing" in post("restore", file=(io.BytesIO(backup[0]), "b.zip")).text
        first, second, _ = (game["id"] for game in backups.games())
        version = desk.current.version
        assert post("delete", game=first).status_code == 200
        assert (len(backups.games()), desk.current.version) == (2, version + 1)
        assert post("download").mimetype == "application/zip"
        desk.send("phone", {"do": "resume", "game": second})
        assert "every secret" in post("download").text
        assert "on the table" in post("delete", game=second).text
