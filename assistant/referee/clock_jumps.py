"""Noticing that the date has jumped, as a Pi's does when it finds the network. Only the history's dates use it."""

import time

JUMP_S = 300.0
"""Less than this does not show in the history."""
JUMPED = "This computer's clock has jumped. The game is not affected, but dates in the history may be wrong."


class ClockJumpDetector:
    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def has_jumped(self) -> bool:
        """Since it was last asked."""
        before, self._offset = self._offset, time.time() - time.monotonic()
        return abs(self._offset - before) > JUMP_S
