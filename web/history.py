"""Past games: who won what, each game step by step, and its export."""

import threading
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, abort, render_template, request

from web.protocols import Table

_NO_GAME = "The history has no such game."
GAME_ID = f"<int(max={2**53 - 1}):game>"
"""A game's id in a route: no larger than JavaScript and SQLite can both hold."""
MAX_IMPORT_BYTES = 30_000_000


def history_routes(table: Table) -> Blueprint:
    routes = Blueprint("history", __name__)
    reading = threading.Lock()

    @lru_cache(maxsize=2)
    def read(game: int, version: int) -> Mapping[str, Any] | None:
        return table.record(game)

    def record(game: int) -> Mapping[str, Any]:
        # Every phone asks in the second in which a game ends, and one reading serves them all.
        with reading:
            return read(game, table.health()["version"]) or abort(404, _NO_GAME)

    def current_game() -> int | None:
        game = table.view(None)["game"]
        return int(game["id"]) if game else None

    @routes.app_template_filter()
    def iso_time(seconds: float) -> str:
        return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")

    @routes.get("/history")
    def overview() -> str:
        return render_template("history.html", **table.history(), current=current_game())

    @routes.get(f"/history/{GAME_ID}")
    def page(game: int) -> str:
        return render_template(
            "record.html", game=game, record=record(game), bg_stats=table.bg_stats_link(game), current=current_game()
        )

    @routes.get(f"/api/records/{GAME_ID}")
    def outline(game: int) -> dict[str, Any]:
        whole = record(game)
        return {**whole, "steps": [{"scores": step["scores"]} for step in whole["steps"]]}

    @routes.get(f"/api/records/{GAME_ID}/<int(max=9999999):index>")
    def step(game: int, index: int) -> dict[str, Any]:
        steps = record(game)["steps"]
        if index >= len(steps):
            abort(404, "That game has no such step.")
        return {**steps[index], **table.moment(steps[index]["version"])}

    return routes


def transfer_routes(table: Table) -> Blueprint:
    routes = Blueprint("transfer", __name__)

    @routes.post("/api/records")
    def upload() -> dict[str, int]:
        request.max_content_length = MAX_IMPORT_BYTES
        if (request.content_length or 0) > MAX_IMPORT_BYTES:
            abort(413, f"That file is larger than the {MAX_IMPORT_BYTES // 1_000_000} MB that a game may have.")
        try:
            return {"id": table.import_game(request.get_data())}
        except ValueError as error:
            abort(400, str(error))

    # A POST, because the export shows every secret and so ends the game's undo.
    @routes.post(f"/api/records/{GAME_ID}/export")
    def export(game: int) -> Response:
        exported = table.export(game) or abort(404, "Only a finished game can be exported.")
        headers = {"Content-Disposition": f"attachment; filename=umpire-game-{game}.json"}
        return Response(exported, mimetype="application/json", headers=headers)

    return routes
