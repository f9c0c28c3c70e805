"""The routes that scripts use: views, commands and pictures."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, g, request

from i18n import tr
from i18n.catalogs import to_json
from web.history import GAME_ID
from web.inputs import current_device, json_body
from web.previews import SIDES_PX, preview
from web.protocols import PastGames, Table
from web.streams import Streams
from web.views import DeviceViews

_PHOTO = f"photo-<int(max={10**15}):version>"


def _json(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, mimetype="application/json")


def api_routes(table: Table, history: PastGames, views: DeviceViews, streams: Streams) -> Blueprint:
    routes = Blueprint("api", __name__)

    def own_view() -> Callable[[], dict[str, Any]]:
        return partial(views.view, current_device(), g.in_room, "public" in request.args, "page" in request.args)

    @routes.get("/healthz")
    def health() -> Response:
        report = table.health()
        return _json(report, 200 if report["ok"] else 503)

    @routes.get("/api/view")
    def view() -> Response:
        return _json(own_view()())

    @routes.get("/api/events")
    def events() -> Response:
        return streams.open(current_device(), own_view(), "page" in request.args)

    @routes.post("/api/command")
    def command() -> Response:
        if refusal := table.send(current_device(), json_body(), views.is_panel(g.in_room, "public" in request.args)):
            abort(409, refusal)
        return _json({"ok": True, "view": own_view()()})

    @routes.post("/api/voice")
    def choose_voice() -> Response:
        views.choose_voice(current_device())
        return Response(status=204)

    @routes.get("/api/hint")
    def hint() -> Response:
        return _json(table.hint(current_device()) or {"text": tr("I have no hint just now.")})

    @routes.get("/api/pictures/<path:name>")
    @routes.get(f"/api/records/{GAME_ID}/pictures/<path:name>")
    def box_picture(name: str, game: int | None = None) -> Response:
        return _picture(history.picture(name, game) or abort(404, tr("This game's box has no such picture.")))

    # Every name under which the table gives a photo matches here first.
    @routes.get(f"/api/pictures/{_PHOTO}")
    @routes.get(f"/api/records/{GAME_ID}/pictures/{_PHOTO}")
    def photo(version: int, game: int | None = None) -> Response:
        return _picture(history.picture(f"photo-{version}", game) or abort(404, tr("That move has no photo.")))

    return routes


def _picture(encoded: bytes) -> Response:
    if (side_px := request.args.get("side", type=int)) and side_px in SIDES_PX:
        response = Response(preview(encoded, side_px), mimetype="image/webp")
    else:
        response = Response(encoded, mimetype="image/png" if encoded.startswith(b"\x89PNG") else "image/jpeg")
    response.headers["Cache-Control"] = "private, no-cache"
    response.add_etag()
    response.make_conditional(request)
    return response
