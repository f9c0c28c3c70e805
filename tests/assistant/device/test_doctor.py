import io
import json
import sys
import zipfile
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.device import folders
from assistant.device.addresses import announcement
from assistant.device.doctor import checks, computer, network, table
from assistant.device.doctor.bundle import bundle
from assistant.device.doctor.results import CheckResult
from assistant.device.doctor.service_socket import service_results, serving_results
from assistant.panel import MockPanel, NoPins, PanelTrouble
from firmware_cfg import default_text
from i18n.catalogs import language, using
from vision.frames import CameraTrouble
from vision.mats import geometry

PI = "Raspberry Pi 5 Model B Rev 1.0"


@pytest.fixture(autouse=True)
def plain_computer(monkeypatch, tmp_path):
    """Even on a Pi with Umpire installed."""
    monkeypatch.setattr(folders, "INSTALLED_UNIT", tmp_path / "umpire.service")
    monkeypatch.setattr(checks, "pi_model", lambda: None)
    monkeypatch.setattr(network, "network_numbers", lambda: ["192.168.1.20"])
    monkeypatch.setattr(table, "SETTLING_FRAMES", 0)
    monkeypatch.setattr(checks, "open_panel", lambda *_: fail(NoPins("No pins.")))
    monkeypatch.setenv("UMPIRE_HARDWARE", str(tmp_path / "hardware.toml"))
    (tmp_path / "hardware.toml").write_text(default_text().replace('source = "auto"', 'source = "none"'))


def fail(error):
    raise error


def center_mat():
    """At two pixels a millimeter, on a brown table."""
    picture = np.full((560, 760, 3), (70, 100, 140), np.uint8)
    mat = picture[100:460, 120:640]
    mat[:] = 225
    for marker, (x, y) in zip(geometry.marker_ids("center"), geometry.MARKER_ORIGINS, strict=True):
        black = np.kron(geometry.marker_cells(marker), np.ones((8, 8), bool))
        mat[int(2 * y) : int(2 * y) + 48, int(2 * x) : int(2 * x) + 48][black] = 25
    return cv2.GaussianBlur(picture, (0, 0), 0.6)


def statuses(results):
    assert all(result.remedy for result in results if result.status in {"failed", "warning"})
    return {result.check: result.status for result in results}


def doctor(tmp_path, *options, **more):
    result = CliRunner().invoke(main, ["doctor", "--json", "--data", str(tmp_path / "data"), *options], **more)
    report = json.loads(result.stdout.splitlines()[-1])
    assert result.exit_code == (0 if report["ok"] else 1)
    return report["ok"], statuses([CheckResult(**check) for check in report["checks"]])


def test_a_computer_that_is_no_pi_is_in_order(tmp_path):
    ok, found = doctor(tmp_path)
    assert ok
    assert {check for check in found if found[check] == "ok"} == {"versions", "settings", "disk", "network"}


def test_a_good_picture_passes(tmp_path):
    cv2.imwrite(str(tmp_path / "table.png"), center_mat())
    ok, found = doctor(tmp_path, "--camera", str(tmp_path / "table.png"))
    assert (ok, {found[check] for check in ("camera", "focus", "mats", "view")}) == (True, {"ok"})


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 9), {"focus": "failed"}),
        (lambda picture: picture // 6, {"view": "failed"}),
        (lambda picture: picture[:90], {"mats": "warning"}),
    ],
)
def test_a_bad_picture_fails_its_own_check(spoil, expected):
    results = table.check_camera(lambda: spoil(center_mat()), expected=True)
    assert expected.items() <= statuses(results).items()
    german = language("de")
    for result in (result for result in results if result.check in expected):
        assert german.translate(result.detail) != result.detail
        assert german.translate(result.remedy) != result.remedy
    with using(german):
        archive = zipfile.ZipFile(io.BytesIO(bundle(results, "")))
    assert [it["detail"] for it in json.loads(archive.read("doctor.json"))["checks"]] == [it.detail for it in results]


@pytest.mark.parametrize(("expected", "status"), [(True, "failed"), (False, "warning")])
def test_a_missing_camera_fails_only_where_one_belongs(expected, status):
    found = table.check_camera(lambda: fail(CameraTrouble("Check the cable.")), expected=expected)
    assert (found[0].status, found[0].remedy) == (status, "Check the cable.")


def test_a_camera_in_trouble_is_not_judged_by_its_last_picture():
    watcher = SimpleNamespace(plain_jpeg=lambda: cv2.imencode(".jpg", center_mat())[1].tobytes())
    assert table.live_picture(SimpleNamespace(trouble=None), watcher).shape == center_mat().shape
    with pytest.raises(CameraTrouble, match="unplugged"):
        table.live_picture(SimpleNamespace(trouble="It is unplugged."), watcher)


