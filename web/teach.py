"""The pages on which a family teaches the umpire their own box."""

import io
import re
from collections.abc import Mapping
from typing import Any, Protocol

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file
from werkzeug.wrappers import Response as BaseResponse

from i18n import tr
from web.inputs import json_body, json_form, refuse_with, uploaded

MAX_FILE_BYTES = 30_000_000
"""A phone's JPEG of 48 megapixels has about 20 MB."""
MAX_BOX_BYTES = 41_000_000
"""The largest box that can be exported."""
_GONE = tr("That box is no longer being taught.")

Json = dict[str, Any]


class TeachingService(Protocol):
    """What the pages need of the teacher. Its methods refuse with a ValueError in plain words."""

    def overview(self) -> Json: ...
    def draft(self, key: str) -> Json | None: ...
    def picture(self, key: str, name: str) -> bytes | None: ...
    def export_box(self, key: str) -> tuple[str, bytes] | None: ...
    def open_draft(self, request: object) -> str: ...
    def bring_back(self, request: object) -> None: ...
    def remove(self, request: object) -> None: ...
    def edit(self, key: str, request: object) -> None: ...
    def import_box(self, content: bytes) -> None: ...
    def read_photo(self, request: Mapping[str, str], content: bytes | None) -> None: ...


def teaching_pages(teacher: TeachingService) -> Blueprint:
    routes = Blueprint("teach", __name__)
    refuse_with(routes, ValueError, 409)

    @routes.post("/api/teach/remove")
    def remove() -> Json:
        teacher.remove({key: value for key, value in json_form(Json).items() if key != "pin"})
        return {}

    _add_boxes(routes, teacher)
    _add_drafts(routes, teacher)
    return routes


def _add_boxes(routes: Blueprint, teacher: TeachingService) -> None:
    @routes.get("/teach")
    def page() -> str:
        return render_template("teach.html", draft=None)

    @routes.get("/api/teach")
    def overview() -> Json:
        return teacher.overview()

    @routes.post("/api/teach")
    def open_draft() -> Json:
        return {"open": teacher.open_draft(json_body())}

    @routes.post("/api/teach/photo")
    def photo() -> Json:
        teacher.read_photo(request.args.to_dict(), uploaded(MAX_FILE_BYTES))
        return {}

    @routes.post("/api/teach/camera")
    def camera() -> Json:
        teacher.read_photo(request.args.to_dict(), None)
        return {}

    @routes.post("/api/teach/import")
    def import_box() -> Json:
        teacher.import_box(uploaded(MAX_BOX_BYTES))
        return {}

    @routes.post("/api/teach/bring-back")
    def bring_back() -> Json:
        teacher.bring_back(json_body())
        return {}

    @routes.get("/teach/boxes/<key>.zip")
    def export(key: str) -> Response:
        name, content = teacher.export_box(key) or abort(404, tr("That box is no longer here."))
        stem = "-".join(re.findall(r"\w+", name.lower())) or "box"
        return send_file(io.BytesIO(content), "application/zip", as_attachment=True, download_name=f"{stem}.umpire.zip")


def _add_drafts(routes: Blueprint, teacher: TeachingService) -> None:
    @routes.get("/teach/<key>")
    def draft_page(key: str) -> str | BaseResponse:
        """Back or a bookmark may lead to a draft that has since been saved or discarded."""
        found = teacher.draft(key)
        return render_template("teach.html", draft=found) if found else redirect("/teach", 303)

    @routes.get("/api/teach/drafts/<key>")
    def draft(key: str) -> Json:
        return teacher.draft(key) or abort(404, _GONE)

    @routes.post("/api/teach/drafts/<key>")
    def edit(key: str) -> Json:
        teacher.edit(key, json_body())
        return teacher.draft(key) or {}

    @routes.get("/api/teach/drafts/<key>/<name>")
    def picture(key: str, name: str) -> Response:
        content = teacher.picture(key, name) or abort(404, tr("There is no such picture."))
        kind = "image/png" if name.endswith(".png") else "image/jpeg"
        return Response(content, mimetype=kind, headers={"Cache-Control": "private, max-age=86400, immutable"})
