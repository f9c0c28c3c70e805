"""Kills the server at random moments, and checks after each restart that nothing acknowledged is lost."""

import json
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

import click
from tqdm import tqdm

from assistant.storage.data_folder import JOURNAL
from assistant.storage.game_store import read_snapshot
from assistant.storage.journal import Journal
from assistant.storage.journal.database import SCHEMA_VERSION, connect_to_read
from assistant.storage.records import Event, read
from tools.trials.players import NAMES, BotPhones
from tools.trials.server import CUT_OFF, port_of, started, umpire_run
from tools.trials.teaching import TeachingOwner

LONGEST_RUN = {"playing": 0.25, "teaching": 0.6, "stopping": 0.25}
"""After the server answers, as a share of the time that it took to start, so that it suits any machine."""
LONGEST_MIGRATION_S = 0.01
"""After the database is opened."""
PHASES = ("playing", "teaching", "stopping", "migrating", "starting", "playing", "teaching", *["playing"] * 3)
"""What the server is doing at each kill, in turn. An upgrade is a stop with its backup, and a start that migrates."""
RELEASED_DATA = Path(__file__).parents[2] / "tests/stored/0.1.0/data.zip"
COMPARE_EVERY = 10


class KillTrial:
    """One data folder, whose server is started and killed again and again, and all that it has acknowledged."""

    def __init__(self, data: Path, seed: int) -> None:
        self._data, self._random = data, Random(seed)
        self._players = BotPhones(data, Random(seed))
        self._shown: dict[int, tuple[str, ...]] = {}
        """The lines of the log that phones were shown, by version."""
        self._version = self._seated = 0
        self._teaching = TeachingOwner(self._players.phones["1"])
        self._starts: list[float] = []
        self._imports: list[float] = []
        self.counts = Counter[str]()

    def start_and_kill(self, doing: str) -> None:
        began = time.monotonic()
        if doing == "migrating":
            self._kill_while_migrating()
        else:
            with started(umpire_run(self._data)) as process:
                if doing == "starting":
                    time.sleep(self._random.uniform(0.5, 1) * self._starts[-1])
                else:
                    self._players.connect(port_of(process))
                    self._check(began)
                    self._play()
                    self._work_until_killed(process, doing)
        self.counts.update(["kills", f"kills_while_{doing}"])

    def _kill_while_migrating(self) -> None:
        """In a folder of its own, as the first release left it."""
        with tempfile.TemporaryDirectory() as folder:
            shutil.unpack_archive(RELEASED_DATA, folder)
            path, events = Path(folder, JOURNAL), "SELECT version, game, at FROM events"
            with closing(sqlite3.connect(path)) as db:
                before = db.execute(events).fetchall()
            with started(umpire_run(path.parent)) as process:
                while process.poll() is None and not Path(f"{path}-wal").exists():
                    time.sleep(0.002)
                time.sleep(self._random.uniform(0, LONGEST_MIGRATION_S))
            with closing(connect_to_read(path)) as db:
                self.counts["migrations_cut_short"] += db.execute("PRAGMA user_version").fetchone()[0] < SCHEMA_VERSION
            with closing(Journal(path)) as journal, closing(connect_to_read(path)) as db:
                assert not journal.recovery, "a kill was taken for damage"
                assert db.execute(events).fetchall()[: len(before)] == before, "a migration lost events"

    def _work_until_killed(self, process: subprocess.Popen[str], doing: str) -> None:
        work: Callable[[], None] = self._teach if doing == "teaching" else self._play
        if doing == "stopping":
            process.terminate()
        seconds = self._random.uniform(0, LONGEST_RUN[doing] * self._starts[-1])
        killer = threading.Timer(seconds, process.kill)
        killer.start()
        with suppress(*CUT_OFF):
            while killer.is_alive():
                work()
        killer.join()

    def check_after_last_kill(self) -> None:
        began = time.monotonic()
        with started(umpire_run(self._data)) as process:
            self._players.connect(port_of(process))
            self._check(began)

    def _check(self, began: float) -> None:
        ana = self._players.phones["1"]
        version = ana.get("/healthz")["version"]
        self._starts.append(time.monotonic() - began)
        assert version >= self._version, f"the version fell from {self._version} to {version}"
        for seat in list(NAMES)[: self._seated]:
            seats = self._players.phones[seat].get("/api/view")["seats"]
            assert [each["seat"] for each in seats if each["yours"]] == [seat], f"seat {seat} lost its phone"
        self._teaching.check()

    def _play(self) -> None:
        if view := self._players.step():
            self._version, self._seated = view["version"], len(view["seats"])
            if lines := tuple(line["text"] for line in view["log"] if line["version"] == self._version):
                self._shown[self._version] = lines
            self.counts["commands"] += 1
            time.sleep(0.01)  # The server takes 40 commands a second from one phone, after a first 120.

    def _teach(self) -> None:
        self._teaching.step()
        self.counts["teaching_steps"] += 1

    def time_the_imports(self) -> None:
        began = time.monotonic()
        subprocess.run([sys.executable, "-c", "import cv2, flask"], check=True)
        self._imports.append(time.monotonic() - began)

    def audit(self) -> dict[str, Any]:
        """Read the whole journal: all that was shown is in it, and no roll ever came up two ways."""
        with closing(sqlite3.connect(self._data / JOURNAL)) as db:
            assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert not list(self._data.glob("*damaged*")), "a kill was taken for damage"
        faces: dict[tuple[int, int], int] = {}
        with closing(Journal(self._data / JOURNAL, read_only=True)) as journal:
            for version in range(1, journal.version + 1):
                entry = journal.entry(version)
                assert entry, f"event {version} is missing"
                event, match = read(entry.event, Event, version), read_snapshot(entry).match
                assert self._shown.pop(version, event.news) == event.news, f"event {version} has changed"
                if match:
                    self.counts[f"{match.game}_events"] += 1
                    for number, face in enumerate(event.rolls, match.rng.rolls - len(event.rolls)):
                        assert faces.setdefault((match.id, number), face) == face, f"event {version} rolled again"
        assert not self._shown, f"events {sorted(self._shown)} are lost"
        start, imports = statistics.median(self._starts), statistics.median(self._imports)
        return {
            **self.counts,
            "rolls": len(faces),
            "start_s": round(start, 2),
            "start_ratio": round(start / imports, 2),
        }


def run(data: Path, kills: int, seed: int) -> dict[str, Any]:
    """The figures, after Ctrl-C of the kills so far. Raises AssertionError when something was lost."""
    trial = KillTrial(data, seed)
    with suppress(KeyboardInterrupt):
        for kill, doing in enumerate(tqdm(list(islice(cycle(PHASES), kills)), unit="kill", leave=False, disable=None)):
            if kill % COMPARE_EVERY == 0:
                trial.time_the_imports()
            trial.start_and_kill(doing)
    trial.check_after_last_kill()
    return trial.audit()


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(min=1), default=500, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(kills: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        click.echo(json.dumps(run(Path(folder), kills, seed)))


if __name__ == "__main__":
    main()
