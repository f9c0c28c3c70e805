"""`umpire box`: check a box, and pack it as one file."""

from pathlib import Path

import click

from assistant.cli._common import valid_box, write
from assistant.games import GAMES
from assistant.storage import boxes


@click.group()
def command() -> None:
    """Check a box, or pack it as one file."""


@command.command()
@click.argument("path")
def check(path: str) -> None:
    """Name each fault of the box at PATH: a folder, a zip file, or a game's name for our own edition."""
    box = valid_box(path)
    click.echo(f"{box.name} is a valid box for {GAMES[box.game].title}.")


@command.command()
@click.argument("path")
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The zip file.")
def pack(path: str, output: Path) -> None:
    """Check the box at PATH and write it as one zip file. A game's name stands for our own edition."""
    write(output, boxes.pack(valid_box(path)))
    click.echo(f"Wrote {output}.", err=True)
