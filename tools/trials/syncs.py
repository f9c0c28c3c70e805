"""A kill loses nothing that the kernel holds, and a power cut does. So this watches the server's system calls."""

import json
import re
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

import click

from tools.trials.players import BotPhones
from tools.trials.server import PATIENCE_S, port_of, started, umpire_run
from tools.trials.teaching import TeachingOwner, TeachingStep

STRACE = ("strace", "-D", "-f", "--seccomp-bpf", "-z", "-y", "-s", "1000")
CALLS = "trace=/^(p?write(64)?|f(data)?sync|rename(at2?)?|mkdir(at)?|sendto)$"
HOLD_NO_DATA = ("-shm", "lock", ".reserve")
ACKNOWLEDGMENT = r"{\"ok\":true"
"""How the replies to a command and to /healthz begin, as strace prints them."""


def audit(calls: Iterable[str], data: Path) -> dict[str, Any]:
    """What a power cut could take back at a reply, at a rename or after the end: files' content, or folders' names."""
    pending: dict[Path, str] = {}
    faults: set[tuple[Path, str]] = set()
    replies = renames = 0
    for line in calls:
        call = re.match(r"\d+ +(\w+)\((?:\d+<(.*?)>)?", line)
        name, file = (call[1], Path(call[2] or "")) if call else ("", Path())
        named = [path for text in re.findall(r'"(.*?)"', line) if (path := Path(text)).is_relative_to(data)]
        if "write" in name and file.is_relative_to(data) and not file.name.endswith(HOLD_NO_DATA):
            pending[file] = "files"
        elif name.endswith("sync"):
            pending.pop(file, None)
        elif name.startswith(("rename", "mkdir")) and named:
            if named[0] in pending:
                faults.add((named[-1], pending.pop(named[0])))
            pending[named[-1].parent] = "folders"
            renames += name.startswith("rename")
        elif name == "sendto" and ACKNOWLEDGMENT in line:
            faults.update(pending.items())
            replies += 1
    faults.update(item for item in pending.items() if item[0].exists())
    unsynced = {
        f"unsynced_{kind}": sorted(str(path.relative_to(data.parent)) for path, of in faults if of == kind)
        for kind in ("files", "folders")
    }
    return {"replies": replies, "files_saved": renames, **unsynced}


def run(folder: Path, commands: int) -> dict[str, Any]:
    """Play, teach a box, and stop in good order, which writes a backup."""
    data, trace = folder.resolve() / "data", folder / "trace"
    players = BotPhones(data, Random(0))
    phone = players.phones["1"]
    with started(umpire_run(data), under=[*STRACE, "-e", CALLS, "-o", str(trace)]) as process:
        players.connect(port_of(process))
        for _ in range(commands):
            players.step()
            time.sleep(0.01)
        teaching = TeachingOwner(phone)
        while teaching.stage != TeachingStep.SAVED:
            teaching.step()
            phone.get("/healthz")
        process.terminate()
        process.wait(PATIENCE_S)
    deadline = time.monotonic() + PATIENCE_S
    while not re.search(rf"^{process.pid} +\+\+\+ exited", calls := trace.read_text(), re.MULTILINE):
        assert time.monotonic() < deadline, "strace did not see the server end"
        time.sleep(0.05)
    return audit(calls.splitlines(), data)


@click.command(help=__doc__)
@click.option("--commands", type=click.IntRange(min=1), default=200, show_default=True)
def main(commands: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        click.echo(json.dumps(run(Path(folder), commands)))


if __name__ == "__main__":
    main()
