"""The app factory."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Flask, Response, g, jsonify, make_response, render_template, request
from werkzeug.exceptions import Conflict, HTTPException, default_exceptions

from i18n import tr
from web.access import ProofNeeded
from web.api import api_routes
from web.camera import camera_routes
from web.device_auth import DeviceAuth, PinCheck
from web.guards import guard
from web.history import history_routes, transfer_routes
from web.inputs import wants_page
from web.join import Addresses, join_routes, shared_address
from web.languages import speak_languages
from web.pages import page_routes
from web.proofs import DieCode, JoinCode, JoinRequests
from web.protocols import CameraFeed, PastGames, Table
from web.static_files import serve_static_files
from web.streams import Streams
from web.views import DeviceViews


@dataclass(frozen=True)
class Page:
    """Routes from elsewhere in the program. Each needs its line in `web.access.ROUTES`."""

    title: str
    """Its entry in the menu; empty for none."""
    path: str
    blueprint: Blueprint


def _reason(error: HTTPException) -> str:
    """Werkzeug's own descriptions are for programmers, and in English only."""
    code = error.code or 500
    if error.description and error.description != default_exceptions.get(code, HTTPException).description:
        return error.description
    if code == 404:
        return tr("The umpire has no such page.")
    if code == 413:
        return tr("That is too large for the umpire.")
    if code >= 500:
        return tr("Something went wrong inside the umpire. Try again.")
    return tr("The umpire could not take that (error {status}).", status=code)


def create_app(
    table: Table,
    history: PastGames,
    key: bytes,
    *,
    camera: CameraFeed | None = None,
    pages: Sequence[Page] = (),
    game_folders: Mapping[str, str] | None = None,
    addresses: Addresses = tuple,
    host_names: Collection[str] = (),
    demo: bool = False,
    code: JoinCode | None = None,
    die: DieCode | None = None,
    check_pin: PinCheck | None = None,
    clean_name: Callable[[str], str] = str.strip,
    troubles: Collection[type[Exception]] = (),
) -> Flask:
    """The pages of one table.

    `key` signs the device cookies, so phones keep their seats for as long as it is kept.
    `game_folders` holds each game's own scripts and styles.
    `addresses` says where other phones find the table, and `host_names` adds to the home network's names.
    A `demo` has a virtual table, and anyone may join its games. `code` and `die` are proofs of being in the room.
    `clean_name` tidies a name as it was typed.
    `troubles` are exceptions whose messages are for the players.
    """
    app = Flask(__name__)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    auth = app.extensions["auth"] = DeviceAuth(table, key, code or JoinCode(key), check_pin, demo)
    requests = JoinRequests()
    views = DeviceViews(table, requests, demo)
    streams = app.extensions["streams"] = Streams(table, views)
    speak_languages(app)
    guard(app, auth, host_names)
    serve_static_files(app, game_folders or {})
    app.register_blueprint(api_routes(table, history, views, streams))
    app.register_blueprint(join_routes(auth, die, requests, addresses, clean_name))
    app.register_blueprint(page_routes(table))
    app.register_blueprint(camera_routes(camera))
    app.register_blueprint(history_routes(table, history))
    app.register_blueprint(transfer_routes(history))
    for page in pages:
        app.register_blueprint(page.blueprint)

    @app.context_processor
    def menu() -> dict[str, Any]:
        if g.get("device") is None:
            return {}
        invitation = {"code": auth.code.text(), "address": shared_address(addresses)} if g.in_room else None
        return {"joined": True, "invitation": invitation, "more_pages": [page for page in pages if page.title]}

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        reason = _reason(error)
        is_form = request.method == "POST" and "text/html" in request.accept_mimetypes.values()
        if not (wants_page() or is_form):
            response = jsonify(error=reason)
        elif wants_page() and request.endpoint and not g.get("in_room") and error.code in (401, 403, 429):
            is_plain = error.code == 401 or isinstance(error, ProofNeeded)
            response = make_response(render_template("join.html", problem="" if is_plain else reason))
        else:
            response = make_response(render_template("error.html", error=error, reason=reason))
        response.status_code = error.code or 500
        response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
        return response

    for trouble in troubles:
        app.register_error_handler(trouble, lambda error: refuse(Conflict(str(error))))
    return app
