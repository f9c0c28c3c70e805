"""Scripts and style sheets go out gzipped, which makes a first load over weak Wi-Fi a third as large."""

import gzip
from functools import lru_cache

from flask import Response, request

_TEXT_TYPES = ("text/javascript", "text/css")


def compress_static(response: Response) -> Response:
    if request.endpoint != "static" or response.mimetype not in _TEXT_TYPES:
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
