"""Who has joined the table: the signed device cookie, and the code that lets a device in during a game."""

import hmac
import secrets
import unicodedata
from collections.abc import Callable

from flask import Response, abort, after_this_request, request
from itsdangerous import BadData, URLSafeSerializer

from web.protocols import Table
from web.rates import RateLimiter

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""No vowels, so that a code spells no word, and nothing that looks like a digit."""
CODE_LENGTH = 4
GUESSES_AT_ONCE = 5
GUESSES_A_MINUTE = 5
"""From one address. All addresses together get `GUESSERS` times as many, so trying every code takes days."""
GUESSERS = 4
COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers keep a cookie. Every page load renews it."""


def join_code(key: bytes) -> str:
    """The code that the QR code carries and joined screens show. It lasts as long as the key."""
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in _derive(key, "join code")[:CODE_LENGTH])


def _derive(key: bytes, purpose: str) -> bytes:
    return hmac.digest(key, purpose.encode(), "sha256")


class DeviceAuth:
    """Lets devices in, and knows them again. Its methods work on the current request."""

    def __init__(self, table: Table, key: bytes, always_open: bool, check_pin: Callable[[str], object] | None) -> None:
        self.code = join_code(key)
        self.takes_pin = check_pin is not None
        self._table = table
        self._key = key
        self._always_open = always_open
        self._check_pin = check_pin
        self._signer = URLSafeSerializer(key, salt="device")
        # Cookies ignore the port, so a demo beside the real table must not use the same name.
        self._cookie = f"umpire-{_derive(key, 'cookie name').hex()[:8]}"
        self._guesses = RateLimiter(GUESSES_AT_ONCE, GUESSES_A_MINUTE / 60)
        self._all_guesses = RateLimiter(GUESSERS * GUESSES_AT_ONCE, GUESSERS * GUESSES_A_MINUTE / 60)

    def device(self) -> str | None:
        """The id of the device, if it has joined. The id does not lead back to the cookie."""
        token = self._token()
        return self._device_of(token) if token else None

    def admit(self, code: str = "") -> str:
        """Let the device in, or renew its cookie. Aborts with 401, 403 or 429 when it needs the right code."""
        token = self._token()
        if token is None:
            if not self._always_open and self._table.view(None)["phase"] == "playing":
                self._check(code)
            token = secrets.token_hex(16)
        cookie = self._signer.dumps(token)

        @after_this_request
        def remember(response: Response) -> Response:
            response.set_cookie(self._cookie, cookie, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
            return response

        return self._device_of(token)

    def _token(self) -> str | None:
        try:
            return str(self._signer.loads(request.cookies.get(self._cookie, "")))
        except BadData:
            return None

    def _device_of(self, token: str) -> str:
        return _derive(self._key, f"device {token}").hex()[:32]

    def _check(self, typed: str) -> None:
        code = "".join(unicodedata.normalize("NFKC", typed[:100]).split()).upper()
        if not code:
            abort(401, "A game is on. Type the join code to come in.")
        address = request.remote_addr or ""
        if not (self._guesses.take(address) and self._all_guesses.take("")):
            abort(429, "Too many wrong codes. Wait a minute, then try again.")
        if self._check_pin and code.isascii() and code.isdigit():
            try:
                self._check_pin(code)
            except PermissionError as refusal:
                abort(403, str(refusal))
        elif not hmac.compare_digest(code.encode(errors="replace"), self.code.encode()):
            abort(403, "That is not this table's code.")
        self._guesses.give_back(address)
        self._all_guesses.give_back("")