def test_broken_settings_or_pins_or_network_fail(tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "open_panel", lambda *_: fail(PanelTrouble("Install lgpio.")))
    monkeypatch.setattr(network, "network_numbers", list)
    ok, found = doctor(tmp_path)
    assert (ok, found["panel"], found["network"]) == (False, "failed", "failed")
    (tmp_path / "hardware.toml").write_text("[panel")
    assert doctor(tmp_path) == (False, {"versions": "ok", "settings": "failed"})


def test_each_lamp_and_button_is_tried_in_turn(tmp_path, monkeypatch):
    panel = MockPanel(lambda _: None)
    presses = iter(["roll", "undo", None])
    monkeypatch.setattr(panel.check, "wait_for_press", lambda _: next(presses))
    monkeypatch.setattr(checks, "open_panel", lambda *_: panel)
    monkeypatch.setattr(panel, "close", lambda: None)
    try:
        ok, found = doctor(tmp_path, "--panel", input="y\nn\n" + "y\n" * len(panel.lamps))
    finally:
        MockPanel.close(panel)
    assert not ok
    assert {*panel.lamps, *panel.buttons} < set(found)
    assert {check for check in found if found[check] == "failed"} == {"top_right", "confirm", "undo"}


@pytest.mark.parametrize(
    ("flags", "status"), [("0x0", "ok"), ("0x80000", "ok"), ("0x50000", "warning"), ("0x50005", "failed")]
)
def test_undervoltage(system, flags, status):
    system.throttled = flags
    assert statuses([computer.check_power(PI)]) == {"power": status}


@pytest.mark.parametrize(("reading", "status"), [("51234\n", "ok"), ("76000\n", "warning"), ("83000\n", "failed")])
def test_heat(tmp_path, reading, status):
    zone = tmp_path / "sys/class/thermal/thermal_zone0"
    zone.mkdir(parents=True)
    (zone / "temp").write_text(reading)
    assert statuses([computer.check_heat(PI, tmp_path)]) == {"heat": status}


@pytest.mark.parametrize(("free", "status"), [(9e9, "ok"), (2e8, "warning"), (1e6, "failed")])
def test_disk(tmp_path, monkeypatch, free, status):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))
    assert statuses([computer.check_disk(tmp_path / "not/yet/made")]) == {"disk": status}


def test_picamera2_on_the_wrong_numpy_is_named(tmp_path, monkeypatch):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    assert computer.check_versions(PI).detail == "picamera2 does not load: numpy.dtype size changed"


@pytest.mark.parametrize(
    ("change", "status", "remedy"),
    [
        ({}, "ok", ""),
        ({"radio": False, "country": "00"}, "warning", "--country"),
        ({"radio": False}, "warning", "radio wifi on"),
        ({"permitted": False}, "failed", "install.sh"),
        ({"running": False}, "failed", "NetworkManager"),
    ],
)
def test_wifi(system, change, status, remedy):
    vars(system).update(change)
    found = network.check_wifi()
    assert found.status == status
    assert remedy in found.remedy


def test_the_running_service_is_asked_and_a_stopped_one_is_a_failure(tmp_path_factory, tmp_path, monkeypatch):
    path = tmp_path_factory.mktemp("run") / "s"
    folders.INSTALLED_UNIT.touch()
    monkeypatch.setattr(checks, "service_results", lambda: service_results(path))
    with serving_results(lambda: [CheckResult("camera", "ok", "From the service.")], path):
        assert doctor(tmp_path) == (True, {"camera": "ok"})
    assert doctor(tmp_path)[1]["service"] == "failed"


def test_the_bundle_keeps_the_log_and_drops_its_secrets():
    start = announcement(80, "127.0.0.1", "KMTR")
    log = f"Started.\n{start}\nJoin code: KMTR\nGET /?code=KMTR\npsk hotspotsecret\nFailed, code=exited."
    archive = zipfile.ZipFile(io.BytesIO(bundle([CheckResult("disk", "ok", "Fine.")], log, ["hotspotsecret"])))
    assert archive.namelist() == ["doctor.json", "settings.json", "packages.txt", "log.txt"]
    assert archive.read("log.txt").decode().splitlines() == [
        "Started.",
        "Open http://127.0.0.1",
        "Join code: [removed]. To see the camera too, scan this or open http://127.0.0.1/?code=[removed]",
        "Join code: [removed]",
        "GET /?code=[removed]",
        "psk [removed]",
        "Failed, code=exited.",
    ]


def test_a_camera_source_that_makes_no_sense_is_a_mistake_in_the_settings(tmp_path):
    (tmp_path / "hardware.toml").write_text(default_text().replace('source = "auto"', 'source = "usb"'))
    assert doctor(tmp_path)[1]["settings"] == "failed"
