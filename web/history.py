"""Past games: who won what, each game step by step, and its export."""

import threading
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, abort, render_template

from web.protocols import Table

_NO_GAME = "The history has no such game."
_GAME = "<int(max=9007199254740991):game>"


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

    @routes.app_template_filter()
    def iso_time(seconds: float) -> str:
        return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")

    @routes.get("/history")
    def overview() -> str:
        view = table.view(None)
        return render_template("history.html", **table.history(), current=view["game"] and view["game"]["id"])

    @routes.get(f"/history/{_GAME}")
    def page(game: int) -> str:
        return render_template("record.html", game=game, record=record(game))

    @routes.get(f"/api/records/{_GAME}")
    def outline(game: int) -> dict[str, Any]:
        whole = record(game)
        return {**whole, "steps": [{"scores": step["scores"]} for step in whole["steps"]]}

    @routes.get(f"/api/records/{_GAME}/<int(max=9999999):index>")
    def step(game: int, index: int) -> dict[str, Any]:
        steps = record(game)["steps"]
        return dict(steps[index]) if index < len(steps) else abort(404, "That game has no such step.")

    @routes.get(f"/api/records/{_GAME}/export")
    def export(game: int) -> Response:
        exported = table.export(game) or abort(404, "Only a finished game can be exported.")
        headers = {"Content-Disposition": f"attachment; filename=umpire-game-{game}.json"}
        return Response(exported, mimetype="application/json", headers=headers)

    return routes
