"""`umpire run`: the referee."""

import logging
from functools import partial
from pathlib import Path

import click

from assistant import app
from assistant.cli import _serving
from assistant.device.addresses import announcement
from assistant.device.folders import data_folder
from assistant.panel import open_panel
from firmware_cfg import SettingsError, load
from vision.cameras import open_camera


@click.command()
@click.option("--camera", metavar="pi|N|FILE|FOLDER|none", help="By default the settings choose, and find one.")
@_serving.host
@_serving.port
@_serving.host_names
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=data_folder,
    metavar="DIR",
    help="Where games are kept. A game that is found there goes on.",
)
def command(camera: str | None, host: str, port: int, host_names: tuple[str, ...], data: Path) -> None:
    """Referee the real table, and serve its pages."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        settings = load()
        source = camera or settings.camera.source
        eye = open_camera(source, mains_hz=settings.camera.mains_hz, focus_m=settings.camera.focus_m)
    except (SettingsError, ValueError) as error:
        raise click.ClickException(str(error)) from error
    panel = partial(open_panel, settings.panel)
    try:
        with (
            app.stop_requests() as stop,
            app.running(
                data, host=host, port=port, camera=eye, panel=panel, speaker=settings.speaker, host_names=host_names
            ) as umpire,
        ):
            click.echo(announcement(umpire.port, host, umpire.code))
            stop.wait()
    except app.CannotStart as error:
        raise click.ClickException(str(error)) from error
