"""The signed cookie by which a device is known, and the checks of the join code and the PIN."""

import hmac
import secrets
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Response, abort, after_this_request, g, request
from itsdangerous import BadData, URLSafeSerializer

from i18n import tr
from web.proofs import JoinCode, derive
from web.protocols import Table
from web.rates import RateLimiter

PinCheck = Callable[[str, bool], object]
"""Takes a PIN, and whether its device is in the room. Raises PermissionError unless it is the owner's."""

GUESSES_AT_ONCE = 10
GUESSES_AN_HOUR = 6
"""From one address. All together get `GUESSERS` times as many, so trying half of the codes takes over 100 days."""
GUESSERS = 4
COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers keep a cookie. Every page load renews it."""
_TOO_MANY = tr("Too many wrong tries. Wait ten minutes, or ask a player to let you in.")


class DeviceAuth:
    """Lets devices in and knows them again. Its methods work on the current request.

    A cookie holds a random token, and after a proof also the join code's stamp. Release 0.1.0 gave tokens alone.
    """

    def __init__(self, table: Table, key: bytes, code: JoinCode, check_pin: PinCheck | None, demo: bool) -> None:
        self.code = code
        self.demo = demo
        self._table = table
        self._key = key
        self._check_pin = check_pin
        self._signer = URLSafeSerializer(key, salt="device")
        # Cookies ignore the port, so a demo beside the real table must not use the same name.
        self._cookie = f"umpire-{derive(key, 'cookie name').hex()[:8]}"
        self._guesses = RateLimiter(GUESSES_AT_ONCE, GUESSES_AN_HOUR / 3600)
        self._code_guesses = RateLimiter(GUESSERS * GUESSES_AT_ONCE, GUESSERS * GUESSES_AN_HOUR / 3600)

    def identify(self) -> None:
        """Set `g.device`, an id that does not lead back to the cookie or else None, and `g.in_room`."""
        try:
            token, _, stamp = str(self._signer.loads(request.cookies.get(self._cookie, ""))).partition(" ")
        except BadData:
            token = stamp = ""
        self._note(token, stamp)

    def join(self, code: str = "") -> None:
        """Give or renew the cookie. During a game a new device needs the join code or the PIN as `code`."""
        code = "".join(unicodedata.normalize("NFKC", code[:100]).split()).upper()
        if code and not g.in_room:
            self._check(code)
            self.admit()
        elif g.device or self.demo or self._table.view(None)["phase"] != "playing":
            self._set_cookie(g.in_room)
        else:
            abort(401, tr("A game is on. Type the join code to come in."))

    def admit(self) -> None:
        """The device has shown that it is in the room. It keeps its seats."""
        self._set_cookie(True)

    def check_pin(self, pin: str) -> None:
        if self._check_pin is None:
            abort(403, tr("This table has no owner's PIN."))
        try:
            self._check_pin(pin, g.in_room)
        except PermissionError as refusal:
            abort(403, str(refusal))

    @contextmanager
    def guessing(self) -> Iterator[None]:
        """Counts a guess against the device's address if the block aborts. Aborts with 429 when none is left."""
        address = request.remote_addr or ""
        if not self._guesses.take(address):
            abort(429, _TOO_MANY)
        yield
        self._guesses.give_back(address)

    def _check(self, code: str) -> None:
        with self.guessing():
            if code.isascii() and code.isdigit():
                self.check_pin(code)
                return
            if not self._code_guesses.take(""):
                abort(429, _TOO_MANY)
            if not hmac.compare_digest(code.encode(errors="replace"), self.code.text().encode()):
                abort(403, tr("That is not this table's code."))
            self._code_guesses.give_back("")

    def _note(self, token: str, stamp: str) -> None:
        g.token = token
        g.device = derive(self._key, f"device {token}").hex()[:32] if token else None
        g.in_room = bool(token) and self._is_stamped(token, stamp)

    def _is_stamped(self, token: str, stamp: str) -> bool:
        return hmac.compare_digest(stamp, self.code.stamp(token))

    def _set_cookie(self, in_room: bool) -> None:
        token = g.token or secrets.token_hex(16)
        stamp = self.code.stamp(token) if in_room else ""
        self._note(token, stamp)
        cookie = self._signer.dumps(f"{token} {stamp}".strip())

        @after_this_request
        def remember(response: Response) -> Response:
            response.set_cookie(self._cookie, cookie, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
            return response
