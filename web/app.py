"""The app factory."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Flask, Response, g, jsonify, make_response, render_template, request
from werkzeug.exceptions import Conflict, HTTPException

from web.api import api_routes
from web.camera import camera_routes
from web.device_auth import DeviceAuth
from web.guards import guard, wants_page
from web.history import history_routes, transfer_routes
from web.pages import Addresses, page_routes, shared_address
from web.protocols import Camera, Table
from web.static_files import serve_static_files
from web.streams import Streams
from web.voice import Voice


@dataclass(frozen=True)
class Page:
    """Routes from elsewhere in the program. They get the guards and the look of all the others."""

    title: str
    """Its entry in the menu; empty for none."""
    path: str
    blueprint: Blueprint


def create_app(
    table: Table,
    key: bytes,
    *,
    camera: Camera | None = None,
    pages: Sequence[Page] = (),
    game_folders: Mapping[str, str] | None = None,
    addresses: Addresses = tuple,
    host_names: Collection[str] = (),
    always_open: bool = False,
    check_pin: Callable[[str], object] | None = None,
    troubles: Collection[type[Exception]] = (),
) -> Flask:
    """The pages of one table.

    `key` signs the device cookies and gives the join code, so phones keep their seats for as long as it is kept.
    `game_folders` holds each game's own scripts and styles.
    `addresses` says where other phones find the table, and `host_names` adds to the home network's names.
    With `always_open` nobody needs the code. `check_pin` raises PermissionError unless it is given the owner's
    PIN, which then stands in for the code. `troubles` are exceptions whose messages are for the players.
    """
    app = Flask(__name__)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    door = DeviceAuth(table, key, always_open, check_pin)
    voice = Voice()
    streams = app.extensions["streams"] = Streams(table, voice)
    guard(app, door, host_names)
    serve_static_files(app, game_folders or {})
    app.register_blueprint(api_routes(table, door, streams, voice))
    app.register_blueprint(page_routes(table, door, addresses))
    app.register_blueprint(camera_routes(camera))
    app.register_blueprint(history_routes(table))
    app.register_blueprint(transfer_routes(table))
    for page in pages:
        app.register_blueprint(page.blueprint)

    @app.context_processor
    def surroundings() -> dict[str, Any]:
        if g.get("device") is None:
            return {}
        invitation = {"code": door.code, "address": shared_address(addresses)}
        return {"invitation": invitation, "more_pages": [page for page in pages if page.title]}

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        if not wants_page():
            response = jsonify(error=error.description)
        elif g.get("device") is None and request.endpoint and error.code in (401, 403, 429):
            response = make_response(render_template("join.html", error=error, takes_pin=door.takes_pin))
        else:
            response = make_response(render_template("error.html", error=error))
        response.status_code = error.code or 500
        response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
        return response

    for trouble in troubles:
        app.register_error_handler(trouble, lambda error: refuse(Conflict(str(error))))
    return app
