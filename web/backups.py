"""The owner's page for backing up, restoring and deleting games. Plain forms, which need no script."""

import io
from collections.abc import Mapping, Sequence
from typing import Protocol

from flask import Blueprint, Response, make_response, render_template, request, send_file

from web.guards import one_at_a_time
from web.history import MAX_GAME_ID, asked_page


class Backups(Protocol):
    """Its methods refuse with a ValueError in plain words."""

    def games(self, page: int, /) -> Sequence[Mapping[str, object]]: ...
    def make(self) -> bytes: ...
    def restore(self, content: bytes) -> int: ...
    def delete(self, game: int) -> None: ...


def backup_pages(backups: Backups) -> Blueprint:
    routes = Blueprint("backups", __name__)

    @routes.get("/backup")
    def page(status: int = 200, **news: str) -> Response:
        number = asked_page()
        listing = {"games": backups.games(number), "page": number, "has_older": bool(backups.games(number + 1))}
        return make_response(render_template("backups.html", **listing, **news), status)

    @routes.post("/backup")
    def act() -> Response:
        try:
            return carry_out(request.form.get("do"))
        except ValueError as refusal:
            return page(400, problem=str(refusal))
        except OSError as trouble:
            return page(409, problem=f"That could not be saved: {trouble.strerror}.")

    def carry_out(action: str | None) -> Response:
        if action == "download":
            one_at_a_time()
            return send_file(io.BytesIO(backups.make()), as_attachment=True, download_name="umpire-backup.zip")
        if action == "restore" and (file := request.files.get("file")):
            added = backups.restore(file.read())
            return page(done=f"Restored. {added} {'game was' if added == 1 else 'games were'} missing here.")
        game = request.form.get("game", 0, type=int)
        if action == "delete" and 0 < game <= MAX_GAME_ID:
            backups.delete(game)
            return page(done="The game is deleted.")
        raise ValueError("Choose a file to restore, or a game to delete.")

    return routes
