"""The owner's PIN. Whoever can hold the panel's buttons or log in to the computer may choose a new one."""

import hashlib
import hmac
import logging
import math
import re
import secrets
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec

from assistant.storage.syncing import write_private
from i18n import joined, tr

log = logging.getLogger(__name__)

PIN = re.compile(r"[0-9]{4,12}")

NEW_PIN_WINDOW_S = 120.0
"""Long enough to put the panel down and find the phone."""

FREE_GUESSES = 5
FIRST_WAIT_S = 60
LONGEST_WAIT_S = 3600
"""The wait doubles with each further miss, so trying half of all four-digit PINs takes 200 days."""


class StoredPin(msgspec.Struct, frozen=True):
    """The PIN's salted hash, as owner.json holds it."""

    salt: bytes
    digest: bytes
    version: Literal[1] = 1
    """1: scrypt with n = 2**14, r = 8, p = 1."""


class Owner:
    """Stores and checks the owner's PIN. Any thread may call it. A refusal is a PermissionError in plain words."""

    def __init__(self, data: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path = data / "owner.json"
        self._clock = clock
        self._lock = threading.Lock()
        self._window_ends = -math.inf
        self._misses: dict[tuple[StoredPin, bool], tuple[int, float]] = {}
        """By PIN and `in_room`: the wrong guesses in a row, and when the next is allowed."""

    @property
    def has_pin(self) -> bool:
        return self._stored() is not None

    @property
    def takes_new_pin(self) -> bool:
        return self._clock() < self._window_ends

    def allow_new_pin(self) -> None:
        """The panel's chord was held: the page may choose a PIN, once, for a short while."""
        self._window_ends = self._clock() + NEW_PIN_WINDOW_S

    def choose_pin(self, pin: str) -> None:
        """Set the PIN from the page, which needs the chord first."""
        with self._lock:
            if not self.takes_new_pin:
                raise PermissionError(tr("First hold undo, add roll at once, and keep both down for ten seconds."))
            self.set_pin(pin)
            self._window_ends = -math.inf

    def set_pin(self, pin: str) -> None:
        """Set the PIN with no questions asked, for someone who can write to the data folder anyway."""
        if not PIN.fullmatch(pin):
            raise ValueError(tr("A PIN has 4 to 12 digits."))
        salt = secrets.token_bytes(16)
        write_private(self._path, msgspec.json.encode(StoredPin(salt, _digest(pin, salt))))

    def check(self, pin: str, in_room: bool = True) -> None:
        """Return if the PIN is right. A new PIN forgives all misses.

        Those of all phones in the room count together, and those of all others apart: no stranger locks the owner out.
        """
        with self._lock:
            stored = self._stored()
            if stored is None:
                remedy = (
                    tr("Choose one on the device page first.")
                    if in_room
                    else tr("Use the join code, which has letters.")
                )
                raise PermissionError(joined(tr("This table has no PIN yet."), remedy))
            misses, wait_ends = self._misses.get((stored, in_room), (0, -math.inf))
            if (wait_s := wait_ends - self._clock()) > 0:
                raise PermissionError(
                    tr("Too many wrong PINs. Wait {minutes} min, or choose a new PIN.", minutes=math.ceil(wait_s / 60))
                )
            if PIN.fullmatch(pin) and hmac.compare_digest(_digest(pin, stored.salt), stored.digest):
                self._misses.pop((stored, in_room), None)
                return
            misses += 1
            wait_s = min(FIRST_WAIT_S * 2 ** (misses - FREE_GUESSES), LONGEST_WAIT_S) if misses >= FREE_GUESSES else 0
            self._misses[stored, in_room] = misses, self._clock() + wait_s
            raise PermissionError(tr("That is not the PIN."))

    def _stored(self) -> StoredPin | None:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=StoredPin)
        except FileNotFoundError:
            return None
        except (msgspec.DecodeError, UnicodeError):
            log.warning("%s is damaged, so there is no PIN until a new one is chosen.", self._path)
            return None


def _digest(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32)
