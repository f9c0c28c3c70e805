"""Reading the box that a command is given."""

from pathlib import Path

import click

from assistant import boxes
from assistant.games import GAMES
from assistant.games.box import Box, BoxError


def sound_box(path: str) -> Box:
    try:
        box = (None if Path(path, "box.json").exists() else boxes.shipped().get(path)) or boxes.load(path)
        if box.game not in (known := sorted(boxes.shipped().keys() & GAMES.keys())):
            raise BoxError([f"This box is for {box.game!r}. The games that have a box are: {', '.join(known)}."])
        GAMES[box.game](box)
    except BoxError as error:
        count = "1 fault" if len(error.faults) == 1 else f"{len(error.faults)} faults"
        raise click.ClickException("\n- ".join([f"{path} has {count}:", *error.faults])) from error
    return box
