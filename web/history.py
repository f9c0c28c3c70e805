"""Past games: who won what, each game step by step, and its export."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, request

from i18n import tr
from web.guards import one_at_a_time
from web.inputs import refuse_with, uploaded
from web.protocols import PastGames, Table

_NO_GAME = tr("The history has no such game.")
MAX_GAME_ID = 2**53 - 1
"""What JavaScript and SQLite can both hold."""
GAME_ID = f"<int(max={MAX_GAME_ID}):game>"
MAX_IMPORT_BYTES = 80_000_000
MAX_PAGE = 10**9


def asked_page() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), MAX_PAGE)


def history_routes(table: Table, history: PastGames) -> Blueprint:
    routes = Blueprint("history", __name__)
    refuse_with(routes, ValueError, 400)

    def record(game: int) -> Mapping[str, Any]:
        return history.record(game) or abort(404, _NO_GAME)

    def current_game() -> int | None:
        game = table.view(None)["game"]
        return int(game["id"]) if game else None

    @routes.app_template_filter()
    def iso_time(seconds: float) -> str:
        return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")

    @routes.get("/history")
    def overview() -> str:
        page = asked_page()
        return render_template("history.html", **history.family_page(page), page=page, current=current_game())

    @routes.get("/history/creations")
    def gallery() -> str:
        return render_template("gallery.html", creations=history.gallery())

    @routes.get(f"/history/{GAME_ID}")
    def page(game: int) -> str:
        return render_template(
            "record.html", game=game, record=record(game), bg_stats=history.bg_stats_link(game), current=current_game()
        )

    @routes.get(f"/api/records/{GAME_ID}")
    def outline(game: int) -> Response:
        whole = record(game)
        scores = [{"scores": step["scores"], "undone": step["undone"]} for step in whole["steps"]]
        return jsonify({**whole, "steps": scores})

    @routes.get(f"/api/records/{GAME_ID}/<int(max=9999999):index>")
    def step(game: int, index: int) -> dict[str, Any]:
        steps = record(game)["steps"]
        if index >= len(steps):
            abort(404, tr("That game has no such step."))
        return {**steps[index], **history.moment(steps[index]["version"])}

    return routes


def transfer_routes(history: PastGames) -> Blueprint:
    routes = Blueprint("transfer", __name__)
    refuse_with(routes, ValueError, 400)

    @routes.post("/api/records")
    def upload() -> dict[str, int]:
        return {"id": history.import_game(uploaded(MAX_IMPORT_BYTES))}

    # A POST, because the export shows every secret and is noted: an undo then needs consent.
    @routes.post(f"/api/records/{GAME_ID}/export")
    def export(game: int) -> Response:
        one_at_a_time()
        exported = history.export(game) or abort(404, tr("Only a finished game can be exported."))
        headers = {"Content-Disposition": f"attachment; filename=umpire-game-{game}.json"}
        return Response(exported, mimetype="application/json", headers=headers)

    return routes
