"""The files that release 0.1.0 stored open whole in the running program. Never change one of them."""

import io
import json
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

import firmware_cfg
from assistant import app
from assistant.cli import main
from assistant.games import GAMES
from assistant.storage import boxes
from assistant.storage.library import Library
from tests.browser.tables import PIN

RELEASED = Path(__file__).parent / "stored" / "0.1.0"
BACKUP, EXPORT = ((RELEASED / name).read_bytes() for name in ("backup.zip", "zoink-game.json"))
OWNER = {"Umpire-Pin": PIN}


@pytest.fixture
def running(monkeypatch):
    """Starts the whole program on a folder, and gives the owner's phone."""
    apps, create_app = [], app.create_app

    def with_our_pin(*parts, **options):
        apps.append(create_app(*parts, **options | {"check_pin": lambda *_: None}))
        return apps[-1]

    @contextmanager
    def start(data):
        with app.running(data, host="127.0.0.1", port=0, camera=None) as umpire:
            phone = apps[-1].test_client()
            phone.post("/api/join", json={"code": umpire.code})
            yield umpire, phone

    monkeypatch.setattr(app, "create_app", with_our_pin)
    return start


def unpacked(folder):
    zipfile.ZipFile(RELEASED / "data.zip").extractall(folder)
    return folder


def in_backup(name):
    return zipfile.ZipFile(io.BytesIO(BACKUP)).read(name)


def backed_up_games():
    return [json.loads(in_backup(name)) for name in json.loads(in_backup("backup.json"))["games"]]


def assert_has(umpire, phone, files, more=0):
    """Every step with its time, news, scores and state, and the last one and its box's pictures through the pages."""
    listed = {game["at"]: game for game in umpire.history.overview()["games"]}
    assert len(listed) == len(files) + more
    for file in files:
        game, steps = listed[file["steps"][-1]["at"]], file["steps"]
        assert {key: game[key] for key in ("game", "players", "winners")} == {
            key: file["summary"][key] if key == "game" else tuple(file["summary"][key])
            for key in ("game", "players", "winners")
        }
        stored = [
            json.loads(entry.snapshot)["match"] for entry in umpire.referee_thread.store.journal.entries(game["id"])
        ]
        assert [match["state"] for match in stored] == [step["snapshot"]["match"]["state"] for step in steps]
        assert phone.get(f"/history/{game['id']}").status_code == 200
        for index, step in enumerate(steps):
            shown = phone.get(f"/api/records/{game['id']}/{index}").json
            assert (shown["news"], shown["scores"]) == (step["event"].get("news", []), step["event"].get("scores", {}))
            assert shown["table"]
        if digest := stored[0]["box"]:
            for name, picture in boxes.unpack(in_backup(f"boxes/{digest}.zip")).pictures.items():
                assert phone.get(f"/api/records/{game['id']}/pictures/{name}").data == picture


def assert_has_the_box(folder):
    library = json.loads(in_backup("backup.json"))["library"]
    assert {key: box.digest for key, box in Library(folder, GAMES).assets.boxes.items()} == library != {}


def test_the_data_folder_opens_whole_and_knows_its_own_backup_and_export(tmp_path, running):
    with running(unpacked(tmp_path)) as (umpire, phone):
        assert_has(umpire, phone, backed_up_games(), more=1)
        view = umpire.referee_thread.current
        assert (view.game.name, bool(view.prompts)) == ("zoo", True)
        assert len(umpire.history.record(view.snapshot.match.id)["steps"]) == 41
        assert (
            umpire.referee_thread.send(view.snapshot.seats[0].device, {"do": "end", "game": view.snapshot.match.id})
            is None
        )
        report = phone.post("/api/backup/restore", data=BACKUP, headers=OWNER).json["report"]
        assert (report[0], report[2][:21]) == ("Games: 5 here already.", "Boxes: 1 here already")
        assert "already" in phone.post("/api/records", data=EXPORT).json["error"]
    assert_has_the_box(tmp_path)


def test_released_games_give_their_players_profiles_which_can_be_renamed(tmp_path, running):
    with running(unpacked(tmp_path)) as (_, phone):
        players = phone.get("/api/players").json["players"]
        assert sorted((player["name"], player["picture"]) for player in players) == [("Ana", "fox"), ("Ben", "frog")]
        assert [seat["picture"] for seat in phone.get("/api/view").json["seats"]] == ["fox", "frog"]
        phone.post("/api/players/edit", json={"name": "Ben", "new_name": "<Benno>", "picture": "dog"})
        page = phone.get("/history").text
        assert ("&lt;Benno&gt; wins" in page, "Ben wins" in page, "Best zoo" in page) == (True, False, True)
        assert phone.get("/history/creations").status_code == 200


def test_the_command_exports_from_a_folder_that_has_not_been_migrated(tmp_path):
    game = (
        next(name for name in json.loads(in_backup("backup.json"))["games"])
        .removeprefix("games/")
        .removesuffix(".json")
    )
    exported = CliRunner().invoke(main, ["export", game, "--data", str(unpacked(tmp_path))]).stdout_bytes
    assert json.loads(exported)["summary"] == json.loads(EXPORT)["summary"]


def test_the_backup_restores_whole_and_so_does_a_new_backup_of_it(tmp_path, running):
    with running(tmp_path / "first") as (umpire, phone):
        report = phone.post("/api/backup/restore", data=BACKUP, headers=OWNER).json["report"]
        assert "An earlier Umpire made this backup, and left out photos and half-taught boxes." in report
        again = phone.post("/backup", headers=OWNER).data
    with running(tmp_path / "second") as (umpire, phone):
        assert phone.post("/api/backup/restore", data=again, headers=OWNER).json["report"][0] == "Games: 5 added."
        assert_has(umpire, phone, backed_up_games())
    assert_has_the_box(tmp_path / "second")


def test_the_exported_game_imports(tmp_path, running):
    with running(tmp_path) as (umpire, phone):
        game = phone.post("/api/records", data=EXPORT).json["id"]
        assert_has(umpire, phone, [json.loads(EXPORT)])
        assert phone.get(f"/api/records/{game}").json["result"] == json.loads(EXPORT)["summary"]["result"]


def test_the_settings_open():
    assert firmware_cfg.load(RELEASED / "hardware.toml") == firmware_cfg.parse(firmware_cfg.default_text())
