"""What every request has to pass, and what every response carries."""

import codecs
import ipaddress
import re
import threading
from collections.abc import Collection
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from flask import Flask, Response, abort, current_app, g, redirect, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wrappers import Response as BaseResponse

from web.device_auth import DeviceAuth
from web.rates import RateLimiter

Form = TypeVar("Form")

MAX_BODY_BYTES = 64 * 1024
"""A command is a few hundred bytes. A route that takes uploads raises `request.max_content_length` itself."""
MAX_NESTING = 12
"""Levels of JSON. The deepest real answer has five."""
POSTS_AT_ONCE = 120
POSTS_A_SECOND = 40
"""For one device: above dragging a piece in the demo, and far above tapping."""
TURN_S = 10.0
"""How long a request with a large file waits for the one before it."""
HOME_DOMAINS = (
    *("local", "localhost", "localdomain", "lan", "home", "home.arpa", "internal", "private", "intranet"),
    *("fritz.box", "speedport.ip", "attlocal.net", "mynetworksettings.com"),
)
"""Names under these come from the home network, so another site cannot point one of its own at this machine."""
OPEN_ENDPOINTS = frozenset({"static", "game_file", "api.health", "api.join", "pages.rules", "pages.icon"})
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


def current_device() -> str:
    """The opaque id of the joined device that made this request."""
    return str(g.device)


def json_body() -> Any:
    """The request's JSON. Aborts, naming the cause, when it is anything else or past the limits."""
    if not request.is_json:
        abort(415, "Send JSON, with the content type application/json.")
    try:
        body = msgspec.json.decode(request.get_data().removeprefix(codecs.BOM_UTF8))
    except RequestEntityTooLarge:
        abort(413, f"That is more than the {request.max_content_length} bytes that a request may have.")
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        abort(400, f"That is not JSON that the umpire can read: {error}")
    level = [body]
    for _ in range(MAX_NESTING):
        level = [child for parent in level for child in _children(parent)]
    if any(isinstance(value, dict | list) for value in level):
        abort(400, f"That JSON is nested more than {MAX_NESTING} levels deep.")
    return body


def json_form(kind: type[Form]) -> Form:
    """The request's JSON as a `kind`. Aborts with 400 when it has another shape."""
    try:
        return msgspec.convert(json_body(), kind)
    except msgspec.ValidationError as error:
        abort(400, f"That is not what this form takes: {error}.")


def uploaded(most_bytes: int) -> bytes:
    """The file that is the request's body. Aborts with 413 when it is larger."""
    request.max_content_length = most_bytes
    if (request.content_length or 0) > most_bytes:
        abort(413, f"That file is larger than {most_bytes // 1_000_000} MB.")
    return request.get_data()


def _children(value: object) -> Collection[Any]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def one_at_a_time() -> None:
    """Wait until no other request is working on a large file: a Pi has the memory for one. Aborts with 429."""
    if "turn" not in g:
        turn = current_app.extensions["large_files"]
        if not turn.acquire(timeout=TURN_S):
            abort(429, "The umpire is busy with another large file. Try again in a moment.")
        g.turn = turn


def wants_page() -> bool:
    """Whether a person is opening a page, as opposed to a script fetching data."""
    return (
        request.method in ("GET", "HEAD")
        and not request.path.startswith("/api/")
        and request.accept_mimetypes.best != "application/json"
    )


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
        abort(421, "The umpire does not answer to this name. Use its numeric address, or start it with --allow-host.")


def _check_origin() -> None:
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.lower().partition("://")[2] != request.headers.get("Host", "").lower()
    if foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        abort(403, "Only the umpire's own pages can send commands.")


def guard(app: Flask, door: DeviceAuth, host_names: Collection[str]) -> None:
    """Put every route of the app, also those added later, behind the guards."""
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.extensions["large_files"] = threading.Lock()
    allowed = {name.lower().rstrip(".") for name in host_names}
    posts = RateLimiter(POSTS_AT_ONCE, POSTS_A_SECOND)

    @app.before_request
    def check() -> BaseResponse | None:
        _check_host(allowed)
        g.device = door.device()
        if request.method not in ("GET", "HEAD"):
            _check_origin()
            if not posts.take(g.device or request.remote_addr or ""):
                abort(429, "That was too much at once. Try again in a moment.")
        if request.endpoint is None or request.endpoint in OPEN_ENDPOINTS:
            return None
        if wants_page():
            g.device = door.admit(request.args.get("code", ""))
            return redirect("/" + quote(request.path.lstrip("/")), 303) if "code" in request.args else None
        if g.device is None:
            abort(401, "This device has not joined the table.")
        if (request.content_length or 0) > MAX_BODY_BYTES:
            one_at_a_time()
        return None

    @app.teardown_request
    def end_turn(error: BaseException | None) -> None:
        if turn := g.pop("turn", None):
            turn.release()

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
