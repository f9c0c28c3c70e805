"""Writing the file that a command is asked for."""

from pathlib import Path

import click


def write(output: Path, content: bytes) -> None:
    """A dash stands for standard output."""
    try:
        with click.open_file(output, "wb") as file:
            file.write(content)
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from error
