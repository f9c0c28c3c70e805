"""Serves scripts and style sheets, each game's own among them. Gzip makes a first load a third as large."""

import gzip
from collections.abc import Mapping
from functools import lru_cache

from flask import Flask, Response, request, send_from_directory

_TEXT_TYPES = ("text/javascript", "text/css")


def serve_static_files(app: Flask, game_folders: Mapping[str, str]) -> None:
    """A game's files are under /static/games/NAME/. One that has no folder gets the default page."""

    @app.get("/static/games/<game>/<path:name>")
    def game_file(game: str, name: str) -> Response:
        return send_from_directory(game_folders.get(game, "static/default-game"), name)

    app.after_request(_compress)


def _compress(response: Response) -> Response:
    if response.mimetype not in _TEXT_TYPES:
        return response
    response.vary.add("Accept-Encoding")
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(_gzipped(response.get_data()))
        response.content_encoding = "gzip"
        response.set_etag(response.get_etag()[0] or "", weak=True)
    return response


@lru_cache(maxsize=128)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
