"""`umpire address`: where phones find the installed service."""

import click

from assistant.cli._common import service_code
from assistant.device.addresses import announcement
from assistant.device.folders import is_installed
from assistant.device.join_details import SERVICE_PORT, service_join_details


@click.command()
def command() -> None:
    """Show where phones find the installed Umpire, and its hotspot's password."""
    if not is_installed():
        raise click.ClickException("Umpire is not installed as a service here. `umpire run` prints its own address.")
    try:
        code, details = service_code(), service_join_details()
    except OSError as error:
        click.echo(announcement(SERVICE_PORT))
        raise click.ClickException(f"The hotspot cannot be shown ({error.strerror}). Run this with sudo.") from error
    click.echo(announcement(SERVICE_PORT, code=code))
    click.echo(f"Away from known networks, join the Wi-Fi {details.network} with the password {details.password}")
    click.echo(f"and open {details.numeric_url}")
