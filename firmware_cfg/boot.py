"""The lines for the Pi's config.txt, which set the pins long before Umpire starts."""

from firmware_cfg.settings import Settings

POWER_ON_PIPS = ("top_left", "top_right")
"""Lit from power-on until Umpire starts. No die face looks like this."""


def boot_fragment(settings: Settings) -> str:
    lines = ["# Made from Umpire's hardware.toml. Change that file and run the installer again.", "[all]"]
    panel = settings.panel
    for part in panel.parts() if panel.enabled else []:
        if part.kind == "button":
            mode = "ip,pu"
        elif part.kind == "buzzer":
            mode = "op,dl"
        else:
            lit = part.name in POWER_ON_PIPS
            mode = "op,dh" if lit != panel.common_anode else "op,dl"
        lines += [f"# {part.title}", f"gpio={part.gpio}={mode}"]
    return "\n".join(lines) + "\n"
