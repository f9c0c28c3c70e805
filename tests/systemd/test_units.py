"""Quick checks of the unit and the installer, which change nothing. trial/install.sh runs them for real."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import jinja2
import pytest

from assistant.device import folders, nmcli
from assistant.device.doctor.service_socket import SERVICE_SOCKET
from assistant.device.join_details import SERVICE_PORT
from firmware_cfg import SYSTEM_PATH

ROOT = Path(__file__).parents[2]
INSTALLER = ROOT / "systemd/install.sh"
UNIT = (ROOT / "systemd/umpire.service").read_text()


def needs(program):
    return pytest.mark.skipif(shutil.which(program) is None, reason=f"{program} is not installed")


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False, cwd=ROOT)


@pytest.fixture
def unit(tmp_path):
    path = tmp_path / "umpire.service"
    path.write_text(UNIT.replace("/opt/umpire/current/bin/umpire", sys.executable))
    return path


@needs("systemd-analyze")
def test_the_unit_is_clean(unit):
    done = run("systemd-analyze", "verify", "--recursive-errors=no", unit)
    assert (done.returncode, done.stderr) == (0, "")


@needs("systemd-analyze")
def test_its_exposure_is_under_four(unit):
    verdict = run("systemd-analyze", "security", "--offline=true", unit).stdout
    assert float(re.search(r"exposure level for umpire.service: ([\d.]+)", verdict)[1]) < 4


def test_the_hardening_hides_neither_camera_nor_pins():
    assert not re.search(r"^(PrivateDevices|DevicePolicy|DeviceAllow|ProtectClock|ProcSubset)=", UNIT, re.MULTILINE)


def test_unit_installer_and_code_agree_on_places():
    assert f"--port {SERVICE_PORT} --data {folders.INSTALLED_DATA}\n" in UNIT
    assert f"WorkingDirectory={SERVICE_SOCKET.parent}\n" in UNIT
    for path in (folders.INSTALLED_DATA, folders.INSTALLED_UNIT, SYSTEM_PATH):
        assert f"={path}\n" in INSTALLER.read_text()


def test_polkit_grants_what_the_code_needs_and_no_more():
    granted = re.findall(r'"org\.freedesktop\.(.+)"', (ROOT / "systemd/umpire.rules").read_text())
    needed = [f"NetworkManager.{name}" for name in nmcli.NEEDED_PERMISSIONS]
    assert granted == [*needed, "login1.power-off", "login1.power-off-multiple-sessions"]


@needs("shellcheck")
def test_the_scripts_pass_shellcheck():
    done = run("shellcheck", "--external-sources", INSTALLER, *ROOT.glob("tests/systemd/trial/*.sh"))
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--country", "Germany"], "two letters"),
        (["--country"], "two letters"),
        (["--hostname", "my pi"], "small letters"),
        (["--purge"], "goes with --uninstall"),
        (["--force"], "no option --force"),
    ],
)
def test_a_bad_option_is_named(options, why):
    done = run(INSTALLER, "--dry-run", *options)
    assert done.returncode == 1
    assert why in done.stderr


def test_a_dry_run_checks_the_new_version_before_it_switches():
    done = run(INSTALLER, "--dry-run", "--country", "de")
    if "This needs" in done.stderr:
        pytest.skip(done.stderr)
    steps = ["--system-site-packages", "--constraint", "try_release", "mv -fT", "do_wifi_country DE"]
    assert sorted(steps, key=done.stdout.index) == steps


@pytest.mark.parametrize("purge", [[], ["--purge"]])
def test_only_purging_deletes_games(purge):
    removals = re.findall(r"rm -rf .*", run(INSTALLER, "--dry-run", "--uninstall", *purge).stdout)
    assert (str(folders.INSTALLED_DATA) in " ".join(removals)) == bool(purge)


def test_wifi_names_reach_nmcli_as_utf8_whatever_the_systems_locale():
    assert re.search(r"^Environment=.*\bPYTHONUTF8=1\b", UNIT, re.MULTILINE)


def test_sh_and_an_equals_sign_do_as_well():
    done = run("sh", INSTALLER, "--dry-run", "--country=Germany")
    assert (done.returncode, "two letters" in done.stderr) == (1, True)


@pytest.mark.parametrize("was_named", [False, True])
def test_the_computer_is_named_once_even_if_the_first_installation_did_not_start(tmp_path, was_named):
    home, installer = tmp_path / "opt", tmp_path / "systemd/install.sh"
    (home / "current").mkdir(parents=True)
    if was_named:
        (home / "former-hostname").write_text("raspberrypi\n")
    (tmp_path / "pyproject.toml").touch()
    installer.parent.mkdir()
    installer.write_text(INSTALLER.read_text().replace("HOME_FOLDER=/opt/umpire", f"HOME_FOLDER={home}"))
    done = run("bash", installer, "--dry-run")
    if "This needs" in done.stderr:
        pytest.skip(done.stderr)
    assert ("Naming this computer umpire" in done.stdout) != was_named


def test_the_journal_outlasts_a_power_off_on_trixie():
    name = re.search(r"\[journald.conf\]=\S+/(\S+)", INSTALLER.read_text())[1]
    assert name > "40-rpi-volatile-storage.conf"
    assert "\nStorage=persistent\n" in (ROOT / "systemd/journald.conf").read_text()


def test_cloud_init_writes_the_new_host_name_until_umpire_is_removed(tmp_path):
    original, template = "127.0.1.1 {{fqdn}} {{hostname}}\n127.0.0.1 localhost\n", tmp_path / "hosts.tmpl"
    template.write_text(original)
    functions = "".join(re.findall(r"^template_with.*\n", INSTALLER.read_text(), re.MULTILINE))

    def rewrite(call):
        template.write_text(run("bash", "-c", f"HOSTS_TEMPLATE={template}\n{functions}{call}").stdout)
        hosts = jinja2.Template(template.read_text(), trim_blocks=True).render(fqdn="old", hostname="old")
        return [line.partition("#")[0].split() for line in hosts.splitlines()]

    for name in ("umpire", "kitchen"):
        assert rewrite(f"template_with_name {name}") == [["127.0.1.1", name], ["127.0.0.1", "localhost"]]
    rewrite("template_without_name")
    assert template.read_text() == original
