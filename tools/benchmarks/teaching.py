"""How much of a box the umpire proposes rightly from one photo: `python -m tools.benchmarks.teaching`."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import cv2

from tests.vision.teaching import art, scoring

SEEDS = range(100, 104)
"""None of them was used while the proposals were written."""


def measure(name: str, score: Callable[..., dict[str, Any]], make: Callable[[int], Any]) -> None:
    total: Counter[str] = Counter()
    for seed in SEEDS:
        table, tilt = list(art.TABLES)[seed % len(art.TABLES)], 15 + 20 * (seed - SEEDS[0]) / (len(SEEDS) - 1)
        total.update(score(make(seed), seed=seed, table=table, tilt=tilt, size=(2400, 1800)))
    del total["corner_error_px"]
    print(f"{name}: " + ", ".join(f"{count} {what.replace('_', ' ')}" for what, count in total.items()), flush=True)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    measure("Our board", scoring.board_score, lambda seed: scoring.our_board())
    measure("Another board", scoring.board_score, art.board)
    measure("Our tiles", scoring.tiles_score, lambda seed: scoring.our_tiles())
    measure("Other tiles", scoring.tiles_score, art.tiles)
    print(f"{time.process_time():.0f} s of CPU")
