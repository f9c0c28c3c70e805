"""What every request has to pass, and what every response carries."""

import ipaddress
import re
import threading
from collections.abc import Collection

from flask import Flask, Response, abort, current_app, g, request
from werkzeug.wrappers import Response as BaseResponse

from i18n import tr
from web.access import enforce
from web.device_auth import DeviceAuth
from web.rates import RateLimiter

MAX_BODY_BYTES = 64 * 1024
"""A command is a few hundred bytes. A route that takes files states its own limit to `upload_stream`."""
POSTS_AT_ONCE = 120
POSTS_A_SECOND = 40
"""For one device: above dragging a piece in the demo, and far above tapping."""
LARGE_FILE_WAIT_S = 10.0
"""How long a request with a large file waits for the one before it."""
HOME_DOMAINS = (
    *("local", "localhost", "localdomain", "lan", "home", "home.arpa", "internal", "private", "intranet"),
    *("fritz.box", "speedport.ip", "attlocal.net", "mynetworksettings.com"),
)
"""Names under these come from the home network, so another site cannot point one of its own at this machine."""
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "media-src 'self' blob:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HOST = re.compile(r"(?:\[(?P<bracketed>[0-9a-f:.]+)\]|(?P<plain>[a-z0-9_.-]+?)\.?)(?::[0-9]{1,5})?")


def one_at_a_time() -> None:
    """Wait until no other request is working on a large file: a Pi has the memory for one. Aborts with 429."""
    if "large_file_lock" not in g:
        lock = current_app.extensions["large_files"]
        if not lock.acquire(timeout=LARGE_FILE_WAIT_S):
            abort(429, tr("The umpire is busy with another large file. Try again in a moment."))
        g.large_file_lock = lock


def host_name() -> str:
    """The name or address by which the request reached us, without the port; empty when it is malformed."""
    match = _HOST.fullmatch(request.headers.get("Host", "localhost").lower()[:300])
    return (match["bracketed"] or match["plain"]) if match else ""


def _is_home_name(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return bool(name) and ("." not in name or name.endswith(tuple(f".{domain}" for domain in HOME_DOMAINS)))
    return True


def _check_host(allowed: Collection[str]) -> None:
    name = host_name()
    if name not in allowed and not _is_home_name(name):
        abort(
            421, tr("The umpire does not answer to this name. Use its numeric address, or start it with --allow-host.")
        )


def _check_origin() -> None:
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.lower().partition("://")[2] != request.headers.get("Host", "").lower()
    if foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        abort(403, tr("Only the umpire's own pages can send commands."))


def guard(app: Flask, auth: DeviceAuth, host_names: Collection[str]) -> None:
    """Put every route of the app, also those added later, behind the guards."""
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.extensions["large_files"] = threading.Lock()
    allowed = {name.lower().rstrip(".") for name in host_names}
    posts = RateLimiter(POSTS_AT_ONCE, POSTS_A_SECOND)

    @app.before_request
    def check() -> BaseResponse | None:
        _check_host(allowed)
        auth.identify()
        if request.method not in ("GET", "HEAD"):
            _check_origin()
            if not posts.take(g.device or request.remote_addr or ""):
                abort(429, tr("That was too much at once. Try again in a moment."))
        redirection = enforce(auth)
        if g.in_room and (request.content_length or 0) > MAX_BODY_BYTES:
            one_at_a_time()
        return redirection

    @app.teardown_request
    def release_large_file_lock(error: BaseException | None) -> None:
        if lock := g.pop("large_file_lock", None):
            lock.release()

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
