"""Serves scripts and style sheets, each game's own among them: in the device's language, and gzipped to a third."""

import gzip
from collections.abc import Mapping
from functools import lru_cache

from flask import Flask, Response, request, send_from_directory

from i18n.catalogs import Catalog, current
from i18n.scripts import with_translations

_TEXT_TYPES = ("text/javascript", "text/css", "image/svg+xml")


def serve_static_files(app: Flask, game_folders: Mapping[str, str]) -> None:
    """A game's files are under /static/games/NAME/. One that has no folder gets the default page."""

    @app.get("/static/games/<game>/<path:name>")
    def game_file(game: str, name: str) -> Response:
        return send_from_directory(game_folders.get(game, "static/default-game"), name)

    app.after_request(_prepare)


def _prepare(response: Response) -> Response:
    if response.mimetype not in _TEXT_TYPES or response.status_code != 200:
        return response
    response.direct_passthrough = False
    if response.mimetype == "text/javascript" and isinstance(language := current.get(), Catalog):
        response.set_data(with_translations(response.get_data(as_text=True), language))
    # The file's date and tag would be the same in every language.
    del response.headers["Last-Modified"]
    response.add_etag(overwrite=True, weak=True)
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.set_data(_gzipped(response.get_data()))
        response.content_encoding = "gzip"
    response.make_conditional(request)
    return response


@lru_cache(maxsize=256)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
