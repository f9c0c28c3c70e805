"""`umpire doctor`: checks the installation and says how to mend it."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from assistant.cli._common import data_option, failing_on, write
from assistant.device.doctor.bundle import bundle, journal
from assistant.device.doctor.checks import check_from_command_line, opened_panel
from assistant.device.doctor.results import CheckResult, all_passed, report
from assistant.device.folders import is_installed
from assistant.panel import Panel
from firmware_cfg import SettingsError, load

COLORS = {"ok": "green", "warning": "yellow", "failed": "red", "skipped": None}
PRESS_WAIT_S = 15.0


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--panel", is_flag=True, help="Also try each light and button, with your help. Stop the service first.")
@click.option("--camera", metavar="pi|N|URL|FILE|FOLDER|none", help="Check this camera, not the one in use.")
@data_option
@click.option(
    "--bundle",
    "bundle_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a zip file for a bug report. It holds no secrets.",
)
def command(as_json: bool, panel: bool, camera: str | None, data: Path, bundle_file: Path | None) -> None:
    """Check the installation. The exit status is 1 if something is wrong."""
    results = check_from_command_line(data, camera)
    if panel:
        results += _try_panel()
    if as_json:
        click.echo(json.dumps(report(results)))
    else:
        _show(results)
    if bundle_file:
        write(bundle_file, bundle(results, journal() if is_installed() else ""))
        click.echo(f"Wrote {bundle_file}.", err=True)
    if not all_passed(results):
        raise click.exceptions.Exit(1)


def _show(results: list[CheckResult]) -> None:
    width = max(len(result.check) for result in results)
    for result in results:
        lead = f"{result.status:7}  {result.check:{width}}  "
        indent = " " * len(lead)
        detail = click.wrap_text(result.detail, 100, indent, indent).lstrip()
        click.echo(click.style(lead, fg=COLORS[result.status]) + detail)
        if result.remedy:
            click.secho(click.wrap_text(result.remedy, 100, indent, indent), bold=True)


def _try_panel() -> list[CheckResult]:
    with failing_on(SettingsError):
        settings = load()
    with opened_panel(settings) as panel:
        if not isinstance(panel, Panel):
            raise click.ClickException(f"{panel} While Umpire runs, its device page tries the panel.")
        return [*_try_lamps(panel), *_try_buttons(panel)]


def _try_lamps(panel: Panel) -> Iterator[CheckResult]:
    for name, title in panel.lamps.items():
        panel.check.light(name)
        question = f"Did you hear {title}?" if name == "buzzer" else f"Is {title} lit, and nothing else?"
        if click.confirm(question, default=True, err=True):
            yield CheckResult(name, "ok", f"Tried {title}.")
        else:
            remedy = "Check its wires against `umpire print wiring`, and that it is the right way round."
            yield CheckResult(name, "failed", f"Something is wrong with {title}.", remedy)


def _try_buttons(panel: Panel) -> Iterator[CheckResult]:
    for name, title in panel.buttons.items():
        click.echo(f"Press {title}.", err=True)
        pressed = panel.check.wait_for_press(PRESS_WAIT_S)
        if pressed == name:
            yield CheckResult(name, "ok", f"Tried {title}.")
        elif pressed:
            yield CheckResult(
                name, "failed", f"Pressing {title} counts as {panel.buttons[pressed]}.", "Swap their wires."
            )
        else:
            yield CheckResult(name, "failed", f"No press came from {title}.", "Check its wire, and its wire to ground.")
