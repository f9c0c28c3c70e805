"""The ways in which a device shows that it is in the room. Any thread may use these classes."""

import hmac
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from i18n import tr

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""No vowels, so that a code spells no word, and nothing that looks like a digit."""
CODE_LENGTH = 4
DIE_FACES = 4
DIE_CODE_S = 90.0
DIE_MISSES = 5
"""From all devices together. So guessing gets at most 1 in 259 of the codes that the die ever shows."""
REQUEST_S = 120.0
MAX_REQUESTS = 4


def derive(key: bytes, purpose: str) -> bytes:
    """A secret for one purpose, which does not lead back to the key."""
    return hmac.digest(key, purpose.encode(), "sha256")


class JoinCode:
    """The letters in the QR code. `salt` is empty until the owner first changes them, and `save` stores a new one."""

    def __init__(self, key: bytes, salt: bytes = b"", save: Callable[[bytes], None] = lambda salt: None) -> None:
        self._key = key
        self._salt = salt
        self._save = save
        self._lock = threading.Lock()

    def text(self) -> str:
        letters = derive(self._key + self._salt, "join code")[:CODE_LENGTH]
        return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in letters)

    def stamp(self, token: str) -> str:
        """What the cookie of a device in the room carries. It holds for as long as the code does."""
        return derive(self._key + self._salt, f"in the room {token}").hex()[:32]

    def change(self) -> None:
        """Raises OSError, and changes nothing, if the new code cannot be stored."""
        with self._lock:
            salt = secrets.token_bytes(16)
            self._save(salt)
            self._salt = salt


class DieCode:
    """A one-time code that the panel's die blinks. It lets in the device that repeats it, whoever else is asking."""

    def __init__(
        self, blink: Callable[[Sequence[int], float], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._blink = blink
        self._clock = clock
        self._lock = threading.Lock()
        self._faces: list[int] = []
        self._ends = 0.0
        self._tries_left = 0

    def show(self) -> None:
        with self._lock:
            self._faces = [secrets.randbelow(6) + 1 for _ in range(DIE_FACES)]
            self._ends, self._tries_left = self._clock() + DIE_CODE_S, DIE_MISSES
            self._blink(self._faces, DIE_CODE_S)

    def redeem(self, faces: Sequence[int]) -> bool:
        with self._lock:
            if not self._tries_left or self._clock() > self._ends:
                return False
            is_right = list(faces) == self._faces
            self._tries_left = 0 if is_right else self._tries_left - 1
            if not self._tries_left:
                self._blink((), 0)
            return is_right


@dataclass
class JoinRequest:
    """One device's request for a yes from the table."""

    id: str
    ticket: str
    """Known to the asking device alone, which collects the answer with it."""
    name: str
    number: int
    """Shown on the asking device alone. A yes repeats it, so neither a false name nor a stray tap lets anyone in."""
    ends: float
    answer: bool | None = None


class JoinRequests:
    """The requests of the last two minutes, one for each address."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._by_address: dict[str, JoinRequest] = {}

    def open(self, address: str, name: str) -> JoinRequest | None:
        """None while too many others wait."""
        with self._lock:
            others = {key: each for key, each in self._current().items() if key != address}
            if sum(each.answer is None for each in others.values()) >= MAX_REQUESTS:
                return None
            number = secrets.choice(list(set(range(10, 100)) - {each.number for each in others.values()}))
            asked = JoinRequest(secrets.token_hex(8), secrets.token_hex(16), name, number, self._clock() + REQUEST_S)
            self._by_address = others | {address: asked}
            return asked

    def waiting(self) -> list[dict[str, object]]:
        return [{"id": each.id, "name": each.name} for each in self._current().values() if each.answer is None]

    def answer(self, request_id: str, number: int | None) -> None:
        """Say yes with the request's number, or no with None. Raises LookupError in words for the player."""
        with self._lock:
            asked = next((each for each in self._current().values() if each.id == request_id), None)
            if asked is None or asked.answer is not None:
                raise LookupError(tr("That phone is no longer asking."))
            if number not in (None, asked.number):
                raise LookupError(tr("That is not the number on the phone that asks."))
            asked.answer = number is not None

    def find(self, ticket: str) -> JoinRequest | None:
        return next((each for each in self._current().values() if each.ticket == ticket), None)

    def clear(self) -> None:
        with self._lock:
            self._by_address = {}

    def _current(self) -> dict[str, JoinRequest]:
        return {address: each for address, each in self._by_address.items() if each.ends > self._clock()}
