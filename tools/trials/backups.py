"""Time and memory of backing up and restoring a full table. Linux only. Usage: python -m tools.trials.backups"""

import json
import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import msgspec

from assistant.device.malloc_tuning import give_back_large_buffers
from assistant.games import GAMES
from assistant.referee import Referee
from assistant.referee.agenda import prompt_id
from assistant.storage import boxes
from assistant.storage.backup import Backups
from assistant.storage.export import StoredStep
from assistant.storage.game_store import GameStore, summary_of
from assistant.storage.history import History
from assistant.storage.journal import Journal
from assistant.storage.library import Library
from assistant.storage.merge import Merger
from assistant.storage.photos import PhotoStore

PHOTO_BYTES = 40_000


def _whole_game(name: str) -> GameStore:
    referee, random = Referee(GAMES, Journal(None), lambda: 0.0, seed="backups"), Random(1)
    for player in ("Ana", "Ben", "Cleo"):
        referee.send("phone", {"do": "sit", "name": player})
    referee.send("phone", {"do": "choose", "game": name})
    referee.send("phone", {"do": "start"})
    while (view := referee.view).prompts and view.snapshot.match:
        prompt, move = next((p, m) for p in view.prompts if (m := view.game.bot(view.state, p, random)))
        answer = (view.call.id, "yes") if view.call else (prompt_id(view.snapshot.match, prompt), move.value)
        referee.send("phone", {"do": "answer", "prompt": answer[0], "value": msgspec.to_builtins(answer[1])})
    return referee.store


def _fill(data: Path, games: int, photos: int, box_mb: int) -> dict[str, int]:
    """Whole games of each kind in turn, an evening apart, with photos, and two large boxes."""
    journal, random, played = Journal(data / "journal.sqlite"), Random(1), [_whole_game(name) for name in GAMES]
    with journal.batch() as batch:
        merger = Merger(batch, None)
        for number in range(games):
            store = played[number % len(played)]
            entries = (entry._replace(at=entry.at - number * 86400) for entry in store.journal.entries(store.match.id))
            merger.add([*map(StoredStep.of, entries)], summary_of(store.game, store.snapshot), store.game.box)
        batch.append(*History(GameStore(GAMES, Journal(None), {})).table_event("import"))
    photo_store, library = PhotoStore(data / "photos"), Library(data, GAMES)
    (data / "photos").mkdir()
    moves = (version for game in journal.games() for version, event in journal.events(game.id) if b'"move"' in event)
    for version, _ in zip(moves, range(photos), strict=False):
        photo_store.path(version).write_bytes(random.randbytes(PHOTO_BYTES))
    for name, box in boxes.shipped(GAMES).items():
        padding = box_mb * 10**6 // len(box.pictures)
        pictures = {file: picture + random.randbytes(padding) for file, picture in box.pictures.items()}
        library.save_box(name, replace(box, pictures=pictures))
    return {"games": games, "events": journal.version, "photos": photos}


def _memory_mb(key: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{key}:")) * 1024 // 10**6


def _measured(data: Path, work: Callable[[Backups, Path], object], file: Path) -> dict[str, object]:
    give_back_large_buffers()
    store = GameStore(GAMES, Journal(data / "journal.sqlite"), {}, photos=PhotoStore(data / "photos"))
    backups = Backups(store, History(store), Library(data, GAMES), lambda text: None)
    Path("/proc/self/clear_refs").write_text("5")
    before, began = _memory_mb("VmRSS"), time.process_time()
    result = work(backups, file)
    figures = {"cpu_s": round(time.process_time() - began, 1), "peak_more_mb": _memory_mb("VmHWM") - before}
    return {**figures, "kept_more_mb": _memory_mb("VmRSS") - before, "result": result}


def _back_up(backups: Backups, file: Path) -> str:
    with file.open("wb") as opened:
        opened.writelines(backups.make())
    return f"{file.stat().st_size // 10**6} MB"


def _restore(backups: Backups, file: Path) -> list[str]:
    with file.open("rb") as opened:
        return backups.restore(opened)[:3]


@click.command(help=__doc__)
@click.option("--games", default=1000)
@click.option("--photos", default=5000)
@click.option("--box-mb", default=28)
def main(games: int, photos: int, box_mb: int) -> None:
    # Each step has a process of its own, so that none finds memory that another has freed.
    spawning = multiprocessing.get_context("spawn")
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, spawning, max_tasks_per_child=1) as child:
        old, new, file = Path(folder, "old"), Path(folder, "new"), Path(folder, "backup.zip")
        old.mkdir()
        new.mkdir()
        click.echo(json.dumps(child.submit(_fill, old, games, photos, box_mb).result()))
        for name, data, work in (("backup", old, _back_up), ("restore", new, _restore), ("again", new, _restore)):
            click.echo(json.dumps({name: child.submit(_measured, data, work, file).result()}))


if __name__ == "__main__":
    main()
