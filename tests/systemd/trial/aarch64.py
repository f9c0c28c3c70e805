"""What aarch64.sh runs on the emulated Pi: `umpire see` on rendered pictures, and a short game under the camera."""

import json
import platform
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from click.testing import CliRunner

from assistant.cli import main
from assistant.games import Zoink
from assistant.simulator.rehearsal import Rehearsal


def counts(mats):
    return {name: Counter(piece["color"] for piece in mat["pieces"]) for name, mat in mats.items()}


cv2.setNumThreads(1)
assert platform.machine() == "aarch64"
print(f"Python {platform.python_version()}, NumPy {np.__version__}, OpenCV {cv2.__version__}", flush=True)
for name in ("r07b-zoink-tidy", "r11b-zoob-tidy"):
    picture = Path("tests/pictures") / f"{name}.jpg"
    truth = json.loads(picture.with_suffix(".json").read_text())
    options = ["--json", "--game", truth["game"], "--colors", ",".join(truth["colors"])]
    seen = json.loads(CliRunner().invoke(main, ["see", *options, str(picture)], catch_exceptions=False).output)["mats"]
    assert counts(seen) == counts(truth["mats"]), name
    assert all(mat["sure"] for mat in seen.values()), name
    print(f"ok: {name}, {len(seen)} mats sure and right", flush=True)

tally = Rehearsal(Zoink, 0, options={"trios": 1, "turn_limit": 20}).run()
assert (tally.finished, tally.faults()) == (1, []), tally.incidents
print(f"ok: a clean game of {tally.moves} moves")
