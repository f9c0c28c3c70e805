"""The routes that scripts use: joining, views, commands and pictures."""

import msgspec
from flask import Blueprint, Response, abort, request

from web.device_auth import DeviceAuth
from web.guards import current_device, json_body
from web.history import GAME_ID
from web.previews import SIDES_PX, preview
from web.protocols import Table
from web.streams import Streams
from web.voice import Voice


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def _viewer() -> str | None:
    """A shared screen asks for `?public`, and then gets no secret even if its device has a seat."""
    return None if "public" in request.args else current_device()


def api_routes(table: Table, door: DeviceAuth, streams: Streams, voice: Voice) -> Blueprint:
    routes = Blueprint("api", __name__)

    @routes.get("/healthz")
    def health() -> Response:
        report = table.health()
        return _json(report, 200 if report["ok"] else 503)

    @routes.post("/api/join")
    def join() -> Response:
        body = json_body()
        if not isinstance(body, dict) or not isinstance(code := body.get("code", ""), str):
            abort(400, 'Send {} or {"code": "the join code"}.')
        door.admit(code)
        return _json({"ok": True, "code": door.code})

    @routes.get("/api/view")
    def view() -> Response:
        return _json(voice.added_to(table.view(_viewer()), current_device()))

    @routes.get("/api/events")
    def events() -> Response:
        return streams.open(current_device(), _viewer())

    @routes.post("/api/command")
    def command() -> Response:
        if refusal := table.send(current_device(), json_body()):
            abort(409, refusal)
        return _json({"ok": True, "view": voice.added_to(table.view(current_device()), current_device())})

    @routes.post("/api/voice")
    def choose_voice() -> Response:
        voice.choose(current_device())
        return Response(status=204)

    @routes.get("/api/hint")
    def hint() -> Response:
        return _json(table.hint(current_device()) or {"text": "I have no hint just now."})

    @routes.get("/api/pictures/<path:name>")
    @routes.get(f"/api/records/{GAME_ID}/pictures/<path:name>")
    def picture(name: str, game: int | None = None) -> Response:
        encoded = table.picture(name, game) or abort(404, "This game's box has no such picture.")
        if (side_px := request.args.get("side", type=int)) and side_px in SIDES_PX:
            response = Response(preview(encoded, side_px), mimetype="image/webp")
        else:
            response = Response(encoded, mimetype="image/png" if encoded.startswith(b"\x89PNG") else "image/jpeg")
        response.headers["Cache-Control"] = "private, no-cache"
        response.add_etag()
        response.make_conditional(request)
        return response

    return routes
