"""`umpire export`: a played game."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

import click

from assistant.cli._common import data_option
from assistant.games import GAMES
from assistant.rules.moves import Refused
from assistant.storage import export
from assistant.storage.data_folder import JOURNAL, PHOTOS
from assistant.storage.game_store import GameStore
from assistant.storage.history import History
from assistant.storage.journal import Journal, JournalError
from assistant.storage.photos import PhotoStore


@click.command()
@click.argument("game", type=click.IntRange(1, 2**53), required=False)
@click.option("--list", "listing", is_flag=True, help="List the games with their numbers.")
@click.option("--bg-stats", is_flag=True, help="Print a link that hands the play to the BG Stats app.")
@click.option("-o", "--output", type=click.File("wb", lazy=True), default="-", help="By default, standard output.")
@data_option
def command(game: int | None, listing: bool, bg_stats: bool, output: BinaryIO, data: Path) -> None:
    """Write a finished game as JSON: the one numbered GAME, or else the last."""
    try:
        if not (data / JOURNAL).exists():
            raise click.ClickException(f"No games are kept in {data}.")
        with closing(Journal(data / JOURNAL, read_only=True)) as journal:
            store = GameStore(GAMES, journal, {}, photos=PhotoStore(data / PHOTOS))
            history = History(store)
            games = history.overview()["games"]
            if listing:
                output.write("".join(map(_line, games)).encode())
                return
            game = game or next((played["id"] for played in games if played["result"]), None)
            if game is None:
                raise click.ClickException("No game has been finished yet.")
            link = history.bg_stats_link(game)
            if link is None:
                raise click.ClickException(f"There is no finished game {game}. `umpire export --list` shows them.")
            output.write(f"{link}\n".encode() if bg_stats else export.write(store, game) or b"")
    except PermissionError as error:
        raise click.ClickException(f"Cannot read {data}: {error.strerror}. Try it with sudo.") from error
    except (JournalError, OSError, Refused) as error:
        raise click.ClickException(str(error)) from error


def _line(played: dict[str, Any]) -> str:
    when, players = datetime.fromtimestamp(played["at"]), ", ".join(played["players"])
    return (
        f"{played['id']:>7}  {when:%Y-%m-%d %H:%M}  {played['title']} ({players}): {played['result'] or 'unfinished'}\n"
    )
