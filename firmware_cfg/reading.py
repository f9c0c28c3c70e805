"""Reads the settings file, as editors really save it, and says in plain words what is wrong with it."""

import difflib
import os
import re
import tomllib
from importlib import resources
from pathlib import Path
from typing import Any

import charset_normalizer
import msgspec

from firmware_cfg.settings import (
    VERSION,
    ButtonPins,
    CameraSettings,
    DiePins,
    PanelSettings,
    Section,
    Settings,
    SettingsError,
    SpeakerSettings,
)

SYSTEM_PATH = Path("/etc/umpire/hardware.toml")
PATH_VARIABLE = "UMPIRE_HARDWARE"
MAX_BYTES = 64 * 1024
"""Some sixty times the shipped file."""
MAX_DOTS = 200
"""In one line. Python's TOML reader needs memory by the square of a dotted key's depth."""
_TOO_DEEP = "The file nests too deeply to be a settings file."

_SECTIONS: dict[str, type[Section]] = {
    "": Settings,
    "camera": CameraSettings,
    "speaker": SpeakerSettings,
    "panel": PanelSettings,
    "panel.buttons": ButtonPins,
    "panel.die": DiePins,
}
_EXPECTED = {
    "camera.source": '"auto", "pi", "none", the number of a USB camera, or an address in quotes',
    "camera.mains_hz": "50 or 60",
    "camera.focus_m": "meters, from 0.1 to 5",
    "speaker.enabled": "true or false, without quotes",
    "speaker.device": 'a name from `aplay -L`, in quotes, such as "plughw:CARD=Headphones"',
    "panel.enabled": "true or false, without quotes",
    "panel.common_anode": "true or false, without quotes",
    "panel.turn_lights": "a list of at most six GPIO numbers, such as [17, 27]",
}
_ADDRESS = re.compile(r"(?<![^\s=])[^\s=]*[:@].*")
"""The rest of a line from a camera's address on, which may hold a password."""
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
"""What Notepad offers."""


def default_text() -> str:
    """The shipped settings file, comments and all."""
    return resources.files("firmware_cfg").joinpath("hardware.toml").read_text(encoding="utf-8")


def load(path: Path | None = None) -> Settings:
    """Read `path`, or else the file that the environment names, the system's file or the shipped one."""
    if path is None:
        named = os.environ.get(PATH_VARIABLE)
        if not named and not os.path.lexists(SYSTEM_PATH):
            return parse(default_text())
        path = Path(named) if named else SYSTEM_PATH
    try:
        with path.open("rb") as file:
            return parse(_decode(file.read(MAX_BYTES + 1)))
    except OSError as error:
        raise SettingsError(f"{path}: The settings cannot be read: {error.strerror}.") from error
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from error


def parse(text: str) -> Settings:
    document = _read_toml(text)
    _check_version(document.get("version"))
    _check_keys(document, "")
    if type(document.get("camera", {}).get("source")) is int:
        document["camera"]["source"] = str(document["camera"]["source"])
    try:
        return msgspec.convert(document, Settings)
    except msgspec.ValidationError as error:
        key = re.split(r"[`\[]", str(error).rpartition("`$.")[2])[0]
        raise SettingsError(f"{key} must be {_EXPECTED.get(key, 'a GPIO number, without quotes')}.") from error


def _decode(raw: bytes) -> str:
    if len(raw) > MAX_BYTES:
        raise SettingsError(f"The file is larger than {MAX_BYTES // 1024} KB, so it is not a settings file.")
    if (text := charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS).best()) is None:
        raise SettingsError("This is not a text file. Save it as plain text, in UTF-8.")
    return str(text)


def _read_toml(text: str) -> dict[str, Any]:
    lines = re.split(r"\r*\n|\r", text)
    if any(line.count(".") > MAX_DOTS and not line.lstrip().startswith("#") for line in lines):
        raise SettingsError(_TOO_DEEP)
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise SettingsError(_TOO_DEEP) from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = lines[int(place[1]) - 1].strip() if place else ""
        shown = f" The line reads {_ADDRESS.sub('...', line)[:80]!r}." if line else ""
        shown += "" if line.isascii() else ' Type its quotes and spaces anew: only plain ones, such as ", will do.'
        raise SettingsError(f"This is not valid TOML: {error}.{shown}") from error


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise SettingsError(f"The file must begin with the line `version = {VERSION}`, with no quotes.")
    if version > VERSION:
        raise SettingsError(f"The file has version {version}, and this Umpire reads version {VERSION}. Upgrade Umpire.")


def _check_keys(table: object, section: str) -> None:
    if not isinstance(table, dict):
        raise SettingsError(f"{section} must be a section that begins with the line [{section}].")
    fields = msgspec.structs.fields(_SECTIONS[section])
    known = [field.name for field in fields]
    place = f"in [{section}]" if section else "at the top of the file"
    for key in table:
        if key not in known:
            raise SettingsError(f"Unknown key {key!r} {place}. {_suggestion(key, known)}")
    for field in fields:
        inner = f"{section}.{field.name}".lstrip(".")
        if field.name not in table and field.required:
            missing = f"The section [{inner}]" if inner in _SECTIONS else f"The key {field.name!r} {place}"
            raise SettingsError(f"{missing} is missing.")
        if field.name in table and inner in _SECTIONS:
            _check_keys(table[field.name], inner)


def _suggestion(key: str, known: list[str]) -> str:
    if homes := [f"[{section}]" for section, kind in _SECTIONS.items() if section and key in kind.__struct_fields__]:
        return f"It belongs under {' or '.join(homes)}."
    if close := difflib.get_close_matches(key.lower(), known, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"The keys there are {', '.join(known)}."
