"""The files that release 0.1.0 stored open whole in the running program. Never change one of them."""

import json
import zipfile
from pathlib import Path

import firmware_cfg
from assistant import app
from assistant.games import GAMES
from assistant.storage.backup import Backups
from assistant.storage.history import History
from assistant.storage.library import Library

RELEASED = Path(__file__).parent / "stored" / "0.1.0"


def running(data):
    return app.running(data, host="127.0.0.1", port=0, camera=None)


def backed_up_games():
    with zipfile.ZipFile(RELEASED / "backup.zip") as backup:
        return [json.loads(backup.read(name)) for name in json.loads(backup.read("backup.json"))["games"]]


def assert_has_every_game(history, *more):
    expected = sorted([*((game["summary"]["game"], len(game["steps"])) for game in backed_up_games()), *more])
    records = [history.record(game["id"]) for game in history.overview(1)["games"]]
    assert sorted((record["game"], len(record["steps"])) for record in records) == expected
    assert all(history.moment(step["version"])["table"] for record in records for step in record["steps"])


def test_the_data_folder_opens_with_its_games_its_box_and_the_game_under_way(tmp_path):
    zipfile.ZipFile(RELEASED / "data.zip").extractall(tmp_path)
    with running(tmp_path) as umpire:
        assert_has_every_game(umpire.history, ("zoo", 41))
        assert (umpire.desk.current.game.name, bool(umpire.desk.current.prompts)) == ("zoo", True)
    assert len(Library(tmp_path, GAMES).assets.boxes) == 1


def test_the_backup_restores_its_games_and_its_box(tmp_path):
    with running(tmp_path) as umpire:
        library = Library(tmp_path, GAMES)
        Backups(umpire.desk.store, History(umpire.desk.store, umpire.desk.call), library, umpire.desk.announce).restore(
            (RELEASED / "backup.zip").read_bytes()
        )
        assert_has_every_game(umpire.history)
        assert len(library.assets.boxes) == 1


def test_the_exported_game_imports(tmp_path):
    exported = (RELEASED / "zoink-game.json").read_bytes()
    with running(tmp_path) as umpire:
        record = umpire.history.record(umpire.history.import_game(exported))
    assert len(record["steps"]) == len(json.loads(exported)["steps"])
    assert record["result"] == json.loads(exported)["summary"]["result"]


def test_the_settings_open():
    assert firmware_cfg.load(RELEASED / "hardware.toml") == firmware_cfg.parse(firmware_cfg.default_text())
