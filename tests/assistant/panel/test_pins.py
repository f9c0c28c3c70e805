"""Choosing a pin library. gpiozero's real lgpio and RPi.GPIO drivers run on stand-ins for the C libraries."""

import sys
from unittest.mock import MagicMock

import gpiozero.pins.local
import pytest
from msgspec.structs import replace

from assistant.panel import NoPins, PanelTrouble, open_panel, pins
from firmware_cfg import default_text, parse

SETTINGS = parse(default_text()).panel
PI_4, PI_5 = ("Raspberry Pi 4 Model B Rev 1.4", 0xC03114), ("Raspberry Pi 5 Model B Rev 1.0", 0xC04170)
DRIVERS = ("gpiozero.pins.lgpio", "gpiozero.pins.rpigpio")


class LgpioError(Exception):
    pass


def lgpio_with(chips):
    lgpio = MagicMock(error=LgpioError, SET_PULL_UP=32, SET_PULL_DOWN=64, SET_PULL_NONE=128)
    modes = {}
    lgpio.gpiochip_open.side_effect = lambda number: number
    lgpio.gpio_get_chip_info.side_effect = lambda handle: [0, 54, f"gpiochip{handle}", chips[handle]]
    lgpio.gpio_claim_input.side_effect = lambda handle, gpio, flags=0: modes.update({gpio: flags})
    lgpio.gpio_claim_output.side_effect = lambda handle, gpio: modes.update({gpio: 2})
    lgpio.gpio_get_mode.side_effect = lambda handle, gpio: modes[gpio]
    lgpio.gpio_read.return_value = 1
    return lgpio


@pytest.fixture
def board(tmp_path, monkeypatch):
    def plug_in(model, chips=None, *, rpi_gpio=False, kernel="6.12.25+rpt-rpi-v8"):
        name, revision = model
        (tmp_path / "model").write_text(name + "\0")
        for number in chips or {}:
            (tmp_path / f"gpiochip{number}").touch()
        monkeypatch.setattr(pins, "MODEL_PATH", tmp_path / "model")
        monkeypatch.setattr(pins, "DEVICES", tmp_path)
        monkeypatch.setattr(pins.platform, "release", lambda: kernel)
        monkeypatch.setattr(gpiozero.pins.local, "get_pi_revision", lambda: revision)
        lgpio = None if chips is None else lgpio_with(chips)
        rpi = MagicMock() if rpi_gpio else None
        if rpi_gpio == "original":
            del rpi.GPIO.lgpio
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setitem(sys.modules, "RPi", rpi)
        return lgpio or (rpi and rpi.GPIO)

    yield plug_in
    for driver in DRIVERS:
        sys.modules.pop(driver, None)


@pytest.mark.parametrize(
    ("model", "chips", "expected"),
    [
        (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        (PI_5, {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        (PI_5, {0: "pinctrl-rp1", 10: "gpio-brcmstb@107d508500"}, 0),
        (PI_5, {11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_lgpio_opens_the_header_chip_whatever_its_number(board, model, chips, expected):
    lgpio = board(model, chips)
    panel = open_panel(SETTINGS, print)
    panel.close()
    assert panel.driver == f"lgpio on gpiochip{expected} ({chips[expected]})"
    lgpio.gpio_set_debounce_micros.assert_any_call(expected, SETTINGS.buttons.roll, 20_000)
    assert lgpio.gpiochip_close.call_count == lgpio.gpiochip_open.call_count


def test_an_edge_from_lgpio_becomes_a_press(board):
    lgpio = board(PI_4, {0: "pinctrl-bcm2711"})
    presses = []
    panel = open_panel(SETTINGS, presses.append)
    callbacks = {call.args[1]: call.args[3] for call in lgpio.callback.call_args_list}
    callbacks[SETTINGS.buttons.roll](0, SETTINGS.buttons.roll, 0, 10**9)
    for _ in range(2000):
        if not presses:
            panel._thread.join(0.01)
    panel.close()
    assert presses == ["roll"]


@pytest.mark.parametrize(("model", "kind", "kernel"), [(PI_4, "original", "6.1.21-v8+"), (PI_5, "rpi-lgpio", "6.12.1")])
def test_rpi_gpio_serves_where_it_can(board, model, kind, kernel):
    gpio = board(model, rpi_gpio=kind, kernel=kernel)
    gpio.gpio_function.return_value = gpio.IN
    gpio.setup.side_effect = lambda pin, mode, *_, **__: setattr(gpio.gpio_function, "return_value", mode)
    panel = open_panel(SETTINGS, print)
    panel.close()
    assert panel.driver == "RPi.GPIO"
    assert {call.args[0] for call in gpio.add_event_detect.call_args_list} == {4, 5, 6}


@pytest.mark.parametrize(
    ("model", "chips", "rpi_gpio", "causes"),
    [
        (PI_4, None, False, "apt install python3-lgpio.*apt install python3-rpi-lgpio"),
        (PI_5, None, "original", "does not work on a Pi 5"),
        (PI_4, None, "original", "cannot watch buttons on kernel 6.12"),
        (PI_5, {0: "other"}, False, "is the header's chip"),
    ],
)
def test_the_causes_are_named_when_no_library_works(board, model, chips, rpi_gpio, causes):
    board(model, chips, rpi_gpio=rpi_gpio)
    with pytest.raises(PanelTrouble, match=causes) as raised:
        open_panel(SETTINGS, print)
    assert not isinstance(raised.value, NoPins)


def test_a_user_without_rights_is_told_the_group(board, monkeypatch):
    board(PI_4, {0: "pinctrl-bcm2711"})
    monkeypatch.setattr(pins.os, "access", lambda *_: False)
    with pytest.raises(PanelTrouble, match="group `gpio`"):
        open_panel(SETTINGS, print)


def test_busy_pins_point_to_the_service_and_are_let_go(board):
    lgpio = board(PI_4, {0: "pinctrl-bcm2711"})
    lgpio.gpio_claim_input.side_effect = LgpioError("GPIO busy")
    with pytest.raises(PanelTrouble, match="in use by another program"):
        open_panel(SETTINGS, print)
    assert lgpio.gpiochip_close.call_count == lgpio.gpiochip_open.call_count


def test_other_computers_and_a_disabled_panel_have_no_pins(board):
    board(("Some Laptop", 0))
    with pytest.raises(NoPins, match="not a Raspberry Pi"):
        open_panel(SETTINGS, print)
    with pytest.raises(NoPins, match="switched off"):
        open_panel(replace(SETTINGS, enabled=False), print)
