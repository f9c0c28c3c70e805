"""What several commands share: options, errors, and reading and writing their files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from assistant.device.folders import INSTALLED_DATA, data_folder
from assistant.device.join_details import code_salt
from assistant.games import GAMES
from assistant.rules.box import Box, BoxError
from assistant.storage import boxes
from assistant.storage.boxes.manifest import MANIFEST
from assistant.storage.data_folder import KEY
from web.proofs import JoinCode

FOLDER = click.Path(file_okay=False, path_type=Path)
data_option = click.option("--data", type=FOLDER, default=data_folder, help="As for `run`.")
host_option = click.option("--host", default="0.0.0.0", show_default=True, help="The address to serve on.")
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
host_names_option = click.option(
    "--allow-host",
    "host_names",
    multiple=True,
    metavar="NAME",
    help="A name by which phones reach this computer, if it is no usual home network's. May be repeated.",
)


@contextmanager
def failing_on(*kinds: type[Exception]) -> Iterator[None]:
    """End the command with the message of such an exception."""
    try:
        yield
    except kinds as error:
        raise click.ClickException(str(error)) from error


def write(output: Path, content: bytes) -> None:
    """A dash stands for standard output."""
    try:
        with click.open_file(output, "wb") as file:
            file.write(content)
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from error


def valid_box(path: str) -> Box:
    """The box at a path, or for a game's name our own edition."""
    try:
        ours = None if os.access(f"{path}/{MANIFEST}", os.F_OK) else boxes.shipped(GAMES).get(path)
        return boxes.validate(ours or boxes.load(path), GAMES)
    except BoxError as error:
        count = "1 fault" if len(error.faults) == 1 else f"{len(error.faults)} faults"
        raise click.ClickException("\n- ".join([f"{path} has {count}:", *error.faults])) from error


def service_code() -> str:
    """The installed service's join code, or nothing if it has never run. Without sudo this raises OSError."""
    try:
        return JoinCode((INSTALLED_DATA / KEY).read_bytes(), code_salt(INSTALLED_DATA)).text()
    except FileNotFoundError:
        return ""
