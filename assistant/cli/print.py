"""`umpire print`: everything that goes on paper."""

from pathlib import Path

import click

from assistant.cli._common import failing_on, service_code, write
from assistant.device.join_details import JoinDetails, service_join_details
from assistant.games import GAMES
from assistant.printing import PAPERS, SCALE_ADVICE, PrintCatalog, PrintOrder
from firmware_cfg import SettingsError, load, wiring_svg
from i18n.catalogs import codes


def _join_details() -> JoinDetails:
    try:
        return service_join_details(service_code())
    except OSError as error:
        click.echo(f"The sheet lacks the hotspot's codes ({error.strerror}). Run this with sudo to get them.", err=True)
        return JoinDetails()


@click.command()
@click.argument("what", type=click.Choice([*PrintCatalog(GAMES).names, "wiring"], case_sensitive=False))
@click.option("--paper", type=click.Choice([*PAPERS], case_sensitive=False), default="a4", show_default=True)
@click.option("--players", type=int, help="Print mats and parts for this many.  [default: a full table]")
@click.option("--only", multiple=True, metavar="NAME", help="Print just this, such as rules or mats. May be repeated.")
@click.option("--low-ink", is_flag=True, help="Leave large areas of color white.")
@click.option("--backs/--no-backs", default=True, help="Backs make a PDF that is printed on both sides.")
@click.option(
    "--lang",
    "language",
    type=click.Choice(codes(), case_sensitive=False),
    default="en",
    show_default=True,
    help="The language of the printed words.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The file to write, or - for standard output.  [default: the printable's name, in this folder]",
)
def command(
    what: str,
    paper: str,
    players: int | None,
    only: tuple[str, ...],
    low_ink: bool,
    backs: bool,
    language: str,
    output: Path | None,
) -> None:
    """Make a PDF of the mats, a game's parts or the panel's labels.

    `wiring` draws the panel's wiring from your settings, as SVG.
    """
    output = output or Path(f"{what}.{'svg' if what == 'wiring' else 'pdf'}")
    if what == "wiring":
        content, advice = _wiring(output), "Open it in a browser."
    else:
        order = PrintOrder(what, paper, players, only, low_ink, backs, language)
        catalog = PrintCatalog(GAMES, _join_details() if what == "panel" else JoinDetails())
        try:
            content = catalog.pdf(order)
        except ValueError as error:
            raise click.UsageError(str(error)) from error
        sides = (
            "Print on both sides, turning on the long edge."
            if order.is_two_sided(catalog.printables(order))
            else "Print on one side."
        )
        advice = f"{SCALE_ADVICE} {sides}"
    write(output, content)
    click.echo(f"Wrote {output}. {advice}", err=True)


def _wiring(output: Path) -> bytes:
    if output.suffix.lower() == ".pdf":
        raise click.ClickException(f"The wiring picture is an SVG file. Try -o {output.with_suffix('.svg')}.")
    with failing_on(SettingsError):
        return wiring_svg(load()).encode()
