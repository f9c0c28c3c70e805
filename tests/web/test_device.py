import io
import logging
import zipfile

import pypdfium2
import pytest

from assistant.device.appliance import Appliance
from assistant.games import GAMES
from assistant.printing.service import PrintService
from tests.assistant.device.fixtures import appliance, panel, system
from tests.assistant.device.stand_ins import Router
from tests.browser.tables import open_table
from web.app import Page
from web.device import device_pages
from web.printing import print_pages

__all__ = ["appliance", "panel", "system"]

HOME = {"name": "Home", "password": "our secret"}
OWNERS = ["wifi", "shutdown", "bundle", "camera"]


@pytest.fixture
def client(appliance):
    with open_table(
        pages=[Page("Device", "/device", device_pages(appliance))],
        check_pin=appliance.owner.check,
    ) as table:
        table.app.register_blueprint(print_pages(PrintService(GAMES, appliance.join_details), table.referee_thread))
        client = table.app.test_client()
        assert client.get("/device").status_code == 200
        yield client


def test_a_stranger_gets_nothing(client):
    stranger = client.application.test_client()
    rules = [rule for rule in client.application.url_map.iter_rules() if rule.rule.startswith("/api/device")]
    assert len(rules) == 10
    for rule in rules:
        assert stranger.open(rule.rule, method="POST" if "POST" in rule.methods else "GET").status_code == 401


@pytest.mark.parametrize("route", [*OWNERS, "pin"])
def test_without_the_pin_nothing_happens(client, appliance, system, route):
    appliance.owner.set_pin("2468")
    assert client.post(f"/api/device/{route}", json={"pin": "1111", **HOME}).status_code == 403
    assert not system.commands
    assert not appliance.wifi.status()["joining"]


@pytest.mark.parametrize("route", [*OWNERS, "pin", "panel/light"])
@pytest.mark.parametrize("body", [[], {"pin": 2468, "lamp": "sun"}])
def test_a_malformed_form_is_refused(client, route, body):
    assert client.post(f"/api/device/{route}", json=body).status_code == 400


def test_shutting_down_and_its_failure(client, appliance, system):
    appliance.owner.set_pin("2468")
    system.permitted = False
    assert "Access denied" in client.post("/api/device/shutdown", json={"pin": "2468"}).json["error"]
    system.permitted = True
    assert client.post("/api/device/shutdown", json={"pin": "2468"}).status_code == 200
    assert not system.powered


def test_a_laptops_network_and_power_are_never_touched(system, tmp_path, monkeypatch):
    monkeypatch.delenv("UMPIRE_APPLIANCE", raising=False)
    laptop = Appliance(tmp_path, host="127.0.0.1", port=lambda: 8000, code=lambda: "KMTR")
    with laptop.running({}):
        for act in (laptop.shut_down, lambda: laptop.join_wifi(**HOME)):
            with pytest.raises(ValueError, match="installed as a service"):
                act()
        assert laptop.status()["wifi"] is None
    assert not system.commands


def test_no_answer_holds_a_password(client, appliance, system):
    system.routers["Home"] = Router("our secret")
    appliance.owner.set_pin("24682468")
    client.post("/api/device/wifi", json={"pin": "24682468", **HOME})
    appliance.wifi.step()
    assert system.network == "Home"
    logging.getLogger("careless").addHandler(appliance._log)
    logging.getLogger("careless").error("Oops: KMTR %s", appliance.wifi.hotspot.password)
    archive = zipfile.ZipFile(io.BytesIO(client.post("/api/device/bundle", json={"pin": "24682468"}).data))
    texts = [archive.read(name, GAMES).decode() for name in archive.namelist()]
    everything = " ".join([*texts, client.get("/api/device").text, client.get("/api/device/checks").text])
    assert "Oops" in everything
    for secret in ("our secret", "24682468", "KMTR", appliance.wifi.hotspot.password):
        assert secret not in everything


def test_the_panels_labels_carry_this_devices_hotspot(client, appliance):
    response = client.get("/print/pdf?what=panel&paper=letter")
    assert "umpire-panel-letter.pdf" in response.headers["Content-Disposition"]
    text = " ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(response.data))
    assert appliance.wifi.hotspot.password in text
    assert client.get("/print/pdf?what=../owner.json").status_code == 400
    for query in ("", "what=zoo&players=many", "what=zoo&players=9", "what=zoo&paper=a3", "what=zoo&only=mats"):
        assert client.get(f"/print/pdf?{query}").status_code == 400, query


def test_the_wiring_picture_downloads(client):
    response = client.get("/device/wiring.svg")
    assert response.mimetype == "image/svg+xml"
    assert "GPIO" in response.text
