"""Checks that phones can find the device."""

import re

from assistant.device import nmcli
from assistant.device.addresses import local_name, network_numbers
from assistant.device.doctor.computer import REINSTALL
from assistant.device.doctor.results import CheckResult
from assistant.device.programs import ProgramFailed, run

SET_COUNTRY = "Run sudo systemd/install.sh --country CODE, with your country's two letters, and restart the Pi."


def check_network() -> CheckResult:
    if numbers := network_numbers():
        return CheckResult("network", "ok", f"This computer is {' and '.join(numbers)}.")
    remedy = "Plug in a network cable or join a Wi-Fi network. An installed Umpire opens its hotspot within a minute."
    return CheckResult("network", "failed", "There is no network, so phones cannot join.", remedy)


def check_name() -> CheckResult:
    try:
        run("systemctl", "is-active", "--quiet", "avahi-daemon.service")
    except ProgramFailed:
        remedy = "Run sudo systemctl enable --now avahi-daemon. The numeric address works meanwhile."
        return CheckResult("name", "warning", f"Phones cannot find {local_name()}.", remedy)
    return CheckResult("name", "ok", f"This computer announces itself as {local_name()}.")


def check_wifi(trouble: str = "") -> CheckResult:
    """`trouble` is why the service's last try at the Wi-Fi failed."""
    try:
        radios = [adapter for adapter in nmcli.adapters() if adapter.kind == "wifi"]
        if not radios:
            return CheckResult("wifi", "skipped", "This computer has no Wi-Fi.")
        missing = nmcli.missing_permissions()
        country = re.search(r"^country ([A-Z]{2}):", run("iw", "reg", "get"), re.MULTILINE)
    except ProgramFailed as error:
        remedy = "Run sudo systemctl enable --now NetworkManager."
        return CheckResult("wifi", "failed", f"The Wi-Fi cannot be managed: {error}", remedy)
    if not any(radio.usable for radio in radios):
        remedy = "Run sudo nmcli radio wifi on." if country else SET_COUNTRY
        return CheckResult("wifi", "warning", "The Wi-Fi is switched off, so there is no hotspot either.", remedy)
    if missing:
        return CheckResult("wifi", "failed", f"Umpire lacks the right to {', '.join(missing)}.", REINSTALL)
    if trouble:
        return CheckResult("wifi", "failed", trouble, "Restart the Pi. If it comes back, use a network cable.")
    if not country:
        return CheckResult("wifi", "warning", "No country is set, so some networks are out of reach.", SET_COUNTRY)
    return CheckResult("wifi", "ok", f"The Wi-Fi is on, for the country {country[1]}.")
