import os
import stat

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.device.hotspot import hotspot_of
from assistant.device.owner import FIRST_WAIT_S, FREE_GUESSES, NEW_PIN_WINDOW_S, Owner


@pytest.fixture
def owner(tmp_path, clock):
    return Owner(tmp_path, clock)


def miss(owner, times):
    for _ in range(times):
        with pytest.raises(PermissionError, match="not the PIN"):
            owner.check("0000")


def test_with_no_pin_nothing_passes(owner):
    with pytest.raises(PermissionError, match="Choose one"):
        owner.check("")
    with pytest.raises(PermissionError, match="Use the join code"):
        owner.check("1234", in_room=False)


def test_the_page_chooses_a_pin_only_once_and_soon_after_the_chord(owner, clock):
    owner.allow_new_pin()
    clock.now += NEW_PIN_WINDOW_S
    with pytest.raises(PermissionError, match="ten seconds"):
        owner.choose_pin("1111")
    owner.allow_new_pin()
    owner.choose_pin("2468")
    with pytest.raises(PermissionError):
        owner.choose_pin("1111")
    owner.check("2468")


@pytest.mark.parametrize("pin", ["", "123", "1" * 13, "12a4", "1234\n", "١٢٣٤"])
def test_a_bad_pin_is_refused_and_leaves_time_for_another(owner, pin):
    owner.allow_new_pin()
    with pytest.raises(ValueError, match="4 to 12 digits"):
        owner.choose_pin(pin)
    assert owner.takes_new_pin


def test_guessing_waits_longer_and_longer_even_for_the_right_pin(owner, clock):
    owner.set_pin("2468")
    miss(owner, FREE_GUESSES)
    with pytest.raises(PermissionError, match="Wait 1 min"):
        owner.check("2468")
    clock.now += FIRST_WAIT_S
    miss(owner, 1)
    with pytest.raises(PermissionError, match="Wait 2 min"):
        owner.check("2468")
    clock.now += 2 * FIRST_WAIT_S
    owner.check("2468")
    miss(owner, 2)


def test_the_command_replaces_the_pin_of_a_running_umpire_and_ends_the_wait(owner, tmp_path):
    owner.set_pin("2468")
    miss(owner, FREE_GUESSES)
    result = CliRunner().invoke(main, ["pin", "--data", str(tmp_path)], input="13571357\n13571357\n")
    assert result.exit_code == 0
    assert "13571357" not in result.output + (tmp_path / "owner.json").read_text()
    owner.check("13571357")


@pytest.mark.parametrize("content", [b"", b"\xff\xfe{", b'{"salt": "", "digest": "", "version": 2}'])
def test_a_damaged_pin_lets_nobody_in(owner, tmp_path, content):
    (tmp_path / "owner.json").write_bytes(content)
    with pytest.raises(PermissionError):
        owner.check("2468")


def test_secrets_belong_to_the_folders_owner_alone(owner, tmp_path):
    if os.geteuid() == 0:
        os.chown(tmp_path, 4321, 4321)
    owner.set_pin("2468")
    hotspot_of(tmp_path)
    files = {path.name: (stat.S_IMODE(path.stat().st_mode), path.stat().st_uid) for path in tmp_path.iterdir()}
    assert files == dict.fromkeys(["owner.json", "hotspot.json"], (0o600, tmp_path.stat().st_uid))


def test_each_device_keeps_a_hotspot_password_of_its_own(tmp_path):
    assert hotspot_of(tmp_path / "a") == hotspot_of(tmp_path / "a")
    assert hotspot_of(tmp_path / "a").password != hotspot_of(tmp_path / "b").password


def test_a_damaged_hotspot_is_made_anew(tmp_path, caplog):
    (tmp_path / "hotspot.json").write_text('{"name": "Umpire", "password": ""}')
    assert len(hotspot_of(tmp_path).password) == 12
    assert "print the panel's labels again" in caplog.text
