"""The print page: what a game needs on paper, with previews, and its PDF."""

import base64
import io
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from flask import Blueprint, Response, render_template, request, send_file

from web.guards import one_at_a_time
from web.inputs import refuse_with
from web.protocols import Table

Json = dict[str, Any]


class Printing(Protocol):
    """What can be printed. An `order` is a request's query. Methods refuse in plain words: ValueError or OSError."""

    advice: str

    def games(self) -> Sequence[Json]: ...
    def offer(self, order: Json, options: Mapping[str, bool | int], own_box: bool) -> Sequence[Json]: ...
    def previews(self, order: Json) -> Mapping[str, Sequence[bytes]]: ...
    def pdf(self, order: Json) -> bytes: ...


def _order() -> Json:
    return {**request.args.to_dict(), "only": request.args.getlist("only")}


def print_pages(printing: Printing, table: Table) -> Blueprint:
    routes = Blueprint("print", __name__)
    refuse_with(routes, ValueError, 400)
    refuse_with(routes, OSError, 409)

    @routes.get("/print")
    def page() -> str:
        view = table.view(None)
        game = view["game"]["name"] if view["game"] else view["lobby"]["game"]
        start = {"games": printing.games(), "game": game, "players": len(view["seats"]), "advice": printing.advice}
        return render_template("print.html", start=start)

    @routes.get("/api/print")
    def offer() -> Json:
        """The house rules and the box count for the game that is on the set-up screen."""
        order, lobby = _order(), table.view(None)["lobby"]
        if not lobby or lobby["game"] != order.get("what"):
            return {"printables": printing.offer(order, {}, False)}
        options = {option["key"]: option["value"] for option in lobby["options"]}
        return {"printables": printing.offer(order, options, bool(lobby["boxes"] and lobby["boxes"]["chosen"]))}

    @routes.get("/api/print/previews")
    def previews() -> Json:
        one_at_a_time()
        return {
            key: [f"data:image/webp;base64,{base64.b64encode(side).decode()}" for side in sides]
            for key, sides in printing.previews(_order()).items()
        }

    @routes.get("/print/pdf")
    def pdf() -> Response:
        order = _order()
        one_at_a_time()
        content = printing.pdf(order)
        name = f"umpire-{order['what']}-{order.get('paper', 'a4')}.pdf"
        return send_file(io.BytesIO(content), as_attachment=True, download_name=name)

    return routes
