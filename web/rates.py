"""Limits on how often something may happen."""

import threading
import time
from collections.abc import Callable

MAX_KEYS = 4096
"""Far more than a home network has addresses; beyond it the longest idle one is forgotten."""


class RateLimiter:
    """A token bucket for each key: `burst` at once, then `per_second`."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def take(self, key: str) -> bool:
        """Use up one, if one is left."""
        return self._change(key, -1)

    def give_back(self, key: str) -> None:
        self._change(key, 1)

    def _change(self, key: str, amount: int) -> bool:
        with self._lock:
            now = self._clock()
            left, then = self._buckets.pop(key, (self._burst, now))
            left = min(self._burst, left + (now - then) * self._per_second)
            allowed = left + amount >= 0
            self._buckets[key] = (left + amount if allowed else left, now)
            if len(self._buckets) > MAX_KEYS:
                del self._buckets[next(iter(self._buckets))]
            return allowed
