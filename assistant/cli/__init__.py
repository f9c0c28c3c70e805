"""The `umpire` command. Each module here is one subcommand, imported only when it is used."""

import importlib
import io
import pkgutil
import sys

import click


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group("umpire", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="table-umpire")
def main() -> None:
    """A referee for table games that are played with real pieces. New here? Try `umpire demo`."""
    # A locale such as en_GB is Latin-1, which lacks the QR code's blocks and many a player's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
