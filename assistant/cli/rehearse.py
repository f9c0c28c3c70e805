"""`umpire rehearse`: bots play on the virtual table, and the referee is scored."""

import json
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from functools import partial

import click
import cv2
from tqdm import tqdm

from assistant.cli._common import valid_box
from assistant.games import GAMES
from assistant.simulator.rehearsal import Tally, rehearse
from assistant.simulator.scene import CONDITIONS
from assistant.simulator.table import table_type

FIRST_GAME = next(iter(GAMES))
MOST_WORKERS = 4
"""Each takes about 200 MB."""


@click.command()
@click.option("--game", type=click.Choice(list(GAMES)), help=f"By default that of the box, or else {FIRST_GAME}.")
@click.option("--box", "path", metavar="PATH", help="Play with this box, a folder or a zip file, instead of ours.")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True, help="How many games to play.")
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    help="The first game's seed. Each further game takes the next.",
)
@click.option(
    "--with",
    "conditions",
    type=click.Choice(list(CONDITIONS)),
    multiple=True,
    help=f"Make the table harder; may be repeated. {' '.join(f'{key}: {words}.' for key, words in CONDITIONS.items())}",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
def command(
    game: str | None, path: str | None, games: int, seed: int, conditions: tuple[str, ...], as_json: bool
) -> None:
    """Let bots play whole games under a virtual camera, and count the referee's mistakes.

    The exit status is 1 unless the rehearsal is clean.
    """
    box = valid_box(path) if path is not None else None
    if box and game not in (None, box.game):
        raise click.BadParameter(f"{path} is a box for {box.game}, not for {game}.", param_hint="--box")
    rules = GAMES[box.game if box else game or FIRST_GAME]
    try:
        table_type(rules)
    except LookupError as error:
        raise click.BadParameter(f"{error} It cannot be rehearsed.", param_hint="--game") from error
    tally = Tally()
    with tqdm(total=games, unit="game", leave=False, disable=as_json or None) as progress:
        for each, played in enumerate(
            _play(partial(rehearse, rules, box=box, conditions=conditions), range(seed, seed + games)), seed
        ):
            tally += played
            progress.set_postfix(moves=tally.moves, missed=tally.moves_missed, refresh=False)
            progress.update()
            if not as_json:
                progress.write("\n".join([*played.incidents, f"seed {each}: {_summary(played)}"]))
                sys.stdout.flush()
    click.echo(json.dumps(tally.figures()) if as_json else _report(tally))
    if tally.faults():
        raise SystemExit(1)


def _play(one_game: Callable[[int], Tally], seeds: range) -> Iterator[Tally]:
    """One game on each core at a time."""
    workers = min(_cores(), len(seeds), MOST_WORKERS)
    if workers == 1:
        cv2.setNumThreads(1)
        yield from map(one_game, seeds)
        return
    with multiprocessing.get_context("spawn").Pool(workers, _start_worker) as pool:
        yield from pool.imap(one_game, seeds)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    cv2.setNumThreads(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _summary(tally: Tally) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {count}" for name, count in tally.figures().items() if name != "games")


def _report(tally: Tally) -> str:
    kinds = ", ".join(f"{count} {kind}" for kind, count in tally.slip_kinds.most_common())
    faults = tally.faults()
    return "\n".join(
        (
            f"Games finished  {tally.finished} of {tally.games}",
            f"Moves missed    {tally.moves_missed} of {tally.moves}",
            f"Slips called    {tally.slips_called} of {tally.slips}" + (f" ({kinds})" if kinds else ""),
            f"False calls     {tally.false_calls}",
            f"Silent errors   {tally.silent_errors}",
            f"Interruptions   {tally.interruptions}",
            *([f"Color questions {', '.join(map(str, tally.color_questions))}"] if tally.color_questions else ()),
            f"Not clean: {'; '.join(faults)}." if faults else "A clean rehearsal.",
        )
    )
