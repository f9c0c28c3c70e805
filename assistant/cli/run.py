"""`umpire run`: the referee."""

import logging
from functools import partial
from pathlib import Path

import click

from assistant import app
from assistant.cli._common import FOLDER, failing_on, host_names_option, host_option, port_option
from assistant.device.addresses import announcement
from assistant.device.appliance import is_the_service
from assistant.device.camera_choice import SwitchableCamera, chosen_source, open_source
from assistant.device.folders import belongs_to_the_service, data_folder
from assistant.panel import Panel, PanelTrouble, open_panel
from firmware_cfg import CameraSettings, SettingsError, load
from firmware_cfg.settings import SpeakerSettings
from vision.frames import Camera


@click.command()
@click.option(
    "--camera", "source", metavar="pi|N|URL|FILE|FOLDER|none", help="By default the device page or the settings choose."
)
@host_option
@port_option
@host_names_option
@click.option(
    "--data",
    type=FOLDER,
    default=data_folder,
    metavar="DIR",
    help="Where games are kept. A game that is found there goes on.",
)
def command(source: str | None, host: str, port: int, host_names: tuple[str, ...], data: Path) -> None:
    """Referee the real table, and serve its pages."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if belongs_to_the_service(data):
        raise click.ClickException(
            f"{data} belongs to the installed service. Run `sudo systemctl start umpire`, or choose another --data."
        )
    camera, panel, speaker = _hardware(source, data)
    running = app.running(
        data, host=host, port=port, camera=camera, panel=panel, speaker=speaker, host_names=host_names
    )
    with failing_on(app.CannotStart), app.stop_requests() as stop, running as umpire:
        click.echo(announcement(umpire.port, host, umpire.code))
        app.wait_for(stop)


def _hardware(source: str | None, data: Path) -> tuple[Camera | None, app.PanelMaker, SpeakerSettings | None]:
    try:
        settings = load()
        camera = _camera(source, settings.camera, data)
    except (SettingsError, ValueError) as error:
        if source and isinstance(error, ValueError) and not is_the_service():
            raise click.BadParameter(str(error), param_hint="--camera") from error
        if not is_the_service():
            raise click.ClickException(str(error)) from error
        # With no screen on the Pi, the page is the only place where the mistake can be read.
        return _camera("auto", CameraSettings(), data), partial(_no_panel, str(error)), None
    return camera, partial(open_panel, settings.panel), settings.speaker


def _camera(source: str | None, settings: CameraSettings, data: Path) -> Camera | None:
    source = source or chosen_source(data, settings)
    camera = open_source(source, settings)
    return camera and SwitchableCamera(camera, source, settings, data)


def _no_panel(why: str, on_press: object) -> Panel:
    raise PanelTrouble(why)
