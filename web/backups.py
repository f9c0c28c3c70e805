"""The owner's page for backing up, restoring and deleting games."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import IO, Annotated, Any, Protocol

import msgspec
from flask import Blueprint, Response, render_template

from web.guards import one_at_a_time
from web.history import MAX_GAME_ID, asked_page
from web.inputs import json_form, refuse_with, upload_stream


class BackupService(Protocol):
    """What the page needs. Its methods refuse with a ValueError in plain words."""

    progress: dict[str, Any]

    def games(self, page: int, /) -> Mapping[str, Any]: ...
    def check_ready(self) -> None: ...
    def make(self) -> Iterator[bytes]: ...
    def free_bytes(self) -> int: ...
    def restore(self, upload: IO[bytes], /) -> Sequence[str]: ...
    def delete(self, game: int, /) -> None: ...


class _Deletion(msgspec.Struct):
    game: Annotated[int, msgspec.Meta(ge=1, le=MAX_GAME_ID)]


def backup_pages(backups: BackupService) -> Blueprint:
    routes = Blueprint("backups", __name__)
    refuse_with(routes, ValueError, 400)

    @routes.get("/backup")
    def page() -> str:
        number = asked_page()
        return render_template("backups.html", **backups.games(number), page=number)

    @routes.get("/api/backup/progress")
    def progress() -> dict[str, Any]:
        return backups.progress

    @routes.post("/api/backup/ready")
    def ready() -> Response:
        """The page asks first: the download is a plain form, so that the browser saves it as it comes."""
        backups.check_ready()
        return Response(status=204)

    @routes.post("/backup")
    def download() -> Response:
        content = backups.make()
        headers = {"Content-Disposition": f"attachment; filename=umpire-backup-{date.today()}.zip"}
        return Response(content, mimetype="application/zip", headers=headers)

    @routes.post("/api/backup/restore")
    def restore() -> dict[str, Sequence[str]]:
        upload = upload_stream(backups.free_bytes())
        one_at_a_time()
        return {"report": backups.restore(upload)}

    @routes.post("/api/backup/delete")
    def delete() -> Response:
        backups.delete(json_form(_Deletion).game)
        return Response(status=204)

    return routes
