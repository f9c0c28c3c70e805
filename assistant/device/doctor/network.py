"""Checks that phones can find the device."""

import re

from assistant.device import nmcli
from assistant.device.addresses import local_name, network_numbers
from assistant.device.doctor.computer import REINSTALL
from assistant.device.doctor.results import CheckResult
from assistant.device.programs import ProgramFailed, run
from i18n import listed, tr

SET_COUNTRY = tr("Run sudo systemd/install.sh --country CODE, with your country's two letters, and restart the Pi.")


def check_network() -> CheckResult:
    if numbers := network_numbers():
        return CheckResult("network", "ok", tr("This computer is {addresses}.", addresses=listed(numbers)))
    remedy = tr(
        "Plug in a network cable or join a Wi-Fi network. An installed Umpire opens its hotspot within a minute."
    )
    return CheckResult("network", "failed", tr("There is no network, so phones cannot join."), remedy)


def check_name() -> CheckResult:
    try:
        run("systemctl", "is-active", "--quiet", "avahi-daemon.service")
    except ProgramFailed:
        remedy = tr("Run sudo systemctl enable --now avahi-daemon. The numeric address works meanwhile.")
        return CheckResult("name", "warning", tr("Phones cannot find {name}.", name=local_name()), remedy)
    return CheckResult("name", "ok", tr("This computer announces itself as {name}.", name=local_name()))


def check_wifi(trouble: str = "") -> CheckResult:
    """`trouble` is why the service's last try at the Wi-Fi failed."""
    try:
        radios = [adapter for adapter in nmcli.adapters() if adapter.kind == "wifi"]
        if not radios:
            return CheckResult("wifi", "skipped", tr("This computer has no Wi-Fi."))
        missing = nmcli.missing_permissions()
        country = re.search(r"^country ([A-Z]{2}):", run("iw", "reg", "get"), re.MULTILINE)
    except ProgramFailed as error:
        remedy = tr("Run sudo systemctl enable --now NetworkManager.")
        return CheckResult("wifi", "failed", tr("The Wi-Fi cannot be managed: {cause}", cause=str(error)), remedy)
    if not any(radio.usable for radio in radios):
        remedy = tr("Run sudo nmcli radio wifi on.") if country else SET_COUNTRY
        return CheckResult("wifi", "warning", tr("The Wi-Fi is switched off, so there is no hotspot either."), remedy)
    if missing:
        return CheckResult(
            "wifi", "failed", tr("Umpire lacks these rights: {rights}.", rights=listed(missing, "comma")), REINSTALL
        )
    if trouble:
        return CheckResult("wifi", "failed", trouble, tr("Restart the Pi. If it comes back, use a network cable."))
    if not country:
        return CheckResult("wifi", "warning", tr("No country is set, so some networks are out of reach."), SET_COUNTRY)
    return CheckResult("wifi", "ok", tr("The Wi-Fi is on, for the country {code}.", code=country[1]))
