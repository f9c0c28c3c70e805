"""Draws in a process of its own, at low priority. In a thread, the drawing would take Python's lock from the game."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar, cast

from i18n import tr

Result = TypeVar("Result")

NICENESS = 15
TIMEOUT_S = 180


def run_in_worker(job: Callable[[], Result]) -> Result:
    """The job and its result are pickled. The process ends with the job, which frees its memory. Raises OSError."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", __file__],
            input=pickle.dumps(job),
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=TIMEOUT_S,
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise OSError(tr("The pages could not be drawn. Try again, or ask for fewer at a time.")) from error
    return cast(Result, pickle.loads(done.stdout))


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
