"""Compares a game of 5,000 events in a history of 1,000 games with one of 50 events in a history of one page."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import click

from assistant.games import GAMES
from assistant.referee import Referee, RefereeThread
from assistant.referee.agenda import prompt_id
from assistant.storage.history import History
from assistant.storage.journal import Journal
from web.app import create_app

PHONE = "phone"
REPEATS = 20


def _play(referee: Referee, random: Random) -> None:
    """Play one move, and take back a win, so that the game never ends."""
    view = referee.view
    match = referee.store.match
    if view.call:
        referee.send(PHONE, {"do": "answer", "prompt": view.call.id, "value": "yes"})
    elif view.phase == "over":
        referee.send(PHONE, {"do": "rewind", "version": match.id})
    else:
        prompt, move = next((p, m) for p in view.prompts if (m := view.game.bot(view.state, p, random)))
        referee.send(PHONE, {"do": "answer", "prompt": prompt_id(match, prompt), "value": move.value})


def _cpu_ms(work: Callable[[], object], before: Callable[[], object] = tuple, repeats: int = REPEATS) -> float:
    """The median."""
    seconds = []
    for _ in range(repeats):
        before()
        began = time.process_time()
        work()
        seconds.append(time.process_time() - began)
    return round(1000 * statistics.median(seconds), 2)


def measure(path: Path, games: int, events: int) -> dict[str, float]:
    """Milliseconds of CPU for each thing that players do. Pages are asked for after a move, as in play."""
    with closing(Journal(path)) as journal:
        referee, random = Referee(GAMES, journal, time.monotonic, seed="growth"), Random(1)
        for name in ("Ana", "Ben", "Cleo"):
            referee.send(PHONE, {"do": "sit", "name": name})
        referee.send(PHONE, {"do": "start"})
        for _ in range(games - 1):
            referee.send(PHONE, {"do": "rematch", "game": referee.store.match.id})
        game = referee.store.match.id
        while journal.version - game < events:
            _play(referee, random)

        def reopen() -> None:
            with closing(Journal(path)) as again:
                Referee(GAMES, again, time.monotonic)

        client = create_app(RefereeThread(referee), History(referee.store), bytes(32), demo=True).test_client()
        move = partial(_play, referee, random)

        def get(path: str) -> None:
            assert client.get(path).status_code == 200, path

        get("/")
        get("/history?page=999")
        pages = {"history": "/history", "record": f"/api/records/{game}", "step": f"/api/records/{game}/9"}
        return {
            "first_record": _cpu_ms(partial(get, pages["record"]), repeats=1),
            "move": _cpu_ms(move),
            "view": _cpu_ms(lambda: referee.view.json(PHONE)),
            "open": _cpu_ms(reopen),
            **{name: _cpu_ms(partial(get, page), move) for name, page in pages.items()},
            "first_backup": _cpu_ms(journal.back_up, repeats=1),
            "backup": _cpu_ms(journal.back_up, move),
        }


@click.command(help=__doc__)
def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = measure(Path(folder) / "small", 20, 50), measure(Path(folder) / "large", 1000, 5000)
        size = (Path(folder) / "large").stat().st_size
    click.echo(json.dumps({"small_ms": small, "large_ms": large, "large_mb": round(size / 1e6)}))


if __name__ == "__main__":
    main()
