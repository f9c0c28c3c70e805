"""`umpire rehearse`: bots play on the virtual table, and the referee is scored."""

import json

import click
import cv2
from tqdm import tqdm

from assistant.games import GAMES
from assistant.virtual.rehearsal import Tally, rehearse


@click.command()
@click.option("--game", type=click.Choice(list(GAMES)), default="zoink", show_default=True)
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True, help="How many games to play.")
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    help="The first game's seed. Each further game takes the next.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
def command(game: str, games: int, seed: int, as_json: bool) -> None:
    """Let bots play whole games under a virtual camera, and count the referee's mistakes.

    The exit status is 1 unless the rehearsal is clean.
    """
    cv2.setNumThreads(1)
    tally = Tally()
    with tqdm(range(seed, seed + games), unit="game", leave=False, disable=as_json or None) as progress:
        for each in progress:
            told = len(tally.incidents)
            rehearse(game, each, tally)
            progress.set_postfix(moves=tally.moves, missed=tally.moves_missed)
            for incident in [] if as_json else tally.incidents[told:]:
                progress.write(incident)
    click.echo(json.dumps(tally.figures()) if as_json else _report(tally))
    if tally.faults():
        raise SystemExit(1)


def _report(tally: Tally) -> str:
    kinds = ", ".join(f"{count} {kind}" for kind, count in tally.slip_kinds.most_common())
    faults = tally.faults()
    return "\n".join(
        (
            f"Games finished  {tally.finished} of {tally.games}",
            f"Moves missed    {tally.moves_missed} of {tally.moves}; {tally.advised} seen only after tidying",
            f"Slips called    {tally.slips_called} of {tally.slips}" + (f" ({kinds})" if kinds else ""),
            f"False calls     {tally.false_calls}",
            f"Silent errors   {tally.silent_errors}",
            f"Not clean: {'; '.join(faults)}." if faults else "A clean rehearsal.",
        )
    )
