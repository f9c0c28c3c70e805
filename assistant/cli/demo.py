"""`umpire demo`: the referee on a virtual table."""

import logging
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from assistant import app
from assistant.cli._common import FOLDER, failing_on, host_names_option, host_option, port_option
from assistant.device.addresses import EVERY_ADAPTER, announcement
from assistant.device.folders import users_folder
from assistant.games import GAMES
from assistant.panel import MockPanel
from assistant.simulator.demo.lobby import USUAL_PLAYERS, DemoRequest
from assistant.simulator.demo.loop import Demo
from assistant.simulator.table import simulated
from i18n import tr
from web.app import Page
from web.demo import PATH, demo_routes

OFFERED = simulated(GAMES)
FIRST_GAME = next(iter(OFFERED))


@click.command()
@click.option("--game", type=click.Choice(list(OFFERED)), help=f"By default the unfinished game, or else {FIRST_GAME}.")
@click.option("--players", type=int, metavar="N", help=f"You and the bots together; {USUAL_PLAYERS} by default.")
@click.option("--seed", type=int, help="Makes the table, the rolls and the shuffles repeatable.")
@click.option("--autoplay", is_flag=True, help="Watch bots play each other, and get called now and then.")
@host_option
@port_option
@host_names_option
@click.option(
    "--data",
    type=FOLDER,
    default=lambda: users_folder() / "demo",
    metavar="DIR",
    help="Where the demo's games are kept. A game that is found there goes on.",
)
def command(
    game: str | None,
    players: int | None,
    seed: int | None,
    autoplay: bool,
    host: str,
    port: int,
    host_names: tuple[str, ...],
    data: Path,
) -> None:
    """Play against bots on a virtual table in your browser. It needs no Pi, camera or pieces."""
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    rules = OFFERED[game or FIRST_GAME]
    if players is not None and players not in rules.seats:
        raise click.BadParameter(f"{rules.title} is for {rules.seats[0]} to {rules.seats[-1]}.", param_hint="--players")
    request = DemoRequest(game, players, autoplay)
    demo = running(request, seed, data, host, port, host_names)
    with app.stop_requests() as stop, failing_on(app.CannotStart), demo as (umpire, is_new):
        title = umpire.referee_thread.current.game.title
        click.echo(f"A new game of {title} is laid out." if is_new else f"Your game of {title} goes on.")
        click.echo(announcement(umpire.port, host, umpire.code))
        own_host = "localhost" if host in EVERY_ADAPTER or ":" in host else host
        _open_browser(f"http://{own_host}:{umpire.port}{PATH}?code={umpire.code}")
        app.wait_for(stop)


@contextmanager
def running(
    request: DemoRequest, seed: int | None, data: Path, host: str, port: int, host_names: tuple[str, ...] = ()
) -> Iterator[tuple[app.Umpire, bool]]:
    """The real umpire with the virtual table as its camera. Also yields whether the game is new."""
    demo = Demo(OFFERED, request, seed)
    with app.running(
        data,
        host=host,
        port=port,
        camera=demo,
        panel=MockPanel,
        pages=[Page(tr("Virtual table"), PATH, demo_routes(demo))],
        host_names=host_names,
        seed=None if seed is None else str(seed),
        demo=True,
        games=OFFERED,
    ) as umpire:
        assert isinstance(umpire.panel, MockPanel), "mock pins always open"
        with demo.running(umpire.referee_thread, umpire.panel) as is_new:
            yield umpire, is_new


def _open_browser(address: str) -> None:
    """Only on a desktop: elsewhere Python would start a text browser in this terminal."""
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[address], name="browser", daemon=True).start()
