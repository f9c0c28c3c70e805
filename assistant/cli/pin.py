"""`umpire pin`: the owner's PIN, for a computer with no panel."""

from pathlib import Path

import click

from assistant.cli._common import data_option
from assistant.device.owner import Owner


@click.command()
@data_option
def command(data: Path) -> None:
    """Set or replace the owner's PIN. It takes effect at once."""
    pin = click.prompt("New PIN, 4 to 12 digits", hide_input=True, confirmation_prompt="Once more")
    try:
        Owner(data).set_pin(pin.strip())
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot write to {data}: {error.strerror}. Try it with sudo.") from error
    click.echo("The PIN is set.")
