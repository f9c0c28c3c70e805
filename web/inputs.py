"""Reading a request: its device, JSON, file or PIN. What is wrong with one aborts it, in words for the player."""

import codecs
from collections.abc import Callable
from functools import reduce
from typing import IO, Any, TypeVar

import msgspec
from flask import Blueprint, Response, abort, current_app, g, request
from werkzeug.exceptions import RequestEntityTooLarge, default_exceptions

from i18n import tr

Form = TypeVar("Form")

MAX_NESTING = 12
"""Levels of JSON. The deepest real answer has five."""
_SCALAR: Any = bool | int | float | str | None
_JSON = msgspec.json.Decoder(
    reduce(lambda inner, _: _SCALAR | list[inner] | dict[str, inner], range(MAX_NESTING), _SCALAR)  # type: ignore[valid-type]
)


def refuse_with(routes: Blueprint, kind: type[Exception], status: int, wording: Callable[[str], str] = str) -> None:
    """In these routes, an exception of this kind is a refusal in words for the player, and becomes the answer."""

    @routes.errorhandler(kind)
    def refuse(error: Exception) -> Any:
        return current_app.handle_http_exception(default_exceptions[status](wording(str(error))))


def current_device() -> str:
    """The opaque id of the joined device that made this request."""
    return str(g.device)


def wants_page() -> bool:
    """Whether a person is opening a page, as opposed to a script fetching data."""
    return (
        request.method in ("GET", "HEAD")
        and not request.path.startswith("/api/")
        and request.accept_mimetypes.best != "application/json"
    )


def json_body() -> Any:
    if not request.is_json:
        abort(415, tr("Send JSON, with the content type application/json."))
    try:
        return _JSON.decode(request.get_data().removeprefix(codecs.BOM_UTF8))
    except RequestEntityTooLarge:
        abort(
            413,
            tr("That is more than the {limit} bytes that a request may have.", limit=str(request.max_content_length)),
        )
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        abort(400, tr("That is not JSON of at most {limit} levels: {reason}", limit=MAX_NESTING, reason=str(error)))


def json_form(kind: type[Form]) -> Form:
    """The request's JSON as a `kind`."""
    try:
        return msgspec.convert(json_body(), kind)
    except msgspec.ValidationError as error:
        abort(400, tr("That is not what this form takes: {reason}.", reason=str(error)))


def sent_pin() -> str:
    """From the header Umpire-Pin, which an upload uses, or else from the field `pin` of the JSON or form."""
    if "Umpire-Pin" in request.headers:
        return request.headers["Umpire-Pin"]
    if request.is_json:
        return json_form(_WithPin).pin
    return request.form.get("pin", "")


class _WithPin(msgspec.Struct):
    pin: str = ""


def upload_stream(max_bytes: int) -> IO[bytes]:
    """The file that is the request's body. Call it before the route changes anything.

    A page first posts only the file's size, in the header Upload-Length, and that request ends here. So it hears of
    a file that is too large, or of a wrong PIN, at once: browsers read no answer until they have sent the whole body.
    """
    request.max_content_length = max_bytes
    announced = request.headers.get("Upload-Length", type=int)
    if (announced or request.content_length or 0) > max_bytes:
        abort(413, tr("That file is larger than {limit} MB.", limit=max_bytes // 1_000_000))
    if announced is not None:
        abort(Response(status=204))
    return request.stream


def uploaded(max_bytes: int) -> bytes:
    """All of `upload_stream`."""
    upload_stream(max_bytes)
    return request.get_data()
