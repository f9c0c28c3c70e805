"""`python -m firmware_cfg`, through which the installer reads the settings."""

from pathlib import Path

import click

from firmware_cfg import Settings, SettingsError, default_text, load, wiring_svg

POWER_ON_PIPS = ("top_left", "top_right")
"""Lit from power-on until Umpire starts. No die face looks like this."""


def boot_fragment(settings: Settings) -> str:
    """The lines for the Pi's config.txt, which set the pins long before Umpire starts."""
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


@click.command()
@click.argument("what", type=click.Choice(["default", "check", "boot", "wiring"]))
@click.argument("file", type=click.Path(path_type=Path), required=False)
def main(what: str, file: Path | None) -> None:
    """Print the shipped settings, check FILE, or print its boot fragment or wiring picture."""
    if what == "default":
        click.echo(default_text(), nl=False)
        return
    try:
        settings = load(file)
    except SettingsError as error:
        raise click.ClickException(str(error)) from error
    if what == "check":
        click.echo("The settings are in order.")
    else:
        click.echo((boot_fragment if what == "boot" else wiring_svg)(settings).encode(), nl=False)


if __name__ == "__main__":
    main()
