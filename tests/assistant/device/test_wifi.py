import logging
import queue

import pytest

from assistant.device.hotspot import Hotspot
from assistant.device.wifi import HOTSPOT_AFTER_S, RESCAN_AFTER_S, Wifi
from tests.assistant.device.stand_ins import Router

HOTSPOT = Hotspot("Umpire-TEST", "hotspotsecret")


@pytest.fixture
def wifi(system, clock):
    return Wifi(HOTSPOT, clock)


@pytest.fixture
def wait(wifi, clock):
    def wait(seconds):
        clock.now += seconds
        wifi.step()

    return wait


def test_the_hotspot_opens_only_after_known_networks_had_their_time(system, wifi, wait):
    wait(HOTSPOT_AFTER_S - 1)
    assert system.network is None
    wait(1)
    hotspot = system.profiles[system.active]
    assert (hotspot["wifi.ssid"], hotspot["psk"]) == (HOTSPOT.name, HOTSPOT.password)
    assert (hotspot["wifi.mode"], hotspot["wifi-sec.key-mgmt"]) == ("ap", "wpa-psk")
    assert wifi.status()["on_hotspot"]


@pytest.mark.parametrize("change", [{"cable": True}, {"radio": False}])
def test_no_hotspot_with_a_cable_or_without_a_radio(system, wait, change):
    vars(system).update(change)
    wait(1000)
    wait(1000)
    assert not system.profiles


def test_a_short_outage_of_the_home_network_opens_no_hotspot(system, wait):
    system.remember("Home", "our secret")
    system.active = "imager"
    wait(1000)
    system.active = ""
    wait(HOTSPOT_AFTER_S / 2)
    assert list(system.profiles) == ["imager"]


def test_it_goes_home_once_the_router_is_back_and_no_phone_is_on_the_hotspot(system, wait):
    system.remember("Home", "our secret")
    wait(HOTSPOT_AFTER_S)
    wait(RESCAN_AFTER_S)
    assert system.network == HOTSPOT.name
    system.routers["Home"], system.phones = Router("our secret"), 1
    wait(10 * RESCAN_AFTER_S)
    assert system.network == HOTSPOT.name
    system.phones = 0
    wait(RESCAN_AFTER_S)
    assert system.network == "Home"


def test_with_no_known_network_the_hotspot_is_never_interrupted(system, wait):
    wait(HOTSPOT_AFTER_S)
    wait(RESCAN_AFTER_S)
    assert not [command for command in system.commands if "down" in command]


def test_a_restart_keeps_the_open_hotspot(system, wait, clock):
    wait(HOTSPOT_AFTER_S)
    system.commands.clear()
    restarted = Wifi(HOTSPOT, clock)
    restarted.step()
    assert restarted.on_hotspot
    assert not [command for command in system.commands if "connection" in command]


@pytest.mark.parametrize(
    ("name", "router"),
    [
        ("Home", Router("our secret", "WPA1 WPA2")),
        ("--ask", Router("--show-secrets")),
        (" a:b\\c; $(reboot) ", Router(" back\\slash 'quoted' ")),
        ("Café 🏠", Router("größer als acht", "WPA3")),
        ("Mixed", Router("0123456789abcdef" * 4, "WPA2 WPA3")),
        ("Hidden", Router("our secret", hidden=True)),
        ("Open", Router("", "")),
    ],
)
def test_names_and_passwords_arrive_as_typed_and_stay_out_of_sight(system, wifi, wait, caplog, name, router):
    caplog.set_level(logging.DEBUG)
    system.routers[name] = router
    wait(HOTSPOT_AFTER_S)
    wifi.join(name, router.password)
    seen = repr(vars(wifi))
    wifi.step()
    assert system.network == name
    assert system.profiles[system.active]["connection.autoconnect"] == "yes"
    assert wifi.news == f"Umpire has joined “{name}”."
    words = [word for command in system.commands for word in command]
    for text in (*words, caplog.text, str(wifi.status())):
        assert HOTSPOT.password not in text
    assert not router.password or all(router.password not in text for text in (*words, caplog.text, seen))


@pytest.mark.parametrize(("name", "why"), [("Home", "password seems to be wrong"), ("Hone", "in range")])
def test_a_mistake_leads_back_to_the_hotspot_at_once_and_is_named(system, wifi, wait, name, why):
    system.routers["Home"] = Router("our secret")
    wait(HOTSPOT_AFTER_S)
    wifi.join(name, "not our secret")
    wifi.step()
    assert system.network == HOTSPOT.name
    assert len(system.profiles) == 1
    status = wifi.status()
    assert (status["failed"], status["on_hotspot"], status["joining"]) == (True, True, False)
    assert why in status["news"]


def test_a_mistyped_password_spoils_no_working_one_and_a_new_one_replaces_it(system, wifi):
    system.routers["Home"] = Router("our secret")
    for password in ("our secret", "our secrat"):
        wifi.join("Home", password)
        wifi.step()
        assert system.network == "Home"
    system.routers["Home"] = Router("our new secret")
    wifi.join("Home", "our new secret")
    wifi.step()
    assert [profile["psk"] for profile in system.profiles.values()] == ["our new secret"]


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        ("", "our secret", "name"),
        ("ü" * 17, "our secret", "name"),
        ("two\nlines", "our secret", "name"),
        ("\ud800", "our secret", "name"),
        ("Home", "short", "8 to 63"),
        ("Home", "x" * 64, "8 to 63"),
        ("Home", "our\nsecret", "8 to 63"),
        ("Home", "", "needs a password"),
        ("Office", "our secret", "user name"),
        ("Open", "our secret", "is open"),
    ],
)
def test_what_cannot_work_is_refused_before_the_network_is_touched(system, wifi, name, password, why):
    system.routers = {"Home": Router("our secret"), "Office": Router("", "WPA2 802.1X"), "Open": Router("", "")}
    system.cable = True
    wifi.step()
    with pytest.raises(ValueError, match=why):
        wifi.join(name, password)
    assert not wifi.status()["joining"]


def test_one_request_at_a_time(wifi):
    wifi.join("Home", "our secret")
    with pytest.raises(ValueError, match="still trying"):
        wifi.join("Other", "our secret")


def test_a_stopped_network_manager_is_logged_once_and_waited_for(system, wifi, wait, caplog):
    system.running = False
    wait(HOTSPOT_AFTER_S)
    wait(HOTSPOT_AFTER_S)
    assert len(caplog.records) == 1
    assert "not running" in wifi.trouble
    system.running = True
    wait(HOTSPOT_AFTER_S)
    assert (system.network, wifi.trouble) == (HOTSPOT.name, "")


def test_the_watch_outlives_an_answer_that_it_cannot_read(clock, monkeypatch, caplog):
    monkeypatch.setattr("assistant.device.wifi.STEP_INTERVAL_S", 0.001)
    wifi, steps = Wifi(HOTSPOT, clock), queue.SimpleQueue()
    monkeypatch.setattr(wifi, "step", lambda: steps.put(wifi.trouble) or int("--"))
    with wifi.watching():
        troubles = [steps.get(timeout=10) for _ in range(3)]
    assert "ValueError" in troubles[-1]
    assert len(caplog.records) == 1


@pytest.mark.parametrize("security", ["WPA3", "WPA2 WPA3"])
def test_a_failure_on_wpa3_is_not_just_blamed_on_the_password(system, wifi, security):
    system.routers["Home"] = Router("our secret", security)
    wifi.join("Home", "turned away")
    wifi.step()
    assert "set the router to WPA2" in wifi.news
