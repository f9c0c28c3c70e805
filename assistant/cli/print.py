"""`umpire print`: everything that goes on paper."""

from pathlib import Path

import click

from assistant.cli._common import failing_on, service_code, write
from assistant.device.join_details import JoinDetails, service_join_details
from assistant.games import GAMES
from assistant.printing import PAPERS, Printables
from firmware_cfg import SettingsError, load, wiring_svg


def _join_details() -> JoinDetails:
    try:
        return service_join_details(service_code())
    except OSError as error:
        click.echo(f"The sheet lacks the hotspot's codes ({error.strerror}). Run this with sudo to get them.", err=True)
        return JoinDetails()


PRINTABLES = Printables(GAMES, _join_details)


@click.command()
@click.argument("what", type=click.Choice([*PRINTABLES.names, "wiring"], case_sensitive=False))
@click.option("--paper", type=click.Choice([*PAPERS], case_sensitive=False), default="a4", show_default=True)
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
    if what == "wiring":
        content, advice = _wiring(output), "Open it in a browser."
    else:
        sides = "both sides" if PRINTABLES.get(what).both_sides else "one side"
        content, advice = PRINTABLES.render(what, paper), f"Print it at actual size, on {sides} of matte paper."
    write(output, content)
    click.echo(f"Wrote {output}. {advice}", err=True)


def _wiring(output: Path) -> bytes:
    if output.suffix.lower() == ".pdf":
        raise click.ClickException(f"The wiring picture is an SVG file. Try -o {output.with_suffix('.svg')}.")
    with failing_on(SettingsError):
        return wiring_svg(load()).encode()
