"""`umpire print`: everything that goes on paper."""

from pathlib import Path

import click

from assistant.cli._writing import write
from assistant.printing import PAPERS, PRINTABLES, Access, render
from firmware_cfg import SettingsError, load, wiring_svg


@click.command()
@click.argument("what", type=click.Choice([*PRINTABLES, "wiring"], case_sensitive=False))
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), default="a4", show_default=True)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The file to write, or - for standard output.  [default: the printable's name, in this folder]",
)
def command(what: str, paper: str, output: Path | None) -> None:
    """Make a PDF of the mats, a game's parts or the panel's labels.

    `wiring` draws the panel's wiring from your settings, as SVG.
    """
    output = output or Path(f"{what}.{'svg' if what == 'wiring' else 'pdf'}")
    content = _wiring(output) if what == "wiring" else render(what, paper, _access() if what == "panel" else None)
    write(output, content)
    sides = "both sides" if what == "zoink" else "one side"
    advice = "Open it in a browser." if what == "wiring" else f"Print it at actual size, on {sides} of matte paper."
    click.echo(f"Wrote {output}. {advice}", err=True)


def _wiring(output: Path) -> bytes:
    if output.suffix.lower() == ".pdf":
        raise click.ClickException(f"The wiring picture is an SVG file. Try -o {output.with_suffix('.svg')}.")
    try:
        return wiring_svg(load()).encode()
    except SettingsError as error:
        raise click.ClickException(str(error)) from error


def _access() -> Access:
    from assistant.cli._installed import service_code
    from assistant.device.access import panel_access

    try:
        return panel_access(service_code())
    except OSError as error:
        click.echo(f"The sheet lacks the hotspot's codes ({error.strerror}). Run this with sudo to get them.", err=True)
        return Access()
