"""`umpire address`: where phones find the installed service."""

import click

from assistant.cli._installed import service_code
from assistant.device.access import SERVICE_PORT, panel_access
from assistant.device.addresses import announcement
from assistant.device.folders import is_installed


@click.command()
def command() -> None:
    """Show where phones find the installed Umpire, and its hotspot's password."""
    if not is_installed():
        raise click.ClickException("Umpire is not installed as a service here. `umpire run` prints its own address.")
    try:
        code, access = service_code(), panel_access()
    except OSError as error:
        click.echo(announcement(SERVICE_PORT))
        raise click.ClickException(f"The hotspot cannot be shown ({error.strerror}). Run this with sudo.") from error
    click.echo(announcement(SERVICE_PORT, code=code))
    click.echo(f"Away from known networks, join the Wi-Fi {access.network} with the password {access.password}")
    click.echo(f"and open {access.numeric_url}")
