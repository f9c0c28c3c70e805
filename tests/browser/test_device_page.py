import time

import pytest
from playwright.sync_api import expect

from assistant.device.camera_choice import SwitchableCamera
from firmware_cfg import CameraSettings
from tests.assistant.device.fixtures import appliance, panel, system
from tests.assistant.device.stand_ins import Router
from tests.browser.tables import open_table
from web.app import Page
from web.device import device_pages

__all__ = ["appliance", "panel", "system"]

NAME = "<b>Home</b> & 'Garden'"


@pytest.fixture
def page(appliance, serve, phone):
    with open_table(
        pages=[Page("Device", "/device", device_pages(appliance))],
        check_pin=appliance.owner.check,
    ) as table:
        page = phone(f"{serve(table.app)}/device")
        page.get_by_role("button", name="Check again").wait_for()
        yield page


def join(page, password):
    form = page.locator("form", has=page.get_by_label("Network name"))
    if not form.is_visible():
        page.get_by_text("Join a Wi-Fi network").click()
    form.get_by_label("Network name").fill(NAME)
    form.get_by_label("Network password").fill(password)
    form.get_by_label("Owner's PIN").fill("2468")
    form.get_by_role("button", name="Join").click()
    page.get_by_text("Put this phone on that network too").wait_for()


def test_a_family_sets_up_the_device(page, appliance, system):
    system.routers[NAME] = Router("our secret")
    page.get_by_text("There is no PIN yet").wait_for()
    appliance.owner.allow_new_pin()
    page.get_by_label("New PIN").fill("2468")
    page.get_by_role("button", name="Set the PIN").click()
    page.get_by_text("A PIN is set").wait_for()

    join(page, "our secrat")
    appliance.wifi.step()
    expect(page.locator("#device-news")).to_have_text(
        f"Umpire could not join “{NAME}”. The password seems to be wrong, or the router is too far away. "
        "It is back on its own hotspot."
    )
    join(page, "our secret")
    appliance.wifi.step()
    page.get_by_text(f"Umpire has joined “{NAME}”.").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_text("Change the code").click()
    page.locator("form", has_text="Change it now").get_by_label("Owner's PIN").fill("1111")
    page.get_by_role("button", name="Change it now").click()
    page.get_by_text("That is not the PIN.").wait_for()
    page.get_by_text("Get the support bundle").click()
    page.get_by_label("Owner's PIN").last.fill("2468")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_bytes().startswith(b"PK")
    expect(page.get_by_text("That is not the PIN.")).to_have_count(0)

    page.get_by_text("Shut down", exact=True).click()
    form = page.locator("form", has_text="Shut down now")
    for pin, answer in (("1111", "That is not the PIN."), ("2468", "Shutting down.")):
        assert system.powered
        form.get_by_label("Owner's PIN").fill(pin)
        form.get_by_role("button").click()
        page.get_by_text(answer).wait_for()
    assert not system.powered


def test_the_owner_chooses_a_camera(appliance, page, tmp_path, monkeypatch):
    monkeypatch.setattr("assistant.device.camera_choice.connected_cameras", lambda: {"2": "C270 HD WEBCAM"})
    appliance._camera = SwitchableCamera(None, "auto", CameraSettings(), tmp_path)  # Nothing captures from it.
    appliance.owner.set_pin("2468")
    page.get_by_text("Choose the camera").click()
    form = page.locator("form", has_text="Use it")
    for label, address, answer in (
        ("C270 HD WEBCAM", "", "In use: C270 HD WEBCAM."),
        ("A phone on the network", "127.0.0.1:1", "address looks like http://"),
        ("A phone on the network", "http://ana:secret@127.0.0.1:1/video", "In use: 127.0.0.1:1."),
    ):
        form.get_by_label("Which camera").select_option(label=label)
        if address:
            form.get_by_label("The video's address").fill(address)
        form.get_by_label("Owner's PIN").fill("2468")
        form.get_by_role("button").click()
        page.get_by_text(answer).wait_for()
    assert "secret" not in page.content()


def test_the_panels_test_finds_a_dark_lamp_and_swapped_buttons(page, panel):
    page.get_by_role("button", name="Try each light and button").click()
    for lamp, title in panel.lamps.items():
        page.get_by_text(title).wait_for()
        assert panel.check.lamp == lamp
        page.get_by_role("button", name="No" if lamp == "center" else "Yes", exact=True).click()
    for asked, pushed in (("roll", "roll"), ("confirm", "undo"), ("undo", "confirm")):
        question = page.get_by_text(f"Press {panel.buttons[asked]}.")
        question.wait_for()
        while question.is_visible():
            panel.push(pushed)
            panel.release(pushed)
            time.sleep(0.6)
    faults = page.locator("#device-panel .problem")
    expect(faults).to_have_count(3)
    expect(faults.first).to_contain_text("center pip")
    expect(faults.last).to_contain_text("Swap their wires")
    assert not panel.check.active
    assert not panel.presses
