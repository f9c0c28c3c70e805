"""Each device's language: the choice in its menu, or else its browser's."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import quote

from flask import Blueprint, Flask, Response, abort, g, redirect, request
from flask.json.provider import DefaultJSONProvider
from markupsafe import Markup, escape
from werkzeug.wrappers import Response as BaseResponse

from i18n import Text, listed, tr, trn
from i18n.catalogs import Catalog, codes, current, negotiate, own_name, to_json, translated
from i18n.scripts import plural_table
from web.device_auth import COOKIE_SECONDS

COOKIE = "language"


class _TranslatedJson(DefaultJSONProvider):
    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return to_json(obj).decode()


def speak_languages(app: Flask) -> None:
    """Answer each request in its device's language. Call this before anything that may refuse a request."""
    app.json = _TranslatedJson(app)
    app.jinja_options = {**app.jinja_options, "finalize": lambda it: translated(it) if isinstance(it, Text) else it}
    app.jinja_env.globals.update(tr=_with_markup(tr), trn=_with_markup(trn), listed=listed)
    routes = Blueprint("language", __name__)

    @routes.post("/language")
    def choose() -> BaseResponse:
        if (code := request.form.get("language")) not in codes():
            abort(400, tr("The umpire does not speak that language."))
        back = "/" + quote(request.form.get("back", "").lstrip("/"), safe="/?=&")
        return _remember(redirect(back, 303), str(code))

    @app.before_request
    def switch() -> None:
        wishes = [tag for tag, quality in sorted(request.accept_languages, key=lambda wish: -wish[1]) if quality]
        g.language_before = current.get()
        current.set(negotiate([request.cookies.get(COOKIE, ""), *wishes]))

    @app.after_request
    def label(response: Response) -> Response:
        response.content_language.add(current.get().code)
        response.vary.update(["Accept-Language", "Cookie"])
        if response.mimetype == "text/html" and request.method == "GET" and request.cookies.get(COOKIE) in codes():
            _remember(response, request.cookies[COOKIE])
        return response

    @app.teardown_request
    def switch_back(error: BaseException | None) -> None:
        if "language_before" in g:
            current.set(g.pop("language_before"))

    @app.context_processor
    def menu() -> dict[str, Any]:
        language = current.get()
        plurals = plural_table(language) if isinstance(language, Catalog) else ""
        return {"language": language.code, "plurals": plurals, "languages": {code: own_name(code) for code in codes()}}

    app.register_blueprint(routes)


def _remember(response: BaseResponse, code: str) -> BaseResponse:
    response.set_cookie(COOKIE, code, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def _with_markup(make: Callable[..., Text]) -> Callable[..., str]:
    """For templates: a value that is markup stays so, and all else in the message is text."""

    @wraps(make)
    def message(*wording: Any, **values: Any) -> str:
        marks = {name: f"\0{name}\0" for name, value in values.items() if isinstance(value, Markup)}
        if not marks:
            return make(*wording, **values)
        words = escape(translated(make(*wording, **values | marks)))
        return Markup(re.sub("\0(\\w+)\0", lambda mark: values[mark[1]] if mark[1] in marks else "", words))

    return message
