"""Kills the server at random moments, and checks after each restart that nothing acknowledged is lost."""

import json
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import Any

import click
import msgspec
from tqdm import trange

from assistant.data_folder import JOURNAL
from assistant.journal import Journal
from assistant.referee.book import read_snapshot
from assistant.referee.records import Event
from trials.players import NAMES, Players
from trials.server import CUT_OFF, port_of, started, umpire_run

LONGEST_LIFE_S = 0.6
"""After the server answers: time for some dozens of commands."""
STARTING_SHARE = 0.1
"""Of the kills, those that hit while it starts."""
TEACHING_SHARE = 0.2
COMPARE_EVERY = 10


class Trial:
    def __init__(self, data: Path, seed: int) -> None:
        self._data, self._random = data, Random(seed)
        self._players = Players(data, Random(seed))
        self._shown: dict[int, tuple[str, ...]] = {}
        """The lines of the log that phones were shown, by version."""
        self._version = self._seated = 0
        self._draft: tuple[str, int] | None = None
        """The box being taught, and the number in the last name that was acknowledged for it."""
        self._starts: list[float] = []
        self._imports: list[float] = []
        self.counts = Counter[str]()

    def live_and_die(self) -> None:
        began = time.monotonic()
        with started(umpire_run(self._data)) as process:
            self.counts["kills"] += 1
            if self._starts and self._random.random() < STARTING_SHARE:
                time.sleep(self._random.uniform(0.5, 1) * self._starts[-1])
                self.counts["kills_while_starting"] += 1
                return
            self._players.connect(port_of(process))
            self._check(began)
            teaching = self._random.random() < TEACHING_SHARE
            self.counts["kills_while_teaching"] += teaching
            self._play()
            killer = threading.Timer(self._random.uniform(0, LONGEST_LIFE_S), process.kill)
            killer.start()
            with suppress(*CUT_OFF):
                while True:
                    self._teach() if teaching else self._play()
            killer.join()

    def _check(self, began: float) -> None:
        ana = self._players.phones["1"]
        version = ana.get("/healthz")["version"]
        self._starts.append(time.monotonic() - began)
        assert version >= self._version, f"the version fell from {self._version} to {version}"
        for seat in list(NAMES)[: self._seated]:
            seats = self._players.phones[seat].get("/api/view")["seats"]
            assert [each["seat"] for each in seats if each["yours"]] == [seat], f"seat {seat} lost its phone"
        if self._draft:
            name = ana.get(f"/api/teach/drafts/{self._draft[0]}")["name"]
            assert int(name.split()[-1]) >= self._draft[1], f"the draft went back to {name}"

    def _play(self) -> None:
        if view := self._players.step():
            self._version, self._seated = view["version"], len(view["seats"])
            if lines := tuple(line["text"] for line in view["log"] if line["version"] == self._version):
                self._shown[self._version] = lines
            self.counts["commands"] += 1
            time.sleep(0.01)  # The server takes 40 commands a second from one phone, after a first 120.

    def _teach(self) -> None:
        ana = self._players.phones["1"]
        key, number = self._draft or (ana.request("/api/teach", {"do": "begin", "game": "zoob"})[1]["open"], 0)
        status, reply = ana.request(f"/api/teach/drafts/{key}", {"do": "rename", "name": f"Box {number + 1}"})
        assert status == 200, reply
        self._draft = (key, number + 1)
        self.counts["edits"] += 1
        time.sleep(0.01)

    def time_the_imports(self) -> None:
        began = time.monotonic()
        subprocess.run([sys.executable, "-c", "import cv2, flask"], check=True)
        self._imports.append(time.monotonic() - began)

    def audit(self) -> dict[str, Any]:
        """Read the whole journal: all that was shown is in it, and no roll ever came up two ways."""
        with closing(sqlite3.connect(self._data / JOURNAL)) as db:
            assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        faces: dict[tuple[int, int], int] = {}
        with closing(Journal(self._data / JOURNAL, read_only=True)) as journal:
            for version in range(1, journal.version + 1):
                entry = journal.entry(version)
                assert entry, f"event {version} is missing"
                event, match = msgspec.json.decode(entry.event, type=Event), read_snapshot(entry).match
                assert self._shown.pop(version, event.news) == event.news, f"event {version} has changed"
                if match:
                    self.counts[f"{match.game}_events"] += 1
                    for number, face in enumerate(event.rolls, match.tape.rolls - len(event.rolls)):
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
    """The figures. Raises AssertionError when something was lost."""
    trial = Trial(data, seed)
    for kill in trange(kills, unit="kill", leave=False, disable=None):
        if kill % COMPARE_EVERY == 0:
            trial.time_the_imports()
        trial.live_and_die()
    return trial.audit()


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(min=1), default=500, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(kills: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        click.echo(json.dumps(run(Path(folder), kills, seed)))


if __name__ == "__main__":
    main()
