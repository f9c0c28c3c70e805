"""`umpire box`: check a box, and pack it as one file."""

from pathlib import Path

import click

from assistant import boxes
from assistant.games import GAMES
from assistant.games.box import Box, BoxError


@click.group()
def command() -> None:
    """Check a box, or pack it as one file."""


@command.command()
@click.argument("path")
def check(path: str) -> None:
    """Name each fault of the box at PATH: a folder, a zip file, or a game's name for our own edition."""
    box = _sound(path)
    click.echo(f"{box.name} is a sound box for {GAMES[box.game].title}.")


@command.command()
@click.argument("path")
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The zip file.")
def pack(path: str, output: Path) -> None:
    """Check the box at PATH and write it as one zip file. A game's name stands for our own edition."""
    packed = boxes.pack(_sound(path))
    try:
        output.write_bytes(packed)
    except OSError as error:
        raise click.ClickException(f"{output} cannot be written: {error.strerror}.") from error
    click.echo(f"Wrote {output}.")


def _sound(path: str) -> Box:
    try:
        box = (None if Path(path, "box.json").exists() else boxes.shipped().get(path)) or boxes.load(path)
        if box.game not in (known := sorted(boxes.shipped().keys() & GAMES.keys())):
            raise BoxError([f"This box is for {box.game!r}. The games that have a box are: {', '.join(known)}."])
        GAMES[box.game](box)
    except BoxError as error:
        count = "1 fault" if len(error.faults) == 1 else f"{len(error.faults)} faults"
        raise click.ClickException("\n- ".join([f"{path} has {count}:", *error.faults])) from error
    return box
