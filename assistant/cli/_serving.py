"""The options that `run` and `demo` share."""

import click

host = click.option("--host", default="0.0.0.0", show_default=True, help="The address to serve on.")
port = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
host_names = click.option(
    "--allow-host",
    "host_names",
    multiple=True,
    metavar="NAME",
    help="A name by which phones reach this computer, if it is no usual home network's. May be repeated.",
)
