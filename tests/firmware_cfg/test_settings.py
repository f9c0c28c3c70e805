import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from firmware_cfg import SettingsError, default_text, header, load, parse, reading, wiring_svg
from firmware_cfg.__main__ import boot_fragment, main

TEXT = default_text()
DEFAULT = parse(TEXT)
DOCS = Path(__file__).parents[2] / "docs"


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new)


def test_the_shipped_panel_uses_each_usable_pin_once():
    assert sorted(part.gpio for part in DEFAULT.panel.parts()) == [4, 5, 6, 12, 13, *range(16, 28)]


def test_the_header_leaves_exactly_the_power_and_ground_positions():
    assert set(range(1, 41)) - set(header.POSITION.values()) == {1, 17, 2, 4, 6, 9, 14, 20, 25, 30, 34, 39}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("undo = 6", "undo = 12", "GPIO 12 is used twice, by the undo button and the center pip. Still free: GPIO 6."),
        ("[17, 27,", "[17, 17,", "by the seat 1 light and the seat 2 light"),
        (
            "roll = 4",
            "roll = 14",
            "roll button cannot be on GPIO 14: that pin is reserved, as it belongs to the serial",
        ),
        ("roll = 4", "roll = 29", "If you mean pin 29 of the header, write 5."),
        ("roll = 4", "roll = -1", "run from 0 to 27"),
        ("roll = 4", 'roll = "GPIO4"', "panel.buttons.roll must be a GPIO number"),
        ("roll = 4", "roll = true", "panel.buttons.roll must be a GPIO number"),
        ("roll = 4", "roll 4", "The line reads 'roll 4'"),
        ("roll = 4", "roll = 4\nroll = 5", "not valid TOML"),
        ("roll = 4", "", "The key 'roll' in [panel.buttons] is missing"),
        ("center =", "centre =", "Unknown key 'centre' in [panel.die]. Did you mean 'center'?"),
        ("undo = 6", "undo = 6\nbuzzer = 18", "It belongs under [panel]"),
        ("mains_hz = 50", "mains_hz = 55", "camera.mains_hz must be 50 or 60"),
        ("# focus_m = 1.1", "focus_m = 110", "camera.focus_m must be meters"),
        ("# focus_m = 1.1", "focus_m = nan", "camera.focus_m must be meters"),
        ("19, 26]", "19, 26, 4]", "at most six"),
        ("19, 26]", '19, "a"]', "panel.turn_lights must be a list"),
        ("common_anode = false", 'common_anode = "no"', "true or false"),
        ("[camera]", "[[camera]]", "begins with the line [camera]"),
        ("version = 1", "", "version = 1"),
        ("version = 1", "version = 2\nlaser = 3", "Upgrade Umpire"),
        pytest.param("version = 1", "a = " + "[" * 5000, "nests too deeply", id="nesting"),
    ],
)
def test_a_mistake_is_named(old, new, cause):
    with pytest.raises(SettingsError, match=re.escape(cause)):
        parse(edited(old, new))


SAVED = {
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "utf-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": TEXT.encode("utf-16-be"),
    "utf-16-le": TEXT.encode("utf-16-le"),
    "ansi": ("# Küche\n" + TEXT).encode("cp1252"),
    "any language": ("# Küche, 台所, кухня \u201c→\u201d 🎲\n" + TEXT).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, form):
    (tmp_path / "h.toml").write_bytes(SAVED[form])
    assert load(tmp_path / "h.toml") == DEFAULT


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (edited('source = "auto"', "source = \u201cauto\u201d").encode(), "line 6.*Type its quotes and spaces anew"),
        (edited('source = "auto"', 'source\xa0= "auto"').encode(), "line 6.*Type its quotes and spaces anew"),
        (bytes(range(255, 0, -1)), "not a text file"),
        (b"", "must begin with the line"),
    ],
    ids=["curly quotes", "no-break space", "binary", "empty"],
)
def test_what_is_not_plain_text_is_named(tmp_path, content, cause):
    (tmp_path / "h.toml").write_bytes(content)
    with pytest.raises(SettingsError, match=cause):
        load(tmp_path / "h.toml")


def test_a_usb_camera_needs_no_quotes():
    assert parse(edited('source = "auto"', "source = 2")).camera.source == "2"


def test_an_unreadable_file_is_named(tmp_path):
    with pytest.raises(SettingsError, match=r"h\.toml.*No such file"):
        load(tmp_path / "h.toml")
    (tmp_path / "h.toml").write_text("#" * 70_000)
    with pytest.raises(SettingsError, match="larger than 64 KB"):
        load(tmp_path / "h.toml")


def test_the_environment_outranks_the_system_file_which_outranks_the_shipped_one(tmp_path, monkeypatch):
    monkeypatch.delenv("UMPIRE_HARDWARE", raising=False)
    monkeypatch.setattr(reading, "SYSTEM_PATH", tmp_path / "system.toml")
    assert load() == DEFAULT
    (tmp_path / "system.toml").write_text(edited("mains_hz = 50", "mains_hz = 60"))
    assert load().camera.mains_hz == 60
    (tmp_path / "mine.toml").write_text(edited("buzzer = 18", ""))
    monkeypatch.setenv("UMPIRE_HARDWARE", str(tmp_path / "mine.toml"))
    assert load().panel.buzzer is None


@pytest.mark.parametrize(("common_anode", "lit", "dark"), [("false", "dh", "dl"), ("true", "dl", "dh")])
def test_at_boot_the_buzzer_is_quiet_and_two_pips_show_power(common_anode, lit, dark):
    fragment = boot_fragment(parse(edited("common_anode = false", f"common_anode = {common_anode}")))
    modes = dict(re.findall(r"^gpio=(\d+)=(.*)$", fragment, re.MULTILINE))
    assert [modes.pop(gpio) for gpio in ("4", "5", "6", "18")] == ["ip,pu"] * 3 + ["op,dl"]
    assert [modes.pop("23"), modes.pop("24")] == [f"op,{lit}"] * 2
    assert list(modes.values()) == [f"op,{dark}"] * 11


def test_a_disabled_panel_sets_no_pin_at_boot():
    assert "gpio=" not in boot_fragment(parse(edited("enabled = true", "enabled = false")))


def test_the_picture_puts_a_moved_part_in_its_new_pins_row():
    svg = wiring_svg(parse(edited("buzzer = 18", "").replace("roll = 4", "roll = 18")))
    rows = [(text.text, int(text.get("y"))) for text in ElementTree.fromstring(svg).findall("{*}text")]
    assert abs(dict(rows)["roll button (GPIO 18)"] - next(y for words, y in rows if words == "12")) < 20
    assert "buzzer (GPIO" not in svg
    assert "3.3 V" not in svg
    assert "3.3 V" in wiring_svg(parse(edited("common_anode = false", "common_anode = true")))


def test_the_picture_in_the_docs_is_the_shipped_wiring():
    redraw = "umpire print wiring -o docs/pictures/wiring.svg"
    assert (DOCS / "pictures/wiring.svg").read_text(encoding="utf-8") == wiring_svg(DEFAULT), redraw


def test_the_installers_command(tmp_path):
    file = tmp_path / "h.toml"
    file.write_text(CliRunner().invoke(main, ["default"]).output)
    assert CliRunner().invoke(main, ["boot", str(file)]).output == boot_fragment(DEFAULT)
    file.write_text(edited("roll = 4", "roll = 5"))
    result = CliRunner().invoke(main, ["check", str(file)])
    assert (result.exit_code, "used twice" in result.output) == (1, True)
