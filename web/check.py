"""The page "Will it see my pieces?", which needs no camera and no game."""

from typing import Any, Protocol

from flask import Blueprint, Response, render_template, request

from web.guards import one_at_a_time
from web.inputs import json_body, refuse_with, uploaded

MAX_PHOTO_BYTES = 40_000_000


class PhotoReader(Protocol):
    """Reads a photo, and judges that by the user's correction. It refuses with ValueError, in plain words."""

    def read(self, content: bytes, pieces: str) -> dict[str, Any]: ...
    def verdict(self, correction: object) -> dict[str, Any]: ...
    def report(self, correction: object) -> bytes: ...


def check_pages(reader: PhotoReader) -> Blueprint:
    routes = Blueprint("check", __name__)
    refuse_with(routes, ValueError, 400)

    @routes.get("/check")
    def page() -> str:
        return render_template("check.html")

    @routes.post("/api/check/photo")
    def photo() -> dict[str, Any]:
        content = uploaded(MAX_PHOTO_BYTES)
        one_at_a_time()
        return reader.read(content, request.args.get("pieces", "pyramid"))

    @routes.post("/api/check/verdict")
    def verdict() -> dict[str, Any]:
        return reader.verdict(json_body())

    @routes.post("/api/check/report")
    def report() -> Response:
        return Response(reader.report(json_body()), mimetype="application/zip")

    return routes
