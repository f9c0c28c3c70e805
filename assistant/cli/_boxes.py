"""Reading the box that a command is given."""

import os

import click

from assistant.games import GAMES
from assistant.rules.box import Box, BoxError
from assistant.storage import boxes
from assistant.storage.boxes.manifest import MANIFEST


def sound_box(path: str) -> Box:
    try:
        ours = None if os.access(f"{path}/{MANIFEST}", os.F_OK) else boxes.shipped(GAMES).get(path)
        return boxes.validate(ours or boxes.load(path), GAMES)
    except BoxError as error:
        count = "1 fault" if len(error.faults) == 1 else f"{len(error.faults)} faults"
        raise click.ClickException("\n- ".join([f"{path} has {count}:", *error.faults])) from error
