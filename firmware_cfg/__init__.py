"""The hardware's description: pins and camera settings, and the boot fragment and wiring picture made from them."""

from firmware_cfg.reading import SYSTEM_PATH, default_text, load, parse
from firmware_cfg.settings import CameraSettings, PanelSettings, Part, Settings, SettingsError
from firmware_cfg.wiring import wiring_svg

__all__ = [
    "SYSTEM_PATH",
    "CameraSettings",
    "PanelSettings",
    "Part",
    "Settings",
    "SettingsError",
    "default_text",
    "load",
    "parse",
    "wiring_svg",
]
