"""The whole program with a phone as its camera."""

import io
import json
import logging
import stat
import zipfile

import msgspec
import pytest

from assistant import app
from assistant.cli import run
from assistant.device.camera_choice import chosen_source
from assistant.device.doctor.bundle import bundle
from assistant.device.owner import Owner
from assistant.storage.records import Event
from firmware_cfg import CameraSettings, SettingsError, default_text, load
from tests.assistant.test_app import eventually
from tests.games.zoink.positions import mats, position
from tests.vision.cameras.phone_apps import MjpegApp, jpeg
from tests.vision.table import Table
from tools.trials.server import LOOPBACK, Phone

PASSWORD = "s3cret"


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def test_a_game_is_played_through_a_stream_that_drops_and_returns(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    table, phone = Table(), MjpegApp(None, ("ana", PASSWORD))

    def lay(color, origin, target):
        table.scene.remove(table.piece(origin, color))
        table.put(target, color)
        phone.frame = jpeg(table.frame().large())

    def shows(text):
        eventually(lambda: referee.current.state.mats == mats(text))

    def draw():
        eventually(lambda: referee.current.camera.state == "watching")
        cards = len(referee.current.state.deck)
        referee.press("roll")
        eventually(lambda: len(referee.current.state.deck) < cards)

    def deal(store):
        state = position("rrbg | rbg | bg", "gain1", "gain1", "gain1")
        match = msgspec.structs.replace(store.match, state=msgspec.Raw(msgspec.json.encode(state)))
        store.record(Event("position", "referee"), match=match)

    lay("red", "2", "center")
    Owner(tmp_path).set_pin("2468")
    camera = run._camera(str(tmp_path), CameraSettings(), tmp_path)
    with app.running(tmp_path, host=LOOPBACK, port=0, camera=camera) as umpire:
        referee, owner = umpire.referee_thread, Phone(umpire.port)
        owner.join(umpire.code)
        with phone:
            address = f"http://ana:{PASSWORD}@{LOOPBACK}:{phone.port}/video"
            assert owner.request("/api/device/camera", {"pin": "2468", "source": "/etc"})[0] == 400
            assert owner.request("/api/device/camera", {"pin": "2468", "source": address})[0] == 200
            for name in ("Ana", "Ben"):
                referee.send(name, {"do": "sit", "name": name})
            referee.send("Ana", {"do": "start"})
            referee.call(lambda: deal(referee._referee.store))
            draw()
            lay("red", "center", "1")
            shows("rbg | rrbg | bg")
            draw()
        eventually(lambda: "Start the camera app" in referee.current.camera.text)
        pages = [owner.get(path) for path in ("/api/view", "/api/device")]
        support = unzipped(owner.request("/api/device/bundle", {"pin": "2468"})[1])
        lay("blue", "center", "2")
        with phone:
            shows("rg | rrbg | bbg")
            draw()
            lay("red", "center", "1")
            eventually(lambda: referee.current.state.winners == ("1",))
    assert f"{LOOPBACK}:{phone.port}" in support
    assert PASSWORD not in json.dumps(pages) + support + caplog.text
    assert stat.S_IMODE((tmp_path / "camera.json").stat().st_mode) == 0o600
    assert chosen_source(tmp_path, CameraSettings()) == address
    assert chosen_source(tmp_path, CameraSettings("pi")) == "pi"


@pytest.mark.parametrize("typed", ['"{}"', "{}", '"{}', "“{}”", '"h{}"'])
def test_an_address_in_the_settings_shows_no_password(tmp_path, monkeypatch, typed):
    address = typed.format(f"rtsp://ana:{PASSWORD}@phone.invalid/live?pwd={PASSWORD}")
    (tmp_path / "hardware.toml").write_text(default_text().replace('source = "auto"', f"source = {address}"))
    monkeypatch.setenv("UMPIRE_HARDWARE", str(tmp_path / "hardware.toml"))
    assert PASSWORD not in unzipped(bundle([], ""))
    if not typed.endswith('"'):
        with pytest.raises(SettingsError, match="The line reads 'source = "):
            load()
