import cv2
import ifaddr
import numpy as np
import pytest

from assistant.device.addresses import announcement, page_addresses
from assistant.device.hotspot import Hotspot
from assistant.device.join_details import join_details


@pytest.fixture
def adapters(monkeypatch):
    numbers = {"lo": "127.0.0.1"}
    monkeypatch.setattr("socket.gethostname", lambda: "Umpire.lan")
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in numbers.items()],
    )
    return numbers


def test_reachable_numbers_come_before_the_name(adapters):
    adapters.update(docker0="172.17.0.1", eth0="169.254.3.4", wlan0="192.168.1.20", wlan1=("fe80::1", 0, 3))
    assert page_addresses(80) == ["http://192.168.1.20", "http://169.254.3.4", "http://umpire.local"]


def test_with_no_network_or_one_host_there_is_one_address(adapters):
    assert page_addresses(8000) == ["http://localhost:8000"]
    assert page_addresses(8000, "::1") == ["http://[::1]:8000"]


def test_the_terminals_qr_code_holds_the_number_and_the_join_code(adapters):
    adapters["wlan0"] = "192.168.1.20"
    rows = announcement(80, code="KMTR").split("\n")[3:]
    light = [[255 * (sign in half) for sign in row] for row in rows for half in ("█▀", "█▄")]
    picture = np.pad(np.kron(np.array(light[:-1], np.uint8), np.ones((8, 8), np.uint8)), 32, constant_values=255)
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == "http://192.168.1.20/?code=KMTR"


def test_the_label_holds_only_what_never_changes(adapters):
    adapters["wlan0"] = "192.168.1.20"
    label = join_details(80, "0.0.0.0", "KMTR", Hotspot("Umpire-TEST", "hotspotsecret"))
    assert (label.url, label.numeric_url) == ("http://umpire.local/?code=KMTR", "http://10.42.0.1/?code=KMTR")
    assert (label.network, label.password) == ("Umpire-TEST", "hotspotsecret")
