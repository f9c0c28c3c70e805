"""Compares a game of 5,000 events in a history of 1,000 games with a first short game."""

import json
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

import click

from assistant.journal import Journal
from assistant.referee import Referee, history
from assistant.referee.view import prompt_id

PHONE = "phone"
REPEATS = 20


def _play(referee: Referee, random: Random) -> None:
    """Play one move, and take back a win, so that the game never ends."""
    view = referee.view
    match = referee.book.match
    if view.call:
        referee.send(PHONE, {"do": "answer", "prompt": view.call.id, "value": "yes"})
    elif view.phase == "over":
        referee.send(PHONE, {"do": "rewind", "version": match.id})
    else:
        prompt, move = next((p, m) for p in view.prompts if (m := view.game.bot(view.state, p, random)))
        referee.send(PHONE, {"do": "answer", "prompt": prompt_id(match, prompt), "value": move.value})


def _cpu_ms(work: Callable[[], object]) -> float:
    began = time.process_time()
    for _ in range(REPEATS):
        work()
    return round(1000 * (time.process_time() - began) / REPEATS, 2)


def measure(path: Path, games: int, events: int) -> dict[str, float]:
    """Milliseconds of CPU for each thing that players do."""
    with closing(Journal(path)) as journal:
        referee, random = Referee(journal, time.monotonic, seed="growth"), Random(1)
        for name in ("Ana", "Ben", "Cleo"):
            referee.send(PHONE, {"do": "sit", "name": name})
        referee.send(PHONE, {"do": "start"})
        for _ in range(games - 1):
            referee.send(PHONE, {"do": "rematch", "game": referee.book.match.id})
        game = referee.book.match.id
        while journal.version - game < events:
            _play(referee, random)

        def reopen() -> None:
            with closing(Journal(path)) as again:
                Referee(again, time.monotonic)

        return {
            "move": _cpu_ms(lambda: _play(referee, random)),
            "view": _cpu_ms(lambda: referee.view.json(PHONE)),
            "open": _cpu_ms(reopen),
            "history": _cpu_ms(lambda: history.overview(referee.book)),
            "record": _cpu_ms(lambda: history.record(referee.book, game)),
        }


@click.command(help=__doc__)
def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = measure(Path(folder) / "small", 1, 50), measure(Path(folder) / "large", 1000, 5000)
    click.echo(json.dumps({"small_ms": small, "large_ms": large}))


if __name__ == "__main__":
    main()
