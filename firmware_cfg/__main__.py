"""`python -m firmware_cfg`, through which the installer reads the settings."""

from pathlib import Path

import click

from firmware_cfg import SettingsError, boot_fragment, default_text, load, wiring_svg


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
