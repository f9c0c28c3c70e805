"""Runs in place of Umpire in the virtual machine of wifi.sh, as the service's user."""

import logging
import socket
import time

from assistant.device import nmcli
from assistant.device.hotspot import HOTSPOT_NUMBER, Hotspot
from assistant.device.programs import run
from assistant.device.wifi import HOTSPOT_AFTER_S, RESCAN_AFTER_S, Wifi

NAME, PASSWORD = "--ask: Café\\; x", ' back\\slash "secret" '


def check(what, holds):
    print("ok:" if holds else "FAILED:", what, flush=True)
    if not holds:
        print(wifi.status(), wifi.trouble, nmcli.adapters(), nmcli.known(), flush=True)


def soon(condition):
    return any(condition() or time.sleep(2) for _ in range(45))


def step(after_s=0.0):
    global now
    now += after_s
    wifi.step()


def join(name, password):
    wifi.join(name, password)
    step()
    return wifi.news


def is_home():
    return [(each.state, each.profile) for each in nmcli.adapters()] == [("connected", nmcli.known()[0].profile)]


logging.basicConfig(level=logging.INFO)
now = 0.0
wifi = Wifi(Hotspot("Umpire-TEST", "hotspotsecret"), lambda: now)

check("the radio is there", soon(lambda: any(each.usable for each in nmcli.adapters())))
check("polkit grants what is needed", not nmcli.missing_permissions())
step(HOTSPOT_AFTER_S)
check("with no known network the hotspot opens", wifi.on_hotspot)
with socket.create_server((HOTSPOT_NUMBER, 80)) as server:
    server.settimeout(180)
    with server.accept()[0]:
        check(
            "a phone joins it, reaches port 80 and is seen", "Station" in run("iw", "dev", "wlan0", "station", "dump")
        )
check("the router was seen beforehand", NAME in wifi.status()["nearby"])

check("a wrong password is named", "password seems to be wrong" in join(NAME, "not the secret"))
check("and leads back to the hotspot", wifi.on_hotspot and not nmcli.known())
check("a wrong name is named", "in range" in join("Nowhere", PASSWORD) and wifi.on_hotspot)
check("an awkward name and password join", "has joined" in join(NAME, PASSWORD) and is_home())
check("the name is saved as typed", [each.name for each in nmcli.known()] == [NAME])
check("a later mistake leads back home", "could not" in join(NAME, "not the secret") and soon(is_home))

nmcli.open_hotspot("wlan0", wifi.hotspot)
step(RESCAN_AFTER_S)
check("an idle hotspot gives way to home, with the password that NetworkManager kept", soon(is_home))
