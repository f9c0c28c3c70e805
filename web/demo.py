"""The demo's page: the virtual table and the panel, beside the game's own page."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Protocol

import msgspec
from flask import Blueprint, Response, abort, redirect, render_template, request
from werkzeug.wrappers import Response as BaseResponse

from i18n import tr
from web.inputs import current_device, json_form

Millimeters = Annotated[float, msgspec.Meta(ge=-10_000, le=10_000)]

PATH = "/demo"
LONGEST_WAIT_S = 2.0
"""A page's request for the table waits this long for a change."""
CACHE_FOREVER = "max-age=31536000, immutable"


class VirtualTable(Protocol):
    """The demo's simulated table and panel. Any thread may call it."""

    def snapshot(self, known: int, timeout: float) -> Mapping[str, Any]:
        """What lies where and what the panel shows, as soon as its serial differs from `known`."""

    def picture(self, name: str) -> bytes | None: ...

    def hold(self, thing: int, x: float, y: float) -> None:
        """Raises LookupError, with words for the visitor, for a thing that cannot be picked up."""

    def drop(self, thing: int, x: float, y: float, turn: float) -> None: ...

    def tap(self, button: str) -> None: ...

    def help(self) -> None:
        """Make the visitor's move for them, or put the table right."""

    def seat(self, device: str) -> None:
        """Give the visitor's seat to this device."""


class _ThingAt(msgspec.Struct, forbid_unknown_fields=True):
    thing: int
    x: Millimeters
    y: Millimeters
    turn: Literal[0, 90] = 0


class _ButtonPress(msgspec.Struct, forbid_unknown_fields=True):
    button: Literal["roll", "confirm", "undo"]


def demo_routes(table: VirtualTable) -> Blueprint:
    routes = Blueprint("demo", __name__)

    @routes.before_app_request
    def redirect_home() -> BaseResponse | None:
        return redirect(PATH) if request.endpoint == "pages.play" else None

    @routes.get(PATH)
    def page() -> str:
        return render_template("demo.html")

    @routes.get("/api/demo/table")
    def snapshot() -> dict[str, Any]:
        return dict(table.snapshot(request.args.get("known", -1, type=int), LONGEST_WAIT_S))

    @routes.get("/api/demo/pictures/<name>")
    def picture(name: str) -> Response:
        data = table.picture(name) or abort(404, tr("Nothing on the table looks like that."))
        kind = "png" if data.startswith(b"\x89PNG") else "jpeg"
        return Response(data, mimetype=f"image/{kind}", headers={"Cache-Control": CACHE_FOREVER})

    @routes.post("/api/demo/<any(hold, drop, tap, help, seat):action>")
    def act(action: str) -> dict[str, Any]:
        try:
            _act(table, action)
        except LookupError as refusal:
            abort(409, str(refusal))
        return {"ok": True}

    return routes


def _act(table: VirtualTable, action: str) -> None:
    match action:
        case "hold":
            thing_at = json_form(_ThingAt)
            table.hold(thing_at.thing, thing_at.x, thing_at.y)
        case "drop":
            thing_at = json_form(_ThingAt)
            table.drop(thing_at.thing, thing_at.x, thing_at.y, thing_at.turn)
        case "tap":
            table.tap(json_form(_ButtonPress).button)
        case "help":
            table.help()
        case "seat":
            table.seat(current_device())
